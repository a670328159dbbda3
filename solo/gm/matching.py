"""Finding what the player means among things that are not in view: places, wares, causes and hirelings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from solo import content
from solo.gm import words
from solo.model.events import Event, Question
from solo.rules.game import Game

T = TypeVar("T")
SHORTEST_BEGINNING = 3  # letters, as in "str" or "wiz"


@lru_cache(maxsize=4096)
def _gist(text: str) -> frozenset[str]:
    return words.keywords(text) or frozenset(words.tokens(text))


def _best(options: Iterable[T], fit: Callable[[T], int]) -> list[T]:
    fits = [(fit(option), option) for option in options]
    best = max((score for score, _ in fits), default=0)
    return [option for score, option in fits if score == best > 0]


def closest(text: str, options: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The options whose names hold every word of the text. An exact name beats a part, and a first name an alias."""
    if not (said := _gist(text)):
        return []

    def fit(option: T) -> int:
        own, *others = map(_gist, names(option))
        return 3 if said == own else 2 if said in others else 1 if said <= own.union(*others) else 0

    return _best(options, fit)


def named_in(sentence: str, options: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The options that a sentence names in full. A longer name beats a shorter, and a first name an alias."""
    said = _gist(sentence)

    def fit(option: T) -> int:
        gists = enumerate(map(_gist, names(option)))
        return max((2 * len(gist) + (at == 0) for at, gist in gists if gist and gist <= said), default=0)

    return _best(options, fit)


def choose(
    game: Game,
    event: Event,
    options: Mapping[str, Sequence[str]],
    default: str = "",
    advice: Callable[[], Iterable[Event]] | None = None,
) -> str:
    """Ask for an option by any of its names. Assent gives the default, and a question gets the advice."""

    def read(line: str) -> str | None:
        answers, said = content.data("town")["answers"], words.tokens(line)
        if advice and (line.rstrip().endswith("?") or said[:1] in (["what"], ["which"], ["list"])):
            return "?"
        if " ".join(said) in answers["assenting" if default else "refusing"]:
            return "no"
        if not set(answers["excluding"].split()).isdisjoint(said):  # "anything but wizard"
            ruled_out = named_in(line, options, options.__getitem__)
            return "no" if ruled_out and default not in ruled_out else None
        said = [word for word in said if word not in answers["padding"].split()]
        begun = [each for each in options if len("".join(said)) >= SHORTEST_BEGINNING and each.startswith(said[0])]
        found = closest(" ".join(said), options, options.__getitem__) or (begun if len(said) == 1 else [])
        return found[0] if len(found) == 1 else None

    ordered = tuple(sorted(options, key=default.__ne__))
    while (answer := game.player.answer(Question("open", event, ordered, read))) == "?" and advice:
        game.events += advice()
    return answer if answer in options else default
