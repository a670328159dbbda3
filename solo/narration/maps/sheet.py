"""One level of a chart, or part of one, drawn in characters at one scale."""

import sys
from itertools import accumulate
from typing import NamedTuple

from solo.narration.maps.canvas import Canvas, Row, clipped, filled, width_of
from solo.narration.maps.chart import Chart, Link, Point, links_of
from solo.narration.maps.prose import way_phrase
from solo.narration.maps.routes import Box, Route, Router, frame_of

_MARKS = {"door": "+", "locked": "×", "secret": "S", "blocked": "#"}
_STAIRS = {"up": "↑", "down": "↓"}
_ARROWS = {(0, -1): "^", (1, 0): ">", (0, 1): "v", (-1, 0): "<"}
_BENDS = {(1, 1): "┌", (-1, 1): "┐", (1, -1): "└", (-1, -1): "┘"}
_MOST_NOTES = 4
_EFFORT = 1400  # points tried for all the winding passages of a sheet, so that a tangle cannot hold up a turn
_WINDING_ELSEWHERE = 6  # another level with more of them than this is left out
_DETOUR = 8  # rows or columns that they may add to a sheet


class Scale(NamedTuple):
    label: int  # the most letters of a name; 0 shows numbers, with a key
    height: int
    gap: Point


class Subject(NamedTuple):
    chart: Chart
    exits: dict[str, list[Link]]
    here: str = ""  # none for a printed map, which may take its time and note everything
    keyed: bool = False  # numbers are shown beside the names, and every stair is noted


class Sheet:
    def __init__(self, subject: Subject, cells: dict[str, Point], scale: Scale, whole: bool) -> None:
        self._subject, self._scale, self._whole = subject, scale, whole
        self._canvas = Canvas()
        self.signs: set[str] = set()
        self.rows: list[Row] = []
        self._labels = {id: self._label(id) for id in cells}
        self._boxes = self._placed(cells)
        self.frame = frame_of(self._boxes.values(), ())

    def draw(self, width: int, height: int, anyway: bool = False) -> bool:
        """Whether it fits. One that does not is given up as soon as that is plain, unless it is wanted `anyway`."""

        def overflows(below: list[Row]) -> bool:
            return self.frame.width > width or self.frame.height + len(below) > height

        key = self._key(width)
        if overflows(key) and not anyway:
            return False
        boxes, here = self._boxes, self._subject.here
        router = Router(boxes, _EFFORT if here else sys.maxsize)
        undrawn = router.rule(links_of(boxes, self._subject.exits))
        winding = [link for link in undrawn if link.to in boxes and link.to != link.room]
        undrawn = [link for link in undrawn if link.to not in boxes or link.to == link.room]
        margin = 2 * (self._whole and bool(winding))  # for a passage to go round the outside
        self.frame = frame_of([self.frame.grown(margin, margin)], router.drawn)
        below = key + self._notes(undrawn, width)
        if not anyway and (overflows(below) or here and here not in boxes and len(winding) > _WINDING_ELSEWHERE):
            return False
        if winding and here:
            spare = width - self.frame.width, height - len(below) - self.frame.height
            router.fence(self.frame.grown(*(min(max(each, 0), _DETOUR) for each in spare)))
            winding.sort(key=self._remoteness)
        tangled = router.wind(winding)
        # Those that cannot be followed are noted in words, or else, when there are many, get a stub at each end.
        for link in tangled:
            if not here or here in (link.room, link.to) or self._whole and len(tangled) <= _MOST_NOTES:
                undrawn.append(link.reversed() if link.to == here and link.back else link)
            else:
                router.sketch([link, *[link.reversed()] * bool(link.back)])
        for id, box in boxes.items():
            self._room(box, self._labels[id], "here" if id == here else "room")
        for route in router.drawn:
            self._route(route)
        self.rows = self._canvas.rows() + key + self._notes(undrawn, width)
        return len(self.rows) <= height and self.frame.width <= width

    def _remoteness(self, link: Link) -> int:
        """How far a passage's ends are from the party, where a row counts for more than a column."""
        party = self._boxes.get(self._subject.here) or self.frame
        ends = self._boxes[link.room], self._boxes[link.to]
        return min(abs(end.x - party.x) + 4 * abs(end.y - party.y) for end in ends)

    def _key(self, width: int) -> list[Row]:
        if self._scale.label:
            return []
        rooms, numbers = self._subject.chart.rooms, self._subject.chart.numbers
        return filled([f"{numbers[id]} {rooms[id].name}" for id in sorted(self._boxes, key=numbers.__getitem__)], width)

    def _label(self, id: str) -> str:
        chart, exits, here, keyed = self._subject
        flights = [_STAIRS[link.bearing] + "?" * link.unexplored for link in exits[id] if link.bearing in _STAIRS]
        you, stairs = "@" * (id == here), "".join(dict.fromkeys(flights))
        self.signs.update((you, *stairs))
        if not self._scale.label:
            return f"{you}{chart.numbers[id]}{stairs}"
        name = chart.rooms[id].name
        if width_of(name) > self._scale.label:
            name = name.removeprefix("The ")
        return " ".join(filter(None, (you, str(chart.numbers[id]) * keyed, clipped(name, self._scale.label), stairs)))

    def _placed(self, cells: dict[str, Point]) -> dict[str, Box]:
        scale = self._scale
        widths = [0] * (max(x for x, _ in cells.values()) + 1)
        for id, (x, _) in cells.items():
            widths[x] = max(widths[x], width_of(self._labels[id]) + (4 if scale.height > 1 else 2))
        lefts = [0, *accumulate(width + scale.gap[0] for width in widths)]
        pitch = scale.height + scale.gap[1]
        return {id: Box(lefts[x], y * pitch, widths[x], scale.height) for id, (x, y) in cells.items()}

    def _room(self, box: Box, label: str, part: str) -> None:
        inside = box.width - 2
        padding = inside - width_of(label)
        label = " " * (padding // 2) + label + " " * (padding - padding // 2)
        lines = [f"[{label}]"] if box.height == 1 else [f"┌{'─' * inside}┐", f"│{label}│", f"└{'─' * inside}┘"]
        for n, line in enumerate(lines):
            self._canvas.write(box.x, box.y + n, line, part, box.width)

    def _route(self, route: Route) -> None:
        link, points = route
        for before, (x, y), after in zip(points, points[1:], points[2:], strict=False):
            self._canvas.write(x, y, "┼" if self._canvas.has(x, y) else _line(before, (x, y), after), "way")
        if link.to not in self._boxes or not self._boxes[link.to].holds(*points[-1]):
            self._sign(points[-1], *(("?", "unexplored") if link.unexplored else ("…", "way")))
        elif not link.back:
            heading = (points[-1][0] - points[-2][0], points[-1][1] - points[-2][1])
            self._canvas.write(*points[-2], _ARROWS.get(heading, "v" if heading[1] > 0 else "^"), "way")
            self.signs.add(">")
        if link.mark:
            self._sign(points[2 if len(points) > 4 else 1], _MARKS[link.mark], "door")

    def _sign(self, point: Point, sign: str, part: str) -> None:
        self._canvas.write(*point, sign, part)
        self.signs.add(sign)

    def _notes(self, undrawn: list[Link], width: int) -> list[Row]:
        """What no line could show. Of stairs, only the party's own and the unexplored are worth the space."""
        chart, _, here, keyed = self._subject
        links = [
            link
            for link in undrawn
            if keyed or link.room == here or link.unexplored or self._whole and link.to and link.bearing not in _STAIRS
        ]
        links.sort(key=lambda link: (link.room != here, not link.unexplored))
        shown = links[:_MOST_NOTES] if here else links
        notes = [f"{chart.rooms[link.room].name}: {way_phrase(chart, link)}." for link in shown]
        return filled(notes + [f"({len(links) - len(shown)} more)"] * (len(shown) < len(links)), width)


def _line(before: Point, point: Point, after: Point) -> str:
    if before[0] == after[0]:
        return "│"
    if before[1] == after[1]:
        return "─"
    if before[0] != point[0] and before[1] != point[1]:
        return "\\" if (after[0] > before[0]) == (after[1] > before[1]) else "/"
    return _BENDS[before[0] + after[0] - 2 * point[0], before[1] + after[1] - 2 * point[1]]
