"""Wandering creatures: Danger approaching, and the immediate encounter."""

from msgspec import structs

from solo.gm import age, creatures, effects, features, scope
from solo.gm.combat import fight
from solo.gm.effects import worldly
from solo.gm.effects.cause import Cause
from solo.model.caching import per_record
from solo.model.effects import Row
from solo.model.state import Actor, Danger
from solo.model.ways import Way
from solo.rules.game import Game

DEEPEST_TABLE = 50


def come(game: Game, sudden: bool, table: str = "") -> None:
    """Bring on wanderers: upon the party at once if `sudden`, and otherwise with time for one decision."""
    state = game.state
    if state.danger:
        arrive(game)
        return
    residents = [
        actor for actor in creatures.here(game) if actor.attitude == "hostile" and not actor.stats.perks.helpless
    ]
    if residents and not state.fight:
        approach(game, residents, sudden)  # the danger is the one that the party has walked in on
    elif actors := age.wanderers(game, lambda: draw(game, table or game.room.encounters or "encounters")):
        approach(game, actors, sudden)


def approach(game: Game, actors: list[Actor], sudden: bool) -> None:
    state = game.state
    residents = actors[0].place == state.room
    company = [*creatures.at(game, state.room), *actors]
    for actor in actors:
        actor.wandering |= not residents
        creatures.tell_apart(actor, company)
    way = None if residents else _way_in(game)
    state.danger = Danger([actor.id for actor in actors], way.direction if way else "", residents)
    if way and way.id in state.barred:
        game.emit("averted", how="barred", who=actors, way=way)
        avert(game)
        return
    state.sneaking, game.failed = False, True
    for actor in actors:
        if actor.stats.nature.hidden:
            features.set_found(game, actor, True)
    if sudden or state.fight:
        arrive(game, sudden=True)
    else:
        warn(game, actors, "here" if residents else "way" if way else "near", way)


def warn(game: Game, actors: list[Actor], how: str, way: Way | None = None) -> None:
    heeding = any(map(creatures.heeds_a_voice, actors))
    game.emit("danger", how=how, who=actors, way=way, options=["hide", "flee", "ambush", *["parley"] * heeding])


def _way_in(game: Game) -> Way | None:
    if not (ways := [way for way in scope.ways_here(game) if not features.rubble(game, way)]):
        return None
    ways = [way for way in ways if not features.is_locked(game, way)] or ways
    return game.state.chance.pick([way for way in ways if way.to != game.state.came_from] or ways)


def draw(game: Game, table: str) -> list[Actor]:
    """Roll on a table of wanderers. They are hostile unless their row, faction or kind gives a reason not to be."""
    for _ in range(DEEPEST_TABLE):
        if not (row := effects.draw(game, table)):
            game.emit("passed_by")
            break
        effects.apply(game, (_side_effects(row),), Cause(game.hero, game.standing(), name=table))
        if row.kind and game.party and not game.state.ending:
            peaceable = row.faction or game.world.kind(row.kind).attitude == "friendly"
            return worldly.call_up(
                game, structs.replace(row, attitude=row.attitude or (None if peaceable else "hostile"))
            )
        if not (table := row.table):
            break
    return []


@per_record
def _side_effects(row: Row) -> Row:
    return structs.replace(row, kind="", table="")


def coming(game: Game) -> list[Actor]:
    danger = game.state.danger
    return [game.state.actors[id] for id in danger.actors] if danger else []


def arrive(game: Game, sudden: bool = False, announce: bool = True) -> list[Actor]:
    """The approaching creatures are here."""
    actors, game.state.danger = coming(game), None
    seen = bool(actors) and actors[0].place == game.state.room and not actors[0].stats.nature.hidden
    for actor in actors:
        if actor.place != game.state.room:
            creatures.move(game, actor, game.state.room)
        creatures.remember(actor, "met")
    hostile = any(actor.attitude == "hostile" for actor in actors)
    if announce:
        pounce = "first" if seen else "suddenly"
        game.emit("arrived", how="peaceably" if not hostile else pounce if sudden else "at_last", who=actors)
    if hostile and sudden and not game.state.fight:
        fight.begin(game, foes_first=True, distance=10)
    return actors


def avert(game: Game) -> None:
    """The danger passes: wanderers go on their way, and residents have not noticed the party."""
    danger, actors = game.state.danger, coming(game)
    game.state.danger = None
    if danger and danger.here:
        game.state.sneaking = True
    else:
        for actor in actors:
            creatures.forget(game, actor)
