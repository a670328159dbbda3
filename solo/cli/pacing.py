"""Edits a turn for a person to read: the pool is seen to fill, and a fight does not repeat itself."""

from collections.abc import Set
from itertools import pairwise

from solo.dice.stream import Stream
from solo.gm.pool import FULL
from solo.model.events import Event
from solo.narration.prose import Line, narrate
from solo.play.turns import Turn
from solo.rules.game import Game

_A_STEP = 10  # feet; closing no further than this is part of the attack
_LAST_WORDS = ("tip", "question")


class Pacing:
    def __init__(self) -> None:
        self._drawn: tuple[int, str] | None = None  # the round and turn that the battlefield was last drawn for

    def edit(self, turn: Turn, game: Game, happened: Set[str]) -> None:
        if "room" in happened or "fight" in happened:
            self._drawn = None
        if "moved" in happened:
            turn.lines = _without_short_steps(turn.lines)
        if "battlefield" in happened:
            turn.lines = [*map(self._once_a_turn, _with_last_field(turn.lines))]
        if "die_added" in happened and (grown := _growth(turn.events, game)):
            closing = any(line.style in _LAST_WORDS for line in turn.lines[-1:])
            turn.lines.insert(len(turn.lines) - closing, _told(grown))

    def _once_a_turn(self, line: Line) -> Line:
        event = line.event
        if event["type"] != "battlefield":
            return line
        earlier, self._drawn = self._drawn, _turn_of(event)
        return _told({"type": "same_turn", "who": event["who"]}) if earlier == self._drawn else line


def _told(event: Event) -> Line:
    return narrate([event], Stream(0))[0]


def _turn_of(battlefield: Event) -> tuple[int, str]:
    return battlefield["round"], battlefield["who"].id


def _with_last_field(lines: list[Line]) -> list[Line]:
    """The GM shows the field after every deed. Of several in one turn of a fight, only the last is still true."""
    last = {_turn_of(line.event): line for line in lines if line.event["type"] == "battlefield"}
    return [line for line in lines if line.event["type"] != "battlefield" or line is last[_turn_of(line.event)]]


def _without_short_steps(lines: list[Line]) -> list[Line]:
    def is_a_step(move: Event, then: Event) -> bool:
        closes = move["type"] == "moved" and move["how"] == "toward" and move["feet"] <= _A_STEP
        return closes and then["type"] == "attack" and then["who"] is move["who"]

    return [line for line, after in pairwise(lines) if not is_a_step(line.event, after.event)] + lines[-1:]


def _growth(events: list[Event], game: Game) -> Event | None:
    """The dice that this turn has left in the pool, unless its last word on the pool was to roll it."""
    state = game.state
    news = [event for event in events if event["type"] in ("die_added", "pool_rolled")]
    if news[-1]["type"] == "pool_rolled" or game.mode != "dark" or state.ending or not state.pool:
        return None
    how = "nearly_full" if state.pool == FULL - 1 else "filling"
    return {"type": "pool_grew", "how": how, "pool": state.pool, "full": FULL}
