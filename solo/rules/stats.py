"""Works out an actor's figures from what it is, carries and suffers."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import msgpack, structs

from solo.dice.expression import Dice, dice
from solo.model.beings import Character, Creature
from solo.model.effects import Perks, Power
from solo.model.state import Actor
from solo.model.stats import Stats
from solo.model.terms import ABILITIES, SIZES
from solo.model.things import Thing
from solo.rules.arms import Arms, apart_from_blows
from solo.rules.characters import class_levels, renown, skill_tags
from solo.rules.game import Game
from solo.rules.options import options_of
from solo.rules.perks import combined
from solo.rules.world import World

WALKING_SPEED = 60
MOST_KEPT = 1000  # sets of figures; ageing makes new creatures without end
REACH_BY_SIZE = (0, 5, 5, 10, 10, 20)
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
    # Two backpacks are no better than one.
    alike = {(thing.kind or thing.id, msgpack.encode(thing.perks)): thing for thing in gear}
    sources: list[Source] = [
        ("its nature", nature.perks),
        *((power.name, power.perks) for power in powers.values() if power.perks),
        *((thing.name, apart_from_blows(thing)) for thing in alike.values() if thing.perks and not thing.ruined),
        *((condition.name, condition.perks) for condition in conditions),
    ]
    perks = combined([perks for _, perks in sources])
    skills |= {tag: name for name, each in sources for tag in each.skilled if tag not in skills}
    mighty: dict[str, str] = {tag: name for name, each in sources for tag in each.mighty}
    weak: dict[str, str] = {tag: name for name, each in sources for tag in each.weak}
    size = SIZES.index(perks.size or nature.size)
    powers = {id: power for id, power in powers.items() if power.effects}

    armor = max((thing.armor for thing in gear), default=0)
    hit_points = (sheet.hp if sheet else creature_hp(nature)) + perks.hp
    arms = Arms(scores, skills, mighty, weak, perks, _dice(each.damage for _, each in sources), REACH_BY_SIZE[size])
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
        options=plain.options if plain else options_of(world, powers, spells, scores),
        best_blow=max(strike.average for strike in strikes),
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


def _dice(texts: Iterable[str]) -> tuple[Dice, ...]:
    return tuple(dice(text) for text in texts if text)
