"""Where every thing is: the scenario's word, unless play has moved it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from solo.model.caching import Memo
from solo.model.state import Actor, State
from solo.model.things import Thing
from solo.rules.world import NOWHERE, World

ANYTHING = ""
_NOTHING: list[str] = []


@dataclass(slots=True, init=False, eq=False, repr=False)  # for its slots, which are quicker to read
class Whereabouts:
    """The part of a `Game` that knows about things. It works each answer out once, and `put` keeps them right."""

    world: World
    state: State
    party: list[Actor]
    shifted: set[str]  # the writer's ids of whatever has moved or fallen, or ANYTHING; gm.goals empties it

    thing: Callable[[str], Thing]
    things_in: Callable[[str], tuple[Thing, ...]]
    holder_of: Callable[[str], str]
    outermost: Callable[[str], str]  # the place or actor that has a thing, through any containers
    to_hand: dict[str, Thing | None]  # what rules.gear.find has answered since the packs changed
    torch: str  # the bright light that rules.senses last found in somebody's hand

    _things: dict[str, Thing]
    _holders: dict[str, str]
    _held: dict[str, tuple[Thing, ...]]
    _outermost: dict[str, str]
    _within: dict[str, tuple[Thing, ...]]
    _packs: tuple[Thing, ...] | None
    _keepsakes: set[str] | None
    _scripted: tuple[Thing, ...] | None

    def __init__(self, world: World, state: State) -> None:
        self.world = world
        self.state = state
        self.party = [state.actors[id] for id in state.party]
        self.shifted = set()
        self.forget()

    def forget(self) -> None:
        """Call this after changing what a thing is, or the world itself, or the state by hand."""
        # None of these refers to the game, so a finished one is freed without the garbage collector.
        state, world = self.state, self.world
        self._things = things = Memo[str, Thing](lambda id: state.made.get(id) or world.thing(id))
        self._holders = holders = Memo[str, str](lambda id: state.where.get(id) or things[id].place or NOWHERE)
        self._held = Memo[str, tuple[Thing, ...]](partial(_things_in, state, world, things))
        self._outermost = Memo[str, str](partial(_outermost, state, world, holders))
        self._within = {}
        self.thing, self.holder_of, self.things_in = things.__getitem__, holders.__getitem__, self._held.__getitem__
        self.outermost = self._outermost.__getitem__
        self.party_changed()

    def learn_from(self, other: "Whereabouts") -> bool:
        """Take over what still holds of another moment in the same world. True if everything is just where it was."""
        if other.state.made != self.state.made:
            return False
        self._things |= other._things
        if other.state.inside != self.state.inside:
            return False
        self._held |= other._held
        self._within |= other._within
        return True

    def ids_in(self, holder: str) -> list[str]:
        return _ids_in(self.state, self.world, holder)

    def contents(self, holder: Thing | Actor) -> tuple[Thing, ...]:
        # A thing or creature may share its id with a room, and then what is "in" that id is in the room.
        return () if holder.id in self.world.places else self.things_in(holder.id)

    def within(self, holder: Thing | Actor) -> tuple[Thing, ...]:
        """Its contents and theirs, open or shut."""
        if (things := self._within.get(holder.id)) is None:
            things = self.contents(holder)
            for thing in things:
                if thing.container or thing.surface:
                    things += self.within(thing)
            self._within[holder.id] = things
        return things

    def carried(self) -> tuple[Thing, ...]:
        """Everything that the party has."""
        if self._packs is None:
            self._packs = ()
            for member in self.party:
                self._packs += self.within(member)
        return self._packs

    def keepsakes(self) -> set[str]:
        """The ids of those that are the scenario's own."""
        if self._keepsakes is None:
            own = self.world.scenario.things
            self._keepsakes = {thing.id for thing in self.carried() if thing.id in own}
        return self._keepsakes

    def scripted(self) -> tuple[Thing, ...]:
        """Those that have triggers."""
        if self._scripted is None:
            self._scripted = tuple([thing for thing in self.carried() if thing.on])
        return self._scripted

    def shift(self, id: str) -> None:
        """Call this when one of the scenario's own things or creatures moves or falls."""
        self.shifted.add(id)

    def party_changed(self) -> None:
        """Call this when its members change."""
        self.shift(ANYTHING)
        self._packs = self._keepsakes = self._scripted = None
        self.to_hand, self.torch = {}, ""

    def put(self, id: str, holder: str) -> None:
        """Move a thing. `rules.gear.hand` also keeps its bearers' figures right."""
        state, world, old, was_with = self.state, self.world, self._holders[id], self._outermost[id]
        thing = self.thing(id)
        if old != NOWHERE:
            state.inside[old] = remaining = [*_ids_in(state, world, old)]
            del remaining[at := remaining.index(id)]
            if held := self._held.get(old):
                self._held[old] = held[:at] + held[at + 1 :]
        if holder != NOWHERE:
            state.inside[holder] = [*_ids_in(state, world, holder), id]
            if holder in self._held:
                self._held[holder] += (thing,)
        state.where[id] = self._holders[id] = holder
        if has_contents := id in state.inside or id in world.things_in:
            self._outermost.clear()
        self._outermost[id] = now_with = _outermost(state, world, self._holders, id)
        if was_with == old and now_with == holder:
            self._within.pop(old, None)
            self._within.pop(holder, None)
        else:
            self._within.clear()
        if has_contents or (written := id.partition("#")[0]) in world.scenario.things:
            self.shift(ANYTHING if has_contents else written)
        if was_with in state.party or now_with in state.party:
            self._packs, self.to_hand, self.torch = None, {}, ""
            if has_contents or thing.on:
                self._scripted = None
            if has_contents or holder != now_with:
                self._keepsakes = None
            elif self._keepsakes is not None and id in world.scenario.things:
                (self._keepsakes.add if holder in state.party else self._keepsakes.discard)(id)


def _ids_in(state: State, world: World, holder: str) -> list[str]:
    held = state.inside.get(holder)
    return world.things_in.get(holder, _NOTHING) if held is None else held


def _things_in(state: State, world: World, things: dict[str, Thing], holder: str) -> tuple[Thing, ...]:
    ids = _ids_in(state, world, holder)
    return tuple([things[id] for id in ids]) if ids else ()


def _outermost(state: State, world: World, holders: dict[str, str], thing: str) -> str:
    holder = holders[thing]
    while holder not in world.places and (holder in world.scenario.things or holder in state.where):
        holder = holders[holder]
    return holder
