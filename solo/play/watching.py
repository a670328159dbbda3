"""Live editing: notices that a scenario's files have been saved, and carries the game on in the new version."""

from pathlib import Path

from msgspec import json

from solo.errors import InputError
from solo.gm import step
from solo.gm.choices import choices
from solo.growth.ageing import age as aged
from solo.model.actions import Action
from solo.model.events import Absent
from solo.model.state import State
from solo.play.refitting import refitted
from solo.play.session import Session
from solo.play.turns import Turn
from solo.play.writer import Writer
from solo.rules.world import World
from solo.scenario import reading

_RELOAD = "@reload"


class Watcher(Writer):
    """Looks for an edit before each line."""

    def __init__(self, session: Session, scenario: str | Path, age: int | None = None) -> None:
        super().__init__(session)
        self._age = age
        self._main = reading.find(scenario)
        self._stamps = _stamps(reading.read(self._main).sources.paths)

    def submit(self, line: str) -> Turn:
        news = None
        if self._stamps != _stamps(list(self._stamps)) and not self._answers(line):
            self._decline()
            news = None if self._session.question else self._session.submit(_RELOAD)
        turn = super().submit(line)
        if news:
            turn.lines, turn.events = news.lines + turn.lines, news.events + turn.events
        return turn

    def _on_command(self, session: Session, line: str) -> bool:
        if line.strip().lower() != _RELOAD or session.question:
            return super()._on_command(session, line)
        try:
            self._reload()
        except InputError as error:
            session.game.emit("writer", text=f"{error}\nThe game goes on as it was before this edit.", faulty=True)
        else:
            self._last = None  # it belongs to the old version
            session.game.emit("writer", text=f"Reloaded {self._main.name}.")
        return True

    def _reload(self) -> None:
        session = self._session
        # Stamped before reading, so that a save made meanwhile is noticed next time.
        self._stamps = _stamps(list(self._stamps))
        edited = reading.read(self._main)
        self._stamps = _stamps(edited.sources.paths) | self._stamps
        old = session.game
        dice = old.world.scenario.age if old.state.epoch else self._age
        world = World(aged(edited.playable(), old.state.seed, dice).scenario)
        try:
            snapshot = json.encode(refitted(old, world))
            trial = step.restore(world, json.decode(snapshot, type=State), Absent())
            step.step(trial, Action("look"))
            list(choices(trial))
        except KeyError as error:
            raise InputError(f"The game in progress still needs {error}, which this edit removes.") from None
        # Earlier moments may not fit the new version, so undo stops here.
        session.history = [(session.history[-1][0], snapshot)]
        session.revise(world.scenario)


def _stamps(paths: list[Path]) -> dict[Path, tuple[int, int] | None]:
    def stamp(path: Path) -> tuple[int, int] | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    return {path: stamp(path) for path in paths}
