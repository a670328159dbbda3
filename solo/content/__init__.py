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
def data(name: str) -> dict[str, Any]:
    """The file NAME.toml, or all the files in the folder NAME as one table."""
    paths = sorted((FOLDER / name).glob("*.toml")) or [FOLDER / f"{name}.toml"]
    return {key: value for path in paths for key, value in tomli.loads(path.read_text(encoding="utf-8")).items()}


class Catalogue(Mapping[str, R]):
    def __init__(self, name: str, kind: type[R]) -> None:
        self._name, self._kind = name, kind
        self._read: dict[str, R] = {}

    def __getitem__(self, id: str) -> R:
        if id not in self._read:
            raw = {"name": id.replace("-", " "), **data(self._name)[id]}
            self._read[id] = structs.replace(read_strictly(self._kind, raw, (self._name, id)), id=id)
        return self._read[id]

    def __contains__(self, id: object) -> bool:
        return id in data(self._name)

    def __iter__(self) -> Iterator[str]:
        return iter(data(self._name))

    def __len__(self) -> int:
        return len(data(self._name))


BESTIARY = Catalogue("bestiary", Creature)
ITEMS = Catalogue("items", Thing)
SPELLS = Catalogue("spells", Power)
CLASSES = Catalogue("classes", CharacterClass)
CONDITIONS = Catalogue("conditions", Condition)
SKILLS = Catalogue("skills", Skill)
TERRAINS = Catalogue("terrains", Terrain)
