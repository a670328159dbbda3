"""Turns on a colour terminal. Only its own palette is used, without yellow or blue, to suit any background."""

from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from solo.cli.output import console
from solo.model.events import Event
from solo.narration.prose import Line
from solo.play.program.journal import DICE_SHOWN
from solo.play.turns import Turn
from solo.rules.game import Game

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


class Screen:
    def __init__(self) -> None:
        self.console = console()

    @property
    def width(self) -> int:
        return min(self.console.width - 1, WIDEST)

    def echo(self, line: str) -> None:
        self.console.print(Text(f"> {line}", "bold"))

    def show(self, turn: Turn, game: Game) -> None:
        previous = ""
        with self.console:  # one write for the whole turn
            for line in turn.lines:
                if previous and (_stands_apart(line) or previous in ("title", "tip", "table")):
                    self.console.print()
                if line.event["type"] == "map":
                    self._map(game)
                else:
                    self.console.print(self.drawn(line), width=self.width)
                previous = line.style
            self.console.print()

    def drawn(self, line: Line) -> RenderableType:
        if line.event["type"] == "page":
            return _page(line.event)
        if line.event["type"] == "battlefield":
            return _battlefield(line.event, self.width)
        if line.event["type"] == "pool_rolled":
            return _pool(line)
        if line.event["type"] == "pool_grew":
            return _filling(line)
        text = _roll(line) if line.style == "roll" else Text(line.text, _STYLES.get(line.style, ""))
        if line.style == "tip":
            text.highlight_regex(r"^\w+:", "bold magenta")
        elif line.event["type"] in _CONSEQUENCES:
            text.highlight_regex(DICE_SHOWN, "dim")
        return Padding(text, (0, 0, 0, 2), expand=False) if _is_indented(line) else text

    def _map(self, game: Game) -> None:
        from solo.narration.maps.explored import drawn_map

        for row in drawn_map(game, self.console.width - 1, self.console.height - 6):
            self.console.print(Text.assemble(*((text, _MAP_STYLES.get(part, "")) for text, part in row)))


def _stands_apart(line: Line) -> bool:
    return line.style in _SET_APART or line.event["type"] in ("party_set_out", "fight")


def _is_indented(line: Line) -> bool:
    return line.event["type"] in _CONSEQUENCES or (line.style in ("roll", "tip") and line.event["type"] != "attack")


def _roll(line: Line) -> Text:
    """The working is faint. The verdict is green if it is good news for the party, whoever rolled."""
    if line.event.get("success") is None:
        return Text(line.text, "dim")
    deed, colon, rest = line.text.rpartition("): ") if line.event["type"] == "attack" else ("", "", line.text)
    working, space, verdict = rest.rpartition(" ")
    welcome = line.event["success"] == line.event["who"].ally
    return Text.assemble(deed + colon, (working + space, "dim"), (verdict, "green" if welcome else "red"))


def _filling(line: Line) -> Text:
    dice, full = line.event["pool"], line.event["full"]
    return Text(line.text.replace(f"{dice} of {full} dice.", "■" * dice + "□" * (full - dice)), _STYLES[line.style])


def _pool(line: Line) -> Text:
    """The dice as tiles, with the 1s and 2s alight."""
    dice = line.event["dice"]
    before, _, after = line.text.partition(" ".join(map(str, dice)) + ".")
    tiles = [(f"[{face}]", "bold red reverse" if face <= 2 else "") for face in dice]
    return Text.assemble(before, *tiles, (after, "" if line.event["result"] == "nothing" else "bold red"))


def _page(event: Event) -> RenderableType:
    from rich.table import Table

    parts: list[RenderableType] = [Text(event["title"], "bold")]
    # Paragraphs, plain rows and indented rows each line up among themselves.
    for (labelled, _), rows in groupby(event["rows"], lambda row: (bool(row[0]), row[0].startswith(" "))):
        if not labelled:
            parts += [Text(text) for _, text in rows]
            continue
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", max_width=38, overflow="fold")
        table.add_column(overflow="fold")
        for label, text in rows:
            table.add_row(Text(label), Text(text))
        parts.append(table)
    return Group(*parts)


def _battlefield(event: Event, width: int) -> Text:
    """A line for each fighter, with a marker where they stand along the field."""
    rows = event["rows"]
    near, far = min(row["at"] for row in rows), max(row["at"] for row in rows)
    names = min(max(len(row["who"].name) for row in rows), width // 3)
    healths = max(len(row["health"]) for row in rows)
    track = max(min(width - names - healths - 20, 21), 5)
    feet_a_step = max((far - near) / (track - 1), 2.5)
    text = Text.assemble((f"Round {event['round']}: {event['who'].name}'s turn", "bold"))
    for row in rows:
        step, colour = round((row["at"] - near) / feet_a_step), "green" if row["ally"] else "red"
        name = Text(row["who"].name, colour)
        name.truncate(names, overflow="ellipsis", pad=True)
        distance = [] if row["ally"] else [f"{row['feet']} ft"]
        text += Text.assemble(
            "\n» " if row["who"] is event["who"] else "\n  ",
            name,
            f"  {row['health']:<{healths}}  ",
            ("·" * step, "dim"),
            ("@" if row["ally"] else "x", f"bold {colour}"),
            ("·" * (track - 1 - step), "dim"),
            f"  {', '.join([*distance, *row['conditions']])}".rstrip(),
        )
    return text
