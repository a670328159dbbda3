import math
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.dice.expression import ceiling, dice
from solo.dice.stream import stream
from solo.errors import InputError


def rolled(text, faces, scores=None):
    thrown = iter(faces)
    return dice(text).roll(lambda _: next(thrown), scores)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6 + 3", [4, 5], 12),
        ("D20-1", [1], 0),
        ("4d6kh3", [1, 6, 3, 4], 13),
        ("2d20kl1", [17, 2], 2),
        ("2d10 x 5", [3, 4], 35),
        ("d%", [100], 100),
        ("1d6 per renown + wisdom", [2, 5], 10),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, faces, {"renown": 2, "wisdom": 3}) == total


@pytest.mark.parametrize("text", ["", "d", "2d0", "1d6 +", "999999999d999999999", "1001d6", "1+" * 500 + "1"])
def test_nonsense_and_excess_are_refused(text):
    with pytest.raises(InputError):
        dice(text)


@settings(max_examples=30)
@given(st.integers(1, 3), st.integers(1, 6), st.integers(-3, 3))
def test_the_average_is_that_of_every_throw(count, sides, bonus):
    text = f"{count}d{sides}{bonus:+}"
    totals = [rolled(text, faces) for faces in product(range(1, sides + 1), repeat=count)]
    assert dice(text).average() == pytest.approx(sum(totals) / len(totals))


def test_a_seed_gives_the_same_dice_on_any_machine():
    source = stream(2**70, "rolls")
    assert [source.die(20) for _ in range(8)] == [19, 18, 12, 14, 14, 2, 6, 12]


def test_successive_dice_are_even_and_independent():
    source = stream(1)
    pairs = Counter((source.die(6), source.die(6)) for _ in range(36_000))
    assert sum((count - 1000) ** 2 / 1000 for count in pairs.values()) < 66.6  # chi-squared, 35 degrees, p = 0.001


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.tuples(st.sampled_from("+-"), st.integers(1, 9), st.integers(0, 20)), min_size=1, max_size=4))
def test_no_roll_of_a_plain_sum_passes_its_ceiling(terms):
    text = " ".join(f"{sign} {count}" + f"d{sides}" * bool(sides) for sign, count, sides in terms)[2:]
    assert max(dice(text).roll(lambda sides: sides), dice(text).roll(lambda _: 1)) <= ceiling(text) < math.inf


def test_only_a_plain_sum_has_a_ceiling():
    assert ceiling("2d6 + 3") == 15
    assert {ceiling(text) for text in ("2d10 x 5", "d%", "1d6 per renown", "")} == {math.inf}
