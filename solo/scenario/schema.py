"""The scenario format as a JSON Schema, made from the records' annotations and the docstrings under their fields."""

import ast
import inspect
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec.structs import FieldInfo

from solo.model.convert import default_of, fields, to_toml
from solo.model.fields import Record, Within
from solo.model.scenario import Scenario

Schema = dict[str, Any]
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def schema() -> Schema:
    definitions = {kind.__name__: _record(kind) for kind in records()}
    # Nothing is required at the top, so that it serves for included files too.
    top = definitions.pop(Scenario.__name__)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Solo scenario",
        **top,
        "definitions": definitions,
    }


def records() -> list[type[Record]]:
    """Every kind of table in the format, outermost first."""
    found: list[type[Record]] = [Scenario]
    for kind in found:  # the list grows as it is walked
        types = [field.type for field in keys(kind)]
        for each in types:
            types += get_args(each)
            if isinstance(each, type) and issubclass(each, Record) and each not in found:
                found.append(each)
    return found


def keys(kind: type[Record]) -> list[FieldInfo]:
    return [field for field in fields(kind) if field.name != "id"]


@cache
def descriptions(kind: type[Record]) -> dict[str, str]:
    """The docstring under each field, which Python itself throws away."""
    [definition] = ast.parse(inspect.getsource(kind)).body
    assert isinstance(definition, ast.ClassDef)
    own = {
        ast.unparse(field.target): " ".join(ast.literal_eval(below.value).split())
        for field, below in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr)
    }
    base = kind.__bases__[0]
    return own if base is Record else descriptions(base) | own


def options(kind: Any) -> list[Any]:
    """The types that a union allows, with all of its literal words as one."""
    allowed = [each for each in get_args(kind) if each is not NoneType]
    if all(get_origin(each) is Literal for each in allowed):
        return [Literal[tuple(word for each in allowed for word in get_args(each))]]
    return allowed


def _record(kind: type[Record]) -> Schema:
    properties = {}
    for field in keys(kind):
        properties[field.encode_name] = entry = {"description": descriptions(kind)[field.name], **_of(field.type)}
        if not field.required and (default := to_toml(default_of(field))):
            entry["default"] = default
    table = {"type": "object", "properties": properties, "additionalProperties": False}
    if required := [field.encode_name for field in keys(kind) if field.required]:
        table["required"] = required
    return {"description": kind.__doc__, **({"anyOf": [table, properties[kind.short]]} if kind.short else table)}


def _of(kind: Any) -> Schema:
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        if isinstance(args[1], Within):
            return _of(args[0]) | {"minimum": args[1].least, "maximum": args[1].most}
        return {"type": ["string", "integer"]} if args[1].name in ("dice", "damage") else _of(args[0])
    if origin in (Union, UnionType):
        allowed = [_of(each) for each in options(kind)]
        return {"anyOf": allowed} if allowed[1:] else allowed[0]
    if origin is Literal:
        return {"enum": list(args)}
    if origin is tuple:
        return {"anyOf": [{"type": "array", "items": _of(args[0])}, _of(args[0])]}
    if origin is dict:
        names = {"propertyNames": _of(args[0])} if get_origin(args[0]) is Literal else {}
        return {"type": "object", **names, "additionalProperties": _of(args[1])}
    # Draft 7 ignores whatever stands beside a bare $ref, descriptions included.
    return {"type": _TYPES[kind]} if kind in _TYPES else {"allOf": [{"$ref": f"#/definitions/{kind.__name__}"}]}
