"""Finds things and creatures that a player could not tell apart by name."""

from collections.abc import Iterator

from msgspec import structs

from solo.model.beings import Creature
from solo.model.terms import slug
from solo.model.things import Thing
from solo.rules.world import NOWHERE, World
from solo.scenario.problems import Finding

_MOST_COMPARED = 20  # earlier namesakes, so that the work stays linear


def namesakes(world: World) -> Iterator[Finding]:
    """Those with one name that can be in view together: in one room, or where one is needed and so gets carried."""
    scenario = world.scenario
    entries: list[tuple[str, Thing | Creature]] = [("things", world.thing(id)) for id in scenario.things]
    entries += [("creatures", world.creature(id)) for id in scenario.creatures]
    seen: dict[tuple[str, frozenset[str]], list[Thing | Creature]] = {}
    for section, entry in entries:
        room = world.room_of(entry.id)
        if room == NOWHERE or entry.hidden is True:
            continue  # it may be another state of its namesake, swapped in by a trigger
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
