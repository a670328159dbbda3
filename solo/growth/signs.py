"""The sentences that show a room's age, each with something to examine."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct, structs

from solo import content
from solo.growth.draft import Cause, Draft
from solo.growth.figures import HIGHEST
from solo.growth.survey import words_of
from solo.model.fields import Variant

MOST_IN_A_ROOM = 3
AMBIENT_IN_A_ROOM = 2  # which leaves space for what a later die brings
_NONE = frozenset[str]()
_GENERAL, _USED, _NEXT_DOOR, _NOUN_TAKEN, _WORST = 1, 2, 4, 8, 16  # each drawback outweighs all the lesser ones


class Sign(Struct, frozen=True):
    say: str
    wordings: list[Variant]  # `say` first
    look: str
    names: list[str]  # of what can be examined
    key: str  # the same, as a room's details hold them
    nouns: frozenset[str]  # the last word of each name
    suits: str
    general: bool  # it would do for most rooms


def _sign(say: str, names: str, look: str, suits: str = "indoors", again: Sequence[str] = ()) -> Sign:
    nouns = words_of(*(name.split()[-1] for name in names.split(",")))
    wordings = [Variant(text=text) for text in (say, *again)]
    return Sign(say, wordings, look, names.split(", "), names, nouns, suits, suits in ("indoors", "built", "any"))


@cache
def _signs(topic: str) -> list[Sign]:
    return [_sign(**each) for each in content.data("growth/signs")[topic]]


@cache
def _first_wordings() -> dict[str, str]:
    """Every sentence that a sign may have left in a room, with the sign's `say`."""
    signs = (sign for topic in content.data("growth/signs").values() for sign in topic)
    return {text: sign["say"] for sign in signs for text in (sign["say"], *sign.get("again", ()))}


@cache
def _suiting(topic: str, sorts: frozenset[str]) -> list[Sign]:
    """A sign that would do anywhere is kept indoors all the same if it speaks of walls, floors or the dark."""
    misfits = words_of(content.data("growth/words")["indoors"] if "outdoors" in sorts else "")
    return [
        sign
        for sign in _signs(topic)
        if sign.suits in sorts and (sign.suits == "outdoors" or misfits.isdisjoint(words_of(sign.say, sign.look)))
    ]


@lru_cache(maxsize=512)
def _moods(cells: tuple[Cause, ...], but: str) -> list[tuple[str, str]]:
    """Topics to pick from, each after its category. The higher a level, the more it shows."""
    return [(category, f"{category}-{level}") for category, level in cells if category != but for _ in range(level)]


class Signwriter:
    """Adds signs to a draft's rooms, without crowding any room or repeating itself."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._sorts, self._neighbours, self._words = draft.survey.sorts, draft.survey.neighbours, draft.survey.words
        self.shown = dict.fromkeys(draft.rooms, 0)  # how many in each room
        self._places: dict[str, set[str]] = {}  # the rooms that each sign is in, by its `say`
        self._nouns: dict[str, frozenset[str]] = {}  # of the signs just added to each room
        for id, room in draft.rooms.items():
            for each in room.also:
                if say := _first_wordings().get(each.text):
                    self.shown[id] += 1
                    self._places.setdefault(say, set()).add(id)

    def show(self, id: str, topic: str, must: bool = True) -> None:
        """Add a sign of a topic. One that is not a `must` is dropped rather than repeated next door."""
        if id not in self._sorts or self.shown[id] >= MOST_IN_A_ROOM:  # a newly dug room has prose enough
            return
        words, nouns = self._words[id], self._nouns.get(id, _NONE)
        if not (sign := self._best(id, topic, words, nouns, _WORST if must else _NEXT_DOOR)):
            return
        room, names = self._draft.rooms[id], sign.key
        if not (words.isdisjoint(sign.names) and nouns.isdisjoint(sign.names)):  # nouns keep their first meanings
            names = ", ".join([name for name in sign.names if name not in words and name not in nouns])
        details = room.details | {names: sign.look} if names and names not in room.details else room.details
        places = self._places.setdefault(sign.say, set())
        wording = sign.wordings[len(places) % len(sign.wordings)]
        self._draft.rooms[id] = structs.replace(room, also=(*room.also, wording), details=details)
        places.add(id)
        self.shown[id] += 1
        self._nouns[id] = nouns | sign.nouns if nouns else sign.nouns

    def _best(self, id: str, topic: str, words: frozenset[str], nouns: frozenset[str], too_bad: int) -> Sign | None:
        """Of the signs that suit a room, from a random one on, the first with the least against it."""
        if not (suiting := _suiting(topic, self._sorts[id])):
            return None
        dice = self._draft.roll("sign", topic, id)
        first, particular = dice.die(len(suiting)), dice.die(4) <= 3
        best = None
        for sign in suiting[first:] + suiting[:first]:
            against = _GENERAL if particular and sign.general else 0
            if sign.say in self._places:
                against += _USED if self._places[sign.say].isdisjoint(self._neighbours[id]) else _USED + _NEXT_DOOR
            if against >= too_bad:
                continue
            if not (sign.nouns.isdisjoint(words) and sign.nouns.isdisjoint(nouns)):
                against += _NOUN_TAKEN
            if not against:
                return sign
            if against < too_bad:
                best, too_bad = sign, against
        return best

    def set_the_mood(self) -> None:
        """Give the rooms that have space a sign or two of the levels just added, each from a different category."""
        draft, cells = self._draft, self._draft.new_cells
        most = MOST_IN_A_ROOM if draft.scenario.growth.aged else AMBIENT_IN_A_ROOM
        for id in draft.loose.rooms:
            if (space := most - self.shown[id]) <= 0 or draft.rooms[id].water == "submerged":
                continue
            dice, category = draft.roll("mood", id), ""
            wanted = (dice.die(HIGHEST) <= len(cells) + 2) + (dice.die(2 * HIGHEST) <= len(cells) - 2)
            for _ in range(wanted if wanted < space else space):
                if topics := _moods(cells, category):
                    category, topic = dice.pick(topics)
                    self.show(id, topic, must=False)
