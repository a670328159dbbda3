"""Characters as records: checking one, filling in what is left out, and gaining a level."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import structs

from solo import content
from solo.dice.stream import Stream, stream
from solo.errors import InputError
from solo.model.beings import Character, CharacterClass, Pronoun
from solo.model.convert import Fault, read_strictly, suggestion
from solo.model.terms import ABILITIES, Ability, slug
from solo.rules.world import World

SCORE_ARRAY = (2, 2, 1, 1, 0, -1)
BEST_SCORE = 5
TOP_LEVEL = 10
MOST_CLASSES = 3
LARGEST_PARTY = 6
TRAIT_KINDS = ("lineages", "alignments", "assets")
LONGEST_NAME = 40
LONGEST_PHRASE = 100
MOST_PHRASES = 20
MOST_GEAR = 200


def renown(level: int) -> int:
    return (level + 1) // 2


def class_levels(character: Character) -> dict[str, int]:
    """The levels held in each class, the first class first."""
    return {character.first_class: character.level - sum(character.other_classes.values()), **character.other_classes}


def traits(character: Character, world: World) -> tuple[str, ...]:
    """Background traits, then one from the first class for each point of renown."""
    return (*character.traits, *world.classes[character.first_class].traits[: renown(character.level)])


@lru_cache(maxsize=1024)
def skill_tags(skill_text: str) -> tuple[str, ...]:
    """The rolls that a skill helps. One that a player writes is matched to the shipped skills by word stems."""
    if slug(skill_text) in content.SKILLS:
        return content.SKILLS[slug(skill_text)].tags
    # A full stop ends each word, so that a stem which ends in one matches only a whole word or its plural.
    words = [f"{form}." for word in re.findall(r"[^\W_]+", skill_text.lower()) for form in (word, word.rstrip("s"))]
    matched = (id for id, skill in content.data("skills").items() if _starts_any(words, tuple(skill["words"])))
    return tuple(dict.fromkeys(tag for id in matched for tag in content.SKILLS[id].tags))


def _starts_any(words: list[str], stems: tuple[str, ...]) -> bool:
    return any(word.startswith(stems) for word in words)


def faults(character: Character, world: World) -> Iterator[Fault]:
    """All that the rules forbid in a character, each with the key that holds it."""
    others = character.other_classes
    if character.first_class not in world.classes:
        yield Fault(("class",), unknown_class(character.first_class, world))
    for id in others:
        if id not in world.classes:
            yield Fault(("other_classes", id), unknown_class(id, world))
        elif id == character.first_class:
            yield Fault(("other_classes", id), f"{id} is already the first class")
    if len(others) >= MOST_CLASSES:
        yield Fault(("other_classes",), f"a character can have at most {MOST_CLASSES} classes")
    if not 1 <= character.level <= TOP_LEVEL:
        yield Fault(("level",), f"level {character.level} is impossible; levels run from 1 to {TOP_LEVEL}")
    elif (elsewhere := sum(others.values())) >= character.level:
        yield Fault(("level",), f"level is the total in all classes, so it must be more than {elsewhere}")
    for ability, score in character.abilities.items():
        if abs(score) > BEST_SCORE:
            yield Fault(("abilities", ability), f"{ability} {score} is impossible; scores run from -5 to +5")
    if len(character.name) > LONGEST_NAME:
        yield Fault(("name",), f"a name can be at most {LONGEST_NAME} characters long")
    elif character.name and not any(map(str.isalpha, character.name)):
        yield Fault(("name",), "a name needs at least one letter")
    for key, phrases in (("skills", character.skills), ("traits", character.traits)):
        if len(phrases) > MOST_PHRASES or any(len(phrase) > LONGEST_PHRASE for phrase in phrases):
            yield Fault((key,), f"the limit is {MOST_PHRASES} {key}, of {LONGEST_PHRASE} characters each")
    if len(gear := character.gear or ()) > MOST_GEAR:
        yield Fault(("gear",), f"a character can carry at most {MOST_GEAR} items")
    else:
        for index, item in enumerate(gear):
            if item not in world.items:
                yield Fault(("gear", index), f"there is no item '{item}'{suggestion(item, world.items)}")


def unknown_class(id: str, world: World) -> str:
    return f"there is no class '{id}'" + (suggestion(id, world.classes) or f"; choose from {', '.join(world.classes)}")


def complete(character: Character, world: World, stream: Stream, beside: Iterable[Character] = ()) -> Character:
    """The character with everything that was left out filled in. A new name avoids the initials of those `beside`."""
    if found := [fault.message for fault in faults(character, world)]:
        raise InputError("\n".join(found))
    first = world.classes[character.first_class]
    scores = starting_scores(first, assigned_in_order(first.abilities), character.level) | character.abilities
    gear, silver = _outfit(first, character.level)
    name, pronoun = (character.name, character.pronoun) if character.name else _name(character, stream, beside)
    written = _phrases(character.traits)
    return structs.replace(
        character,
        name=" ".join(name.split()),
        pronoun=pronoun,
        abilities={ability: scores[ability] for ability in ABILITIES},
        hp=character.hp or _usual_hp(character, world, scores["constitution"]),
        skills=_phrases(character.skills) or _spare_skills(first, stream),
        traits=written + tuple(stream.pick(content.data("backgrounds")[kind]) for kind in TRAIT_KINDS[len(written) :]),
        gear=gear if character.gear is None else character.gear,
        silver=silver if character.silver is None else character.silver,
    )


def complete_party(party: Sequence[Character], world: World, stream: Stream) -> tuple[Character, ...]:
    """Everyone completed. No two may share a name, since the player calls them by it."""
    _check_size(len(party))
    members = list(party)
    for index, member in enumerate(party):
        members[index] = done = complete(member, world, stream, members)
        if any(slug(other.name) == slug(done.name) for other in members[:index]):
            raise InputError(f"two members of the party are called {done.name}; rename one")
    return tuple(members)


def ready_made(world: World, size: int = 3, level: int = 1) -> tuple[Character, ...]:
    _check_size(size)
    party = [read_strictly(Character, each) for each in content.data("ready-made")["party"][:size]]
    return complete_party([structs.replace(each, level=level) for each in party], world, stream(0, "ready-made"))


def _check_size(size: int) -> None:
    if not 1 <= size <= LARGEST_PARTY:
        raise InputError(f"a party has from 1 to {LARGEST_PARTY} members, not {size}")


def random_character(
    world: World, stream: Stream, level: int = 1, first_class: str | None = None, beside: Sequence[Character] = ()
) -> Character:
    """Someone new, who differs in class and initial from those `beside` where that is possible."""
    fresh = [id for id in world.classes if all(id != other.first_class for other in beside)]
    chosen = slug(first_class) if first_class else stream.pick(fresh or list(world.classes))
    looks = content.data("backgrounds")
    text = f"{stream.pick(looks['builds'])}, with {stream.pick(looks['marks'])}."
    return complete(Character(first_class=chosen, level=level, text=text), world, stream, beside)


def starting_scores(first: CharacterClass, assigned: Mapping[Ability, int], level: int) -> dict[Ability, int]:
    """The scores as assigned from the array, with the class's increase and one for each renown after the first."""
    scores = {ability: assigned[ability] + (ability in first.abilities[:1]) for ability in ABILITIES}
    for _ in range(1, renown(level)):
        if ability := ability_to_raise(first, scores):
            scores[ability] += 1
    return scores


def assigned_in_order(best_first: Iterable[Ability]) -> dict[Ability, int]:
    """The array dealt out from the top. Abilities that are not named take what is left."""
    return dict(zip(dict.fromkeys((*best_first, *ABILITIES)), SCORE_ARRAY, strict=True))


def ability_to_raise(first: CharacterClass, scores: Mapping[Ability, int]) -> Ability | None:
    """The one most useful to the class that can still rise."""
    return next((ability for ability in (*first.abilities, *ABILITIES) if scores.get(ability, 0) < BEST_SCORE), None)


def _usual_hp(character: Character, world: World, constitution: int) -> int:
    """A whole hit die at level 1, and its average, rounded up, for each level after."""
    first, *later = (world.classes[id].hit_die for id, held in class_levels(character).items() for _ in range(held))
    return sum(_hp_gained(roll, constitution) for roll in (first, *(die // 2 + 1 for die in later)))


def _hp_gained(roll: int, constitution: int) -> int:
    return max(1, roll + constitution)


def _outfit(first: CharacterClass, level: int) -> tuple[tuple[str, ...], float]:
    gear, silver = first.gear, first.silver
    for kit in content.data("ready-made")["kit"]:
        if kit["level"] <= level:
            gear = (*(kit.get("trade", {}).get(item, item) for item in gear), *kit.get("gain", ()))
            silver += kit["silver"]
    return gear, silver


def _name(character: Character, stream: Stream, beside: Iterable[Character]) -> tuple[str, Pronoun]:
    """A name and its pronoun. The default pronoun cannot be told from an unset one, so it allows any name."""
    taken = {other.name[:1].upper() for other in beside}
    names = [
        (name, pronoun)
        for pronoun, names in content.data("backgrounds")["names"].items()
        if character.pronoun in (pronoun, "they", "it")
        for name in names
    ]
    name, pronoun = stream.pick([each for each in names if each[0][0] not in taken] or names)
    return name, "it" if character.pronoun == "it" else pronoun


def _phrases(written: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in written if phrase.strip())


def _spare_skills(first: CharacterClass, stream: Stream) -> tuple[str, ...]:
    """Skills that add something to the class's own, and are of use without particular gear or spells."""
    covered = {tag for skill in first.skills for tag in skill_tags(skill)}
    covered |= {"spell", "concentration", "ranged", "simple-weapons", "martial-weapons"}
    spare = [skill.name for skill in content.SKILLS.values() if not covered.issuperset(skill.tags)]
    return tuple(stream.shuffled(spare)[: first.chosen_skills])


def can_level(character: Character) -> bool:
    return character.level < TOP_LEVEL and character.xp > character.level


def check_level(character: Character, world: World, class_id: str, ability: Ability | None = None) -> None:
    """Raises InputError if this level cannot be taken. Call it before rolling the hit die."""
    who, held = character.name or "the character", class_levels(character)
    if class_id not in world.classes:
        raise InputError(unknown_class(class_id, world))
    if character.level >= TOP_LEVEL:
        raise InputError(f"{who} is already level {TOP_LEVEL}, the highest")
    if not can_level(character):
        raise InputError(f"{who} has {character.xp} of the {character.level + 1} XP needed for the next level")
    if class_id not in held and len(held) >= MOST_CLASSES:
        raise InputError(f"{who} already has {MOST_CLASSES} classes: {', '.join(held)}")
    if ability and renown_rises(character) and character.abilities.get(ability, 0) >= BEST_SCORE:
        raise InputError(f"{who} already has {ability} +{BEST_SCORE}, the highest score; choose another ability")


def renown_rises(character: Character) -> bool:
    return renown(character.level + 1) > renown(character.level)


def levelled(
    character: Character, world: World, class_id: str, hit_die_roll: int, ability: Ability | None = None
) -> Character:
    """A complete character one level on. If renown rises so does `ability`, or else the most useful one."""
    check_level(character, world, class_id, ability)
    if not 1 <= hit_die_roll <= (sides := world.classes[class_id].hit_die):
        raise InputError(f"a d{sides} cannot show {hit_die_roll}")
    scores, others = dict(character.abilities), dict(character.other_classes)
    hp = character.hp + _hp_gained(hit_die_roll, scores.get("constitution", 0))
    if class_id != character.first_class:
        others[class_id] = others.get(class_id, 0) + 1
    if renown_rises(character) and (
        raised := ability or ability_to_raise(world.classes[character.first_class], scores)
    ):
        scores[raised] = scores.get(raised, 0) + 1
    return structs.replace(character, level=character.level + 1, other_classes=others, xp=0, abilities=scores, hp=hp)
