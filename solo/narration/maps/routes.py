"""Finds a line for each passage on a grid of points, around the rooms and clear of the other passages."""

import sys
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import product
from typing import NamedTuple

from solo.narration.maps.chart import COMPASS, Link, Point

Node = tuple[Point, Point]  # a point, and the heading that reached it

_HEADINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_ONWARD = {(x, y): [step for step in _HEADINGS if step != (-x, -y)] for x, y in _HEADINGS}
_TURN, _CROSSING, _WRONG_WALL, _GRAZE = 3, 6, 30, 2
_PATIENCE = 600  # points tried for one passage, which keeps the whole map's cost linear


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def grown(self, columns: int, rows: int) -> "Box":
        return Box(self.x - columns // 2, self.y - rows // 2, self.width + columns, self.height + rows)

    def edge(self, side: Point) -> Point:
        """The middle of a wall, or a corner."""
        return self.x + (side[0] + 1) * (self.width - 1) // 2, self.y + (side[1] + 1) * (self.height - 1) // 2

    def wall(self, side: Point) -> list[Point]:
        """The points where a passage can meet a wall, nearest the middle first."""
        x, y = self.edge(side)
        reach = max(((self.height if side[0] else self.width) - 3) // 2, 0)
        spread = [0, *(n for far in range(1, reach + 1) for n in (-far, far))]
        return [(x, y + n) for n in spread] if side[0] else [(x + n, y) for n in spread]


class Route(NamedTuple):
    """`points` runs from a room's wall to another's, or a short way out if that is all that is drawn."""

    link: Link
    points: list[Point]


def frame_of(boxes: Iterable[Box], routes: Iterable[Route]) -> Box:
    """The smallest box around them all."""
    points = [point for route in routes for point in route.points]
    points += [box.edge(corner) for box in boxes for corner in ((-1, -1), (1, 1))]
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


class Router:
    def __init__(self, boxes: dict[str, Box], effort: int = sys.maxsize) -> None:
        """`effort` is how many points it may try for all the winding passages together."""
        self._boxes, self._effort = boxes, effort
        self.drawn: list[Route] = []
        self._solid: set[Point] = set()
        for x, y, width, height in boxes.values():
            # No line steps more than three columns or one row, so the middle of a box is out of reach.
            sides = (*range(x, x + min(width, 3)), *range(x + max(width - 3, 0), x + width))
            self._solid.update(product(range(x, x + width), (y, y + height - 1)), product(sides, range(y, y + height)))
        self._lines: dict[Point, bool] = {}  # points that another line may cross, and whether they run east to west

    def routes(self, links: Iterable[Link]) -> tuple[list[Route], list[Link]]:
        """The links that can be drawn, and the rest. Straight ones go first, since others can bend around them."""
        return self.drawn, self.wind(self.rule(links))

    def rule(self, links: Iterable[Link]) -> list[Link]:
        """Draw those that run straight to a room or lead off the sheet, and give back the rest."""
        left = self._try(self._direct, links)
        return self._try(lambda link: [] if link.to in self._boxes else self._stub(link), left)

    def wind(self, links: Iterable[Link]) -> list[Link]:
        return self._try(self._winding, links)

    def sketch(self, links: Iterable[Link]) -> None:
        """Draw just the beginning of each, where there is space."""
        self._try(self._stub, links)

    def fence(self, box: Box) -> None:
        """Keep all later lines inside a box."""
        left, top, right, bottom = box.x - 1, box.y - 1, box.x + box.width, box.y + box.height
        self._solid.update((x, y) for x in range(left, right + 1) for y in (top, bottom))
        self._solid.update((x, y) for x in (left, right) for y in range(top, bottom))

    def _try(self, attempt: Callable[[Link], list[Point]], links: Iterable[Link]) -> list[Link]:
        left = []
        for link in links:
            if points := attempt(link):
                self._claim(points)
                self.drawn.append(Route(link, points))
            else:
                left.append(link)
        return left

    def _ends(self, link: Link) -> tuple[Box, Box] | None:
        if link.room == link.to or link.room not in self._boxes or link.to not in self._boxes:
            return None
        return self._boxes[link.room], self._boxes[link.to]

    def _free(self, points: list[Point]) -> bool:
        return self._solid.isdisjoint(points) and self._lines.keys().isdisjoint(points)

    def _claim(self, points: list[Point]) -> None:
        self._solid.update((points[1], points[-2], points[-1]))
        for before, point, after in zip(points, points[1:], points[2:], strict=False):
            if point not in self._lines and (before[0] == after[0] or before[1] == after[1]):
                self._lines[point] = before[1] == after[1]
            else:
                self._solid.add(point)

    def _direct(self, link: Link) -> list[Point]:
        if not (ends := self._ends(link)):
            return []
        a, b = ends
        for dx, dy in [COMPASS[link.bearing]] if link.bearing in COMPASS else _HEADINGS:
            if COMPASS.get(link.back, (-dx, -dy)) != (-dx, -dy):
                continue
            far, far_wall = b.edge((-dx, -dy)), b.wall((-dx, -dy))
            for x, y in [a.edge((dx, dy))] if dx and dy else a.wall((dx, dy)):
                across, down = (far[0] - x) * abs(dx), (far[1] - y) * abs(dy)
                length = abs(down or across)
                ahead = (across * dx > 0 or not dx) and (down * dy > 0 or not dy)
                steep_enough = not (dx and dy) or length <= abs(across) <= 3 * length
                squarely = dx and dy or (x + across, y + down) in far_wall
                if ahead and steep_enough and squarely and 1 < length < _PATIENCE:
                    points = [(x + round(across * n / length), y + down * n // length) for n in range(length + 1)]
                    if self._free(points[1:-1]):
                        return points
        return []

    def _stub(self, link: Link) -> list[Point]:
        if link.room not in self._boxes or link.bearing not in COMPASS:
            return []
        box, (dx, dy) = self._boxes[link.room], COMPASS[link.bearing]
        for x, y in [box.edge((dx, dy))] if dx and dy else box.wall((dx, dy)):
            points = [(x + dx * n, y + dy * n) for n in range(3 if dy else 4)]
            points = points if self._free(points[1:]) else points[:3]
            if self._free(points[1:]):
                return points
        return []

    def _doorways(self, box: Box, bearing: str) -> Iterator[tuple[Point, Point, int]]:
        """Each point just outside a box, with the heading that leaves by it and how ill it suits the bearing."""
        wanted = COMPASS.get(bearing)
        for dx, dy in _HEADINGS:
            wrong = wanted is not None and dx * wanted[0] + dy * wanted[1] <= 0
            best = box.edge(wanted if wanted and not wrong else (dx, dy))
            for x, y in box.wall((dx, dy)):
                if (point := (x + dx, y + dy)) not in self._solid and point not in self._lines:
                    yield point, (dx, dy), _WRONG_WALL * wrong + abs(x - best[0]) + abs(y - best[1])

    def _winding(self, link: Link) -> list[Point]:
        """The cheapest line by A*, where turns, crossings and leaving by the wrong wall all cost extra."""
        if self._effort <= 0 or not (ends := self._ends(link)):
            return []
        goals = {point: (heading, cost) for point, heading, cost in self._doorways(ends[1], link.back)}
        if not goals or abs(ends[0].x - ends[1].x) + abs(ends[0].y - ends[1].y) > _PATIENCE // 3:
            return []
        aim_x, aim_y = min(goals, key=lambda point: goals[point][1])
        solid, lines = self._solid, self._lines
        heap: list[tuple[int, int, bool, Node, Node]] = []
        came: dict[Node, Node] = {}
        for (x, y), heading, cost in self._doorways(ends[0], link.bearing):
            rest = abs(x - aim_x) + abs(y - aim_y)
            heappush(heap, (cost + 2 * rest, cost, False, ((x, y), heading), ((x, y), (0, 0))))
        while heap and len(came) < _PATIENCE and self._effort > 0:
            _, cost, arrived, node, before = heappop(heap)
            if arrived:
                return _traced(node, came, goals[node[0]][0])
            if node in came:
                continue
            came[node] = before
            self._effort -= 1
            here, heading = node
            if here in goals:
                total = cost + goals[here][1]
                heappush(heap, (total, total, True, node, node))
            for step in (heading,) if here in lines else _ONWARD[heading]:
                dx, dy = step
                x, y = point = here[0] + dx, here[1] + dy
                if point in solid or (point, step) in came or lines.get(point) == (dy == 0):
                    continue
                left, right = (x + dy, y + dx), (x - dy, y - dx)
                grazes = left in solid or right in solid or left in lines or right in lines
                total = cost + 1 + _TURN * (step != heading) + _CROSSING * (point in lines) + _GRAZE * grazes
                heappush(heap, (total + 2 * (abs(x - aim_x) + abs(y - aim_y)), total, False, (point, step), node))
        return []


def _traced(last: Node, came: dict[Node, Node], out: Point) -> list[Point]:
    nodes = [last]
    while (before := came[nodes[-1]]) in came:
        nodes.append(before)
    (x, y), (dx, dy) = nodes[-1]
    return [(x - dx, y - dy), *(point for point, _ in reversed(nodes)), (last[0][0] - out[0], last[0][1] - out[1])]
