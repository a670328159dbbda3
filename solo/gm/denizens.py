"""What lives in these parts: what the party has met, and what it can tell from tracks and leavings."""

from solo import content
from solo.gm import creatures, effects, tasks
from solo.gm.wild import land
from solo.growth.tables import weight_of
from solo.model.actions import Action
from solo.model.beings import Creature
from solo.model.terms import Check
from solo.rules import rolls
from solo.rules.game import Game

READ_TRACKS = Check(("wisdom", "intelligence"), 12, ("survival",))
MOST_NAMED = 3


def tell(game: Game, question: Action) -> None:
    """One roll for each place. In a town it is common talk."""
    state = game.state
    left_alive = (each for each in state.actors.values() if each.life == "up" and each.place in state.visited)
    met = [each for each in left_alive if "met" in each.memory and creatures.is_a_threat(each)]
    if game.room.mode == "dark" and met:
        game.emit("denizens", how="met", who=met[-MOST_NAMED:])
    if not (kinds := _roaming(game)):
        game.emit("denizens", how="none")
    elif game.room.mode == "recuperation":
        game.emit("denizens", how="talk", kinds=kinds)
    else:
        if (key := f"tracked:{state.room}") not in state.deeds:
            tracker = tasks.doer(game, question, READ_TRACKS)
            state.deeds[key] = int(rolls.passes(game, tracker, READ_TRACKS, "read the tracks"))
        game.emit("denizens", how="signs" if state.deeds[key] else "unread", kinds=kinds)


def _roaming(game: Game) -> list[Creature]:
    """The commonest wanderers. A creature that keeps to its room leaves no tracks, and so stays a surprise."""
    scenario, outdoors = game.world.scenario, game.room.mode != "dark"
    table = game.room.encounters or ("wilds" if outdoors else "encounters")
    if outdoors and table not in scenario.tables:
        ground = land.terrain(game, land.here(game)).id
        natives = {id: kind["hit_dice"] for id, kind in content.data("bestiary").items() if ground in kind["tags"]}
        ids = sorted(natives, key=natives.__getitem__)
    else:
        rows = effects.rows_of(game, table) if outdoors or scenario.pool else ()
        ids = [row.kind for row in sorted(rows, key=weight_of, reverse=True) if row.kind and not row.when]
    return [game.world.kind(id) for id in list(dict.fromkeys(ids))[:MOST_NAMED]]
