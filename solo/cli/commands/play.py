"""`solo play`: begin a game."""

from pathlib import Path

import click

from solo.cli.beginning import fresh_seed, party_from, scenario_from
from solo.cli.options import FORCE, PLAIN, TURNS_AS_JSON
from solo.cli.output import refuse_to_overwrite
from solo.cli.playing import play
from solo.model.scenario import OLDEST_AGE
from solo.play import shelf
from solo.play.session import Session

_FILE = click.Path(path_type=Path)


@click.command()
@click.argument("scenario")
@click.option("--seed", type=int, help="The same seed and the same lines give the same game.")
@click.option("--age", type=click.IntRange(0, OLDEST_AGE), help="Growth dice, in place of the scenario's own.")
@click.option("--party", metavar="WHO", multiple=True, help="Classes or character files, hero first; or 'choose'.")
@click.option("--alone", is_flag=True, help="Set out with no companions.")
@click.option("--own-dice", is_flag=True, help="Roll the party's dice yourself.")
@click.option("--save", type=_FILE, help="Keep the game in this file.")
@click.option("--no-save", is_flag=True, help="Do not keep the game.")
@FORCE
@PLAIN
@TURNS_AS_JSON
def command(
    scenario: str, seed: int | None, age: int | None, party: tuple[str, ...], alone: bool, own_dice: bool,
    save: Path | None, no_save: bool, force: bool, plain: bool, as_json: bool,
) -> None:  # fmt: skip
    """Play SCENARIO: a shipped adventure, a .toml file, or a Watabou or donjon .json file.

    With no terminal, commands are read from standard input.
    """
    if save and no_save:
        raise click.UsageError("--save and --no-save contradict each other.")
    if as_json and "choose" in party:
        raise click.UsageError("With --json, name the party's classes or files.")
    if save:
        refuse_to_overwrite(save, force)
    seed = fresh_seed() if seed is None else seed
    adventure = scenario_from(scenario)
    members = party_from(party, alone, adventure, seed)
    if save and save.is_file():
        save.unlink()
    path = None if no_save else save or shelf.new_path(adventure.title)
    session = Session.begin(adventure, seed, age, members, path, scenario, own_dice)
    if save:
        shelf.remember(save)
    play(session, plain, as_json)
