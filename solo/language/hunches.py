"""A second opinion on a spoken sentence, from all of its words at once.

Frames know only the idioms that are listed. The words around an unlisted one often give it away: "I put my boot on
his chest" has little in common with sentences that put things down. lexicon/leanings.toml holds how far each word
leans toward each action, as log-odds that add up.
"""

from functools import cache, lru_cache
from itertools import pairwise
from math import log

from msgspec import structs

from solo import content
from solo.language.declarations import Declaration, Words
from solo.language.frames import base_verb, verbs
from solo.language.kinds import NO_SCENE, kinds_of
from solo.language.lexicon import Phrasebook, function_words, reported
from solo.language.words import name_words

ALWAYS, VERB = "*", "^"  # the cue that every sentence has, and the mark on its verb
SCALE = 10  # leanings are in tenths
_UNLIKELY, _POSSIBLE, _LIKELY = (SCALE * log(chance / (1 - chance)) for chance in (0.15, 0.3, 0.8))
_SPEAKERS = frozenset(("i", "we", "us"))


def reconsidered(declaration: Declaration, line: str, scene: Phrasebook) -> Declaration:
    """The line's first deed: as the frames read it, as a far likelier action, or else left to the GM."""
    lead, deed = split(declaration, line)
    if _SPEAKERS.isdisjoint(lead) or not deed or _is_taken_at_its_word(declaration, deed[0], scene):
        return declaration
    odds = _odds(cues(lead, deed))
    if (own := odds.get(reported(declaration.verb), 0)) >= _POSSIBLE:
        return declaration
    rival = max(odds, key=odds.__getitem__)
    if declaration.verb == "improvise" and rival == _plain_action(deed[0]):
        return declaration  # the frames have seen through a figure of speech
    doubted = own < _UNLIKELY and odds[rival] > _POSSIBLE
    verb = rival if odds[rival] > _LIKELY else "improvise" if doubted else declaration.verb
    return declaration if verb == declaration.verb else structs.replace(declaration, verb=verb, framed=declaration.verb)


def _is_taken_at_its_word(declaration: Declaration, verb: str, scene: Phrasebook) -> bool:
    """What is in view is real, and the lexicon knows more of a rare verb than the leanings do."""
    if declaration.speech or declaration.misspelt or declaration.deed.lower() in content.data("lexicon/stock"):
        return True
    if declaration.verb != "improvise" and VERB + verb not in content.data("lexicon/leanings"):
        return True
    words = name_words(declaration.deed)
    return any(scene.at(words, start) for start in range(len(words)))


def split(declaration: Declaration, line: str) -> tuple[Words, Words]:
    """The line's words before the deed, and from its verb on with any verbs in their base forms."""
    at = max(0, line.find(declaration.deed))
    return name_words(line[:at]), tuple([base_verb(word) or word for word in name_words(line[at:])])


def cues(lead: Words, deed: Words) -> set[str]:
    """What a sentence is judged by: its lead-in, its verb, its words alone and in pairs, and what they stand for."""
    found = {ALWAYS, VERB + deed[0], f"{VERB}({_plain_action(deed[0])})", *deed, *(word + VERB for word in lead)}
    found.update(map(" ".join, pairwise([*deed, "$"])))
    for word in deed[1:]:
        found.update(_stands_for(word))
    return found


@lru_cache(maxsize=4096)
def _stands_for(word: str) -> list[str]:
    kinds = [f"<{kind}>" for kind in kinds_of((word,), NO_SCENE) & _kinds_of_noun()]
    return kinds + [f"({_plain_action(word)})"] * (word in verbs() and not function_words().roles(word))


def _odds(cues: set[str]) -> dict[str, int]:
    odds = dict(_leanings(ALWAYS))  # which has every action, in the order that settles ties
    for cue in cues - {ALWAYS}:
        for action, leaning in _leanings(cue):
            odds[action] += leaning
    return odds


@lru_cache(maxsize=4096)
def _leanings(cue: str) -> list[tuple[str, int]]:
    entries = iter(content.data("lexicon/leanings").get(cue, "").split())
    return [(action, int(leaning)) for action, leaning in zip(entries, entries, strict=True)]


@lru_cache(maxsize=4096)
def _plain_action(verb: str) -> str:
    sense = verbs().sense(verb, (), NO_SCENE)
    return reported(sense.action) if sense else ""


@cache
def _kinds_of_noun() -> frozenset[str]:
    files = (content.FOLDER / f"lexicon/classes/{name}.toml" for name in ("things", "notions", "spells"))
    return frozenset(kind for path in files for kind in content.file(path))
