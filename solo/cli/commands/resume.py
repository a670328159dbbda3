"""`solo resume`: carry on."""

import click

from solo.cli.options import PLAIN, TURNS_AS_JSON
from solo.cli.playing import play
from solo.play import shelf
from solo.play.session import Session


@click.command()
@click.argument("file", required=False)
@PLAIN
@TURNS_AS_JSON
def command(file: str | None, plain: bool, as_json: bool) -> None:
    """Carry on with your last game, or with FILE: a save's path, or its name in `solo list`."""
    path = shelf.playable(shelf.find(file))
    session = Session.resume(path)
    shelf.remember(path)
    play(session, plain, as_json)
