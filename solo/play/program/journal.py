"""The journal: the player's notes among the story, on screen or as Markdown."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING

from solo.gm import routes, scope
from solo.gm.words import sentences
from solo.model.events import Refusal
from solo.model.ways import Way
from solo.narration import nouns
from solo.narration.markdown import literal
from solo.play import shelf
from solo.play.program.progress import goal_rows
from solo.play.program.registry import command, page
from solo.play.saves import Entry
from solo.rules.game import Game

if TYPE_CHECKING:
    from solo.play.session import Session

DICE_SHOWN = r" \(\d+d\d+[^():]*: [^()]*\)"  # the working of an effect roll, which is no part of the story
_RECENT = 1000  # entries, so that looking back costs the same however long the game
_MOST_SHOWN = 20
_MOST_LOOSE_ENDS = 5
_FORTUNES = ("good", "danger", "ending")
_MARKDOWN = {"title": "# {}", "input": "*{}*", "note": "> **Note.** {}", "oracle": "> {}", "ending": "**{}**"}
_EXPORTING = ("export", "save", "write")


@command("note")
def note(session: "Session", text: str) -> None:
    if not text.strip():
        raise Refusal("needs_target", verb="note")
    session.note(text.strip())
    session.game.emit("noted")


@command("journal")
def journal(session: "Session", rest: str) -> None:
    verb, _, name = rest.strip().partition(" ")
    if verb.lower() in _EXPORTING:
        title = session.game.world.scenario.title
        name = name.strip().removeprefix("to ").strip("\"'")
        text = as_markdown(session.journal)
        session.game.emit("file", name=name, usual=f"{shelf.file_name(title)}-journal.md", contents=text)
        return
    entries = session.journal if verb.lower() == "all" else session.journal[-_RECENT:]
    rows = _highlights(entries)
    shown = rows if verb.lower() == "all" else rows[-_MOST_SHOWN:]
    earlier = "'journal all' shows earlier entries. " * (len(shown) < len(rows) or len(entries) < len(session.journal))
    advice = f"{earlier}'note TEXT' adds your own words, and 'journal export' writes the whole story to a file."
    session.game.events.append(page("journal", "Journal", [*_timed(shown), ("", advice)]))


@command("recap")
def recap(session: "Session", _: str) -> None:
    game = session.game
    company = [each.name for each in game.party[1:]]
    where = f"You are in {nouns.definite(game.room)}, {f'with {nouns.joined(company)}' if company else 'alone'}."
    story = _highlights([entry for entry in session.journal[-_RECENT:] if entry.kind != "oracle"])
    rows = [*_timed(story[-_MOST_SHOWN // 3 :]), ("", where), *_loose_ends(game), *goal_rows(game)]
    game.events.append(page("recap", "The story so far", rows))


def _loose_ends(game: Game) -> list[tuple[str, str]]:
    """Who has been spoken to and how they stand, and the nearest ways that have been seen and not taken."""
    state = game.state
    met = [each for each in state.actors.values() if "greeted" in each.memory and each.life == "up" and not each.ally]
    near = [state.room, *(way.to for way in islice(routes.outward(state.room, _trodden(game)), _MOST_SHOWN))]
    untried = [
        f"{nouns.joined(bearings)} from {nouns.definite(game.world.places[room])}"
        for room in near
        if (bearings := [way.bearing for way in scope.known_ways(game, room) if way.to not in state.visited])
    ]
    return [
        ("Met", "; ".join(f"{nouns.definite(each)}, {each.attitude}" for each in met[-_MOST_LOOSE_ENDS:])),
        ("Untried", "; ".join(untried[:_MOST_LOOSE_ENDS])),
    ]


def _trodden(game: Game) -> Callable[[str], list[Way]]:
    return lambda room: [way for way in scope.known_ways(game, room) if way.to in game.state.visited]


def _timed(rows: list[tuple[int, str]]) -> list[tuple[str, str]]:
    return [(nouns.clock(seconds), text) for seconds, text in rows]


def _highlights(entries: Sequence[Entry]) -> list[tuple[int, str]]:
    """A row for each turn that mattered, with its time: a new place, the first turns of fortune, an answer, a note."""
    rows, places = [], set()
    for _, turn in groupby(entries, attrgetter("moment")):
        told, kinds, typed = [], set(), ""
        for entry in turn:
            kind, text, time = entry.kind, entry.text, entry.seconds
            if kind == "input":
                typed = text
            elif kind == "heading" and text not in places:
                places.add(text)
                told.append(f"{text}.")
            elif kind in _FORTUNES and kind not in kinds:
                kinds.add(kind)
                told.append(sentences(text)[0] if kind == "danger" else text)  # less the advice
            elif kind in ("note", "oracle"):
                rows += [(time, " ".join(told)), (time, f"Note: {text}" if kind == "note" else f"“{typed}” {text}")]
                told = []
        rows.append((time, " ".join(told)))
    return [row for row in rows if row[1]]


def as_markdown(entries: Sequence[Entry]) -> str:
    """The whole story, with a heading for each place that the party comes to."""
    blocks, place = list[str](), ""
    for kind, run in groupby(entries, lambda entry: "prose" if entry.kind in ("good", "bad") else entry.kind):
        told = list(run)
        if kind == "prose":
            blocks += map(literal, re.sub(DICE_SHOWN, "", " ".join(entry.text for entry in told)).split("\n\n"))
            continue
        for entry in told:
            text = literal(entry.text)
            if kind != "heading":
                blocks.append(_MARKDOWN.get(kind, "{}").format(text) if text else "")
            elif text != place:
                place = text
                blocks.append(f"## {text} ({nouns.clock(entry.seconds)})")
    return "\n\n".join(filter(None, blocks)) + "\n"
