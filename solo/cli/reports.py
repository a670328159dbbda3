"""A playtest's report, in the terminal."""

import shutil
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from solo.cli.output import printable, say, tell
from solo.playtest import tables
from solo.playtest.figures import so_many
from solo.playtest.report import MEASURES, Report
from solo.rules.world import World

MOST_LISTED = 12
HEADINGS_WIDTH, COLUMN_WIDTH = 21, 14


def show_in_full(world: World, report: Report) -> None:
    tell(f"{report.title}: {so_many(report.runs, 'game')} in {report.seconds:.1f} seconds\n({report.setting})")
    if not report.runs:
        return
    _paragraphs("Findings", report.findings)
    _table(
        "Outcomes, with 95% intervals",
        [
            (outcome.title(), f"{each.percent}%", f"{each.low} to {each.high}")
            for outcome, each in report.shares.items()
        ],
    )
    _table(
        "The median game, and the range of four games in five",
        [(MEASURES[name], f"{each.median:,}", f"{each.low} to {each.high}") for name, each in report.measures.items()],
    )
    for heading, rows in tables.tallies(world, report).items():
        _table(heading, [(row.name, row.percent, f"{row.number:,}") for row in rows])
    _paragraphs(
        "Nobody reached", [f"{sort}: {_some(names)}" for sort, names in tables.unreached(world, report).items()]
    )
    _examples([report])


def show_comparison(results: list[tuple[World, Report]]) -> None:
    reports, rows = [report for _, report in results], tables.side_by_side(results)
    _paragraphs(f"{reports[0].title}: a comparison on the same seeds", tables.verdicts(reports), gap="")
    fitting = max(1, (shutil.get_terminal_size().columns - HEADINGS_WIDTH) // COLUMN_WIDTH)
    for start in range(0, len(reports), fitting):
        shown = slice(start, start + fitting)
        labels = ("", *(report.label for report in reports[shown]))
        _table(
            "Side by side (Moves to Secrets are medians)",
            [labels, *((heading, *cells[shown]) for heading, cells in rows.items())],
        )
    for report in reports:
        _paragraphs(f"Findings with {report.label}", report.findings)
    _examples(reports)


def _paragraphs(heading: str, lines: Sequence[str], gap: str = "\n") -> None:
    if lines:
        tell("\n  ".join([gap + heading, *lines]))


def _table(heading: str, rows: Sequence[Sequence[str]]) -> None:
    figures = (Column(justify="right", overflow="fold") for _ in rows[0][1:])
    table = Table.grid(Column(overflow="fold"), *figures, padding=(0, 2))
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    tell(f"\n{heading}")
    Console().print(Padding.indent(table, 2))


def _examples(reports: Iterable[Report]) -> None:
    examples = [(report.label, example) for report in reports for example in report.examples]
    if examples:
        tell("\nGames to watch")
    for label, example in examples:
        tell(f"  With {label}, for {example.what}:" if label else f"  For {example.what}:")
        say(f"    {example.command}")  # unwrapped, so that it can be pasted


def _some(items: list[str]) -> str:
    more = f", and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    return ", ".join(items[:MOST_LISTED]) + more
