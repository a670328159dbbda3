"""One playtest's setting, and one game played in it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from solo.gm import step
from solo.growth.ageing import age
from solo.language.commands import command
from solo.model.actions import Action
from solo.model.beings import Character
from solo.model.events import Absent, Question
from solo.model.scenario import Scenario
from solo.playtest.bots import driver
from solo.playtest.bots.mind import Mind
from solo.playtest.bots.styles import STYLES, Style
from solo.rules.game import Game
from solo.rules.world import world_of


class Trial(Struct, frozen=True):
    """What is being tested. With a seed, it settles a game completely."""

    scenario: Scenario
    style: str = "cautious"
    age: int | None = None
    party: tuple[Character, ...] = ()
    passwords: frozenset[str] = frozenset()


@contextmanager
def uncollected() -> Iterator[None]:
    """Put off garbage collection during a game. Nearly all that it makes lives to its end, and then dies young."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Runner:
    """Plays a trial's games, keeping what they have in common."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self._world = world_of(trial.scenario)

    def play(self, seed: int) -> tuple[Mind, int]:
        """The bot at the end of its game, and the steps that it took."""
        mind = self._seat(Mind(STYLES[self.trial.style], seed, self.trial.passwords), seed)
        return mind, driver.play(mind)

    def script(self, seed: int) -> tuple[Mind, list[str]]:
        """The same game, as the lines that a player would type to play it."""
        mind = _Stenographer(STYLES[self.trial.style], seed, self.trial.passwords)
        self._seat(mind, seed)
        driver.play(mind, mind.resolve)
        return mind, mind.lines

    def _seat(self, mind: Mind, seed: int) -> Mind:
        world = self._world.aged_into(age(self.trial.scenario, seed, self.trial.age).scenario)
        mind.game = step.begin(world, seed, Absent(), self.trial.party, narrated=False)
        mind.game.player = mind
        return mind


class _Stenographer(Mind):
    def __init__(self, style: Style, seed: int, passwords: frozenset[str]) -> None:
        super().__init__(style, seed, passwords)
        self.lines: list[str] = []

    def resolve(self, game: Game, action: Action) -> None:
        step.plan(game, action)  # a refused action is no part of the game
        self.lines.append(command(game, action))
        step.step(game, action)

    def answer(self, question: Question) -> str:
        answer = super().answer(question)
        if question.kind != "aside":
            has_default = question.read and question.read(answer) is None  # which a player takes by agreeing
            self.lines.append("yes" if has_default else answer)
        return answer
