"""A scenario in the making, held as the tables that a writer would type."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from string import Template
from typing import Any

from solo import content
from solo.dice.stream import Stream
from solo.model.convert import read_strictly
from solo.model.scenario import Scenario
from solo.model.terms import OPPOSITE
from solo.model.when import CIRCUMSTANCES, COUNTERS
from solo.scenario.soundness import RESERVED_IDS

Table = dict[str, Any]

_SECTIONS = ("rooms", "things", "traps", "creatures", "factions", "goals", "tables", "bestiary")
_RESERVED = frozenset(
    (*COUNTERS, *CIRCUMSTANCES, *OPPOSITE, *RESERVED_IDS, "camp")
    + ("and", "or", "not", "is", "visited", "carrying", "holding", "wearing", "wielding", "chance")
)
_BESIDE = {
    "north": ("northwest", "northeast"),
    "south": ("southwest", "southeast"),
    "west": ("northwest", "southwest"),
    "east": ("northeast", "southeast"),
    **{f"{y}{x}": (y, x) for y in ("north", "south") for x in ("west", "east")},
}
_BORROWED = ("rooms", "dressings", "curiosities", "treasures", "containers", "traps")
_LONGEST_ID = 48
_COMMON_ODDS = 3  # a theme's own entry is this much likelier to be dealt early than a common one


@dataclass(frozen=True)
class Side:
    """An exit, seen from one of its rooms."""

    room: str
    direction: str
    to: str
    exit: Table
    id: str  # what the scenario calls the door, from either side


class Draft:
    def __init__(self, theme: Table, dice: Stream, level: int = 1, party: int = 3) -> None:
        self.theme, self.dice, self.level, self.party = theme, dice, level, party
        self.top: Table = {"level": level}
        self.sections: dict[str, dict[str, Any]] = {section: {} for section in _SECTIONS}
        self.rooms: dict[str, Table] = self.sections["rooms"]
        self.sides: dict[str, dict[str, Side]] = {}
        self.contents: dict[str, list[str]] = {}
        self.names: Counter[str] = Counter()
        self.threats: dict[str, float] = {}  # of the kinds of creature made for this scenario
        self._ids: dict[str, Any] = {}
        self._copies: Counter[str] = Counter()
        self._decks: dict[str, list[Any]] = {}

    def __getitem__(self, id: str) -> Table:
        table: Table = self._ids[id]
        return table

    def add(self, section: str, table: Table, place: str = "", id: str = "") -> str:
        """File the table under an id, made from `id` or its name, that nothing else has."""
        id = stem = identifier(id or table.get("name") or table.get("kind", "")) or section.rstrip("s")
        while id in self._ids or id in _RESERVED or id in content.ITEMS or id in content.BESTIARY:
            self._copies[stem] += 1
            id = f"{stem}-{self._copies[stem] + 1}"
        self.sections[section][id] = self._ids[id] = {"in": place, **table} if place else table
        if place:
            self.contents.setdefault(place, []).append(id)
        if section == "rooms":
            self.sides[id] = {}
        return id

    def held(self, place: str, section: str) -> list[str]:
        return [id for id in self.contents.get(place, ()) if id in self.sections[section]]

    def room_of(self, id: str) -> str:
        while id not in self.rooms:
            id = self[id]["in"]
        return id

    def note(self, room: str, text: str) -> None:
        """Keep something for the GM's key."""
        self[room]["notes"] = f"{self[room].get('notes', '')}\n{text}".strip()

    def connect(self, room: str, heading: str, to: str, heading_back: str, exit: Table) -> Side:
        # Written on opposite sides, two passages between the same rooms would be read as one.
        if any(side.to == room and side.id.startswith(f"{to}.") for side in self.sides[to].values()):
            room, heading, to, heading_back = to, heading_back, room, heading
        direction, back = self._free_direction(room, heading, to), self._free_direction(to, heading_back, room)
        exit = {"to": to, **({} if back == OPPOSITE.get(direction) else {"back": back}), **exit}
        self[room].setdefault("exits", {})[direction] = exit
        side = self.sides[room][direction] = Side(room, direction, to, exit, f"{room}.{direction}")
        self.sides[to][back] = Side(to, back, room, exit, side.id)
        return side

    def _free_direction(self, room: str, heading: str, to: str) -> str:
        """More exits in one wall take the directions beside it, which are easier to tell apart than north-2."""
        axis = 0 if heading in ("north", "south") else 1
        here, there = (box[axis] + box[axis + 2] / 2 for box in (self[room]["position"], self[to]["position"]))
        beside = _BESIDE.get(heading, ())[:: -1 if there > here else 1]
        numbered = (f"{heading}-{number}" for number in range(2, len(self.sides[room]) + 3))
        return next(label for label in (heading, *beside, *numbered) if label not in self.sides[room])

    def deal(self, deck: str) -> Any:
        """The next entry of the theme's list and the common one. None repeats until all have been dealt.

        A big dungeon then runs on into wings that borrow from neighbouring themes, one theme after another.
        """
        if not self._decks.get(deck):
            cards = [(card, 1) for card in self.theme.get(deck, ())]
            if deck not in self.theme.get("alone", ()):
                cards += [(card, _COMMON_ODDS) for card in content.data("stocking").get(deck, ())]
            cards.sort(key=lambda pair: -self.dice.die(1000) * pair[1])
            wings = [content.data(f"themes/{name}") for name in self.theme["neighbours"]] if deck in _BORROWED else []
            borrowed = [card for wing in reversed(wings) for card in self.dice.shuffled(wing.get(deck, ()))]
            self._decks[deck] = borrowed + [card for card, _ in cards]
        return self._decks[deck].pop()

    def filled(self, template: Any, **words: object) -> Any:
        """A copy of shipped content, with each $word replaced. The level sets $harm, $easy, $fair and $hard."""
        step = self.level // 3
        scale = {"harm": f"{(self.level + 1) // 2}d6", "easy": 10 + step, "fair": 12 + step, "hard": 15 + step}
        return _substituted(template, scale | words)

    def finish(self) -> Scenario:
        """Read as a file would be, so that what is written out reads back the same."""
        return read_strictly(Scenario, self.top | self.sections)


def identifier(name: str) -> str:
    """An id that any `when` can name."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    return re.sub(r"^(the-|[\d-]+)", "", "-".join(re.findall(r"[a-z0-9]+", plain)))[:_LONGEST_ID].strip("-")


def _substituted(template: Any, words: dict[str, object]) -> Any:
    if isinstance(template, dict):
        return {key: _substituted(value, words) for key, value in template.items()}
    if isinstance(template, list):
        return [_substituted(value, words) for value in template]
    return Template(template).substitute(words) if isinstance(template, str) and "$" in template else template
