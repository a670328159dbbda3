"""A playtest as one self-contained HTML page."""

from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from solo.narration.maps.svg import svg_map
from solo.playtest import tables
from solo.playtest.figures import Spread, percent, so_many
from solo.playtest.report import MEASURES, Report
from solo.rules.world import World

COLUMNS = 16


def page(results: list[tuple[World, Report]]) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
    )
    compared = len(results) > 1
    return environment.get_template("report.html.jinja").render(
        sections=[_section(world, report) for world, report in results],
        verdicts=tables.verdicts([report for _, report in results]) if compared else [],
        side_by_side=tables.side_by_side(results) if compared else {},
        measures=MEASURES,
        histogram=_histogram,
        so_many=so_many,
    )


def _section(world: World, report: Report) -> dict[str, object]:
    deaths = report.deaths_by_room
    worst = max(deaths.values(), default=1)
    notes = {
        room: f"{so_many(deaths.get(room, 0), 'death')}; reached in {percent(games, report.runs)} of games"
        for room, games in report.rooms.items()
    }
    shades = {
        ("Where they die", "the more deaths"): {room: deaths.get(room, 0) / worst for room in report.rooms},
        ("What they miss", "the fewer parties get there"): {
            room: 1 - games / max(1, report.runs) for room, games in report.rooms.items()
        },
    }
    return {
        "report": report,
        "tallies": tables.tallies(world, report),
        "unreached": tables.unreached(world, report),
        "maps": {caption: svg_map(world, each, notes) for caption, each in shades.items() if any(each.values())},
    }


def _histogram(spread: Spread) -> list[tuple[str, int]]:
    """At most COLUMNS equal bins, each with its label and its games."""
    if not spread.games:
        return []
    least, most = spread.games[0][0], spread.games[-1][0]
    width = (most - least) // COLUMNS + 1
    bins = Counter[int]()
    for value, games in spread.games:
        bins[(value - least) // width] += games
    starts = range(least, most + 1, width)
    return [(f"{start}" + f" to {start + width - 1}" * (width > 1), bins[index]) for index, start in enumerate(starts)]
