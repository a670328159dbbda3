"""Just enough English to tell what a topic, a wish or a question is about. Sentences are `solo.language`'s job."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from solo import content

_DENIAL = re.compile(r"(?i)\b(?:no longer|not|no|never|cannot|\w+n['’]t)\b")
_MERE_ASKING = re.compile(r"(?i)(\bor not?|, \w+n['’]t \w+)\W*$")  # "is it so or not?" denies nothing
_WORD = re.compile(r"[^\W_]+")


def tokens(text: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    if not bare.isascii():
        bare = "".join(filterfalse(unicodedata.combining, bare))
    return _WORD.findall(bare.replace("'s ", " "))


@lru_cache(maxsize=1024)
def sentences(text: str) -> tuple[str, ...]:
    return tuple(re.split(r"(?<=[.!?])\s+", text))


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    root = re.sub(r"(?<=...)(ies|ied|ial|ing|ed|es|(?<!s)s|y|e)$", "", word)
    return re.sub(r"(?<=.)(.)\1$", r"\1", root.removesuffix("e") if len(root) > 3 else root)


@lru_cache(maxsize=4096)
def keywords(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    filler = _filler()
    return frozenset(stem(word) for word in tokens(text) if word not in filler)


@lru_cache(maxsize=4096)
def qualities(text: str) -> frozenset[str]:
    """Its keywords, and the plain form of each comparison: a tile that is cleaner than the rest is the clean one."""
    return keywords(text).union(map(stem, re.findall(r"(\w{3,}?)i?er than", text.lower())))


@lru_cache(maxsize=1)
def _filler() -> frozenset[str]:
    return frozenset(content.data("gm")["filler"].split())


@lru_cache(maxsize=4096)
def mentions(text: str, *phrases: str) -> bool:
    """Whether the text shares a meaningful word with any of the phrases."""
    said = keywords(text)
    return any(not said.isdisjoint(keywords(phrase)) for phrase in phrases)


def opposites(word: str) -> list[str]:
    pairs = (pair.split() for pair in content.data("oracle")["opposites"])
    return [other for pair in pairs if word in pair for other in pair if other != word]


class Claim(NamedTuple):
    statement: str
    affirmed: bool
    has_middle: bool = False  # what is not cold need not be hot, so the statement settles the matter only if true


def claims(text: str) -> list[Claim]:
    """A statement or question without its denials, and whether it affirms that; then the same put the other way.

    "The king is not alive" denies "the king is alive", and affirms "the king is dead".
    """
    plain, denials = _DENIAL.subn("", _MERE_ASKING.sub("", text))
    *subject, last = tokens(plain) or [""]
    exclusive = [set(pair.split()) for pair in content.data("oracle")["one_or_other"]]
    reversals = (
        Claim(" ".join((*subject, word)), denials % 2 == 1, {last, word} not in exclusive) for word in opposites(last)
    )
    return [Claim(plain, denials % 2 == 0), *reversals]


def includes(text: str, phrases: Iterable[str]) -> bool:
    """Whether the text holds one of the phrases, word for word but for articles and endings."""
    said = _spelled(text)
    for phrase in map(_spelled, phrases):
        if phrase in said and phrase.strip():
            return True
    return False


@lru_cache(maxsize=4096)
def _spelled(text: str) -> str:
    kept = [word for word in tokens(text) if word not in ("a", "an", "the")] or tokens(text)
    return f" {' '.join(map(stem, kept))} "
