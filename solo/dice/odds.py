"""Exact odds. icepool is slow to import, so nothing on the way to a prompt imports this."""

from fractions import Fraction

from icepool import Die, d

from solo.dice.expression import Dice
from solo.errors import InputError

MOST_PIPS = 2000  # dice times sides; exact arithmetic past this takes seconds
MOST_KEPT_FROM = 30


def distribution(dice: Dice) -> dict[int, Fraction]:
    if sum(term.count * term.sides for term in dice.terms) > MOST_PIPS or any(
        term.keep and (term.count > MOST_KEPT_FROM or term.sides > 100) for term in dice.terms
    ):
        raise InputError(f"'{dice.text}' is too large for exact odds; dice times sides can be at most {MOST_PIPS}")
    total: Die[int] = Die([0])
    for term in dice.terms:
        if term.per:
            raise InputError(f"give a number in place of '{term.per}'")
        part: Die[int] = Die([term.count]) if not term.sides else term.count @ d(term.sides)
        if 0 < abs(term.keep) < term.count:
            part = (d(term.sides).highest if term.keep > 0 else d(term.sides).lowest)(term.count, abs(term.keep))
        total += part * term.sign
    total *= dice.times
    return {outcome: Fraction(ways, total.denominator()) for outcome, ways in total.items()}


def chance_to_meet(difficulty: int, bonus: int, edge: int = 0) -> Fraction:
    """An ability roll: mighty if `edge` is 1, and weak if it is -1."""
    once = Fraction(max(0, min(20, 21 - difficulty + bonus)), 20)
    return 1 - (1 - once) ** 2 if edge > 0 else once**2 if edge < 0 else once
