"""What each power is good for in a fight, for those who choose by themselves."""

from solo.dice.expression import dice
from solo.model.effects import Power
from solo.model.stats import Option
from solo.rules.perks import combined
from solo.rules.world import World


def options_of(
    world: World, powers: dict[str, Power], spells: dict[str, Power], scores: dict[str, int]
) -> tuple[Option, ...]:
    return tuple(
        _option(world, purpose, power, power.id in spells, scores)
        for power in (*powers.values(), *spells.values())
        if (purpose := purpose_of(world, power))
    )


def _option(world: World, purpose: str, power: Power, spell: bool, scores: dict[str, int]) -> Option:
    outward = [effect for effect in power.effects if effect.to != "self"]
    harms = [dice(effect.damage) for effect in outward if effect.damage]
    return Option(
        purpose,
        power,
        limited=bool((power.uses and power.per != "fight") or (power.level and spell)),
        opener=power.quick
        and not any(world.conditions[id].perks.mute for each in power.effects for id in each.condition),
        damage=tuple((each.label, each.average(scores)) for each in harms),
        swings=sum(effect.strikes for effect in outward),
        inflicts=tuple(id for effect in outward for id in effect.condition),
        scares=sum(effect.scare for effect in outward),
    )


def purpose_of(world: World, power: Power) -> str:
    """What a power is for in a fight: heal, harm, boon, or "" if it takes a player's judgement."""
    if power.combat is False or power.target == "object":
        return ""
    if power.target in ("foe", "foes"):
        harmful = (each.damage or each.strikes or each.condition or each.scare for each in power.effects)
        return "harm" if any(harmful) else ""
    if any(effect.heal for effect in power.effects):
        return "heal"
    for effect in power.effects:
        gains = combined([world.conditions[id].perks for id in effect.condition])
        sharper = {"attack", "melee", "ranged"} & {*gains.mighty, *gains.bonus} or gains.damage or gains.attacks
        tougher = gains.defense > 0 or gains.elusive or gains.reduction or gains.regenerate
        if gains.exposed or (gains.mute and not gains.resist):
            return ""
        if effect.summon or effect.shield or effect.actions or sharper or tougher:
            return "boon"
    return ""
