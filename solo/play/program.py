"""Commands to the program. They take no time, and leave a waiting question waiting."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solo.gm import describing, words
from solo.model.events import Refusal
from solo.narration import nouns

if TYPE_CHECKING:
    from solo.play.session import Session

Command = Callable[["Session", str], None]
COMMANDS: dict[str, Command] = {}
"""By verb. Each is given the rest of the line, and emits events on the session's game."""

MOST_HINTS = 12


def command(*verbs: str) -> Callable[[Command], Command]:
    def register(run: Command) -> Command:
        COMMANDS.update(dict.fromkeys(verbs, run))
        return run

    return register


@command("inventory")
def inventory(session: "Session", _: str) -> None:
    game = session.game
    for member in game.party:
        if things := game.contents(member):
            listed = nouns.joined(nouns.grouped(things, definitely=False))
            game.emit("listed", text=f"{member.name} ({member.load:g} of {member.stats.slots} slots): {listed}.")
    game.emit("listed", text=f"Purse: {nouns.money(game.state.copper)}.")


@command("hint")
def hint(session: "Session", _: str) -> None:
    session.game.emit("hint", choices=session.choices()[:MOST_HINTS] or ["undo", "journal", "quit"])


@command("why")
def why(session: "Session", _: str) -> None:
    for text in session.history[-1][0].why or ["The GM has not had to rule on anything yet."]:
        session.game.emit("ruled", text=text)


@command("exits")
def exits(session: "Session", _: str) -> None:
    describing.exits(session.game)


@command("note")
def note(session: "Session", text: str) -> None:
    if not text.strip():
        raise Refusal("needs_target", verb="note")
    session.note(text.strip())
    session.game.emit("noted")


@command("control")
def control(session: "Session", name: str) -> None:
    game = session.game
    named = [member for member in game.party if words.mentions(name, member.name)]
    for member in named or game.party[1:]:
        member.steered = not member.steered
        game.emit("steering", how="on" if member.steered else "off", who=member)


@command("dice")
def own_dice(session: "Session", _: str) -> None:
    session.table.own_dice = not session.table.own_dice
    session.game.emit("own_dice", how="on" if session.table.own_dice else "off")
