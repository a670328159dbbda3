"""A scenario's files: the main one, and all that it includes."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from solo.errors import InputError
from solo.model.convert import suggestion
from solo.model.scenario import FORMAT
from solo.model.terms import slug
from solo.scenario import syntax
from solo.scenario.limits import DEEPEST_INCLUDE, LARGE, MOST_BYTES, MOST_FILES, MOST_LINES, MOST_ROOMS, MOST_VALUES
from solo.scenario.locating import Locator
from solo.scenario.outline import Outline
from solo.scenario.problems import Problem

_LISTS = ("include", "credit")
_NOT_UTF8 = "this file is not in the UTF-8 encoding; save it again as UTF-8"


class Source(NamedTuple):
    name: str
    text: str
    table: dict[str, Any]


class Sources:
    """Reads files, noting each fault. Unless `whole`, some of the scenario is missing."""

    def __init__(self, main: Path | None = None) -> None:
        self.files: list[Source] = []
        self.paths: list[Path] = []  # every file tried, sound or not
        self.problems: list[Problem] = []
        self.whole = True
        self._folder = Path(os.path.realpath(main.parent)) if main else None
        self._bytes = self._characters = self._lines = self._values = 0

    @property
    def is_large(self) -> bool:
        return max(self._bytes, self._characters) > LARGE

    @property
    def abandoned(self) -> bool:
        """With a part missing it cannot be played, and to look for its other faults would take too long."""
        return self.is_large and not self.whole

    def add_file(self, path: Path, depth: int = 0) -> None:
        self.paths.append(Path(os.path.realpath(path)))
        if (text := self.text_of(path)) is not None:
            self.add_text(text, str(path), depth)

    def text_of(self, path: Path) -> str | None:
        self._bytes += path.stat().st_size
        if self._bytes > MOST_BYTES:
            self._stop(str(path), 1, f"a scenario's files can hold at most {MOST_BYTES // 10**6} MB in all")
            return None
        try:
            return path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            self._stop(str(path), line, _NOT_UTF8)
            return None

    def add_text(self, text: str, name: str, depth: int = 0) -> None:
        if len(text) > MOST_BYTES:
            return self._stop(name, 1, f"a scenario can hold at most {MOST_BYTES // 10**6} MB")
        if "\0" in text[:2]:
            return self._stop(name, 1, _NOT_UTF8)
        self._lines += text.count("\n")
        if self._lines > MOST_LINES:
            return self._stop(name, 1, f"a scenario's files can hold at most {MOST_LINES:,} lines in all")
        outline = Outline(text)
        self._values += outline.values()
        self._characters += len(text)
        if self._values > MOST_VALUES:
            most = f"{MOST_ROOMS:,} rooms" if outline.rooms() > MOST_ROOMS else f"{MOST_VALUES:,} values in all"
            return self._stop(name, 1, f"a scenario's files can hold at most {most}")
        table, text, problems = syntax.parse_large(text, name, outline) if self.is_large else syntax.parse(text, name)
        self.problems += problems
        if table is None:
            self.whole = False
            return None
        # As lists these run on from file to file, where two plain values would clash.
        table |= {key: [each] for key, each in table.items() if slug(key) in _LISTS and isinstance(each, str)}
        source = Source(name, text, table)
        version = str(_value(table, "format")).strip()
        if version.isdecimal() and float(version) > FORMAT:
            cause = f"this is format {version}, and this version of Solo reads up to format {FORMAT}; upgrade Solo"
            return self._refuse(source, ("format",), cause)
        self.files.append(source)
        return self._add_includes(source, depth + 1)

    def _add_includes(self, source: Source, depth: int) -> None:
        if not isinstance(names := _value(source.table, "include"), list):
            return None
        if len(names) > MOST_FILES:
            return self._refuse(source, ("include",), f"a scenario can have at most {MOST_FILES} files")
        for index, name in enumerate(names):
            if self.abandoned:
                break
            if not isinstance(name, str):
                continue  # reported with the other wrong types
            try:
                if path := self._included(Path(source.name).parent, name, depth):
                    self.add_file(path, depth)
            except InputError as error:
                self._refuse(source, ("include", index), str(error))
            except (OSError, ValueError) as error:
                self._refuse(source, ("include", index), f"cannot read '{name}': {getattr(error, 'strerror', error)}")
        return None

    def _included(self, beside: Path, name: str, depth: int) -> Path | None:
        """The file to read, or None if it has been read already."""
        if self._folder is None:
            raise InputError("only a scenario that is in a file can include others")
        path = beside / name.strip().replace("\\", "/")
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self._folder):
            raise InputError(f"'{name}' is outside the scenario's folder; move it in")
        if real in self.paths:
            return None
        if not real.is_file():
            self.paths.append(real)
            nearby = sorted(each.name for each in beside.glob("*.toml"))
            raise InputError(f"there is no file '{name}' to include{suggestion(name, nearby)}")
        if len(self.paths) >= MOST_FILES:
            raise InputError(f"a scenario can have at most {MOST_FILES} files")
        if depth > DEEPEST_INCLUDE:
            raise InputError(f"includes can be nested at most {DEEPEST_INCLUDE} deep")
        return path

    def _stop(self, name: str, line: int, cause: str) -> None:
        self.problems.append(Problem("error", name, line, cause))
        self.whole = False

    def _refuse(self, source: Source, path: tuple[str | int, ...], cause: str) -> None:
        opening = source.text[: 2 * LARGE]  # these keys come before any heading
        self.problems.append(Locator({source.name: opening}).problem("error", path, cause))
        self.whole = False


def _value(table: dict[str, Any], key: str) -> Any:
    return next((value for written, value in table.items() if slug(written) == key), None)
