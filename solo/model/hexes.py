"""The geometry of a region's map. A hex is (column, row), counted from 1, and even rows sit half a hex to the east."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from solo.model.terms import slug

Hex = tuple[int, int]
MILES = 3

# Each direction's change of column from an odd row, and its change of row.
_STEPS = {
    "northeast": (0, -1), "east": (1, 0), "southeast": (0, 1),
    "southwest": (-1, 1), "west": (-1, 0), "northwest": (-1, -1),
}  # fmt: skip
DIRECTIONS = tuple(_STEPS)
HEADINGS = (*DIRECTIONS, "north", "south")  # no hex lies due north or south, but a party can head that way


def hexes_of(rows: Sequence[str]) -> dict[Hex, str]:
    """The terrain of each hex on a map. Words are parted by spaces or commas."""
    return {
        (column, row): slug(word)
        for row, line in enumerate(rows, 1)
        for column, word in enumerate(line.replace(",", " ").split(), 1)
    }


def neighbour(hex: Hex, direction: str) -> Hex:
    across, down = _STEPS[direction]
    column, row = hex
    return column + across + (1 if down and row % 2 == 0 else 0), row + down


@lru_cache(maxsize=4096)
def neighbours(hex: Hex) -> Mapping[str, Hex]:
    """The six hexes around one, by direction, whether or not they are on the map."""
    return {direction: neighbour(hex, direction) for direction in DIRECTIONS}


@lru_cache(maxsize=4096)
def ahead(hex: Hex, heading: str) -> tuple[Hex, ...]:
    """The hexes that lie that way, the straightest first. North and south zigzag, and so have two."""
    sides = [heading] if heading in DIRECTIONS else [f"{heading}east", f"{heading}west"]
    return tuple(sorted((neighbour(hex, side) for side in sides), key=lambda each: each[0] != hex[0]))


def _offset(start: Hex, end: Hex) -> tuple[int, int]:
    """How far east `end` lies, in half hexes, and how far south, in rows."""
    return 2 * (end[0] - start[0]) + start[1] % 2 - end[1] % 2, end[1] - start[1]


@lru_cache(maxsize=4096)
def distance(start: Hex, end: Hex) -> int:
    east, south = map(abs, _offset(start, end))
    return south + max(0, east - south) // 2


@lru_cache(maxsize=4096)
def bearing(start: Hex, end: Hex) -> str:
    """The nearest of the eight compass points, or "" for the same hex."""
    east, south = _offset(start, end)
    across, down = abs(east) / 2, abs(south) * 0.866
    slant = 0.414  # the tangent of 22.5 degrees, where one point gives way to the next
    northing = ("south" if south > 0 else "north") if down > across * slant else ""
    easting = ("east" if east > 0 else "west") if across > down * slant else ""
    return northing + easting


def spread(start: Hex, cost: Callable[[Hex], int | None]) -> Iterator[tuple[Hex, Hex]]:
    """Every hex that can be reached, cheapest first, with the hex that it is entered from.

    `cost` gives the price of entering a hex, or None for one that is impassable or off the map.
    """
    frontier, seen = [(0, start, start)], {start}
    while frontier:
        spent, hex, previous = heappop(frontier)
        yield hex, previous
        for beside in neighbours(hex).values():
            # The price is the same from every side, so the first way in is the cheapest.
            if beside not in seen and (price := cost(beside)) is not None:
                seen.add(beside)
                heappush(frontier, (spent + price, beside, hex))


def route(start: Hex, end: Hex, cost: Callable[[Hex], int | None]) -> list[Hex] | None:
    """The cheapest way, as the hexes to enter in order, or None if there is no way."""
    entered_from = {}
    for hex, previous in spread(start, cost):
        entered_from[hex] = previous
        if hex == end:
            path = []
            while hex != start:
                path.append(hex)
                hex = entered_from[hex]
            return path[::-1]
    return None
