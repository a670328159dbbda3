"""A game: the frozen world seen through the state, and the events of the deed in hand."""

from operator import attrgetter
from typing import Any

from msgspec import structs

from solo.model.caching import Memo
from solo.model.events import Event, Player, Question
from solo.model.places import Room
from solo.model.state import Actor, RoomChange, State
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.world import NOWHERE, World

_NOTHING: list[str] = []
_id, _triggers = attrgetter("id"), attrgetter("on")


class Game:
    _packs: tuple[Thing, ...] | None
    _keepsakes: set[str] | None
    _scripted: tuple[Thing, ...] | None

    def __init__(self, world: World, state: State, player: Player, narrated: bool = True) -> None:
        self.world = world
        self.state = state
        self.player = player
        self.narrated = narrated  # false spares the work of describing rooms to nobody
        self.events: list[Event] = []
        self.party = [state.actors[id] for id in state.party]
        self.room = self.place(state.room)
        self.changes = 0  # rises with every step, and whatever else may change what is in view
        self.shifts = 0  # rises whenever one of the scenario's own things moves, or the party changes
        self.forget_things()
        self.foes = [state.actors[id] for id in state.fight.foes] if state.fight else []  # those still fighting

        # What the deed in hand has run up, for the GM to settle once it is resolved.
        self.owed_moves = 0
        self.tasked = False
        self.noisy = False
        self.failed = False
        self.declined = False  # so it costs nothing
        self.answered = False  # by an authored trigger
        self.fallen: list[Actor] = []
        self.depth = 0  # of effects that set off effects
        self.effects_done = 0

    def emit(self, type: str, **details: Any) -> None:
        details["type"] = type
        self.events.append(details)

    def confirm(self, type: str, **details: Any) -> bool:
        agreed = self.player.answer(Question("confirm", {"type": type, **details}, ("yes", "no"))) == "yes"
        if not agreed:
            self.emit("declined")
            self.failed = self.declined = True
        return agreed

    @property
    def mode(self) -> str:
        return "combat" if self.state.fight else self.room.mode

    @property
    def hero(self) -> Actor:
        """The first member who can act."""
        for member in self.party:
            if member.life == "up" and not member.summoned:
                return member
        return self.party[0]

    def standing(self) -> list[Actor]:
        return [member for member in self.party if member.life == "up"]

    def place(self, id: str) -> Room:
        room = self.world.places[id]
        if id not in self.state.rooms:
            return room
        change = self.state.rooms[id]
        light, water = change.light or room.light, change.water or room.water
        return structs.replace(room, light=light, water=water, traits=(*room.traits, *change.traits))

    def alter_room(self, id: str = "", trait: str = "", mark: str = "", **changes: Any) -> None:
        """Change a room's light or water, or add a trait or a sentence to it."""
        change = self.state.rooms.setdefault(id or self.state.room, RoomChange())
        for name, value in changes.items():
            setattr(change, name, value)
        for phrase, phrases in ((trait, change.traits), (mark, change.marks)):
            if phrase and phrase not in phrases:
                phrases.append(phrase)
        self.room = self.place(self.state.room)

    def ways(self, room: str) -> dict[str, Way]:
        if not (slots := self.state.slots):
            return self.world.ways[room]
        holders = {slot: holder for holder, slot in slots.items()}
        return {
            direction: structs.replace(way, room=room, to=holders.get(way.to, way.to))
            for direction, way in self.world.ways[slots.get(room, room)].items()
        }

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
            self._packs = sum(map(self.within, self.party), ())
        return self._packs

    def keepsakes(self) -> set[str]:
        """The ids of those that are the scenario's own."""
        if self._keepsakes is None:
            self._keepsakes = self.world.scenario.things.keys() & map(_id, self.carried())
        return self._keepsakes

    def scripted(self) -> tuple[Thing, ...]:
        """Those that have triggers."""
        if self._scripted is None:
            self._scripted = tuple(filter(_triggers, self.carried()))
        return self._scripted

    def forget_things(self) -> None:
        """Call this after changing what a thing is, or the world itself, or the state's things or creatures by hand."""
        state, world = self.state, self.world
        things: Memo[str, Thing] = Memo(lambda id: state.made.get(id) or world.thing(id))
        holders: Memo[str, str] = Memo(lambda id: state.where.get(id) or things[id].place or NOWHERE)
        self._holders = holders
        self._held: Memo[str, tuple[Thing, ...]] = Memo(
            lambda holder: tuple(map(things.__getitem__, _ids_in(state, world, holder)))
        )
        self._outermost: Memo[str, str] = Memo(lambda id: _outermost(state, world, holders, id))
        self._within: dict[str, tuple[Thing, ...]] = {}
        self.thing, self.holder_of, self.things_in = things.__getitem__, holders.__getitem__, self._held.__getitem__
        self.outermost = self._outermost.__getitem__
        """The place or actor that has a thing, through any containers."""
        self.party_changed()

        # Notes that the layers above keep here, each by the module that is named.
        self.occupants: dict[str, tuple[Actor, ...]] = {}  # creatures, by place
        self.bands: dict[str, tuple[Actor, ...]] = {}  # creatures, by a writer's id
        self.known_ways: dict[str, tuple[Way, ...]] = {}  # scope; clear it when a way is found, hidden or moved
        self.company: list[Actor] | None = None  # scope; drop it when a creature comes, goes, dies or is found
        self.watchlist: Any = None  # goals
        self.scene: Any = None  # language.scene

    def party_changed(self) -> None:
        """Call this when its members change."""
        self.shifts += 1
        self._repack()

    def _repack(self) -> None:
        self._packs = self._keepsakes = self._scripted = None
        self.to_hand: dict[str, Thing | None] = {}  # what rules.gear.find has answered since
        self.torch = ""  # the bright light that rules.senses last found in somebody's hand

    def put(self, id: str, holder: str) -> None:
        """Move a thing. `rules.gear.hand` also keeps its bearers' figures right."""
        state, old, was_with = self.state, self.holder_of(id), self.outermost(id)
        if old != NOWHERE:
            state.inside[old] = remaining = [*self.ids_in(old)]
            remaining.remove(id)
            self._held.pop(old, None)
        if holder != NOWHERE:
            state.inside[holder] = [*self.ids_in(holder), id]
            if holder in self._held:
                self._held[holder] += (self.thing(id),)
        state.where[id] = self._holders[id] = holder
        del self._outermost[id]
        if id in state.inside or id in self.world.things_in:  # all that it holds has moved too
            self._outermost.clear()
            self.shifts += 1
        elif id.partition("#")[0] in self.world.scenario.things:
            self.shifts += 1
        now_with = self.outermost(id)
        if (was_with, now_with) == (old, holder):
            self._within.pop(old, None)
            self._within.pop(holder, None)
        else:
            self._within.clear()
        if was_with in state.party or now_with in state.party:
            self._repack()

    def new_id(self, base: str) -> str:
        self.state.serial += 1
        return f"{base}#{self.state.serial}"


def _ids_in(state: State, world: World, holder: str) -> list[str]:
    held = state.inside.get(holder)
    return world.things_in.get(holder, _NOTHING) if held is None else held


def _outermost(state: State, world: World, holders: dict[str, str], thing: str) -> str:
    holder, scenario = holders[thing], world.scenario
    while holder in scenario.things or holder in state.where:
        if holder in world.places or holder in state.actors or holder in scenario.creatures:
            break
        holder = holders[holder]
    return holder
