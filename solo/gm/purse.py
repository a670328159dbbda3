"""Prices, and whether the party's purse can meet them."""

from solo.model.events import Refusal
from solo.rules import gear
from solo.rules.game import Game


def copper(silver: float) -> int:
    return round(silver * gear.COPPER_PER_SILVER)


def check_purse(game: Game, cost: int, credit: int = 0) -> None:
    if cost > game.state.copper + credit:
        raise Refusal("cannot_afford", cost=cost, purse=game.state.copper)
