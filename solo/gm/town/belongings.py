"""What the party can part with, and storage."""

from collections.abc import Iterator

from solo.gm import scope
from solo.gm.batching import with_those_just_told
from solo.gm.matching import closest
from solo.gm.town.settlement import storeroom
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.caching import per_record
from solo.model.events import Refusal
from solo.model.scenario import Goal
from solo.model.things import Thing
from solo.model.when import parse_when
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE

_TREASURE = ("treasure", "treasures", "loot", "valuables", "spoils")
_EVERYTHING = ("all", "everything")


def names_of(thing: Thing) -> tuple[str, ...]:
    return (thing.name, thing.plural or thing.name, *thing.aka)


def is_needed(game: Game, thing: Thing) -> bool:
    """Whether it, or anything in it, is a key or is named by a goal that is still to be met."""
    naming = _goals_naming(game.world.scenario.goals)
    for each in (thing, *game.within(thing)):
        if each.id in game.world.keys or naming.get(each.id.partition("#")[0], set()).difference(game.state.goals):
            return True
    return False


@per_record
def _goals_naming(goals: dict[str, Goal]) -> dict[str, set[str]]:
    naming: dict[str, set[str]] = {}
    for id, goal in goals.items():
        for word in (word for test in parse_when(goal.when).leaves() for word in test.words):
            naming.setdefault(word, set()).add(id)
    return naming


def spare_treasure(game: Game) -> list[Thing]:
    """What is worth gold and is neither in use nor needed."""
    in_use = {id for member in game.party for id in member.equipped}
    treasure = (thing for thing in scope.things_carried(game) if thing.value and thing.id not in in_use)
    return [thing for thing in treasure if not is_needed(game, thing)]


def means_treasure(text: str) -> bool:
    return any(word in (*_TREASURE, *_EVERYTHING) for word in text.lower().split())


def named(game: Game, action: Action) -> list[Thing]:
    """The carried thing that an action names or, if it names none in particular, the spare treasure."""
    if isinstance(action.target, Thing):
        if not gear.bearer(game, action.target.id):
            raise Refusal("not_carried", thing=action.target)
        return [action.target]
    if action.text and not action.target and not means_treasure(action.text):
        raise Refusal("not_owned", words=action.text)
    if not (treasure := spare_treasure(game)):
        raise Refusal("no_treasure", verb=action.verb)
    return treasure


def check_parting(game: Game, things: list[Thing]) -> None:
    for thing in things:
        if is_needed(game, thing):
            raise Refusal("still_needed", thing=thing)
        if thing.id in game.state.journey.lent:
            raise Refusal("not_ours", thing=thing)


def part_with(game: Game, thing: Thing) -> None:
    """Give up a thing for good, but not what is in it."""
    owner = gear.bearer(game, thing.id)
    gear.hand(game, thing.id, NOWHERE)
    for inside in game.contents(thing):
        gear.receive(game, inside, owner)


def show_storage(game: Game) -> None:
    stored = game.things_in(storeroom(game))
    game.emit("storage", how="held" if stored else "empty", things=stored)


class Store(Verb):
    """Stored things take no slots, and stay in the town or camp where they were left."""

    names = ("store",)
    modes = ("recuperation",)

    def check(self, game: Game, action: Action) -> None:
        if action.count and not action.target:
            raise Refusal("coin_is_weightless")
        named(game, action)

    def resolve(self, game: Game, action: Action) -> None:
        things = named(game, action)
        for thing in things:
            if gear.bearer(game, thing.id):  # else it has just gone in with its container
                gear.hand(game, thing.id, storeroom(game))
        game.emit("stored", things=with_those_just_told(game, "stored", things))

    def offers(self, game: Game) -> Iterator[Action]:
        return (Action("store", thing) for thing in game.carried() if thing.value and not is_needed(game, thing))


class Retrieve(Verb):
    """Its text names what is wanted, and its count how many. With no text it is everything."""

    names = ("retrieve",)
    modes = ("recuperation",)

    def _wanted(self, game: Game, action: Action) -> list[Thing]:
        if not (stored := list(game.things_in(storeroom(game)))):
            raise Refusal("nothing_stored")
        if not action.text or action.text in _EVERYTHING:
            return stored
        words = " ".join(word for word in action.text.split() if word not in _EVERYTHING)
        if not (things := closest(words, stored, names_of)):
            raise Refusal("not_stored", things=stored)
        return things[: action.count or None]

    def check(self, game: Game, action: Action) -> None:
        if not gear.with_room(game, first := self._wanted(game, action)[0]):
            raise Refusal("no_room", thing=first)

    def resolve(self, game: Game, action: Action) -> None:
        moved: dict[str, list[Thing]] = {"retrieved": [], "left": []}
        for thing in self._wanted(game, action):
            if porter := gear.with_room(game, thing, action.actor):
                gear.hand(game, thing.id, porter.id)
            moved["retrieved" if porter else "left"].append(thing)
        for how, things in moved.items():
            if things:
                game.emit("storage", how=how, things=things)

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action("retrieve", text="everything")
