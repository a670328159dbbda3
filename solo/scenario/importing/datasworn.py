"""Datasworn's oracles, as tables that a scenario can include, with the credit that each asks for."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from solo.errors import InputError
from solo.model.convert import read_strictly
from solo.model.scenario import Scenario
from solo.scenario.importing.listings import Entry, Listing
from solo.scenario.importing.summary import Summary
from solo.scenario.importing.tables import limit_rows, rows_of
from solo.scenario.stocking.draft import identifier

Result = Annotated[int, Meta(ge=0, le=999_999)] | None

_FURTHER = "further rolls that a row asks for"
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"__|\*\*|\{\{[^{}]*\}\}")


class Author(Struct):
    name: str = ""


class Source(Struct):
    title: str = ""
    authors: list[Author] = []
    license: str | None = None


class Span(Struct):
    min: Result = None
    max: Result = None


class Referral(Struct):
    oracle: str | None = None


class Row(Span):
    roll: Span | None = None  # where later versions keep the range
    text: str | None = None
    text2: str | None = None
    text3: str | None = None
    oracle_rolls: list[Referral] | None = None
    embed_table: str | None = None


class Oracle(Struct):
    rows: list[Row]
    _id: str = ""
    name: str = ""
    dice: str = ""
    _source: Source | None = None


def convert(document: Any, summary: Summary) -> Scenario:
    found = list(_oracles(document))
    limit_rows(max((len(raw["rows"]) for raw in found if isinstance(raw["rows"], list)), default=0))
    oracles = [oracle for raw in found if (oracle := msgspec.convert(raw, Oracle, strict=False)).rows]
    if not oracles:
        raise InputError("it is Datasworn, but has no oracle tables")
    named: dict[str, Oracle] = {}
    for number, oracle in enumerate(oracles, 1):
        id = identifier(oracle._id.partition("/")[2].removeprefix("oracles/") or oracle.name) or "table"
        named[f"{id}-{number}" if id in named else id] = oracle
    ids = {oracle._id: id for id, oracle in named.items()}
    package = msgspec.convert(document if isinstance(document, dict) else {}, Source)
    tables = {}
    credited: dict[str, list[str]] = {}
    onward: dict[str, set[str]] = {}
    for id, oracle in named.items():
        entries = [_entry(row, number, oracle, ids, summary) for number, row in enumerate(oracle.rows, 1)]
        for entry in filter(lambda each: each.table, entries):
            if _leads_to(entry.table, id, onward):  # a scenario's tables cannot loop, as "roll twice" does
                entry.table = ""
                summary.kept_as_text[_FURTHER] += 1
            else:
                onward.setdefault(id, set()).add(entry.table)
                summary.converted["rows that roll on another table"] += 1
        dice = re.fullmatch(r"(\d)d(\d{1,4})", oracle.dice)
        tables[id] = rows_of(Listing(id, (int(dice[1]), int(dice[2])) if dice else None, entries), summary)
        credited.setdefault(_credit(oracle._source or package), []).append(id)
    credit = [f"{line} Tables: {', '.join(tables)}." for line, tables in credited.items()]
    return read_strictly(Scenario, {"credit": credit, "tables": tables})


def _oracles(document: Any) -> Iterator[dict[str, Any]]:
    """Everything with rows, however deep in collections it lies."""
    waiting = [document]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict) and "rows" in node:
            yield node
        elif isinstance(node, dict | list):
            waiting += reversed(list(node.values() if isinstance(node, dict) else node))


def _entry(row: Row, number: int, oracle: Oracle, ids: dict[str, str], summary: Summary) -> Entry:
    words = ": ".join(filter(None, (row.text, row.text2, row.text3)))
    span = row.roll or row
    entry = Entry(" ".join(_MARKUP.sub("", _LINK.sub(r"\1", words)).split()), f"row {number}")
    if span.min is not None and span.max is not None:
        entry.span = (span.min, span.max)
    referrals = [each.oracle or oracle._id for each in row.oracle_rolls or ()] or [*filter(None, [row.embed_table])]
    if referrals and referrals[0] in ids:
        entry.table = ids[referrals.pop(0)]
    summary.kept_as_text[_FURTHER] += len(referrals)
    return entry


def _leads_to(start: str, goal: str, onward: dict[str, set[str]]) -> bool:
    reached, waiting = {start}, [start]
    while waiting:
        fresh = onward.get(waiting.pop(), set()) - reached
        reached |= fresh
        waiting += fresh
    return goal in reached


def _credit(source: Source) -> str:
    authors = ", ".join(author.name for author in source.authors) or "unnamed authors"
    return f"From {source.title or 'an untitled source'} by {authors}; licence: {source.license or 'none stated'}."
