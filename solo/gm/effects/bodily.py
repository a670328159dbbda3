"""The effects that fall on creatures: harm, healing and conditions."""

from solo.dice.expression import dice
from solo.gm import creatures
from solo.gm.combat import field, morale, strikes
from solo.gm.effects.cause import Cause
from solo.model.effects import Effect
from solo.model.state import Actor
from solo.model.terms import Check, parse_check, parse_damage
from solo.rules import conditions, harm, rolls
from solo.rules.game import Game


def victims(game: Game, effect: Effect, cause: Cause) -> list[Actor]:
    actor = cause.actor
    if effect.to == "target":
        chosen = cause.targets or (actor,)
    elif effect.to == "self":
        chosen = (actor,)
    elif effect.to == "anyone":
        chosen = (game.state.chance.pick(game.standing() or game.party),)
    elif effect.to == "party" or (effect.to == "allies") == actor.ally:
        chosen = game.party
    else:
        chosen = game.foes or [each for each in creatures.here(game) if creatures.is_a_threat(each)]
    living = []
    for victim in chosen:
        if victim.life != "dead":
            living.append(victim)
    return living


def touch(game: Game, effect: Effect, cause: Cause) -> None:
    """Everything that an effect does to creatures' bodies and minds."""
    actor, struck = cause.actor, victims(game, effect, cause)
    if effect.strikes:
        struck = _hit(game, actor, struck, effect.strikes)
    caught = _caught(game, struck, effect, cause) if effect.avoid else struck
    if effect.damage and (hurt := struck if effect.half else caught):
        damage = parse_damage(effect.damage)
        faces: list[int] = []
        amount = max(0, rolls.effect_roll(game, actor if cause.power else None, damage, "damage", faces))
        magical = effect.magical or cause.spell or bool(effect.strikes) and _is_enchanted(game, actor, hurt[0])
        for victim in hurt:
            share = amount if victim in caught else amount // 2
            blame = cause.name or actor.stats.nature.name
            harm.hurt(game, victim, share, damage.label, blame, magical, (damage.text, faces))
    if effect.fall and caught:
        harm.fall(game, caught, effect.fall)
    for victim in caught:
        if victim.life != "dead":
            _affect(game, victim, effect, cause, len(caught) == 1)


def _hit(game: Game, actor: Actor, targets: list[Actor], swings: int) -> list[Actor]:
    return [target for target in targets if target is not actor and strikes.flurry(game, actor, target, swings)]


def _is_enchanted(game: Game, actor: Actor, target: Actor) -> bool:
    """Whether the weapon that it would use on a target is."""
    return (game.state.fight and strikes.usable(game, actor, target) or actor.stats.strikes[0]).magical


def _caught(game: Game, struck: list[Actor], effect: Effect, cause: Cause) -> list[Actor]:
    return [victim for victim in struck if not avoids(game, victim, effect, cause)]


def avoids(game: Game, victim: Actor, effect: Effect, cause: Cause) -> bool:
    if victim.life != "up":
        return False
    check, scores = parse_check(effect.avoid), cause.actor.stats.scores
    if victim.stats.perks.helpless and {"strength", "dexterity"}.issuperset(check.abilities):
        return False
    difficulty = check.difficulty
    if difficulty is None and cause.power:
        difficulty = 10 + scores["renown"] + scores["magic"]
    hardy = "poisoned" in effect.condition and {"poisoned", "poison"} & set(victim.stats.perks.resist)
    dodge = ("sight",) if cause.spell and "dexterity" in check.abilities else ()
    save = Check(check.abilities, difficulty, (*check.tags, *dodge, "save"))
    return rolls.passes(game, victim, save, "resist", mighty=["resistance to poison"] if hardy else (), stakes=True)


def _amount(game: Game, cause: Cause, text: str, purpose: str) -> tuple[int, tuple[str, list[int]]]:
    faces: list[int] = []
    return rolls.effect_roll(game, cause.actor if cause.power else None, dice(text), purpose, faces), (text, faces)


def _affect(game: Game, victim: Actor, effect: Effect, cause: Cause, alone: bool) -> None:
    if effect.heal and (alone or victim.hp < victim.stats.max_hp):
        harm.heal(game, victim, *_amount(game, cause, effect.heal, "healing"))
    if effect.shield:
        victim.shield = max(victim.shield, _amount(game, cause, effect.shield, "shielding")[0])
        game.emit("shielded", who=victim, amount=victim.shield)
    if effect.restore:
        regained = min(victim.points_spent, max(0, _amount(game, cause, effect.restore, "spell points")[0]))
        victim.points_spent -= regained
        game.emit("restored", who=victim, amount=regained)
    for id in effect.cure:
        conditions.lift(game, victim, id)
    for id in effect.condition:
        by = cause.actor.id
        conditions.impose(game, victim, id, effect.lasts, by if cause.sustained else "", by=by if cause.power else "")
    if effect.push and game.state.fight:
        field.drive(game, victim, cause.actor, effect.push)
    if effect.inspire and victim.ally:
        rolls.inspire(game, victim, "given")
    if effect.actions:
        if fight := game.state.fight:
            fight.actions += effect.actions
        else:
            game.state.free_tasks += effect.actions
        game.emit("extra_action", how="now" if fight else "later", who=victim)
    if effect.scare and not victim.ally:
        if "frightened" not in effect.condition or "frightened" not in victim.stats.perks.immune:
            morale.frighten(game, victim)
