"""`solo age`: roll the growth dice for a scenario and list what they change."""

import re
from itertools import groupby
from pathlib import Path

import click

from solo.cli.options import FILE, FORCE, any_seed, json_of
from solo.cli.output import as_typed, print_json, refuse_to_overwrite, say, write_file
from solo.errors import InputError
from solo.growth.ageing import Aged, age, age_further
from solo.scenario.reading import load


@click.command()
@click.argument("scenario")
@click.option("--age", "count", type=int, help="How many growth dice to roll. If unset, the scenario's own age.")
@click.option("--dice", help="Your own dice, such as 6,6,5.")
@any_seed("The same seed and dice give the same dungeon, here and in play.")
@click.option("--more", is_flag=True, help="Add the dice to a scenario that is already aged.")
@click.option("-o", "--output", type=FILE, help="Write the aged scenario to this file.")
@FORCE
@json_of("the levels and changes")
def command(
    scenario: str,
    count: int | None,
    dice: str | None,
    seed: int,
    more: bool,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Age a dungeon and list the changes."""
    if count is not None and dice is not None:
        raise click.UsageError("Give --age or --dice, but not both.")
    if output:
        refuse_to_overwrite(output, force)
    faces = None if dice is None else _faces(dice)
    original = load(scenario)
    if more and original.growth.aged:
        aged = age_further(original, seed, 1 if count is None else count, faces)
    else:
        aged = age(original, seed, count, faces)
        if original.growth.aged:
            click.echo("This scenario is already aged, so it is unchanged. Add --more to age it further.", err=True)
    if output:
        from solo.scenario.writing import dumps

        write_file(output, dumps(aged.scenario), force)
    if as_json:
        print_json({"levels": aged.levels, "changes": aged.changes, "dice": aged.dice, "seed": seed, "file": output})
    else:
        say("\n".join(_listing(aged, seed, output)))


def _faces(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch(r"-?[0-9]{1,9}", word) for word in words):
        raise InputError(f"cannot read the dice '{text[:60]}'; write numbers from 1 to 6, such as 6,6,5")
    return [int(word) for word in words]


def _listing(aged: Aged, seed: int, output: Path | None) -> list[str]:
    rolled = f"Dice: {' '.join(map(str, aged.dice))} (seed {seed})" if aged.dice else "No dice rolled"
    levels = ", ".join(f"{category.title()} {level}" for category, level in aged.levels.items() if level)
    lines = [aged.scenario.title, rolled, levels or "No growth: the dungeon is as it was written."]
    for (category, level), changes in groupby(aged.changes, key=lambda change: (change.category, change.level)):
        first, *rest = changes
        lines += ["", f"{category.title()} {level}: {first.text}", *(f"  - {change.text}" for change in rest)]
    return [*lines, "", f"Play it with: {as_typed('solo', 'play', output)}"] if output else lines
