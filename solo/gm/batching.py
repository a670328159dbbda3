"""Telling one deed done to several things as one deed."""

from solo.model.things import Thing
from solo.rules.game import Game


def with_those_just_told(game: Game, type: str, things: list[Thing]) -> list[Thing]:
    """Take back the last event if it is of this type, so that "sell my torches" is told as one sale."""
    return [*game.events.pop()["things"], *things] if game.events and game.events[-1]["type"] == type else things
