"""Finds a line for each passage on a grid of points, around the rooms and clear of the other passages."""

import heapq
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solo.narration.maps.chart import COMPASS, Link, Point

Node = tuple[Point, Point]  # a point, and the heading that reached it

_HEADINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_TURN, _CROSSING, _WRONG_WALL, _GRAZE = 3, 6, 30, 2
_PATIENCE = 600  # points tried for one passage, which keeps the whole map's cost linear


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def edge(self, side: Point) -> Point:
        """The middle of a wall, or a corner."""
        return self.x + (side[0] + 1) * (self.width - 1) // 2, self.y + (side[1] + 1) * (self.height - 1) // 2

    def wall(self, side: Point) -> list[Point]:
        """The points where a passage can meet a wall, nearest the middle first."""
        x, y = self.edge(side)
        length = self.height if side[0] else self.width
        spread = sorted(range(-((length - 3) // 2), (length - 3) // 2 + 1), key=abs) or [0]
        return [(x, y + n) if side[0] else (x + n, y) for n in spread]


class Route(NamedTuple):
    """`points` runs from a room's wall to another's, or a short way out if the link is unexplored."""

    link: Link
    points: list[Point]


class Router:
    def __init__(self, boxes: dict[str, Box]) -> None:
        self._boxes = boxes
        self._solid = {
            (x, y)
            for box in boxes.values()
            for x in range(box.x, box.x + box.width)
            for y in range(box.y, box.y + box.height)
        }
        self._lines: dict[Point, bool] = {}  # points that another line may cross, and whether they run east to west

    def routes(self, links: Iterable[Link]) -> tuple[list[Route], list[Link]]:
        """The links that can be drawn, and the rest. Direct ones go first, since others can bend around them."""
        drawn, left = [], list(links)
        for attempt in (self._direct, self._stub, self._winding):
            tried, left = left, []
            for link in tried:
                if points := attempt(link):
                    self._claim(points)
                    drawn.append(Route(link, points))
                else:
                    left.append(link)
        return drawn, left

    def _ends(self, link: Link) -> tuple[Box, Box] | None:
        if link.room == link.to or link.room not in self._boxes or link.to not in self._boxes:
            return None
        return self._boxes[link.room], self._boxes[link.to]

    def _free(self, points: Iterable[Point]) -> bool:
        return not any(point in self._solid or point in self._lines for point in points)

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
            far, far_wall = b.edge((-dx, -dy)), set(b.wall((-dx, -dy)))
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
        if link.to in self._boxes or link.room not in self._boxes or link.bearing not in COMPASS:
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
                if self._free([point := (x + dx, y + dy)]):
                    yield point, (dx, dy), _WRONG_WALL * wrong + abs(x - best[0]) + abs(y - best[1])

    def _winding(self, link: Link) -> list[Point]:
        """The cheapest line by A*, where turns, crossings and leaving by the wrong wall all cost extra."""
        if not (ends := self._ends(link)):
            return []
        goals = {point: (heading, cost) for point, heading, cost in self._doorways(ends[1], link.back)}
        if not goals or abs(ends[0].x - ends[1].x) + abs(ends[0].y - ends[1].y) > _PATIENCE // 3:
            return []
        aim = min(goals, key=lambda point: goals[point][1])
        heap: list[tuple[int, int, bool, Node, Node]] = []
        came: dict[Node, Node] = {}

        def reach(point: Point, heading: Point, cost: int, before: Node) -> None:
            rest = abs(point[0] - aim[0]) + abs(point[1] - aim[1])
            heapq.heappush(heap, (cost + 2 * rest, cost, False, (point, heading), before))

        for point, heading, cost in self._doorways(ends[0], link.bearing):
            reach(point, heading, cost, (point, (0, 0)))
        while heap and len(came) < _PATIENCE:
            _, cost, arrived, node, before = heapq.heappop(heap)
            if arrived:
                return _traced(node, came, goals[node[0]][0])
            if node in came:
                continue
            came[node] = before
            (x, y), heading = node
            if (x, y) in goals:
                total = cost + goals[x, y][1]
                heapq.heappush(heap, (total, total, True, node, node))
            for dx, dy in [heading] if (x, y) in self._lines else _HEADINGS:
                point = (x + dx, y + dy)
                if point in self._solid or (-dx, -dy) == heading or self._lines.get(point) == (dy == 0):
                    continue
                left, right = (x + dx + dy, y + dy + dx), (x + dx - dy, y + dy - dx)
                grazes = left in self._solid or right in self._solid or left in self._lines or right in self._lines
                extra = _TURN * ((dx, dy) != heading) + _CROSSING * (point in self._lines) + _GRAZE * grazes
                reach(point, (dx, dy), cost + 1 + extra, node)
        return []


def _traced(last: Node, came: dict[Node, Node], out: Point) -> list[Point]:
    nodes = [last]
    while (before := came[nodes[-1]]) in came:
        nodes.append(before)
    (x, y), (dx, dy) = nodes[-1]
    return [(x - dx, y - dy), *(point for point, _ in reversed(nodes)), (last[0][0] - out[0], last[0][1] - out[1])]
