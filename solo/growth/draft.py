"""A scenario part-way through ageing."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from msgspec import Struct, structs

from solo.dice.stream import Stream, stream
from solo.growth.figures import NEVER, Chance, Levels, cell, figures_at
from solo.growth.survey import survey_of
from solo.model.beings import Creature
from solo.model.growth import CATEGORIES
from solo.model.scenario import Scenario
from solo.model.things import Thing
from solo.model.ways import Way

Cause = tuple[str, int]


class Change(Struct, frozen=True, gc=False):
    category: str
    level: int
    text: str


@cache
def headline(category: str, level: int) -> Change:
    return Change(category, level, cell(category, level)["summary"])


@lru_cache(maxsize=512)
def _cells_between(before: Levels, after: Levels) -> tuple[Cause, ...]:
    return tuple(
        (category, level)
        for category, old, new in zip(CATEGORIES, before, after, strict=True)
        for level in range(old + 1, new + 1)
    )


class Draft:
    """It grows from the figures `was` to the figures `now`, so a first ageing and a later die share every rule."""

    def __init__(
        self, scenario: Scenario, seed: int | str, before: Levels, after: Levels, leave: frozenset[str]
    ) -> None:
        self.scenario = scenario
        self.survey = survey_of(scenario)
        self.world = self.survey.world
        self.roll: Callable[..., Stream] = partial(stream, f"{seed}/{sum(before)}")
        """Dice keyed by what they decide, so that editing one room leaves the others as they were."""
        self.was, self.now = figures_at(before), figures_at(after)
        self.levels: dict[str, int] = dict(zip(CATEGORIES, after, strict=True))
        self.new_cells = _cells_between(before, after)
        self.spared = self.survey.protected | leave
        self.loose = self.survey.loose(leave)
        self.changes = [headline(*cause) for cause in self.new_cells]

        self.rooms, self.things, self.traps = dict(scenario.rooms), dict(scenario.things), dict(scenario.traps)
        self.creatures, self.factions = dict(scenario.creatures), dict(scenario.factions)
        self.tables = dict(scenario.tables)
        self.boss = scenario.growth.boss
        self.settled = {creature.place for creature in self.creatures.values()}
        self.settled.update(faction.lair for faction in self.factions.values())

    def is_new(self, figure: str) -> bool:
        return bool(getattr(self.now, figure) != getattr(self.was, figure))

    def chance(self, figure: str) -> Chance:
        """What is left to roll of a chance, after any earlier ageing."""
        if figure in self.now.rooms:
            now, was = self.now.rooms[figure], self.was.rooms.get(figure, NEVER)
        else:
            now, was = getattr(self.now, figure), getattr(self.was, figure)
        return now if was is NEVER else now.beyond(was)

    def strikes(self, figure: str, id: str) -> bool:
        chance = self.chance(figure)
        return chance.times > 0 and self.roll(figure, id).chance(*chance)

    def some(self, figure: str, ids: list[str]) -> list[str]:
        """Those that a house chance strikes. At least one is, so that the cell tells in the smallest dungeon."""
        if not ids or not (chance := self.chance(figure)):
            return []
        rolls = {id: self.roll(figure, id).die(1000 * chance.of) for id in ids}
        return [id for id in ids if rolls[id] <= 1000 * chance.times] or [min(ids, key=rolls.__getitem__)]

    def additions(self, figure: str) -> list[tuple[Cause, Any]]:
        """The values of a figure that piles up, from the levels being added."""
        return [(cause, cell(*cause)[figure]) for cause in self.new_cells if figure in cell(*cause)]

    def note(self, cause: str | Cause, text: str) -> None:
        """Record a change, against a level or else the level that set a figure."""
        category, level = self.now.causes[cause] if isinstance(cause, str) else cause
        self.changes.append(Change(category, level, text[0].upper() + text[1:]))

    def name_of(self, room: str) -> str:
        return self.rooms[room].name or self.world.places[room].name

    def new_id(self, wanted: str) -> str:
        tables = (
            self.rooms,
            self.things,
            self.creatures,
            self.factions,
            self.traps,
            self.world.places,
            self.scenario.creatures,
        )
        id, number = wanted, 1
        while id in self.survey.named or any(id in table for table in tables):
            number += 1
            id = f"{wanted}-{number}"
        return id

    def add_thing(self, wanted: str, thing: Thing) -> str:
        id = self.new_id(wanted)
        self.things[id] = structs.replace(thing, id=id)
        return id

    def add_creature(self, wanted: str, creature: Creature) -> str:
        id = self.new_id(wanted)
        self.creatures[id] = structs.replace(creature, id=id)
        self.settled.add(creature.place)
        return id

    def alter_room(self, id: str, /, **changes: Any) -> None:
        self.rooms[id] = structs.replace(self.rooms[id], **changes)

    def alter_thing(self, id: str, **changes: Any) -> None:
        self.things[id] = structs.replace(self.things[id], **changes)

    def alter_exit(self, way: Way, **changes: Any) -> None:
        # Two bare exits count as one passage even when their directions disagree. An altered one must say so.
        for side in self.survey.ways[way.to]:
            if side.id == way.id and side is not way and side.direction in self.rooms[way.to].exits:
                changes["back"] = side.direction
        exits = self.rooms[way.room].exits
        self.alter_room(way.room, exits=exits | {way.direction: structs.replace(exits[way.direction], **changes)})

    def empty_rooms(self) -> list[str]:
        reachable = self.survey.reached_from  # which leaves out the entrances
        unclaimed = (id for id in self.loose.rooms if id in reachable and id not in self.settled)
        return [id for id in unclaimed if not self.rooms[id].faction and self.is_habitable(id)]

    def is_habitable(self, id: str) -> bool:
        room = self.rooms[id]
        return not (room.safe or room.water == "submerged" or "tapped" in room.tags or self.survey.ejects(id, "entry"))

    def claim_room(self, purpose: str) -> str:
        """An empty room for someone to live in, off the main routes if possible; or "" if none is left."""
        drawbacks = {id: self.survey.drawbacks[id] for id in self.empty_rooms()}
        least = min(drawbacks.values(), default=())
        best = [id for id in drawbacks if drawbacks[id] == least]
        return min(best, key=lambda id: self.roll(purpose, id).die(1 << 30), default="")
