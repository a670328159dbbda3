"""A chart drawn in characters, at the largest scale that fits the window."""

import sys
from collections.abc import Container

from solo.narration.maps.canvas import Row, clipped, filled
from solo.narration.maps.chart import Chart, Point
from solo.narration.maps.layout import layout
from solo.narration.maps.prose import level_name
from solo.narration.maps.sheet import Scale, Sheet, Subject

_SCALES = (
    Scale(24, 3, (5, 3)),
    Scale(18, 3, (3, 2)),
    Scale(18, 1, (3, 2)),
    Scale(14, 1, (2, 2)),
    Scale(11, 1, (3, 2)),
    Scale(0, 1, (3, 2)),
)
_LEGEND = {
    "@": "you", "+": "door", "×": "locked", "S": "secret", "#": "blocked", "?": "unexplored",
    "↑": "up", "↓": "down", "…": "more", ">": "one way",
}  # fmt: skip
_NARROWEST = 3  # columns of a room
_PAGE = 110


def text_map(chart: Chart, here: str, width: int, height: int) -> list[Row]:
    """The party's level, and as many of the others as there is space for."""
    if not chart.rooms:
        return []
    levels = layout(chart)
    home = next((level for level, cells in levels.items() if here in cells), next(iter(levels)))
    subject, signs = Subject(chart, chart.exits(), here), set[str]()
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
    at_least = "at least " * any(link.onward for link in chart.links)
    more = [f"({at_least}{others} more level{'s' * (others > 1)})"] if others else []
    return [row for level in sorted(drawn) for row in drawn[level]] + _legend(signs, width, *more)


def printed_map(chart: Chart, keyed: bool) -> list[Row]:
    """Every level in full, for a document. A level that is too broad for the page runs over it."""
    levels = layout(chart)
    subject, signs = Subject(chart, chart.exits(), keyed=keyed), set[str]()
    rows: list[Row] = []
    for level, cells in levels.items():
        if (sheet := _whole(subject, cells, _PAGE, sys.maxsize)) is None:
            sheet = Sheet(subject, cells, _SCALES[-1], whole=True)
            sheet.draw(_PAGE, sys.maxsize, anyway=True)
        rows += [[(level_name(level), "title")]] * (len(levels) > 1) + [*sheet.rows, []]
        signs |= sheet.signs
    return rows + _legend(signs, _PAGE)


def _legend(signs: Container[str], width: int, *more: str) -> list[Row]:
    return filled([*(f"{sign} {word}" for sign, word in _LEGEND.items() if sign in signs), *more], width)


def _whole(subject: Subject, cells: dict[str, Point], width: int, height: int) -> Sheet | None:
    columns, rows = (max(axis) for axis in zip(*cells.values(), strict=True))
    for scale in _SCALES:
        if columns * (_NARROWEST + scale.gap[0]) > width or rows * (scale.height + scale.gap[1]) > height:
            continue
        sheet = Sheet(subject, cells, scale, whole=True)
        if sheet.draw(width, height):
            return sheet
    return None


def _around_the_party(subject: Subject, cells: dict[str, Point], width: int, height: int) -> Sheet:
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
        sheet = Sheet(subject, near, scale, whole=False)
        if sheet.draw(width, height, anyway=(last := across == down == 1)) or last:
            return sheet
        if down == 1 or sheet.frame.width > width and across > 1:
            across -= 1
        else:
            down -= 1
