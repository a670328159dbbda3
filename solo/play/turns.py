"""One turn as a display or a script sees it."""

from operator import attrgetter, itemgetter
from typing import Any, Literal

from msgspec import Struct

from solo.gm import scope
from solo.model.events import Event
from solo.narration.nouns import name_of
from solo.narration.prose import Line
from solo.rules import gear
from solo.rules.game import Game

Status = Literal["done", "refused", "asks", "unclear"]
SO_ALREADY = {f"already_{state}" for state in ("open", "closed", "locked", "carried", "equipped", "lit", "there")}
"""Refusals that leave things as the player wanted them, and so do not stop a chain."""
_SCALARS = {str, int, bool}  # most values, which are not worth a call
_type, _text = itemgetter("type"), attrgetter("text")


class Turn(Struct):
    input: str | None  # None for the opening
    status: Status
    lines: list[Line]
    events: list[Event]

    @property
    def happened(self) -> set[str]:
        """The types of its events."""
        return set(map(_type, self.events))

    @property
    def hitch(self) -> str:
        """ "refused" or "unclear" if the line, or any link of a chain, came to that."""
        if self.status in ("refused", "unclear"):
            return self.status
        failed = (
            each["type"]
            for each in self.events
            if each["type"] in ("refused", "unclear") and each["how"] not in SO_ALREADY
        )
        return str(next(failed, ""))

    @property
    def text(self) -> str:
        return "\n".join(map(_text, self.lines))


def as_json(turn: Turn, game: Game, choices: list[str]) -> dict[str, Any]:
    return {
        "input": turn.input,
        "status": turn.status,
        "text": turn.text,
        "events": [{"type": event["type"]} | _plain(event) for event in turn.events],
        "choices": choices,
        "state": overview(game),
    }


def _plain(value: Any) -> Any:
    """Things and creatures appear by name alone, so that an event tells no more than its prose does."""
    if isinstance(value, dict):
        return {key: each if type(each) in _SCALARS else _plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [each if type(each) in _SCALARS else _plain(each) for each in value]
    return name_of(value) if isinstance(value, Struct) else value


def overview(game: Game) -> dict[str, Any]:
    state = game.state
    return {
        "mode": game.mode,
        "room": state.room,
        "seconds": state.seconds,
        "pool": state.pool,
        "stressed": state.stressed,
        "carried": [thing.id.partition("#")[0] for thing in scope.things_carried(game)],
        "party": [
            {
                "name": member.name,
                "hp": member.hp,
                "max_hp": member.stats.max_hp,
                "level": member.stats.scores["level"],
                "xp": member.sheet.xp if member.sheet else 0,
                "inspired": member.inspired,
                "conditions": list(member.conditions),
            }
            for member in game.party
        ],
        "gold": state.copper / gear.COPPER_PER_GOLD,
        "goals": list(state.goals),
        "ending": state.ending,
    }
