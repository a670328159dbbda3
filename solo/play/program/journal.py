"""The journal: the player's notes among the story, on screen or as Markdown."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from solo.model.events import Refusal
from solo.narration import nouns
from solo.narration.markdown import literal
from solo.play import shelf
from solo.play.program.progress import goal_rows
from solo.play.program.registry import command, page
from solo.play.saves import Entry

if TYPE_CHECKING:
    from solo.play.session import Session

DICE_SHOWN = r" \(\d+d\d+[^():]*: [^()]*\)"  # the working of an effect roll, which is no part of the story
_RECENT = 1000  # entries, so that looking back costs the same however long the game
_MOST_SHOWN = 20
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
    rows = [*_timed(_highlights(session.journal[-_RECENT:])[-_MOST_SHOWN // 3 :]), ("", where), *goal_rows(game)]
    game.events.append(page("recap", "The story so far", rows))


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
                told.append(text)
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
