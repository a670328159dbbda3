"""Reads a scenario, and refuses one that cannot be played with all of its errors at once."""

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any

from msgspec import structs

from solo.errors import InputError
from solo.model import convert
from solo.model.convert import Fault, Notes
from solo.model.scenario import Scenario
from solo.model.terms import slug
from solo.rules.world import World
from solo.scenario import soundness
from solo.scenario.guessing import Guesser, TooManyFaults
from solo.scenario.limits import MOST_ERRORS
from solo.scenario.locating import Locator
from solo.scenario.problems import MOST_SHOWN, FaultyScenario, Problem
from solo.scenario.references import bad_references
from solo.scenario.sizes import Sizes
from solo.scenario.sources import Sources
from solo.shipped_files import SCENARIOS


def shipped() -> dict[str, Path]:
    """The main file of each adventure that comes with the game, by name."""
    files = (folder / f"{folder.name}.toml" for folder in sorted(SCENARIOS.iterdir()))
    return {file.stem: file for file in files if file.is_file()}


def find(name_or_path: str | Path) -> Path:
    """The main file that a user means: by its path, with or without .toml, by its folder, or by a shipped name."""
    path = Path(name_or_path)
    adventures = shipped()
    try:
        for file in (path, Path(f"{path}.toml"), path / f"{path.absolute().name}.toml"):
            if file.is_file():
                return file
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if file_shipped := adventures.get(slug(str(name_or_path))):
        return file_shipped
    if path.exists():
        raise InputError(f"{path} is not a file; name the scenario's .toml file")
    advice = convert.suggestion(str(path), adventures) or f"; the shipped ones are {', '.join(adventures)}"
    raise InputError(f"there is no file or adventure '{name_or_path}'{advice}")


def load(name_or_path: str | Path) -> Scenario:
    return read(name_or_path).playable()


def loads(text: str) -> Scenario:
    return read_text(text).playable()


def read(name_or_path: str | Path) -> "Reading":
    path = find(name_or_path)
    sources = Sources(path)
    try:
        sources.add_file(path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return Reading([source.table for source in sources.files], sources)


def read_text(text: str) -> "Reading":
    sources = Sources()
    sources.add_text(text.removeprefix("\ufeff"), "scenario")
    return Reading([source.table for source in sources.files], sources)


class Reading:
    """As much of a scenario as could be read, and its errors. `world` is None if too little could."""

    def __init__(self, tables: list[dict[str, Any]], sources: Sources | None = None) -> None:
        self.sources = sources or Sources()
        self.locator = Locator({source.name: source.text for source in self.sources.files})
        faults: list[Fault] = []
        self.notes = Notes(faults, [], [], Guesser(faults))
        self._clashes: list[Fault] = []  # between one file and another
        self.table = {} if self.sources.abandoned else convert.join(tables, self._clashes)
        try:
            self.world = self._build()
        except TooManyFaults:
            self.world = None
            flood = Fault((), f"there are more than {MOST_ERRORS:,} errors; these are the first")
            faults[:], self._clashes = [*(self._clashes + faults)[: MOST_SHOWN - 1], flood], []

    def _build(self) -> World | None:
        sizes, large = Sizes(self.table), self.sources.is_large
        # A large scenario is refused at its first excess, where a small one is read on for its other faults.
        if self._note(islice(chain(sizes.too_much_to_lay_out(), sizes.excesses(foresee=True) if large else ()), 1)):
            return None
        # The included files are part of it now, and a copy that is written out must not ask for them again.
        scenario = structs.replace(convert.read(Scenario, self.table, self.notes) or Scenario(), include=())
        self._note(() if large else sizes.excesses(foresee=False))
        if not self.sources.whole:
            return None
        world = World(scenario)
        self._note(chain(soundness.unsound(world, self.notes), bad_references(world, self.notes)))
        return world

    def _note(self, faults: Iterable[Fault]) -> bool:
        found = list(islice(faults, MOST_ERRORS + 1))
        self.notes.faults.extend(found)
        if len(self._clashes) + len(self.notes.faults) > MOST_ERRORS:
            raise TooManyFaults
        return bool(found)

    def errors(self) -> list[Problem]:
        faults = dict.fromkeys([*self._clashes, *self.notes.faults])
        by_line = self.world is not None or not self.sources.is_large
        located = (self.locator.problem("error", *fault, by_line) for fault in faults)
        return self.in_order([*self.sources.problems, *located])

    def in_order(self, problems: list[Problem]) -> list[Problem]:
        files = {source.name: index for index, source in enumerate(self.sources.files)}
        return sorted(problems, key=lambda problem: (files.get(problem.file, -1), problem.file, problem.line))

    def playable(self) -> Scenario:
        if (errors := self.errors()) or self.world is None:
            raise FaultyScenario(errors)
        if soundness.is_library(self.world.scenario):
            raise InputError("this file has no title and no rooms, so it cannot be played; include it in a scenario")
        return self.world.scenario
