"""Things that an old dungeon makes go wrong as they are used: mechanisms, spells, lights, ears and doors."""

from solo.gm import effects, features
from solo.gm.age import here
from solo.growth.survey import HARDEST_FREE
from solo.growth.tables import mishaps
from solo.model.effects import Power
from solo.model.state import Actor
from solo.model.ways import Way
from solo.rules.game import Game


def mechanism_fails(game: Game, id: str) -> bool:
    """Test a lock, or a trap ("trap:ID"), at its first use."""
    state, chance = game.state, here.figures(game).mechanisms_fail
    if not chance or id in state.age.tested:
        return False
    state.age.tested.add(id)
    if not here.happens(game, chance):
        return False
    survey = here.survey(game)
    if id.startswith("trap:"):
        return state.room not in survey.protected and not survey.is_scripted_trap(game.world.traps[id[5:]])
    closure = (
        game.world.doors[id] if id not in game.world.scenario.things and id in game.world.doors else game.thing(id)
    )
    if survey.is_scripted(closure) if isinstance(closure, Way) else survey.protected & {id, state.room}:
        return False
    # A lock that seizes will no longer take its key, so rust must leave it weak enough to force.
    if difficulty := features.lock_difficulty(game, closure):
        state.lock_difficulties[id] = min(difficulty, HARDEST_FREE)
    return True


def spell_falters(game: Game, caster: Actor, spell: Power) -> bool:
    figures = here.figures(game)
    if not here.happens(game, figures.spells_fail):
        return False
    awry = here.happens(game, figures.spells_awry)
    game.emit("spell_falters", how="awry" if awry else "fails", who=caster, power=spell)
    if awry:
        effects.apply(game, (game.state.chance.pick(mishaps()),), effects.Cause(caster, name="a spell gone awry"))
    return True


def destination(game: Game, way: Way) -> str:
    """Where a way really leads this time. A door misleads only within the zone behind it, so it strands nobody."""
    if (
        not way.door
        or not (chance := here.figures(game).doors_mislead).times
        or way.to not in game.world.scenario.rooms
    ):
        return way.to
    if not here.happens(game, chance) or (survey := here.survey(game)).is_scripted(way):
        return way.to
    if not (others := [room for room in survey.zones[way.to] if room not in (way.room, way.to)]):
        return way.to
    game.emit("misled", way=way)
    return game.state.chance.pick(others)


def light_life(game: Game, moves: int) -> int:
    return max(1, moves - here.figures(game).light_lost)


def slow_lighting(game: Game) -> None:
    if here.figures(game).slow_lighting:
        game.emit("slow_to_light")
        if game.state.fight:
            game.state.fight.actions = 0
        else:
            game.owed_moves += 1


def muffling(game: Game) -> list[str]:
    """Why listening is weak, if it is."""
    return ["the smothering dark"] if here.figures(game).muffled else []
