"""Random tables from plain text and CSV, as tables that a scenario can include."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from solo.errors import InputError
from solo.model.convert import read_strictly
from solo.model.scenario import Scenario
from solo.scenario.importing.sheets import SPAN, plain_lines
from solo.scenario.importing.summary import Summary
from solo.scenario.limits import MOST_ENTRIES
from solo.scenario.stocking.draft import Table, identifier

_LONGEST_ROW = 1_000_000
_RARE_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_ROW = re.compile(rf"{SPAN}(?:[.:)]\s*|\s+)(\S.*)")
_HEADING = re.compile(r"(\d{0,2})d(\d{1,4}|%)(?:[\s:,;|]+(.*))?", re.IGNORECASE)
_COMMENT = "###"
_NOT_A_TABLE = re.compile(r"\A\s*(<|%PDF|\{\\rtf)|[\x00-\x08]|^\[[\w.-]+\]$|^[\w-]+ = [\"\[{]", re.MULTILINE)


@dataclass
class Entry:
    text: str
    where: str  # how a warning names it
    span: tuple[int, int] | None = None
    table: str = ""  # one that it goes on to roll on


@dataclass
class Listing:
    title: str
    dice: tuple[int, int] | None = None  # how many, and their sides
    entries: list[Entry] = field(default_factory=list)


def limit_rows(count: int) -> None:
    if count > MOST_ENTRIES:
        raise InputError(f"it has more than the limit of {MOST_ENTRIES:,} rows")


def refuse_if_vast(text: str) -> None:
    limit_rows(max(map(text.rstrip().count, "\n\r")) + sum(map(text.count, _RARE_LINE_ENDS)) + 1)
    if max(map(len, text.split("\n"))) > _LONGEST_ROW:
        raise InputError(f"it has a line of more than the limit of {_LONGEST_ROW:,} characters")


def could_be_table(text: str) -> bool:
    return not _NOT_A_TABLE.search(text) and len(text.strip().splitlines()) > 1


def is_numbered(text: str) -> bool:
    lines = [line.strip('"| \t') for line in text.splitlines() if line.strip()]
    return len(lines) > 1 and sum(bool(re.match(rf'{SPAN}([\s.:)",;|]|$)', line)) for line in lines) * 2 >= len(lines)


def convert(text: str, file: Path, summary: Summary) -> Scenario:
    is_csv = file.suffix.lower() in (".csv", ".tsv")
    listings = _listings(plain_lines(text, is_csv, summary), file.stem, summary)
    if not listings:
        raise InputError("it has no rows with any text")
    if is_csv and not (first := listings[0].entries[0]).span:
        summary.warnings.append(f"{first.where} is taken for a row; remove it if it names the columns: {first.text}")
    tables: dict[str, list[Table]] = {}
    for number, listing in enumerate(listings, 1):
        id = identifier(listing.title) or "table"
        tables[f"{id}-{number}" if id in tables else id] = rows_of(listing, summary)
    return read_strictly(Scenario, {"tables": tables})


def _listings(lines: list[tuple[int, str]], name: str, summary: Summary) -> list[Listing]:
    numbered = is_numbered("\n".join(line for _, line in lines if not line.startswith(_COMMENT)))
    listings = [Listing(name)]
    for number, written in lines:
        line, _, comment = (part.strip() for part in written.partition(_COMMENT))
        entries = listings[-1].entries
        if (comment and not line) or line.startswith("# "):
            summary.warnings.append(f"line {number} is a comment, and is left out: {line or comment}")
        elif (heading := _HEADING.fullmatch(line)) and (numbered or not entries and not heading[1]):
            count, sides = int(heading[1] or 1), int(heading[2].replace("%", "100"))
            listings.append(Listing(heading[3] or name, (count, sides)))
        elif numbered and (row := _ROW.fullmatch(line)):
            entries.append(Entry(_described(row[3], comment), f"line {number}", _span(row[1], row[2] or row[1])))
        elif not numbered:
            entries.append(Entry(_described(line, comment), f"line {number}"))
        elif entries and not re.fullmatch(SPAN, line):
            entries[-1].text += f" {line}"
            summary.warnings.append(f"line {number} has no number, so it is joined to the row above: {line}")
        else:
            summary.warnings.append(f"line {number} is not a row, and is left out: {line}")
    return [listing for listing in listings if listing.entries]


def _described(text: str, comment: str) -> str:
    return f"{text} ({comment})" if comment else text


def _span(low: str, high: str) -> tuple[int, int]:
    """Percentile dice show 100 as 00."""
    return (100 if low == "00" and high == "00" else int(low)), (100 if high == "00" else int(high))


def rows_of(listing: Listing, summary: Summary) -> list[Table]:
    """Rows weighted by their ranges. A result that two rows claim goes to the first, and gaps are rolled past."""
    count, sides = listing.dice or (1, 0)
    least = count if sides else min((min(entry.span) for entry in listing.entries if entry.span), default=1)
    most, ways = count * sides, _ways_to_roll(count, sides) if 1 < count <= 4 and sides <= 20 else []
    rows: list[Table] = []
    reached = least - 1

    def warn(entry: Entry, fault: str) -> None:
        summary.warnings.append(f"{listing.title}, {entry.where} ({entry.text[:40]}): {fault}")

    entries = sorted(listing.entries, key=lambda entry: min(entry.span or (0,)))
    for entry in entries:
        row: Table = {"say": entry.text, "table": entry.table}
        if entry.span:
            low, high = sorted(entry.span)
            if low != entry.span[0]:
                warn(entry, f"its range runs backwards, and is read as {low}-{high}")
            if low > reached + 1:
                warn(entry, f"there is a gap before it: no row covers {_shown(reached + 1, low - 1)}")
            elif low <= reached and rows:
                warn(entry, f"it overlaps the row before at {_shown(low, min(high, reached))}")
                low = reached + 1
            row["weight"] = max(1, sum(ways[low : high + 1]) if ways else high - low + 1)
            reached = max(reached, high)
        elif entries[-1].span:
            row["weight"] = 0  # among numbered rows, it is there to be read and cannot be rolled
        rows.append(row)
    if entries[-1].span and reached < most:
        warn(entries[-1], f"there is a gap after it: no row covers {_shown(reached + 1, most)}")
    summary.converted.update({"tables": 1, "rows": len(rows)})
    return rows


def _ways_to_roll(count: int, sides: int) -> list[int]:
    """For each total, since a 2d6 table favours its middle rows."""
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, total - sides) : total]) for total in range(len(ways) + sides)]
    return ways


def _shown(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"
