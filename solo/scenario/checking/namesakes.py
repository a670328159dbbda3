"""Finds rooms, things and creatures that a player could not tell apart by name."""

from collections.abc import Iterator

from msgspec import structs

from solo.model.beings import Creature
from solo.model.terms import slug
from solo.model.things import Thing
from solo.rules.world import NOWHERE, World
from solo.scenario.checking.causes import place_path
from solo.scenario.problems import Finding
from solo.scenario.stocking.wording import head

Entry = tuple[str, Thing | Creature]  # with its section
_MOST_COMPARED = 20  # earlier namesakes, so that the work stays linear


def namesakes(world: World) -> Iterator[Finding]:
    scenario = world.scenario
    entries: list[Entry] = [("things", world.thing(id)) for id in scenario.things]
    entries += [("creatures", world.creature(id)) for id in scenario.creatures]
    # One that is offstage may be another state of its namesake, swapped in by a trigger.
    onstage = [each for each in entries if world.room_of(each[1].id) != NOWHERE and each[1].hidden is not True]
    yield from _shared_names(world, onstage)
    if not scenario.growth.aged:  # ageing digs rooms that are alike, and carries things into one lair
        yield from _shared_place_names(world)
        yield from _shared_aliases(world, onstage)


def _shared_place_names(world: World) -> Iterator[Finding]:
    """One warning for each name, since a maze may repeat one on purpose."""
    called: dict[str, list[str]] = {}
    for id, place in world.places.items():
        if id[0] != "#":
            called.setdefault(slug(place.name).removeprefix("the-"), []).append(id)
    for first, second, *_ in (ids for ids in called.values() if ids[1:]):
        # A site may be named for the room that it leads to.
        if first != getattr(world.places[second], "leads_to", ""):
            name = world.places[second].name
            cause = f"'{first}' and '{second}' are both called '{name}', so 'go to' and the map cannot tell them apart"
            yield Finding("warning", (*place_path(world, second), "name"), f"{cause}; rename one")


def _shared_aliases(world: World, entries: list[Entry]) -> Iterator[Finding]:
    """An `aka` that is the name or `aka` of another in its room. Two of a sort, such as two keys, may share one."""
    answering: dict[tuple[str, str], list[Thing | Creature]] = {}
    for _, entry in entries:
        for name in dict.fromkeys(map(slug, (entry.name, *entry.aka))):
            answering.setdefault((world.room_of(entry.id), name), []).append(entry)
    reported = set()
    for section, entry in entries:
        for alias in getattr(world.scenario, section)[entry.id].aka:
            others = answering[scene := (world.room_of(entry.id), slug(alias))][:_MOST_COMPARED]
            other = next((other for other in others if _clashes(slug(alias), entry, other)), None)
            if other and scene not in reported:
                reported.add(scene)
                cause = f"the aka '{alias}' of '{entry.id}' also means '{other.id}', which is in the same room"
                yield Finding("warning", (section, entry.id, "aka"), f"{cause}; remove it, or choose another word")


def _clashes(alias: str, entry: Thing | Creature, other: Thing | Creature) -> bool:
    if slug(entry.name) == slug(other.name):
        return False  # itself, or a namesake
    of_a_sort = head(entry.name) == head(other.name) or all(alias in slug(each.name) for each in (entry, other))
    return alias == slug(other.name) or not of_a_sort


def _shared_names(world: World, entries: list[Entry]) -> Iterator[Finding]:
    """Those with one name that can be in view together: in one room, or where one is needed and so gets carried."""
    seen: dict[tuple[str, frozenset[str]], list[Thing | Creature]] = {}
    for section, entry in entries:
        room = world.room_of(entry.id)
        words = frozenset(slug(entry.name).split("-"))
        travels = _travels(world, entry)
        met = (room, "#travels", *(["#anywhere"] if travels else []))
        others = (other for scene in met for other in seen.get((scene, words), ())[:_MOST_COMPARED])
        if other := next((other for other in others if _confusable(entry, other)), None):
            cause = f"'{other.id}' and '{entry.id}' are both called '{entry.name}', so a player cannot tell them apart"
            yield Finding("warning", (section, entry.id, "name"), f"{cause}; rename one, or keep one with count = 2")
        for scene in (room, "#travels" if travels else "#anywhere"):
            seen.setdefault((scene, words), []).append(entry)


def _travels(world: World, entry: Thing | Creature) -> bool:
    if not isinstance(entry, Thing) or entry.fixed:
        return False
    return entry.id in world.keys or bool(world.scenario.things[entry.id].on)


def _confusable(entry: Thing | Creature, other: Thing | Creature) -> bool:
    if set(entry.aka) - set(other.aka) and set(other.aka) - set(entry.aka):
        return False
    if isinstance(entry, Creature) and isinstance(other, Creature):
        # The GM tells like creatures apart by adjectives, which do not say who has something of their own to offer.
        return (entry.topics, entry.on, entry.accepts) != (other.topics, other.on, other.accepts)
    if isinstance(entry, Creature) or isinstance(other, Creature):
        return True
    # It does not matter which of two like torches, or which of two purses, is meant.
    incidental = {key: getattr(other, key) for key in ("id", "place", "hidden", "value", "count", "plural")}
    alike = structs.replace(entry, **incidental) == other
    return not (alike and (entry.kind or entry.value))
