"""Gives each room of a chart a level, and a cell of its own on that level's grid."""

from collections import deque
from collections.abc import Iterator
from itertools import count
from statistics import median

from solo.model.places import Room
from solo.narration.maps.chart import COMPASS, STAIRS, Chart, Link, Point, first_of_group

Step = tuple[str, str, Point]  # from one room to another, with the signs of the offset between them


def layout(chart: Chart) -> dict[int, dict[str, Point]]:
    """Each level, top first, with its rooms' cells. No row or column is left empty."""
    depths, guesses = _walk(chart)
    levels: dict[int, dict[str, Point]] = {}
    for id in guesses:
        levels.setdefault(depths[id], {})[id] = guesses[id]
    links: dict[int, list[Link]] = {level: [] for level in levels}
    for link in chart.links:
        if link.to and link.to != link.room and depths[link.to] == depths[link.room]:
            links[depths[link.room]].append(link)
    return {level: _arranged(chart, levels[level], links[level]) for level in sorted(levels)}


def footprint(room: Room) -> tuple[int, int, int, int] | None:
    """The room's own x, y, width and height, if its writer gave them."""
    if len(room.position) < 2:
        return None
    x, y, width, height = (*room.position, 1, 1)[:4]
    return x, y, max(width, 1), max(height, 1)


def _walk(chart: Chart) -> tuple[dict[str, int], dict[str, Point]]:
    """Each room's level, and a first guess at its cell, from pacing out the exits."""
    nearby: dict[str, list[tuple[str, Point, int]]] = {id: [] for id in chart.rooms}
    for link in chart.links:
        if link.to:
            x, y = _offset(link)
            descent = STAIRS.get(link.bearing) or -STAIRS.get(link.back, 0)
            nearby[link.room].append((link.to, (x, y), descent))
            nearby[link.to].append((link.room, (-x, -y), -descent))
    depths: dict[str, int] = {}
    cells: dict[str, Point] = {}
    east = -1
    for first, room in chart.rooms.items():
        queue = deque([(first, (east + 1, 0), room.depth or 0)])
        while queue:
            id, (x, y), depth = queue.popleft()
            if id in cells:
                continue
            stated = chart.rooms[id].depth
            cells[id], depths[id], east = (x, y), depth if stated is None else stated, max(east, x)
            for to, (dx, dy), descent in nearby[id]:
                # Level ways go first, so that rooms joined both by a passage and by a stair share a level.
                (queue.append if descent else queue.appendleft)((to, (x + dx, y + dy), depths[id] + descent))
    return depths, cells


def _offset(link: Link) -> Point:
    x, y = COMPASS.get(link.back, (0, 0))
    ahead = COMPASS.get(link.bearing, (0, 0))
    # A passage that leaves north and arrives from the west has turned a corner.
    return _sign(ahead[0] - x), _sign(ahead[1] - y)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _arranged(chart: Chart, guesses: dict[str, Point], links: list[Link]) -> dict[str, Point]:
    prints = {id: rect for id in guesses if (rect := footprint(chart.rooms[id]))}
    if len(prints) == len(guesses):
        pitch = median(max(rect[2:]) for rect in prints.values())
        pitch += 2 * (pitch > 1)  # rooms with a size have walls and passages between them
        guesses = {id: (int((x + w / 2) // pitch), int((y + h / 2) // pitch)) for id, (x, y, w, h) in prints.items()}
        steps = [(link.room, link.to, _between(prints[link.room], prints[link.to])) for link in links]
    else:
        steps = [(link.room, link.to, _offset(link)) for link in links]
    xs, ys = (_straightened({id: cell[axis] for id, cell in guesses.items()}, steps, axis) for axis in (0, 1))
    cells = _settled({id: (xs[id], ys[id]) for id in guesses})
    columns, rows = (
        {n: rank for rank, n in enumerate(sorted(set(axis)))} for axis in zip(*cells.values(), strict=True)
    )
    return {id: (columns[x], rows[y]) for id, (x, y) in cells.items()}


def _between(a: tuple[int, ...], b: tuple[int, ...]) -> Point:
    x, y = ((b[axis] >= a[axis] + a[axis + 2]) - (a[axis] >= b[axis] + b[axis + 2]) for axis in (0, 1))
    return x, y


def _straightened(guess: dict[str, int], steps: list[Step], axis: int) -> dict[str, int]:
    """One coordinate of each room, stretched so that straight passages are straight and loops close."""
    line = _lines(guess, steps, axis)
    place: dict[str, int] = {}
    for id in guess:
        place.setdefault(line[id], guess[id])
    after: dict[str, list[str]] = {id: [] for id in place}
    waiting = dict.fromkeys(place, 0)
    for a, b, offset in steps:
        if offset[axis] and line[a] != line[b]:
            low, high = (line[a], line[b])[:: offset[axis]]
            after[low].append(high)
            waiting[high] += 1
    # Lines are fixed from low to high. Where the exits contradict each other, the lowest guess goes first.
    fixed: set[str] = set()
    for first in sorted(place, key=lambda id: (waiting[id] > 0, place[id])):
        ready = [] if first in fixed else [first]
        for low in ready:
            fixed.add(low)
            for high in after[low]:
                if high not in fixed:
                    place[high] = max(place[high], place[low] + 1)
                    waiting[high] -= 1
                    if not waiting[high]:
                        ready.append(high)
    return {id: place[line[id]] for id in guess}


def _lines(rooms: dict[str, int], steps: list[Step], axis: int) -> dict[str, str]:
    """For each room, the first of those that straight passages hold in the same column or row."""
    joined: dict[str, list[str]] = {id: [] for id in rooms}
    walls: set[tuple[str, int]] = set()
    for a, b, offset in steps:
        along = offset[1 - axis]
        # Only one neighbour can sit squarely against each wall.
        if along and not offset[axis] and walls.isdisjoint(used := {(a, along), (b, -along)}):
            walls |= used
            joined[a].append(b)
            joined[b].append(a)
    return first_of_group(joined)


def _settled(wishes: dict[str, Point]) -> dict[str, Point]:
    """Each room takes the cell that it wishes for, or else the nearest that is free."""
    owners: dict[Point, str] = {}
    for id, cell in wishes.items():
        owners.setdefault(cell, id)
    searches: dict[Point, Iterator[Point]] = {}
    for id, wish in wishes.items():
        if owners[wish] != id:
            around = searches.setdefault(wish, _rings(*wish))
            owners[next(cell for cell in around if cell not in owners)] = id
    cells = {id: cell for cell, id in owners.items()}
    return {id: cells[id] for id in wishes}


def _rings(x: int, y: int) -> Iterator[Point]:
    for reach in count(1):
        for n in range(reach):
            m = reach - n
            yield from ((x + m, y + n), (x - n, y + m), (x - m, y - n), (x + n, y - m))
