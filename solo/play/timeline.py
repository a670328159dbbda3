"""A game's past: its recent moments, its journal, and the file that holds them."""

from msgspec import json

from solo.gm import step
from solo.model.events import Player
from solo.model.scenario import Scenario
from solo.model.state import State
from solo.play.saves import MOMENTS_KEPT, Entry, Moment, Save, Summary
from solo.rules.game import Game
from solo.rules.world import World

_STATE = json.Decoder(State)


def snapshot_of(game: Game) -> bytes:
    return json.encode(game.state)


class Timeline:
    """The part of a `Session` that keeps turns, and knows nothing of how they are played."""

    def __init__(self, worlds: dict[int, World], save: Save | None, source: str) -> None:
        self.save, self.source = save, source
        self.history: list[tuple[Moment, bytes]] = []
        self.journal: list[Entry] = []
        self._worlds = worlds  # by epoch
        self._unsaved: dict[int, Scenario] = {}

    def close(self) -> None:
        if self.save:
            self.save.close()

    def _adopt(self, epoch: int, world: World) -> None:
        self._worlds[epoch], self._unsaved[epoch] = world, world.scenario

    def _game_at(self, snapshot: bytes, player: Player, like: Game | None = None) -> Game:
        state = _STATE.decode(snapshot)
        return step.restore(self._worlds[state.epoch], state, player, like=like)

    def _amend(self, moment: Moment, game: Game) -> None:
        self.history = [*self.history[:-1], (moment, snapshot_of(game))]

    def _keep(self, game: Game, moment: Moment, snapshot: bytes, entries: list[Entry]) -> None:
        """Make this the latest moment: on disk first, so that a failed save leaves memory as it was."""
        state = game.state
        if game.world is not self._worlds.get(state.epoch):  # the game is new, or its dungeon has aged again
            self._adopt(state.epoch, game.world)
        if self.save:
            title, names = game.world.scenario.title, [member.name for member in game.party]
            summary = Summary(title, game.room.name, state.seconds, names, state.ending, self.source)
            self.save.write(moment, snapshot, summary, entries, self._unsaved)
        replaces = self.history and self.history[-1][0].number == moment.number
        self.history = self.history[-MOMENTS_KEPT - 1 : -1] if replaces else self.history[-MOMENTS_KEPT:]
        self.history.append((moment, snapshot))
        self.journal += entries
        self._unsaved = {}

    def _forget_undone_entries(self) -> None:
        """The player's own notes belong to moment 0, and stay."""
        start, latest = len(self.journal), self.history[-1][0].number
        while start and not 0 < self.journal[start - 1].moment <= latest:
            start -= 1
        self.journal[start:] = [note for note in self.journal[start:] if not note.moment]
