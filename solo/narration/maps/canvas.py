"""Characters on a grid, each with the part that it plays, so that a terminal can colour them."""

from itertools import groupby

from wcwidth import wcswidth

from solo.narration.maps.chart import Point

Span = tuple[str, str]  # text, and its part: here, room, way, door, unexplored, title, key, or a terrain
Row = list[Span]


def width_of(text: str) -> int:
    return max(wcswidth(text), 0)


def clipped(text: str, width: int) -> str:
    """The text on one line, cut to a width."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    if width_of(text) <= width:
        return text
    text = text[: width - 1]
    while width_of(text) >= width and text:
        text = text[:-1]
    return f"{text.rstrip()}…"


def filled(phrases: list[str], width: int, part: str = "key") -> list[Row]:
    """Phrases side by side, on as few rows as will hold them."""
    rows: list[str] = []
    for phrase in (clipped(phrase, width) for phrase in phrases):
        if rows and width_of(rows[-1]) + 3 + width_of(phrase) <= width:
            rows[-1] += f"   {phrase}"
        else:
            rows.append(phrase)
    return [[(row, part)] for row in rows]


def as_text(rows: list[Row]) -> str:
    return "\n".join("".join(text for text, _ in row) for row in rows)


class Canvas:
    def __init__(self) -> None:
        self.cells: dict[Point, Span] = {}

    def write(self, x: int, y: int, text: str, part: str) -> None:
        """The whole text goes in its first cell, and the others that it covers are left empty."""
        for n in range(width_of(text)):
            self.cells[x + n, y] = ("" if n else text, part)

    def size(self) -> Point:
        xs, ys = zip(*self.cells, strict=True)
        return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    def rows(self) -> list[Row]:
        xs, ys = zip(*self.cells, strict=True)
        columns = range(min(xs), max(xs) + 1)
        rows = []
        for y in range(min(ys), max(ys) + 1):
            cells = [self.cells.get((x, y), (" ", "")) for x in columns]
            row = [("".join(text for text, _ in run), part) for part, run in groupby(cells, lambda cell: cell[1])]
            rows.append(row if row[-1][1] else row[:-1])
        return rows
