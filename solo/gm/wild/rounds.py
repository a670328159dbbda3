"""The round of the Wild: weather, the party's activity, character actions, and then the encounter check.

The weather is rolled as a round closes, so the player knows it before choosing the next activity.
"""

from solo import content
from solo.gm import creatures, wanderers
from solo.gm.wild import land, supplies
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import DAY, HOUR, WATCH, Check
from solo.rules import conditions, gear, rolls
from solo.rules.game import Game

LARGEST_BAND = 6


def pass_time(game: Game, seconds: int) -> None:
    game.state.seconds += seconds
    for member in game.party:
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


def is_interrupted(game: Game) -> bool:
    state = game.state
    return bool(state.fight or state.danger or state.ending or game.failed) or not game.standing()


def close(game: Game, camped: bool = False, safe: bool = False) -> None:
    """End the round: fatigue, the day's meal, the coming weather, and the encounter check."""
    journey = game.state.journey
    pass_time(game, WATCH - journey.marched * HOUR)
    journey.rounds += 1
    if not camped:
        _tire(game)
    if (hex := land.here(game)) and supplies.has_water(game, hex):
        supplies.refill(game)
    if journey.rounds % (DAY // WATCH) == 0 and game.room.mode == "wild":
        supplies.take_meal(game)
    old, roll = land.weather(game), shift_weather(game)
    trend = "holds" if journey.weather == old else "worsens" if journey.weather > old else "eases"
    game.emit("weather", how=land.weather_name(game), roll=roll, trend=trend, level=journey.weather)
    if not (safe or game.room.safe or game.state.fight or game.state.ending) and game.room.mode == "wild":
        _check_for_encounter(game, camped)
    begin_afresh(game)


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


def watcher(game: Game) -> Actor | None:
    return next((member for member in game.standing() if member.id == game.state.journey.watcher), None)


def _check_for_encounter(game: Game, camped: bool) -> None:
    state, figures = game.state, land.figures()
    sides = figures["encounter_die_with_fire" if camped and gear.tagged(game, "campfire") else "encounter_die"]
    roll, forced = state.tension.die(sides), state.forced_pool
    state.forced_pool = ""
    met = forced in ("danger", "encounter") if forced else roll == 1
    game.emit("encounter_check", how="met" if met else "quiet", roll=roll, sides=sides)
    if not met:
        return
    sudden = forced == "encounter" if forced else not _sees_it_coming(game)
    if "wilds" in game.world.scenario.tables or game.room.encounters:
        wanderers.come(game, sudden, game.room.encounters or "wilds")
    elif natives := _natives(game):
        wanderers.approach(game, natives, sudden)


def _sees_it_coming(game: Game) -> bool:
    if game.state.journey.scouted:
        return True
    sentry = watcher(game)
    check = Check(("wisdom",), land.figures()["notice_on_watch" if sentry else "notice"], ("hearing",))
    return rolls.passes(game, sentry or rolls.best_suited(game, check), check, "notice trouble")


def _natives(game: Game) -> list[Actor]:
    """For a scenario with no table: creatures of this terrain, with about as many hit dice as the party has."""
    strength = sum(member.stats.scores["level"] for member in game.party)
    toughest = min(strength, game.hero.stats.scores["level"] + 1)
    ground = land.terrain(game, land.here(game)).id
    fitting = {
        id: kind["tags"]
        for id, kind in content.data("bestiary").items()
        if kind["hit_dice"] <= toughest and "boss" not in kind["tags"] and "plant" not in kind["tags"]
    }
    kinds = [id for id, tags in fitting.items() if ground in tags] or [id for id in fitting if "mundane" in fitting[id]]
    kind = game.state.chance.pick(kinds)
    most = min(LARGEST_BAND, strength // max(1, content.BESTIARY[kind].hit_dice))
    alone = content.BESTIARY[kind].attitude in ("neutral", "friendly")
    return creatures.spawn(game, kind, 1 if alone else game.state.chance.die(max(1, most)))
