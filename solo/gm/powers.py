"""Using spells, exploits and the powers of things."""

from math import inf

from solo.dice.expression import Dice
from solo.gm import age, arrival, creatures, effects
from solo.gm.combat import field, strikes
from solo.gm.effects.cause import Cause
from solo.gm.when import would_hold
from solo.model.actions import Target
from solo.model.caching import per_record
from solo.model.effects import Effect, Power
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.stats import Strike
from solo.model.things import Thing
from solo.rules import conditions
from solo.rules.game import Game
from solo.rules.options import purpose_of

_NO_DAMAGE = Dice("", ())

OF_AN_ITEM = "item:"  # begins the id of such a power


def points_left(actor: Actor) -> int:
    return actor.stats.max_points - actor.points_spent


def _times_used(game: Game, actor: Actor, power: Power) -> int:
    """An item's uses are spent whoever has held it."""
    return sum(user.used.get(power.id, 0) for user in (game.party if power.id.startswith(OF_AN_ITEM) else (actor,)))


def obstacle(game: Game, actor: Actor, power: Power, target: Target | None) -> str:
    """Why a power cannot be used now, as the name of a refusal; "" if it can."""
    fight = game.state.fight
    if power.uses and _times_used(game, actor, power) >= power.uses:
        return f"used_up_{power.per}"
    if power.id in actor.stats.castable:
        if power.level > points_left(actor):
            return "no_spell_points"
        if actor.stats.perks.mute:
            return "cannot_cast"
    if fight and power.quick and actor.id in fight.quick:
        return "quick_spent"
    if power.combat is False and fight:
        return "not_in_combat"
    if power.combat and not fight and power.target not in ("foe", "foes"):
        return "only_in_combat"
    if fight and isinstance(target, Actor) and (apart := abs(target.at - actor.at)) > 5:
        if (gap := apart - _reach(actor, power)) > 0 and gap > field.feet_left(game, actor):
            return "out_of_range"
    return "" if not power.when or would_hold(game, power.when, actor, target) else "no_effect"


def _reach(actor: Actor, power: Power) -> int:
    """A power that is made of weapon attacks reaches no further than the weapons do."""
    feet = power.range if power.range > 5 else 5
    for effect in power.effects:
        if effect.strikes:
            return min(feet, max([strike.range or strike.reach for strike in actor.stats.strikes]))
    return feet


def is_ready(game: Game, actor: Actor, power: Power, target: Target | None) -> bool:
    return not obstacle(game, actor, power, target)


def check(game: Game, actor: Actor, power: Power, target: Target | None) -> None:
    if power.target in ("foe", "foes") and not (isinstance(target, Actor) and not target.ally and target.life == "up"):
        raise Refusal("needs_foe", power=power)
    if power.target == "ally" and not (isinstance(target, Actor) and target.life != "dead"):
        raise Refusal("needs_ally", power=power)
    if power.target == "self" and isinstance(target, Actor) and target.ally and target is not actor:
        if all(each.to == "target" and (each.condition or each.heal or each.shield) for each in power.effects):
            raise Refusal("only_on_self", who=actor, power=power)
    if power.target == "object" and (target is None or isinstance(target, Actor)):
        raise Refusal("needs_object", power=power)
    if reason := obstacle(game, actor, power, target):
        raise Refusal(reason, who=actor, power=power, target=target, points=points_left(actor), cost=power.level)


def usual_target(game: Game, actor: Actor, power: Power) -> Target | None:
    """Whom a power is aimed at when the player does not say."""
    if power.target in ("foe", "foes"):
        return _likeliest_foe(game, actor, power)
    if power.target == "ally":
        return neediest(game.party) if heals(power) else _first_to_cure(game, power) or actor
    return None if power.target == "object" else actor


def _likeliest_foe(game: Game, actor: Actor, power: Power) -> Actor | None:
    others = creatures.threats(game)
    fitting = [other for other in others if would_hold(game, power.when, actor, other)] or others
    return field.nearest(actor, fitting) if fitting else None


def _first_to_cure(game: Game, power: Power) -> Actor | None:
    cures = _boons(power)[0]
    for member in game.party if cures else ():
        if not cures.isdisjoint(member.conditions):
            return member
    return None


def heals(power: Power) -> bool:
    for effect in power.effects:
        if effect.heal:
            return True
    return False


def is_a_cure(thing: Target | None) -> bool:
    return isinstance(thing, Thing) and thing.power is not None and heals(thing.power)


def neediest(friends: list[Actor]) -> Actor:
    """Whoever has the smallest share of their hit points left."""
    worst, least = friends[0], inf
    for friend in friends:
        if (share := friend.hp / friend.stats.max_hp) < least:
            worst, least = friend, share
    return worst


def is_hostile(power: Power) -> bool:
    return power.target in ("foe", "foes") and not any(effect.befriend or effect.calm for effect in power.effects)


def use(game: Game, actor: Actor, power: Power, target: Target | None, announce: bool = True) -> None:
    fight, spell = game.state.fight, power.id in actor.stats.castable
    if fight and power.quick:
        fight.quick.append(actor.id)
    if fight and target is not actor and isinstance(target, Actor):
        if not field.close_in(game, actor, target, _reach(actor, power)):
            return
    if power.uses:
        actor.used[power.id] = actor.used.get(power.id, 0) + 1
    actor.points_spent += power.level * spell
    if announce:
        aimed = target is not None and target is not actor and power.target in ("foe", "ally", "object")
        how = ("cast" if spell else "used") + ("_at" if aimed else "")
        game.emit("power", how=how, who=actor, power=power, target=target if aimed else None)
    if spell and actor.ally and age.spell_falters(game, actor, power):
        game.failed = True
        return
    if power.concentration:
        conditions.end_concentration(game, actor)
    targets = targets_of(game, actor, power, target)
    if power.attack:
        targets = _hit(game, actor, power, targets)
    if "attack" in actor.stats.ends and is_hostile(power) and not any(each.strikes for each in power.effects):
        conditions.use_up(game, actor, "attack")
    if targets or power.target == "object":
        aimed_at = target if power.target == "object" else None
        blame = actor.stats.nature.name if not actor.ally else power.name
        effects.apply(game, power.effects, Cause(actor, targets, aimed_at, blame, True, spell, power.concentration))
        if actor.ally and not game.state.ending:
            arrival.see_through_illusions(game)


def targets_of(game: Game, actor: Actor, power: Power, target: Target | None) -> list[Actor]:
    if power.target == "self":
        return [actor]
    if power.target == "allies":
        crowd = game.party if actor.ally else game.foes
    elif power.target == "foes" and isinstance(target, Actor):
        crowd = field.opponents(game, actor) if game.state.fight else creatures.band(game, target)
    else:
        return [target] if isinstance(target, Actor) else []
    return _within_range(game, actor, power, target, crowd)


def _within_range(game: Game, actor: Actor, power: Power, target: Target | None, crowd: list[Actor]) -> list[Actor]:
    reached, feet = [], max(5, power.range)
    for each in crowd:
        if each.life != "dead" and (not game.state.fight or abs(each.at - actor.at) <= feet):
            if not power.when or would_hold(game, power.when, actor, each):
                reached.append(each)
    reached.sort(key=lambda each: (each is not target, abs(each.at - actor.at)))
    return reached[: power.most or None]


def _hit(game: Game, actor: Actor, power: Power, targets: list[Actor]) -> list[Actor]:
    """Those whom a power's attack rolls hit."""
    return [each for each in targets if strikes.hits(game, actor, each, _bolt(actor, power))[0]]


def _bolt(actor: Actor, power: Power) -> Strike:
    stats, extra = actor.stats, actor.stats.perks.bonus
    bonus = stats.scores["magic"] + stats.scores["renown"] + extra.get("attack", 0) + extra.get("spell", 0)
    mighty = stats.mighty.get("attack", stats.mighty.get("spell", ""))
    weak = stats.weak.get("attack", stats.weak.get("spell", ""))
    return Strike(power.name, bonus, _NO_DAMAGE, 0, 5, power.range if power.range > 10 else 0, mighty, weak, 0)


def returns(game: Game, actor: Actor, id: str) -> str:
    """When the uses of a power come back: after a fight, a rest or a day."""
    known = actor.stats.powers.get(id) or actor.stats.spells.get(id)
    power = game.thing(id.removeprefix(OF_AN_ITEM)).power if id.startswith(OF_AN_ITEM) else known
    return power.per if power else "day"


def recover(game: Game, actor: Actor, overnight: bool = False) -> None:
    """Regain what a rest gives back, and after a day of Recuperation everything, spell points too."""
    actor.used = {id: uses for id, uses in actor.used.items() if not overnight and returns(game, actor, id) == "day"}
    if overnight:
        actor.points_spent = 0


def provoked(game: Game, power: Power, target: Target | None) -> Actor | None:
    """The creature that using a power on would start a fight with."""
    return target if is_hostile(power) and isinstance(target, Actor) and target not in game.foes else None


def is_timely(game: Game, actor: Actor, power: Power) -> bool:
    """Whether a power is worth suggesting now."""
    fighting = game.state.fight is not None
    if power.target in ("foe", "foes"):
        return fighting and bool(purpose_of(game.world, power))
    if heals(power):
        patient = actor if power.target == "self" else neediest(game.party)
        return patient.hp < patient.stats.max_hp
    _, gifts, only_cures = _boons(power)
    if not gifts and _first_to_cure(game, power):
        return True
    if only_cures or gifts and gifts.issubset(actor.conditions):
        return False
    return bool(purpose_of(game.world, power)) == fighting


@per_record
def _boons(power: Power) -> tuple[set[str], set[str], bool]:
    """The conditions that it cures, those that it gives, and whether it does nothing but cure."""
    effects = power.effects
    only_cures = all(effect == Effect(cure=effect.cure, to=effect.to, say=effect.say) for effect in effects)
    return {id for each in effects for id in each.cure}, {id for each in effects for id in each.condition}, only_cures
