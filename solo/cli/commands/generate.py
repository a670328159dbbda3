"""`solo generate`: write a new adventure from a seed."""

from pathlib import Path

import click

from solo.cli.options import FILE, FORCE, any_seed, json_of
from solo.cli.output import as_typed, print_json, refuse_to_overwrite, say, write_file
from solo.model.scenario import OLDEST_AGE
from solo.scenario.generating import FEWEST_ROOMS, MOST_ROOMS, generate
from solo.scenario.stocking.themes import theme_names
from solo.scenario.writing import dumps


@click.command()
@click.option("-o", "--output", type=FILE, required=True, help="The scenario file to write.")
@click.option("--rooms", type=click.IntRange(FEWEST_ROOMS, MOST_ROOMS), default=12, show_default=True, help="Its size.")
@any_seed("The same seed and options give the same adventure.")
@click.option("--level", type=click.IntRange(1, 10), default=1, show_default=True, help="The party's level.")
@click.option("--theme", type=click.Choice(theme_names(), case_sensitive=False), help="If unset, the seed picks one.")
@click.option("--age", type=click.IntRange(0, OLDEST_AGE), default=0, help="Growth dice to roll when play begins.")
@FORCE
@json_of("the result")
def command(
    output: Path, rooms: int, seed: int, level: int, theme: str | None, age: int, force: bool, as_json: bool
) -> None:
    """Make a complete adventure from a seed."""
    refuse_to_overwrite(output, force)
    scenario = generate(seed, rooms, level, theme, age)
    write_file(output, dumps(scenario), force)
    if as_json:
        print_json({"file": output, "title": scenario.title, "seed": seed, "rooms": rooms, "level": level})
    else:
        say(f"{scenario.title}: {rooms} rooms for level {level}, from seed {seed}. {scenario.blurb}")
        say(f"Play it with: {as_typed('solo', 'play', output)}")
