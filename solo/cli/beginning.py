"""What a new game needs: a scenario and a party."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from solo.cli.output import ask, tell
from solo.dice.stream import stream
from solo.errors import InputError
from solo.model.beings import Character
from solo.model.scenario import Scenario
from solo.model.terms import slug
from solo.play import shelf
from solo.play.saves import SaveError
from solo.rules import characters
from solo.rules.world import World
from solo.scenario.reading import load


@contextmanager
def shelved(title: str) -> Iterator[Path]:
    """Where a new game is saved unless the player says otherwise."""
    try:
        yield shelf.new_path(title)
    except SaveError as error:
        raise SaveError(f"{error} Set SOLO_HOME to another folder, or use solo play --no-save.") from None


def scenario_from(name: str) -> Scenario:
    if Path(name).suffix.lower() != ".json":
        return load(name)
    from solo.scenario.importing import import_file

    if not (scenario := import_file(Path(name)).scenario).rooms:
        raise InputError(f"{name} holds no dungeon to play; solo import can make it a file for a scenario to include")
    return scenario


def party_from(wanted: Sequence[str], alone: bool, scenario: Scenario, seed: int) -> Sequence[Character]:
    """Empty for the scenario's usual party."""
    if not wanted and not alone:
        return ()
    from solo.play.mustering import choose_party

    world, dice = World(scenario), stream(seed, "party")
    names = [name.strip() for each in wanted for name in ([each] if os.path.exists(each) else each.split(","))]
    if names == ["choose"]:
        members = list(choose_party(world, dice, ask, tell))
    else:
        members = [_member(name, world) for name in names if name]
    members = members or list(scenario.party or characters.ready_made(world, level=scenario.level))
    return characters.complete_party(members[:1] if alone else members, world, dice)


def _member(name: str, world: World) -> Character:
    from solo.scenario import character_files

    if slug(name) in world.classes:
        return Character(first_class=slug(name), level=world.scenario.level)
    if Path(name).suffix or os.path.exists(name):
        return character_files.load(name, world)
    raise InputError(characters.unknown_class(name, world))
