"""A playtest as one self-contained HTML page."""

from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from solo.model.scenario import Scenario
from solo.narration.maps.svg import svg_map
from solo.playtest.report import Report, Spread
from solo.rules.world import World

COLUMNS = 16


def page(reports: list[tuple[Scenario, Report]]) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
    )
    sections = [_section(World(scenario), report) for scenario, report in reports]
    return environment.get_template("report.html.jinja").render(sections=sections, histogram=_histogram)


def _section(world: World, report: Report) -> dict[str, object]:
    worst = max(report.deaths_by_room.values(), default=1)
    notes = {
        room: f"{report.deaths_by_room.get(room, 0)} deaths; reached in {games} of {report.runs} games"
        for room, games in report.rooms.items()
    }
    deaths = {room: count / worst for room, count in report.deaths_by_room.items()}
    missed = {room: 1 - games / max(1, report.runs) for room, games in report.rooms.items()}
    names = {id: room.name for id, room in world.places.items()}
    return {
        "report": report,
        "names": names,
        "deaths": svg_map(world, deaths, notes),
        "missed": svg_map(world, missed, notes),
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
