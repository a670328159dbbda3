"""`solo play`: begin a game."""

import os
from contextlib import nullcontext
from pathlib import Path

import click

from solo.cli.beginning import party_from, scenario_from, shelved
from solo.cli.options import FILE, FORCE, PLAIN, TURNS_AS_JSON, any_seed, note_if_already_aged
from solo.cli.output import refuse_to_overwrite
from solo.cli.playing import Submit, play
from solo.errors import InputError
from solo.model.scenario import OLDEST_AGE
from solo.play import shelf
from solo.play.session import Session


@click.command()
@click.argument("scenario")
@any_seed("The same seed and the same lines give the same game.")
@click.option("--age", type=click.IntRange(0, OLDEST_AGE), help="Growth dice, in place of the scenario's own.")
@click.option("--party", metavar="WHO", multiple=True, help="Classes or character files, hero first; or 'choose'.")
@click.option("--alone", is_flag=True, help="Set out with no companions.")
@click.option("--own-dice", is_flag=True, help="Roll the party's dice yourself.")
@click.option("--save", type=FILE, help="Keep the game in this file.")
@click.option("--no-save", is_flag=True, help="Do not keep the game.")
@click.option("--writer", is_flag=True, help="Switch on the writer's commands; @help lists them.")
@click.option("--watch", is_flag=True, help="The same, and pick up each edit that is saved to the scenario.")
@click.option("--record", type=FILE, help="Write the game to this file as a walkthrough, for solo test.")
@FORCE
@PLAIN
@TURNS_AS_JSON
def command(
    scenario: str, seed: int, age: int | None, party: tuple[str, ...], alone: bool, own_dice: bool,
    save: Path | None, no_save: bool, writer: bool, watch: bool, record: Path | None, force: bool, plain: bool,
    as_json: bool,
) -> None:  # fmt: skip
    """Play SCENARIO: a shipped adventure, a .toml file, or a Watabou or donjon .json file.

    With no terminal, commands are read from standard input.
    """
    if save and no_save:
        raise click.UsageError("--save and --no-save contradict each other.")
    if save and record and os.path.realpath(save) == os.path.realpath(record):
        raise click.UsageError("--save and --record need a file each.")
    if as_json and "choose" in party:
        raise click.UsageError("With --json, name the party's classes or files.")
    if watch and scenario.lower().endswith(".json"):
        raise click.UsageError("--watch needs a scenario file; make one with solo import.")
    for file in filter(None, (save, record)):
        if file.suffix.lower() in (".toml", ".json") and file.exists():
            raise InputError(f"{file} may be a scenario, and Solo never writes over one in play; choose another name")
        refuse_to_overwrite(file, force)
    adventure = scenario_from(scenario)
    note_if_already_aged(adventure, age)
    members = party_from(party, alone, adventure, seed)
    with shelf.vacated(save) if save else nullcontext() if no_save else shelved(adventure.title) as path:
        session = Session.begin(adventure, seed, age, members, path, scenario, own_dice)
    if save:
        shelf.remember(save)
    submit: Submit = session.submit
    if writer or watch or record:
        from solo.cli import writers_tools  # a player never waits for them
        from solo.play.recording import Recorder

        submit = writers_tools.for_a_writer(session, watch, age)
        if record:
            submit = writers_tools.recorded(submit, Recorder(session, seed, age, members, own_dice), record)
    play(session, plain, as_json, submit)
