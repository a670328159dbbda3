"""The hexes of the Wild, as text and as SVG. Only the hexes and places handed over are drawn."""

from collections.abc import Iterable
from html import escape
from math import sqrt
from string import ascii_uppercase
from textwrap import wrap

from msgspec import Struct

from solo.model.places import Site, Terrain, Town
from solo.narration.maps.canvas import Canvas, Row, clipped, filled, width_of
from solo.narration.maps.chart import Point
from solo.narration.maps.routes import Box
from solo.narration.maps.svg import INK, PAPER, lettering, picture
from solo.rules.world import World

_OUTLINE = ((-1, -1, "/"), (1, -1, "\\"), (-2, 0, "|"), (2, 0, "|"), (-1, 1, "\\"), (1, 1, "/"))
_RADIUS = 46
_TINTS = {
    "road": "#e9dcc0", "plains": "#eef0cf", "farmland": "#f3e9b5", "forest": "#c3dcb4", "hills": "#dfd2ac",
    "mountains": "#cfc8c2", "marsh": "#c5d8cb", "moor": "#dccfdc", "desert": "#f6e3ba", "coast": "#e4eee6",
    "river": "#c8e1ef", "lake": "#afd2e8", "sea": "#9fc5e0",
}  # fmt: skip


class HexChart(Struct, frozen=True):
    """Hexes are (column, row), counted from 1. Even rows sit half a hex to the east."""

    terrain: dict[Point, Terrain]
    places: dict[Point, str]


def hex_chart(world: World, hexes: Iterable[Point], places: Iterable[str]) -> HexChart:
    """These hexes, and these towns and sites with the hexes that they stand in."""
    names: dict[Point, list[str]] = {}
    for place in (world.places[id] for id in places):
        if isinstance(place, Site | Town) and place.hex in world.hexes:
            names.setdefault((place.hex[0], place.hex[1]), []).append(place.name)
    terrain = {hex: world.terrains[world.hexes[hex]] for hex in (*hexes, *names) if hex in world.hexes}
    return HexChart(terrain, {hex: ", ".join(each) for hex, each in names.items()})


def hex_map(chart: HexChart, here: Point | None, width: int, height: int) -> list[Row]:
    """As many hexes as fit, around the party."""
    if not chart.terrain:
        return []
    columns, rows = zip(*chart.terrain, strict=True)
    centre = here or (min(columns), min(rows))
    across = _window(centre[0], min(columns), max(columns), (width - 3) // 4)
    tall = min((height - 3) // 2, max(rows) - min(rows) + 1)
    while True:
        down = _window(centre[1], min(rows), max(rows), tall)
        drawn = _drawn(chart, [hex for hex in chart.terrain if hex[0] in across and hex[1] in down], here, width)
        if len(drawn) <= height or tall <= 1:
            return drawn
        tall -= 1


def _window(centre: int, least: int, most: int, size: int) -> range:
    size = max(size, 1)
    first = max(min(centre - size // 2, most - size + 1), least)
    return range(first, first + size)


def _drawn(chart: HexChart, hexes: list[Point], here: Point | None, width: int) -> list[Row]:
    canvas = Canvas()
    key = ["@ you"] * (here in hexes)
    grounds = []
    letters = iter(ascii_uppercase)
    for hex in sorted(hexes, key=lambda hex: hex[::-1]):
        terrain = chart.terrain[hex]
        x, y = 4 * hex[0] + 2 * (hex[1] % 2 == 0), 2 * hex[1]
        for dx, dy, stroke in _OUTLINE:
            canvas.write(x + dx, y + dy, stroke, "way")
        symbol = terrain.symbol[:1] if width_of(terrain.symbol[:1]) == 1 else "."
        grounds.append(f"{symbol} {terrain.name}")
        canvas.write(x - 1, y, symbol * 3, terrain.id or "room", 3)
        middle = "@" * (hex == here)
        if hex in chart.places:
            letter = next(letters, "*")
            key.append(f"({letter}) {chart.places[hex]}")
            middle = f"@{letter} " if middle else f"({letter})"
        if middle:
            canvas.write(x - 1, y, middle.center(3), "here" if hex == here else "title", 3)
    return [*canvas.rows(), [], *filled([*key, *dict.fromkeys(grounds)], width)] if hexes else []


def hex_svg(chart: HexChart) -> str:
    half = _RADIUS * sqrt(3) / 2
    corners = ((0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5))
    shapes, names = [], []
    for (column, row), terrain in chart.terrain.items():
        x, y = round(half * (2 * column + (row % 2 == 0))), round(1.5 * _RADIUS * row)
        points = " ".join(f"{x + dx * half:.1f},{y + dy * _RADIUS:.1f}" for dx, dy in corners)
        shapes += [
            f'<polygon points="{points}" fill="{_TINTS.get(terrain.id, PAPER)}" stroke="#8b8375">'
            f"<title>{escape(clipped(terrain.name, 80))}</title></polygon>",
            lettering(x, y - 28, f"{column},{row}", 8, 'opacity=".7"'),
        ]
        if place := chart.places.get((column, row)):
            halo = f'font-weight="700" stroke="{PAPER}" stroke-width="3" paint-order="stroke"'
            lines = wrap(place[:200], 11, max_lines=3, placeholder="…")
            names.append(f'<circle cx="{x}" cy="{y - 16}" r="5" fill="{INK}"/>')
            names += [lettering(x, y + 2 + 12 * n, line, 10, halo) for n, line in enumerate(lines)]
        else:
            shapes.append(lettering(x, y + 4, clipped(terrain.name, 13), 10, 'opacity=".8"'))
    columns, rows = (max(axis) for axis in zip(*chart.terrain, strict=True))
    return picture(
        shapes + names, Box(0, 0, round(half * (2 * columns + 3)), round(_RADIUS * (1.5 * rows + 1.5))), "Region"
    )
