"""Random tables from plain text and CSV, as tables that a scenario can include."""

import csv
import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from solo.errors import InputError
from solo.model.convert import CONTROL_CODES, read_strictly
from solo.model.scenario import Scenario
from solo.scenario.importing.summary import Summary
from solo.scenario.limits import MOST_ENTRIES
from solo.scenario.stocking.draft import Table, identifier

_LONGEST_ROW = 1_000_000
_RARE_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_DELIMITERS = "\t|;,"
_SPAN = r"(\d{1,6})(?: ?(?:[-–—]|to) ?(\d{1,6}))?"
_ROW = re.compile(rf"{_SPAN}(?:[.:)]\s*|\s+)(\S.*)")
_HEADING = re.compile(r"(\d{0,2})d(\d{1,4}|%)(?:[\s:,;|]+(.*))?", re.IGNORECASE)
_RULING = "-:=|,; \t"  # a line of these alone says nothing
_COMMENT = "###"
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = "|".join(_MONTHS)
_DATE = rf"\d\d?-(?:{_MONTH})|(?:{_MONTH})-\d\d?"  # what a spreadsheet makes of a range such as 1-3
_CELL = rf' *"?(?:{_SPAN}(?:\.0+)?|{_DATE})"? *'
_WHOLE = re.compile(r"^(\d+)\.0+$")
_NO_ROW = re.compile(r"```|sep=.?$")  # Markdown's fence, and the line that tells Excel the delimiter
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
    return len(lines) > 1 and sum(bool(re.match(rf'{_SPAN}([\s.:)",;|]|$)', line)) for line in lines) * 2 >= len(lines)


def convert(text: str, file: Path, summary: Summary) -> Scenario:
    lines = _lines(text, file.suffix.lower() in (".csv", ".tsv"), summary)
    tables: dict[str, list[Table]] = {}
    for number, listing in enumerate(_listings(lines, file.stem, summary), 1):
        id = identifier(listing.title) or "table"
        tables[f"{id}-{number}" if id in tables else id] = rows_of(listing, summary)
    if not tables:
        raise InputError("it has a heading but no rows")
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
        elif entries and not re.fullmatch(_SPAN, line):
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


def _lines(text: str, is_csv: bool, summary: Summary) -> list[tuple[int, str]]:
    """Each line that says something, with its number. A CSV row becomes its range followed by its other cells."""
    rows = _rows(text, is_csv)
    tidied = ((number, [CONTROL_CODES.sub("", " ".join(cell.split())) for cell in cells]) for number, cells in rows)
    joined = (
        (number, _joined([_WHOLE.sub(r"\1", cell) for cell in cells if cell], summary)) for number, cells in tidied
    )
    return [(number, line) for number, line in joined if line.strip(_RULING) and not _NO_ROW.match(line)]


def _rows(text: str, is_csv: bool) -> list[tuple[int, list[str]]]:
    """The delimiter is the one beside the ranges or, in a CSV file that has none, one that is on every line."""
    lines = text.splitlines()
    said = [line for line in lines if line.strip(_RULING)]
    counts = {
        mark: len(re.findall(rf"(?m)^{_CELL}[{mark}]|[{mark}]{_CELL}(?:[{mark}]|\r?$)", text)) for mark in _DELIMITERS
    }
    delimiter = max(counts, key=counts.__getitem__)
    if counts[delimiter] * 3 > len(said):
        return _csv_rows(text, delimiter)
    if is_csv:
        with suppress(InputError):  # in a plain list, a line may open with speech
            return _csv_rows(text, next((mark for mark in _DELIMITERS if all(mark in line for line in said)), "\t"))
    return [(number, [line]) for number, line in enumerate(lines, 1)]


def _csv_rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise InputError(f"the CSV is cut short or badly quoted at line {reader.line_num} ({error})") from None


def _joined(cells: list[str], summary: Summary) -> str:
    if cells[1:] and re.fullmatch(_DATE, cells[0]):
        ends = sorted(int(end) if end.isdecimal() else _MONTHS.index(end) + 1 for end in cells[0].split("-"))
        cells = [f"{ends[0]}-{ends[1]}", *cells[1:]]
        summary.guessed["ranges that a spreadsheet had turned into dates"] += 1
    first = next((index for index, cell in enumerate(cells) if re.fullmatch(_SPAN, cell)), 0)
    span, others = cells[first : first + 1], cells[:first] + cells[first + 1 :]
    if others[first:] and others[1:] and (span[0] + others[first]).isdecimal():  # the range has two columns
        span = [f"{span[0]}-{others.pop(first)}"]
    is_row = bool(span and re.fullmatch(_SPAN, span[0]))
    summary.guessed["rows whose several columns were joined with commas"] += is_row and len(others) > 1
    return " ".join([*span, ", ".join(others)]).strip()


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
