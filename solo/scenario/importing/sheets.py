"""Turns a table as a spreadsheet saves it into plain lines, each a range, a tab and its text."""

import csv
import io
import re
from contextlib import suppress
from itertools import groupby, islice, pairwise

from solo.errors import InputError
from solo.model.convert import CONTROL_CODES
from solo.scenario.importing.summary import Summary

SPAN = r"(\d{1,6})(?: ?(?:[-–—]|to) ?(\d{1,6}))?"
_IS_SPAN = re.compile(SPAN).fullmatch
_DELIMITERS = "\t|;,"
_RULING = "-:=|,; \t"  # a line of these alone says nothing
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = "|".join(_MONTHS)
_DATE = re.compile(rf"\d\d?-(?:{_MONTH})|(?:{_MONTH})-\d\d?")  # what a spreadsheet makes of a range such as 1-3
_DRESSED_SPAN = re.compile(rf"({SPAN})(?:\.0*|[:)])?")
_CELL = rf' *"?(?:{_DRESSED_SPAN.pattern}|{_DATE.pattern})"? *'
_NO_ROW = re.compile(r"```|sep=.?$")  # Markdown's fence, and the line that tells Excel the delimiter
_THOUSANDS = re.compile(r",(?<=\d,)\d{3} ")  # as in "1,000 gold"
_LISTED = re.compile(
    rf"(?m)^ *(?:{SPAN}(?=[ \t.:)])(?! or )|(?P<run>\d{{1,6}}(?:(?:, ?| or )\d{{1,6}})++)(?=[ \t.:)]))"
)
_COMMA_SEPARATED = re.compile(r"(?m)^ *\d{1,6}(?:, ?\d{1,6})*+,")
_ROWS_SAMPLED = 200
_COLUMNS_SAMPLED = 50


def plain_lines(text: str, is_csv: bool, summary: Summary) -> list[tuple[int, str]]:
    """Each line that says something, with its number."""
    rows = [
        (number, list(map(_tidied, cells)))
        for number, cells in _rows(text if is_csv else _with_runs_as_ranges(text), is_csv)
    ]
    lines = []
    # A row with no number is a heading, and the table under it may have other columns.
    for _, run in groupby((row for row in rows if any(row[1])), lambda row: any(map(_as_range, row[1]))):
        table = dict(run)
        columns = _range_columns(list(islice(table.values(), _ROWS_SAMPLED)))
        lines += [(number, _joined(cells, columns, summary)) for number, cells in table.items()]
    return [(number, line) for number, line in lines if line.strip(_RULING) and not _NO_ROW.match(line)]


def _with_runs_as_ranges(text: str) -> str:
    """A row "1,2 Goblins" covers two results if the next row is 3, and is two goblins if the next row is 2."""
    if _COMMA_SEPARATED.search(text):
        return text
    rows = [(_numbers(found[0]), bool(found["run"])) for found in _LISTED.finditer(text)]
    steps = {after[0] - row[-1] for (row, _), (after, _) in pairwise(rows) if row[1:] and after[0] > row[0]}
    if steps != {1} or any(row != [*range(row[0], row[0] + len(row))] for row, is_run in rows if is_run):
        return text
    return _LISTED.sub(lambda found: f"{run[0]}-{run[-1]}" if (run := _numbers(found["run"] or "")) else found[0], text)


def _numbers(written: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", written)))


def _rows(text: str, is_csv: bool) -> list[tuple[int, list[str]]]:
    """The delimiter is the one beside the ranges or, in a CSV file that has none, one that is on every line."""
    lines = text.splitlines()
    said = [line for line in lines if line.strip(_RULING)]
    bare = text if is_csv or re.search(r"(?m)^\d+,\D", text) else _THOUSANDS.sub("", text)
    counts = {
        mark: len(re.findall(rf"(?m)^{_CELL}[{mark}]|[{mark}]{_CELL}(?:[{mark}]|\r?$)", bare)) for mark in _DELIMITERS
    }
    delimiter = max(counts, key=counts.__getitem__)
    if counts[delimiter] * 3 > len(said):
        speaks = delimiter in "\t|" and re.search(rf'[{delimiter}] *"[^"\n]*" *[^"\s{delimiter}]', text)
        return _csv_rows(text, delimiter, quoted=not speaks)  # a cell that goes on after its quotes was typed by hand
    if is_csv:
        with suppress(InputError):  # in a plain list, a line may open with speech
            return _csv_rows(text, next((mark for mark in _DELIMITERS if all(mark in line for line in said)), "\t"))
    return [(number, [line]) for number, line in enumerate(lines, 1)]


def _csv_rows(text: str, delimiter: str, quoted: bool = True) -> list[tuple[int, list[str]]]:
    quotes = '"' if quoted else None
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, quotechar=quotes, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise InputError(f"the CSV is cut short or badly quoted at line {reader.line_num} ({error})") from None


def _tidied(cell: str) -> str:
    cell = CONTROL_CODES.sub("", " ".join(cell.split()))
    return dressed[1] if (dressed := _DRESSED_SPAN.fullmatch(cell)) else cell


def _undated(cell: str) -> str:
    if not _DATE.fullmatch(cell):
        return cell
    low, high = sorted(int(end) if end.isdecimal() else _MONTHS.index(end) + 1 for end in cell.split("-"))
    return f"{low}-{high}"


def _as_range(*cells: str) -> str:
    """Or nothing, if these cells are not one."""
    written = "-".join(filter(None, map(_undated, cells)))
    return written if _IS_SPAN(written) else ""


def _range_columns(rows: list[list[str]]) -> slice:
    """The column, or pair of them, whose numbers best follow on from row to row, as prices and counts do not."""

    def fit(columns: slice) -> tuple[int, int]:
        found = (_IS_SPAN(_as_range(*cells[columns])) for cells in rows)
        spans = [(int(span[1]), int(span[2] or span[1])) for span in found if span]
        following = sum(after[0] == before[1] + 1 or after[1] == before[0] + 1 for before, after in pairwise(spans))
        return following, max(sum(one <= other for one, other in spans), sum(one >= other for one, other in spans))

    firsts = range(min(_COLUMNS_SAMPLED, max(map(len, rows))))
    return max((slice(first, first + width) for first in firsts for width in (2, 1)), key=fit)


def _joined(cells: list[str], columns: slice, summary: Summary) -> str:
    if not _as_range(*cells[columns]):  # the row has slipped sideways
        cells, columns = list(filter(None, cells)), slice(0, 1)
    if not cells[1:] or not (span := _as_range(*cells[columns])):
        return ", ".join(filter(None, cells))
    others = [cell for cell in cells[: columns.start] + cells[columns.stop :] if cell]
    summary.guessed["ranges that a spreadsheet had turned into dates"] += any(map(_DATE.fullmatch, cells[columns]))
    summary.guessed["rows whose several columns were joined with commas"] += len(others) > 1
    return f"{span}\t{', '.join(others)}".strip()
