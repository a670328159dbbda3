"""The round of the Wild: weather, the party's activity, character actions, and then the encounter check.

The weather is rolled as a round closes, so the player knows it before choosing the next activity.
"""

from solo.gm import flames
from solo.gm.wild import encounters, land, supplies
from solo.model.events import Refusal
from solo.model.terms import DAY, HOUR, WATCH
from solo.rules import conditions
from solo.rules.game import Game

SHORT_STEP = 2  # hours


def pass_time(game: Game, seconds: int) -> None:
    game.state.seconds += seconds
    if seconds >= HOUR and game.state.burning:
        flames.save_for_later(game)
    for member in game.party:
        if member.conditions:
            conditions.expire(game, member)


def check_weather(game: Game) -> None:
    if land.weather_is(game, "impossible"):
        raise Refusal("tempest", remedy="camp" if game.mode == "wild" else "rest")


def shift_weather(game: Game) -> int:
    """Move the weather one step toward a d6, and give the roll."""
    old, roll = land.weather(game), game.state.chance.die(6)
    game.state.journey.weather = old + (roll > old) - (roll < old)
    return roll


def is_tired(game: Game) -> bool:
    return bool(game.state.journey.awake >= land.figures()["rounds_awake"])


def is_mealtime(game: Game) -> bool:
    """Whether the round that closed last was the last of a day."""
    return game.state.journey.rounds % (DAY // WATCH) == 0


def is_interrupted(game: Game) -> bool:
    state = game.state
    return bool(state.fight or state.danger or state.ending or game.failed) or not game.standing()


def close(game: Game, camped: bool = False, safe: bool = False, tiring: bool = True) -> None:
    """End the round: fatigue, the day's meal, the coming weather, and the encounter check."""
    journey = game.state.journey
    pass_time(game, WATCH - journey.marched * HOUR)
    journey.rounds += 1
    if tiring and not camped:
        _tire(game)
    if hex := land.here(game):
        supplies.draw_water(game, hex)
    if is_mealtime(game) and game.room.mode == "wild":
        supplies.take_meal(game)
    old, roll = land.weather(game), shift_weather(game)
    trend = "holds" if journey.weather == old else "worsens" if journey.weather > old else "eases"
    game.emit("weather", how=land.weather_name(game), roll=roll, trend=trend, level=journey.weather)
    if not safe:
        encounters.check(game, moving=not camped, camped=camped)
    begin_afresh(game)


def see_out_the_march(game: Game, resting: bool = False) -> bool:
    """A round has one activity and a short step, so a longer march has to end first. False if that brings trouble."""
    if game.state.journey.marched <= SHORT_STEP:
        return True
    game.emit("camped", how="round_over")
    close(game, tiring=not resting)
    if is_interrupted(game) and not game.state.ending:
        game.emit("camped", how="put_off")
    return not is_interrupted(game)


def begin_afresh(game: Game) -> None:
    journey = game.state.journey
    journey.marched, journey.acted, journey.on_course, journey.scouted = 0, [], False, False


def _tire(game: Game) -> None:
    if is_tired(game):
        game.emit("fatigue", how="spent")
        for member in supplies.eaters(game):
            supplies.exhaust(game, member)
    game.state.journey.awake += 1
    if game.state.journey.awake == land.figures()["rounds_awake"] and game.room.mode == "wild":
        game.emit("fatigue", how="tired")
