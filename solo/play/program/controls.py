"""Who plays whom, who rolls, saving and stopping."""

from contextlib import suppress
from typing import TYPE_CHECKING

from solo.gm import words
from solo.play import shelf
from solo.play.program.registry import command
from solo.play.saves import SaveError

if TYPE_CHECKING:
    from solo.play.session import Session


@command("control")
def control(session: "Session", name: str) -> None:
    game = session.game
    named = [member for member in game.party if words.mentions(name, member.name)]
    for member in named or game.party[1:]:
        member.steered = not member.steered
        game.emit("steering", how="on" if member.steered else "off", who=member)
    if not named and len(game.party) == 1:
        game.emit("steering", how="nobody")


@command("dice")
def own_dice(session: "Session", _: str) -> None:
    session.table.own_dice = not session.table.own_dice
    session.game.emit("own_dice", how="on" if session.table.own_dice else "off")


@command("save")
def save(session: "Session", name: str) -> None:
    if session.save and name.strip():
        session.save.copy_to(path := shelf.named_path(name))
        session.game.emit("saved", how="named", name=path.stem)
    else:
        session.game.emit("saved", how="already" if session.save else "never")


@command("quit")
def quit(session: "Session", _: str) -> None:
    game, save = session.game, session.save
    if save and not save.is_in_place():
        with suppress(SaveError):
            save.copy_to(path := shelf.new_path(game.world.scenario.title))
            game.emit("quit", how="rescued", name=path.stem)
            return
        save = None
    game.emit("quit", how="ended" if game.state.ending else "saved" if save else "unsaved")
