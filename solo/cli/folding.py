"""Styled text, broken into rows that fit a width. rich's own layout is too slow for a long page."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from solo.cli.output import printable

Span = tuple[str, str]  # text, and its rich style
Row = list[Span]


def folded(spans: Row, width: int, indent: int = 0) -> list[Row]:
    spans = [(printable(text).expandtabs(), style) for text, style in spans]
    margin = [(" " * indent, "")] * bool(indent)
    whole = "".join(text for text, _ in spans)
    return [margin + _slice(spans, *ends) for ends in _breaks(whole, max(width - indent, 1))]


def side_by_side(pairs: list[tuple[Span, Span]], width: int, widest_label: int) -> list[Row]:
    """Labels down the left, each with its text beside it. One that is too long has its text below instead."""
    most = min(widest_label, width // 2)
    column = 2 + max((cells for (label, _), _ in pairs if (cells := cell_len(label)) <= most), default=2)
    rows = []
    for (label, style), text in pairs:
        indent = len(label) - len(label.lstrip(" "))
        labels, texts = folded([(label[indent:], style)], width, indent), folded([text], width, column)
        if cell_len(label) <= most:
            gap = " " * (column - sum(cell_len(each) for each, _ in labels[-1]))
            texts[0][:1] = [*labels.pop(), (gap, "")]  # in place of its margin
        rows += labels + texts
    return rows


def _breaks(text: str, width: int) -> Iterator[tuple[int, int]]:
    """Where each row starts and ends. A word is split only if no row could hold it."""
    start = 0
    for paragraph in text.split("\n"):
        end = start + len(paragraph)
        while cell_len(ahead := text[start : min(end, start + 2 * width)]) > width or start + len(ahead) < end:
            fitting = set_cell_size(ahead, width).rstrip()
            if ahead[len(fitting) : len(fitting) + 1] != " ":
                fitting = fitting.rpartition(" ")[0].rstrip() or fitting or ahead[0]
            yield start, (start := start + len(fitting))
            while start < end and text[start] == " ":
                start += 1
        if start < end or not paragraph:
            yield start, end
        start = end + 1


def _slice(spans: Row, start: int, end: int) -> Row:
    row = []
    for text, style in spans:
        if part := text[max(start, 0) : max(end, 0)]:
            row.append((part, style))
        start, end = start - len(text), end - len(text)
    return row
