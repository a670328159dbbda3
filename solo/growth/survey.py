"""What ageing must know of a scenario that carries no special tags: its shape, its rooms, and what it depends on."""

import re
from collections import Counter, deque
from functools import cache, cached_property

from msgspec import Struct

from solo import content
from solo.growth.references import PASSWORD, condition_words, references
from solo.model.effects import Effects
from solo.model.fields import plain
from solo.model.scenario import Scenario
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules.world import World, world_of

HARDEST_FREE = 15  # a lock or secret beyond this is taken for one of the writer's gates
_DESCENT = {"down": 1, "up": -1}
_WORD = re.compile(r"[^\W\d_]+")


def words_of(*texts: str) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(texts).lower()))


@cache
def _sorts_by_word() -> dict[str, str]:
    sorts = content.data("growth/words")["sorts"]
    return {form: sort for sort, words in sorts.items() for word in words.split() for form in (word, f"{word}s")}


def _leads_on(effects: Effects) -> bool:
    """Whether effects may be the way on: they move the party, set a flag, or give or open something in particular."""
    return any(
        each.go or each.set or each.give or {*each.reveal, *each.open, *each.unlock, *each.clear} - {"target"}
        for each in effects
    )


class Loose(Struct, frozen=True):
    rooms: list[str]
    things: list[Thing]  # with all that their kinds supply
    creatures: frozenset[str]
    passages: list[Way]


class Survey:
    def __init__(self, world: World) -> None:
        self.world = world
        self.scenario = world.scenario
        self._loose: dict[frozenset[str], Loose] = {}

    @cached_property
    def ways(self) -> dict[str, list[Way]]:
        rooms = self.scenario.rooms
        return {id: [way for way in self.world.ways[id].values() if way.to in rooms] for id in rooms}

    @cached_property
    def neighbours(self) -> dict[str, set[str]]:
        return {id: {way.to for way in ways} for id, ways in self.ways.items()}

    @cached_property
    def passages(self) -> list[Way]:
        """Each way between two rooms, from the side on which it is written."""
        return [way for ways in self.ways.values() for way in ways if way.id == f"{way.room}.{way.direction}"]

    @cached_property
    def thresholds(self) -> set[str]:
        world = self.world
        return {*world.entrances, world.start, *(id for id in self.ways if len(self.ways[id]) < len(world.ways[id]))}

    @cached_property
    def _ways_in(self) -> dict[str, Way | None]:
        """The way by which each room is first reached on a walk in from the thresholds, in the order of that walk."""
        ways_in: dict[str, Way | None] = {id: None for id in self.scenario.rooms if id in self.thresholds}
        queue = deque(ways_in)
        while queue:
            for way in self.ways[queue.popleft()]:
                if way.to not in ways_in:
                    ways_in[way.to] = way
                    queue.append(way.to)
        return ways_in

    @cached_property
    def reached_from(self) -> dict[str, str]:
        return {id: way.room for id, way in self._ways_in.items() if way}

    @cached_property
    def distance(self) -> dict[str, int]:
        distance: dict[str, int] = {}
        for id, way in self._ways_in.items():
            distance[id] = distance[way.room] + 1 if way else 0
        return distance

    @cached_property
    def depth(self) -> dict[str, int]:
        depth: dict[str, int] = {}
        for id, way in self._ways_in.items():
            stated = self.scenario.rooms[id].depth
            depth[id] = depth[way.room] + _DESCENT.get(way.bearing, 0) if way and stated is None else stated or 0
        return depth

    @cached_property
    def named(self) -> frozenset[str]:
        return references(self.scenario)

    @cached_property
    def named_ways(self) -> set[str]:
        return {self.world.doors[name].id for name in self.named if name in self.world.doors}

    @cached_property
    def protected(self) -> frozenset[str]:
        """The rooms, things, traps and creatures that the writer has put out of bounds."""
        scenario = self.scenario
        tables = (scenario.rooms, scenario.things, scenario.traps, scenario.creatures)
        marked = (id for table in tables for id, each in table.items() if each.protected)
        return frozenset((*scenario.growth.protect, *marked))

    @cached_property
    def needed(self) -> frozenset[str]:
        """The things and creatures that the adventure depends on, and whatever holds them, up to their rooms."""
        scenario, world, named = self.scenario, self.world, self.named | self.protected
        wanted = [scenario.growth.boss, *(id for id in scenario.rooms if id in self.named)]
        for id in scenario.things:
            thing = world.thing(id)
            # Anything written may be the only clue to a password.
            clue = thing.writing and PASSWORD in named
            if id in named or thing.kind in named or thing.on or clue or thing.power and _leads_on(thing.power.effects):
                wanted.append(id)
        for id in scenario.creatures:
            who = world.creature(id)
            has_a_part = who.on or who.topics or who.greeting or who.sells or who.joins or who.attitude == "friendly"
            if has_a_part or not named.isdisjoint((id, who.kind, who.faction)):
                wanted.append(id)
        needed: set[str] = set()
        while wanted:
            if (id := wanted.pop()) not in needed:
                needed.add(id)
                wanted += [held[id].place for held in (scenario.things, scenario.creatures) if id in held]
        return frozenset(needed)

    def _may_alter(self, id: str, spared: frozenset[str]) -> bool:
        """Whether one of the scenario's things or creatures is in the dungeon, and nothing depends on it."""
        if id in self.needed or id in spared:
            return False
        holders: list[str] = []
        while held := self.scenario.things.get(id) or self.scenario.creatures.get(id):
            if (id := held.place) in holders or id in spared:
                return False
            holders.append(id)
            if id in self.scenario.rooms:
                return True
        return False

    def loose(self, leave: frozenset[str]) -> Loose:
        """What ageing may alter, when it must also `leave` these alone."""
        if leave not in self._loose:
            scenario, spared = self.scenario, self.protected | leave
            self._loose = {
                leave: Loose(
                    rooms=[id for id in scenario.rooms if id not in spared],
                    things=[self.world.thing(id) for id in scenario.things if self._may_alter(id, spared)],
                    creatures=frozenset(id for id in scenario.creatures if self._may_alter(id, spared)),
                    passages=[way for way in self.passages if way.id not in spared and not self.is_scripted(way)],
                )
            }
        return self._loose[leave]

    @cached_property
    def main_routes(self) -> frozenset[str]:
        """The rooms that a party must expect to cross: those that matter, and the shortest ways to them."""
        rooms = self.scenario.rooms
        routes = {id for id in rooms if id in self.thresholds}
        for id in (id for id, room in rooms.items() if id in self.needed or room.on):
            while id and id not in routes:
                routes.add(id)
                id = self.reached_from.get(id, "")
        return frozenset(routes)

    @cached_property
    def drawbacks(self) -> dict[str, tuple[bool, ...]]:
        """What there is against each room as somebody's home, the worst first."""
        return {id: (id in self.needed, id in self.main_routes, "deep" not in self.sorts[id]) for id in self.sorts}

    def is_scripted(self, way: Way) -> bool:
        """Whether a way is part of a puzzle or is protected, so that growth must keep its hands off."""
        if way.exit.protected or way.exit.on or way.exit.when or way.id in self.named_ways:
            return True
        return way.room in self.protected or way.to in self.protected

    def is_scripted_trap(self, trap: Trap) -> bool:
        """A trap that moves the party or sets a flag may be the way on."""
        if trap.id in self.named or not self.protected.isdisjoint((trap.id, trap.place, trap.on)):
            return True
        return _leads_on(trap.success + trap.failure)

    def ejects(self, id: str, moment: str | None = None) -> bool:
        """Whether a room's triggers, or just those of one moment, can end the game or carry the party off."""
        written = [each for each in self.scenario.rooms[id].on if moment in (None, each.at)]
        if id in self.named:
            written += [each for each in self.scenario.on if each.when and condition_words(each.when) == {id}]
        return any(effect.go or effect.ending for each in written for effect in each.success + each.failure)

    @cached_property
    def needs_darkness(self) -> bool:
        """Whether any goal or trigger turns on being in the dark."""
        asked = [each.when for each in self.world.triggers] + [goal.when for goal in self.scenario.goals.values()]
        return "dark" in self.named and any("dark" in condition_words(when) for when in asked if when)

    @cached_property
    def lacks_lights(self) -> bool:
        """Whether the scenario's own party sets out with no light, as it may where no room is dark."""
        party, item = self.scenario.party, self.world.item
        unlit = party and all(each.gear is not None and not any(item(id).light for id in each.gear) for each in party)
        return bool(unlit) and all(room.light != "dark" for room in self.scenario.rooms.values())

    @cached_property
    def counts_treasure(self) -> bool:
        """A condition that counts treasure or gold may need every coin."""
        return not self.named.isdisjoint(("treasure", "gold"))

    @cached_property
    def treasuries(self) -> set[str]:
        """The rooms whose treasure a condition may need."""
        things = map(self.world.thing, self.scenario.things) if self.counts_treasure else ()
        return {self.world.room_of(each.id) for each in things if each.value}

    @cached_property
    def open_ground(self) -> set[str]:
        """The rooms that any party can reach and leave again."""
        zones = {self.zones[id][0]: self.zones[id] for id in self.thresholds if id in self.zones}
        return {id for zone in zones.values() for id in zone}

    def can_shift(self, id: str) -> bool:
        """Whether a room can be put anywhere in its zone without breaking a puzzle or barring a route."""
        room, traps = self.scenario.rooms[id], self.world.traps_in.get(id, ())
        if id in self.thresholds or id in self.protected or room.safe or any(map(self.is_scripted, self.ways[id])):
            return False
        return not self.ejects(id) and not any(trap.on in self.world.doors for trap in traps)

    def is_free(self, way: Way) -> bool:
        """Whether any party can pass both ways in the end, whatever it carries and whatever it has done."""
        exit = way.exit
        if exit.one_way or exit.key or exit.fits or exit.swim or exit.gap or self.is_scripted(way):
            return False
        if "submerged" in (self.scenario.rooms[way.room].water, self.scenario.rooms[way.to].water):
            return False
        return all(bar is not True and bar <= HARDEST_FREE for bar in (exit.locked, exit.secret, exit.stuck))

    @cached_property
    def zones(self) -> dict[str, list[str]]:
        """Each room with all those joined to it by free ways. Rearranging a zone cuts nothing off."""
        zones: dict[str, list[str]] = {}
        for first in self.scenario.rooms:
            if first not in zones:
                zone = zones[first] = [first]
                for room in zone:  # the list grows as it is walked
                    for way in self.ways[room]:
                        if way.to not in zones and self.is_free(way):
                            zones[way.to] = zone
                            zone.append(way.to)
        return zones

    @cached_property
    def words(self) -> dict[str, frozenset[str]]:
        """The words of each room's prose, and of the names of what is in it."""
        world, words = self.world, {}
        for id, room in self.scenario.rooms.items():
            things = [world.thing(each) for each in world.things_in.get(id, ())]
            beings = [world.creature(each) for each in world.creatures_in.get(id, ())]
            names = [name for each in things for name in (each.name, *each.aka)]
            names += [name for each in beings for name in (each.name, *each.aka)]
            names += [way.door or way.exit.name for way in self.ways[id]]
            words[id] = words_of(world.places[id].name, plain(room.text), *room.tags, *room.details, *names)
        return words

    @cached_property
    def sorts(self) -> dict[str, frozenset[str]]:
        """What sort of place each room is: see content/growth/words.toml."""
        by_word, sorts = _sorts_by_word(), {}
        top, spoken_for = min(self.depth.values(), default=0), self.main_routes | self.treasuries
        middle = max(self.distance.values(), default=0) / 2
        for id, room in self.scenario.rooms.items():
            title = words_of(self.world.places[id].name, *room.tags)
            titled = {by_word[word] for word in title if word in by_word}
            found = {by_word[word] for word in self.words[id] if word in by_word} - {"outdoors", "corridor"} | titled
            outdoors = "outdoors" in room.tags or (
                room.light != "dark" and ("outdoors" in titled or "sky" in self.words[id])
            )
            if outdoors or (id in self.thresholds and room.light == "bright" and not titled):
                found = {"outdoors"}
            else:
                found = found - {"outdoors"} | {"indoors"}
                signs = {
                    "built": "cave" not in titled,
                    "lit": room.light != "dark",
                    "wet": room.water != "none",
                    "top": self.depth.get(id) == top,
                    "deep": self.depth.get(id, top) > top or self.distance.get(id, 0) > middle,
                    "inner": id not in self.thresholds,
                    "backwater": len(self.ways[id]) == 1 and id in self.reached_from and id not in spoken_for,
                }
                found.update(sort for sort, applies in signs.items() if applies)
            sorts[id] = frozenset((*found, "any", *(["entrance"] if id in self.world.entrances else [])))
        return sorts

    @cached_property
    def nature(self) -> str:
        """The commonest sort of room, which colours how the dungeon changes its creatures."""
        if self.scenario.growth.nature:
            return self.scenario.growth.nature
        described = content.data("growth/words")["natures"]
        counts = Counter(sort for sorts in self.sorts.values() for sort in described if sort in sorts)
        return max(counts, key=counts.__getitem__, default="any")


_recent: deque[Survey] = deque(maxlen=4)


def survey_of(scenario: Scenario, world: World | None = None) -> Survey:
    """A playtest ages one scenario thousands of times, so the last few surveys are kept."""
    for survey in reversed(_recent):
        if survey.scenario is scenario:
            _recent.remove(survey)
            break
    else:
        survey = Survey(world or world_of(scenario))
    _recent.append(survey)
    return survey
