"""Slips of the fingers."""

from collections.abc import Iterable
from functools import cache

from solo import content
from solo.language.frames import base_verb
from solo.language.lexicon import entries
from solo.language.words import singulars


def is_slip(typed: str, meant: str) -> bool:
    """Whether one letter was added, dropped, changed or swapped with the next."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    typed, meant = typed[at:], meant[at:]
    swapped = typed[:2] == meant[:2][::-1] and typed[2:] == meant[2:]
    return swapped or typed[1:] in (meant, meant[1:]) or typed == meant[1:]


def corrected(typed: str, candidates: Iterable[str]) -> str:
    """The candidate that was most likely meant, or "". Short words are too easily mistaken for one another."""
    near = [word for word in candidates if is_slip(typed, word)]
    alike = [word for word in near if len(word) > 2 and set(word) == set(typed)]
    others = [word for word in near if len(typed) > 2 and len(word) > 3 and word[0] == typed[0]]
    return next(iter(alike or others), "")


def is_english(word: str) -> bool:
    """Whether the lexicon has the word in any role, in which case it is no slip."""
    return bool(base_verb(word)) or not _listed_words().isdisjoint(singulars(word))


@cache
def _listed_words() -> frozenset[str]:
    lists = (*content.data("lexicon/classes").values(), *content.data("lexicon/nouns").values())
    return frozenset(word for text in lists for word in text.replace(",", " ").split())


@cache
def common_verbs() -> list[str]:
    return entries(content.data("lexicon/spelling")["verbs"])
