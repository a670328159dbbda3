"""The stock forms of question and speech in solo/content/lexicon/questions.toml."""

import re
from functools import cache, lru_cache
from typing import Any

from solo import content
from solo.gm import words as gist
from solo.language.declarations import Words
from solo.language.words import COMMA, QUOTED, STOP, split


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """There are too many for the cache that `re` keeps."""
    return re.compile(pattern)


def _table() -> dict[str, Any]:
    return content.data("lexicon/questions")


@lru_cache(maxsize=256)
def proper(question: str) -> tuple[str, int]:
    """The question's words without articles, lead-in or stated odds; and those odds."""
    words = [word.text for word in split(question) if word.text not in (STOP, COMMA, QUOTED, "the", "a", "an")]
    text, odds = " ".join(words), 0
    for name, chance in _table()["odds"].items():
        if text != (bare := text.removeprefix(f"{name} ").removesuffix(f" {name}")):
            text, odds = bare, chance
            break
    while lead := re.match(_table()["lead"]["pattern"], text):
        text = text[lead.end() :]
    return re.sub(_table()["lead"]["tail"], "", text), odds


def with_odds_first(line: str) -> str:
    """Keep "is it raining? likely" one sentence."""
    question, mark, after = line.rpartition("?")
    odds = after.strip(" .()").lower()
    return f"{question} {odds}?" if mark and odds in _table()["odds"] else line


def kind_of(group: str, text: str) -> tuple[str, dict[str, str]]:
    """The first of a group's kinds that some `proper` words fit, or "", with the parts that it names."""
    for kind, patterns in _table()[group].items():
        for pattern in patterns:
            if found := _compiled(pattern).match(text):
                return kind, {name: value for name, value in found.groupdict().items() if value}
    return "", {}


@lru_cache(maxsize=1024)
def fits(group: str, line: str) -> bool:
    """Whether a line is one of a group of things that are said, and not asked or done."""
    text = proper(line)[0]
    return any(_compiled(pattern).search(text) for pattern in _table()["spoken"][group])


def challenge_in(line: str) -> str:
    """The verb of a line that is a threat, a plea or a trick, or ""."""
    parts = (line, *gist.sentences(line)[1:])
    return next((verb for verb in ("intimidate", "persuade", "improvise") for part in parts if fits(verb, part)), "")


def chased_in(line: str) -> Words:
    """Whoever a cry such as "after him!" is about."""
    return tuple(kind_of("cries", proper(line)[0])[1].get("subject", "").split())


def offer_in(sentence: str) -> tuple[str, Words]:
    """Whether something is given or only shown, and what."""
    verb, parts = kind_of("offers", proper(sentence)[0])
    return verb, tuple(parts.get("subject", "").removeprefix("your ").split())


def hails_the_gm(question: str) -> bool:
    return re.match(_table()["lead"]["gm"], question) is not None
