"""Works out an actor's figures from what it is, carries and suffers."""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import attrgetter
from typing import Any

from msgspec import msgpack, structs

from solo.dice.expression import Dice, dice
from solo.model.beings import Attack, Character, Creature
from solo.model.effects import Perks, Power
from solo.model.state import Actor
from solo.model.stats import Option, Stats, Strike
from solo.model.terms import ABILITIES, SIZES, parse_damage
from solo.model.things import Thing, Weapon
from solo.rules.characters import class_levels, renown, skill_tags
from solo.rules.game import Game
from solo.rules.world import World

WALKING_SPEED = 60
MOST_KEPT = 1000  # sets of figures; ageing makes new creatures without end
REACH_BY_SIZE = (0, 5, 5, 10, 10, 20)
FISTS = Thing(name="fists", weapon=Weapon(damage="1 bludgeoning"))
_signature = attrgetter("id", "kind", "name", "ruined")

Source = tuple[str, Perks]


def refresh(game: Game, actor: Actor) -> None:
    """Call this whenever an actor's sheet or gear changes."""
    gear: list[Thing] = []
    load = 0.0
    if actor.ally:
        for thing in game.contents(actor):
            load += weight(game, thing) if thing.container or thing.surface else thing.slots or 0
            if thing.id in actor.equipped or (thing.perks and not thing.worn and not thing.weapon):
                gear.append(thing)
    actor.load = load and rounded(load)
    # Whatever the figures depend on, so that every like creature and every game of a playtest can share them.
    own = structs.replace(actor.sheet, xp=0) if actor.sheet else actor.made
    what = msgpack.encode(own) if own else game.world.signature(actor.source) if actor.source else actor.kind
    basis = msgpack.encode((what, actor.lone, *map(_signature, gear))) if gear or actor.lone else what  # quick to hash
    known, key = game.world.shared.stats, (basis, *actor.conditions)
    if (stats := known.get(key)) is None:
        if len(known) > MOST_KEPT:
            known.clear()
        stats = known[key] = stats_of(game.world, actor, gear, basis)
    _adopt(actor, stats)


def refresh_conditions(game: Game, actor: Actor) -> None:
    """The same, more quickly, when only its conditions have changed."""
    if stats := game.world.shared.stats.get((actor.stats.basis, *actor.conditions)):
        _adopt(actor, stats)
    else:
        refresh(game, actor)


def _adopt(actor: Actor, stats: Stats) -> None:
    actor.stats = stats
    if actor.hp > stats.max_hp:
        actor.hp = stats.max_hp


def rounded(slots: float) -> float:
    """To a thousandth, so that small things add up to whole slots. `round(slots, 3)` is far slower."""
    return round(slots * 1000) / 1000


def weight(game: Game, thing: Thing) -> float:
    slots = thing.slots or 0
    if thing.container or thing.surface:
        for inner in game.contents(thing):
            slots += weight(game, inner)
    return slots


def nature_of(world: World, actor: Actor) -> Creature:
    if sheet := actor.sheet:
        return Creature(name=sheet.name, pronoun=sheet.pronoun, text=sheet.text, tags=("humanoid",), speaks=True)
    return actor.made or (world.creature(actor.source) if actor.source else world.kind(actor.kind))


def creature_hp(creature: Creature) -> int:
    each = 6 + creature.abilities.get("constitution", 0)
    return creature.hp or max(1, creature.hit_dice * each if creature.hit_dice else 3)


def stats_of(world: World, actor: Actor, gear: list[Thing], basis: object = None) -> Stats:
    nature, sheet = nature_of(world, actor), actor.sheet
    level = sheet.level if sheet else max(1, nature.hit_dice)
    scores: dict[str, int] = {ability: (sheet or nature).abilities.get(ability, 0) for ability in ABILITIES}
    scores |= {"level": level, "renown": min(5, renown(level)), "magic": max(scores.values())}
    powers = {
        id: structs.replace(power, name=power.name or id.replace("-", " ")) for id, power in nature.powers.items()
    }
    spells: dict[str, Power] = {}
    skills: dict[str, str] = {}
    points = _learn(world, sheet, scores, powers, spells, skills) if sheet else 0

    conditions = [world.conditions[id] for id in actor.conditions]
    alike = {thing.kind or thing.id: thing for thing in gear}  # two backpacks are no better than one
    sources: list[Source] = [
        ("its nature", nature.perks),
        *((power.name, power.perks) for power in powers.values() if power.perks),
        *((thing.name, thing.perks) for thing in alike.values() if thing.perks and not thing.ruined),
        *((condition.name, condition.perks) for condition in conditions),
    ]
    perks = _combined(perks for _, perks in sources)
    skills |= {tag: name for name, each in sources for tag in each.skilled if tag not in skills}
    mighty: dict[str, str] = {tag: name for name, each in sources for tag in each.mighty}
    weak: dict[str, str] = {tag: name for name, each in sources for tag in each.weak}
    size = SIZES.index(perks.size or nature.size)
    powers = {id: power for id, power in powers.items() if power.effects}

    armor = max((thing.armor for thing in gear), default=0)
    hit_points = (sheet.hp if sheet else creature_hp(nature)) + perks.hp
    arms = _Arms(scores, skills, mighty, weak, perks, REACH_BY_SIZE[size])
    plain = world.shared.stats.get((basis,))  # the same actor without its conditions, which has the same options
    strikes = arms.of_character(gear) if sheet else arms.of_creature(nature)
    return Stats(
        basis=basis,
        nature=nature,
        scores=scores,
        max_hp=max(1, hit_points * (2 if actor.lone else 1)),
        defense=(10 + (armor or scores["dexterity"]) if sheet else nature.defense) + perks.defense,
        speed=max(0, (WALKING_SPEED if sheet else nature.speed) + perks.speed),
        size=size,
        slots=max(10, 10 + 2 * scores["strength"]) + perks.slots,
        perks=perks,
        skills=skills,
        mighty=mighty,
        weak=weak,
        bonus_from={tag: " and ".join(name for name, each in sources if each.bonus.get(tag)) for tag in perks.bonus},
        extra_damage=_dice(each.damage for _, each in sources),
        opening=_dice(each.opening for _, each in sources),
        thorns=_dice(each.thorns for _, each in sources),
        ongoing=_dice(each.ongoing for _, each in sources),
        ends=frozenset(end for condition in conditions for end in condition.ends),
        initiative=scores["dexterity"] + scores["intelligence"] + scores["wisdom"] + perks.bonus.get("initiative", 0),
        strikes=strikes,
        powers=powers,
        spells=spells,
        castable=frozenset(spells.keys() - powers.keys()),
        max_points=points,
        options=plain.options if plain else _options(world, powers, spells, scores),
        best_blow=max(strike.average for strike in strikes),
    )


def _options(
    world: World, powers: dict[str, Power], spells: dict[str, Power], scores: dict[str, int]
) -> tuple[Option, ...]:
    return tuple(
        _option(world, purpose, power, power.id in spells, scores)
        for power in (*powers.values(), *spells.values())
        if (purpose := purpose_of(world, power))
    )


def _option(world: World, purpose: str, power: Power, spell: bool, scores: dict[str, int]) -> Option:
    outward = [effect for effect in power.effects if effect.to != "self"]
    return Option(
        purpose,
        power,
        limited=bool((power.uses and power.per != "fight") or (power.level and spell)),
        opener=power.quick
        and not any(world.conditions[id].perks.mute for each in power.effects for id in each.condition),
        damage=tuple((each.label, each.average(scores)) for each in _dice(effect.damage for effect in outward)),
        swings=sum(effect.strikes for effect in outward),
        inflicts=tuple(id for effect in outward for id in effect.condition),
        scares=sum(effect.scare for effect in outward),
    )


def _learn(
    world: World,
    sheet: Character,
    scores: dict[str, int],
    powers: dict[str, Power],
    spells: dict[str, Power],
    skills: dict[str, str],
) -> int:
    """Add what a character's classes teach, and return their spell points."""
    points, casting = 0, []
    for id, level in class_levels(sheet).items():
        calling = world.classes[id]
        for name, exploit in calling.exploits.items():
            if exploit.level <= level:
                powers[name] = structs.replace(exploit, name=exploit.name or name.replace("-", " "))
        for spell in (world.spells[name] for name in (*calling.spells, *world.scenario.teach.get(id, ()))):
            if spell.level <= renown(level):
                spells[spell.id] = spell
        points += (calling.spell_points[:level] or (0,))[-1]
        casting += [scores[calling.magic]] if calling.magic else []
    for skill in (*world.classes[sheet.first_class].skills, *sheet.skills):
        skills |= {tag: skill.replace("-", " ") for tag in skill_tags(skill) if tag not in skills}
    scores["magic"] = max(casting, default=scores[world.classes[sheet.first_class].abilities[0]])
    return points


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
        gains = _combined(world.conditions[id].perks for id in effect.condition)
        sharper = {"attack", "melee", "ranged"} & {*gains.mighty, *gains.bonus} or gains.damage or gains.attacks
        tougher = gains.defense > 0 or gains.elusive or gains.reduction or gains.regenerate
        if gains.exposed or (gains.mute and not gains.resist):
            return ""
        if effect.summon or effect.shield or effect.actions or sharper or tougher:
            return "boon"
    return ""


def _dice(texts: Iterable[str]) -> tuple[Dice, ...]:
    return tuple(dice(text) for text in texts if text)


def _combined(sources: Iterable[Perks]) -> Perks:
    total: dict[str, Any] = {}
    for perks in sources:
        values = structs.astuple(perks)
        for name, value in compress(zip(perks.__struct_fields__, values, strict=True), values):
            if (so_far := total.get(name)) is None or isinstance(value, (bool, str)):
                total[name] = value
            elif isinstance(value, dict):
                join = sum if name == "bonus" else max
                total[name] = {key: join((so_far.get(key, 0), value.get(key, 0))) for key in so_far | value}
            else:
                total[name] = max(so_far, value) if name == "light" else so_far + value
    return Perks(**total)


class _Arms:
    """Turns weapons and attacks into strikes, melee first."""

    def __init__(
        self,
        scores: dict[str, int],
        skills: dict[str, str],
        mighty: dict[str, str],
        weak: dict[str, str],
        perks: Perks,
        reach: int,
    ) -> None:
        self.scores, self.skills, self.mighty, self.weak = scores, skills, mighty, weak
        self.perks, self.reach = perks, reach

    def of_character(self, gear: Sequence[Thing]) -> tuple[Strike, ...]:
        held = [(thing, thing.weapon) for thing in (*gear, FISTS) if thing.weapon]
        close = next(self._weapon(thing, weapon, 0) for thing, weapon in held if not weapon.range)
        far = sorted(((weapon.range or weapon.thrown, index) for index, (_, weapon) in enumerate(held)), reverse=True)
        distance, index = far[0]
        return (close, self._weapon(*held[index], distance)) if distance else (close,)

    def of_creature(self, creature: Creature) -> tuple[Strike, ...]:
        usual = Attack(bonus=3 + creature.hit_dice // 2, damage=f"{1 + creature.hit_dice // 4}d6 + 1 bludgeoning")
        attacks = creature.attacks or (usual,)
        return tuple(self._strike(each, "dexterity" if each.range else "strength", 0, "") for each in attacks)

    def _weapon(self, thing: Thing, weapon: Weapon, distance: int) -> Strike:
        nimbler = weapon.finesse and self.scores["dexterity"] > self.scores["strength"]
        ability = "dexterity" if weapon.range or nimbler else "strength"
        skilled = "martial-weapons" in self.skills or (not weapon.martial and "simple-weapons" in self.skills)
        trained = "attack" in self.skills or ("ranged" if distance else "melee") in self.skills
        bonus = self.scores[ability] + (self.scores["renown"] if skilled or trained else 0)
        attack = Attack(name=thing.name, bonus=bonus, damage=weapon.damage, range=distance, reach=weapon.reach)
        return self._strike(attack, ability, self.scores[ability], thing.id)

    def _strike(self, attack: Attack, ability: str, extra: int, thing: str) -> Strike:
        tags: tuple[Any, ...] = ("attack", "ranged" if attack.range else "melee", ability)
        damage = parse_damage(attack.damage)
        return Strike(
            name=attack.name,
            bonus=attack.bonus + sum(self.perks.bonus.get(tag, 0) for tag in tags),
            damage=damage,
            extra=extra,
            reach=max(attack.reach, self.reach),
            range=attack.range,
            mighty=next((self.mighty[tag] for tag in tags if tag in self.mighty), ""),
            weak=next((self.weak[tag] for tag in tags if tag in self.weak), ""),
            average=damage.average(self.scores) + extra,
            on_hit=(*attack.on_hit, *self.perks.on_hit),
            thing=thing,
        )
