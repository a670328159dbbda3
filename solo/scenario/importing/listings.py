"""Finds the tables in lines of text: their headings, and their rows with or without numbers."""

import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from solo.scenario.importing.sheets import SPAN, plain_lines
from solo.scenario.importing.summary import Summary

Lines = list[tuple[int, str]]  # each with its number in the file

_OPEN_END = r"(?:(\+| or (?:more|higher|over|above)\b)|( or (?:less|lower|fewer|under|below)\b))?"
_ROW = re.compile(rf"{SPAN}{_OPEN_END}(?:[.:)]\s*| [-–—] |\s+)(\S.*)")
_DASHED = re.compile(r"(\d{1,6}) [-–—] (\S.*)")
_QUANTITY = re.compile(r"(\d{1,6}) (?![-–—] |to \d|or )")  # which only its neighbours can tell from a row's number
_DICE = r"(?P<count>\d{0,2})d(?P<sides>\d{1,4}|%)(?P<modifier>[-+]\d{1,3})?"
_HEADING = re.compile(rf"{_DICE}(?:[\s:,;|]+(?P<title>.*))?", re.IGNORECASE)
_TITLE_FIRST = re.compile(rf"(?P<title>\D.*?) ?\({_DICE}\):?", re.IGNORECASE)
_UNCOUNTED = re.compile(r"d(\d{1,4}|%)\b", re.IGNORECASE)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_BULLET = re.compile(r"[-*+•] +")
_COMMENT = "###"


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


def opens_with_numbers(lines: list[str]) -> bool:
    opening = re.compile(rf'{SPAN}([\s.:)";|+]|,(?!\d{{3}} )|$)').match
    return len(lines) > 1 and sum(map(bool, map(opening, lines))) * 2 >= len(lines)


def _is_numbered(lines: list[str]) -> bool:
    """In "10 gold pieces" and "50 feet of rope" the numbers are quantities, since they are in no order."""
    rows = {at: line for at, line in enumerate(lines) if _ROW.fullmatch(line)}
    if not (rows and opens_with_numbers(lines)):
        return False
    numbers = {at: int(bare[1]) for at, line in rows.items() if (bare := _QUANTITY.match(line))}
    if len(numbers) < len(rows):
        return True
    runs = [[numbers[at] for at in run] for is_row, run in groupby(range(len(lines)), rows.__contains__) if is_row]
    steps = [after - before for before, after in pairwise(numbers.values())]
    follows_on = 2 * sum(abs(step) == 1 for step in steps) > len(steps)
    is_shuffled = sorted(numbers.values()) == list(range(1, len(numbers) + 1))
    heading = _headed(lines[0], "")
    starts_a_table = runs[0][0] == 1 or bool(heading and not runs[1:] and runs[0][-1] in _results(heading))
    has_gaps = starts_a_table and len(runs) < len(numbers) and all(run == sorted(set(run)) for run in runs)
    return follows_on or is_shuffled or has_gaps


def listings_in(lines: Lines, first: Listing, summary: Summary) -> list[Listing]:
    """`first` takes the rows that come before any heading."""
    said = []
    for number, written in lines:
        line, _, comment = map(str.strip, written.partition(_COMMENT))
        if (comment and not line) or line.startswith("# "):
            summary.warnings.append(f"line {number} is a comment, and is left out: {line or comment}")
        else:
            said.append((number, f"{line} ({comment})" if comment else line))
    read = _numbered_rows if _is_numbered([line for _, line in said]) else _plain_rows
    return [listing for listing in read(said, first, summary) if listing.entries]


def markdown_listings(text: str, name: str, summary: Summary) -> list[Listing]:
    """What lies under each heading is judged by itself, and takes that name before any that its columns give."""
    preamble, *parts = _MARKDOWN_HEADING.split(text.replace("**", ""))
    found, offset = [], 0
    for title, body in [("", preamble), *zip(map(str.strip, parts[::2]), parts[1::2], strict=True)]:
        first = _headed(title, name) or Listing(title or name)
        lines = [(offset + number, line) for number, line in plain_lines(body, False, summary)]
        listings = listings_in(lines, first, summary)
        if title and listings:
            listings[0].title = first.title
        found += listings
        offset += body.count("\n")
    return found


def _headed(line: str, name: str) -> Listing | None:
    if not (heading := _HEADING.fullmatch(line) or _TITLE_FIRST.fullmatch(line)):
        return None
    dice = int(heading["count"] or 1), int(heading["sides"].replace("%", "100"))
    return Listing(heading["title"] or name, None if heading["modifier"] else dice)


def _numbered_rows(lines: Lines, first: Listing, summary: Summary) -> list[Listing]:
    listings, lines = [first], _undashed(lines)
    for (number, line), (_, following) in pairwise([*lines, (0, "")]):
        listing = listings[-1]
        if row := _ROW.fullmatch(line):
            listing.entries.append(Entry(row[5], f"line {number}", _span(row, listing)))
        elif (headed := _headed(line, first.title)) and not _carries_on(listing, following):
            listings.append(headed)
        elif listing.entries and not re.fullmatch(SPAN, line):
            listing.entries[-1].text += f" {line}"
            summary.warnings.append(f"line {number} has no number, so it is joined to the row above: {line}")
        else:
            summary.warnings.append(f"line {number} is not a row, and is left out: {line}")
    for listing in listings:
        if listing.entries[1:] and all(entry.span == (1, 1) for entry in listing.entries):  # as Markdown allows
            listing.entries = [Entry(entry.text, entry.where) for entry in listing.entries]
    return listings


def _undashed(lines: Lines) -> Lines:
    """Where the rows run "1 - 10 gold pieces" and "2 - A dagger", the first is no range."""
    dashed = {number: row for number, line in lines if (row := _DASHED.fullmatch(line))}
    in_order = all(int(after[1]) in (1, int(before[1]) + 1) for before, after in pairwise(dashed.values()))
    if not in_order or all(row[2][0].isdecimal() for row in dashed.values()):
        return lines
    return [(number, "\t".join(dashed[number].groups()) if number in dashed else line) for number, line in lines]


def _carries_on(listing: Listing, following: str) -> bool:
    """Whether a line with dice in it is only the end of a row, since the numbering goes on after it."""
    row, last = _ROW.fullmatch(following), listing.entries[-1].span if listing.entries else None
    if not last or last[1] + 1 == _results(listing).stop:
        return False
    return not following or bool(row and int(row[1]) > last[1])


def _span(row: re.Match[str], listing: Listing) -> tuple[int, int]:
    """Percentile dice show 100 as 00."""
    first, last = row[1], row[2] or row[1]
    low, high = (100 if first == last == "00" else int(first)), (100 if last == "00" else int(last))
    count, sides = listing.dice or (1, 0)
    return min(low, count) if row[4] else low, max(high, count * sides) if row[3] else high


def _plain_rows(lines: Lines, first: Listing, summary: Summary) -> list[Listing]:
    headings, listings = _headings([line for _, line in lines], first.title), [first]
    dicey = sum(bool(_UNCOUNTED.match(line)) for _, line in lines)
    bulleted = 2 * sum(bool(_BULLET.match(line)) for _, line in lines) >= len(lines)
    for at, (number, line) in enumerate(lines):
        if at in headings:
            listings.append(headings[at])
            if len(headings) < dicey or not _HEADING.fullmatch(line):
                summary.warnings.append(f"line {number} is taken for a heading, and not a row: {line}")
        elif bulleted and (bullet := _BULLET.match(line)):
            listings[-1].entries.append(Entry(line[bullet.end() :], f"line {number}"))
        elif bulleted:
            summary.warnings.append(f"line {number} is not in the list, and is left out: {line}")
        else:
            listings[-1].entries.append(Entry(line, f"line {number}"))
    for listing in listings:
        if len(results := _results(listing)) == len(listing.entries):
            for result, entry in zip(results, listing.entries, strict=True):
                entry.span = result, result
    return listings


def _results(listing: Listing) -> range:
    count, sides = listing.dice or (1, 0)
    return range(count, count * sides + 1)


def _headings(lines: list[str], name: str) -> dict[int, Listing]:
    """By position. "d4 goblins" is a heading if it has just four lines under it, or is first and unlike the next."""
    likely = {at: headed for at, line in enumerate(lines) if (headed := _headed(line, name))}
    fitting, end = {}, len(lines)
    for at, listing in reversed(likely.items()):
        if len(_results(listing)) == end - at - 1 > 1:
            fitting[at], end = listing, at
    if 0 in fitting:
        return fitting
    opens_alone = 0 in likely and _UNCOUNTED.match(lines[0]) and not any(map(_UNCOUNTED.match, lines[1:2]))
    return {0: likely[0]} if opens_alone else {}
