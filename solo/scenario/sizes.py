"""Holds a scenario to its limits. They are judged on the raw tables, since converting those is the slow part."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, chain
from typing import Any

from solo.dice.expression import ceiling, dice, may_be_too_large
from solo.errors import InputError
from solo.gm.creatures import MOST_AT_ONCE
from solo.model import convert, when
from solo.model.caching import Memo
from solo.model.convert import Fault, KeyPath
from solo.model.scenario import OLDEST_AGE, Scenario
from solo.model.terms import slug
from solo.rules.characters import LARGEST_PARTY
from solo.rules.world import NOWHERE
from solo.scenario import limits
from solo.scenario.loops import loops

# The sections that have ids, apart from places. Within each group, one id cannot name two entries.
ID_GROUPS = (
    ("things", "creatures", "traps"),
    *((name,) for name in ("factions", "goals", "tables", "bestiary", "items", "spells", "conditions", "classes")),
)

KEYS_OF_DICE = {"attacks", "count", "damage", "heal", "ongoing", "opening", "restore", "shield", "thorns", "weapon"}

_Texts = dict[str, list[tuple[KeyPath, str]]]  # by the key that they are given for

_MOST_OF_A_THING = 100
_MOST_COPIES = 2 * limits.MOST_ENTRIES


class Sizes:
    def __init__(self, raw: dict[str, Any]) -> None:
        self._raw = raw
        self._top = {slug(key): value for key, value in raw.items() if isinstance(value, dict | list)}
        self._region = _Section({"region": self._top.get("region")})
        self._places = [_Section(self._top.get(name), name) for name in ("rooms", "towns")]
        self._places += [_Section(sites, "region", "sites") for sites in self._region.column("sites").values()]
        self._sections = {name: _Section(self._top.get(name), name) for name in chain(*ID_GROUPS)}

    def too_much_to_lay_out(self) -> Iterator[Fault]:
        """What would make building the world slow, even from a short file."""
        yield from _too_many(self._top)
        yield from _too_many_hexes(self._region)
        yield from _too_many_copies(self._sections["things"])
        yield from _too_many_exits(self._places)

    def excesses(self, foresee: bool) -> Iterator[Fault]:
        """The other limits. With `foresee`, also those that conversion would find: of age, dice and conditions."""
        if foresee and any(_number(value) > OLDEST_AGE for key, value in self._raw.items() if key.lower() == "age"):
            yield Fault(("age",), f"the age can be at most {OLDEST_AGE} growth dice")
        if isinstance(party := self._top.get("party"), list) and len(party) > LARGEST_PARTY:
            yield Fault(("party",), f"a party can have at most {LARGEST_PARTY} members")
        yield from _long_ids([*self._places, *self._sections.values()])
        yield from _heaps(self._sections["things"])
        yield from _too_deep(self._sections["things"], "in", "things", self._places)
        for kinds in ("items", "bestiary"):
            yield from _too_deep(self._sections[kinds], "kind", "kinds", [])
        texts: _Texts = {key: [] for key in ("name", "when", *KEYS_OF_DICE)}
        yield from _long_lists(self._raw, texts)
        yield from _long_names(texts.pop("name"))
        if foresee:
            yield from _unreadable(texts.pop("when"), when.may_be_too_large)
            yield from _unreadable(chain(*texts.values()), may_be_too_large)
        yield from _hordes(self._sections["creatures"])  # last, since it has to parse dice


class _Section:
    """A table of entries, such as the rooms, with their ids and keys spelled as they will be once converted."""

    def __init__(self, raw: object, *path: str) -> None:
        self.path = path
        self._raw = raw if isinstance(raw, dict) else {}

    @cached_property
    def ids(self) -> list[str]:
        return _as_ids(list(self._raw))

    @cached_property
    def _keys(self) -> set[str]:
        return set(chain.from_iterable(entry for entry in self._raw.values() if type(entry) is dict))

    def column(self, key: str) -> dict[str, Any]:
        """What each entry that has this key gives for it."""
        spellings = {each for each in self._keys if key in each.lower() and slug(each) == key}
        entries = zip(self.ids, self._raw.values(), strict=True) if spellings else ()
        return {id: entry[each] for id, entry in entries if type(entry) is dict for each in entry if each in spellings}

    def links(self, key: str) -> dict[str, str]:
        column = self.column(key)
        return dict(zip(column, _as_ids(list(column.values())), strict=True))

    def path_to(self, id: str, *keys: str) -> KeyPath:
        return *self.path, id, *keys


def _as_ids(values: list[Any]) -> list[str]:
    """A value of the wrong type gives no id, and is reported when it is converted."""
    words = [each if type(each) is str else str(each) if type(each) in (int, float) else "" for each in values]
    return list(convert.slugs(words if "".join(words).isprintable() else list(map(convert.text, words))))


def _too_many(top: dict[str, Any]) -> Iterator[Fault]:
    for name, section in top.items():
        most = limits.MOST_ROOMS if name == "rooms" else limits.MOST_ENTRIES
        if len(section) > most and name != "party":
            yield Fault((), f"a scenario can have at most {most:,} {name}")


def _long_lists(raw: dict[str, Any], texts: _Texts) -> Iterator[Fault]:
    """Any list or table that is too long. On the way, `texts` is filled in for the keys that it has."""
    wanted = Memo[str | int, list[tuple[KeyPath, str]] | None](lambda key: texts.get(slug(str(key))))
    parts: list[tuple[KeyPath, Any]] = [((), raw)]
    while parts:
        path, part = parts.pop()
        if len(part) > limits.MOST_ENTRIES:
            name = ".".join(map(str, path)) or "the top of the file"
            yield Fault((), f"a list or table can have at most {limits.MOST_ENTRIES:,} entries, and {name} has more")
        is_list = type(part) is list
        if is_list and wanted[path[-1]] is None and {dict, list}.isdisjoint(map(type, part)):
            continue
        for key, each in enumerate(part) if is_list else part.items():
            if type(each) is str:
                if (found := wanted[path[-1] if is_list else key]) is not None:
                    found.append(((*path, key), each))
            elif each and (type(each) is dict or type(each) is list):
                parts.append(((*path, key), each))


def _long_names(names: Iterable[tuple[KeyPath, str]]) -> Iterator[Fault]:
    for path, name in names:
        if len(name) > limits.LONGEST_NAME and len(convert.text(name)) > limits.LONGEST_NAME:
            # Only a record's own key counts: a creature may have a topic called "name", of any length.
            if "name" in getattr(convert.type_at(Scenario, path[:-1]), "__struct_fields__", ()):
                yield Fault(path, f"a name can be at most {limits.LONGEST_NAME} characters long")


def _unreadable(texts: Iterable[tuple[KeyPath, str]], is_suspect: Callable[[str], bool]) -> Iterator[Fault]:
    """Parsing is slow, so only the suspects are parsed."""
    for path, written in texts:
        if is_suspect(words := convert.text(written)) and (form := convert.form_at(Scenario, path)):
            try:
                form.tidy(words)
            except InputError as error:
                yield Fault(path, str(error))


def _long_ids(sections: list[_Section]) -> Iterator[Fault]:
    for section in sections:
        if len(id := max(section.ids, key=len, default="")) > limits.LONGEST_NAME:
            yield Fault(section.path_to(id), f"an id can be at most {limits.LONGEST_NAME} characters long")


def _too_many_hexes(region: _Section) -> Iterator[Fault]:
    for rows in region.column("map").values():
        words = " ".join(map(str, rows if isinstance(rows, list) else [rows])).replace(",", " ")
        if len(words.split(maxsplit=limits.MOST_HEXES)) > limits.MOST_HEXES:
            yield Fault(("region", "map"), f"a map can have at most {limits.MOST_HEXES:,} hexes")


def _too_many_exits(places: list[_Section]) -> Iterator[Fault]:
    tables = [(each, id, exits) for each in places for id, exits in each.column("exits").items() if type(exits) is dict]
    every = [exit for _, _, exits in tables for exit in exits.values()]
    ends = [exit["to"] if type(exit) is dict and "to" in exit else _end_of(exit) for exit in every]
    ways_in = Counter(_as_ids(ends))
    cause = f"a room can have at most {limits.MOST_EXITS:,} exits"
    yield from (Fault(each.path_to(id), cause) for each, id, exits in tables if len(exits) > limits.MOST_EXITS)
    for id, count in ways_in.items():
        if count > limits.MOST_EXITS:
            yield from (Fault(each.path_to(id), cause) for each in places if id in each.ids)


def _end_of(exit: Any) -> Any:
    return next((exit[key] for key in exit if slug(key) == "to"), "") if type(exit) is dict else exit


def _copies(things: _Section) -> dict[str, float]:
    """A count that is out of range is an error of its own."""
    return {
        id: number
        for id, count in things.column("count").items()
        if 1 <= (number := _number(count)) <= _MOST_OF_A_THING
    }


def _too_many_copies(things: _Section) -> Iterator[Fault]:
    if len(things.ids) + sum(count - 1 for count in _copies(things).values()) > _MOST_COPIES:
        yield Fault(("things",), f"a scenario can have at most {_MOST_COPIES:,} things, counting copies")


def _heaps(things: _Section) -> Iterator[Fault]:
    copies, most = _copies(things), limits.MOST_THINGS_HERE
    for holder, ids in _contents(things).items():
        if len(ids) * _MOST_OF_A_THING > most and sum(copies.get(id, 1) for id in ids) > most:
            yield Fault(things.path_to(ids[0], "in"), f"'{holder}' can hold at most {most:,} things")


def _hordes(creatures: _Section) -> Iterator[Fault]:
    counts, most = creatures.column("count"), limits.MOST_CREATURES_HERE
    for ids in _contents(creatures).values():
        bands = [counts.get(id, 1) for id in ids]
        may_be = len(ids) * MOST_AT_ONCE > most and sum(min(MOST_AT_ONCE, ceiling(str(each))) for each in bands) > most
        if may_be and any(so_far > most for so_far in accumulate(map(_band, bands))):
            yield Fault(creatures.path_to(ids[0], "in"), f"a room can hold at most {most} creatures")


def _band(count: object) -> float:
    with suppress(InputError):
        return max(0, min(MOST_AT_ONCE, dice(convert.text(count) or "1").average()))
    return 1


def _number(raw: Any) -> float:
    with suppress(TypeError, ValueError):
        return float(raw)
    return 0


def _contents(section: _Section) -> dict[str, list[str]]:
    held: dict[str, list[str]] = {}
    for id, place in section.links("in").items():
        if place and place != NOWHERE:
            held.setdefault(place, []).append(id)
    return held


def _too_deep(section: _Section, key: str, noun: str, places: list[_Section]) -> Iterator[Fault]:
    # A thing may share its id with the place that it is in, and a kind with the shipped one that it alters.
    ground, links = {id for each in places for id in each.ids}, section.links(key)
    parents = {id: above for id in section.ids if (above := links.get(id, "")) != id and above not in ground}
    # Each entry that is some way up a chain, with one at the chain's foot.
    reached = {id: id for id in links if id in parents}
    for _ in range(limits.DEEPEST_CONTAINER):
        reached = {above: foot for id, foot in reached.items() if (above := parents[id]) in parents}
    # A loop has no end either, but is better reported as a loop.
    if reached and not any(loops({id: [parents[id]] for id in reached})):
        cause = f"{noun} can be nested at most {limits.DEEPEST_CONTAINER} deep"
        yield Fault(section.path_to(next(iter(reached.values())), key), cause)
