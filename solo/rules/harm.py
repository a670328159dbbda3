"""Damage, healing, dying, falling and suffocating."""

from collections.abc import Sequence

from solo.dice.expression import dice
from solo.model.state import Actor
from solo.model.terms import ROUND, Check
from solo.rules import conditions, rolls
from solo.rules.game import Game

DYING = Check(("constitution",), 10, ("dying",))
CONCENTRATION = Check(("constitution",), 10, ("concentration",))
DEADLY_FALL = 100
_WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")


def adjusted(target: Actor, amount: int, type: str, magical: bool) -> tuple[int, str]:
    """The damage after reduction, and then immunity, resistance or vulnerability, with which of those applied."""
    perks = target.stats.perks
    amount = amount - perks.reduction if amount > perks.reduction else 0
    if not (perks.immune or perks.resist or perks.vulnerable):
        return amount, ""
    mundane = not magical and type in _WEAPON_TYPES
    if type in perks.immune or (mundane and "nonmagical" in perks.immune):
        return 0, "immune"
    resists = (type in perks.resist and type != "poison") or (mundane and "nonmagical" in perks.resist)
    if resists == (type in perks.vulnerable):
        return amount, ""
    return (amount // 2, "resisted") if resists else (amount * 2, "vulnerable")


def hurt(
    game: Game,
    target: Actor,
    amount: int,
    type: str,
    cause: str,
    magical: bool = False,
    rolled: Sequence[object] = (),
) -> None:
    """`cause` names what did it; `rolled` is the dice expression and its faces, for showing."""
    if target.life == "dead":
        return
    amount, note = adjusted(target, amount, type, magical)
    lost = amount
    if target.shield:
        lost = max(0, amount - target.shield)
        target.shield -= amount - lost
    was_up = target.life == "up"
    target.hp = target.hp - lost if target.hp > lost else 0
    hp = target.hp if target.ally else None
    game.events.append(
        {"type": "hurt", "who": target, "amount": amount, "damage": type, "note": note, "rolled": rolled, "hp": hp}
    )
    if not amount:
        return
    if target.breath:
        target.breath += ROUND
    if not was_up:
        target.life = "dying"
        _slip(game, target, cause)
    elif not target.hp:
        fell(game, target, cause)
    else:
        if "damage" in target.stats.ends:
            conditions.use_up(game, target, "damage")
        if target.stats.options or target.stats.spells:
            threaten_concentration(game, target)


def threaten_concentration(game: Game, actor: Actor) -> None:
    if conditions.is_concentrating(game, actor) and not rolls.passes(game, actor, CONCENTRATION, "keep concentrating"):
        game.emit("concentration_lost", who=actor)
        conditions.end_concentration(game, actor)


def fell(game: Game, actor: Actor, cause: str) -> None:
    """Bring an actor to 0 hit points. A party member begins dying; anything else is finished."""
    actor.hp = 0
    if not actor.ally or actor.summoned:
        kill(game, actor, cause)
        return
    actor.life, actor.saves, actor.slips = "dying", 0, 0
    actor.memory = [note for note in actor.memory if not note.startswith("felled:")] + [f"felled:{cause}"]
    game.emit("dying", who=actor, cause=cause)
    conditions.end_concentration(game, actor)


def kill(game: Game, actor: Actor, cause: str = "") -> None:
    cause = cause or next((note[7:] for note in actor.memory if note.startswith("felled:")), "wounds")
    actor.hp, actor.life, game.company = 0, "dead", None
    if actor.source:
        game.shift(actor.source)
    how = "ally" if actor.ally and not actor.summoned else "foe"
    game.emit("died", how=how, who=actor, cause=cause, room=game.state.room, stressed=game.state.stressed)
    if how == "ally":
        game.losses.append(game.events[-1])
    if actor.stats.options or actor.stats.spells:
        conditions.end_concentration(game, actor)
    game.fallen.append(actor)


def cling_to_life(game: Game, actor: Actor) -> None:
    """One round of dying."""
    if not rolls.passes(game, actor, DYING, "cling to life", stakes=actor.slips == 2):
        _slip(game, actor, "")
    elif actor.saves == 2:
        stabilise(game, actor)
    else:
        actor.saves += 1


def _slip(game: Game, actor: Actor, cause: str) -> None:
    actor.slips += 1
    if actor.slips >= 3:
        kill(game, actor, cause)
    else:
        game.emit("slipping", who=actor, slips=actor.slips)


def stabilise(game: Game, actor: Actor) -> None:
    actor.life, actor.saves, actor.slips = "stable", 0, 0
    game.emit("stable", who=actor)


def heal(game: Game, actor: Actor, amount: int, rolled: Sequence[object] = ()) -> None:
    if actor.life == "dead":
        return
    amount = min(max(1, amount), actor.stats.max_hp - actor.hp)
    how = "whole" if not amount else "healed" if actor.life == "up" else "revived"
    actor.hp += amount
    if actor.life != "up":
        game.company = None
    actor.life, actor.saves, actor.slips = "up", 0, 0
    game.emit("healed", how=how, who=actor, amount=amount, rolled=rolled, hp=actor.hp if actor.ally else None)


def hit_dice_left(actor: Actor) -> int:
    return max(0, actor.stats.scores["level"] - actor.hit_dice_spent)


def is_worth_a_hit_die(actor: Actor) -> bool:
    return 4 * actor.hp <= 3 * actor.stats.max_hp


def spend_hit_die(game: Game, actor: Actor) -> bool:
    """Heal a hit die's roll plus Constitution, if the actor is hurt and has one left."""
    stats = actor.stats
    if actor.hp >= stats.max_hp or not hit_dice_left(actor):
        return False
    actor.hit_dice_spent += 1
    sides = game.world.classes[actor.sheet.first_class].hit_die if actor.sheet else 8
    hit_die = dice(f"1d{sides}{stats.scores['constitution']:+}")
    faces: list[int] = []
    heal(game, actor, rolls.effect_roll(game, actor, hit_die, "healing", faces), (hit_die.text, faces))
    return True


def fall_seconds(feet: int) -> int:
    """A fall covers 250 feet at once, and 500 on each later turn."""
    return ROUND * max(0, -((250 - feet) // 500))


def fall(game: Game, fallers: Sequence[Actor], feet: int) -> None:
    faces: list[int] = []
    harm = dice(f"{min(feet // 10, 1000)}d6")
    amount = rolls.effect_roll(game, None, harm, "damage", faces)
    for actor in fallers:
        if actor.stats.perks.soft_landing or "fly" in actor.stats.perks.speeds:
            game.emit("fell", how="softly", who=actor, feet=feet)
            continue
        game.emit("fell", how="far" if feet > 250 else "hard", who=actor, feet=feet, seconds=fall_seconds(feet))
        if amount:
            hurt(game, actor, amount, "bludgeoning", "a fall", rolled=(harm.text, faces))
        if actor.life == "up" and adjusted(actor, amount, "bludgeoning", False)[0] >= DEADLY_FALL:
            fell(game, actor, "a fall")
        if actor.life == "up":
            conditions.impose(game, actor, "prone")


def breath_limit(actor: Actor) -> int | None:
    """The seconds for which an actor can hold its breath, or None if it needs no air."""
    if actor.stats.perks.gills or not {"undead", "construct"}.isdisjoint(actor.stats.nature.tags):
        return None
    return max(ROUND, actor.stats.scores["constitution"] // 2 * 60)


def hold_breath(game: Game, actor: Actor, seconds: int) -> None:
    if (limit := breath_limit(actor)) is not None and actor.life != "dead":
        actor.breath += seconds
        if actor.breath > limit:
            game.emit("drowned", who=actor)
            kill(game, actor, "drowning")
