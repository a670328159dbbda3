"""The loop of play, at a terminal, in plain text or as JSON."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from solo.cli.output import print_json, printable, write_file
from solo.cli.pacing import Pacing
from solo.cli.rehearsal import rehearsal
from solo.dice.stream import Stream
from solo.errors import InputError
from solo.model.events import Event
from solo.narration.prose import narrate
from solo.play import shelf
from solo.play.program import controls, progress
from solo.play.session import Session
from solo.play.turns import Turn, as_json

Submit = Callable[[str], Turn]


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def settled_memory() -> Iterator[None]:
    """Hide all that is loaded so far from the garbage collector, which would walk a whole dungeon in mid-turn."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def play(
    session: Session, plain: bool = False, for_a_script: bool = False, submit: Submit | None = None,
    from_start: bool = False,
) -> bool:  # fmt: skip
    """Whether to go back to the start screen. `submit` stands in for the session's own, for a writer's tools."""
    going_back = False
    pacing = Pacing()

    def ready(turn: Turn) -> Turn:
        happened = turn.happened
        if "file" in happened or "ended" in happened:
            _finish(turn, session, happened)
        if not for_a_script:
            pacing.edit(turn, session.game, happened)
        return turn

    def take(line: str) -> Turn:
        nonlocal going_back
        turn = (submit or session.submit)(line)
        if going_back := from_start and "quit" in turn.happened and bool(session.game.state.ending):
            turn.lines = [each for each in turn.lines if each.event["type"] != "quit"]  # it says to run Solo again
        return ready(turn)

    with closing(session), settled_memory():
        ready(session.opening)
        if for_a_script:
            _for_a_script(session, take)
        elif plain or not at_a_terminal():
            _in_plain_text(session, take, spoken=plain)
        else:
            _on_screen(session, take)
    return going_back


def _finish(turn: Turn, session: Session, happened: set[str]) -> None:
    """Adds what only an interface does: writing the files asked for, and summing up at the end."""
    events = [_written(event) for event in turn.events if event["type"] == "file"]
    if session.game.state.ending and "ended" in happened:
        events.append(progress.expedition(session.game))
    turn.lines += narrate(events, Stream(0))


def _written(event: Event) -> Event:
    path = Path(os.path.expanduser(event["name"])) if event["name"] else shelf.unused(Path(event["usual"]))
    try:
        if os.path.lexists(path):
            raise InputError(f"{path} already exists, so choose another name")
        write_file(path, event["contents"])
    except (InputError, OSError, ValueError) as error:
        return {"type": "unwritten", "reason": str(error)}
    return {"type": "wrote", "name": str(path)}


def _farewell(session: Session) -> Turn:
    events = session.game.events = []
    controls.quit(session, "")
    return Turn(None, "done", narrate(events, Stream(0)), events)


def _lines() -> Iterator[str]:
    return (line.rstrip("\r\n") for line in sys.stdin)


def _for_a_script(session: Session, take: Submit) -> None:
    """Every line is answered, even after `quit`: a script ends the game by closing its input."""
    print_json(as_json(session.opening, session.game, session.choices()))
    for line in _lines():
        turn = take(line)
        print_json(as_json(turn, session.game, session.choices()))


def _in_plain_text(session: Session, take: Submit, spoken: bool) -> None:
    """No colour, wrapping or redrawing. For a screen reader, the map is `spoken` too."""

    def show(turn: Turn, echo: str = "") -> None:
        for line in turn.lines if spoken else ():
            if line.event["type"] == "map":
                line.text = _spoken_map(session)
        sys.stdout.write(printable(f"{echo}{turn.text}\n\n"))
        sys.stdout.flush()

    show(session.opening)
    typed = at_a_terminal()
    with suppress(EOFError, KeyboardInterrupt):
        for line in _typed_lines(rehearsal(session, str)) if typed else _lines():
            show(turn := take(line), "" if typed else f"> {line}\n")
            if "quit" in turn.happened:
                return
    if typed:
        print()
        show(_farewell(session))


def _typed_lines(chores: Iterator[object]) -> Iterator[str]:
    while True:
        print("> ", end="", flush=True)
        for _ in chores:  # the terminal holds whatever is typed meanwhile
            pass
        yield input()


def _spoken_map(session: Session) -> str:
    from solo.narration.maps.explored import spoken_map

    return "\n".join(spoken_map(session.game))


def _on_screen(session: Session, take: Submit) -> None:
    from solo.cli.screen import Screen

    screen = Screen()
    screen.show(session.opening)
    # The line editor is slow to load, so the player is prompted first. The terminal holds whatever they type.
    print("> ", end="", flush=True)
    from solo.cli.prompt import Prompt

    prompt = Prompt(session, rehearsal(session, screen.rows))
    print("\r", end="", flush=True)
    with suppress(EOFError, KeyboardInterrupt), prompt.keeping_keys(), settled_memory():  # the line editor too
        while True:
            for line in filter(str.strip, prompt.ask().splitlines()):
                screen.echo(line)
                session.table.window = screen.window
                screen.show(turn := take(line))
                if "quit" in turn.happened:
                    return
    screen.show(_farewell(session))
