"""Turns parsed TOML into records and back, guided by the records' annotations.

It forgives what people really write (any letter case, a number in quotes, one value for a list) and
reports every fault with its path. pydantic can do both, but importing it doubles the time to the first prompt.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from itertools import chain
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from msgspec import NODEFAULT, structs

from solo.errors import InputError
from solo.model.fields import Form, Record, Within
from solo.model.terms import slug

R = TypeVar("R", bound=Record)
KeyPath = tuple[str | int, ...]

CONTROL_CODES = re.compile(r"\x1b\[[0-9;]*+m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a colour code goes whole
_TIDY = re.compile(r"[a-z0-9-]*+")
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
    later: dict[str, list[Any]] = {}  # the further tables or lists for a key, which are joined all at once
    for table in tables:
        for id, (written, value) in zip(slugs(table), table.items(), strict=True):
            key = spellings.setdefault(id, written)
            if key not in joined:
                joined[key] = value
            elif _are_entries(id, joined[key], value):
                joined[key] = _as_list(joined[key])
                later.setdefault(key, []).append(_as_list(value))
            elif isinstance(value, dict | list) and type(value) is type(joined[key]):
                later.setdefault(key, []).append(value)
            elif value != joined[key]:
                faults.append(Fault((*path, written), f"'{written}' is given twice; remove or rename one of them"))
    for key, more in later.items():
        parts = [joined[key], *more]
        joined[key] = join(parts, faults, (*path, key)) if isinstance(parts[0], dict) else list(chain(*parts))
    return joined


def _are_entries(id: str, *values: object) -> bool:
    """Whether these are triggers, each given in a list or as one alone."""
    return id == "on" and all(
        isinstance(each, list) or isinstance(each, dict) and not each.keys().isdisjoint(("do", "at", "success"))
        for each in values
    )


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def slugs(words: Collection[str]) -> Collection[str]:
    """Each as an id. Most are that already, which can be seen for thousands at a glance."""
    return words if _TIDY.fullmatch("".join(words)) else list(map(slug, words))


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


@cache
def _keys(kind: type[Record]) -> dict[str, structs.FieldInfo]:
    return {slug(field.encode_name): field for field in fields(kind) if field.name != "id"}


def type_at(kind: Any, path: KeyPath) -> Any:
    """The type that a value at this path would be read as, or None if there is no place for one."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return next(filter(None, (type_at(option, path) for option in args)), None)
    if origin is tuple:  # one value can stand for a list
        return type_at(args[0], path[1:] if path and isinstance(path[0], int) else path)
    if origin is dict and path:
        return type_at(args[1], path[1:])
    if not path:
        return kind
    field = _is_record(kind) and _keys(kind).get(slug(str(path[0])))
    return type_at(field.type, path[1:]) if field else None


def form_at(kind: type[Record], path: KeyPath) -> Form | None:
    """What a string at this path has to be, if not plain text."""
    found = type_at(kind, path)
    if _is_record(found):
        found = type_at(found, (found.short,))
    return next((rule for rule in get_args(found) if isinstance(rule, Form)), None)


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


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
    return raw if len(set(slugs(raw))) == len(raw) else join([raw], notes.faults, path)


def _attempt(reader: Reader, raw: object, path: KeyPath, notes: Notes) -> Any:
    try:
        return reader(raw, path, notes)
    except InputError as error:
        _note(error, reader, raw, path, notes)
        return _BAD


def _note(error: InputError, reader: Reader, raw: object, path: KeyPath, notes: Notes, *field: Any) -> None:
    cause = notes.advisor.on_value(str(error), raw, partial(_accepts, reader))
    notes.faults.append(Fault(path, notes.advisor.on_field(cause, *field) if field else cause))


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
    return {str: text, int: _whole, float: _number, bool: _truth}.get(kind) or _record(kind)


def text(raw: object, *_: object) -> str:
    if type(raw) is str and raw.isascii() and raw.isprintable():  # as nearly all is
        return raw.strip()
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
    if type(raw) is int and abs(raw) < _LARGEST:
        return raw
    if not (number := _number(raw)).is_integer():
        raise _mismatch("a whole number", raw)
    return int(number)


def _truth(raw: object, *_: object) -> bool:
    if (word := str(raw).strip().lower()) not in _TRUTHS:
        raise _mismatch("true or false", raw)
    return _TRUTHS[word]


def _choice(options: tuple[str, ...]) -> Reader:
    def read_choice(raw: object, *_: object) -> str:
        if (word := slug(text(raw))) not in options:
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
                table[name] = value
                if hasattr(value, "id"):
                    structs.force_setattr(value, "id", name)  # it is new, and a copy would double the memory
        return table

    return read_table


def _record(kind: type[Record]) -> Reader:
    keys = _keys(kind)
    required = [field for field in keys.values() if field.required]
    usual = {field.encode_name for field in keys.values()}
    readers: dict[str, tuple[str, Reader]] = {}  # by each key as it is written; built on first use, since most are rare

    def read_record(raw: object, path: KeyPath, notes: Notes) -> Any:
        if isinstance(raw, dict):
            table = raw if usual.issuperset(raw) else _spelled_once(raw, path, notes)
        elif kind.short:
            table = {kind.short: raw}
        else:
            raise _mismatch("a table of keys, under one [heading] or in { braces }", raw)
        values: dict[str, Any] = {}
        for written, each in table.items():
            at = (*path, written) if each is not raw else path
            if written not in readers:
                if (field := keys.get(slug(written))) is None:
                    advice = notes.advisor.on_key(kind, written, each)
                    notes.faults.append(Fault(at, f"unknown key '{written}'{advice}"))
                    continue
                readers[written] = field.name, _reader(field.type)
            name, reader = readers[written]
            try:
                values[name] = reader(each, at, notes)
            except InputError as error:
                _note(error, reader, each, at, notes, kind, name)
        for field in required:
            if field.name not in values:
                if slug(field.encode_name) in map(slug, table):
                    return _BAD
                raise InputError(f"the key '{field.encode_name}' is missing")
        if _BAD in values.values():
            values = {name: value for name, value in values.items() if value is not _BAD}
        record = kind(**values)
        if notes.records is not None:
            notes.records.append((path, record))
        return record

    return read_record
