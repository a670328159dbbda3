"""Gaining and losing conditions, and concentration."""

from solo.model.state import Actor, Status
from solo.model.terms import MOVE, ROUND, parse_duration
from solo.rules.game import Game
from solo.rules.stats import refresh_conditions


def deadline(game: Game, bearer: Actor, lasts: str) -> int:
    """When something that begins now runs out."""
    if (seconds := parse_duration(lasts)) < 0:
        return seconds
    if not (fight := game.state.fight):
        return game.state.seconds + seconds + game.owed_moves * MOVE
    # Whoever has already acted this round must still bear it for a whole turn.
    has_acted = (bearer.id if bearer.ally else "") in fight.order[: fight.turn] or bearer.id in fight.early
    return game.state.seconds + seconds + ROUND * has_acted


def impose(
    game: Game, actor: Actor, id: str, lasts: str = "", sustainer: str = "", grip: bool = False, by: str = ""
) -> None:
    condition = game.world.conditions[id]
    immune = actor.stats.perks.immune
    if id in immune or (id == "poisoned" and "poison" in immune):
        game.emit("condition", how="immune", who=actor, condition=condition.name)
    elif actor.life != "dead":
        max_hp = actor.stats.max_hp
        actor.conditions[id] = Status(deadline(game, actor, lasts or condition.lasts), sustainer, grip, by)
        refresh_conditions(game, actor)
        if actor.hp and actor.stats.max_hp > max_hp:
            actor.hp += actor.stats.max_hp - max_hp
        game.emit("condition", how="gained", who=actor, condition=condition.name, text=condition.text)
        if condition.perks.helpless:
            end_concentration(game, actor)


def lift(game: Game, actor: Actor, id: str, quietly: bool = False) -> None:
    if actor.conditions.pop(id, None):
        refresh_conditions(game, actor)
        if not quietly and actor.life == "up":
            game.emit("condition", how="lost", who=actor, condition=game.world.conditions[id].name)


def _run_out(game: Game, actor: Actor, id: str, quietly: bool = False) -> None:
    lift(game, actor, id, quietly or bool(game.world.conditions[id].ends))


def _is_a_boon(game: Game, id: str) -> bool:
    """An edge on the next roll is none, since it belongs to the place that gave it."""
    condition = game.world.conditions[id]
    return not condition.harmful and "roll" not in condition.ends


def expire(game: Game, actor: Actor, *also: int, keeping_boons: bool = False, quietly: bool = False) -> None:
    """End the conditions whose time is up, and those that last until any of `also`."""
    for id in [*actor.conditions]:
        until = actor.conditions[id].until
        if 0 <= until <= game.state.seconds or until in also and not (keeping_boons and _is_a_boon(game, id)):
            _run_out(game, actor, id, quietly)


def use_up(game: Game, actor: Actor, what: str) -> None:
    """End the conditions that last only until the next roll, attack, damage or turn."""
    for id, status in [*actor.conditions.items()]:
        if what == "turn" and status.ahead:
            status.ahead = False
        elif what in game.world.conditions[id].ends:
            lift(game, actor, id, quietly=what != "damage")


def _everyone(game: Game) -> list[str]:
    """Those who could be under the spell of somebody here."""
    return game.state.party + game.state.present.get(game.state.room, [])


def is_concentrating(game: Game, actor: Actor) -> bool:
    for id in _everyone(game):
        other = game.state.actors[id]
        if other.summoned and other.summoned.sustainer == actor.id:
            return True
        if other.conditions:
            for status in other.conditions.values():
                if status.sustainer == actor.id:
                    return True
    return False


def end_concentration(game: Game, actor: Actor) -> None:
    for each in _everyone(game):
        other = game.state.actors[each]
        if other.conditions:
            for id, status in [*other.conditions.items()]:
                if status.sustainer == actor.id:
                    _run_out(game, other, id)
        if other.summoned and other.summoned.sustainer == actor.id:
            other.summoned = Status(0)
