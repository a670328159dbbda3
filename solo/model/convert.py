"""Turns parsed TOML into records and back, guided by the records' annotations.

It forgives what people really write (any letter case, a number in quotes, one value for a list) and
reports every fault with its path. pydantic can do both, but importing it doubles the time to the first prompt.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from msgspec import NODEFAULT, structs

from solo.errors import InputError
from solo.model.fields import Form, Record, Within
from solo.model.terms import slug

R = TypeVar("R", bound=Record)
KeyPath = tuple[str | int, ...]

CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_LARGEST = 2**53


class Fault(NamedTuple):
    path: KeyPath  # spelled as the file spells it
    message: str


class Mention(NamedTuple):
    """A string that has a Form, such as a room's id or a condition, for checking what it refers to."""

    path: KeyPath
    form: str
    value: str


class Advisor:
    """Words the end of a fault's message. This one knows only spelling."""

    def on_key(self, kind: type[Record], written: str, value: object) -> str:
        return suggestion(written.lower(), (field.encode_name for field in fields(kind) if field.name != "id"))

    def on_value(self, cause: str, value: object, accepts: Callable[[str], bool]) -> str:
        return cause

    def on_field(self, cause: str, kind: type[Record], name: str) -> str:
        return cause


class Notes(NamedTuple):
    faults: list[Fault]
    mentions: list[Mention]
    records: list[tuple[KeyPath, Record]] | None = None  # every record read, if they are wanted
    advisor: Advisor = Advisor()


Reader = Callable[[Any, KeyPath, Notes], Any]
_BAD: Any = object()


def read(kind: type[R], raw: object, notes: Notes, path: KeyPath = ()) -> R | None:
    """As much of the record as can be read. Whatever is faulty is noted and left out."""
    record = _attempt(_reader(kind), raw, path, notes)
    return None if record is _BAD else record


def read_strictly(kind: type[R], raw: object, path: KeyPath = ()) -> R:
    notes = Notes([], [])
    record = read(kind, raw, notes, path)
    if record is None or notes.faults:
        raise InputError("\n".join(f"{'.'.join(map(str, at))}: {message}" for at, message in notes.faults))
    return record


def join(tables: Iterable[dict[str, Any]], faults: list[Fault], path: KeyPath = ()) -> dict[str, Any]:
    """Several tables as one. Where keys differ only in spelling, tables are joined and lists run on."""
    joined: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for table in tables:
        for written, value in table.items():
            key = spellings.setdefault(slug(written), written)
            if key not in joined:
                joined[key] = value
            elif isinstance(value, dict) and isinstance(joined[key], dict):
                joined[key] = join([joined[key], value], faults, (*path, key))
            elif isinstance(value, list) and isinstance(joined[key], list):
                joined[key] = joined[key] + value
            elif value != joined[key]:
                faults.append(Fault((*path, written), f"'{written}' is given twice; remove or rename one of them"))
    return joined


def to_toml(value: Any) -> Any:
    """The tables that a writer would type for this: short forms, and no defaults."""
    if isinstance(value, Record):
        rows = zip(_written_keys(type(value)), structs.astuple(value), strict=True)
        table = {key: to_toml(held) for (key, default), held in rows if held != default and key != "id"}
        return table[value.short] if list(table) == [value.short] and isinstance(table[value.short], str) else table
    if isinstance(value, dict):
        return {key: to_toml(held) for key, held in value.items()}
    if isinstance(value, tuple):
        return [to_toml(held) for held in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


@cache
def fields(kind: type[Record]) -> tuple[structs.FieldInfo, ...]:
    return structs.fields(kind)


def default_of(field: structs.FieldInfo) -> Any:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


@cache
def _written_keys(kind: type[Record]) -> tuple[tuple[str, Any], ...]:
    return tuple((field.encode_name, default_of(field)) for field in fields(kind))


def suggestion(word: str, options: Iterable[str]) -> str:
    """The end of an error message that offers the nearest option, if any is near."""
    from rapidfuzz import fuzz, process  # only a faulty file pays for the import

    best = process.extractOne(word, list(options), scorer=fuzz.ratio, score_cutoff=65)
    return f"; did you mean '{best[0]}'?" if best else ""


def correction(message: str) -> tuple[str, str] | None:
    """The word that a message faults and its `suggestion`, if it makes one."""
    found = re.search(r"'(.*?)'.*; did you mean '(.*)'\?$", message)
    return (found[1], found[2]) if found else None


def _spelled_once(raw: dict[str, Any], path: KeyPath, notes: Notes) -> dict[str, Any]:
    """[Things.Altar] and [[things.altar.on]] are two tables to TOML, but one to their writer."""
    return raw if len(set(map(slug, raw))) == len(raw) else join([raw], notes.faults, path)


def _attempt(
    reader: Reader, raw: object, path: KeyPath, notes: Notes, field: tuple[type[Record], str] | None = None
) -> Any:
    try:
        return reader(raw, path, notes)
    except InputError as error:
        cause = notes.advisor.on_value(str(error), raw, partial(_accepts, reader))
        notes.faults.append(Fault(path, notes.advisor.on_field(cause, *field) if field else cause))
        return _BAD


def _accepts(reader: Reader, guess: str) -> bool:
    trial = Notes([], [])
    return _attempt(reader, guess, (), trial) is not _BAD and not trial.faults


def _mismatch(wanted: str, raw: object) -> InputError:
    found = "a table" if isinstance(raw, dict) else "a list" if isinstance(raw, list) else repr(raw)[:60]
    return InputError(f"expected {wanted}, but found {found.lower() if isinstance(raw, bool) else found}")


@cache
def _reader(kind: Any) -> Reader:
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _annotated(_reader(args[0]), args[1])
    if origin in (Union, UnionType):
        options = [arg for arg in args if arg is not NoneType]
        if all(get_origin(option) is Literal for option in options):
            return _choice(tuple(word for option in options for word in get_args(option)))
        return _either(options) if options[1:] else _reader(options[0])
    if origin is Literal:
        return _choice(args)
    if origin is tuple:
        return _list(_reader(args[0]))
    if origin is dict:
        return _table(_reader(args[0]), _reader(args[1]))
    return {str: _text, int: _whole, float: _number, bool: _truth}.get(kind) or _record(kind)


def _text(raw: object, *_: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise _mismatch("text in quotes", raw)
    return unicodedata.normalize("NFC", CONTROL_CODES.sub("", str(raw))).strip()


def _number(raw: Any, *_: object) -> float:
    try:
        number = math.nan if isinstance(raw, bool) else float(raw)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not abs(number) < _LARGEST:
        raise _mismatch("a number", raw)
    return number


def _whole(raw: object, *_: object) -> int:
    if not (number := _number(raw)).is_integer():
        raise _mismatch("a whole number", raw)
    return int(number)


def _truth(raw: object, *_: object) -> bool:
    if (word := str(raw).strip().lower()) not in _TRUTHS:
        raise _mismatch("true or false", raw)
    return _TRUTHS[word]


def _choice(options: tuple[str, ...]) -> Reader:
    def read_choice(raw: object, *_: object) -> str:
        if (word := slug(_text(raw))) not in options:
            advice = suggestion(word, options) or f"; choose from {', '.join(filter(None, options))}"
            raise InputError(f"'{raw}' is not allowed here{advice}")
        return word

    return read_choice


def _annotated(inner: Reader, rule: Form | Within) -> Reader:
    def read_annotated(raw: object, path: KeyPath, notes: Notes) -> Any:
        value = inner(raw, path, notes)
        if isinstance(rule, Form):
            if value := rule.tidy(value):
                notes.mentions.append(Mention(path, rule.name, value))
        elif not rule.least <= value <= rule.most:
            raise InputError(f"{raw} is out of range; it must be from {rule.least} to {rule.most}")
        return value

    return read_annotated


def _either(options: list[Any]) -> Reader:
    """The format has two such pairs: text or a list of wordings, and a number or true."""
    first, second = map(_reader, options)

    def read_either(raw: object, path: KeyPath, notes: Notes) -> Any:
        is_second = str(raw).strip().lower() in _TRUTHS if options[1] is bool else isinstance(raw, list | dict)
        return (second if is_second else first)(raw, path, notes)

    return read_either


def _list(item: Reader) -> Reader:
    def read_list(raw: object, path: KeyPath, notes: Notes) -> tuple[Any, ...]:
        if isinstance(raw, list):
            items = [_attempt(item, each, (*path, index), notes) for index, each in enumerate(raw)]
        else:
            items = [item(raw, path, notes)]
        return tuple(each for each in items if each is not _BAD and each != "")  # as anywhere, "" means none

    return read_list


def _table(key: Reader, item: Reader) -> Reader:
    def read_table(raw: object, path: KeyPath, notes: Notes) -> dict[str, Any]:
        if not isinstance(raw, dict):
            raise _mismatch("a table of names, each with its value", raw)
        table: dict[str, Any] = {}
        for written, each in _spelled_once(raw, path, notes).items():
            at = (*path, written)
            name, value = _attempt(key, written, at, notes), _attempt(item, each, at, notes)
            if name in table:
                notes.faults.append(Fault(at, f"'{written}' repeats '{name}', which is already given"))
            elif name is not _BAD and value is not _BAD:
                table[name] = structs.replace(value, id=name) if hasattr(value, "id") else value
        return table

    return read_table


def _record(kind: type[Record]) -> Reader:
    keys = {slug(field.encode_name): field for field in fields(kind) if field.name != "id"}
    required = [field for field in keys.values() if field.required]
    readers: dict[str, Reader] = {}  # built on first use, since most keys are rare

    def read_record(raw: object, path: KeyPath, notes: Notes) -> Any:
        if isinstance(raw, dict):
            entries = [(written, each, (*path, written)) for written, each in _spelled_once(raw, path, notes).items()]
        elif kind.short:
            entries = [(kind.short, raw, path)]
        else:
            raise _mismatch("a table of keys, under one [heading] or in { braces }", raw)
        values: dict[str, Any] = {}
        for written, each, at in entries:
            if (field := keys.get(slug(written))) is None:
                notes.faults.append(Fault(at, f"unknown key '{written}'{notes.advisor.on_key(kind, written, each)}"))
            else:
                if field.name not in readers:
                    readers[field.name] = _reader(field.type)
                values[field.name] = _attempt(readers[field.name], each, at, notes, (kind, field.name))
        for field in required:
            if field.name not in values:
                raise InputError(f"the key '{field.encode_name}' is missing")
            if values[field.name] is _BAD:
                return _BAD
        record = kind(**{name: value for name, value in values.items() if value is not _BAD})
        if notes.records is not None:
            notes.records.append((path, record))
        return record

    return read_record
