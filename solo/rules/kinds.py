"""Completes a record: a thing or creature from its kind, and a missing name from the id."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec import structs

from solo.model.beings import Creature
from solo.model.convert import default_of, fields
from solo.model.effects import Perks
from solo.model.fields import Record
from solo.model.things import Thing

R = TypeVar("R", bound=Record)
K = TypeVar("K", Thing, Creature)


def from_kinds(record: K, kinds: Mapping[str, K], namesakes: Mapping[str, K]) -> K:
    """The record, completed from its kind and its kind's kind. One that names itself is completed from `namesakes`."""
    id, kind, seen = record.id, record.kind, set()
    while kind and kind not in seen:
        base = (namesakes if kind == id else kinds).get(kind)
        if base is None:
            break
        seen.add(kind)
        record, id, kind = layered(record, base), base.id, base.kind
    return record if record.name else structs.replace(record, name=(record.kind or record.id).replace("-", " "))


@cache
def _defaults(kind: type[Record]) -> tuple[Any, ...]:
    return tuple(default_of(field) for field in fields(kind))


def layered(top: R, base: R) -> R:
    """`top`, taking from `base` whatever it leaves at its default. Tags, names, scores and perks add up."""
    changes = {}
    rows = zip(top.__struct_fields__, structs.astuple(top), structs.astuple(base), _defaults(type(top)), strict=True)
    for name, mine, theirs, default in rows:
        if theirs == default or name in ("id", "place", "count"):
            continue
        if mine == default:
            changes[name] = theirs
        elif isinstance(mine, Perks):
            changes[name] = layered(mine, theirs)
        elif isinstance(mine, dict):
            changes[name] = theirs | mine
        elif isinstance(mine, tuple) and (name in ("tags", "aka", "on") or isinstance(top, Perks)):
            changes[name] = mine + theirs
    if getattr(top, "name", "") and "plural" in changes:
        del changes["plural"]  # it is the plural of another name
    return structs.replace(top, **changes)


def named(records: dict[str, Any]) -> dict[str, Any]:
    return {id: each if each.name else structs.replace(each, name=id.replace("-", " ")) for id, each in records.items()}
