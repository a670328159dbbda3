"""What the party meets in the Wild: wandering creatures, and the hazards of the country itself."""

from typing import Any

from solo import content
from solo.gm import creatures, effects, wanderers
from solo.gm.combat import field
from solo.gm.effects.cause import Cause
from solo.gm.when import holds
from solo.gm.wild import land
from solo.model.caching import per_record
from solo.model.convert import read_strictly
from solo.model.effects import Row
from solo.model.state import Actor
from solo.model.terms import Check
from solo.rules import gear, rolls
from solo.rules.game import Game

LARGEST_BAND = 6


def watcher(game: Game) -> Actor | None:
    if not (id := game.state.journey.watcher):
        return None
    return next((member for member in game.standing() if member.id == id), None)


def check(game: Game, moving: bool, camped: bool = False) -> None:
    """Low on the die brings creatures. Its top face is a hazard, for a party that is on the move in rough country."""
    state, odds = game.state, land.figures()["encounter"]
    if game.room.safe or state.fight or state.ending or game.room.mode != "wild":
        return
    rough = moving and (hex := land.here(game)) and land.terrain(game, hex).id not in odds["tame_ground"]
    chance = odds["rough" if rough else "quiet"] - bool(camped and gear.tagged(game, "campfire"))
    roll, forced = state.tension.die(odds["die"]), state.forced_pool
    state.forced_pool = ""
    met = forced in ("danger", "encounter") if forced else roll <= chance
    hazard = forced == "setback" if forced else roll == odds["die"] and rough
    how = "met" if met else "quiet" if not hazard else "skirted" if state.journey.scouted else "hazard"
    game.emit("encounter_check", how=how, roll=roll, sides=odds["die"], chance=chance)
    if how == "hazard":
        _befall(game)
    elif met:
        _meet(game, sudden=forced == "encounter" if forced else not _sees_it_coming(game))


@per_record
def _row_of(hazard: dict[str, Any]) -> Row:
    return read_strictly(Row, hazard["then"])


def _befall(game: Game) -> None:
    ground = land.terrain(game, land.here(game)).id
    local = [_row_of(each) for each in land.figures()["hazards"] if "ground" not in each or ground in each["ground"]]
    rows = [row for row in local if holds(game, row.when)]
    effects.apply(game, (game.state.chance.pick(rows),), Cause(game.hero, game.standing(), name="the Wild"))
    game.failed |= len(game.standing()) < len(game.party)


def _meet(game: Game, sudden: bool) -> None:
    if "wilds" in game.world.scenario.tables or game.room.encounters:
        wanderers.come(game, sudden, game.room.encounters or "wilds")
    elif game.state.danger:
        wanderers.arrive(game)
    elif natives := _natives(game):
        wanderers.approach(game, natives, sudden)


def _sees_it_coming(game: Game) -> bool:
    if game.state.journey.scouted:
        return True
    sentry = watcher(game)
    notice = Check(("wisdom",), land.figures()["notice_on_watch" if sentry else "notice"], ("hearing",))
    return rolls.passes(game, sentry or rolls.best_suited(game, notice), notice, "notice trouble")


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
    kind = content.BESTIARY[id := game.state.chance.pick(kinds)]
    if kind.attitude in ("neutral", "friendly"):
        return creatures.spawn(game, id, 1)
    most = max(1, min(LARGEST_BAND, strength // max(1, kind.hit_dice)))
    band = creatures.spawn(game, id, max(game.state.chance.die(most), game.state.chance.die(most)))
    if id not in land.figures()["encounter"]["lawful"]:
        for actor in band:
            actor.attitude = "hostile"
    return band


def shake_off(game: Game) -> bool:
    """Get away from what is coming. There is no door to shut out here, so a hostile band gives chase."""
    coming = wanderers.coming(game)
    if chasers := [actor for actor in coming if actor.attitude == "hostile" and field.pace(game, actor)]:
        slower = max(field.pace(game, each) for each in chasers) > min(each.stats.speed for each in game.standing())
        difficulty = land.figures()["outpace_the_swift" if slower else "outpace"]
        flight = Check(("constitution", "dexterity"), difficulty, ("athletics", "survival"))
        if not rolls.group_passes(game, flight, "outpace them", stakes=True)[0]:
            game.failed = True
            game.emit("overtaken", who=chasers)
            wanderers.arrive(game, announce=False)
            return False
    game.emit("averted", how="left", who=coming)
    wanderers.avert(game)
    return True
