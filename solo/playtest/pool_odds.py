"""The exact odds of the tension pool, from the same rule that reads it in play."""

from collections import Counter
from fractions import Fraction
from itertools import product

from solo.gm.pool import RESULTS, result_of


def pool_odds(size: int) -> dict[str, Fraction]:
    results = Counter(result_of(dice) for dice in product(range(1, 7), repeat=size))
    return {result: Fraction(results[result], 6**size) for result in RESULTS}
