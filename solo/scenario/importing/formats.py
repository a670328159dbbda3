"""Reads a file and judges its format from what is in it."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from solo.errors import InputError
from solo.model.scenario import Scenario
from solo.scenario.importing import datasworn, donjon, srd, tables, watabou
from solo.scenario.importing.summary import Imported, Summary

LARGEST_FILE = 20_000_000
MOST_PARTS = 2_000_000  # of JSON, counting each [ { , and :, since they take up to 40 times the space in memory

_KNOWN = "Solo imports Watabou and donjon dungeons, SRD monsters and Datasworn as JSON, and tables as text or CSV"
_JSON = re.compile(r'\s*(?:(?:```|//).*+\s*+)*+(\{\s*("|\}|$)|\[\s*(["{\[\]]|$|[\d\s,.-]+\]\s*$))')
# Half of a surrogate pair is legal JSON, and cannot be written out.
_UP_TO_HALF_AN_EMOJI = re.compile(r"(?:[^\\]++|\\(?!u[dD][89a-fA-F]).|\\u[dD][89abAB]..\\u[dD][c-fC-F])*+\\")
# Each format, with the keys of which any one marks it.
_JSON_FORMATS: tuple[tuple[str, tuple[str, ...], Callable[[Any, Summary], Scenario]], ...] = (
    ("Watabou One Page Dungeon", ("rects",), watabou.convert),
    ("donjon dungeon", ("cells", "cell_bit"), donjon.convert),
    ("SRD monsters", ("hit_points", "challenge_rating"), srd.convert),
    ("Datasworn oracles", ("datasworn_version", "oracles", "oracle_type"), datasworn.convert),
)


def import_file(path: str | Path) -> Imported:
    path = Path(path)
    try:
        with path.open(encoding="utf-8-sig") as file:
            return import_text(file.read(LARGEST_FILE + 1), path.name)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it again as UTF-8. {_KNOWN}.") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"cannot import {path}: {error}") from None


def import_text(text: str, name: str = "table.txt") -> Imported:
    """`name` is the file's, which titles a table that has no title of its own."""
    if len(text) > LARGEST_FILE:
        raise InputError(f"it is over the limit of {LARGEST_FILE // 1_000_000} MB")
    if not text or text.isspace():
        raise InputError("it is empty")
    summary = Summary()
    if _JSON.match(text):
        return _import_json(_parsed(text), summary)
    tables.refuse_if_vast(text)
    if name.lower().endswith(".json") and not tables.is_numbered(text):
        return _import_json(_parsed(text), summary)
    if not tables.could_be_table(text):
        raise InputError(f"its format is unknown. {_KNOWN}.")
    return Imported("random tables", tables.convert(text, Path(name), summary), summary)


def _parsed(text: str) -> Any:
    if sum(map(text.count, "[{,:")) > MOST_PARTS:
        raise InputError(f"it has more than the limit of {MOST_PARTS:,} keys and values")
    try:
        document = json.loads(text, object_hook=_without_nulls if "null" in text else None)
    except json.JSONDecodeError as error:
        ends_early = not re.search(r"[,:\]}]", text[error.pos :]) or error.msg.startswith("Unterminated")
        cause = "is cut short" if ends_early and _JSON.match(text) else "is not valid"
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"the JSON {cause} at {where} ({_slip(text, error.pos) or error.msg})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"the JSON holds a value that cannot be read ({error})") from None
    if half := _UP_TO_HALF_AN_EMOJI.match(text):
        line = text.count("\n", 0, half.end()) + 1
        raise InputError(f"the JSON holds a value that cannot be read (half of an emoji, at line {line})")
    return document


def _without_nulls(found: dict[str, Any]) -> dict[str, Any]:
    """A null means the same as a key that is left out."""
    return {key: value for key, value in found.items() if value is not None} if None in found.values() else found


def _slip(text: str, at: int) -> str:
    """What editing or pasting has left there, if that is the fault."""
    if text.startswith("```", at):
        return "remove Markdown's fence"
    if text.startswith(("//", "/*", "#"), at):
        return "JSON cannot have comments"
    last_comma = re.compile(r",\s*[]}]").match(text, text.rfind(",", 0, at + 1))
    return "remove the comma after the last item" if last_comma else ""


def _import_json(document: Any, summary: Summary) -> Imported:
    first = document[0] if isinstance(document, list) and document else document
    for format, marks, convert in _JSON_FORMATS:
        if isinstance(first, dict) and any(mark in first for mark in marks):
            try:
                return Imported(format, convert(document, summary), summary)
            except msgspec.ValidationError as error:
                raise InputError(f"it looks like {format} JSON, but is damaged: {error}") from None
    raise InputError(f"it is JSON in an unknown format. {_KNOWN}.")
