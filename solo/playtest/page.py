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
    notes = {
        room: f"{so_many(deaths.get(room, 0), 'death')}; reached in {percent(games, report.runs)} of games"
        for room, games in report.rooms.items()
    }
    maps = {
        "Where they die": ("the more deaths", _relative(deaths)),
        "Where they get stuck": ("the more games end there", _relative(report.stuck_by_room)),
    }
    maps = {caption: each for caption, each in maps.items() if each[1]}
    missed = {room: 1 - games / max(1, report.runs) for room, games in report.rooms.items()}
    maps["What they miss"] = ("the fewer parties get there", missed)
    return {
        "report": report,
        "tallies": tables.tallies(world, report),
        "unreached": tables.unreached(world, report),
        "maps": [(caption, meaning, svg_map(world, shades, notes)) for caption, (meaning, shades) in maps.items()],
    }


def _relative(counts: dict[str, int]) -> dict[str, float]:
    most = max(counts.values(), default=1)
    return {room: count / most for room, count in counts.items()}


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
