"""Characters and classes in words."""

from collections import Counter
from collections.abc import Iterable

from msgspec import structs

from solo.dice.stream import stream
from solo.model.beings import Character, CharacterClass
from solo.model.effects import Power
from solo.model.events import Absent
from solo.model.state import Actor, State
from solo.model.stats import Strike
from solo.model.terms import ABILITIES, Ability
from solo.rules import party
from solo.rules.characters import TOP_LEVEL, class_levels, renown, traits
from solo.rules.game import Game
from solo.rules.world import World

_PERIODS = {"fight": "a fight", "rest": "between rests", "day": "a day"}


def dressed(character: Character, world: World) -> Actor:
    """The character enlisted in an empty game, so that a sheet's figures are the ones that play will use."""
    dice = stream(0)
    state = State(seed="0", rolls=dice, rerolls=dice, tension=dice, chance=dice, prose=dice, room=world.start)
    return party.enlist(Game(world, state, Absent()), character)


def summary(character: Character) -> str:
    return f"{character.name}, level {character.level} {_classes(character)}"


def headline(character: Character) -> str:
    progress = f", {character.xp} of {character.level + 1} XP" if character.level < TOP_LEVEL else ""
    return f"{summary(character)} (renown {renown(character.level)}{progress})"


def class_name(character: Character) -> str:
    return character.first_class.replace("-", " ")


def exploits(character: Character, world: World) -> dict[str, Power]:
    return {
        id: structs.replace(power, id=id)
        for class_id, held in class_levels(character).items()
        for id, power in world.classes[class_id].exploits.items()
        if power.level <= held
    }


def scores_line(scores: dict[Ability, int]) -> str:
    return "  ".join(f"{ability[:3].title()} {scores[ability]:+}" for ability in ABILITIES)


def gear_line(character: Character, world: World) -> str:
    actor = dressed(character, world)
    counts = Counter(world.item(kind).name for kind in character.gear or ())
    items = ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts.items())
    return f"Gear ({actor.load:g} of {actor.stats.slots} slots): {items or 'none'}. Silver: {character.silver:,.10g}."


def combat_lines(character: Character, world: World) -> list[str]:
    stats = dressed(character, world).stats
    hit_dice = f"{character.level}d{world.classes[character.first_class].hit_die}"
    return [
        f"Hit points {stats.max_hp}, Defense {stats.defense}, initiative d6{stats.initiative:+}, "
        f"hit dice {hit_dice}, speed {stats.speed} feet.",
        f"Attacks: {'; '.join(map(strike_line, stats.strikes))}.",
    ]


def sheet(character: Character, world: World) -> str:
    """Everything about a complete character, a paragraph to a line."""
    stats, first = dressed(character, world).stats, world.classes[character.first_class]
    lines = [
        headline(character),
        *filter(None, [character.text]),
        "",
        scores_line(character.abilities),
        *combat_lines(character, world),
        f"Skills: {', '.join([class_skills(first), *character.skills])}.",
        f"Traits: {'; '.join(traits(character, world))}.",
        gear_line(character, world),
        *_section("Exploits:", map(_exploit, exploits(character, world).values())),
        *_section(
            f"Spells ({stats.max_points} spell points; the cost is in brackets):",
            map(_spell, stats.spells.values()),
        ),
    ]
    return "\n".join(lines)


def class_list(world: World) -> str:
    return "\n".join(f"{number:>2} {each.name}: {each.text}" for number, each in enumerate(world.classes.values(), 1))


def class_skills(calling: CharacterClass) -> str:
    return ", ".join(calling.skills).replace("-", " ") or "none"


def class_page(calling: CharacterClass, world: World) -> str:
    """All that a class gives, from level 1 to 10."""
    lines = [
        f"{calling.name.title()}. {calling.text}",
        f"Hit die d{calling.hit_die}, and +1 to {''.join(calling.abilities[:1]).title()}.",
        f"Skills: {class_skills(calling)}, and {calling.chosen_skills} of your own.",
        f"Traits, one for each renown: {'; '.join(calling.traits)}.",
        *_section("Exploits, by level:", (f"{each.level} {_exploit(each)}" for each in calling.exploits.values())),
        *_section(
            f"Spells, by tier (spell points at each level: {', '.join(map(str, calling.spell_points))}):",
            (_spell(world.spells[id]) for id in calling.spells),
        ),
    ]
    return "\n".join(lines)


def _classes(character: Character) -> str:
    if not character.other_classes:
        return class_name(character)
    return " / ".join(f"{id.replace('-', ' ')} {held}" for id, held in class_levels(character).items())


def strike_line(strike: Strike) -> str:
    dice, extra = strike.damage.text, strike.extra
    damage = max(int(dice) + extra, 0) if dice.isdigit() else dice + f"{extra:+}" * bool(extra)
    return f"{strike.name} {strike.bonus:+} for {damage}" + (f" at {strike.range} feet" if strike.range else "")


def _spell(spell: Power) -> str:
    return f"{spell.name} ({spell.level}): {spell.text}"


def _exploit(power: Power) -> str:
    times = {1: "once", 2: "twice"}.get(power.uses, f"{power.uses} times")
    notes = ["quick"] * power.quick + [f"{times} {_PERIODS[power.per]}"] * bool(power.uses)
    limits = f" ({', '.join(notes)})" if notes else ""
    return f"{power.name or power.id.replace('-', ' ')}{limits}: {power.text}"


def _section(title: str, entries: Iterable[str]) -> list[str]:
    indented = [f"  {entry}" for entry in entries]
    return ["", title, *indented] if indented else []
