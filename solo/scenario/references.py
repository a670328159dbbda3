"""Checks that every id in a scenario names something of the right sort."""

from collections.abc import Collection, Iterator
from functools import cached_property

from solo import content
from solo.errors import InputError
from solo.model.beings import Character
from solo.model.convert import Fault, KeyPath, Mention, Notes, suggestion
from solo.model.terms import DAMAGE_TYPES, slug
from solo.model.when import STATES, Test, parse_when
from solo.rules.world import World
from solo.scenario.guessing import word_meant

MOST_SUGGESTIONS = 100
_MOST_SEARCHED = 200_000  # ids in all, since each suggestion searches every one

# What an id can name, most usual first. A word in quotes stands for itself.
_PLACES = ("room", "town", "site")
_HOLDERS = (*_PLACES, "thing", "creature", "'party'", "'nowhere'")
_MOVABLES = ("thing", "creature", "item", "kind", "faction", "'target'")
_CLOSURES = ("door", "thing", "'target'", "'anywhere'")
_BY_FORM = {
    "place": _PLACES,
    "holder": (*_HOLDERS, "'here'"),
    "thing": ("thing", "item"),
    "creature": ("creature", "faction", "kind", "'target'"),
    "feature": ("thing", "door", "trap", "creature", "site", "faction", "'target'"),
    **{form: (form,) for form in ("item", "kind", "spell", "class", "condition", "table", "faction")},
}
_BY_KEY = {
    ("place", "leads-to"): ("room",),
    ("feature", "on"): ("thing", "door"),
    ("feature", "disarm"): ("trap", "'target'"),
    ("feature", "remove"): _MOVABLES,
    **{("feature", key): _CLOSURES for key in ("open", "close", "lock", "unlock")},
    **{("feature", key): ("door", "'target'", "'anywhere'") for key in ("block", "clear")},
    ("id", "lair"): _PLACES,
    ("id", "boss"): ("creature",),
    ("id", "protect"): (*_PLACES, "thing", "trap", "creature", "door"),
    ("id", "immune"): ("damage type", "condition", "'nonmagical'"),
}
_NAMING = {*_BY_FORM, *(form for form, _ in _BY_KEY)}  # the other forms, such as dice, name nothing
_PLACED_IN = {"things": _HOLDERS, "creatures": (*_PLACES, "'nowhere'"), "traps": (*_PLACES, "thing", "door")}
_SUBJECTS = ("thing", "creature", "door", "trap", *_PLACES, "goal", "faction", "item", "kind")
_STATES_LIKE = {"item": "thing", "kind": "creature", "town": "room", "site": "room"}
_SECTIONS = {
    "room": "rooms", "town": "towns", "site": "sites", "thing": "things", "creature": "creatures", "trap": "traps",
    "goal": "goals", "faction": "factions", "table": "tables", "item": "items", "kind": "bestiary", "spell": "spells",
    "class": "classes", "condition": "conditions",
}  # fmt: skip
_LABELS = {"kind": "kind of creature", "item": "kind of item"}


def last_key(path: KeyPath) -> str:
    for step in reversed(path):
        if isinstance(step, str):
            return slug(step)
    return ""


def bad_references(world: World, notes: Notes) -> Iterator[Fault]:
    names = _Names(world, notes)
    members = {path for path, record in notes.records or () if isinstance(record, Character)}
    for mention in notes.mentions:
        path = mention.path
        if mention.form == "when":
            causes = [names.condition_fault(test) for test in parse_when(mention.value).leaves()]
        elif (
            members
            and mention.form in ("class", "item")
            and any(path[:length] in members for length in range(len(path) + 1))
        ):
            continue  # the rules for characters report these
        elif mention.form in _NAMING:
            causes = [names.fault(mention.value, _sorts(mention))]
        else:
            continue
        if any(causes):
            yield from (Fault(path, cause) for cause in causes if cause)
    for id, spells in world.scenario.teach.items():
        causes = [names.fault(id, ("class",)), *(names.fault(spell, ("spell",)) for spell in spells)]
        yield from (Fault(("teach", id), cause) for cause in causes if cause)


def condition_faults(world: World, text: str) -> list[str]:
    """What is wrong with a condition that is not part of the scenario, such as one in a walkthrough."""
    names = _Names(world, Notes([], []))
    try:
        return [cause for test in parse_when(text).leaves() if (cause := names.condition_fault(test))]
    except InputError as error:
        return [str(error)]


def _sorts(mention: Mention) -> tuple[str, ...]:
    path, form = mention.path, mention.form
    if form == "id" and len(path) == 2 and slug(str(path[0])) != "growth":
        return ()  # it is being defined, and could be spelled like any key
    if form == "holder" and len(path) == 3 and last_key(path) == "in":
        return _PLACED_IN.get(slug(str(path[0])), _HOLDERS)
    if form == "feature" and isinstance(path[-1], str) and last_key(path[:-1]) == "move":
        return _MOVABLES
    if form == "id" and mention.value == path[-1]:
        return ()
    return _BY_KEY.get((form, last_key(path))) or _BY_FORM.get(form, ())


class _Names:
    def __init__(self, world: World, notes: Notes) -> None:
        self._world = world
        self._suggestions = 0
        # Taken from what was written, so that an entry too faulty to read does not also fault every use of it.
        self._written: dict[str, dict[str, None]] = {}
        for path, form, id in notes.mentions:
            if form == "id" and (len(path) == 2 or (len(path) == 3 and last_key(path[:1]) == "region")):
                self._written.setdefault(last_key(path[:-1]), {})[id] = None

    def _ids(self, sort: str) -> Collection[str]:
        """Those that the game supplies. They are looked up last, since a catalogue is read on first use."""
        match sort:
            case "door":
                return self._world.doors
            case "damage type":
                return DAMAGE_TYPES
            case "table":
                return list(content.data("gm")["tables"])
            case _:
                return self._catalogues.get(sort, [sort.strip("'")] if sort.startswith("'") else [])

    @cached_property
    def _catalogues(self) -> dict[str, Collection[str]]:
        return {
            "item": content.ITEMS, "kind": content.BESTIARY, "spell": content.SPELLS, "class": content.CLASSES,
            "condition": content.CONDITIONS,
        }  # fmt: skip

    def _own(self, sort: str) -> Collection[str]:
        section, scenario = _SECTIONS.get(sort, ""), self._world.scenario
        return self._written.get(section) or getattr(scenario.region if sort == "site" else scenario, section, ())

    def _is(self, id: str, sort: str) -> bool:
        return id in self._own(sort) or id in self._ids(sort)

    def fault(self, id: str, sorts: tuple[str, ...]) -> str:
        for sort in sorts:
            if id in self._own(sort):
                return ""
        if not sorts or any(id in self._ids(sort) for sort in sorts):
            return ""
        wanted = [sort for sort in sorts if sort not in ("town", "site") and sort[0] != "'"][:3]
        if "thing" in wanted:
            wanted = [sort for sort in wanted if sort != "item"]
        label = " or ".join(_LABELS.get(sort, sort) for sort in wanted)
        return f"no {label} '{id}'{self._advice(id, sorts)}"

    def _advice(self, id: str, sorts: tuple[str, ...]) -> str:
        self._suggestions += 1
        scenario = self._world.scenario
        searched = (self._suggestions - 1) * (len(scenario.rooms) + len(scenario.things) + len(scenario.creatures))
        if self._suggestions > MOST_SUGGESTIONS or searched > _MOST_SEARCHED:
            return ""
        for sort, records in (("room", scenario.rooms), ("thing", scenario.things), ("creature", scenario.creatures)):
            if sort in sorts and (named := [key for key, each in records.items() if slug(each.name) == id]):
                return f", which is a name and not an id; did you mean '{named[0]}'?"
        if "door" in sorts:
            sides = [way.id for ways in self._world.ways.values() for way in ways.values() if slug(way.name) == id]
            if sides:
                return f", since several have that name; say which, as in '{sides[0]}'"
        if near := suggestion(id, (each for sort in sorts for each in (*self._own(sort), *self._ids(sort)))):
            return near
        if other := next((sort for sort in _SECTIONS if id in self._own(sort)), ""):
            return f"; that is the id of a {_LABELS.get(other, other)}"
        section = _SECTIONS.get(sorts[0])
        return f"; add [{section}.{id}], or correct the id" if section else ""

    def condition_fault(self, test: Test) -> str:
        match (test.op, *test.words):
            case ("at" | "visited", id):
                return self.fault(id, _PLACES)
            case ("carrying" | "wearing", id):
                return self.fault(id, _BY_FORM["thing"])
            case ("inside", id, holder):
                return self.fault(id, _MOVABLES) or self.fault(holder, _BY_FORM["holder"])
            case ("chance", times, of) if not 0 <= int(times) <= int(of) <= 1_000_000 or int(of) == 0:
                return f"'chance {times} in {of}' is impossible; write something like 'chance 1 in 6'"
            case ("is", id, "true" | "false" | "set" | "unset" as state):
                test_meant = id if state in ("true", "set") else f"not {id}"
                return f"'{id} is {state}' is not how a flag is tested; did you mean '{test_meant}'?"
            case ("is", id, state) if id not in ("self", "target"):
                return self.fault(id, _SUBJECTS) or self._state_fault(id, state)
        return ""

    def _state_fault(self, id: str, state: str) -> str:
        states: list[str] = []
        for sort in _SUBJECTS:
            if self._is(id, sort):
                states += STATES[_STATES_LIKE.get(sort, sort)]
                states += ("found", "hidden") if sort == "site" else ()
                if state in states or state in self._qualities(id, sort):
                    return ""
        return f"'{state}' is not something that {id} can be" + (
            word_meant(state, states) or f"; choose from {', '.join(dict.fromkeys(states))}"
        )

    def _qualities(self, id: str, sort: str) -> Collection[str]:
        """The tags of a thing or creature, and the conditions that a creature can suffer."""
        world = self._world
        if sort == "thing" and id in world.scenario.things:
            return world.thing(id).tags
        if sort == "item" and id in world.items:
            return world.item(id).tags
        if sort == "creature" and id in world.scenario.creatures:
            return [*world.creature(id).tags, *world.conditions]
        return [*world.kind(id).tags, *world.conditions] if sort == "kind" and id in world.bestiary else ()
