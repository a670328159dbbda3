"""Finds the file and line that a key is written on. Only a scenario with a problem pays for this."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from solo.model.convert import KeyPath
from solo.model.terms import direction
from solo.scenario.problems import Problem, Severity, excerpt

_LONGEST_MESSAGE = 600
_HEADING = re.compile(r"\s*\[([^\[\]=,]+)\]\s*(#.*)?$")


class _Spot:
    """A key, and every place where it is written: several files can add to one table or list."""

    def __init__(self, nodes: list[tuple[str, Any]]) -> None:
        self.nodes = nodes  # each a file's name, and toml-rs's description of a value there

    @cached_property
    def children(self) -> dict[str | int, "_Spot"]:
        children: dict[str | int, _Spot] = {}
        items = 0
        for file, node in self.nodes:
            value = node["value"] if _line(node) else node
            if isinstance(value, list):
                children |= {items + index: _Spot([(file, item)]) for index, item in enumerate(value)}
                items += len(value)
            elif isinstance(value, dict):
                for key, child in value.items():
                    children.setdefault(direction(key), _Spot([])).nodes.append((file, child))
        return children


class Locator:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts

    def problem(self, severity: Severity, path: KeyPath, message: str) -> Problem:
        key = ".".join(str(step + 1) if isinstance(step, int) else step for step in path)
        if len(message) > _LONGEST_MESSAGE:  # it quotes a very long value
            message = f"{message[: _LONGEST_MESSAGE // 4]}...{message[-_LONGEST_MESSAGE // 2 :]}"
        if not self._texts:
            return Problem(severity, "scenario", 0, message, key=key)
        if not path:
            return Problem(severity, next(iter(self._texts)), 1, message)
        file, line = self._place(path)
        return Problem(severity, file, line, message, excerpt(self._lines[file][line - 1]), key)

    def _place(self, path: KeyPath) -> tuple[str, int]:
        """Where the key is or, if it is not written, the nearest table that should hold it."""
        spot, walked = self._root, []
        for step in path:
            name = direction(step) if isinstance(step, str) else step
            if name in spot.children:
                spot = spot.children[name]
                walked.append(name)
            elif isinstance(step, str):  # whereas an index is passed over, since one value can stand for a list
                break
        if not walked:
            return next(iter(self._texts)), 1
        if heading := self._headings.get(tuple(walked)):
            return heading
        while not _line(spot.nodes[-1][1]) and spot.children:
            spot = next(iter(spot.children.values()))
        file, node = spot.nodes[-1]
        return file, min(_line(node) or 1, len(self._lines[file]))

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {file: text.split("\n") for file, text in self._texts.items()}

    @cached_property
    def _root(self) -> _Spot:
        import toml_rs

        nodes = []
        for file, text in self._texts.items():
            try:
                nodes.append((file, toml_rs.load_with_metadata(text, toml_version="1.1.0").meta["nodes"]))
            except ValueError:  # it is stricter than tomli in a few corners, where only headings can be placed
                nodes.append((file, {}))
        return _Spot(nodes)

    @cached_property
    def _headings(self) -> dict[KeyPath, tuple[str, int]]:
        """toml-rs gives no line for a [heading]."""
        headings: dict[KeyPath, tuple[str, int]] = {}
        implied: dict[KeyPath, tuple[str, int]] = {}  # as [rooms.hall] implies rooms
        for file, lines in self._lines.items():
            for number, line in enumerate(lines, 1):
                if found := _HEADING.match(line):
                    keys = re.findall(r"\"([^\"]*)\"|'([^']*)'|([\w-]+)", found[1])
                    path = tuple(direction("".join(key)) for key in keys)
                    headings.setdefault(path, (file, number))
                    implied.setdefault(path[:1], (file, number))
        return implied | headings


def _line(node: dict[str, Any]) -> int:
    """A value's first line, or 0 for a table that is only implied by headings or dotted keys."""
    line = node.get("key_line", node.get("value_line"))
    return line if isinstance(line, int) else line[0] if isinstance(line, tuple) else 0
