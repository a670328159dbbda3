"""What a party could ever reach, hold and achieve.

The analysis is hopeful: every roll can succeed, nothing is ever lost, and what it cannot judge is taken to be
possible. So what it calls out of reach really is, though what it calls reachable may still be hard or spoilable.
"""

import math

from solo import content
from solo.model.effects import Effect
from solo.model.places import Exit, Site
from solo.model.things import Thing
from solo.model.ways import Way
from solo.model.when import CIRCUMSTANCES, COUNTERS, Test, parse_when
from solo.rules.world import NOWHERE, PARTY, World
from solo.scenario.checking.causes import ALWAYS, Cause, Fact, causes
from solo.scenario.checking.counters import furthest_counts, strides
from solo.scenario.checking.logic import Logic

GM_TABLES = ("encounters", "setbacks", "omens", "rumours", "wilds")
POOL_MOMENTS = ("noise", "stress", "danger", "encounter", "setback")
_MET = ("==", "<=", ">=")
_OFF_THE_MAP = (0, 0)
ANYTHING = "#anything"  # what a spell or item aims at


def side(way: Way) -> str:
    return f"{way.room}.{way.direction}"


def _is_never_taken(thing: Thing) -> bool:
    """Whether a trigger stands in for every attempt to take it."""
    takings = {"take", *content.data("guesses")["verbs"]["take"]}
    first = next((each for each in thing.on if each.tool or not takings.isdisjoint(each.do)), None)
    always = first and first.repeat and not (first.when or first.tool or first.words)
    return bool(first and always and first.instead and "take" in first.do)


class Possibilities(Logic):
    """A scenario as rules. ("fires", N) stands for the success of `causes[N]`."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world, self.scenario = world, world.scenario
        self.causes = [cause for cause in causes(world) if cause.effects or cause.failure]
        self.locks: dict[str, tuple[str, ...]] = {}  # each locked door or container, with its keys
        self.happenings: list[tuple[Fact, Cause, Effect]] = []  # each effect, with the fact that it happens
        self.tested: dict[Test, Fact] = {}
        self._ceilings, self._floors = (furthest_counts(world, self.causes, sense) for sense in (1, -1))
        self._strides = strides(world, self.causes)
        self._add_places()
        for id in self.scenario.things:
            self._add_thing(world.thing(id))
        self._add_beings()
        self._add_supplies()
        for id, goal in self.scenario.goals.items():
            self.rule(("done", id), self.when(goal.when))
        for index, cause in enumerate(self.causes):
            self._add_cause(("fires", str(index)), cause)

    def when(self, text: str) -> Fact:
        return self.test(parse_when(text)) if text else ALWAYS

    def test(self, test: Test) -> Fact:
        if test not in self.tested:
            self.tested[test] = self._meaning(test)
        return self.tested[test]

    def _meaning(self, test: Test) -> Fact:
        scenario = self.scenario
        match (test.op, *test.words):
            case ("all",):
                return self.all_of([self.test(part) for part in test.parts])
            case ("any",):
                return self.any_of([self.test(part) for part in test.parts])
            case ("at" | "visited", place) if place in self.world.places:
                return ("in", place)
            case ("carrying" | "wearing", id):
                return self._carrying(id)
            case ("inside", id, holder) if id in scenario.things:
                return self._inside(id, holder)
            case ("is", id, state):
                return self._state(id, state)
            case ("flag", name) if not (scenario.flags.get(name) or name in CIRCUMSTANCES):
                settable = self._ceilings[name] or self._floors[name]
                return self.any_of([("done", name), *[("changed", name)] * bool(settable)])
            case ("compare", name, sign, number) if name not in COUNTERS:
                start, wanted = int(scenario.flags.get(name, 0)), int(number)
                if sign in (("<", "<=", "!=") if start < wanted else (">", ">=", "!=") if start > wanted else _MET):
                    return ALWAYS
                least = wanted + (sign == ">") if sign in (">", ">=", "==") else -math.inf
                most = wanted - (sign == "<") if sign in ("<", "<=", "==") else math.inf
                within = least <= self._ceilings[name] and most >= -self._floors[name]
                skipped = sign == "==" and (wanted - start) % (self._strides[name] or 1)
                return ("changed", name) if within and not skipped else self.any_of([])
        return ALWAYS

    def _carrying(self, id: str) -> Fact:
        """A writer's single thing is meant even where its id is also a kind of item that anyone might have."""
        written = self.scenario.things.get(id)
        is_own = (written or id in self.scenario.items) and id not in content.ITEMS or written and written.count == 1
        return ("carrying", id) if is_own else ALWAYS

    def _inside(self, id: str, holder: str) -> Fact:
        if holder in (self.scenario.things[id].place or NOWHERE, self.world.room_of(id), "here", NOWHERE):
            return ALWAYS
        if holder in self.scenario.things and not self.holds_things(holder):
            return ("moved", id)
        there = ALWAYS if holder == PARTY else ("in" if holder in self.world.places else "near", holder)
        return self.any_of([("moved", id), self.all_of([("carrying", id), there])])

    def holds_things(self, id: str) -> bool:
        return (thing := self.world.thing(id)).container or thing.surface

    def _state(self, id: str, state: str) -> Fact:
        scenario = self.scenario
        if state == "done" and id in scenario.goals:
            return ("done", id)
        if state in ("visited", "searched", "cleared") and id in self.world.places:
            return ("in", id)
        if state == "lit" and id in scenario.things and id not in self.world.items and not self.world.thing(id).light:
            return self.any_of([])
        door = self._door(id)
        id = door.id if door else id
        if state in ("open", "unlocked") and id in self.locks:
            return ("opened", id)
        if id in scenario.creatures and state in ("dead", "defeated", "met", "recruited"):
            return self.any_of([("near", id), ("moved", id)])
        if state in ("examined", "here") and (door or id in scenario.things or id in scenario.creatures):
            return ("near", id)
        return ALWAYS

    def _shown(self, id: str, hidden: int | bool) -> Fact:
        return self.any_of([("revealed", id), ("revealed", ANYTHING)]) if hidden is True else ALWAYS

    def _opened(self, id: str, fittings: Exit | Thing, keys: tuple[str, ...]) -> Fact:
        if fittings.open or not (fittings.locked or keys):
            return ALWAYS
        if id not in self.locks:
            self.locks[id] = keys
            self.rule(("opened", id), ("opened", ANYTHING))
            if keys:
                self.rule(("opened", id), ("near", id), *map(self._carrying, keys))
            if fittings.locked and fittings.locked is not True:
                self.rule(("opened", id), self.rule(("picked", id), ("near", id)))
        return ("opened", id)

    def _add_places(self) -> None:
        world = self.world
        self.rule(("in", world.start))
        for way in (way for ways in world.ways.values() for way in ways.values()):
            exit, here = way.exit, ("in", way.room)
            shown = self._shown(way.id, exit.secret)
            for name in dict.fromkeys((way.id, side(way))):
                self.rule(("near", name), here, shown)
            opened = ALWAYS if exit.decay == "useless" else self._opened(way.id, exit, exit.key)
            self.rule(("in", way.to), self.rule(("passes", side(way)), here, shown, opened, self.when(exit.when)))
        self._add_outdoors()
        for table in (*GM_TABLES, *(room.encounters for room in world.places.values() if room.encounters)):
            self.rule(("rolled", table))

    def _add_outdoors(self) -> None:
        world = self.world
        outside = ("outside", "")
        for id in world.entrances:
            self.rule(outside, ("in", id))
        doorsteps = {place.leads_to for place in world.places.values() if isinstance(place, Site)}
        has_doorsteps = doorsteps.issuperset(world.entrances)
        for id, place in world.places.items():
            if id in self.scenario.rooms or id[0] == "#":
                continue
            land = ("outside", str(world.country.landmasses.get(world.country.hex_of.get(id, _OFF_THE_MAP), "")))
            self.rule(land, ("in", id))
            self.rule(("in", id), land, self._shown(id, getattr(place, "hidden", 0)))
            if not has_doorsteps:
                self.rule(land, outside)
            if isinstance(place, Site) and place.leads_to:
                self.rule(("in", place.leads_to), ("in", id))
                self.rule(("in", id), ("in", place.leads_to))
            self.rule(outside, ("in", id))

    def _within(self, holder: str) -> Fact:
        """That the party can get at what this holds."""
        if holder in (PARTY, "here"):
            return ALWAYS
        if holder in self.world.places:
            return ("in", holder)
        return ("inside", holder) if holder in self.scenario.things else ("near", holder)

    def _add_thing(self, thing: Thing) -> None:
        id, keys = thing.id, (thing.key,) if thing.key else ()
        self.rule(("placed", id), self._within(thing.place))
        near = self.rule(("near", id), ("placed", id), self._shown(id, thing.hidden))
        self.rule(("inside", id), near, self._opened(id, thing, keys))
        if not (thing.fixed or _is_never_taken(thing)) or thing.place == PARTY:
            self.rule(("carrying", id), near)
        elif thing.place in self.scenario.things:
            self.rule(("carrying", id), ("carrying", thing.place))
        self.rule(near, ("carrying", id))
        if thing.kind and thing.kind != id:
            self.rule(("carrying", thing.kind), ("carrying", id))

    def _add_beings(self) -> None:
        for id in self.scenario.creatures:
            creature = self.world.creature(id)
            self.rule(("placed", id), self._within(creature.place))
            self.rule(("near", id), ("placed", id), self._shown(id, creature.hidden))
            for ware in creature.sells:
                self.rule(("carrying", ware), ("near", id))
        for room, traps in self.world.traps_in.items():
            for trap in traps:
                self.rule(("near", trap.id), ("in", room))
        for id, trap in self.scenario.traps.items():
            self.rule(("near", id), ("near", trap.on or trap.place))

    def _add_supplies(self) -> None:
        """The scenario's own kinds of item that are on sale, or in someone's starting gear."""
        scenario = self.scenario
        people = [*scenario.party, *(each for town in scenario.towns.values() for each in town.hirelings or ())]
        stocks = [
            *(person.gear for person in people),
            *(calling.gear for calling in scenario.classes.values()),
            *(town.shop for town in scenario.towns.values()),
            *(kind.sells for kind in scenario.bestiary.values()),
            [id for id in scenario.items if "common" in self.world.item(id).tags],
        ]
        for id in (id for stock in stocks for id in stock or ()):
            self.rule(("carrying", id))

    def _add_cause(self, fires: Fact, cause: Cause) -> None:
        tools = cause.trigger.tool if cause.trigger else ()
        at_hand = [("near", id) if id in self.scenario.things else self._carrying(id) for id in tools]
        kinds = [ALWAYS if id in content.ITEMS else self._carrying(id) for id in tools if id in self.world.items]
        if cause.trigger and cause.trigger.at in POOL_MOMENTS and not self.scenario.pool:
            return
        tried = self.all_of([cause.scene, self.when(cause.when), self.any_of(at_hand + kinds) if tools else ALWAYS])
        for start, effects in ((self.rule(fires, tried), cause.effects), (tried, cause.failure)):
            for effect in effects:
                happens = self.all_of([start, self.when(effect.when)])
                self.happenings.append((happens, cause, effect))
                self._add_effect(happens, cause, effect)

    def _is_fixed(self, id: str) -> bool:
        return id in self.scenario.things and self.world.thing(id).fixed

    def meant(self, id: str, cause: Cause) -> str:
        id = (cause.owner or ANYTHING) if id == "target" else ANYTHING if id == "anywhere" else id
        return door.id if (door := self._door(id)) else id

    def _door(self, id: str) -> Way | None:
        return None if id in self.scenario.things or id in self.scenario.creatures else self.world.doors.get(id)

    def _add_effect(self, happens: Fact, cause: Cause, effect: Effect) -> None:
        results = [
            *(("changed", name) for name in (*effect.set, *effect.unset, *effect.add)),
            *(("revealed", self.meant(id, cause)) for id in (*effect.reveal, *effect.open)),
            *(("opened", self.meant(id, cause)) for id in (*effect.open, *effect.unlock)),
            *(("near" if self._is_fixed(id) else "carrying", id) for id in effect.give),
            *(("near", self.meant(id, cause)) for id in effect.recruit),
            *(("moved", self.meant(id, cause)) for id in (*effect.move, *effect.remove)),
            *([("in", effect.go)] if effect.go else []),
            *([("rolled", effect.table)] if effect.table else []),
        ]
        # Revealing something that is offstage brings it into the party's room.
        for id in (self.meant(id, cause) for id in effect.reveal):
            written = self.scenario.things.get(id) or self.scenario.creatures.get(id)
            results += [("placed", id)] if written and written.place in ("", NOWHERE) else []
        for result in results:
            self.rule(result, happens)
        for id, holder in effect.move.items():
            self.rule(
                ("carrying" if holder == PARTY else "placed", self.meant(id, cause)), happens, self._within(holder)
            )
