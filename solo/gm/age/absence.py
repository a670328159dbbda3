"""A dungeon goes on growing while the party is away."""

from solo.gm import arrival
from solo.gm.age import here
from solo.growth.ageing import age_further
from solo.growth.figures import HIGHEST
from solo.model.places import Room
from solo.model.terms import DAY
from solo.rules.game import Game
from solo.rules.world import World


def mind_the_threshold(game: Game, left: Room) -> None:
    state, was_inside, is_inside = game.state, left.mode == "dark", game.room.mode == "dark"
    if was_inside and not is_inside:
        state.age.left_at = state.seconds
    elif is_inside and state.age.left_at is not None:
        away, state.age.left_at = state.seconds - state.age.left_at, None
        if (days := game.world.scenario.growth.absence) and (count := min(HIGHEST, away // (days * DAY))):
            _grow(game, count)
    if not (was_inside and state.came_from):  # the only times that the dungeon can be a new one
        here.prepare(game)


def _grow(game: Game, count: int) -> None:
    state, old = game.state, game.world
    aged = age_further(old.scenario, f"{state.seed}/{state.epoch}", count, leave=_disturbed(game))
    game.world = World(aged.scenario)
    state.epoch += 1
    # The state shadows the scenario for places already disturbed, and must let the newcomers show.
    state.present = {place: ids for place, ids in state.present.items() if ids or place in old.creatures_in}
    _restock(game, old)
    game.forget()
    game.room = game.place(state.room)
    for category in dict.fromkeys(change.category for change in aged.changes):
        game.emit("grown", how=category, level=aged.levels[category], dice=list(aged.dice))


def _disturbed(game: Game) -> set[str]:
    """All that the party has moved, met or changed."""
    state, world = game.state, game.world
    moved = [*state.where, *(each.id for id in state.where for each in game.within(game.thing(id)))]
    lairs = {faction.lair for faction in world.factions.values()}
    return {
        *(id.partition("#")[0] for id in moved),
        *(actor.source for actor in state.actors.values() if actor.source),
        *(place for place, ids in state.present.items() if ids and (place in lairs or place not in world.creatures_in)),
        *(*state.traps, *state.opened, *state.locked, *state.broken, *state.rubble, *state.slots, *state.made),
        *state.age.regrown,
    }


def _restock(game: Game, old: World) -> None:
    before = old.scenario
    after = game.world.scenario.things
    shifted = {id for id, thing in after.items() if id not in before.things or before.things[id].place != thing.place}
    for holder, ids in game.state.inside.items():
        arrived = [id for id in game.world.things_in.get(holder, ()) if id.partition("#")[0] in shifted]
        game.state.inside[holder] = [*(id for id in ids if id.partition("#")[0] not in shifted), *arrived]


arrival.ON_ENTERING.append(mind_the_threshold)
