"""The growth in force where the party stands."""

from solo.growth.figures import UNAGED, Chance, Figures, figures_at, in_force
from solo.growth.survey import Survey, survey_of
from solo.rules.game import Game

QUICK_TO_SURVEY = 50  # rooms


def figures(game: Game) -> Figures:
    """Nothing is in force outside the dungeon."""
    return in_force(game.world.scenario.growth) if game.room.mode == "dark" else figures_at(UNAGED)


def survey(game: Game) -> Survey:
    return survey_of(game.world.scenario, game.world)


def prepare(game: Game) -> None:
    """Survey a large dungeon while the game is loading, so that no turn has to."""
    scenario = game.world.scenario
    if len(scenario.rooms) > QUICK_TO_SURVEY:
        figures = in_force(scenario.growth)
        if figures.mechanisms_fail or figures.traps_rearmed:
            _ = survey(game).zones


def happens(game: Game, chance: Chance) -> bool:
    """A chance that is not in force draws no die, so a young dungeon plays as if growth did not exist."""
    return bool(chance) and game.state.chance.chance(*chance)
