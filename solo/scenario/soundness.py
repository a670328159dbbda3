"""The faults, other than bad references, that would crash or confuse the game."""

from collections.abc import Iterator, Mapping, Sequence

from solo import content
from solo.model.beings import Character, CharacterClass, Creature
from solo.model.convert import Fault, KeyPath, Notes, suggestion
from solo.model.effects import Perks, Row
from solo.model.fields import Record
from solo.model.places import Exit, Room, Site, Town
from solo.model.ranges import span
from solo.model.scenario import Goal, Scenario
from solo.model.terms import ABILITIES, slug
from solo.model.things import Thing, Weapon
from solo.rules import characters
from solo.rules.world import World
from solo.scenario import limits, sizes
from solo.scenario.loops import chain, loops

RESERVED_IDS = ("party", "nowhere", "here", "anywhere", "target", "self")


def is_library(scenario: Scenario) -> bool:
    """A file of kinds or tables for others to include. It can be checked, though not played."""
    kinds = (scenario.bestiary, scenario.items, scenario.spells, scenario.conditions, scenario.classes, scenario.tables)
    return any(kinds) and not (scenario.title or scenario.rooms)


def unsound(world: World, notes: Notes) -> Iterator[Fault]:
    scenario = world.scenario
    faulted = {tuple(slug(str(step)) for step in fault.path[:length]) for fault in notes.faults for length in (1, 2)}
    if not scenario.title and ("title",) not in faulted and not is_library(scenario):
        yield Fault((), 'the scenario has no title; add a line such as title = "The Old Mill" at the very top')
    if not scenario.rooms and ("rooms",) not in faulted and not is_library(scenario):
        yield Fault((), "the scenario has no rooms; add one, under a heading such as [rooms.hall]")
    if scenario.format < 1:
        yield Fault(("format",), f"there is no format {scenario.format}; write format = 1")
    for id, rows in scenario.tables.items():
        if not any(row.weight or row.range for row in rows) and ("tables", id) not in faulted:
            yield Fault(("tables", id), f"the table '{id}' has no row that can come up; give it one, or remove it")
    yield from _bad_ids(scenario)
    yield from _loops(world)
    yield from _bad_map(world)
    for path, record in notes.records or ():
        for at, cause in _record_faults(record, world):
            yield Fault((*path, *at), cause)


def _bad_ids(scenario: Scenario) -> Iterator[Fault]:
    sites = scenario.region.sites if scenario.region else {}
    groups: list[Sequence[tuple[KeyPath, Mapping[str, object]]]] = [
        [(("rooms",), scenario.rooms), (("towns",), scenario.towns), (("region", "sites"), sites)],
        *([((name,), getattr(scenario, name)) for name in group] for group in sizes.ID_GROUPS),
    ]
    for group in groups:
        taken: dict[str, KeyPath] = {}
        for section, entries in group:
            for id in entries:
                if not id or "#" in id or "." in id:
                    yield Fault((*section, id), f"'{id[:60]}' cannot be an id; use a few words, with no # or full stop")
                elif id in RESERVED_IDS:
                    yield Fault((*section, id), f"'{id}' has a meaning of its own, and cannot be an id; choose another")
                elif taken.setdefault(id, section) != section:
                    yield Fault((*section, id), f"the id '{id}' is already used in {taken[id][-1]}; choose another")


def _loops(world: World) -> Iterator[Fault]:
    scenario = world.scenario
    holders = {id: thing.place for id, thing in scenario.things.items() if thing.place not in world.places}
    for loop in loops({id: [holder] for id, holder in holders.items()}):
        yield Fault(("things", loop[0], "in"), f"a containment loop: {chain(loop, 'is in')}; put one in a room")

    own_kinds: list[tuple[str, Mapping[str, Thing | Creature], Mapping[str, object]]]
    own_kinds = [("items", scenario.items, content.ITEMS), ("bestiary", scenario.bestiary, content.BESTIARY)]
    for section, kinds, shipped in own_kinds:
        # An entry that names itself as its kind alters the shipped one.
        bases = {id: each.kind for id, each in kinds.items() if each.kind != id or id not in shipped}
        for loop in loops({id: [base] for id, base in bases.items()}):
            yield Fault((section, loop[0], "kind"), f"a loop of kinds: {chain(loop, 'is a kind of')}")

    for loop in loops({id: [row.table for row in rows] for id, rows in scenario.tables.items()}):
        yield Fault(("tables", loop[0]), f"a loop of tables: {chain(loop, 'rolls on')}; remove one of those rows")


def _bad_map(world: World) -> Iterator[Fault]:
    reported = set()
    for (_, row), word in world.hexes.items():
        if word not in reported and word not in world.terrains:
            reported.add(word)
            advice = suggestion(word, world.terrains) or f"; choose from {', '.join(world.terrains)}"
            yield Fault(("region", "map", row - 1), f"no terrain '{word}'{advice}")
    if world.scenario.region and not world.hexes:
        yield Fault(("region",), 'a region needs a map, such as map = ["plains forest", "hills marsh"]')


def _record_faults(record: Record, world: World) -> Iterator[Fault]:
    match record:
        case Room():
            yield from _room_faults(record, world)
        case Exit(to=""):
            yield Fault((), "this exit leads nowhere; give it the id of a room")
        case Goal(when=""):
            yield Fault(("when",), "a goal needs a condition, such as 'carrying crown and in porch'")
        case Weapon(damage=""):
            yield Fault((), "a weapon needs its damage, such as '1d6 slashing'")
        case Row() if record.range and not span(record):
            yield Fault(("range",), f"cannot read the range '{record.range}'; write something like '1-10' or '7'")
        case Perks() if abs(record.attacks) > limits.MOST_ATTACKS:
            yield Fault(("attacks",), f"there can be at most {limits.MOST_ATTACKS} extra attacks")
        case CharacterClass() if sorted(record.abilities) != sorted(ABILITIES):
            yield Fault(("abilities",), "a class lists all six abilities once each, most useful first")
        case Character():
            yield from characters.faults(record, world)


def _room_faults(room: Room, world: World) -> Iterator[Fault]:
    if len(room.position) not in (0, 2, 4) or any(abs(cells) > 100_000 for cells in room.position):
        yield Fault(("position",), "a position is [x, y] or [x, y, width, height], each at most 100,000")
    if "" in room.exits:
        yield Fault(("exits", ""), "an exit needs a direction")
    if not isinstance(room, Town | Site) or (isinstance(room, Town) and not room.hex):
        return
    if len(room.hex) != 2:
        yield Fault(("hex",), "give its place on the map as hex = [column, row], counted from 1")
    elif world.scenario.region is None:
        yield Fault(("hex",), "there is no map for this hex to be on; add a [region], or remove the line")
    elif world.hexes and (room.hex[0], room.hex[1]) not in world.hexes:
        yield Fault(("hex",), f"the map has no column {room.hex[0]} in row {room.hex[1]}")
