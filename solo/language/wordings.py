"""The game's own way of wording each action, from lexicon/wordings.toml, and the lines that follow it."""

import re
from functools import cache, lru_cache

from solo import content
from solo.language.declarations import Declaration, Phrase, Vocabulary
from solo.language.frames import verbs
from solo.language.lexicon import DIRECTIONS, scene_words
from solo.language.words import name_words

_SHORT_VERBS = {"x": "examine"}


class Worded(Declaration, frozen=True):
    """A line with its slots picked out. Names are in lower case, and `verb` is only what the first word suggests."""

    target: str = ""
    other: str = ""
    topic: str = ""


@cache
def pieces(verb: str) -> list[tuple[str, str]]:
    """Each piece of a verb's wording, with the slot that it is left out for want of."""
    wordings = content.data("lexicon/wordings")
    wording = wordings.get(verb, wordings["any"])
    return [(piece, piece.partition("{")[2].partition("}")[0]) for piece in wording.split("|")]


def as_worded(line: str) -> Worded | None:
    """It is None unless the line is a verb and then a target, in that verb's wording."""
    line = line.strip()
    word, _, rest = line.partition(" ")
    word, rest = ("go", word) if not rest and word.lower() in DIRECTIONS else (word.lower(), rest)
    verb, rest = ("examine", rest[3:]) if line.startswith("look at ") else (_SHORT_VERBS.get(word, word), rest)
    pattern = _pattern(verb if verb in content.data("lexicon/wordings") else "any")
    if not (found := pattern.fullmatch(f" {rest}")) or not (slots := found.groupdict("")).get("target"):
        return None
    target, link, other = slots["target"].lower(), slots.get("link", "").strip().lower(), slots.get("other", "").lower()
    phrases = (Phrase("", (tuple(target.split()),)), *([Phrase(link, (tuple(other.split()),))] if other else ()))
    return Worded(verb, line, word, phrases, rest, line, target=target, other=other, topic=slots.get("text", ""))


@cache
def _pattern(verb: str) -> re.Pattern[str]:
    """For what follows the verb."""
    pattern = ""
    for piece, slot in pieces(verb)[1:]:
        link = piece.partition("{")[0]
        if slot == "target" or link and slot in ("other", "text"):
            pattern += f"(?: {f'(?P<link>{link})' if slot == 'other' else link}(?P<{slot}>.+?))?"
    return re.compile(pattern, re.IGNORECASE)


@lru_cache(maxsize=2048)
def sense_of(said: Worded, living: tuple[str, ...]) -> str:
    """The action that the verb's frames give for these nouns, or "" if they are part of an idiom."""
    if not said.rest.lower().startswith(said.target):
        return said.verb  # "pick lock of" leaves no doubt
    names = tuple(filter(None, (said.target, said.other)))
    if not all(map(name_words, names)):
        return ""
    parts = [Phrase(names=(name_words(said.target),))]
    parts += [Phrase(said.phrases[1].link), Phrase(names=(name_words(said.other),))] if said.other else []
    sense = verbs().sense(said.word, tuple(parts), scene_words(Vocabulary(names=names, creatures=living)))
    return "improvise" if sense is None else "" if sense.idiom else sense.action
