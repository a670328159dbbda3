"""Characters on a grid, each with the part that it plays, so that a terminal can colour them."""

from collections import defaultdict

from wcwidth import wcswidth

Span = tuple[str, str]  # text, and its part: here, room, way, door, unexplored, title, key, or a terrain
Row = list[Span]

_JOINERS = "\u200c\u200d"  # which are part of the spelling of Persian words and of emoji


def width_of(text: str) -> int:
    return len(text) if text.isascii() else max(wcswidth(text), 0)


def clipped(text: str, width: int) -> str:
    """The text on one line, cut to a width."""
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() or letter in _JOINERS else " " for letter in text)
    text = " ".join(text.split())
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
        self._rows: defaultdict[int, dict[int, tuple[str, str, int]]] = defaultdict(dict)

    def write(self, x: int, y: int, text: str, part: str, width: int = 1) -> None:
        """Text that takes up `width` columns. It hides whatever else starts within them."""
        self._rows[y][x] = text, part, width

    def has(self, x: int, y: int) -> bool:
        return x in self._rows.get(y, ())

    def rows(self) -> list[Row]:
        left = min(map(min, self._rows.values()))
        return [_spans(self._rows.get(y, {}), left) for y in range(min(self._rows), max(self._rows) + 1)]


def _spans(cells: dict[int, tuple[str, str, int]], column: int) -> Row:
    row: Row = []
    for x in sorted(cells):
        if x < column:
            continue
        text, part, width = cells[x]
        if x > column:
            row.append((" " * (x - column), ""))
        if row and row[-1][1] == part:
            text = row.pop()[0] + text
        row.append((text, part))
        column = x + width
    return row
