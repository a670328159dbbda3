"""Finds the file and line that a key is written on. Only a scenario with a problem pays for this."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from solo.model.convert import KeyPath
from solo.model.terms import direction
from solo.scenario.limits import LONGEST_NAME
from solo.scenario.problems import Problem, Severity, excerpt

_LONGEST_MESSAGE = 600
_LONGEST_READ = 300_000  # characters at a time, since toml-rs takes 150 bytes of memory for each
_HEADING = re.compile(r"\n[ \t]*+\[(\[?)([^\[\]=,\n]++)\]\]?[ \t\r]*+(?=[#\n]|\Z)")


class _Piece(NamedTuple):
    """Some of a file's lines, which are TOML by themselves."""

    file: str
    numbers: Sequence[int]


class _Spot:
    """A key, and every place where it is written: several files can add to one table or list."""

    def __init__(self, nodes: list[tuple[_Piece, Any]]) -> None:
        self.nodes = nodes  # each with toml-rs's description of a value there

    @cached_property
    def children(self) -> dict[str | int, "_Spot"]:
        children: dict[str | int, _Spot] = {}
        items = 0
        for piece, node in self.nodes:
            value = node["value"] if _line(node) else node
            if isinstance(value, list):
                children |= {items + index: _Spot([(piece, item)]) for index, item in enumerate(value)}
                items += len(value)
            elif isinstance(value, dict):
                for key, child in value.items():
                    children.setdefault(direction(key), _Spot([])).nodes.append((piece, child))
        return children


class Locator:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._read: dict[tuple[str, KeyPath], tuple[_Piece, Any]] = {}
        self._roots: dict[tuple[tuple[str, KeyPath], ...], _Spot] = {}

    def problem(self, severity: Severity, path: KeyPath, message: str, by_line: bool = True) -> Problem:
        """Unless `by_line`, it is placed by its key alone, which takes no search."""
        key = ".".join(str(step + 1) if isinstance(step, int) else step[:LONGEST_NAME] for step in path)
        if len(message) > _LONGEST_MESSAGE:  # it quotes a very long value
            message = f"{message[: _LONGEST_MESSAGE // 4]}...{message[-_LONGEST_MESSAGE // 2 :]}"
        main = next(iter(self._texts), "scenario")
        if not self._texts or (path and not by_line):
            return Problem(severity, main, 0, message, key=key)
        if not path:
            return Problem(severity, main, 1, message)
        file, line = self._place(path)
        return Problem(severity, file, line, message, excerpt(self._lines[file][line - 1]), key)

    def _place(self, path: KeyPath) -> tuple[str, int]:
        """Where the key is or, if it is not written, the nearest table that should hold it."""
        path = tuple(direction(step) if isinstance(step, str) else step for step in path)
        spot, walked = self._root(path), []
        for step in path:
            if step in spot.children:
                spot = spot.children[step]
                walked.append(step)
            elif isinstance(step, str):  # whereas an index is passed over, since one value can stand for a list
                break
        if not walked:
            return self._headings.get(path[:2]) or self._headings.get(path[:1]) or (next(iter(self._texts)), 1)
        if heading := self._headings.get(tuple(walked)):
            return heading
        while not _line(spot.nodes[-1][1]) and spot.children:
            spot = next(iter(spot.children.values()))
        (file, numbers), node = spot.nodes[-1]
        return file, numbers[min(_line(node) or 1, len(numbers)) - 1]

    def _root(self, path: KeyPath) -> _Spot:
        """All the pieces that a key could be written in."""
        entries = dict.fromkeys([(), path[:1], path[:2]])
        wanted = tuple((file, entry) for file in self._texts for entry in entries if (file, entry) in self._pieces)
        if wanted not in self._roots:
            self._read |= {key: self._described(key[0], self._pieces[key]) for key in wanted if key not in self._read}
            self._roots[wanted] = _Spot([self._read[key] for key in wanted])
        return self._roots[wanted]

    def _described(self, file: str, runs: list[range]) -> tuple[_Piece, Any]:
        import toml_rs

        piece = _Piece(file, list(islice(chain.from_iterable(runs), _LONGEST_READ)))
        text = "\n".join(self._lines[file][number - 1] for number in piece.numbers)
        # It is stricter than tomli in a few corners. There, and in a vast piece, only headings can be placed.
        with suppress(ValueError):
            if len(text) <= _LONGEST_READ:
                return piece, toml_rs.load_with_metadata(text, toml_version="1.1.0").meta["nodes"]
        return piece, {}

    @cached_property
    def _pieces(self) -> dict[tuple[str, KeyPath], list[range]]:
        """Each file is one piece or, in a long scenario, each entry is, such as [rooms.hall] and all under it."""
        is_long = sum(map(len, self._texts.values())) > _LONGEST_READ
        found: dict[tuple[str, KeyPath], list[range]] = {}
        for file, lines in self._lines.items():
            headings = self._headings_in[file] if is_long else {}
            starts = {1: ()} | headings
            for (start, path), end in zip(starts.items(), [*list(starts)[1:], len(lines) + 1], strict=True):
                found.setdefault((file, tuple(filter(None, path[:2]))), []).append(range(start, end))
        return found

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {file: text.split("\n") for file, text in self._texts.items()}

    @cached_property
    def _headings_in(self) -> dict[str, dict[int, KeyPath]]:
        """Each file's headings, by line. That of an item in a list, in [[double brackets]], ends in 0."""
        return {file: dict(_numbered_headings(text)) for file, text in self._texts.items()}

    @cached_property
    def _headings(self) -> dict[KeyPath, tuple[str, int]]:
        """toml-rs gives no line for a [heading]."""
        headings: dict[KeyPath, tuple[str, int]] = {}
        implied: dict[KeyPath, tuple[str, int]] = {}  # as [rooms.hall] implies rooms
        for file, paths in self._headings_in.items():
            for number, path in paths.items():
                if 0 not in path:
                    headings.setdefault(path, (file, number))
                    implied.setdefault(path[:1], (file, number))
        return implied | headings


def _numbered_headings(text: str) -> Iterator[tuple[int, KeyPath]]:
    line, counted = 1, 0
    for heading in _HEADING.finditer(f"\n{text}"):
        line, counted = line + text.count("\n", counted, heading.start()), heading.start()
        yield line, _keys(heading)


def _keys(heading: re.Match[str]) -> KeyPath:
    keys = re.findall(r"\"([^\"]*)\"|'([^']*)'|([\w-]+)", heading[2])
    return *(direction("".join(key)) for key in keys), *[0] * len(heading[1])


def _line(node: dict[str, Any]) -> int:
    """A value's first line, or 0 for a table that is only implied by headings or dotted keys."""
    line = node.get("key_line", node.get("value_line"))
    return line if isinstance(line, int) else line[0] if isinstance(line, tuple) else 0
