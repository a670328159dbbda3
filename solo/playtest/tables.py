"""Reports arranged for reading, the same in the terminal and on the page."""

from collections.abc import Mapping
from typing import NamedTuple

from solo.gm.pool import RESULTS
from solo.playtest.figures import differ, percent
from solo.playtest.report import MEASURES, Report
from solo.playtest.totals import OUTCOMES
from solo.rules.world import World

MOST_ROWS = 10


class Row(NamedTuple):
    name: str
    number: int
    of: int

    @property
    def percent(self) -> str:
        return percent(self.number, self.of)


def tallies(world: World, report: Report) -> dict[str, list[Row]]:
    """Each count that has anything to show, under its heading."""
    rooms = [(_room_name(world, room), count) for room, count in report.deaths_by_room.items()]
    goals = world.scenario.goals
    tables = {
        "Characters killed, by room": _parts(rooms),
        "Characters killed, by cause": _parts(list(report.deaths_by_cause.items())),
        "Pool results": _parts([(result, report.pool.get(result, 0)) for result in dict.fromkeys(RESULTS)]),
        "Games that met each goal": [
            Row(goals[id].text.rstrip(".") or id, games, report.runs) for id, games in report.goals.items()
        ],
    }
    return {heading: rows for heading, rows in tables.items() if rows}


def unreached(world: World, report: Report) -> dict[str, list[str]]:
    names = {
        "Rooms": [_room_name(world, room) for room in report.unreached["rooms"]],
        "Things": [world.thing(id).name for id in report.unreached["things"]],
        "Triggers": report.unreached["triggers"],
    }
    return {sort: each for sort, each in names.items() if each}


def side_by_side(results: list[tuple[World, Report]]) -> dict[str, list[str]]:
    """Each row's heading, with a cell for each report."""
    columns = [_column(world, report) for world, report in results]
    return {heading: [column[heading] for column in columns] for heading in columns[0]}


def verdicts(reports: list[Report]) -> list[str]:
    """How each report's wins compare with the first's, and whether the gap is more than luck."""
    first, *others = reports
    wins = first.outcomes["victory"]
    lines = [f"With {first.label}, bots win {percent(wins, first.runs)} of games."]
    for each in others:
        theirs = each.outcomes["victory"]
        if (each.outcomes, each.steps) == (first.outcomes, first.steps):
            verdict = "the results are the same"
        elif not differ(wins, first.runs, theirs, each.runs):
            verdict = "no clear difference in this many games"
        else:
            verdict = f"clearly {'easier' if theirs * first.runs > wins * each.runs else 'harder'}"
        lines.append(f"With {each.label}, they win {percent(theirs, each.runs)}: {verdict}.")
    return lines


def _column(world: World, report: Report) -> Mapping[str, str]:
    wins, deadliest = report.shares["victory"], next(iter(report.deaths_by_room), None)
    return {
        "Games": f"{report.runs:,}",
        "Victory": "",  # holds its place above the interval
        "95% interval": f"{wins.low} to {wins.high}",
        **{outcome.title(): f"{report.shares[outcome].percent}%" for outcome in OUTCOMES},
        "Deadliest room": _room_name(world, deadliest) if deadliest else "none",
        **{heading: f"{report.measures[name].median:,}" for name, heading in MEASURES.items()},
        "Rooms unreached": f"{len(report.unreached['rooms']):,}",
    }


def _parts(counts: list[tuple[str, int]]) -> list[Row]:
    """Parts of one whole. Those past the first few are lumped together."""
    whole, rest = (sum(count for _, count in part) for part in (counts, counts[MOST_ROWS:]))
    shown = counts[:MOST_ROWS] + [("all others", rest)] * bool(rest)
    return [Row(name, count, whole) for name, count in shown if whole]


def _room_name(world: World, id: str) -> str:
    """A room that ageing added is known only by its id."""
    return world.places[id].name if id in world.places else id.replace("-", " ")
