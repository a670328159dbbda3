"""Fits the state of a game to an edited scenario. What play has changed is kept, and the rest follows the edit."""

from collections.abc import Callable, Container
from operator import attrgetter
from typing import TypeVar

from msgspec import json, structs

from solo.gm import creatures, step
from solo.model.effects import Trigger
from solo.model.events import Absent
from solo.model.state import Actor, State
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE, PARTY, World

V = TypeVar("V")
# What a creature takes from the scenario only once, on coming into play.
_birthmarks = attrgetter("place", "kind", "count", "attitude", "faction", "hp", "hit_dice")

# What shows that an edited trigger is an old one, the surest first.
_LIKENESSES: tuple[Callable[[Trigger], object], ...] = (
    structs.astuple,
    attrgetter("success", "failure"),
    attrgetter("do", "tool", "words", "at"),
    lambda trigger: (trigger.do[:1], trigger.tool, trigger.words, trigger.at),
)


def refitted(old: Game, world: World) -> State:
    state = json.decode(json.encode(old.state), type=State)
    _fit_places(state, world)
    _fit_creatures(state, old.world, world)
    _fit_things(state, world)
    state.fired = {new for key in state.fired if (new := _same_trigger(key, old.world, world))}
    state.goals = [id for id in state.goals if id in world.scenario.goals]
    before = old.world.scenario.flags
    state.flags |= {
        name: int(value)
        for name, value in world.scenario.flags.items()
        if state.flags.get(name, 0) == before.get(name, 0)
    }
    state.referents = {}
    game = step.restore(world, state, Absent())
    _admit_creatures(game)
    for thing in game.things_in(PARTY):
        gear.receive(game, thing)
    return state


def _only(table: dict[str, V], kept: Container[str]) -> dict[str, V]:
    return {id: value for id, value in table.items() if id in kept}


def _fit_places(state: State, world: World) -> None:
    places = world.places
    if state.room not in places:
        state.room, state.fight, state.danger = world.start, None, None
        state.visited.setdefault(world.start, 1)
    if state.came_from not in places:
        state.came_from = ""
    if state.journey.entrance not in places:
        state.journey.entrance = ""
    state.visited, state.searched = _only(state.visited, places), _only(state.searched, places)
    state.rooms = _only(state.rooms, places)
    state.moved_traps = {id: room for id, room in _only(state.moved_traps, world.traps).items() if room in places}
    if not all(room in places for room in state.slots):
        state.slots = {}


def _fit_creatures(state: State, old: World, world: World) -> None:
    def stays(actor: Actor) -> bool:
        if actor.place not in (PARTY, NOWHERE, "") and actor.place not in world.places:
            return False
        if not actor.source:
            return bool(actor.sheet or actor.made) or actor.kind in world.bestiary
        if actor.source not in world.scenario.creatures:
            return False
        unchanged = _birthmarks(old.creature(actor.source)) == _birthmarks(world.creature(actor.source))
        return unchanged or actor.ally or actor.life == "dead"

    actors = state.actors = {id: actor for id, actor in state.actors.items() if stays(actor)}
    for actor in actors.values():
        actor.conditions = _only(actor.conditions, world.conditions)
        if actor.source:
            actor.name = actor.name.replace(old.creature(actor.source).name, world.creature(actor.source).name)
    state.party = [id for id in state.party if id in actors]
    state.present = {
        place: [id for id in ids if id in actors]
        for place, ids in state.present.items()
        if place in world.places or place == NOWHERE
    }
    if state.fight and not all(id in actors for id in (*state.fight.foes, *state.fight.order) if id):
        state.fight = None  # whoever is still hostile starts another
    if state.danger and not all(id in actors for id in state.danger.actors):
        state.danger = None


def _admit_creatures(game: Game) -> None:
    """Add the new and the altered to each place whose creatures are already in the state."""
    state = game.state
    known = dict(state.actors)
    sources = {actor.source for actor in known.values()}
    for place in list(state.present):
        before = state.present.pop(place)
        newcomers = {actor.id: actor for actor in creatures.at(game, place) if actor.source not in sources}
        state.present[place] = [*before, *newcomers]
        known |= newcomers
    state.actors = known


def _fit_things(state: State, world: World) -> None:
    things = world.scenario.things

    def exists(id: str) -> bool:
        base, _, copy = id.partition("#")
        return id in state.made or base in things or bool(copy and base in world.items)

    def can_hold(id: str) -> bool:
        return id == NOWHERE or id in world.places or id in state.actors or id in world.scenario.creatures or exists(id)

    state.where = {id: holder for id, holder in state.where.items() if exists(id) and can_hold(holder)}
    contents = {holder: [id for id in ids if id not in state.where] for holder, ids in world.things_in.items()}
    for holder, ids in state.inside.items():
        contents.setdefault(holder, []).extend(id for id in ids if state.where.get(id) == holder)
    state.inside = {
        holder: ids for holder, ids in contents.items() if holder != NOWHERE and ids != world.things_in.get(holder, [])
    }
    for actor in state.actors.values():
        actor.equipped = [id for id in actor.equipped if id in state.where]
    state.burning = {id: moves for id, moves in state.burning.items() if exists(id)}
    state.fading = list(filter(exists, state.fading))
    state.gifts = {id: until for id, until in state.gifts.items() if exists(id)}


def _same_trigger(key: str, old: World, world: World) -> str:
    """A trigger is remembered by its place in a list, which an edit can shift."""
    owner, _, number = key.rpartition("/")
    before, after, index = _triggers_of(owner, old), _triggers_of(owner, world), int(number)
    if index >= len(before):
        return ""
    for likeness in _LIKENESSES:
        olds, news = (
            [at for at, each in enumerate(written) if likeness(each) == likeness(before[index])]
            for written in (before, after)
        )
        if fits := [at for at in news if after[at] == before[index] or after[at] not in before]:
            return f"{owner}/{fits[min(olds.index(index), len(fits) - 1)]}"
    return ""


def _triggers_of(owner: str, world: World) -> tuple[Trigger, ...]:
    section, _, id = owner.partition(".")
    lookups: dict[str, Callable[[], tuple[Trigger, ...]]] = {
        "things": lambda: world.thing(id).on,
        "creatures": lambda: world.creature(id).on,
        "rooms": lambda: world.places[id].on,
        "exits": lambda: world.doors[id].exit.on,
        "on": lambda: world.scenario.on,
    }
    try:
        return lookups[section]()
    except KeyError:
        return ()
