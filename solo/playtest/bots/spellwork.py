"""The spells and exploits that a bot uses outside a fight."""

from collections.abc import Callable, Iterator

from solo.gm import features, flames, powers
from solo.model.actions import Action, Target
from solo.model.effects import Effect
from solo.model.state import Actor
from solo.playtest.bots.mind import Mind, Plan
from solo.rules import senses
from solo.rules.game import Game


def _ready(game: Game, serves: Callable[[Effect], object], target: Target | None = None) -> Iterator[Action]:
    """The powers that could be used now and have an effect that serves."""
    for caster in game.standing():
        for power in (*caster.stats.powers.values(), *caster.stats.spells.values()):
            if (power.target == "object") == bool(target) and power.target not in ("foe", "foes"):
                if any(map(serves, power.effects)) and powers.is_ready(game, caster, power, target):
                    yield Action("cast", power, target)


def heal(mind: Mind) -> Plan:
    game = mind.game
    for healer in game.standing():
        for option in healer.stats.options:
            patient = powers.usual_target(game, healer, option.power) if option.purpose == "heal" else None
            if isinstance(patient, Actor) and 2 * patient.hp <= patient.stats.max_hp:
                if powers.is_ready(game, healer, option.power, patient):
                    yield Action("cast", option.power)


def light(mind: Mind) -> Action | None:
    """Something to see by, once there is no torch left to light."""
    game = mind.game

    def lets_them_see(effect: Effect) -> bool:
        gains = [game.world.conditions[id].perks for id in effect.condition]
        return any(perks.light >= senses.BRIGHT_ENOUGH or "darkvision" in perks.senses for perks in gains)

    if game.room.obscured or flames.spares(game):
        return None
    return next((cast for cast in _ready(game, lets_them_see) if mind.may_try(cast, 20)), None)


def opener(mind: Mind, closure: features.Closure) -> Action | None:
    """A power that undoes this lock, unless it has been tried."""
    if not features.is_locked(mind.game, closure):
        return None
    casts = _ready(mind.game, lambda effect: "target" in (*effect.unlock, *effect.open), closure)
    return next(filter(mind.is_worth_trying, casts), None)


def detector(mind: Mind, what: str) -> Action | None:
    """A power that shows this room's traps or secrets, unless it has been tried here or would use the last cure."""
    for cast in _ready(mind.game, lambda effect: what in effect.detect):
        spare = mind.patience or all(2 * each.points_spent <= each.stats.max_points for each in mind.game.party)
        if spare and mind.may_try(Action("detect", mind.game.room, text=what)):
            return cast
    return None
