"""`solo import`: turn another program's dungeon, monsters or tables into a scenario file."""

from pathlib import Path

import click

from solo.cli.options import FILE, FORCE, json_of
from solo.cli.output import as_typed, print_json, refuse_to_overwrite, say, write_file
from solo.errors import InputError
from solo.scenario.importing import import_file
from solo.scenario.writing import dumps, inline


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=FILE, required=True, help="The TOML file to write.")
@FORCE
@json_of("the summary")
def command(file: Path, output: Path, force: bool, as_json: bool) -> None:
    """Import a Watabou or donjon dungeon, SRD monsters, or random tables.

    The format is recognised from what is in FILE.
    """
    if file.exists() and output.exists() and file.samefile(output):
        raise InputError(f"{output} is the file being imported; choose another name for the output")
    refuse_to_overwrite(output, force)
    imported = import_file(file)
    scenario, summary = imported.scenario, imported.summary
    write_file(output, dumps(scenario), force)
    # Unary plus drops a Counter's zeros.
    accounts = {"converted": +summary.converted, "guessed": +summary.guessed, "kept_as_text": +summary.kept_as_text}
    if as_json:
        made = {"file": output, "format": imported.format, "title": scenario.title, "rooms": len(scenario.rooms)}
        print_json(made | {name: dict(account) for name, account in accounts.items()} | {"warnings": summary.warnings})
        return
    lines = [f"{scenario.title or file.name} ({imported.format})"]
    for name, account in accounts.items():
        if account:
            lines += [f"{name.replace('_', ' ').capitalize()}:", *(f"{n:>7}  {what}" for what, n in account.items())]
    lines += [f"Warning: {warning}" for warning in summary.warnings]
    playing, including = as_typed("solo", "play", output), f"include = [{inline(output.name)}]"
    use = f"Play it with: {playing}" if scenario.rooms else f"Use it with: {including}"
    say("\n".join([*lines, f"Wrote {output}. {use}"]))
