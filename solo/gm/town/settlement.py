"""The town or camp where the party is staying."""

from functools import partial

from solo import content
from solo.rules.country import CAMP
from solo.rules.game import Game

figures = partial(content.data, "town")


def in_camp(game: Game) -> bool:
    return game.state.room == CAMP.id


def storeroom(game: Game) -> str:
    """The holder of what is stored in this place."""
    return f"#stored:{game.state.room}"
