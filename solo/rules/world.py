"""A scenario made ready for play: indexed, with each thing and creature completed from its kind."""

from collections import deque
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any

from msgspec import Struct, msgpack, structs

from solo import content
from solo.model.beings import Character, Creature
from solo.model.caching import per_record
from solo.model.effects import Trigger
from solo.model.places import Exit, Room
from solo.model.scenario import Scenario
from solo.model.stats import Stats
from solo.model.terms import slug
from solo.model.things import Thing, Trap
from solo.model.ways import Way, ways_of
from solo.rules.country import Country, titled
from solo.rules.kinds import from_kinds, named

Waiting = tuple[str, Trigger, Thing | Creature]
"""A trigger that no deed sets off, after its key and before its owner."""
PARTY = "party"
NOWHERE = "nowhere"


class Shared(Struct):
    """What has been worked out that ageing cannot change, and so serves every game of a playtest."""

    kinds: dict[str, Creature] = {}
    items: dict[str, Thing] = {}
    common: list[str] = []
    stats: dict[object, Stats] = {}
    whens: dict[str, Any] = {}  # gm.goals keeps these
    signatures: dict[str, tuple[Creature, bytes]] = {}
    ready_made: tuple[Character, ...] = ()
    outset: tuple[tuple[Character, ...], bytes] = ((), b"")  # the last party, and the state once it was equipped


class World:
    def __init__(self, scenario: Scenario, unaged: "World | None" = None) -> None:
        """Given the world that this one was aged from, it shares what has been worked out there."""
        self.scenario = scenario
        self._unaged = unaged
        self.shared: Shared = unaged.shared if unaged else Shared()
        self.country: Country = unaged.country if unaged else Country(scenario)
        self.terrains, self.hexes = self.country.terrains, self.country.hexes
        self.places = titled(scenario.rooms) | self.country.places
        entrances = [id for id, room in scenario.rooms.items() if room.entrance]
        entrances += [site.leads_to for site in self.country.sites if site.leads_to and site.leads_to not in entrances]
        self.start = scenario.start or next(iter(entrances or self.places))
        self.entrances = entrances or [self.start if self.start in scenario.rooms else id for id in scenario.rooms][:1]

        self.bestiary = content.BESTIARY.extended(scenario.bestiary)
        self.items = content.ITEMS.extended(scenario.items)
        self.spells = content.SPELLS.extended(named(scenario.spells))
        self.conditions = content.CONDITIONS.extended(named(scenario.conditions))
        self.classes = content.CLASSES.extended(named(scenario.classes))
        self.factions = named(scenario.factions)
        self.traps = named(scenario.traps)
        self._exits = {id: room.exits for id, room in scenario.rooms.items()}
        self.ways: dict[str, dict[str, Way]] = (
            unaged.ways if unaged and self._exits == unaged._exits else ways_of(self.places)
        )

        self._laid_out_like = unaged if unaged and self.ways is unaged.ways else None
        self.figures: Any = None  # gm.age.here keeps those that are in force

        self._things: dict[str, Thing] = {}
        self._creatures: dict[str, Creature] = {}
        self.things_in: dict[str, list[str]] = (
            unaged.things_in if unaged and scenario.things == unaged.scenario.things else _things_in(scenario)
        )
        self.creatures_in: dict[str, list[str]] = (
            unaged.creatures_in
            if unaged and scenario.creatures == unaged.scenario.creatures
            else _creatures_in(scenario)
        )

    def aged_into(self, scenario: Scenario) -> "World":
        return self if scenario is self.scenario else World(scenario, self)

    def thing(self, id: str) -> Thing:
        """One of the scenario's things, or a copy of a thing or item, whose id is "torch#3"."""
        if (thing := self._things.get(id)) is None:
            base, _, copy = id.partition("#")
            if (unaged := self._unaged) and base not in self._touched:
                return unaged._things.get(id) or unaged.thing(id)
            written = self.scenario.things.get(base)
            # A copy numbered past the written count was made in play, from the item of the same id.
            if written and (int(copy or 1) <= written.count or base not in self.items):
                thing = self._completed_thing(written)
            else:
                thing = self.item(base)
            place = thing.place if written and int(copy or 1) <= written.count else ""
            thing = self._things[id] = structs.replace(thing, id=id, count=1, place=place)
        return thing

    @cached_property
    def _touched(self) -> set[str]:
        """The things of which ageing has changed anything that they are completed from."""
        unaged = self._unaged or self
        if self._laid_out_like and self.things_in is unaged.things_in:
            return set()
        now, before = self.scenario.things, unaged.scenario.things
        changed = {id for id, thing in now.items() if thing is not before.get(id)}
        return changed | (before.keys() - now) | (self.things_in.keys() ^ unaged.things_in) | (self.keys ^ unaged.keys)

    def common_items(self) -> list[str]:
        """The kinds that any shop sells."""
        shared = self.shared
        shared.common = shared.common or [id for id in self.items if "common" in self.item(id).tags]
        return shared.common

    def item(self, kind: str) -> Thing:
        items = self.shared.items
        if kind not in items:
            item = from_kinds(self.items[kind], self.items, content.ITEMS)
            items[kind] = structs.replace(item, kind=kind, slots=1 if item.slots is None else item.slots)
        return items[kind]

    def _completed_thing(self, written: Thing) -> Thing:
        thing = from_kinds(written, self.items, self.items)
        holds_things = thing.id in self.things_in and thing.id not in self.places
        return structs.replace(
            thing,
            fixed=thing.fixed or thing.scenery,
            container=not thing.surface and (thing.container or holds_things or bool(thing.locked or thing.key)),
            slots=thing.slots if thing.slots is not None else 0 if thing.id in self.keys else 1,
        )

    def creature(self, id: str) -> Creature:
        """One of the scenario's creatures, with all that its kind supplies."""
        if id not in self._creatures:
            written, unaged = self.scenario.creatures[id], self._unaged
            if unaged and unaged.scenario.creatures.get(id) is written:
                return unaged.creature(id)
            self._creatures[id] = from_kinds(written, self.bestiary, self.bestiary)
        return self._creatures[id]

    def signature(self, id: str) -> bytes:
        """What is the same for two creatures, of any worlds, only if they are written alike."""
        written = self.scenario.creatures[id]
        known, signature = self.shared.signatures.get(id, (None, b""))
        if known is not written:
            self.shared.signatures[id] = written, (signature := msgpack.encode(written))
        return signature

    def kind(self, kind: str) -> Creature:
        kinds = self.shared.kinds
        if kind not in kinds:
            creature = from_kinds(self.bestiary[kind], self.bestiary, content.BESTIARY)
            kinds[kind] = structs.replace(creature, kind=kind)
        return kinds[kind]

    @cached_property
    def haunts(self) -> dict[str, list[str]]:
        """By faction and by kind, where the scenario has put such creatures."""
        haunts: dict[str, list[str]] = {}
        for creature in map(self.creature, self.scenario.creatures):
            for group in filter(None, (creature.faction, creature.kind)):
                haunts.setdefault(group, []).append(creature.place or NOWHERE)
        return haunts

    @cached_property
    def room_ids(self) -> list[str]:
        return list(self.scenario.rooms)

    @cached_property
    def keys(self) -> frozenset[str]:
        doors = (self._laid_out_like or self)._door_keys
        return frozenset((*doors, *filter(None, map(attrgetter("key"), self.scenario.things.values()))))

    @cached_property
    def _door_keys(self) -> list[str]:
        return [key for place in self._written_places for exit in place.exits.values() for key in exit.key]

    @property
    def _written_places(self) -> list[Room]:
        return [*self.scenario.rooms.values(), *self.scenario.towns.values(), *self.country.sites]

    @cached_property
    def doors(self) -> dict[str, Way]:
        """Ways by what a writer calls them: ROOM.DIRECTION, or a name that is the way's alone."""
        if self._laid_out_like:
            return self._laid_out_like.doors
        sides = [way for ways in self.ways.values() for way in ways.values()]
        named: dict[str, dict[str, Way]] = {}
        for way in sides:
            if name := way.door or way.exit.name:
                named.setdefault(slug(name), {}).setdefault(way.id, way)
        unique = {name: way for name, ways in named.items() if len(ways) == 1 for way in ways.values()}
        return unique | {f"{way.room}.{way.direction}": way for way in sides}

    @cached_property
    def rotted(self) -> list[Way]:
        """Both sides of each door that age has left useless."""
        if self._laid_out_like:
            return self._laid_out_like.rotted
        return [way for ways in self.ways.values() for way in ways.values() if way.exit.decay == "useless"]

    @cached_property
    def traps_in(self) -> dict[str, list[Trap]]:
        """Each room's traps, including those on its things and on either side of its doors."""
        found: dict[str, list[Trap]] = {}
        for trap in self.traps.values():
            guarded = trap.on or trap.place
            if guarded not in self.scenario.things and guarded not in self.places and (way := self.doors.get(guarded)):
                rooms, trap = [way.room, way.to], structs.replace(trap, on=way.id)
            elif trap.on or guarded not in self.places:
                rooms, trap = [self.room_of(guarded)], structs.replace(trap, on=guarded)
            else:
                rooms = [trap.place]
            for room in rooms:
                found.setdefault(room, []).append(trap)
        return found

    @cached_property
    def timed_triggers(self) -> dict[str | None, list[Waiting]]:
        """The triggers of things and creatures that no deed sets off, by their moment."""
        found: dict[str | None, list[Waiting]] = {}
        scenario = self.scenario
        things = [id for id, thing in scenario.things.items() if thing.on or thing.kind in scenario.items]
        creatures = [id for id, each in scenario.creatures.items() if each.on or each.kind in scenario.bestiary]
        owners: list[Thing | Creature] = [*map(self.thing, things), *map(self.creature, creatures)]
        for owner in owners:
            for key, trigger in _timed(owner):
                found.setdefault(trigger.at, []).append((key, trigger, owner))
        return found

    @cached_property
    def triggers(self) -> list[Trigger]:
        """Those of the scenario's own writing, which kinds from the shipped content never have."""
        scenario = self.scenario
        owners: list[Scenario | Room | Exit | Thing | Creature] = [scenario, *self._written_places]
        owners += [exit for place in self._written_places for exit in place.exits.values()]
        for table in (scenario.things, scenario.items, scenario.creatures, scenario.bestiary):
            owners += table.values()
        return [*chain.from_iterable(map(attrgetter("on"), owners))]

    @cached_property
    def _scripts(self) -> list[tuple[Trigger, ...]]:
        """The triggers of whatever ageing can add, remove or alter, exits apart."""
        scenario = self.scenario
        owners: list[Room | Thing | Creature] = [*scenario.rooms.values(), *scenario.things.values()]
        owners += scenario.creatures.values()
        return [each.on for each in owners if each.on]

    @cached_property
    def _scripted_like(self) -> "World | None":
        """The unaged world, if ageing has left the triggers as they were."""
        unaged = self._laid_out_like
        return unaged if unaged and unaged._scripts == self._scripts else None

    @cached_property
    def moments(self) -> frozenset[str | None]:
        """The moments that any trigger waits for."""
        if self._scripted_like:
            return self._scripted_like.moments
        return frozenset(map(attrgetter("at"), self.triggers))

    @cached_property
    def deed_verbs(self) -> frozenset[str]:
        """The verbs that any trigger answers to, with their synonyms. Talking is one if there is a password."""
        if self._scripted_like:
            return self._scripted_like.deed_verbs
        verbs = chain(*map(attrgetter("do"), self.triggers), *self.scenario.verbs.values())
        return frozenset((*verbs, *["talk"] * self.has_passwords))

    @cached_property
    def has_passwords(self) -> bool:
        if self._scripted_like:
            return self._scripted_like.has_passwords
        return any(map(attrgetter("words"), self.triggers))

    @cached_property
    def minds_looks(self) -> bool:
        """Whether examining something could meet a goal, set off a waiting trigger, or change a detail."""
        if self._scripted_like:  # the details that ageing adds never vary
            return self._scripted_like.minds_looks
        waiting = [goal.when for goal in self.scenario.goals.values()]
        waiting += [trigger.when for trigger in self.triggers if trigger.when and not (trigger.at or trigger.is_deed)]
        texts = [text for place in self._written_places for text in place.details.values() if type(text) is tuple]
        waiting += [variant.when for variant in chain.from_iterable(texts)]
        return any("examined" in when.lower() for when in waiting)

    def room_of(self, id: str) -> str:
        """The place where a thing or creature starts, through whatever holds it; or PARTY or NOWHERE."""
        seen = set()
        while id not in seen and (held := self.scenario.things.get(id) or self.scenario.creatures.get(id)):
            seen.add(id)
            id = held.place
            if id in self.places or id == PARTY:
                return id
        return NOWHERE


_latest: deque[World] = deque(maxlen=1)


def world_of(scenario: Scenario) -> World:
    """The same world for as long as the same scenario is being played, so that each later game starts warm."""
    if not (_latest and _latest[0].scenario is scenario):
        _latest.append(World(scenario))
    return _latest[0]


@per_record
def _timed(owner: Thing | Creature) -> list[tuple[str, Trigger]]:
    address = f"{'things' if isinstance(owner, Thing) else 'creatures'}.{owner.id}"
    return [(f"{address}/{index}", trigger) for index, trigger in enumerate(owner.on) if not trigger.is_deed]


def _things_in(scenario: Scenario) -> dict[str, list[str]]:
    things_in: dict[str, list[str]] = {}
    for id, thing in scenario.things.items():
        if thing.place not in ("", NOWHERE):
            (held := things_in.setdefault(thing.place, [])).append(id)
            if thing.count > 1:
                held += [f"{id}#{copy}" for copy in range(2, thing.count + 1)]
    return things_in


def _creatures_in(scenario: Scenario) -> dict[str, list[str]]:
    creatures_in: dict[str, list[str]] = {}
    for id, creature in scenario.creatures.items():
        creatures_in.setdefault(creature.place or NOWHERE, []).append(id)
    return creatures_in
