"""Exits as play sees them: from both sides, with the implied ways back filled in."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import count

from msgspec import Struct, structs

from solo.model.convert import default_of, fields
from solo.model.places import Exit, Room
from solo.model.terms import OPPOSITE

ONE_SIDED = ("when", "otherwise", "text")  # where both sides of an exit give these, each keeps its own
_ORDINALS = {"2": "second ", "3": "third ", "4": "fourth ", "5": "fifth ", "6": "sixth "}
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
    bearing: str  # its direction, less any number
    name: str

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
            ways[room.id][direction] = _way(id, room.id, direction, exit.to, shared, door)
            if not exit.one_way:
                own = {key: mine for key in ONE_SIDED if written and (mine := getattr(written, key))}
                ways[exit.to][back] = _way(
                    id, exit.to, back, room.id, structs.replace(shared, **own) if own else shared, door
                )
    return ways


def _way(id: str, room: str, direction: str, to: str, exit: Exit, door: str) -> Way:
    bearing, name = _bearing_and_name(direction)
    return Way(id, room, direction, to, exit, door, bearing, door or exit.name or name)


def _way_back(room: str, direction: str, far: Room, exit: Exit, taken: dict[str, Way]) -> tuple[str, Exit | None]:
    """The direction that leads back, and the far room's own exit that way if the writer gave one."""
    if exit.one_way:
        return "", None
    back = exit.back or OPPOSITE.get(_bearing_and_name(direction)[0], direction)
    returns = [
        label for label, other in far.exits.items() if other.to == room and not other.one_way and label not in taken
    ]
    # An exit back in another direction is the same passage, unless either has something of its own.
    for label in sorted(returns, key=lambda label: label != back):
        if far.id != room and (label == back or _is_bare(far.exits[label]) or _is_bare(exit) and len(returns) == 1):
            return label, far.exits[label]
    label, numbers = back, count(2)
    while label in far.exits or label in taken:
        label = f"{_bearing_and_name(back)[0]}-{next(numbers)}"
    return label, None


@lru_cache(maxsize=1024)
def _bearing_and_name(direction: str) -> tuple[str, str]:
    """A second exit the same way is "north-2": its bearing is north, and it is the "second way north"."""
    bearing, _, number = direction.rpartition("-")
    if not (bearing and number.isdigit()):
        bearing, number = direction, ""
    return bearing, f"{_ORDINALS.get(number, '')}way {bearing.replace('-', ' ')}"


def _is_bare(exit: Exit) -> bool:
    return exit == Exit(to=exit.to)


def _joined(first: Exit, second: Exit) -> Exit:
    values = {
        field.name: mine if (mine := getattr(first, field.name)) != default_of(field) else getattr(second, field.name)
        for field in fields(Exit)
    }
    return Exit(**values)
