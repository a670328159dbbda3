"""Deeds that are to be done several times over: "turn the wheel three times"."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from solo.gm import step
from solo.language.declarations import Declaration, Words
from solo.language.lexicon import number
from solo.language.words import name_words
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.rules.game import Game

MOST_TIMES = 20
_TIMES = re.compile(r"(?i)\b(twice|thrice|times)\b")
_SHORT = {"twice": 2, "thrice": 3}


def _times_in(said: Words) -> int:
    words = [word for word in said if word != "more"]
    counts = (number(word) if then == "times" else _SHORT.get(word) for word, then in pairwise((*words, "")))
    return next(filter(None, counts), 1)


def repeated(game: Game, declaration: Declaration, actions: Iterable[Action]) -> Iterator[Action]:
    """Only a writer's triggers keep count, so a deed is done again only while one answers it."""
    times = _times_in(name_words(declaration.rest)) if _TIMES.search(declaration.rest) else 1
    for action in actions:
        if times > MOST_TIMES and step.plan(game, action)[2]:
            raise Refusal("too_many_times", most=MOST_TIMES)
        yield action
        for _ in range(times - 1):
            if not (game.answered and step.is_possible(game, action) and step.plan(game, action)[2]):
                break
            yield action
