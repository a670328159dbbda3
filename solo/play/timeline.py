"""A game's past: its recent moments, its journal, and the file that holds them."""

from collections.abc import Container, Iterator
from contextlib import suppress

from msgspec import Struct, json

from solo.gm import step
from solo.language.reading import read
from solo.model.events import Player
from solo.model.scenario import Scenario
from solo.model.state import State
from solo.play import declaring, telling
from solo.play.saves import MOMENTS_KEPT, Entry, Moment, Save, Summary
from solo.play.table import Table, Unanswered
from solo.rules.game import Game
from solo.rules.world import World

MOST_EVENTS_RETRACED = 20
_STATE = json.Decoder(State)


class Trail(Struct, gc=False):
    """The way to a state from the last snapshot, which is far cheaper to keep than another, and is seldom needed."""

    before: "Kept"
    moment: Moment
    events: int  # how much there is to play again


Kept = bytes | Trail


def snapshot_of(game: Game) -> bytes:
    return json.encode(game.state)


class Timeline:
    """The part of a `Session` that keeps turns, and goes back to them."""

    def __init__(self, worlds: dict[int, World], save: Save | None, source: str) -> None:
        self.save, self.source = save, source
        self.history: list[tuple[Moment, Kept]] = []
        self.journal: list[Entry] = []
        self._worlds = worlds  # by epoch
        self._unsaved: dict[int, Scenario] = {}

    def close(self) -> None:
        if self.save:
            self.save.close()

    def state_at(self, at: int) -> State:
        """A copy of the state at one of the moments in `history`."""
        kept = self.history[at][1]
        return _STATE.decode(kept) if isinstance(kept, bytes) else self._game_at(at, Table()).state

    def _adopt(self, epoch: int, world: World) -> None:
        self._worlds[epoch], self._unsaved[epoch] = world, world.scenario

    def _game_at(self, at: int, player: Player, like: Game | None = None) -> Game:
        moment, kept = self.history[at]
        steps: list[Moment] = []
        while isinstance(kept, Trail):
            steps.insert(0, kept.moment)
            kept = kept.before
        state = _STATE.decode(kept)
        game = step.restore(self._worlds[state.epoch], state, player, like=like)
        if steps:
            _retrace(game, steps)
            self.history[at] = moment, snapshot_of(game)
        return game

    def _accepted(self, replies: dict[str, dict[int, str]], program_verbs: Container[str]) -> Iterator[str]:
        """The replies with whose answers the latest line would escape refusal. They are tried on a copy of the game."""
        game, table = None, Table()
        table.own_dice = self.history[-2][0].own_dice
        for reply, answers in replies.items():
            game = game or self._game_at(-2, table)
            referents, changes = dict(game.state.referents), game.changes
            table.sit_down(answers, game.events)
            declarations = read(game, self.history[-1][0].line)
            # A copy cannot be given commands to the program, and so would not be asked the same questions.
            untestable = any(each.verb in program_verbs for each in declarations)
            if untestable or declaring.goes_ahead(game, declarations, table):
                yield reply
            game.state.referents = referents
            if game.changes != changes:  # most answers are judged before any deed is done, and a copy is slow to make
                game = None

    def _trail_to(self, moment: Moment, events: int, start: int = -1) -> Trail | None:
        """For a plain command, played from that moment of `history`. A save has a snapshot of every moment."""
        before = self.history[start][1]
        events += before.events if isinstance(before, Trail) else 0
        return None if self.save or events > MOST_EVENTS_RETRACED else Trail(before, moment, events)

    def _amend(self, moment: Moment, game: Game) -> None:
        self.history = [*self.history[:-1], (moment, snapshot_of(game))]

    def _keep(self, game: Game, moment: Moment, kept: Kept, entries: list[Entry]) -> None:
        """Make this the latest moment: on disk first, so that a failed save leaves memory as it was."""
        state = game.state
        if game.world is not self._worlds.get(state.epoch):  # the game is new, or its dungeon has aged again
            self._adopt(state.epoch, game.world)
        if self.save:
            assert isinstance(kept, bytes)
            title, names = game.world.scenario.title, [member.name for member in game.party]
            summary = Summary(title, game.room.name, state.seconds, names, state.ending, self.source)
            oldest = max(moment.number - MOMENTS_KEPT, self.history[0][0].number if self.history else 0)
            self.save.write(moment, kept, summary, entries, self._unsaved, oldest)
        replaces = self.history and self.history[-1][0].number == moment.number
        self.history = self.history[-MOMENTS_KEPT - 1 : -1] if replaces else self.history[-MOMENTS_KEPT:]
        self.history.append((moment, kept))
        self.journal += entries
        self._unsaved = {}

    def _forget_undone_entries(self) -> None:
        """The player's own notes belong to moment 0, and stay."""
        start, latest = len(self.journal), self.history[-1][0].number
        while start and not 0 < self.journal[start - 1].moment <= latest:
            start -= 1
        self.journal[start:] = [note for note in self.journal[start:] if not note.moment]


def _retrace(game: Game, moments: list[Moment]) -> None:
    player, game.player = game.player, (table := Table())
    for moment in moments:
        table.sit_down(moment.answers, game.events)
        with suppress(Unanswered):
            declaring.play(game, read(game, moment.line), lambda _: False)
        # The state notes what has been explained.
        telling.tell(game, table.news(), moment.number, with_tip=not moment.waiting)
        game.events = []
    game.player = player
