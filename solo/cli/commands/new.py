"""`solo new`: start a scenario from a small example."""

import string
from pathlib import Path

import click

from solo import content
from solo.cli.options import FILE, FORCE
from solo.cli.output import as_typed, printable, refuse_to_overwrite, say, write_file
from solo.errors import InputError
from solo.scenario.writing import inline

_STARTER = content.FOLDER / "starter"


@click.command()
@click.argument("file", type=FILE)
@FORCE
def command(file: Path, force: bool) -> None:
    """Write a small, commented scenario to FILE, and a walkthrough beside it."""
    if file.name in ("", ".."):
        raise InputError("name the file to write, such as mill.toml")
    scenario = file if file.suffix.lower() == ".toml" else file.with_name(f"{file.name}.toml")
    walkthrough = scenario.with_suffix(".walk")
    for path in (scenario, walkthrough):
        refuse_to_overwrite(path, force)
    title = string.capwords(scenario.stem.replace("-", " ").replace("_", " ")) or "Untitled"
    name = printable(as_typed(scenario.name))
    text = (_STARTER / "scenario.toml").read_text(encoding="utf-8")
    write_file(scenario, text.replace("FILE", name.replace("\n", " ")).replace('"TITLE"', inline(title)), force)
    write_file(walkthrough, (_STARTER / "scenario.walk").read_text(encoding="utf-8"), force)
    say(f"Wrote {scenario} and {walkthrough}.")
    say(f"Open it in a text editor, and play it as you write: {as_typed('solo', 'play', scenario, '--watch')}")
