"""`solo journal`: a saved game's story, as Markdown."""

from contextlib import closing
from pathlib import Path

import click

from solo.cli.options import FORCE
from solo.cli.output import printable, write_file
from solo.play import shelf
from solo.play.program.journal import as_markdown
from solo.play.saves import Save


@click.command()
@click.argument("file", required=False)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file to write, in place of printing.")
@FORCE
def command(file: str | None, output: Path | None, force: bool) -> None:
    """Give the journal of your last game, or of the save FILE, as Markdown."""
    with closing(Save(shelf.find(file))) as save:
        story = as_markdown(save.read().journal)
    if output:
        write_file(output, story, force)
    click.echo(printable(f"Wrote {output}." if output else story.rstrip()))
