"""The shipped classes, spells, gear, creatures, tables and phrases.

Files are parsed when first needed and entries when first used, so the size of the library does not delay the prompt.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import tomli
from msgspec import structs

from solo.model.beings import CharacterClass, Creature, Skill
from solo.model.convert import read_strictly
from solo.model.effects import Condition, Power
from solo.model.fields import Record
from solo.model.places import Terrain
from solo.model.things import Thing

R = TypeVar("R", bound=Record)
FOLDER = Path(__file__).parent


@cache
def file(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text(encoding="utf-8"))


@cache
def data(name: str) -> dict[str, Any]:
    """The file NAME.toml, or all the files in the folder NAME as one table."""
    paths = sorted((FOLDER / name).glob("*.toml")) or [FOLDER / f"{name}.toml"]
    return {key: value for path in paths for key, value in file(path).items()}


class Catalogue(Mapping[str, R]):
    """The shipped records of one kind, under any of a scenario's `own`."""

    def __init__(self, name: str, kind: type[R], own: Mapping[str, R] | None = None) -> None:
        self._name, self._kind = name, kind
        self._own = own or {}
        self._read = dict(self._own)

    def extended(self, own: Mapping[str, R]) -> "Catalogue[R]":
        return Catalogue(self._name, self._kind, own) if own else self

    def __getitem__(self, id: str) -> R:
        if (record := self._read.get(id)) is None:
            record = self._read[id] = _shipped(self._name, self._kind, id)
        return record

    def __contains__(self, id: object) -> bool:
        return id in self._read or id in data(self._name)

    def __iter__(self) -> Iterator[str]:
        return iter({**data(self._name), **self._own})

    def __len__(self) -> int:
        return len(data(self._name).keys() | self._own.keys())


@cache
def _shipped(name: str, kind: type[Record], id: str) -> Any:
    raw = {"name": id.replace("-", " "), **data(name)[id]}
    return structs.replace(read_strictly(kind, raw, (name, id)), id=id)


BESTIARY = Catalogue("bestiary", Creature)
ITEMS = Catalogue("items", Thing)
SPELLS = Catalogue("spells", Power)
CLASSES = Catalogue("classes", CharacterClass)
CONDITIONS = Catalogue("conditions", Condition)
SKILLS = Catalogue("skills", Skill)
TERRAINS = Catalogue("terrains", Terrain)
