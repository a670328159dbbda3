"""Attacks, from the d20 to the wound."""

from solo.gm import effects
from solo.gm.combat import field
from solo.gm.effects.cause import Cause
from solo.model.state import Actor
from solo.model.stats import Strike
from solo.rules import conditions, harm, rolls, senses
from solo.rules.game import Game


def usable(game: Game, actor: Actor, target: Actor, name: str = "") -> Strike | None:
    """The attack to make on a target this turn: the hardest that reaches, counting a step to close in."""
    distance, best = abs(target.at - actor.at), None
    for strike in actor.stats.strikes:
        if name and strike.name != name:
            continue
        if not strike.range:
            if distance <= strike.reach:
                return strike
            reaches = distance <= strike.reach + field.feet_left(game, actor)
        else:
            reaches = distance <= strike.range or distance <= strike.range + field.feet_left(game, actor)
        # Nobody leaves the line to do what could be done as well from where they stand.
        as_good = best is not None and actor.ally and strike.average == best.average
        if reaches and (
            best is None or strike.average > best.average or (strike.range and (as_good or _hangs_back(actor)))
        ):
            best = strike
    return best


def _hangs_back(actor: Actor) -> bool:
    return actor.stats.nature.tactics == "archer" or actor.order == "shoot"


def assault(game: Game, actor: Actor, target: Actor, strike: Strike | None = None) -> None:
    """A whole attack action: close the distance, then make every attack, moving on when a target falls."""
    for swing in range(1 + actor.stats.perks.attacks):
        if not game.state.fight:
            return
        if target.life != "up" and swing:
            if not (others := field.opponents(game, actor)):
                return
            target, strike = field.nearest(actor, others), None
        routine = actor.stats.nature.routine
        chosen = strike or routine and usable(game, actor, target, routine[swing % len(routine)])
        chosen = chosen or usable(game, actor, target)
        if chosen is None:
            if not swing and not field.close_in(game, actor, target, actor.stats.strikes[0].reach, dash=True):
                game.emit("out_of_reach", who=actor, target=target)
            return
        if actor.life != "up" or not field.close_in(game, actor, target, chosen.range or chosen.reach):
            return
        attack(game, actor, target, chosen)


def flurry(game: Game, actor: Actor, target: Actor, swings: int) -> bool:
    """The attacks that a power grants. True if any of them hit."""
    hit = False
    for _ in range(swings):
        strike = usable(game, actor, target) if game.state.fight else actor.stats.strikes[0]
        if target.life == "dead" or actor.life != "up" or not strike:
            break
        if not game.state.fight or field.close_in(game, actor, target, strike.range or strike.reach):
            hit |= attack(game, actor, target, strike)
    return hit


def parting_blow(game: Game, actor: Actor, target: Actor) -> None:
    if strike := next((strike for strike in actor.stats.strikes if not strike.range), None):
        game.emit("parting_blow", who=actor, target=target)
        attack(game, actor, target, strike)


def hits(game: Game, actor: Actor, target: Actor, strike: Strike) -> tuple[bool, bool]:
    """Make an attack roll: whether it hit, and whether it was mighty."""
    mine, theirs = actor.stats, target.stats
    mighty = [strike.mighty] if strike.mighty else []
    weak = [strike.weak] if strike.weak else []
    if theirs.perks.exposed or target.life != "up":
        mighty.append("an open guard")
    if actor.ally and game.state.stressed and not mine.perks.fearless:
        weak.append("Stress")
    distance = abs(target.at - actor.at)
    if (seen := senses.makes_out(game, actor, target, distance)) != senses.CLEAR:
        weak.append("dim light" if seen else "an unseen target")
    elif theirs.perks.elusive and not theirs.perks.invisible:
        weak.append("an elusive target")
    if strike.range and field.engaged_with(game, actor):
        weak.append("a foe too close")
    if game.room.fits:
        mighty += ["a squeezed target"] if senses.is_squeezed(game, target) else []
        weak += ["squeezing"] if senses.is_squeezed(game, actor) else []
    event = {
        "type": "attack",
        "who": actor,
        "target": target,
        "weapon": strike.name,
        "purpose": "attack",
        "bonus": strike.bonus,
        "difficulty": theirs.defense,
        "mighty": mighty,
        "weak": weak,
    }
    stakes = actor.inspired and 3 * actor.hp <= mine.max_hp
    total = rolls.throw_d20(game, actor, event, strike.bonus, stakes)
    if "attack" in actor.stats.ends:
        conditions.use_up(game, actor, "attack")
    return total >= theirs.defense, bool(mighty) and not weak


def attack(game: Game, actor: Actor, target: Actor, strike: Strike) -> bool:
    stats = actor.stats  # a condition that ends with this attack still counts for it
    hit, mighty = hits(game, actor, target, strike)
    if not hit:
        return False
    target.struck_by = actor.id
    faces: list[int] = []
    amount = rolls.effect_roll(game, actor, strike.damage, "damage", faces) + strike.extra
    text, kind = strike.damage.text, strike.damage.label
    riders = strike.riders
    if stats.opening and (mighty or field.engaged_with(game, target) not in ([], [actor])):
        riders += stats.opening
    for rider in riders:
        if rider.label in ("", kind):
            amount += rolls.effect_roll(game, actor, rider, "damage", faces)
            text += f" + {rider.text}"
    blame = stats.nature.name
    harm.hurt(game, target, amount if amount > 0 else 1, kind, blame, strike.magical, (text, faces, strike.extra))
    for rider in riders:
        if rider.label not in ("", kind):
            faces = []
            amount = rolls.effect_roll(game, actor, rider, "damage", faces)
            harm.hurt(game, target, amount, rider.label, blame, strike.magical, (rider.text, faces))
    if strike.on_hit and target.life == "up":
        effects.apply(game, strike.on_hit, Cause(actor, (target,), name=blame, power=True))
    if not strike.range:
        for thorn in target.stats.thorns:
            amount = thorn.roll(game.state.rolls.die, target.stats.scores)
            harm.hurt(game, actor, amount, thorn.label, target.stats.nature.name)
    return True
