"""A game: the frozen world seen through the state, and the events of the deed in hand."""

from dataclasses import dataclass
from typing import Any

from msgspec import structs

from solo.model.events import Event, Player, Question
from solo.model.places import Room
from solo.model.state import Actor, RoomChange, State
from solo.model.ways import Way
from solo.rules.whereabouts import Whereabouts
from solo.rules.world import World


@dataclass(slots=True, init=False, eq=False, repr=False)
class Game(Whereabouts):
    player: Player
    narrated: bool  # false spares the work of describing rooms to nobody
    events: list[Event]
    losses: list[Event]  # the deaths of members, which a playtest counts
    misfired: set[str]  # the keys of triggers whose roll has failed, which it counts too
    room: Room
    changes: int  # rises with every step, and whatever else may change what is in view
    foes: list[Actor]  # those still fighting

    # What the deed in hand has run up, for the GM to settle once it is resolved.
    owed_moves: int
    tasked: bool
    roller: Actor | None  # who was picked to roll for the task
    noisy: bool
    failed: bool
    declined: bool  # so it costs nothing
    answered: str  # the key of the authored trigger that answered the deed, if one did
    fallen: list[Actor]
    depth: int  # of effects that set off effects
    effects_done: int

    # Notes that the layers above keep here, each by the module that is named.
    occupants: dict[str, tuple[Actor, ...]]  # creatures, by place
    bands: dict[str, tuple[Actor, ...]]  # creatures, by a writer's id
    known_ways: dict[str, tuple[Way, ...]]  # scope; clear it when a way is found, hidden or moved
    company: list[Actor] | None  # scope; drop it when a creature comes, goes, dies or is found
    watchlist: Any  # goals
    scene: Any  # language.scene

    def __init__(self, world: World, state: State, player: Player, narrated: bool = True) -> None:
        Whereabouts.__init__(self, world, state)
        self.player, self.narrated = player, narrated
        self.room = self.place(state.room)
        self.foes = [state.actors[id] for id in state.fight.foes] if state.fight else []
        self.events, self.losses, self.fallen = [], [], []
        self.changes = self.owed_moves = self.depth = self.effects_done = 0
        self.tasked = self.noisy = self.failed = self.declined = False
        self.answered, self.misfired, self.roller = "", set(), None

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

    def forget(self) -> None:
        Whereabouts.forget(self)
        self.occupants, self.bands, self.known_ways = {}, {}, {}
        self.company = self.watchlist = self.scene = None

    def new_id(self, base: str) -> str:
        self.state.serial += 1
        return f"{base}#{self.state.serial}"
