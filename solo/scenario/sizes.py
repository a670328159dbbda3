"""Holds a scenario to its limits, at the earliest stage that can tell, so that a runaway file is refused quickly."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

import tomli

from solo.dice.expression import dice
from solo.gm.creatures import MOST_AT_ONCE
from solo.model.convert import Fault, KeyPath
from solo.model.places import Room
from solo.model.scenario import Scenario
from solo.model.terms import slug
from solo.rules.characters import LARGEST_PARTY
from solo.rules.world import NOWHERE, World
from solo.scenario import limits

_OPENING = re.compile(r"(?:.*+\n){110000}+(?:(?!\[).*+\n){0,200}")  # and on to the next heading, if one is near
# Up to the next mark that goes with a value. Every part may end with the text, so that no search is ever repeated.
_VALUE = re.compile(
    r"""
    (?: [^=,\]"'\#]++
      | \"{3} (?: [^"\\]++ | \\.? | "(?!"") )*+ \"{0,5}
      | "     (?: [^"\\\n]++ | \\.? )*+ "?
      | '{3}  (?: [^']++ | '(?!'') )*+ '{0,5}
      | '     [^'\n]*+ '?
      | \#    [^\n]*+
    )*+ (?: [=,\]] | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)
_VAST = 10_000  # entries; below this, reading on to find the line at fault is quick enough

LARGE_PARTY = f"a party can have at most {LARGEST_PARTY} members"
MANY_VALUES = f"a scenario's files can hold at most {limits.MOST_VALUES:,} values in all, and here is one more"
_MANY_EXITS = f"a room can have at most {limits.MOST_EXITS:,} exits"
_MANY_THINGS = f"'{{}}' can hold at most {limits.MOST_THINGS_HERE:,} things"
_MANY_CREATURES = f"a room can hold at most {limits.MOST_CREATURES_HERE} creatures"
_DEEP = f"{{}} can be nested at most {limits.DEEPEST_CONTAINER} deep"


def count_values(text: str, most: int) -> tuple[int, int]:
    """The values in some TOML, counted without parsing it and only until there are too many, and where that stopped."""
    count = end = 0
    for found in islice(_VALUE.finditer(text), most + 1):
        if found.end() < len(text):
            count, end = count + 1, found.end()
    return count, end


def oversized_opening(text: str) -> str:
    """The limit that a very long file has already passed in its opening lines, if any."""
    if not (opening := _OPENING.match(text)) or 3 * opening.end() > 2 * len(text):
        return ""
    try:
        return next((fault.message for fault in oversized(tomli.loads(opening[0]))), "")
    except (ValueError, RecursionError):
        return ""  # reading the whole file will place the fault


def oversized(raw: dict[str, Any]) -> Iterator[Fault]:
    """The first limit that is passed. It is judged before the tables are converted, and not placed on a line."""
    return islice(chain(_oversized_sections(raw), _oversized_parts(raw)), 1)


def _oversized_parts(raw: dict[str, Any]) -> Iterator[Fault]:
    parts: list[tuple[KeyPath, Any]] = [((), raw)]
    for path, part in parts:  # the list grows as it is walked
        if len(part) > limits.MOST_ENTRIES:
            name = ".".join(map(str, path)) or "the top of the file"
            yield Fault((), f"a list or table can have at most {limits.MOST_ENTRIES:,} entries, and {name} has more")
        for key, each in part.items() if isinstance(part, dict) else enumerate(part):
            if isinstance(each, (dict, list)) and each:
                parts.append(((*path, key), each))


def _oversized_sections(raw: dict[str, Any]) -> Iterator[Fault]:
    sections = {slug(key): section for key, section in raw.items() if isinstance(section, dict | list)}
    for name, section in sections.items():
        most = limits.MOST_ROOMS if name == "rooms" else limits.MOST_ENTRIES
        if name == "party" and len(section) > _VAST:
            yield Fault((), LARGE_PARTY)
        elif len(section) > most:
            yield Fault((), f"a scenario can have at most {most:,} {name}")
        elif isinstance(section, dict):
            yield from (Fault((), cause) for cause in _vast_section(name, section, sections))


def _vast_section(name: str, section: dict[str, Any], sections: dict[str, Any]) -> Iterator[str]:
    entries = {id: entry for id, entry in section.items() if isinstance(entry, dict)}
    for id, entry in entries.items():
        if name == "rooms" and isinstance(exits := entry.get("exits"), dict) and len(exits) > _VAST:
            yield f"{_MANY_EXITS}, and '{id}' has more"
    if len(entries) <= _VAST:
        return
    key = "kind" if name in ("items", "bestiary") else "in"
    parents = {id: entry[key] for id, entry in entries.items() if isinstance(entry.get(key), str)}
    for place, count in Counter(parents.values()).most_common(2):
        if slug(place) not in ("", NOWHERE):
            if name == "things" and count > limits.MOST_THINGS_HERE:
                yield _MANY_THINGS.format(place)
            if name == "creatures" and count > limits.MOST_CREATURES_HERE:
                yield f"{_MANY_CREATURES}, and '{place}' has more"
    # A thing may share its id with the place that it is in, and a kind with the shipped one that it alters.
    rooms = {slug(str(id)) for id in sections.get("rooms", ())} if name == "things" else ()
    links = {id: parent for id, parent in parents.items() if parent != id and parent not in rooms}
    if name in ("things", "items", "bestiary") and _end_of_long_chain(links):
        yield _DEEP.format("things" if name == "things" else "kinds")


def too_much_to_lay_out(scenario: Scenario) -> Iterator[Fault]:
    """What would make building the world itself slow."""
    if scenario.region and sum(len(row.replace(",", " ").split()) for row in scenario.region.map) > limits.MOST_HEXES:
        yield Fault(("region", "map"), f"a map can have at most {limits.MOST_HEXES:,} hexes")
    if sum(thing.count for thing in scenario.things.values()) > 2 * limits.MOST_ENTRIES:
        yield Fault(("things",), f"a scenario can have at most {2 * limits.MOST_ENTRIES:,} things, counting copies")
    rooms = [((*section, id), room) for section, places in place_sections(scenario) for id, room in places.items()]
    ways_in = Counter(exit.to for _, room in rooms for exit in room.exits.values())
    for path, room in rooms:
        if max(len(room.exits), ways_in[room.id]) > limits.MOST_EXITS:
            yield Fault(path, _MANY_EXITS)


def place_sections(scenario: Scenario) -> list[tuple[KeyPath, Mapping[str, Room]]]:
    sites = scenario.region.sites if scenario.region else {}
    return [(("rooms",), scenario.rooms), (("towns",), scenario.towns), (("region", "sites"), sites)]


def crowds(world: World) -> Iterator[Fault]:
    for holder, ids in world.things_in.items():
        if holder != NOWHERE and len(ids) > limits.MOST_THINGS_HERE:
            yield Fault(("things", ids[0], "in"), _MANY_THINGS.format(holder))
    for place, ids in world.creatures_in.items():
        counts = (min(MOST_AT_ONCE, dice(world.scenario.creatures[id].count or "1").average()) for id in ids)
        if place != NOWHERE and sum(counts) > limits.MOST_CREATURES_HERE:
            yield Fault(("creatures", ids[0], "in"), _MANY_CREATURES)


def too_deep(section: str, key: str, parents: dict[str, str]) -> Iterator[Fault]:
    """`parents` gives what each of a section's entries is in, or is a kind of."""
    if deepest := _end_of_long_chain(parents):
        yield Fault((section, deepest, key), _DEEP.format("kinds" if key == "kind" else section))


def _end_of_long_chain(parents: dict[str, str]) -> str:
    for id, above in parents.items():
        for _ in range(limits.DEEPEST_CONTAINER):
            if above not in parents:
                break
            above = parents[above]
        else:
            return id
    return ""
