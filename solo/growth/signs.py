"""The sentences that show a room's age, each with something to examine."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct, structs

from solo import content
from solo.growth.draft import Draft
from solo.growth.figures import HIGHEST
from solo.growth.survey import words_of
from solo.model.fields import Variant

MOST_IN_A_ROOM = 3
AMBIENT_IN_A_ROOM = 2  # which leaves space for what a later die brings
_GENERAL, _USED, _NEXT_DOOR, _NOUN_TAKEN, _WORST = 1, 2, 4, 8, 16  # each drawback outweighs all the lesser ones


class Sign(Struct, frozen=True):
    say: str
    wordings: list[Variant]  # `say` first
    look: str
    names: list[str]  # of what can be examined
    nouns: frozenset[str]  # the last word of each name
    suits: str
    general: bool  # it would do for most rooms


def _sign(say: str, names: str, look: str, suits: str = "indoors", again: Sequence[str] = ()) -> Sign:
    nouns = words_of(*(name.split()[-1] for name in names.split(",")))
    wordings = [Variant(text=text) for text in (say, *again)]
    return Sign(say, wordings, look, names.split(", "), nouns, suits, suits in ("indoors", "built", "any"))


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


class Signwriter:
    """Adds signs to a draft's rooms, without crowding any room or repeating itself."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._shown: dict[str, int] = {}  # how many in each room
        self._places: dict[str, set[str]] = {}  # the rooms that each sign is in, by its `say`
        for id, room in draft.rooms.items():
            for each in room.also:
                if say := _first_wordings().get(each.text):
                    self._record(id, say)
        self._nouns = dict(draft.survey.words)

    def _record(self, room: str, say: str) -> None:
        self._shown[room] = self.count(room) + 1
        self._places.setdefault(say, set()).add(room)

    def count(self, room: str) -> int:
        return self._shown.get(room, 0)

    def show(self, id: str, topic: str, must: bool = True) -> None:
        """Add a sign of a topic. One that is not a `must` is dropped rather than repeated next door."""
        draft = self._draft
        if id not in draft.survey.sorts or self.count(id) >= MOST_IN_A_ROOM:  # a newly dug room has prose enough
            return
        if not (sign := self._best(id, topic, _WORST if must else _NEXT_DOOR)):
            return
        room, taken = draft.rooms[id], self._nouns[id]
        names = ", ".join([name for name in sign.names if name not in taken])  # the writer's nouns keep their meanings
        details = room.details | {names: sign.look} if names and names not in room.details else room.details
        wording = sign.wordings[len(self._places.get(sign.say, ())) % len(sign.wordings)]
        draft.rooms[id] = structs.replace(room, also=(*room.also, wording), details=details)
        self._record(id, sign.say)
        self._nouns[id] = taken | sign.nouns

    def _best(self, id: str, topic: str, too_bad: int) -> Sign | None:
        """Of the signs that suit a room, from a random one on, the first with the least against it."""
        survey = self._draft.survey
        if not (suiting := _suiting(topic, survey.sorts[id])):
            return None
        dice = self._draft.roll("sign", topic, id)
        first, particular = dice.die(len(suiting)), dice.chance(3, 4)
        best, taken = None, self._nouns[id]
        for sign in suiting[first:] + suiting[:first]:
            against = _GENERAL if particular and sign.general else 0
            if places := self._places.get(sign.say):
                against += _USED if places.isdisjoint(survey.neighbours[id]) else _USED + _NEXT_DOOR
            if not sign.nouns.isdisjoint(taken):
                against += _NOUN_TAKEN
            if not against:
                return sign
            if against < too_bad:
                best, too_bad = sign, against
        return best

    def set_the_mood(self) -> None:
        """Give the rooms that have space a sign or two of the levels just added, each from a different category."""
        draft = self._draft
        cells = len(draft.new_cells)
        most = MOST_IN_A_ROOM if draft.scenario.growth.aged else AMBIENT_IN_A_ROOM
        # The higher a level, the more it shows.
        every = [(category, f"{category}-{level}") for category, level in draft.new_cells for _ in range(level)]
        without = {category: [each for each in every if each[0] != category] for category, _ in draft.new_cells}
        for id in draft.loose.rooms:
            if (space := most - self.count(id)) <= 0 or draft.rooms[id].water == "submerged":
                continue
            dice, topics = draft.roll("mood", id), every
            for _ in range(min(space, dice.chance(cells + 2, HIGHEST) + dice.chance(cells - 2, 2 * HIGHEST))):
                if topics:
                    category, topic = dice.pick(topics)
                    self.show(id, topic, must=False)
                    topics = without[category]
