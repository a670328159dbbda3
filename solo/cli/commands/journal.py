"""`solo journal`: a saved game's story, as Markdown."""

from contextlib import closing
from pathlib import Path

import click

from solo.cli.options import FILE, FORCE
from solo.cli.output import say, write_file
from solo.play import shelf
from solo.play.program.journal import as_markdown
from solo.play.saves import Save


@click.command()
@click.argument("file", required=False)
@click.option("-o", "--output", type=FILE, help="The file to write, in place of printing.")
@FORCE
def command(file: str | None, output: Path | None, force: bool) -> None:
    """Give the journal of your last game, or of the save FILE, as Markdown."""
    with closing(Save(shelf.find(file))) as save:
        story = as_markdown(save.read().journal)
    if output:
        write_file(output, story, force)
    say(f"Wrote {output}." if output else story.rstrip())
