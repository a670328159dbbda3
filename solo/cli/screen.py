"""Turns on a colour terminal. Only its own palette is used, without yellow or blue, to suit any background."""

import re
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from solo.cli.folding import Row, folded, side_by_side
from solo.model.events import Event
from solo.narration.prose import Line
from solo.play.program.journal import DICE_SHOWN
from solo.play.turns import Turn

WIDEST = 96  # longer lines of prose are hard to read
_STYLES = {
    "title": "bold underline", "heading": "bold", "speech": "italic", "oracle": "magenta", "good": "green",
    "bad": "red", "danger": "bold red", "aside": "dim", "exits": "cyan", "question": "bold", "tip": "italic",
    "ending": "bold",
}  # fmt: skip
_MAP_STYLES = {
    "here": "bold reverse", "way": "dim", "door": "bold cyan", "unexplored": "bold magenta", "title": "bold",
    "key": "dim", "forest": "green", "marsh": "green", "river": "cyan", "lake": "cyan", "sea": "cyan",
    "moor": "magenta", "mountains": "bold",
}  # fmt: skip
_CONSEQUENCES = ("hurt", "healed", "died", "dying", "slipping")  # indented, so that a fight reads deed by deed
_SET_APART = ("title", "heading", "ending", "tip", "table")
_WIDEST_LABEL = 38
_KEPT_CLEAR = 6  # rows that a map leaves for the command, the prompt and the status bar


class Screen:
    def __init__(self) -> None:
        self._console = Console()

    @property
    def window(self) -> tuple[int, int]:
        """The columns and rows that a map may fill."""
        columns, rows = self._console.size
        return columns - 1, rows - _KEPT_CLEAR

    def echo(self, line: str) -> None:
        self._write(folded([(f"> {line}", "bold")], self.window[0]))

    def show(self, turn: Turn) -> None:
        self._write([*self.rows(turn), []])

    def rows(self, turn: Turn) -> list[Row]:
        width = min(self.window[0], WIDEST)
        rows: list[Row] = []
        previous = ""
        for line in turn.lines:
            if previous and (_stands_apart(line) or previous in ("title", "tip", "table")):
                rows.append([])
            rows += drawn(line, width)
            previous = line.style
        return rows

    def _write(self, rows: list[Row]) -> None:
        segments = []
        for row in rows:
            segments += [Segment(text, Style.parse(style) if style else None) for text, style in row]
            segments.append(Segment.line())
        self._console.print(Segments(segments), crop=False)


def drawn(line: Line, width: int) -> list[Row]:
    event = line.event
    match event["type"]:
        case "map":
            return [[(text, _MAP_STYLES.get(part, "")) for text, part in row] for row in event["rows"]]
        case "page":
            return _page(event, width)
        case "battlefield":
            spans = _battlefield(event, width)
        case "pool_rolled":
            spans = _pool(line)
        case "pool_grew":
            spans = _filling(line)
        case _:
            spans = _roll(line) if line.style == "roll" else _prose(line)
    return folded(spans, width, indent=2 * _is_indented(line))


def _stands_apart(line: Line) -> bool:
    return line.style in _SET_APART or line.event["type"] in ("party_set_out", "fight")


def _is_indented(line: Line) -> bool:
    return line.event["type"] in _CONSEQUENCES or (line.style in ("roll", "tip") and line.event["type"] != "attack")


def _prose(line: Line) -> Row:
    style = _STYLES.get(line.style, "")
    if line.style == "tip":
        return _highlighted(line.text, style, r"^\w+:", "bold magenta")
    if line.event["type"] in _CONSEQUENCES:
        return _highlighted(line.text, style, DICE_SHOWN, "dim")
    return [(line.text, style)]


def _highlighted(text: str, style: str, pattern: str, highlight: str) -> Row:
    return [(part, f"{style} {highlight}" if n % 2 else style) for n, part in enumerate(re.split(f"({pattern})", text))]


def _roll(line: Line) -> Row:
    """The working is faint. The verdict is green if it is good news for the party, whoever rolled."""
    if line.event.get("success") is None:
        return [(line.text, "dim")]
    deed, colon, rest = line.text.rpartition("): ") if line.event["type"] == "attack" else ("", "", line.text)
    working, space, verdict = rest.rpartition(" ")
    welcome = line.event["success"] == line.event["who"].ally
    return [(deed + colon, ""), (working + space, "dim"), (verdict, "green" if welcome else "red")]


def _filling(line: Line) -> Row:
    dice, full = line.event["pool"], line.event["full"]
    return [(line.text.replace(f"{dice} of {full} dice.", "■" * dice + "□" * (full - dice)), _STYLES[line.style])]


def _pool(line: Line) -> Row:
    """The dice as tiles, with the 1s and 2s alight."""
    dice = line.event["dice"]
    before, _, after = line.text.partition(" ".join(map(str, dice)) + ".")
    tiles = [(f"[{face}]", "bold red reverse" if face <= 2 else "") for face in dice]
    return [(before, ""), *tiles, (after, "" if line.event["result"] == "nothing" else "bold red")]


def _page(event: Event, width: int) -> list[Row]:
    rows = folded([(event["title"], "bold")], width)
    # Paragraphs, plain rows and indented rows each line up among themselves.
    for (labelled, _), run in groupby(event["rows"], lambda row: (bool(row[0]), row[0].startswith(" "))):
        if labelled:
            rows += side_by_side([((label, "cyan"), (text, "")) for label, text in run], width, _WIDEST_LABEL)
        else:
            rows += [row for _, text in run for row in folded([(text, "")], width)]
    return rows


def _battlefield(event: Event, width: int) -> Row:
    """A line for each fighter, with a marker where they stand along the field."""
    rows = event["rows"]
    near, far = min(row["at"] for row in rows), max(row["at"] for row in rows)
    names = min(max(cell_len(row["who"].name) for row in rows), width // 3)
    healths = max(len(row["health"]) for row in rows)
    track = max(min(width - names - healths - 20, 21), 5)
    feet_a_step = max((far - near) / (track - 1), 2.5)
    spans = [(f"Round {event['round']}: {event['who'].name}'s turn", "bold")]
    for row in rows:
        step, colour = round((row["at"] - near) / feet_a_step), "green" if row["ally"] else "red"
        name = row["who"].name
        distance = [] if row["ally"] else [f"{row['feet']} ft"]
        spans += [
            ("\n» " if row["who"] is event["who"] else "\n  ", ""),
            (set_cell_size(name, names) if cell_len(name) <= names else f"{set_cell_size(name, names - 1)}…", colour),
            (f"  {row['health']:<{healths}}  ", ""),
            ("·" * step, "dim"),
            ("@" if row["ally"] else "x", f"bold {colour}"),
            ("·" * (track - 1 - step), "dim"),
            (f"  {', '.join([*distance, *row['conditions']])}".rstrip(), ""),
        ]
    return spans
