"""Gaining and losing conditions, and concentration."""

from collections.abc import Callable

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
    return game.state.seconds + seconds + ROUND * ((bearer.id if bearer.ally else "") in fight.order[: fight.turn])


def impose(game: Game, actor: Actor, id: str, lasts: str = "", sustainer: str = "") -> None:
    condition = game.world.conditions[id]
    immune = actor.stats.perks.immune
    if id in immune or (id == "poisoned" and "poison" in immune):
        game.emit("condition", how="immune", who=actor, condition=condition.name)
    elif actor.life != "dead":
        max_hp = actor.stats.max_hp
        actor.conditions[id] = Status(deadline(game, actor, lasts or condition.lasts), sustainer)
        refresh_conditions(game, actor)
        actor.hp += max(0, actor.stats.max_hp - max_hp) if actor.hp else 0
        game.emit("condition", how="gained", who=actor, condition=condition.name, text=condition.text)
        if condition.perks.helpless:
            end_concentration(game, actor)


def lift(game: Game, actor: Actor, id: str, quietly: bool = False) -> None:
    if actor.conditions.pop(id, None):
        refresh_conditions(game, actor)
        if not quietly and actor.life == "up":
            game.emit("condition", how="lost", who=actor, condition=game.world.conditions[id].name)


def lift_where(game: Game, actor: Actor, ended: Callable[[Status], bool]) -> None:
    for id in [id for id, status in actor.conditions.items() if ended(status)]:
        _run_out(game, actor, id)


def _run_out(game: Game, actor: Actor, id: str) -> None:
    lift(game, actor, id, quietly=bool(game.world.conditions[id].ends))


def expire(game: Game, actor: Actor, *also: int) -> None:
    """End the conditions whose time is up, and those that last until any of `also`."""
    for id in [*actor.conditions]:
        until = actor.conditions[id].until
        if 0 <= until <= game.state.seconds or until in also:
            _run_out(game, actor, id)


def use_up(game: Game, actor: Actor, what: str) -> None:
    """End the conditions that last only until the next roll, attack, damage or turn."""
    for id in [id for id in actor.conditions if what in game.world.conditions[id].ends]:
        lift(game, actor, id, quietly=what != "damage")


def _affected(game: Game) -> list[Actor]:
    """Those here who could be under anybody's spell."""
    affected = []
    for id in game.state.party + game.state.present.get(game.state.room, []):
        actor = game.state.actors[id]
        if actor.conditions or actor.summoned:
            affected.append(actor)
    return affected


def is_concentrating(game: Game, actor: Actor) -> bool:
    for other in _affected(game):
        for status in (other.summoned, *other.conditions.values()):
            if status and status.sustainer == actor.id:
                return True
    return False


def end_concentration(game: Game, actor: Actor) -> None:
    for other in _affected(game):
        if other.conditions:
            lift_where(game, other, lambda status: status.sustainer == actor.id)
        if other.summoned and other.summoned.sustainer == actor.id:
            other.summoned = Status(0)
