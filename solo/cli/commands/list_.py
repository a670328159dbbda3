"""`solo list`: shipped adventures and saved games."""

import click
from msgspec import structs

from solo.cli.options import json_of
from solo.cli.output import print_json, tell
from solo.cli.start import described
from solo.play import shelf
from solo.play.saves import SaveError
from solo.scenario.reading import load, shipped


@click.command()
@json_of("the lists")
def command(as_json: bool) -> None:
    """List the shipped adventures and your saved games."""
    scenarios = {name: load(path) for name, path in shipped().items()}
    faults: list[SaveError] = []
    saves = list(shelf.saved_games(faults.append))
    if as_json:
        print_json(
            {
                "scenarios": [
                    {"name": name, "title": each.title, "rooms": len(each.rooms), "blurb": each.blurb}
                    for name, each in scenarios.items()
                ],
                "saves": [
                    {"name": each.path.stem, "file": each.path, "named": each.named, **structs.asdict(each.summary)}
                    for each in saves
                ],
            }
        )
        return
    tell("Adventures (solo play NAME)")
    for name, each in scenarios.items():
        tell(f"  {name}: {each.title}, {len(each.rooms)} rooms. {each.blurb}")
    names: set[str] = set()
    tell("\nSaved games (solo resume NAME)" if saves or faults else "\nNo saved games yet.")
    for saved in saves:  # the latest of one name is the one that answers to it
        tell(f"  {saved.path if saved.path.stem in names else saved.path.stem}: {described(saved)}")
        names.add(saved.path.stem)
    for fault in faults:
        tell(f"  {fault}")
