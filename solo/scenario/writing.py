"""Writes a scenario as TOML, laid out as a writer would: a heading for each entry and a line for each key."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import tomli_w

from solo.errors import InputError
from solo.model.convert import to_toml
from solo.model.scenario import Scenario
from solo.scenario.limits import MOST_BYTES, MOST_VALUES
from solo.scenario.outline import Outline

_WIDTH = 120
_DOTTED = ("exits", "details", "topics")  # written a line each, as exits.north = "nave"
_SECTIONS_WITHIN = ("sites", "terrains", "exploits", "powers")


def dumps(scenario: Scenario) -> str:
    table = {"format": scenario.format, **to_toml(scenario)}
    text = "\n".join(_block(table, ())).strip() + "\n"
    size = len(text.encode(errors="replace"))
    if size > MOST_BYTES or (size > MOST_VALUES and Outline(text).values() > MOST_VALUES):
        limit = f"{MOST_BYTES // 10**6} MB and {MOST_VALUES:,} values"
        raise InputError(f"this scenario would be too large to open again: the most is {limit}")
    return text


def _block(table: dict[str, Any], path: tuple[str, ...], heading: str = "[{}]") -> Iterator[str]:
    """A table's own lines, then those of each part that needs a heading."""
    lines: list[str] = []
    below: list[str] = []
    for key, value in table.items():
        name = _key(key)
        if isinstance(value, dict) and value and len(path) > 1 and key in _DOTTED:
            lines += (_pair(f"{name}.{_key(inner)}", each) for inner, each in value.items())
        elif isinstance(value, dict) and _needs_heading(path, key, value):
            below += _block(value, (*path, name))
        elif key in ("on", "party") and isinstance(value, list) and value and all(isinstance(v, dict) for v in value):
            below += (line for each in value for line in _block(each, (*path, name), "[[{}]]"))
        else:
            lines.append(_pair(name, value))
    if path and (lines or not below or heading != "[{}]"):
        yield from ("", heading.format(".".join(path)))
    yield from (*lines, *below)


def _needs_heading(path: tuple[str, ...], key: str, table: dict[str, Any]) -> bool:
    is_entry = len(path) < 2 or key in _SECTIONS_WITHIN or path[-1] in _SECTIONS_WITHIN
    return is_entry or len(inline(table)) > _WIDTH


def _pair(key: str, value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        return key + tomli_w.dumps({"_": value}, multiline_strings=True)[1:-1]
    line = f"{key} = {inline(value)}"
    if isinstance(value, list) and (len(line) > _WIDTH or key == "map"):
        return "\n".join([f"{key} = [", *(f"    {inline(each)}," for each in value), "]"])
    return line


def inline(value: Any) -> str:
    """tomli-w spells every key and value, but would give each item of a list its own line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, str) and value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{value}"'  # nothing in it needs an escape, which tomli-w would find out a letter at a time
    return tomli_w.dumps({"_": value}).removeprefix("_ = ")[:-1]


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
