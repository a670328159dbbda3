"""Exits as play sees them: from both sides, with the implied ways back filled in."""

from collections.abc import Mapping
from itertools import chain, count

from msgspec import Struct

from solo.model.convert import default_of, fields
from solo.model.places import Exit, Room
from solo.model.terms import OPPOSITE

_ORDINALS = {"-2": "second ", "-3": "third ", "-4": "fourth ", "-5": "fifth ", "-6": "sixth "}
_NOT_WOOD = {
    "metal": ("iron", "steel", "bronze", "brass", "copper", "metal", "silver", "gold", "portcullis", "grate", "grille"),
    "stone": ("stone", "flagstone", "slab", "marble", "granite", "rock", "wall", "boulder", "brick"),
}


class Way(Struct, frozen=True, gc=False):
    """One side of an exit. Both sides have the same `id`, ROOM.DIRECTION of the side that was written."""

    id: str
    room: str
    direction: str
    to: str
    exit: Exit
    door: str  # its door's name, or "" if it has none

    @property
    def bearing(self) -> str:
        return _bearing(self.direction)

    @property
    def name(self) -> str:
        if name := self.door or self.exit.name:
            return name
        number = self.direction.removeprefix(self.bearing)
        return f"{_ORDINALS.get(number, '')}way {self.bearing.replace('-', ' ')}"

    @property
    def material(self) -> str:
        words = self.door.lower().split()
        named = (material for material, signs in _NOT_WOOD.items() if any(word in signs for word in words))
        wooden = any(word in ("wood", "wooden", "oak", "oaken", "plank") for word in words)
        return self.exit.material or ("wood" if wooden else next(named, "wood"))


def ways_of(rooms: Mapping[str, Room]) -> dict[str, dict[str, Way]]:
    """Each room's ways, by direction."""
    ways: dict[str, dict[str, Way]] = {room: {} for room in rooms}
    for room in rooms.values():
        for direction, exit in room.exits.items():
            if direction in ways[room.id] or exit.to not in rooms:
                continue
            back, written = _way_back(room.id, direction, rooms[exit.to], exit, ways[exit.to])
            shared = _joined(exit, written) if written else exit
            door = shared.door or ("door" if shared.locked or shared.key or shared.stuck else "")
            id = f"{room.id}.{direction}"
            ways[room.id][direction] = Way(id, room.id, direction, exit.to, shared, door)
            if not exit.one_way:
                ways[exit.to][back] = Way(id, exit.to, back, room.id, shared, door)
    return ways


def _way_back(room: str, direction: str, far: Room, exit: Exit, taken: dict[str, Way]) -> tuple[str, Exit | None]:
    """The direction that leads back, and the far room's own exit that way if the writer gave one."""
    if exit.one_way:
        return "", None
    back = exit.back or OPPOSITE.get(_bearing(direction), direction)
    returns = [
        label for label, other in far.exits.items() if other.to == room and not other.one_way and label not in taken
    ]
    # An exit back in another direction is the same passage, unless either has something of its own.
    for label in sorted(returns, key=lambda label: label != back):
        if far.id != room and (label == back or _is_bare(far.exits[label]) or _is_bare(exit) and len(returns) == 1):
            return label, far.exits[label]
    labels = chain([back], (f"{_bearing(back)}-{number}" for number in count(2)))
    return next(label for label in labels if label not in far.exits and label not in taken), None


def _bearing(direction: str) -> str:
    """A second exit the same way is "north-2"."""
    bearing, _, number = direction.rpartition("-")
    return bearing if bearing and number.isdigit() else direction


def _is_bare(exit: Exit) -> bool:
    return exit == Exit(to=exit.to)


def _joined(first: Exit, second: Exit) -> Exit:
    values = {
        field.name: mine if (mine := getattr(first, field.name)) != default_of(field) else getattr(second, field.name)
        for field in fields(Exit)
    }
    return Exit(**values)
