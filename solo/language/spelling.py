"""Slips of the fingers."""

from collections.abc import Iterable
from functools import cache

from solo import content
from solo.language.frames import base_verb
from solo.language.lexicon import entries
from solo.language.words import singulars


def slips(typed: str, candidates: Iterable[str]) -> list[str]:
    """Those that differ by one letter added, dropped, changed or swapped with the next, in their own order."""
    from rapidfuzz import distance, process  # too slow to load before the first prompt

    found = process.extract(typed, list(candidates), scorer=distance.OSA.distance, score_cutoff=1, limit=None)
    return [word for word, edits, _ in found if edits]


def corrected(typed: str, candidates: Iterable[str]) -> str:
    """The candidate that was most likely meant, or "". Short words are too easily mistaken for one another."""
    near = slips(typed, candidates)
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
