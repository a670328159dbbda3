"""Picking pockets."""

from msgspec import structs

from solo.gm import creatures, tasks
from solo.gm.verb import PEACE, Verb
from solo.gm.verbs import carrying
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import ATTITUDES, Check
from solo.model.things import Thing
from solo.rules import rolls
from solo.rules.game import Game

DIFFICULTY = 14  # before the mark's Wisdom


def _mark(game: Game, action: Action) -> Actor:
    mark = carrying.keeper(game, carrying.thing_of(action))
    assert mark
    return mark


def _roll(mark: Actor) -> Check:
    return Check(("dexterity",), DIFFICULTY + mark.stats.scores["wisdom"], ("stealth",))


class Theft(Verb):
    """It is not called "steal", which is left free for writers' triggers."""

    names = ("theft",)
    modes = PEACE
    takes = (Thing,)
    needs_target = True

    def instead(self, game: Game, action: Action) -> Action | None:
        return None if carrying.keeper(game, carrying.thing_of(action)) else structs.replace(action, verb="take")

    def check(self, game: Game, action: Action) -> None:
        if "caught a thief" in (mark := _mark(game, action)).memory:
            raise Refusal("on_guard", who=mark)

    def as_agreed(self, game: Game, action: Action) -> Action | None:
        mark = _mark(game, action)
        thief = tasks.doer(game, action, check := _roll(mark))
        terms = {"ability": "dexterity", "difficulty": rolls.difficulty_of(check), "noisy": False, "time": "a move"}
        stakes = {"gain": "it is yours, and nobody is the wiser", "risk": "you are caught in the act"}
        return structs.replace(action, actor=thief) if game.confirm("ruling", who=thief, **terms, **stakes) else None

    def resolve(self, game: Game, action: Action) -> None:
        mark, unseen = _mark(game, action), ["being unseen"] * game.state.sneaking
        thief, lifted = tasks.attempt(game, action, _roll(mark), "pick a pocket", mighty=unseen, stakes=True)
        if lifted:
            game.failed = not carrying.pick_up(game, carrying.thing_of(action), thief)
            return
        game.emit("caught_stealing", who=mark, thief=thief)
        game.state.sneaking = False
        creatures.remember(mark, "caught a thief")
        cooler = min(ATTITUDES.index(mark.attitude) - 1, ATTITUDES.index("wary"))
        creatures.set_attitude(game, creatures.band(game, mark), ATTITUDES[max(0, cooler)])
