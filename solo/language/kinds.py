"""Whether a phrase names something of a kind that lexicon/classes.toml lists."""

import re

from solo.language.declarations import Words
from solo.language.lexicon import Phrasebook, number, word_class
from solo.language.words import singulars

DICE = re.compile(r"\d*d\d+\w*")
NO_SCENE = Phrasebook(())
# These kinds have members that no list holds.
OPEN_KINDS = ("spell", "named_spell", "person", "die")

_LONGEST_NOUN = 5  # words


def is_of_kind(words: Words, kind: str, scene: Phrasebook) -> bool:
    """Whether the phrase ends in a noun of the kind, either as a whole or before its "of"."""
    if kind == "named_spell" and "head" in scene.roles(words[-1]):
        return False  # a scroll of fireball that is in view
    if kind == "span" and not any(number(word) or word in ("few", "couple") for word in words):
        return False  # "my feet"
    members = word_class(kind)
    for head in dict.fromkeys((words, before_of(words))):
        for start in range(max(0, len(head) - _LONGEST_NOUN), len(head)):
            noun = head[start:]
            if not members.isdisjoint(singulars(" ".join(noun))) or _is_in_scene(noun, kind, scene):
                return True
    return kind == "die" and (words[-1].isdigit() or any(DICE.fullmatch(word) for word in words))


def _is_in_scene(noun: Words, kind: str, scene: Phrasebook) -> bool:
    if kind == "spell":
        return "power" in scene.roles(*noun) and "name" not in scene.roles(*noun)
    return kind == "person" and not {"member", "creature"}.isdisjoint(scene.roles(*noun))


def is_any(words: Words, *kinds: str) -> bool:
    return any(is_of_kind(words, kind, NO_SCENE) for kind in kinds)


def before_of(words: Words) -> Words:
    return words[: words.index("of", 1)] if "of" in words[1:] else words
