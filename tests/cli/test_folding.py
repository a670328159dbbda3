from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from solo.cli.folding import folded, side_by_side


def texts(rows):
    return ["".join(text for text, _ in row) for row in rows]


def test_a_style_carries_over_a_break():
    rows = folded([("Ilse rolls ", ""), ("14 + 3 = 17", "dim"), (" Hit.", "green")], 17, indent=2)
    assert rows == [
        [("  ", ""), ("Ilse rolls ", ""), ("14 +", "dim")],
        [("  ", ""), ("3 = 17", "dim"), (" Hit.", "green")],
    ]


def test_blank_lines_and_leading_spaces_are_kept():
    assert texts(folded([("one\n\n  two three", "")], 8)) == ["one", "", "  two", "three"]


def test_texts_line_up_beside_labels_of_any_width():
    pairs = [
        (("剣", ""), ("cuts and thrusts", "")),
        ((" a long old hempen rope", ""), ("ties", "")),
        (("awl", ""), ("", "")),
    ]
    assert texts(side_by_side(pairs, 20, 8)) == [
        "剣   cuts and",
        "     thrusts",
        " a long old hempen",
        " rope",
        "     ties",
        "awl  ",
    ]


@given(st.lists(st.text("ab 地\n\u0301", max_size=40), max_size=3), st.integers(2, 12))
def test_every_row_fits_and_no_letter_is_lost(pieces, width):
    rows = texts(folded([(piece, "") for piece in pieces], width))
    assert all(cell_len(row) <= width for row in rows)
    assert "".join("".join(rows).split()) == "".join("".join(pieces).split())
