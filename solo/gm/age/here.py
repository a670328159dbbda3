"""The growth in force where the party stands."""

from solo.growth.figures import UNAGED, Chance, Figures, figures_at, in_force
from solo.growth.survey import Survey, survey_of
from solo.rules.game import Game


def figures(game: Game) -> Figures:
    """Nothing is in force outside the dungeon."""
    return in_force(game.world.scenario.growth) if game.room.mode == "dark" else figures_at(UNAGED)


def survey(game: Game) -> Survey:
    return survey_of(game.world.scenario, game.world)


def happens(game: Game, chance: Chance) -> bool:
    """A chance that is not in force draws no die, so a young dungeon plays as if growth did not exist."""
    return bool(chance) and game.state.chance.chance(*chance)
