"""The word lists in solo/content/lexicon, indexed for look-up."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat

from solo import content
from solo.language.declarations import Vocabulary, Words
from solo.language.words import name_words
from solo.model.terms import OPPOSITE, SHORT_DIRECTIONS

DIRECTIONS = frozenset((*OPPOSITE, *SHORT_DIRECTIONS))
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry]


class Phrasebook:
    """Runs of words, each with the roles that it can play."""

    def __init__(self, phrases: Iterable[tuple[Sequence[str], str]]) -> None:
        self._roles: dict[Words, list[str]] = {}
        self.first_words: set[str] = set()
        for words, role in phrases:
            if words:
                self._roles.setdefault(tuple(words), []).append(role)
                self.first_words.add(words[0])
                for end in range(1, len(words)):
                    self._roles.setdefault(tuple(words[:end]), [])  # a run that may go on

    def at(self, words: Words, start: int) -> Sequence[tuple[str, int]]:
        """Each role that a run from `start` can play, with where the run ends, longest first."""
        found: list[tuple[str, int]] = []
        end = start + 1
        while end <= len(words) and (roles := self._roles.get(words[start:end])) is not None:
            if roles:
                found[:0] = zip(roles, repeat(end))
            end += 1
        return found

    def end(self, words: Words, start: int, roles: Sequence[str]) -> int:
        """Where the longest run from `start` in one of the roles ends, or 0."""
        if start < len(words) and words[start] in self.first_words:
            for role, end in self.at(words, start):
                if role in roles:
                    return end
        return 0

    def roles(self, *words: str) -> Sequence[str]:
        return self._roles.get(words, ())


@cache
def function_words() -> Phrasebook:
    lists = dict(content.data("lexicon/function-words"))
    lists |= lists.pop("manner")
    lists["quantity"] += "," + ",".join(lists.pop("numbers"))
    return Phrasebook((entry.split(), role) for role, text in lists.items() for entry in entries(text))


@cache
def commands(kind: str) -> Phrasebook:
    table = content.data("lexicon/commands")[kind]
    return Phrasebook((entry.split(), command) for command, text in table.items() for entry in entries(text))


@cache
def word_class(name: str) -> frozenset[str]:
    listed = entries(content.data("lexicon/classes")[name])
    return frozenset(word for entry in listed for word in (word_class(entry[1:-1]) if entry[0] == "<" else (entry,)))


@cache
def well_known_powers() -> Phrasebook:
    return Phrasebook((entry.split(), role) for role in ("named_spell", "skill") for entry in word_class(role))


@lru_cache(maxsize=256)
def scene_words(vocabulary: Vocabulary) -> Phrasebook:
    lists = {"member": vocabulary.members, "name": vocabulary.names, "verb": vocabulary.verbs}
    lists["power"] = vocabulary.powers
    phrases = [(name_words(name), role) for role, names in lists.items() for name in names]
    phrases += [(name_words(name)[-1:], "creature") for name in vocabulary.creatures]
    return Phrasebook([*phrases, *((words[-1:], "head") for words, role in phrases if role == "name")])


@lru_cache(maxsize=1024)
def number(word: str) -> int | None:
    if word.isascii() and word.isdigit() and len(word) < 10:
        return int(word)
    value: int | None = content.data("lexicon/function-words")["numbers"].get(word)
    return value


@lru_cache(maxsize=1024)
def ordinal(word: str) -> int:
    """1 for "first" or "1st", -1 for "last", and 0 for any other word."""
    if found := re.fullmatch(r"([0-9]{1,4})(st|nd|rd|th)", word):
        return int(found[1])
    return -1 if word == "last" else ORDINALS.index(word) + 1 if word in ORDINALS else 0


@lru_cache(maxsize=4096)
def base_forms(word: str) -> Words:
    """The word, and then whatever it might be an inflection of."""
    return tuple(_base_forms(word))


def _base_forms(word: str) -> Iterator[str]:
    yield word
    if irregular := content.data("lexicon/forms")["irregular"].get(word):
        yield irregular
    if word.startswith("re-"):
        yield from base_forms(word.rpartition("re-")[2])
    if word.count("-") == 1:
        yield from base_forms(word.replace("-", ""))
    for ending in ("ing", "ed", "es", "s"):
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2:
            continue
        # One vowel and one consonant would have doubled, so "taping" is from "tape" and not "tap".
        yield from (stem,) if ending == "s" else (stem + "e", stem)
        if ending != "s" and stem[-1] == stem[-2]:
            yield stem[:-1]
        if ending != "s" and stem[-1] == "i":
            yield stem[:-1] + "y"


@cache
def clipped() -> dict[str, str]:
    """What a question leaves unsaid, by the word that it starts with."""
    return dict(content.data("lexicon/forms")["clipped"])


def reported(verb: str) -> str:
    """The broad action that a verb narrows, or else the verb."""
    return str(content.data("lexicon/reports").get(verb, verb))


def is_personal(verb: str) -> bool:
    """Whether "I" says who is to do it, as in "I drink". The GM otherwise picks the best suited."""
    return verb in word_class("bodily") or verb == "watch"
