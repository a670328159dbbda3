"""What a bot remembers, and what it makes of the goals that it was told."""

from collections.abc import Iterable, Iterator

from solo.dice.stream import stream
from solo.gm.verb import VERBS
from solo.gm.when import holds_test
from solo.model.actions import Action
from solo.model.caching import per_record
from solo.model.events import Event, Question
from solo.model.scenario import Goal
from solo.model.things import Thing
from solo.model.when import Test, parse_when
from solo.playtest.bots.styles import Style
from solo.rules import gear
from solo.rules.game import Game

Plan = Iterator[Action]
DEED_TRIES = 4
COUNTER_TRIES = 5  # more, of a deed that moves a counter, once nothing else is left to do
_REFUSED_RISKS = ("drown", "load", "surrender")


class Mind:
    own_dice = False
    game: Game

    def __init__(self, style: Style, seed: int, passwords: frozenset[str] = frozenset()) -> None:
        self.style = style
        self.passwords = passwords  # the answers that the scenario's walkthroughs give away
        self.patience = 0  # rises each time the bot runs out of ideas, and it then tries everything more often
        self.tries: dict[object, int] = {}
        self.seen_at: dict[str, tuple[int, int]] = {}  # each room's stamp when last worked over
        self.flights: dict[str, int] = {}  # from each room
        self.retreats = 0  # from a dungeon, to recover
        self.recuperated = ("", 0)  # the place and the visit
        self.party_size = 0
        self.dungeon = ""  # the entrance of the one that it is in
        self.dungeon_of: dict[str, str] = {}
        self.exhausted: dict[str, tuple[int, int]] = {}  # each dungeon's stamp when it ran out of things to do there
        self.whim = stream(seed, "bot")
        self.refused: Action | None = None  # the last that the GM would not have
        self.busy = False  # it had an errand, even if that came to nothing
        self.finds = 0
        self.counts: dict[str, int] = {}
        self.discarded: set[str] = set()
        self.unlit: set[str] = set()  # rooms that it could only grope through
        self.benighted = False  # it has been left in the dark, with nothing to light
        self.leads: dict[str, str] = {}  # the direction of the goal, from each room where it was told
        self.guide: Action | None = None  # the deed that last told it so
        self.giving_up = False
        self.stuck = ""

    def answer(self, question: Question) -> str:
        if question.kind == "confirm":
            return "no" if question.event.get("how") in _REFUSED_RISKS else "yes"
        return "reroll" if question.kind == "reroll" else "no"

    def offers(self, verb: str) -> Iterable[Action]:
        rule = VERBS[self.game.mode].get(verb)
        return rule.offers(self.game) if rule else ()

    def _key(self, action: Action) -> object:
        place = getattr(action.target, "id", None) or (self.game.state.room, getattr(action.target, "name", ""))
        return action.verb, action.word, action.text, place, getattr(action.other, "id", "")

    def is_worth_trying(self, action: Action, times: int = 1) -> bool:
        """Each rise in patience allows as many attempts again."""
        return self.tries.get(self._key(action), 0) < times * (1 + self.patience)

    def may_try(self, action: Action, times: int = 1) -> bool:
        """Count an attempt, unless there have been enough."""
        key = self._key(action)
        if (tried := self.tries.get(key, 0)) >= times * (1 + self.patience):
            return False
        self.tries[key] = tried + 1
        return True

    def learn_from(self, action: Action, events: Iterable[Event]) -> None:
        """An authored deed that has worked is not repeated until patience rises. Directions are heeded."""
        if self.game.answered and not self.game.failed:
            counting = self._has_counted() and self.patience
            going_on = counting and self.may_try(Action("count", action.target), COUNTER_TRIES)
            self.tries[self._key(action)] = 0 if going_on else DEED_TRIES * (1 + self.patience)
        for event in events:
            if event["type"] == "sensed" and event.get("what") == "goal":
                self.leads[self.game.state.room] = event["direction"]
                if isinstance(action.target, Thing) and not action.target.fixed:
                    self.guide = action

    def _has_counted(self) -> bool:
        """Whether a counter has moved since this was last asked. A flag is only ever 0 or 1."""
        before, self.counts = self.counts, dict(self.game.state.flags)
        return any(now != (was := before.get(name, 0)) and {was, now} != {0, 1} for name, now in self.counts.items())

    def stamp(self) -> tuple[int, int]:
        """Its progress and its patience. A place is worth another look when either has changed."""
        state = self.game.state
        return len(state.fired) + len(state.goals) + len(state.flags) + self.finds, self.patience

    def health(self) -> float:
        hp = most = 0
        for member in self.game.party:
            hp += member.hp
            most += member.stats.max_hp
        return hp / most

    def wishes(self) -> list[Test]:
        """The unmet parts of the goals that the party was told of, as a player would take them from the wording."""
        met = self.game.state.goals
        return [test for id, test in _wishes(self.game.world.scenario.goals) if id not in met]

    def finishing_place(self) -> str:
        """The place where arriving is all that a goal still needs."""
        game = self.game
        for id, test in _victories(game.world.scenario.goals):
            if id not in game.state.goals and (place := _last_step(game, test)):
                return place
        return ""


@per_record
def _wishes(goals: dict[str, Goal]) -> list[tuple[str, Test]]:
    known = (goal for goal in goals.values() if not goal.secret and goal.ending in (None, "victory"))
    return [(goal.id, test) for goal in known for test in _positive_parts(parse_when(goal.when))]


@per_record
def _victories(goals: dict[str, Goal]) -> list[tuple[str, Test]]:
    """The known goals that win the game, and have a place to arrive at."""
    tests = [(id, parse_when(goal.when)) for id, goal in goals.items() if goal.ending == "victory" and not goal.secret]
    return [(id, test) for id, test in tests if any(leaf.op in ("at", "visited", "inside") for leaf in test.leaves())]


def _positive_parts(test: Test) -> Iterator[Test]:
    if test.op in ("all", "any"):
        for part in test.parts:
            yield from _positive_parts(part)
    elif test.op != "not":
        yield test


def _last_step(game: Game, test: Test) -> str:
    if test.op in ("at", "visited"):
        return test.words[0]
    if test.op == "inside" and test.words[1] in game.world.places and gear.find(game, test.words[0]):
        return test.words[1]
    if test.op == "any":
        return next((place for part in test.parts if (place := _last_step(game, part))), "")
    if test.op == "all":
        unmet = [part for part in test.parts if part.op == "at" or not holds_test(game, part)]
        return _last_step(game, unmet[0]) if len(unmet) == 1 else ""
    return ""
