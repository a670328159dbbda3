"""Where saved games are kept."""

import os
import re
import shutil
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from solo.errors import InputError
from solo.play.saves import SaveError, Summary, summary_of

SUFFIX = ".solo"
_NAMED = "named"
_ELSEWHERE = "elsewhere.txt"
_LONGEST_NAME = 60


class Saved(NamedTuple):
    path: Path
    summary: Summary

    @property
    def named(self) -> bool:
        return _is_named(self.path)


def home() -> Path:
    if chosen := os.environ.get("SOLO_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("solo-dungeons", appauthor=False)


def file_name(words: str) -> str:
    name = "-".join(re.findall(r"[^\W_]+", words.lower()))[:_LONGEST_NAME] or "game"
    return f"{name}-game" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name) else name  # Windows keeps these


def unused(path: Path, taken: Container[str] = ()) -> Path:
    """The path, numbered if it exists or its stem is `taken`."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if each.stem not in taken and not os.path.lexists(each))


def _shelved(folder: str, words: str) -> Path:
    """No other save has its name, by which it is resumed."""
    return unused(home() / folder / f"{file_name(words)}{SUFFIX}", {path.stem for path in _files()})


def new_path(title: str) -> Path:
    return _shelved("saves", title)


def named_path(name: str) -> Path:
    return _shelved(_NAMED, name)


def remember(path: Path) -> None:
    """List a game that is kept outside the usual folder. The game does not depend on this."""
    with suppress(OSError):
        if (full := path.resolve()) not in _elsewhere() and not full.is_relative_to(home().resolve()):
            home().mkdir(parents=True, exist_ok=True)
            with (home() / _ELSEWHERE).open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{full}\n")


def _elsewhere() -> list[Path]:
    with suppress(OSError):
        return list(map(Path, (home() / _ELSEWHERE).read_text(encoding="utf-8", errors="replace").splitlines()))
    return []


def _files() -> Iterator[Path]:
    return filter(os.path.isfile, [*home().glob(f"*/*{SUFFIX}"), *_elsewhere()])


def paths() -> list[Path]:
    """Every save, the most recently played first."""
    return sorted(dict.fromkeys(_files()), key=lambda path: path.stat().st_mtime_ns, reverse=True)


def saved_games(on_fault: Callable[[SaveError], object] = str) -> Iterator[Saved]:
    """Those that can be opened now. `on_fault` is told why each of the others cannot."""
    for path in paths():
        try:
            yield Saved(path, summary_of(path))
        except SaveError as error:
            on_fault(error)


def find(name: str | None) -> Path:
    """A file, a name from the list, or the last game."""
    if name and os.path.lexists(name) and not os.path.isdir(name):
        return Path(name)
    known = [path for path in paths() if (path.stem in (name, file_name(name)) if name else not _is_named(path))]
    if not known:
        missing = f"There is no saved game called {name}." if name else "There is no game to resume yet."
        raise InputError(f"{missing} `solo list` shows what you can play.")
    return known[0]


def playable(path: Path) -> Path:
    """A named save is played as a copy, so that it can be gone back to."""
    if not _is_named(path):
        return path
    copy = new_path(summary_of(path).title)
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    except OSError as error:
        with suppress(OSError):
            copy.unlink()
        raise SaveError(f"{path} is played as a copy, and {copy} cannot be written: {error.strerror}.") from None
    return copy


@contextmanager
def vacated(path: Path) -> Iterator[Path]:
    """Clears the way for a new save, and puts any old file back if that fails."""
    if not path.is_file():
        yield path
        return
    aside = unused(path.with_name(f"{path.name}.old"))
    try:
        path.rename(aside)
    except OSError as error:
        raise InputError(f"cannot replace {path}: {error.strerror}") from None
    try:
        yield path
    except BaseException:
        aside.replace(path)
        raise
    aside.unlink()


def _is_named(path: Path) -> bool:
    return path.parent.resolve() == (home() / _NAMED).resolve()
