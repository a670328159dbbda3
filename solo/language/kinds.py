"""Which of the kinds in lexicon/classes/ a phrase names."""

import re
from functools import cache, lru_cache

from solo import content
from solo.language.declarations import Words
from solo.language.lexicon import Phrasebook, number, word_class
from solo.language.words import singulars

DICE = re.compile(r"\d*d\d+\w*")
NO_SCENE = Phrasebook(())

_LONGEST_NOUN = 5  # words
_INTANGIBLE = frozenset(("named_spell", "spell", "remedy", "skill", "notion", "gesture", "quality", "tidings"))
_ADJECTIVE = re.compile(r"[\w-]{3,}(ed|ous|ful|less|ish|ive|[^aeol]y)")


def kinds_of(words: Words, scene: Phrasebook) -> frozenset[str]:
    """The kinds of the noun that the phrase ends in, either as a whole or before its "of"."""
    kinds = _listed_kinds(words)
    if scene.first_words.isdisjoint(words):
        return kinds
    if "head" in scene.roles(words[-1]):
        kinds -= _INTANGIBLE  # what is in view is real
    for noun in _nouns(words):
        roles = scene.roles(*noun)
        if "power" in roles and "name" not in roles:
            kinds = kinds.union(_index()["spell"])
        if "member" in roles or "creature" in roles:
            kinds = kinds.union(_index()["person"])
    return kinds


def is_any(words: Words, *kinds: str) -> bool:
    return not _listed_kinds(words).isdisjoint(kinds)


def before_of(words: Words) -> Words:
    return words[: words.index("of", 1)] if "of" in words[1:] else words


def without_portion(words: Words) -> Words:
    """ "My daggers" for "one of my daggers"."""
    head = before_of(words)
    return words[len(head) + 1 :] if len(words) > len(head) + 1 and head[-1] in word_class("portion") else words


def owned_part(words: Words) -> Words:
    """ "His jaw" for "the side of his jaw"."""
    head = before_of(words)
    whole = words[len(head) + 1 :]
    return whole if whole and head[-1] in word_class("facet") and is_any(whole, "body", "vitals") else words


def head_of(words: Words) -> Words:
    """The phrase up to its noun, without what follows it in "the guard standing" or "his head clean"."""
    head = before_of(words)
    for at in range(1 + (head[0] in word_class("untelling")) if head else 0, len(head)):
        if not all(word in word_class("trailing") or _is_participle(word) for word in head[at:]):
            continue
        if head[at - 1] not in word_class("adjective") and (number(head[at - 1]) is None or head[at] == "each"):
            return head[:at]
    return head


@lru_cache(maxsize=4096)
def _listed_kinds(words: Words) -> frozenset[str]:
    words = without_portion(words)
    kinds = _indexed(_nouns(words))
    if "of" in words and _is_named_for(words):
        kinds -= {*_INTANGIBLE, "time", "turn"} - _indexed(_nouns(before_of(words)))
    if "span" in kinds and "rope" in kinds:
        kinds.remove("span")  # "50 feet of rope"
    if "thing" not in kinds and any(word.endswith("-level") for word in words):
        kinds |= {"named_spell", "spell"}  # "a 3rd-level cure"
    if not words or not word_class("degree").issuperset(words[:-1]):
        kinds.discard("quality")  # "somewhere safe"
    elif not kinds and _ADJECTIVE.fullmatch(words[-1]):
        kinds.add("quality")
    if "span" in kinds and not any(number(word) or word in ("few", "couple") for word in words):
        kinds.remove("span")  # "my feet"
    if words and (words[-1].isdigit() or any(map(DICE.fullmatch, words))):
        kinds.add("die")
    if words and number(head_of(words)[-1]) not in (None, 1):
        kinds.add("amount")
    return frozenset(kinds)


def _indexed(nouns: list[Words]) -> set[str]:
    index = _index()
    return {kind for noun in nouns for form in singulars(" ".join(noun)) for kind in index.get(form, ())}


def _is_named_for(words: Words) -> bool:
    """Whether a thing only takes its name from what follows "of", as "a wand of fear" does and "wall of fire" not."""
    head, listed = before_of(words), _indexed([noun for noun in _nouns(words) if "of" in noun])
    return not listed and head[-1] != "piece" and "thing" in _indexed(_nouns(head))


def _nouns(words: Words) -> list[Words]:
    heads = dict.fromkeys((words, before_of(words), head_of(words)))
    return [head[start:] for head in heads for start in range(max(0, len(head) - _LONGEST_NOUN), len(head))]


def _is_participle(word: str) -> bool:
    return word.endswith("ing") and len(word) > 6 and word not in _index()


@cache
def _index() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for kind in content.data("lexicon/classes"):
        for noun in word_class(kind):
            index.setdefault(noun, []).append(kind)
    return index
