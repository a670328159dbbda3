"""Random tables from plain text and CSV, as tables that a scenario can include."""

import re
from functools import lru_cache
from pathlib import Path

from solo.errors import InputError
from solo.model.convert import read_strictly
from solo.model.scenario import Scenario
from solo.scenario.importing.listings import Entry, Listing, listings_in, markdown_listings, opens_with_numbers
from solo.scenario.importing.sheets import plain_lines
from solo.scenario.importing.summary import Summary
from solo.scenario.limits import MOST_ENTRIES
from solo.scenario.stocking.draft import Table, identifier

_LONGEST_ROW = 1_000_000
_RARE_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_MOST_TO_WEIGH = 200  # dice times sides
_HEAVIEST = 1_000_000
_NOT_A_TABLE = re.compile(r"\A\s*(<|%PDF|\{\\rtf)|[\x00-\x08]|^\[[\w.-]+\]$|^[\w-]+ = [\"\[{]", re.MULTILINE)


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
    return opens_with_numbers([line.strip('"| \t') for line in text.splitlines() if line.strip()])


def convert(text: str, file: Path, summary: Summary) -> Scenario:
    is_csv = file.suffix.lower() in (".csv", ".tsv")
    if file.suffix.lower() in (".md", ".markdown"):
        listings = markdown_listings(text, file.stem, summary)
    else:
        listings = listings_in(plain_lines(text, is_csv, summary), Listing(file.stem), summary)
    if not listings:
        raise InputError("it has no rows with any text")
    if is_csv and not (first := listings[0].entries[0]).span:
        summary.warnings.append(f"{first.where} is taken for a row; remove it if it names the columns: {first.text}")
    tables: dict[str, list[Table]] = {}
    for number, listing in enumerate(listings, 1):
        id = identifier(listing.title) or "table"
        tables[f"{id}-{number}" if id in tables else id] = rows_of(listing, summary)
    return read_strictly(Scenario, {"tables": tables})


def rows_of(listing: Listing, summary: Summary) -> list[Table]:
    """Rows weighted by their ranges. A result that two rows claim goes to the first, and gaps are rolled past."""
    count, sides = listing.dice or (1, 0)
    least = count if sides else min((min(entry.span) for entry in listing.entries if entry.span), default=1)
    most = count * sides
    ways = _ways_to_roll(count, sides) if count > 1 and 0 < most <= _MOST_TO_WEIGH else []
    if count > 1 and not ways:
        summary.warnings.append(f"{listing.title}: {count}d{sides} is too many to weigh, so each total is as likely")
    shrinking = -(-sum(ways) // _HEAVIEST) or 1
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
            share = sum(ways[low : high + 1]) // shrinking if ways else high - low + 1
            row["weight"] = max(1, share) if low <= high else 0
            reached = max(reached, high)
        elif entries[-1].span:
            row["weight"] = 0  # among numbered rows, it is there to be read and cannot be rolled
        rows.append(row)
    if entries[-1].span and reached < most:
        warn(entries[-1], f"there is a gap after it: no row covers {_shown(reached + 1, most)}")
    summary.converted.update({"tables": 1, "rows": len(rows)})
    return rows


@lru_cache(maxsize=1024)
def _ways_to_roll(count: int, sides: int) -> list[int]:
    """For each total, since a 2d6 table favours its middle rows."""
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, total - sides) : total]) for total in range(len(ways) + sides)]
    return ways


def _shown(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"
