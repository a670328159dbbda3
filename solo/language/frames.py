"""Matches what follows a verb against its frames. The notation is explained in lexicon/verbs/perceive.toml."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import structs

from solo import content
from solo.language.declarations import Phrase, Words
from solo.language.kinds import before_of, head_of, is_any, kinds_of, owned_part, without_portion
from solo.language.lexicon import Phrasebook, base_forms, entries, function_words, word_class

ANY, _SKIP, _END, _LATER = "_", "...", "$", "~"

_VAGUE = frozenset((ANY, _SKIP, _END))
_SLOT = re.compile(r"(?:(?<![^ |])(?:out of|off of|next to|close to|in front of|on top of|on to)\b|\S)+")
# A preposition in a frame stands for its variants too.
_VARIANTS = {
    "around": ("round",),
    "close": ("close to",),
    "inside": ("inside of",),
    "next": ("next to",),
    "off": ("off of",),
    "on": ("upon", "on top of"),
    "onto": ("on to",),
    "outside": ("outside of",),
    "toward": ("towards",),
    "under": ("underneath", "beneath"),
}
# The kinds of noun that only say when, why or how after each preposition.
_CIRCUMSTANTIAL: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("for", "on", "with", "in", "at"), ("turn", "time", "circumstance")),
    "as": ("turn", "time", "circumstance", "notion"),
    "using": ("turn",),
}
_PRONOUNS = [(word,) for word in ("it", "them", "this", "that", "these", "those")]
_DETERMINING = {"my": "my our", "his": "his her its their your", "a": "a an another some", "the": "the this that"}
_DETERMINERS = {word: slot for slot, words in _DETERMINING.items() for word in words.split()}

Part = Phrase  # here always a preposition alone or objects alone, in the order typed
Parts = tuple[Part, ...]


class Sense(NamedTuple):
    action: str
    parts: Parts  # without those that were only idiom
    idiom: Words = ()  # the particles and nouns that belong to the verb
    plain: bool = False  # the frame asked for nothing in particular


class _Fillers(NamedTuple):
    """The choices in a slot that an object can fill."""

    literal: frozenset[str]
    idiomatic: frozenset[str]
    cues: frozenset[str]  # those, and any particle that it could hold


class _Verb(NamedTuple):
    frames: list[tuple[str, list[str]]]  # each action and its slots, most specific first
    cued: dict[str, list[int]]  # the frames that are worth trying when a word or a kind is in the clause


class Frames:
    def __init__(self, table: Mapping[str, str]) -> None:
        self._written: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._ready: dict[str, _Verb] = {}
        for action, text in table.items():
            for entry in entries(text):
                verbs, _, slots = entry.partition(" ")
                frame = action, slots
                for verb in sorted(word_class(verbs[1:-1])) if verbs[-1] == ">" else verbs.split("|"):
                    self._written[verb].append(frame)

    def __contains__(self, verb: str) -> bool:
        return verb in self._written

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def stands_alone(self, verb: str) -> bool:
        """False for one such as "bed", which is a verb only in "bed down"."""
        return any(slots in ("", _END, ANY) for _, slots in self._written.get(verb, ()))

    def fits(self, verb: str, parts: Parts, scene: Phrasebook, actions: Container[str]) -> bool:
        """Whether any frame for one of the actions fits."""
        return any(sense.action in actions for sense in self._senses(verb, parts, scene))

    def sense(self, verb: str, parts: Parts, scene: Phrasebook) -> Sense | None:
        """The meaning under the frame that accounts for most of the parts."""
        return next(self._senses(verb, parts, scene), None)

    def _senses(self, verb: str, parts: Parts, scene: Phrasebook) -> Iterator[Sense]:
        if verb not in self._written:
            return
        frames, cued = self._ready.get(verb) or self._prepare(verb)
        cues = [ANY]
        for part in parts:
            if part.names:
                cues += (*_fillers(part.names[0], scene).cues, part.names[-1][-1])
            else:
                cues.append(part.link)
        for rank in sorted({rank for cue in cued.keys() & cues for rank in cued[cue]}):
            action, slots = frames[rank]
            fit = _fit(slots, parts, scene)
            if fit and _VAGUE.issuperset(slots):
                yield Sense(action, *fit, plain=True)
            elif fit and not _is_pun(verb, action, slots, parts, scene) and not _is_a_way(slots, parts):
                yield _with_pronoun(Sense(action, *fit), parts)

    def _prepare(self, verb: str) -> _Verb:
        frames = [(action, _SLOT.findall(slots)) for action, slots in self._written[verb]]
        frames.sort(key=lambda frame: (-sum(map(_weight, frame[1])), frame[0] == "improvise"))
        cued: dict[str, list[int]] = {}
        for rank, (_, slots) in enumerate(frames):
            telling = [slot for slot in slots if slot not in _VAGUE] or [ANY]
            for cue in _choices(telling[0 if telling[0][0] == "[" else -1]):
                cued.setdefault(cue, []).append(rank)
        return self._ready.setdefault(verb, _Verb(frames, cued))


@cache
def frames_in(name: str, section: str = "") -> Frames:
    table = content.data(f"lexicon/{name}")
    return Frames(table[section] if section else table)


@cache
def verbs() -> Frames:
    return frames_in("verbs")


@lru_cache(maxsize=4096)
def base_verb(word: str) -> str:
    """The lexicon's verb that the word is a form of, or ""."""
    return next((form for form in base_forms(word) if form in verbs()), "")


@cache
def _weight(slot: str) -> float:
    if slot in _VAGUE:
        return int(slot != _SKIP)
    if slot == "<named_spell>":
        return 14  # whatever is done with a fireball, it is cast
    if slot[0] == _LATER:
        return 6.5  # more than "_ on _", and less than an idiom
    if slot[0] == "<" or slot in _DETERMINING:
        return 3
    if slot[0] == "[":
        return 3.9  # "pass out" is not "pass [out]" with its object missing
    if "link" in function_words().roles(*slot.partition("|")[0].split()):
        return 4
    return 7.5 if "+" in slot else 7  # one noun of an idiom says more than "_ from _"


@cache
def _choices(slot: str) -> frozenset[str]:
    return frozenset(each for choice in slot.strip("[]~").split("|") for each in (choice, *_VARIANTS.get(choice, ())))


@lru_cache(maxsize=4096)
def _fillers(words: Words, scene: Phrasebook) -> _Fillers:
    first, words = words[0], owned_part(without_portion(words))
    kinds, head = kinds_of(words, scene), head_of(words)
    if kinds.isdisjoint(("thing", "time")) and "head" not in scene.roles(words[-1]) and len(words) > 1:
        kinds |= {"unknown"}
    literal = [ANY, *(f"<{kind}>" for kind in kinds)]
    owned = any(word.endswith("'s") for word in head[:-1])
    if determiner := "his" if owned else _DETERMINERS.get(words[0]):
        literal += [determiner, *(f"{determiner}:<{kind}>" for kind in kinds)]
    idiomatic = ["+".join(noun[-length:]) for noun in (head, before_of(words)) for length in (1, 2, 3)]
    idiomatic += ["+".join(words[-3:]), *(f"{{{kind}}}" for kind in kinds)]
    idiomatic += [f"{determiner}+{noun}" for noun in idiomatic[:2] if determiner in ("my", "his")]
    return _Fillers(frozenset(literal), frozenset(idiomatic), frozenset((*literal, *idiomatic, first)))


def _is_pun(verb: str, action: str, slots: list[str], parts: Parts, scene: Phrasebook) -> bool:
    """Whether an idiom's noun is really here to be handled: a watch on the table, for "take the watch"."""
    if not parts or not parts[0].names or action in word_class("about_things"):
        return False
    words = parts[0].names[0]
    if "head" not in scene.roles(words[-1]) or verb not in word_class("handling") and verb not in ("get", "grab"):
        return False
    return not _choices(slots[slots[0] == _SKIP]).isdisjoint(_fillers(words, scene).idiomatic)


def _with_pronoun(sense: Sense, parts: Parts) -> Sense:
    """The "it" of "leg it" is only idiom, but that of "knock it back" is what is drunk."""
    first = sense.idiom[:1]
    if first in _PRONOUNS and parts[0].names == (first,) and sense.action in word_class("transitive"):
        return sense._replace(parts=(parts[0], *sense.parts), idiom=sense.idiom[1:])
    return sense


def _is_a_way(slots: list[str], parts: Parts) -> bool:
    """Whether the particle that ends a frame is really a preposition: "throw him off the cliff"."""
    if len(slots) != 2 or len(parts) < 3 or not parts[2].names or slots[1] != parts[1].link or slots[0][0] != "<":
        return False
    return parts[1].link in ("up", "down", "off", "out") and is_any(parts[2].names[0], "edge", "stairs", "portal")


def _fit(slots: Sequence[str], parts: Parts, scene: Phrasebook) -> tuple[Parts, Words] | None:
    """The parts that are left and the words of the idiom, if the parts begin as the slots say."""
    if not slots:
        return parts, ()
    slot, later = slots[0], slots[1:]
    if slot == _END:
        return None if adjuncts_start(parts) else (parts, ())
    for kept, idiom, remaining in _takings(slot, parts, scene):
        if fit := _fit(later, remaining, scene):
            return kept + fit[0], idiom + fit[1]
    return None


def adjuncts_start(parts: Parts) -> int:
    """Where the last parts begin that only say where, when or how: "here", "for my turn", "a second time"."""
    end = len(parts)
    while end:
        last, before = parts[end - 1], parts[end - 2].link if end > 1 else ""
        if last.link in ("here", "there", "together"):
            end -= 1 + (before in ("from", "over"))
        elif last.names and is_any(last.names[0], *_CIRCUMSTANTIAL.get(before, ())):
            end -= 2
        elif end > 1 and last.names and last.names[0][-1] in ("time", "times", "myself") and not before:
            end -= 1
        else:
            break
    return end


def _takings(slot: str, parts: Parts, scene: Phrasebook) -> list[tuple[Parts, Words, Parts]]:
    """Each way for a slot to take from the front of the parts: what it keeps, its idiom, and what remains."""
    if slot == _SKIP:
        return [(parts[:count], (), parts[count:]) for count in range(len(parts) + 1)]
    if not parts:
        return []
    if slot[0] == _LATER:
        return [
            (recipient + kept, idiom, remaining)
            for recipient, later in _lead_ins(parts, scene)
            if later and later[0].names and not _could_be_handled(later[0].names[0][-1], scene)
            for kept, idiom, remaining in _takings(slot[1:], later, scene)
        ]
    if slot[0] == "[":
        found = ((particle, _without_particle(particle, parts)) for particle in slot[1:-1].split("|"))
        return [((), (particle,), remaining) for particle, remaining in found if remaining is not None]
    kept: list[tuple[Parts, Words, Parts]] = [(parts[:1], (), parts[1:])]
    choices = _choices(slot)
    if not parts[0].names:
        again = parts[0].link == "back" and parts[1:] and parts[1].link in choices  # "melt back into the crowd"
        return kept * (parts[0].link in choices) + [(parts[:2], (), parts[2:])] * bool(again)
    words = parts[0].names[0]
    fillers = _fillers(words, scene)
    if not choices.isdisjoint(fillers.literal):
        return kept
    if choices.isdisjoint(fillers.idiomatic):
        return []
    words = without_portion(words)
    head = before_of(words)
    if "head" in scene.roles(head[-1]):
        return kept  # where there is a button, "hit the button" is about it
    owned = words[len(head) + 1 :]  # "a sip of the potion" leaves the potion
    return [((), head[-1:], ((Phrase(names=(owned,)),) if owned else ()) + parts[1:])]


def _lead_ins(parts: Parts, scene: Phrasebook) -> Iterator[tuple[Parts, Parts]]:
    """Each way to reach an object past a particle or a recipient: the recipient, and the parts from the object on."""
    yield (), parts
    if parts[0].link in word_class("completive"):
        yield (), parts[1:]
    elif parts[0].names and "anyone" in kinds_of(parts[0].names[0], scene):
        yield parts[:1], parts[1:]


def _could_be_handled(noun: str, scene: Phrasebook) -> bool:
    """A claw on the table is no attack, and "the light" need not be a spell."""
    return "head" in scene.roles(noun) or noun in word_class("everyday")


def _without_particle(particle: str, parts: Parts) -> Parts | None:
    first = parts[0]
    if first.link == particle:
        return parts[1:]
    if not first.names:
        return parts[2:] if [part.link for part in parts[:2]] == ["back", particle] else None
    if len(parts) > 2 and parts[1].link == "back" and parts[2].link in ("on", "off", "out", "up", "down", "in"):
        if particle == "back" and not parts[3:]:
            return None
        if particle != "back":
            parts = (first, *parts[2:])  # "put it back on"
    if len(parts) > 1 and (parts[1].link == particle or parts[1].names == ((particle,),)):
        return None if parts[1].link and parts[2:] and parts[2].names else (first, *parts[2:])
    # Particles such as "open" are not prepositions, so the grammar leaves them in the object.
    if first.names[0][0] == particle:
        names = (first.names[0][1:], *first.names[1:])
    elif first.names[-1][-1] == particle:
        names = (*first.names[:-1], first.names[-1][:-1])
    else:
        return None
    return (structs.replace(first, names=names), *parts[1:]) if all(names) else parts[1:]
