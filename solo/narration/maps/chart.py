"""What a map may show. Every map is laid out from a chart alone, so what is not in the chart cannot leak."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from typing import Literal

from msgspec import Struct, structs

from solo.model.places import Room
from solo.model.ways import Way
from solo.rules.world import World

Mark = Literal["", "door", "locked", "secret", "blocked"]
Point = tuple[int, int]

COMPASS: dict[str, Point] = {
    "north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0),
    "northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1),
}  # fmt: skip
STAIRS = {"up": -1, "down": 1}


class Link(Struct, frozen=True):
    """A way, once for both of its sides."""

    room: str
    bearing: str
    to: str  # "" if it leads off the chart
    mark: Mark = ""
    name: str = ""
    back: str = ""  # its bearing from the far side, or "" if there is no known way back
    returning: bool = False  # it is seen from the far side
    onward: bool = False  # it leads off the chart, but to somewhere known

    @property
    def unexplored(self) -> bool:
        return not (self.to or self.onward)

    def reversed(self) -> "Link":
        return structs.replace(self, room=self.to, bearing=self.back, to=self.room, back=self.bearing, returning=True)


class Chart(Struct, frozen=True):
    rooms: dict[str, Room]
    links: list[Link]
    numbers: dict[str, int]

    def parts(self) -> list["Chart"]:
        """A chart for each group of rooms that no way joins to the rest. They keep their numbers."""
        beside: dict[str, list[str]] = {id: [] for id in self.rooms}
        for link in self.links:
            if link.to:
                beside[link.room].append(link.to)
                beside[link.to].append(link.room)
        first = first_of_group(beside)
        parts = {id: Chart({}, [], self.numbers) for id in dict.fromkeys(first[id] for id in self.rooms)}
        for id, room in self.rooms.items():
            parts[first[id]].rooms[id] = room
        for link in self.links:
            parts[first[link.room]].links.append(link)
        return list(parts.values())

    def exits(self) -> dict[str, list[Link]]:
        """Each room's links, as seen from inside it."""
        exits: dict[str, list[Link]] = {id: [] for id in self.rooms}
        for link in self.links:
            exits[link.room].append(link)
            if link.back:
                exits[link.to].append(link.reversed())
        return exits


def nearest_first(starts: Iterable[str], beside: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """The starting rooms, and then every room that they lead to, by the fewest steps."""
    order = list(dict.fromkeys(starts))
    seen = set(order)
    for id in order:
        yield id
        for other in beside(id):
            if other not in seen:
                seen.add(other)
                order.append(other)


def first_of_group(joined: dict[str, list[str]]) -> dict[str, str]:
    """For each room, the first of all those that it is joined to, however distantly."""
    firsts: dict[str, str] = {}
    for first in joined:
        if first not in firsts:
            firsts |= dict.fromkeys(nearest_first([first], joined.__getitem__), first)
    return firsts


def links_of(rooms: Collection[str], exits: dict[str, list[Link]]) -> list[Link]:
    """Every link out of these rooms. One that joins two of them is given once."""
    return [link for id in rooms for link in exits[id] if not (link.returning and link.to in rooms)]


def chart_of(
    rooms: Iterable[Room], ways: Iterable[Way], mark: Callable[[Way], Mark], beyond: Container[str] = ()
) -> Chart:
    """A chart of these rooms and the ways out of them. A way to any other is unexplored, unless it is `beyond`."""
    known = {room.id: room for room in rooms}
    links: dict[str, Link] = {}
    for way in ways:
        if (first := links.get(way.id)) and first.to:
            links[way.id] = structs.replace(first, back=way.bearing)
        else:
            to = way.to if way.to in known else ""
            name, onward = way.door or way.exit.name, not to and way.to in beyond
            links[way.id] = Link(way.room, way.bearing, to, mark(way), name, onward=onward)
    return Chart(known, list(links.values()), {id: number for number, id in enumerate(known, 1)})


def whole_chart(world: World) -> Chart:
    """Everything, for the GM, numbered in the writer's order."""
    rooms = world.scenario.rooms
    ways = (way for id in rooms for way in world.ways[id].values())
    return chart_of((world.places[id] for id in rooms), ways, _true_mark)


def open_chart(world: World) -> Chart:
    """What can be reached from outside without finding a secret. Every door looks the same."""
    rooms = world.scenario.rooms
    doorsteps = [way.to for id, ways in world.ways.items() if id not in rooms for way in _overt(ways)]
    starts = (id for id in (world.start, *world.entrances, *doorsteps) if id in rooms)
    reached = list(nearest_first(starts, lambda id: (way.to for way in _overt(world.ways[id]) if way.to in rooms)))
    ways = (way for id in reached for way in _overt(world.ways[id]))
    return chart_of((world.places[id] for id in reached), ways, lambda way: "door" if way.door else "")


def _overt(ways: dict[str, Way]) -> list[Way]:
    return [way for way in ways.values() if not way.exit.secret]


def _true_mark(way: Way) -> Mark:
    if way.exit.secret:
        return "secret"
    if way.exit.blocked:
        return "blocked"
    if way.exit.locked or way.exit.key:
        return "locked"
    return "door" if way.door else ""
