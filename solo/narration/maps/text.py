"""A chart drawn in characters, at the largest scale that fits the window."""

import sys
from collections.abc import Container
from itertools import accumulate
from typing import NamedTuple

from solo.narration.maps.canvas import Canvas, Row, clipped, filled, width_of
from solo.narration.maps.chart import Chart, Link, Point, links_of
from solo.narration.maps.layout import layout
from solo.narration.maps.prose import level_name, way_phrase
from solo.narration.maps.routes import Box, Route, Router


class Scale(NamedTuple):
    label: int  # the most letters of a name; 0 shows numbers, with a key
    height: int
    gap: Point


_SCALES = (
    Scale(24, 3, (5, 3)),
    Scale(18, 3, (3, 2)),
    Scale(18, 1, (3, 2)),
    Scale(14, 1, (2, 2)),
    Scale(11, 1, (3, 2)),
    Scale(0, 1, (3, 2)),
)
_MARKS = {"door": "+", "locked": "×", "secret": "S", "blocked": "#"}
_STAIRS = {"up": "↑", "down": "↓"}
_ARROWS = {(0, -1): "^", (1, 0): ">", (0, 1): "v", (-1, 0): "<"}
_LEGEND = {
    "@": "you", "+": "door", "×": "locked", "S": "secret", "#": "blocked", "?": "unexplored",
    "↑": "up", "↓": "down", "…": "more", ">": "one way",
}  # fmt: skip
_BENDS = {(1, 1): "┌", (-1, 1): "┐", (1, -1): "└", (-1, -1): "┘"}
_MOST_NOTES = 4
_PAGE = 110


class _Subject(NamedTuple):
    chart: Chart
    exits: dict[str, list[Link]]
    numbers: dict[str, int]
    here: str = ""
    keyed: bool = False  # numbers are shown beside the names, and every stair is noted


def text_map(chart: Chart, here: str, width: int, height: int) -> list[Row]:
    """The party's level, and as many of the others as there is space for."""
    if not chart.rooms:
        return []
    levels = layout(chart)
    home = next((level for level, cells in levels.items() if here in cells), next(iter(levels)))
    subject, signs = _Subject(chart, chart.exits(), chart.numbers, here), set[str]()
    drawn: dict[int, list[Row]] = {}
    spare = height - len(_legend(_LEGEND, width)) - 1
    for level in sorted(levels, key=lambda level: abs(level - home)):
        title = [[(clipped(level_name(level), width), "title")]] if len(levels) > 1 else []
        sheet = _whole(subject, levels[level], width, spare - len(title))
        if sheet is None and level != home:
            break
        sheet = sheet or _around_the_party(subject, levels[level], width, spare - len(title))
        drawn[level] = [*title, *sheet.rows, []]
        spare -= len(drawn[level])
        signs |= sheet.signs
    others = len(levels) - len(drawn)
    more = [f"({others} more level{'s' * (others > 1)})"] if others else []
    return [row for level in sorted(drawn) for row in drawn[level]] + _legend(signs, width, *more)


def printed_map(chart: Chart, keyed: bool) -> list[Row]:
    """Every level in full, for a document. A level that is too broad for the page runs over it."""
    levels = layout(chart)
    subject, signs = _Subject(chart, chart.exits(), chart.numbers, keyed=keyed), set[str]()
    rows: list[Row] = []
    for level, cells in levels.items():
        if (sheet := _whole(subject, cells, _PAGE, sys.maxsize)) is None:
            sheet = _Sheet(subject, cells, _SCALES[-1], whole=True)
            sheet.draw(_PAGE, sys.maxsize)
        rows += [[(level_name(level), "title")]] * (len(levels) > 1) + [*sheet.rows, []]
        signs |= sheet.signs
    return rows + _legend(signs, _PAGE)


def _legend(signs: Container[str], width: int, *more: str) -> list[Row]:
    return filled([*(f"{sign} {word}" for sign, word in _LEGEND.items() if sign in signs), *more], width)


def _whole(subject: _Subject, cells: dict[str, Point], width: int, height: int) -> "_Sheet | None":
    columns, rows = (max(axis) for axis in zip(*cells.values(), strict=True))
    for scale in _SCALES:
        if columns * scale.gap[0] > width or rows * (scale.height + scale.gap[1]) > height:
            continue
        sheet = _Sheet(subject, cells, scale, whole=True)
        if sheet.may_fit(width, height) and sheet.draw(width, height):
            return sheet
    return None


def _around_the_party(subject: _Subject, cells: dict[str, Point], width: int, height: int) -> "_Sheet":
    scale = _SCALES[-2]
    columns, rows = (max(axis) + 1 for axis in zip(*cells.values(), strict=True))
    centre = cells.get(subject.here) or next(iter(cells.values()))
    across, down = max(width // (scale.label + 2 + scale.gap[0]), 1), max(height // (1 + scale.gap[1]), 1)
    while True:
        left = min(max(centre[0] - across // 2, 0), max(columns - across, 0))
        top = min(max(centre[1] - down // 2, 0), max(rows - down, 0))
        near = {
            id: (x - left, y - top) for id, (x, y) in cells.items() if 0 <= x - left < across and 0 <= y - top < down
        }
        sheet = _Sheet(subject, near, scale, whole=False)
        if sheet.draw(width, height) or across == down == 1:
            return sheet
        if down == 1 or sheet.width > width and across > 1:
            across -= 1
        else:
            down -= 1


class _Sheet:
    """One level, or part of one, at one scale."""

    def __init__(self, subject: _Subject, cells: dict[str, Point], scale: Scale, whole: bool) -> None:
        self._subject, self._cells, self._scale, self._whole = subject, cells, scale, whole
        self._canvas = Canvas()
        self.signs: set[str] = set()
        self.rows: list[Row] = []
        self.width: int = 0

    def may_fit(self, width: int, height: int) -> bool:
        """A quick test, which spares drawing a level that is plainly too large."""
        boxes = self._boxes({id: self._label(id) for id in self._cells}).values()
        return all(box.x + box.width <= width and box.y + box.height <= height for box in boxes)

    def draw(self, width: int, height: int) -> bool:
        """Whether it fits."""
        chart, exits, numbers, here, _ = self._subject
        labels = {id: self._label(id) for id in self._cells}
        boxes = self._boxes(labels)
        for id, box in boxes.items():
            self._room(box, labels[id], "here" if id == here else "room")
        routes, undrawn = Router(boxes).routes(links_of(boxes, exits))
        for route in routes:
            self._route(route, route.link.to in boxes)
        key = [f"{numbers[id]} {chart.rooms[id].name}" for id in sorted(boxes, key=numbers.__getitem__)]
        key = [] if self._scale.label else key
        self.rows = self._canvas.rows() + filled(key, width) + filled(self._notes(undrawn), width)
        self.width = self._canvas.size()[0]
        return self.width <= width and len(self.rows) <= height

    def _label(self, id: str) -> str:
        chart, exits, numbers, here, keyed = self._subject
        stairs = "".join(
            dict.fromkeys(_STAIRS[link.bearing] + "?" * (not link.to) for link in exits[id] if link.bearing in _STAIRS)
        )
        you = "@" if id == here else ""
        self.signs.update((you, *stairs))
        if not self._scale.label:
            return f"{you}{numbers[id]}{stairs}"
        name = chart.rooms[id].name
        if width_of(name) > self._scale.label:
            name = name.removeprefix("The ")
        return " ".join(filter(None, (you, str(numbers[id]) * keyed, clipped(name, self._scale.label), stairs)))

    def _boxes(self, labels: dict[str, str]) -> dict[str, Box]:
        scale = self._scale
        widths = [0] * (max(x for x, _ in self._cells.values()) + 1)
        for id, (x, _) in self._cells.items():
            widths[x] = max(widths[x], width_of(labels[id]) + (4 if scale.height > 1 else 2))
        lefts = [0, *accumulate(width + scale.gap[0] for width in widths)]
        pitch = scale.height + scale.gap[1]
        return {id: Box(lefts[x], y * pitch, widths[x], scale.height) for id, (x, y) in self._cells.items()}

    def _room(self, box: Box, label: str, part: str) -> None:
        inside = box.width - 2
        padding = inside - width_of(label)
        label = " " * (padding // 2) + label + " " * (padding - padding // 2)
        lines = [f"[{label}]"] if box.height == 1 else [f"┌{'─' * inside}┐", f"│{label}│", f"└{'─' * inside}┘"]
        for n, line in enumerate(lines):
            self._canvas.write(box.x, box.y + n, line, part)

    def _route(self, route: Route, arrives: bool) -> None:
        link, points = route
        for before, (x, y), after in zip(points, points[1:], points[2:], strict=False):
            self._canvas.write(x, y, "┼" if (x, y) in self._canvas.cells else _line(before, (x, y), after), "way")
        if not arrives:
            self._sign(points[-1], "…" if link.to else "?", "way" if link.to else "unexplored")
        elif not link.back:
            heading = (points[-1][0] - points[-2][0], points[-1][1] - points[-2][1])
            self._canvas.write(*points[-2], _ARROWS.get(heading, "v" if heading[1] > 0 else "^"), "way")
            self.signs.add(">")
        if link.mark:
            self._sign(points[2 if len(points) > 4 else 1], _MARKS[link.mark], "door")

    def _sign(self, point: Point, sign: str, part: str) -> None:
        self._canvas.write(*point, sign, part)
        self.signs.add(sign)

    def _notes(self, undrawn: list[Link]) -> list[str]:
        """What no line could show. Of stairs, only the party's own and the unexplored are worth the space."""
        chart, _, _, here, keyed = self._subject
        links = [
            link
            for link in undrawn
            if keyed or link.room == here or not link.to or self._whole and link.bearing not in _STAIRS
        ]
        links.sort(key=lambda link: (link.room != here, bool(link.to)))
        notes = [f"{chart.rooms[link.room].name}: {way_phrase(chart, link)}." for link in links]
        if here and len(notes) > _MOST_NOTES:
            return [*notes[:_MOST_NOTES], f"({len(notes) - _MOST_NOTES} more)"]
        return notes


def _line(before: Point, point: Point, after: Point) -> str:
    if before[0] == after[0]:
        return "│"
    if before[1] == after[1]:
        return "─"
    if before[0] != point[0] and before[1] != point[1]:
        return "\\" if (after[0] > before[0]) == (after[1] > before[1]) else "/"
    return _BENDS[before[0] + after[0] - 2 * point[0], before[1] + after[1] - 2 * point[1]]
