"""`solo character`: make a character file, or show one."""

from pathlib import Path

import click

from solo.cli.options import FILE, FORCE, any_seed, json_of
from solo.cli.output import ask, print_json, refuse_to_overwrite, say, tell, write_file
from solo.dice.stream import stream
from solo.errors import InputError
from solo.model.scenario import Scenario
from solo.model.terms import slug
from solo.play import shelf
from solo.play.creation import create
from solo.play.sheet import class_list, class_page, sheet
from solo.rules.characters import random_character, unknown_class
from solo.rules.world import World
from solo.scenario import character_files

_SCENARIO = click.option("--scenario", help="An adventure whose own classes and items may be used.")


@click.group()
def command() -> None:
    """Make a character to take into any adventure, or show one."""


@command.command()
@click.option("-o", "--output", type=FILE, help="The file to write. [default: NAME.toml]")
@click.option("--random", "quick", is_flag=True, help="Ask nothing, and let the dice decide.")
@click.option("--class", "first_class", metavar="CLASS", help="The class, such as warrior or wizard.")
@click.option("--level", type=int, default=1, show_default=True, help="From 1 to 10.")
@any_seed("The same seed makes the same suggestions.")
@FORCE
@_SCENARIO
def new(
    output: Path | None, quick: bool, first_class: str | None, level: int, seed: int, force: bool,
    scenario: str | None,
) -> None:  # fmt: skip
    """Make a character in six steps, and write it to a file."""
    if output:
        refuse_to_overwrite(output, force)
    world, dice = _world(scenario), stream(seed, "character")
    if quick:
        character = random_character(world, dice, level, first_class)
    else:
        character = create(world, dice, ask, tell, level, first_class)
        tell("")
    path = output or shelf.unused(Path(f"{shelf.file_name(character.name)}.toml"))
    try:
        write_file(path, text := character_files.dumps(character), force)
    except InputError as error:
        raise InputError(f"{error}\nSo that nothing is lost, here is the file:\n\n{text}") from None
    tell(sheet(character, world))
    say(f"\nWrote {path}.")


@command.command()
@click.argument("file", type=FILE)
@json_of("the completed character")
@_SCENARIO
def show(file: Path, as_json: bool, scenario: str | None) -> None:
    """Check a character file, and show its sheet."""
    world = _world(scenario)
    character = character_files.load(file, world)
    if as_json:
        print_json(character_files.as_table(character))
    else:
        tell(sheet(character, world))


@command.command()
@click.argument("name", required=False)
@_SCENARIO
def classes(name: str | None, scenario: str | None) -> None:
    """List the classes, or show one from level 1 to 10."""
    world = _world(scenario)
    if name and slug(name) not in world.classes:
        raise InputError(unknown_class(name, world))
    tell(class_page(world.classes[slug(name)], world) if name else class_list(world))


def _world(scenario: str | None) -> World:
    if scenario is None:
        return World(Scenario())
    from solo.scenario.reading import load

    return World(load(scenario))
