"""The strikes that an actor can make."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from solo.dice.expression import Dice
from solo.model.beings import Attack, Creature
from solo.model.effects import Perks
from solo.model.stats import Strike
from solo.model.terms import parse_damage
from solo.model.things import Thing, Weapon

FISTS = Thing(name="fists", weapon=Weapon(damage="1 bludgeoning"))
_ATTACK_TAGS = ("attack", "melee", "ranged")
_NO_PERKS = Perks()


def apart_from_blows(thing: Thing) -> Perks:
    """What a thing does for its bearer. A weapon's fire or keenness goes only into its own blows."""
    perks = thing.perks or _NO_PERKS
    if not thing.weapon:
        return perks
    bonus = {tag: number for tag, number in perks.bonus.items() if tag not in _ATTACK_TAGS}
    return structs.replace(perks, damage="", on_hit=(), magical=False, bonus=bonus)


class Arms:
    """Turns weapons and attacks into strikes, melee first."""

    def __init__(
        self,
        scores: dict[str, int],
        skills: dict[str, str],
        mighty: dict[str, str],
        weak: dict[str, str],
        perks: Perks,
        riders: tuple[Dice, ...],
        reach: int,
    ) -> None:
        self.scores, self.skills, self.mighty, self.weak = scores, skills, mighty, weak
        self.perks, self.riders, self.reach = perks, riders, reach

    def of_character(self, gear: Sequence[Thing]) -> tuple[Strike, ...]:
        held = [(thing, thing.weapon) for thing in (*gear, FISTS) if thing.weapon]
        close = next(self._weapon(thing, weapon, 0) for thing, weapon in held if not weapon.range)
        far = sorted(((weapon.range or weapon.thrown, index) for index, (_, weapon) in enumerate(held)), reverse=True)
        distance, index = far[0]
        return (close, self._weapon(*held[index], distance)) if distance else (close,)

    def of_creature(self, creature: Creature) -> tuple[Strike, ...]:
        usual = Attack(bonus=3 + creature.hit_dice // 2, damage=f"{1 + creature.hit_dice // 4}d6 + 1 bludgeoning")
        attacks = creature.attacks or (usual,)
        return tuple(self._strike(each, "dexterity" if each.range else "strength") for each in attacks)

    def _weapon(self, thing: Thing, weapon: Weapon, distance: int) -> Strike:
        nimbler = weapon.finesse and self.scores["dexterity"] > self.scores["strength"]
        ability = "dexterity" if weapon.range or nimbler else "strength"
        skilled = "martial-weapons" in self.skills or (not weapon.martial and "simple-weapons" in self.skills)
        trained = "attack" in self.skills or ("ranged" if distance else "melee") in self.skills
        bonus = self.scores[ability] + (self.scores["renown"] if skilled or trained else 0)
        attack = Attack(name=thing.name, bonus=bonus, damage=weapon.damage, range=distance, reach=weapon.reach)
        own = thing.perks if thing.perks and not thing.ruined else _NO_PERKS
        return self._strike(attack, ability, self.scores[ability], thing.id, own)

    def _strike(self, attack: Attack, ability: str, extra: int = 0, thing: str = "", own: Perks = _NO_PERKS) -> Strike:
        tags: tuple[Any, ...] = ("attack", "ranged" if attack.range else "melee", ability)
        damage = parse_damage(attack.damage)
        fire = (parse_damage(own.damage),) if own.damage else ()
        keenness = sum(number for tag, number in own.bonus.items() if tag in tags[:2])
        return Strike(
            name=attack.name,
            bonus=attack.bonus + keenness + sum(self.perks.bonus.get(tag, 0) for tag in tags),
            damage=damage,
            extra=extra,
            reach=max(attack.reach, self.reach),
            range=attack.range,
            mighty=next((self.mighty[tag] for tag in tags if tag in self.mighty), ""),
            weak=next((self.weak[tag] for tag in tags if tag in self.weak), ""),
            average=sum(each.average(self.scores) for each in (damage, *fire)) + extra,
            on_hit=(*attack.on_hit, *self.perks.on_hit, *own.on_hit),
            riders=(*self.riders, *fire),
            magical=self.perks.magical or own.magical,
            thing=thing,
        )
