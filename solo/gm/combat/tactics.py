"""How foes and companions take their own turns."""

from operator import itemgetter

from solo.gm import powers
from solo.gm.combat import field, morale, strikes
from solo.model.effects import Power
from solo.model.state import Actor
from solo.model.stats import Option
from solo.rules import conditions, harm
from solo.rules.game import Game

CONDITION_WORTH = 3  # in hit points of damage
RESCUE_WORTH = 100.0
OPENER_WORTH = 1000  # what costs no action comes first, since the best of the rest can still follow
LAST_ROUND_FOR_BOONS = 2
_gain = itemgetter(0)


def take_action(game: Game, actor: Actor) -> None:
    """Spend one of the actor's actions."""
    if not (others := field.opponents(game, actor)):
        return
    if actor.order == "hold":
        conditions.impose(game, actor, "defending")
        return
    nature = actor.stats.nature
    if (
        not actor.ally
        and nature.tactics == "coward"
        and 2 * actor.hp <= actor.stats.max_hp
        and nature.morale < morale.UNBREAKABLE
    ):
        morale.give_up(game, actor)
        return
    target = pick_target(game, actor, others)
    while actor.stats.options and (choice := pick_power(game, actor, target)):
        powers.use(game, actor, *choice)
        if not choice[0].quick or actor.life != "up" or not (others := field.opponents(game, actor)):
            return
        target = pick_target(game, actor, others)
    if actor.sheet and (patient := sinking(game)) and field.close_in(game, actor, patient, 5):
        game.emit("aided", how="dying", who=actor, target=patient)
        harm.stabilise(game, patient)
        return
    strikes.assault(game, actor, target)
    darts = nature.tactics == "skirmisher" and (actor.stats.perks.nimble or "fly" in actor.stats.perks.speeds)
    if darts and actor.life == "up" and field.opponents(game, actor) and not field.held_by(game, actor):
        field.fall_back(game, actor, 20)


def sinking(game: Game) -> Actor | None:
    """A dying friend who cannot wait for the fight to end."""
    for member in game.party:
        if member.life == "dying" and member.slips:
            return member
    return None


def pick_target(game: Game, actor: Actor, others: list[Actor]) -> Actor:
    if len(others) == 1:
        return others[0]
    at, reach, near = actor.at, actor.stats.strikes[0].reach, []
    for other in others:
        if other.id == actor.order if actor.ally else other.stats.perks.taunts:
            return other
        if (gap := abs(other.at - at)) <= 5 or gap <= reach:
            near.append(other)
    tactics = actor.stats.nature.tactics
    if actor.ally or tactics == "hunter":
        weakest = _weakest(near or others)
        if actor.ally and "damage" in weakest.stats.ends:  # a blow would wake it
            return _weakest([each for each in near or others if "damage" not in each.stats.ends] or [weakest])
        return weakest
    if not near and tactics == "brute":
        near = _closest(actor, others)
    return game.state.rolls.pick(near or others)


def _closest(actor: Actor, others: list[Actor]) -> list[Actor]:
    gap = abs(field.nearest(actor, others).at - actor.at)
    return [other for other in others if abs(other.at - actor.at) == gap]


def _weakest(actors: list[Actor]) -> Actor:
    weakest = actors[0]
    for actor in actors:
        if actor.hp < weakest.hp:
            weakest = actor
    return weakest


def pick_power(game: Game, actor: Actor, target: Actor) -> tuple[Power, Actor] | None:
    """The spell or exploit that would do more good than a plain attack, and whom to aim it at."""
    stats = actor.stats
    friends = game.party if actor.ally else game.foes
    plain = stats.best_blow * (1 + stats.perks.attacks)
    pressed = not actor.ally or _is_pressed(game)  # foes have no tomorrow to save for
    early = game.state.fight and game.state.fight.round <= LAST_ROUND_FOR_BOONS
    needed = actor.ally and actor.sheet and sinking(game)  # then nothing but a cure comes before first aid
    worthwhile = []
    for option in stats.options:
        power = option.power
        if option.purpose == "heal":
            aim = actor if power.target == "self" else powers.neediest(friends)
            if 3 * aim.hp > aim.stats.max_hp:
                continue
            worth = RESCUE_WORTH
        elif needed or (option.limited and not pressed) or (option.purpose == "boon" and not early):
            continue
        elif option.purpose == "boon":
            aim = friends[0] if power.target == "ally" and friends[0].life == "up" else actor
            worth = plain + 2 if _would_gain(game, actor, aim, power) else 0
        else:
            aim, worth = target, _harm_worth(game, actor, option, target)
            if worth and power.uses and not actor.ally:
                worth = max(worth, plain + 2)  # a spider spins its web, whatever the sums say
        if worth and (gain := worth if power.quick else worth - (plain + option.limited - 0.01)) > 0:
            worthwhile.append((gain + OPENER_WORTH * option.opener, power, aim))
    if len(worthwhile) > 1:
        worthwhile.sort(key=_gain, reverse=True)
    for _, power, aim in worthwhile:
        if not powers.obstacle(game, actor, power, aim):
            return power, aim
    return None


def free_spell(game: Game, actor: Actor, target: Actor) -> Power | None:
    """A spell that costs nothing, and would hurt a foe who is not yet at hand more than a plain weapon would."""
    stats = actor.stats
    blow = stats.strikes[0]
    if blow.riders or blow.on_hit or stats.opening or abs(target.at - actor.at) <= blow.reach:
        return None
    for option in stats.options:
        power = option.power
        if option.damage and power.target == "foe" and not (power.level or power.uses or power.quick):
            stronger = _harm_worth(game, actor, option, target) > stats.best_blow * (1 + stats.perks.attacks)
            if stronger and power.id in stats.castable and powers.is_ready(game, actor, power, target):
                return power
    return None


def _is_pressed(game: Game) -> bool:
    """A party keeps what is limited for a fight that is worth it."""
    theirs = ours = 0
    for foe in game.foes:
        theirs += foe.hp
    for member in game.party:
        ours += member.hp
    return 5 * theirs >= 2 * ours


def _would_gain(game: Game, actor: Actor, aim: Actor, power: Power) -> bool:
    for effect in power.effects:
        if (effect.shield and aim.shield) or not aim.conditions.keys().isdisjoint(effect.condition):
            return False
    return not (power.concentration and conditions.is_concentrating(game, actor))


def _harm_worth(game: Game, actor: Actor, option: Option, target: Actor) -> float:
    immune, power = target.stats.perks.immune, option.power
    worth = option.swings * actor.stats.best_blow + CONDITION_WORTH * option.scares
    for type, average in option.damage:
        if type not in immune:
            worth += average
    for id in option.inflicts:
        if id not in target.conditions and id not in immune:
            worth += CONDITION_WORTH
    if power.target != "foes":
        return worth
    others = field.opponents(game, actor)
    woken = sum(["damage" in each.stats.ends for each in others]) if option.damage or option.swings else 0
    crowd = max(0, len(others) - 2 * woken)  # to wake one undoes the hurting of another
    return worth * min(crowd, power.most or crowd)
