"""Finds what a scenario's goals, triggers, locks and conditions refer to."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, get_args

from solo.model.caching import per_record
from solo.model.convert import fields
from solo.model.effects import Effect, Trigger
from solo.model.fields import Form, Record
from solo.model.when import parse_when

PASSWORD = "#password"
"""Counted among the references when something must be said aloud."""

_NAMING = ("thing", "creature", "feature", "when")
_SENDING = ("place", "holder")  # these only say where something is, unless an effect sends something there


def references(record: Record) -> frozenset[str]:
    """Every id, flag and counter that is named."""
    found = {PASSWORD} if isinstance(record, Trigger) and record.words else set()
    for name, form in _plan(type(record)):
        if not (value := getattr(record, name)):
            continue
        if form == "when":
            found |= condition_words(value)
        elif form:
            found.update([value] if isinstance(value, str) else _members(value))
        elif isinstance(value, Record):
            found |= _of_part(value)
        elif not isinstance(value, str):
            for part in value.values() if isinstance(value, dict) else value:
                if not isinstance(part, str) and (named := _of_part(part)):
                    found |= named
    return frozenset(found)


def condition_words(when: str) -> set[str]:
    return {word for leaf in parse_when(when).leaves() for word in leaf.words}


def _members(value: Any) -> Iterable[Any]:
    return (*value, *value.values()) if isinstance(value, dict) else value


@per_record
def _of_part(part: Any) -> frozenset[str]:
    """Ageing leaves most parts as they were, so they are not read again for each game."""
    if isinstance(part, tuple):
        return frozenset().union(*map(_of_part, part))
    return references(part) if isinstance(part, Record) else frozenset()


@cache
def _plan(kind: type[Record]) -> tuple[tuple[str, str], ...]:
    """The fields worth a look: each with its form, or with "" if it holds more records."""
    wanted = _NAMING + _SENDING if issubclass(kind, Effect) else _NAMING
    plan = []
    for field in fields(kind):
        parts = list(_parts(field.type))
        if any(isinstance(part, type) and issubclass(part, Record) for part in parts):
            plan.append((field.name, ""))
        elif forms := [part.name for part in parts if isinstance(part, Form) and part.name in wanted]:
            plan.append((field.name, forms[0]))
    return tuple(plan)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)
