"""The sentences that show a room's age, each with something to examine."""

from functools import cache

from msgspec import Struct

from solo import content
from solo.dice.stream import Stream
from solo.growth.draft import Draft
from solo.growth.figures import HIGHEST
from solo.growth.survey import words_of
from solo.model.fields import Variant

MOST_IN_A_ROOM = 3
AMBIENT_IN_A_ROOM = 2  # which leaves space for what a later die brings


class Sign(Struct, frozen=True):
    say: str
    names: str  # what can be examined, as a room's `details` names it
    look: str
    suits: str = "indoors"


@cache
def _signs(topic: str) -> tuple[tuple[Sign, frozenset[str]], ...]:
    """Each sign with the nouns that it answers to."""
    signs = (Sign(**each) for each in content.data("growth/signs")[topic])
    return tuple((sign, words_of(*(name.split()[-1] for name in sign.names.split(",")))) for sign in signs)


@cache
def _every_sentence() -> frozenset[str]:
    return frozenset(sign["say"] for signs in content.data("growth/signs").values() for sign in signs)


@cache
def _suiting(topic: str, sorts: frozenset[str]) -> tuple[tuple[Sign, frozenset[str]], ...]:
    """A sign that would do anywhere is kept indoors all the same if it speaks of walls, floors or the dark."""
    misfits = words_of(content.data("growth/words")["indoors"] if "outdoors" in sorts else "")
    return tuple(
        (sign, nouns)
        for sign, nouns in _signs(topic)
        if sign.suits in sorts and (sign.suits == "outdoors" or misfits.isdisjoint(words_of(sign.say, sign.look)))
    )


class Signwriter:
    """Adds signs to a draft's rooms, without crowding any room or repeating itself."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._shown = {
            id: [each.text for each in room.also if each.text in _every_sentence()] for id, room in draft.rooms.items()
        }
        self._used = {sentence for sentences in self._shown.values() for sentence in sentences}
        self._nouns = dict(draft.survey.words)

    def count(self, room: str) -> int:
        return len(self._shown[room])

    def show(self, id: str, topic: str, must: bool = True) -> None:
        """Add a sign of a topic. One that is not a `must` is dropped rather than repeated next door."""
        draft, survey = self._draft, self._draft.survey
        suiting = _suiting(topic, survey.sorts.get(id, frozenset()))  # a newly dug room has prose enough
        if not suiting or self.count(id) >= MOST_IN_A_ROOM:
            return
        next_door = [sentence for way in survey.ways[id] for sentence in self._shown[way.to]]
        dice = draft.roll("sign", topic, id)
        first, particular = dice.die(len(suiting)), dice.chance(3, 4)

        def drawbacks(each: tuple[Sign, frozenset[str]]) -> tuple[bool, ...]:
            sign, nouns = each
            general = particular and sign.suits in ("indoors", "built", "any")
            return not nouns.isdisjoint(self._nouns[id]), sign.say in next_door, sign.say in self._used, general

        sign, nouns = best = min(suiting[first:] + suiting[:first], key=drawbacks)
        if not must and any(drawbacks(best)[:2]):
            return
        room = draft.rooms[id]
        # The writer's own nouns keep their meanings.
        names = ", ".join(name for name in sign.names.split(", ") if name not in self._nouns[id])
        details = room.details | {names: sign.look} if names and names not in room.details else room.details
        draft.alter_room(id, also=(*room.also, Variant(text=sign.say)), details=details)
        self._shown[id].append(sign.say)
        self._used.add(sign.say)
        self._nouns[id] |= nouns

    def set_the_mood(self) -> None:
        """Give the rooms that have space a sign or two of the levels just added."""
        draft = self._draft
        cells = draft.new_cells
        most = MOST_IN_A_ROOM if draft.scenario.growth.aged else AMBIENT_IN_A_ROOM
        for id in draft.open_rooms:
            if self.count(id) >= most or draft.rooms[id].water == "submerged":
                continue
            dice = draft.roll("mood", id)
            wanted = dice.chance(len(cells) + 2, HIGHEST) + dice.chance(len(cells) - 2, 2 * HIGHEST)
            for topic in _topics(dice, cells, min(wanted, most - self.count(id))):
                self.show(id, topic, must=False)


def _topics(dice: Stream, cells: list[tuple[str, int]], count: int) -> list[str]:
    """One from each of several categories. The higher a level, the more it shows."""
    topics: list[str] = []
    while cells and len(topics) < count:
        category, level = dice.weighted(cells, [level for _, level in cells])
        topics.append(f"{category}-{level}")
        cells = [cell for cell in cells if cell[0] != category]
    return topics
