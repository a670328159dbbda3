"""The statistics of a playtest."""

from collections import Counter
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)


class Share(Struct):
    """A percentage, with its 95% confidence interval."""

    percent: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.percent:.1f}% ({self.low:.1f} to {self.high:.1f})"


class Spread(Struct):
    mean: float
    low: int  # the 10th percentile
    median: int
    high: int  # the 90th
    games: list[tuple[int, int]]  # each value, with its number of games


def share(count: int, of: int) -> Share:
    """Wilson's interval, which stays sensible at 0 and 100%."""
    if not of:
        return Share(0, 0, 100)
    rate, z2 = count / of, _Z**2 / of
    centre, margin = rate + z2 / 2, _Z * ((rate * (1 - rate) + z2 / 4) / of) ** 0.5
    return Share(
        *(round(abs(100 * value), 1) for value in (rate, (centre - margin) / (1 + z2), (centre + margin) / (1 + z2)))
    )


def spread_of(games: list[tuple[int, int]]) -> Spread:
    total = sum(count for _, count in games)

    def percentile(part: float) -> int:
        seen = 0
        return next((value for value, count in games if (seen := seen + count) >= part * total), 0)

    mean = sum(value * count for value, count in games) / max(1, total)
    return Spread(round(mean, 1), percentile(0.1), percentile(0.5), percentile(0.9), games)


def ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def percent(count: int, of: int) -> str:
    """A round figure, which is 0% or 100% only when it means none or all."""
    rounded = round(100 * count / max(1, of))
    return "under 1%" if count and not rounded else "over 99%" if count < of and rounded == 100 else f"{rounded}%"


def differ(first: int, of_first: int, second: int, of_second: int) -> bool:
    """Whether two rates are further apart than chance would put them 19 times in 20."""
    pooled = (first + second) / (of_first + of_second)
    variance = pooled * (1 - pooled) * (1 / of_first + 1 / of_second)
    return (first / of_first - second / of_second) ** 2 > _Z**2 * variance


def so_many(count: float, unit: str) -> str:
    return f"{count:,} {unit}{'s' * (count != 1)}"
