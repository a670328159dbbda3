"""Seeded random streams."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Stream(Struct, array_like=True, gc=False):
    """A 64-bit congruential generator (Knuth's MMIX constants).

    `random.Random` carries 2.5 KB of state and is slow to seed. This carries one integer, so a snapshot
    holds it for nothing and ageing can open a stream for every room.
    """

    state: int

    def die(self, sides: int) -> int:
        self.state = state = (self.state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        return ((state >> 32) * sides >> 32) + 1

    def chance(self, times: int, in_: int) -> bool:
        return self.die(in_) <= times

    def between(self, low: int, high: int) -> int:
        return low + self.die(high - low + 1) - 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.die(len(options)) - 1]

    def weighted(self, options: Sequence[T], weights: Sequence[int]) -> T:
        roll = self.die(sum(weights))
        for option, weight in zip(options, weights, strict=True):
            roll -= weight
            if roll <= 0:
                return option
        raise ValueError("no option has any weight")

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.die(1 << 32))


def stream(seed: int | str, *purpose: object) -> Stream:
    """The stream for one purpose. Drawing from it never disturbs another purpose's stream."""
    return Stream(int.from_bytes(blake2b(repr((str(seed), *purpose)).encode(), digest_size=8).digest()))
