"""What becomes of a turn's events: its lines, its tip, its rulings for `why`, and its journal entries."""

from functools import cache

from solo.dice.stream import Stream
from solo.model.events import Event
from solo.narration.phrasing import phrases
from solo.narration.prose import Line, narrate
from solo.play.saves import Entry
from solo.rules.game import Game

_RULINGS = {"roll", "pool", "oracle"}
_STORY = {"title", "heading", "prose", "speech", "oracle", "good", "bad", "danger", "ending"}


def tell(game: Game, events: list[Event], turn: int, with_tip: bool) -> list[Line]:
    for event in events:
        if event["type"] == "condition" and event["how"] == "gained" and not _is_news(game, event["condition"]):
            event["text"] = ""  # what a condition means is said once
    # The wording is drawn from a copy, so that telling something never changes what happens next.
    lines = narrate(events, Stream(game.state.prose.state + turn))
    return lines + _tip(game, events) if with_tip and game.world.scenario.tutorial else lines


def _is_news(game: Game, subject: str) -> bool:
    told = game.state.deeds
    if f"told:{subject}" in told:
        return False
    told[f"told:{subject}"] = 1
    return True


def _tip(game: Game, events: list[Event]) -> list[Line]:
    """At most one a turn, the most pressing of those whose rule has just come up."""
    came_up: list[tuple[int, str]] = []
    for event in events:
        came_up += _tips_for(event["type"], event.get("how"))
    for _, key in sorted(came_up):
        if _is_news(game, f"tip {key}"):
            return [Line("tip", phrases()["tips"][key], {"type": "tip"})]
    return []


@cache
def _tips_for(type: str, how: str | None) -> list[tuple[int, str]]:
    """Their keys, each after its rank."""
    return [(rank, key) for rank, key in enumerate(phrases()["tips"]) if key in (type, f"{type}.{how}")]


def record(turn: int, seconds: int, typed: str | None, lines: list[Line]) -> tuple[list[str], list[Entry]]:
    """The rulings among some lines, and the journal's entries for them."""
    rulings, entries = [], []
    for line in lines:
        if line.style in _STORY:
            entries.append(Entry(turn, seconds, line.style, line.text))
        if line.style in _RULINGS or line.event["type"] in ("ruling", "refused"):
            rulings.append(line.text)
    if typed and entries:
        entries.insert(0, Entry(turn, seconds, "input", typed))
    return rulings, entries
