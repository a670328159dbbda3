"""`solo export`: the GM's key, or the players' map."""

from pathlib import Path

import click

from solo.cli.options import FILE, FORCE, note_if_already_aged
from solo.cli.output import refuse_to_overwrite, say, write_file
from solo.export.document import Format
from solo.export.key import gm_key, players_map
from solo.growth.ageing import age
from solo.model.scenario import OLDEST_AGE
from solo.scenario.reading import load

_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md"}


@click.command()
@click.argument("scenario")
@click.option("-o", "--output", required=True, type=FILE, help="A .html or .md file.")
@click.option("--player", is_flag=True, help="Only the maps, with no secrets, to hand to the players.")
@click.option("--age", "dice", type=click.IntRange(0, OLDEST_AGE), help="Growth dice, in place of the scenario's own.")
@click.option("--seed", type=int, default=1, show_default=True, help="The seed that ages it.")
@FORCE
def command(scenario: str, output: Path, player: bool, dice: int | None, seed: int, force: bool) -> None:
    """Write the GM's key and map, for a real table."""
    if (format := _FORMATS.get(output.suffix.lower())) is None:
        raise click.BadParameter("the name must end in .html or .md", param_hint="-o")
    refuse_to_overwrite(output, force)
    written = load(scenario)
    note_if_already_aged(written, dice)
    aged, used = age(written, seed, dice), None if written.growth.aged else seed
    write_file(output, players_map(aged, format) if player else gm_key(aged, used, format), force)
    say(f"Wrote {output}.")
