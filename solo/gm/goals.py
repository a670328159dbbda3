"""Goals, and the triggers that wait only on a `when`. The GM looks at them after every deed."""

from collections.abc import Iterable
from typing import Any

from solo.gm import creatures, effects, triggers
from solo.gm.effects.cause import Cause
from solo.gm.when import Judge, compiled, draws_dice, judge
from solo.model.beings import Creature
from solo.model.caching import per_record
from solo.model.effects import Trigger
from solo.model.places import Room
from solo.model.scenario import Goal
from solo.model.when import CIRCUMSTANCES, COUNTERS, Test, parse_when
from solo.rules import party
from solo.rules.game import Game
from solo.rules.whereabouts import ANYTHING
from solo.rules.world import Waiting, World

Watched = tuple[Judge, Any, triggers.Armed | Goal]
"""A condition, whatever "target" means in it, and what is waiting on it."""

_NONE: list[Watched] = []


class Watchlist:
    """All that is still waiting: the scenario's triggers, those of things and creatures, and then the goals.

    Most wait on a flag, a thing or a defeat. Those sleep, and are not judged again until one of these has changed.
    """

    def __init__(self, game: Game) -> None:
        scenario, met = game.world.scenario, game.state.goals
        waiting = _standing(game, None) + _armed(game, game.world.timed_triggers.get(None, ()))
        goals = [(judge(goal.when), None, goal) for goal in scenario.goals.values() if goal.id not in met]
        self.watched: list[Watched] = [*waiting, *goals]
        self._sleepers = [(*_in_parts(game.world, _when(each)), owner) for _, owner, each in self.watched]
        self._names = {ANYTHING}.union(*[names for names, _, _, _ in self._sleepers])
        self._flags: dict[str, int] = {}
        self._awake: list[tuple[Judge, Any]] = []
        game.shifted.add(ANYTHING)

    def may_be_due(self, game: Game) -> bool:
        if game.shifted or self._flags != game.state.flags:
            self._wake(game)
        for holds, owner in self._awake:
            if holds(game, None, owner):
                return True
        return False

    def _wake(self, game: Game) -> None:
        changed, game.shifted = game.shifted, set()
        if self._flags != game.state.flags:
            for name, _ in self._flags.items() ^ game.state.flags.items():
                changed.add(name)
            self._flags = game.state.flags.copy()
        if not self._names.isdisjoint(changed):
            self._awake = []
            for _, is_worth_watching, holds, owner in self._sleepers:
                if is_worth_watching(game, None, None):
                    self._awake.append((holds, owner))


def at_start(game: Game) -> None:
    triggers.at_moment(game, "start", None, *(room for room in game.world.places.values() if room.on))
    _follow_up(game, _armed(game, game.world.timed_triggers.get("start", ())), set())


def watch(game: Game, done: set[str]) -> None:
    """Fire the triggers and meet the goals whose `when` holds. The triggers in `done` have had their turn."""
    while True:
        watchlist = game.watchlist = game.watchlist or Watchlist(game)
        own = _standing(game, game.room) if game.room.on and _any_standing(game.room.on) else _NONE
        if not ((own or watchlist.may_be_due(game)) and _follow_up(game, own + watchlist.watched, done)):
            return
        game.watchlist = None


def _when(waiting: triggers.Armed | Goal) -> str:
    return waiting.when if isinstance(waiting, Goal) else waiting.trigger.when


def _in_parts(world: World, when: str) -> tuple[frozenset[str], Judge, Judge]:
    """The names in a condition, a judge of whether it is worth watching for now, and a judge of the whole of it.

    The first judge asks only after what changes seldom. A condition that draws dice is always watched.
    """
    if when not in world.shared.whens:
        if not when or draws_dice(when):
            world.shared.whens[when] = frozenset(), judge(""), judge("")
        else:
            test = parse_when(when)
            # Asking after a creature brings it into play, so that is never done ahead of the rest of a condition.
            whole = all(_is_steady(world, leaf) or _is_a_fate(world, leaf) for leaf in test.leaves())
            needed = test if whole else _needed(world, test)
            names = frozenset(leaf.words[0] for leaf in test.leaves())
            world.shared.whens[when] = names, compiled(needed) if needed else judge(""), judge(when)
    parts: tuple[frozenset[str], Judge, Judge] = world.shared.whens[when]
    return parts


def _needed(world: World, test: Test) -> Test | None:
    if all(_is_steady(world, leaf) for leaf in test.leaves()):
        return test
    parts = tuple(part for each in test.parts if (part := _needed(world, each)))
    enough = test.op == "all" or (test.op == "any" and len(parts) == len(test.parts))
    return Test(test.op, parts=parts) if parts and enough else None


def _is_steady(world: World, leaf: Test) -> bool:
    """Whether it can change only with the flags, the goals, the party's members, or where things are."""
    name = leaf.words[0]
    if leaf.op == "inside":
        return name in world.scenario.things and leaf.words[1] != "here" and leaf.words[1] not in world.places
    if leaf.op in ("flag", "compare"):
        return name == "alone" or name not in (*CIRCUMSTANCES, *COUNTERS)
    return leaf.op == "carrying" and name in world.scenario.things and name not in world.items


def _is_a_fate(world: World, leaf: Test) -> bool:
    written = leaf.words[0] in world.scenario.creatures and leaf.words[0] not in world.scenario.things
    return written and leaf.op == "is" and leaf.words[1] in ("alive", "dead", "defeated", "gone", "recruited")


@per_record
def _any_standing(written: tuple[Trigger, ...]) -> bool:
    return not all(trigger.at or trigger.is_deed for trigger in written)


def _standing(game: Game, owner: Room | None) -> list[Watched]:
    waiting = (each for each in triggers.armed(game, owner) if not (each.trigger.at or each.trigger.is_deed))
    return [(judge(each.trigger.when), owner, each) for each in waiting]


def _armed(game: Game, waiting: Iterable[Waiting]) -> list[Watched]:
    watched: list[Watched] = []
    for key, trigger, written in waiting:
        if trigger.repeat or key not in game.state.fired:
            owner: Any = creatures.named(game, written.id)[0] if type(written) is Creature else written
            watched.append((judge(trigger.when), owner, triggers.Armed(trigger, owner, key)))
    return watched


def _follow_up(game: Game, watched: list[Watched], done: set[str]) -> bool:
    """Whether anything happened."""
    state, happened = game.state, False
    if state.ending or not game.party:
        return False
    for holds, owner, each in watched:
        if not holds(game, None, owner):
            continue
        if isinstance(each, Goal):
            if each.id not in state.goals:
                _meet(game, each)
        elif each.key in done:
            continue
        elif each.trigger.repeat or each.key not in state.fired:
            done.add(each.key)
            triggers.fire(game, each)
        happened = True
        if state.ending or not game.party:
            break
    return happened


def _meet(game: Game, goal: Goal) -> None:
    game.state.goals.append(goal.id)
    game.emit("goal", how="told" if goal.text else "untold", id=goal.id, text=goal.text)
    effects.say(game, goal.say)
    if goal.xp:
        party.award(game, goal.xp)
    effects.apply(game, goal.then, Cause(game.hero))
    if goal.ending:
        effects.end(game, goal.ending)
