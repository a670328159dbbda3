"""Puts the writer's commands, live editing and recording between the player and a game."""

from pathlib import Path

from solo.cli.output import write_file
from solo.cli.playing import Submit
from solo.errors import InputError
from solo.narration.prose import Line
from solo.play.recording import Recorder
from solo.play.session import Session
from solo.play.turns import Turn
from solo.play.watching import Watcher
from solo.play.writer import Writer


def for_a_writer(session: Session, watch: bool, age: int | None) -> Submit:
    return (Watcher(session, session.source, age) if watch else Writer(session)).submit


def recorded(submit: Submit, recorder: Recorder, path: Path) -> Submit:
    """The file is written afresh after each turn, so that it is whole however the game stops."""

    def submit_and_record(line: str) -> Turn:
        turn = submit(line)
        recorder.note(turn)
        try:
            write_file(path, recorder.text, force=True)
        except InputError as error:
            turn.lines.append(Line("refusal", f"The recording is behind the game: {error}.", {"type": "unrecorded"}))
        return turn

    return submit_and_record
