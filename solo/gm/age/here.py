"""The growth in force where the party stands."""

from solo.growth.figures import YOUNG, Chance, Figures, in_force
from solo.growth.survey import Survey, survey_of
from solo.rules.game import Game

QUICK_TO_SURVEY = 50  # rooms


def figures(game: Game) -> Figures:
    """Nothing is in force outside the dungeon."""
    if game.room.mode != "dark":
        return YOUNG
    figures: Figures | None = game.world.figures
    if figures is None:
        figures = game.world.figures = in_force(game.world.scenario.growth)
    return figures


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
    times, of = chance
    return times > 0 and game.state.chance.die(of) <= times
