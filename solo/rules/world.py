"""A scenario made ready for play: indexed, with each thing and creature completed from its kind."""

from collections import ChainMap
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, TypeVar

from msgspec import Struct, msgpack, structs

from solo import content
from solo.model.beings import Character, Creature
from solo.model.convert import default_of, fields
from solo.model.effects import Perks, Trigger
from solo.model.fields import Record
from solo.model.hexes import Hex, hexes_of
from solo.model.places import Exit, Room, Site, Terrain, Town
from solo.model.scenario import Scenario
from solo.model.stats import Stats
from solo.model.terms import slug
from solo.model.things import Thing, Trap
from solo.model.ways import Way, ways_of

R = TypeVar("R", bound=Record)
K = TypeVar("K", Thing, Creature)
Waiting = tuple[str, Trigger, Thing | Creature | Room | None]
"""A trigger that no deed sets off, after its key and before its owner."""
PARTY = "party"
NOWHERE = "nowhere"
CAMP = Town(
    id="#camp",
    name="Camp",
    text="A ring of stones and a small fire, out of sight of the way in. A pedlar's track passes close by.",
)


def hex_id(hex: Hex) -> str:
    """The id of the place that is a hex's open country."""
    return f"#{hex[0]},{hex[1]}"


class Shared(Struct):
    """What has been worked out that ageing cannot change, and so serves every game of a playtest."""

    kinds: dict[str, Creature] = {}
    items: dict[str, Thing] = {}
    stats: dict[object, Stats] = {}
    signatures: dict[str, tuple[Creature, bytes]] = {}
    ready_made: tuple[Character, ...] = ()
    outset: tuple[tuple[Character, ...], bytes] = ((), b"")  # the last party, and the state once it was equipped


class World:
    def __init__(self, scenario: Scenario, unaged: "World | None" = None) -> None:
        """Given the world that this one was aged from, it shares what has been worked out there."""
        self.scenario = scenario
        sites = scenario.region.sites if scenario.region else {}
        self.places: dict[str, Room] = {
            id: room if room.name else structs.replace(room, name=id.replace("-", " ").title())
            for id, room in {**scenario.rooms, **scenario.towns, **sites, CAMP.id: CAMP}.items()
        }
        entrances = [id for id, room in scenario.rooms.items() if room.entrance]
        entrances += [site.leads_to for site in sites.values() if site.leads_to and site.leads_to not in entrances]
        self.start = scenario.start or next(iter(entrances or self.places))
        self.entrances = entrances or [self.start if self.start in scenario.rooms else id for id in scenario.rooms][:1]

        self.bestiary = _extended(content.BESTIARY, scenario.bestiary)
        self.items = _extended(content.ITEMS, scenario.items)
        self.spells = _extended(content.SPELLS, _named(scenario.spells))
        self.conditions = _extended(content.CONDITIONS, _named(scenario.conditions))
        self.classes = _extended(content.CLASSES, _named(scenario.classes))
        self.terrains = _extended(content.TERRAINS, _named(scenario.region.terrains if scenario.region else {}))
        self.factions = _named(scenario.factions)
        self.traps = _named(scenario.traps)
        self.hexes = hexes_of(scenario.region.map) if scenario.region else {}
        for hex, word in self.hexes.items():
            land = self.terrains.get(word) or Terrain()
            self.places[hex_id(hex)] = Site(id=hex_id(hex), name=land.name.title(), text=land.text, hex=hex)
        self.ways = ways_of(self.places)

        alike = unaged and unaged.scenario.bestiary == scenario.bestiary and unaged.scenario.items == scenario.items
        self._unaged = unaged if alike else None
        self.shared: Shared = self._unaged.shared if self._unaged else Shared()
        self._standing: dict[str, list[Waiting]] = {}
        self._things: dict[str, Thing] = {}
        self._creatures: dict[str, Creature] = {}
        self.things_in: dict[str, list[str]] = {}
        for id, thing in scenario.things.items():
            copies = [f"{id}#{copy}" for copy in range(2, thing.count + 1)]
            if thing.place not in ("", NOWHERE):
                self.things_in.setdefault(thing.place, []).extend([id, *copies])
        self.creatures_in: dict[str, list[str]] = {}
        for id, creature in scenario.creatures.items():
            self.creatures_in.setdefault(creature.place or NOWHERE, []).append(id)

    def thing(self, id: str) -> Thing:
        """One of the scenario's things, or a copy of a thing or item, whose id is "torch#3"."""
        if (thing := self._things.get(id)) is None:
            base, _, copy = id.partition("#")
            written = self.scenario.things.get(base)
            if self._unaged and self._is_untouched(base, self._unaged):
                return self._unaged.thing(id)
            # A copy numbered past the written count was made in play, from the item of the same id.
            if written and (int(copy or 1) <= written.count or base not in self.items):
                thing = self._completed_thing(written)
            else:
                thing = self.item(base)
            place = thing.place if written and int(copy or 1) <= written.count else ""
            thing = self._things[id] = structs.replace(thing, id=id, count=1, place=place)
        return thing

    def _is_untouched(self, id: str, unaged: "World") -> bool:
        """Whether ageing has left alone all that a thing is completed from."""
        if (written := self.scenario.things.get(id)) is not unaged.scenario.things.get(id):
            return False
        return not written or (id in self.things_in, id in self.keys) == (id in unaged.things_in, id in unaged.keys)

    def item(self, kind: str) -> Thing:
        items = self.shared.items
        if kind not in items:
            item = _from_kinds(self.items[kind], self.items, content.ITEMS)
            items[kind] = structs.replace(item, kind=kind, slots=1 if item.slots is None else item.slots)
        return items[kind]

    def _completed_thing(self, written: Thing) -> Thing:
        thing = _from_kinds(written, self.items, self.items)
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
            self._creatures[id] = _from_kinds(written, self.bestiary, self.bestiary)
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
            creature = _from_kinds(self.bestiary[kind], self.bestiary, content.BESTIARY)
            kinds[kind] = structs.replace(creature, kind=kind)
        return kinds[kind]

    @cached_property
    def room_ids(self) -> list[str]:
        return list(self.scenario.rooms)

    @cached_property
    def keys(self) -> frozenset[str]:
        doors = (key for room in self.places.values() for exit in room.exits.values() for key in exit.key)
        return frozenset((*doors, *(thing.key for thing in self.scenario.things.values() if thing.key)))

    @cached_property
    def doors(self) -> dict[str, Way]:
        """Ways by what a writer calls them: ROOM.DIRECTION, or a name that is the way's alone."""
        sides = [way for ways in self.ways.values() for way in ways.values()]
        named: dict[str, dict[str, Way]] = {}
        for way in sides:
            if name := way.door or way.exit.name:
                named.setdefault(slug(name), {}).setdefault(way.id, way)
        unique = {name: way for name, ways in named.items() if len(ways) == 1 for way in ways.values()}
        return unique | {f"{way.room}.{way.direction}": way for way in sides}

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
        owners: list[Thing | Creature] = [
            *(self.thing(id) for id, thing in scenario.things.items() if thing.on or thing.kind in scenario.items),
            *(
                self.creature(id)
                for id, each in scenario.creatures.items()
                if each.on or each.kind in scenario.bestiary
            ),
        ]
        for owner in owners:
            for index, trigger in enumerate(owner.on):
                if not trigger.is_deed:
                    key = f"{'things' if isinstance(owner, Thing) else 'creatures'}.{owner.id}/{index}"
                    found.setdefault(trigger.at, []).append((key, trigger, owner))
        return found

    def standing_in(self, place: str) -> list[Waiting]:
        """The triggers that wait only on a `when`: a place's, the scenario's, and those of all things and creatures."""
        if (standing := self._standing.get(place)) is None:
            room = self.places[place]
            written: list[Waiting] = [(f"rooms.{place}/{index}", each, room) for index, each in enumerate(room.on)]
            written += [(f"on/{index}", each, None) for index, each in enumerate(self.scenario.on)]
            standing = [each for each in written if not (each[1].at or each[1].is_deed)]
            standing = self._standing[place] = standing + self.timed_triggers.get(None, [])
        return standing

    @cached_property
    def triggers(self) -> list[Trigger]:
        """Those of the scenario's own writing, which kinds from the shipped content never have."""
        scenario = self.scenario
        owners: list[Scenario | Room | Exit | Thing | Creature] = [scenario, *self.places.values()]
        owners += [exit for room in self.places.values() for exit in room.exits.values()]
        for table in (scenario.things, scenario.items, scenario.creatures, scenario.bestiary):
            owners += table.values()
        return [trigger for owner in owners for trigger in owner.on]

    @cached_property
    def moments(self) -> frozenset[str | None]:
        """The moments that any trigger waits for, with None if any waits only on a `when`."""
        return frozenset(trigger.at for trigger in self.triggers if not trigger.is_deed)

    @cached_property
    def has_passwords(self) -> bool:
        return any(trigger.words for trigger in self.triggers)

    @cached_property
    def minds_looks(self) -> bool:
        """Whether examining something could meet a goal or set off a trigger that waits on a `when`."""
        waiting = [goal.when for goal in self.scenario.goals.values()]
        waiting += [trigger.when for trigger in self.triggers if not (trigger.is_deed or trigger.at)]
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


def _extended(shipped: Mapping[str, R], own: dict[str, R]) -> Mapping[str, R]:
    return ChainMap(own, shipped) if own else shipped  # type: ignore[arg-type]  # nothing is ever written to it


def _named(records: dict[str, Any]) -> dict[str, Any]:
    return {id: each if each.name else structs.replace(each, name=id.replace("-", " ")) for id, each in records.items()}


def _from_kinds(record: K, kinds: Mapping[str, K], namesakes: Mapping[str, K]) -> K:
    """The record, completed from its kind and its kind's kind. One that names itself is completed from `namesakes`."""
    id, kind, seen = record.id, record.kind, set()
    while kind and kind not in seen:
        base = (namesakes if kind == id else kinds).get(kind)
        if base is None:
            break
        seen.add(kind)
        record, id, kind = layered(record, base), base.id, base.kind
    return record if record.name else structs.replace(record, name=(record.kind or record.id).replace("-", " "))


@cache
def _defaults(kind: type[Record]) -> tuple[Any, ...]:
    return tuple(default_of(field) for field in fields(kind))


def layered(top: R, base: R) -> R:
    """`top`, taking from `base` whatever it leaves at its default. Tags, names, scores and perks add up."""
    changes = {}
    rows = zip(top.__struct_fields__, structs.astuple(top), structs.astuple(base), _defaults(type(top)), strict=True)
    for name, mine, theirs, default in rows:
        if theirs == default or name in ("id", "place", "count"):
            continue
        if mine == default:
            changes[name] = theirs
        elif isinstance(mine, Perks):
            changes[name] = layered(mine, theirs)
        elif isinstance(mine, dict):
            changes[name] = theirs | mine
        elif isinstance(mine, tuple) and (name in ("tags", "aka", "on") or isinstance(top, Perks)):
            changes[name] = mine + theirs
    if getattr(top, "name", "") and "plural" in changes:
        del changes["plural"]  # it is the plural of another name
    return structs.replace(top, **changes)
