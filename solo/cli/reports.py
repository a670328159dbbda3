"""A playtest's report, as text."""

from collections.abc import Iterator, Mapping

from solo.model.scenario import Scenario
from solo.playtest.report import Report
from solo.rules.world import World

MOST_LISTED = 12


def in_full(scenario: Scenario, report: Report) -> str:
    names = {id: room.name for id, room in World(scenario).places.items()}
    sections = {
        f"{report.title}: {report.runs} games in {report.seconds:.1f} seconds": report.findings,
        "Outcomes, with 95% intervals": [f"{outcome:9}{share}" for outcome, share in report.shares.items()],
        "Deaths by room": _counts({names.get(room, room): count for room, count in report.deaths_by_room.items()}),
        "Deaths by cause": _counts(report.deaths_by_cause),
        "A game in figures: the median, and what most games fall within": [
            f"{name:9}{spread.median} ({spread.low} to {spread.high})" for name, spread in report.measures.items()
        ],
        "Pool results": _counts(report.pool),
        "Games that met each goal": _counts(report.goals),
        "Nobody reached": [f"{sort}: {_some(ids)}" for sort, ids in report.unreached.items() if ids],
        "Games to watch": [f"--watch {example.seed}: {example.what}" for example in report.examples],
    }
    return "\n\n".join("\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines)


def comparison(reports: list[Report]) -> str:
    def lines(report: Report) -> Iterator[str]:
        yield f"{report.label} ({report.runs} games)"
        yield f"victory {report.shares['victory']}"
        yield from report.findings

    return "\n\n".join("\n  ".join(lines(report)) for report in reports)


def _counts(counts: Mapping[str, int]) -> list[str]:
    return [_some([f"{name} {count}" for name, count in counts.items()])] if counts else []


def _some(items: list[str]) -> str:
    more = f", and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    return ", ".join(items[:MOST_LISTED]) + more
