"""A character as a TOML file that a player can edit and carry from one adventure to the next."""

from pathlib import Path
from typing import Any

import tomli_w

from solo.dice.stream import stream
from solo.errors import InputError
from solo.model import convert
from solo.model.beings import Character
from solo.model.convert import Notes
from solo.rules import characters
from solo.rules.world import World
from solo.scenario import syntax
from solo.scenario.locating import Locator
from solo.scenario.problems import listing

FORMAT = 1
LARGEST = 100_000  # characters of text; a real file has about 600
_HEADER = "# A character for Solo. Edit freely: whatever you leave out is filled in from the class.\n\n"
_ALWAYS_WRITTEN = ("format", "name", "pronoun", "class", "level", "xp")


def dumps(character: Character) -> str:
    return _HEADER + tomli_w.dumps(as_table(character))


def as_table(character: Character) -> dict[str, Any]:
    return {
        field.encode_name: convert.to_toml(value)
        for field in convert.fields(Character)
        if (value := getattr(character, field.name)) != convert.default_of(field)
        or field.encode_name in _ALWAYS_WRITTEN
    }


def load(path: str | Path, world: World) -> Character:
    """The complete character in a file. Raises InputError, naming every fault."""
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST + 1)
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    return loads(text, world, str(path))


def loads(text: str, world: World, source: str = "character") -> Character:
    if len(text) > LARGEST:
        raise InputError(f"{source}: a character file can be at most {LARGEST:,} characters long")
    raw, text, problems = syntax.parse(text, source)
    if raw is None:
        raise InputError(listing(problems))
    notes = Notes([], [])
    character = convert.read(Character, raw, notes) or Character()
    if character.format > FORMAT:
        raise InputError(f"{source}: format {character.format} needs a newer version of Solo")
    if not any(key.lower() == "class" for key in raw):
        raise InputError(f'{source}: this is not a character file, since it has no line like class = "warrior"')
    locator = Locator({source: text})
    problems += [locator.problem("error", *fault) for fault in (*notes.faults, *characters.faults(character, world))]
    if problems:
        raise InputError(listing(sorted(problems, key=lambda problem: problem.line)))
    # Seeded by what is written, so that a file gives the same character every time.
    return characters.complete(character, world, stream(character.name, character.first_class))
