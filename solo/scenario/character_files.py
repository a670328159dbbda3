"""A character as a TOML file that a player can edit and carry from one adventure to the next."""

from pathlib import Path
from typing import Any

import tomli_w

from solo.dice.stream import stream
from solo.errors import InputError
from solo.model import convert
from solo.model.beings import Character
from solo.model.convert import Fault, Notes
from solo.rules import characters
from solo.rules.world import World
from solo.scenario import syntax
from solo.scenario.locating import Locator
from solo.scenario.problems import listing

FORMAT = 1
LARGEST = 100_000  # characters of text; a real file has about 600
_HEADER = "# A character for Solo. Edit freely: whatever you leave out is filled in from the class.\n\n"
_FREE_SCORES = "free_scores"  # the key that lets a file keep scores beyond those that its level has earned
_ALWAYS_WRITTEN = ("format", "name", "pronoun", "class", "level", "xp")


def dumps(character: Character) -> str:
    """A writer may give a ready-made character any scores, and such a character must still be able to travel."""
    return _HEADER + tomli_w.dumps(as_table(character) | ({_FREE_SCORES: True} if _unearned(character) else {}))


def _unearned(character: Character) -> int:
    """The points by which the scores outrun the starting array, the class's increase and one for each later renown."""
    best_first = sorted(character.abilities.values(), reverse=True)
    raised = sum(max(0, score - dealt) for score, dealt in zip(best_first, characters.SCORE_ARRAY, strict=False))
    return max(0, raised - characters.renown(character.level))


def _score_faults(character: Character) -> list[Fault]:
    if not (points := _unearned(character)):
        return []
    array, increases = ", ".join(map(str, characters.SCORE_ARRAY)), characters.renown(character.level)
    cause = f"these scores are {points} too high: level {character.level} has {array}, and {increases} more to add"
    return [Fault(("abilities",), f"{cause}; to keep them, put {_FREE_SCORES} = true at the top of the file")]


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
    notes, free = Notes([], []), raw.pop(_FREE_SCORES, False) is True
    character = convert.read(Character, raw, notes) or Character()
    if character.format > FORMAT:
        raise InputError(f"{source}: format {character.format} needs a newer version of Solo")
    if not any(key.lower() == "class" for key in raw):
        raise InputError(f'{source}: this is not a character file, since it has no line like class = "warrior"')
    locator = Locator({source: text})
    faults = [*notes.faults, *characters.faults(character, world)] or ([] if free else _score_faults(character))
    problems += [locator.problem("error", *fault) for fault in faults]
    if problems:
        raise InputError(listing(sorted(problems, key=lambda problem: problem.line)))
    # Seeded by what is written, so that a file gives the same character every time.
    return characters.complete(character, world, stream(character.name, character.first_class))
