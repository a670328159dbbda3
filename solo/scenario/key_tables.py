"""Every key of the scenario format as Markdown tables, for the reference."""

import re
from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from solo.model.convert import default_of, to_toml
from solo.model.fields import Record, Text, Within
from solo.model.terms import DAMAGE_TYPES, TAGS
from solo.scenario.schema import descriptions, keys, options, records
from solo.scenario.writing import inline

_PLAIN = {str: "words", int: "whole number", float: "number", bool: "true or false"}
_FORMS = {
    "when": "[condition](#conditions)", "condition": "condition id", "id": "id", "kind": "creature kind",
    "item": "item kind", "holder": "id", "feature": "id", "place": "room id",
    **{form: f"[{form}](#rolls-dice-and-durations)" for form in ("dice", "damage", "roll", "duration")},
    **{form: form for form in ("flag", "verb", "direction")},
}  # fmt: skip
_LONG_LISTS = {"roll tag": TAGS, "damage type": DAMAGE_TYPES}


def key_tables() -> str:
    lists = (f"A **{name}** is one of: {', '.join(words)}.\n" for name, words in _LONG_LISTS.items())
    return "\n".join([*(line for kind in records() for line in _table(kind)), *lists]).strip()


def _title(kind: type[Record]) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).capitalize()


def _link(kind: type[Record]) -> str:
    return f"[{_title(kind).lower()}](#{_title(kind).lower().replace(' ', '-')})"


def _table(kind: type[Record]) -> Iterator[str]:
    base = kind.__bases__[0]
    inherited = [(field.name, field.default) for field in keys(base)]
    notes = [kind.__doc__ or ""]
    notes += [f"It also takes every key of {_link(base)}."] if inherited else []
    notes += [f"A plain value in its place stands for `{kind.short}`."] if kind.short else []
    yield from (
        f"### {_title(kind)}",
        "",
        " ".join(notes),
        "",
        "| Key | Value | Default | Meaning |",
        "|---|---|---|---|",
    )
    for field in keys(kind):
        if (field.name, field.default) not in inherited:
            value = None if field.required else to_toml(default_of(field))
            default = "required" if field.required else f"`{inline(value)}`" if value else ""
            yield f"| `{field.encode_name}` | {_value(field.type)} | {default} | {descriptions(kind)[field.name]} |"
    yield ""


def _value(kind: Any) -> str:
    origin, args = get_origin(kind), get_args(kind)
    if kind == Text:
        return "[text](#text)"
    if origin is Annotated:
        rule = args[1]
        return (
            f"{rule.least:,} to {rule.most:,}" if isinstance(rule, Within) else _FORMS.get(rule.name, f"{rule.name} id")
        )
    if origin in (Union, UnionType):
        first, *others = options(kind)
        return ", or ".join([_value(first), *("`true`" if each is bool else _value(each) for each in others)])
    if origin is Literal:
        name, listed = next(((name, words) for name, words in _LONG_LISTS.items() if {*words} <= {*args}), ("", ()))
        return ", ".join(filter(None, [name, *(f"`{word}`" for word in args if word and word not in listed)]))
    if origin is tuple:
        return f"list: {_value(args[0])}"
    if origin is dict:
        return f"{'name' if args[0] is str else _value(args[0])} = {_value(args[1])}"
    return _PLAIN.get(kind) or _link(kind)
