"""Finding what the player means among things that are not in view: places, wares, causes and hirelings."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from solo.gm import words

T = TypeVar("T")


def closest(text: str, options: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The options whose names hold every word of the text. An exact name beats a part, and a first name an alias."""
    if not (said := words.keywords(text) or frozenset(words.tokens(text))):
        return []

    def fit(option: T) -> int:
        own, *others = (words.keywords(name) or frozenset(words.tokens(name)) for name in names(option))
        return 3 if said == own else 2 if said in others else 1 if said <= own.union(*others) else 0

    fits = [(fit(option), option) for option in options]
    best = max((score for score, _ in fits), default=0)
    return [option for score, option in fits if score == best > 0]
