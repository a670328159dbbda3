"""How an answer is made, and registered for the kinds of question in solo/content/lexicon/questions.toml."""

from collections.abc import Callable
from typing import Any

from solo.gm import oracle, words
from solo.model.actions import Action
from solo.model.events import Event
from solo.rules.game import Game

Answer = list[Event]
Answerer = Callable[[Game, Action], Answer]
BY_KIND: dict[str, Answerer] = {}


def answers(*kinds: str) -> Callable[[Answerer], Answerer]:
    def register(answerer: Answerer) -> Answerer:
        BY_KIND.update(dict.fromkeys(kinds, answerer))
        return answerer

    return register


def say(how: str, **values: Any) -> Answer:
    return [{"type": "answered", "how": how, **values}]


def verdict(true: object) -> Answer:
    return say("yes" if true else "no")


def has_word(text: str, listed: str) -> bool:
    """Whether the text has a word from one of the oracle's lists."""
    return words.mentions(text, oracle.tables()[listed])
