"""A chart drawn in SVG, one picture for each level, to be placed in a web page."""

from collections.abc import Mapping
from html import escape
from math import atan2, degrees
from textwrap import wrap

from solo.narration.maps.canvas import clipped
from solo.narration.maps.chart import Chart, Link, Mark, Point, links_of, whole_chart
from solo.narration.maps.layout import footprint, layout
from solo.narration.maps.prose import level_name
from solo.narration.maps.routes import Box, Route, Router, frame_of
from solo.rules.world import World

INK, PAPER, HEAT = "#26221c", "#fffdf7", "#e2532d"
_UNIT = 8  # pixels between the router's points
_ROOM, _PITCH = (17, 11), (22, 15)
_POINTS_PER_CELL = 4
_LARGEST_TO_SCALE = 60_000  # cells of floor on one level
_STAIRS = {"up": "▲", "down": "▼"}
_DOORS: dict[Mark, str] = {
    "": "",
    "door": f'<rect x="-4" y="-8" width="8" height="16" fill="{PAPER}"/>',
    "locked": f'<rect x="-4" y="-8" width="8" height="16" fill="{INK}"/>',
    "secret": f'<circle r="8" fill="{PAPER}"/><path d="M3-3C2-6-3-6-3-2.5S3 0 3 2.5S-2 6-3 3" fill="none"/>',
    "blocked": '<path d="M-6-7L6 7M-6 7L6-7" stroke-width="3"/>',
}


def svg_map(world: World, shades: Mapping[str, float] | None = None, notes: Mapping[str, str] | None = None) -> str:
    """The whole dungeon. `shades` tints rooms from 0 to 1, and `notes` gives them tooltips."""
    return "\n".join(level_maps(whole_chart(world), shades=shades, notes=notes))


def level_maps(
    chart: Chart,
    *,
    keyed: bool = True,
    shades: Mapping[str, float] | None = None,
    notes: Mapping[str, str] | None = None,
) -> list[str]:
    """A `keyed` map is the GM's: numbered, and to scale if it can be. Numbers and gaps would tell players too much."""
    levels = layout(chart)
    exits = chart.exits()
    numbers = chart.numbers if keyed else {}
    tints, tips = shades or {}, notes or {}
    pictures = []
    for level, cells in levels.items():
        boxes = (keyed and _to_scale(chart, cells)) or {
            id: Box(x * _PITCH[0], y * _PITCH[1], *_ROOM) for id, (x, y) in cells.items()
        }
        links = links_of(boxes, exits)
        routes, undrawn = Router(boxes).routes(link for link in links if not link.to or link.to in boxes)
        undrawn += [link.reversed() for link in undrawn if link.to and link.back and link.to != link.room]
        undrawn += [link for link in links if link.to and link.to not in boxes]
        signs: dict[str, list[str]] = {id: [] for id in boxes}
        for link in undrawn:
            signs[link.room].append(_signpost(chart, numbers, link))
        parts = [_passage(route) for route in routes]
        for id, box in boxes.items():
            parts.append(
                _room(box, chart.rooms[id].name, numbers.get(id), signs[id], tints.get(id, 0), tips.get(id, ""))
            )
        parts += [_door(route) for route in routes]
        pictures.append(_framed(parts, frame_of(boxes.values(), routes), level_name(level) if len(levels) > 1 else ""))
    return pictures


def door_symbol(mark: Mark) -> str:
    """One entry of a legend."""
    return (
        f'<svg width="34" height="20" viewBox="-17 -10 34 20" stroke="{INK}" stroke-width="1.5" aria-hidden="true">'
        f'<path d="M-17 0H17" stroke-width="3"/>{_DOORS[mark]}</svg>'
    )


def picture(parts: list[str], frame: Box, label: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, frame))}" width="{frame.width}" '
        f'style="max-width:100%;height:auto;background:{PAPER}" role="img" aria-label="{escape(label)}" '
        f'font-family="system-ui,sans-serif" text-anchor="middle" fill="{INK}">{"".join(parts)}</svg>'
    )


def lettering(x: float, y: float, text: str, size: int, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" {more}>{escape(clipped(text, 200))}</text>'


def _to_scale(chart: Chart, cells: dict[str, Point]) -> dict[str, Box]:
    """The rooms' own shapes, if all have one and none overlaps another."""
    rects = {id: rect for id in cells if len(chart.rooms[id].position) > 3 and (rect := footprint(chart.rooms[id]))}
    area = sum(width * height for _, _, width, height in rects.values())
    if len(rects) < max(len(cells), 2) or area > _LARGEST_TO_SCALE:
        return {}
    if len({(x + i, y + j) for x, y, w, h in rects.values() for i in range(w) for j in range(h)}) < area:
        return {}
    k = _POINTS_PER_CELL
    return {id: Box(x * k + 1, y * k + 1, w * k - 1, h * k - 1) for id, (x, y, w, h) in rects.items()}


def _framed(parts: list[str], drawn: Box, title: str) -> str:
    margin, heading = 2 * _UNIT, 28 * bool(title)
    left, top = drawn.x * _UNIT - margin, drawn.y * _UNIT - margin - heading
    if title:
        parts.append(lettering(left + margin, top + 24, title, 15, 'text-anchor="start" font-weight="700"'))
    right, bottom = (n * _UNIT + margin for n in drawn.edge((1, 1)))
    frame = Box(left, top, max(right - left, 160), bottom - top)
    return picture(parts, frame, f"Map: {title}" if title else "Map")


def _signpost(chart: Chart, numbers: dict[str, int], link: Link) -> str:
    far = str(numbers.get(link.to) or chart.rooms[link.to].name) if link.to else "outside"
    return f"{_STAIRS.get(link.bearing, link.bearing)} to {far}{' (S)' if link.mark == 'secret' else ''}"


def _room(box: Box, name: str, number: int | None, signs: list[str], shade: float, note: str) -> str:
    x, y, width, height = (n * _UNIT for n in (box.x, box.y, box.width - 1, box.height - 1))
    letters, room_for = max((width - 8) // 7, 1), max((height - 4) // 14, 1)
    lines = [(str(number), 15 if width > 24 else 10, 'font-weight="700"')] if number else []
    posts = wrap(", ".join(signs), letters + 3, max_lines=2, placeholder="…") if letters > 4 and room_for > 1 else []
    if (spare := room_for - len(lines) - len(posts)) > 0 and letters > 7:
        lines += [(line, 12, "") for line in wrap(name[:200], letters, max_lines=min(spare, 3), placeholder="…")]
    lines += [(line, 10, 'font-style="italic"') for line in posts]
    top = y + height / 2 - 7 * len(lines) + 11
    tint = 0.8 * min(max(shade, 0), 1)
    shape = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="2"'
    return (
        f"<g><title>{escape(clipped(f'{name}: {note}' if note else name, 500))}</title>"
        f'<rect {shape} fill="{HEAT}" fill-opacity="{tint:.2f}" stroke="{INK}" stroke-width="2"/>'
        f"{''.join(lettering(x + width / 2, top + 14 * n, *line) for n, line in enumerate(lines))}</g>"
    )


def _passage(route: Route) -> str:
    points = route.points
    bends = [b for a, b, c in zip(points, points[1:], points[2:], strict=False) if _turns(a, b, c)]
    line = " ".join(f"{x * _UNIT},{y * _UNIT}" for x, y in (points[0], *bends, points[-1]))
    dashes = ' stroke-dasharray="4 3"' if route.link.mark == "secret" or not route.link.to else ""
    return f'<polyline points="{line}" fill="none" stroke="{INK}" stroke-width="3"{dashes}/>'


def _turns(before: Point, point: Point, after: Point) -> bool:
    """A diagonal's steps are not turns."""
    square = all(a[0] == b[0] or a[1] == b[1] for a, b in ((before, point), (point, after)))
    return square and before[0] != after[0] and before[1] != after[1]


def _door(route: Route) -> str:
    link, points = route
    marks = [(_DOORS[link.mark], min(2, len(points) // 2))] if link.mark else []
    if link.to and not link.back:
        marks.append(('<path d="M-2-6L8 0L-2 6Z"/>', len(points) - 2))
    drawn = []
    for shape, at in marks:
        (x, y), (next_x, next_y) = points[at : at + 2]
        angle = 0 if shape == _DOORS["secret"] else round(degrees(atan2(next_y - y, next_x - x)))
        place = f"translate({x * _UNIT} {y * _UNIT}) rotate({angle})"
        drawn.append(f'<g transform="{place}" stroke="{INK}" stroke-width="1.5">{shape}</g>')
    return "".join(drawn)
