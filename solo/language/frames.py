"""Which action a verb means, judged by what follows it. The notation is explained in lexicon/verbs/perceive.toml."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from solo import content
from solo.language.declarations import Phrase, Words
from solo.language.kinds import OPEN_KINDS, before_of, is_any, is_of_kind
from solo.language.lexicon import Phrasebook, base_forms, entries, function_words, word_class
from solo.language.words import singulars

_SLOT = re.compile(r"out of|off of|next to|close to|in front of|on top of|on to|\S+")
_OWNERS = {"my": ("my", "our"), "his": ("his", "her", "its", "their", "your")}
_ANY, _SKIP, _END = "_", "...", "$"

Part = Phrase  # here always a preposition alone or objects alone, in the order typed


class Sense(NamedTuple):
    action: str
    parts: tuple[Part, ...]  # without those that were only idiom
    idiom: Words  # the particles and nouns that belong to the verb


class _Frame(NamedTuple):
    action: str
    slots: list[str]
    cues: frozenset[str]  # it cannot fit unless one of these is in the clause


class Frames:
    def __init__(self, table: Mapping[str, str]) -> None:
        self._written: dict[str, list[tuple[str, str]]] = {}
        self._ready: dict[str, list[_Frame]] = {}
        for action, text in table.items():
            for frame in entries(text):
                verbs, _, slots = frame.partition(" ")
                for verb in word_class(verbs[1:-1]) if verbs[0] == "<" else verbs.split("|"):
                    self._written.setdefault(verb, []).append((action, slots))

    def __contains__(self, verb: str) -> bool:
        return verb in self._written

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def stands_alone(self, verb: str) -> bool:
        """False for one such as "bed", which is a verb only in "bed down"."""
        return any(slots in ("", _END, _ANY) for _, slots in self._written.get(verb, ()))

    def sense(self, verb: str, parts: tuple[Part, ...], scene: Phrasebook) -> Sense | None:
        """The meaning under the frame that accounts for most of the parts."""
        words = {word for part in parts for name in part.names for typed in name for word in singulars(typed)}
        words.update(part.link for part in parts)
        for action, slots, cues in self._frames(verb):
            if (not cues or not cues.isdisjoint(words)) and (fit := _fit(slots, parts, scene)):
                return Sense(action, *fit)
        return None

    def _frames(self, verb: str) -> list[_Frame]:
        if verb not in self._ready and verb in self._written:
            split = [(action, _SLOT.findall(slots)) for action, slots in self._written[verb]]
            split.sort(key=lambda frame: -sum(map(_weight, frame[1])))
            self._ready[verb] = [_Frame(action, slots, _cues(slots)) for action, slots in split]
        return self._ready.get(verb, [])


def _cues(slots: list[str]) -> frozenset[str]:
    return next(filter(None, map(_slot_cues, reversed(slots))), frozenset())


@cache
def _slot_cues(slot: str) -> frozenset[str]:
    if slot in (_ANY, _SKIP, _END, *_OWNERS) or any(f"<{kind}>" in slot for kind in OPEN_KINDS):
        return frozenset()
    choices = [each.rpartition(":")[2] for each in _choices(slot)]
    nouns = (word_class(each[1:-1]) if each[0] in "<{" else [each.strip("[]")] for each in choices)
    return frozenset(cue for group in nouns for noun in group for cue in (noun, re.split("[ +]", noun)[-1]))


def meaning(verb: str, parts: tuple[Part, ...], scene: Phrasebook) -> Sense | None:
    """What the verb means here, or None if that is for the GM to rule on."""
    if parts and parts[0].names and verb in word_class("walk") and _is_stride(parts[0].names[0]):
        return Sense("go", parts, ())  # "move north" and "move ten feet" move nothing else
    timed = parts[-2:] if len(parts) > 2 and _are_adjuncts(parts[-2:]) else ()  # "look at it for a minute"
    sense = verbs().sense(verb, parts[: len(parts) - len(timed)], scene)
    if not sense or sense.action == "improvise" and not sense.idiom:
        sense = clues().sense(_ANY, parts, scene) or sense
    sense = sense and sense._replace(parts=sense.parts + timed)
    if verb == "give" and sense and sense.action == "give" and (deed := _given_deed(parts, scene)):
        given = meaning(deed, parts[:1] + parts[2:], scene) or Sense("improvise", parts[:1], ())
        return given._replace(idiom=(deed,))
    if not sense or not sense.parts or sense.action not in word_class("handling"):
        return sense
    if not sense.idiom and all(part.link in word_class("path") for part in sense.parts) and sense.action != "attack":
        return sense._replace(action="go")  # "pull away", "pile in"
    return None if _is_figurative(sense, scene) else sense


def _is_figurative(sense: Sense, scene: Phrasebook) -> bool:
    """Whether what is handled is no thing at all: "I drop my head", "I give him a wink"."""
    if sense.action == "attack" and sense.idiom:
        return False  # "an attack of opportunity"
    objects = [part.names[0] for part in takewhile(lambda part: part.names, sense.parts)]
    return any(
        is_of_kind(words, "notion", scene)
        or words in (("myself",), ("ourselves",)) and sense.action not in ("attack", "tie", "give")
        or words[0] in _OWNERS["my"] and is_of_kind(words, "body", scene) and sense.action != "attack"
        for words in objects
        if "head" not in scene.roles(words[-1])
    )  # fmt: skip


def _is_stride(words: Words) -> bool:
    return words[-1].isdigit() or is_any(words, "bearing", "length", "oneself")


def _given_deed(parts: tuple[Part, ...], scene: Phrasebook) -> str:
    """The verb in "give the gong a good polish"."""
    if len(parts) < 2 or not parts[0].names or not parts[1].names or parts[1].names[0][0] not in ("a", "another"):
        return ""
    noun = parts[1].names[0][-1]
    if is_of_kind(parts[0].names[0], "person", scene) or "head" in scene.roles(noun):
        return ""
    return noun if "verb" in scene.roles(noun) or noun in verbs() and noun not in word_class("nouny") else ""


@cache
def verbs() -> Frames:
    return Frames(content.data("lexicon/verbs"))


@cache
def clues() -> Frames:
    return Frames(content.data("lexicon/clues"))


@cache
def preliminaries() -> Frames:
    return Frames(content.data("lexicon/preliminaries"))


@lru_cache(maxsize=4096)
def base_verb(word: str) -> str:
    """The lexicon's verb that the word is a form of, or ""."""
    return next((form for form in base_forms(word) if form in verbs()), "")


@cache
def _weight(slot: str) -> float:
    if slot in (_ANY, _END, _SKIP):
        return int(slot != _SKIP)
    if slot == "<named_spell>":
        return 12  # whatever is done with a fireball, it is cast
    if slot[0] == "[":
        return 3.9  # "pass out" is not "pass [out]" with its object missing
    return 3 if slot[0] == "<" else 4 if "link" in function_words().roles(*_choices(slot)[0].split()) else 5


def _fit(slots: Sequence[str], parts: tuple[Part, ...], scene: Phrasebook) -> tuple[tuple[Part, ...], Words] | None:
    """The parts that are left and the words of the idiom, if the parts begin as the slots say."""
    if not slots:
        return parts, ()
    slot, later = slots[0], slots[1:]
    if slot == _END:
        return (parts, ()) if _are_adjuncts(parts) else None
    for kept, idiom, remaining in _takings(slot, parts, scene):
        if fit := _fit(later, remaining, scene):
            return kept + fit[0], idiom + fit[1]
    return None


def _are_adjuncts(parts: tuple[Part, ...]) -> bool:
    """Whether the parts only say where or when: "here", "for my turn"."""
    rest = [part for part in parts if part.link not in ("here", "there")]
    timed = len(rest) == 2 and rest[0].link in ("for", "on", "as", "with") and bool(rest[1].names)
    return not rest or timed and is_any(rest[1].names[0], "turn", "time")


def _takings(
    slot: str, parts: tuple[Part, ...], scene: Phrasebook
) -> Iterator[tuple[tuple[Part, ...], Words, tuple[Part, ...]]]:
    """Each way for a slot to take from the front of the parts: what it keeps, its idiom, and what remains."""
    if slot == _SKIP:
        yield from ((parts[:count], (), parts[count:]) for count in range(len(parts) + 1))
    elif not parts:
        return
    elif slot[0] == "[":
        if (remaining := _without_particle(slot[1:-1], parts)) is not None:
            yield (), (slot[1:-1],), remaining
    elif not parts[0].names:
        if parts[0].link in _choices(slot):
            yield parts[:1], (), parts[1:]
    elif slot == _ANY:
        yield parts[:1], (), parts[1:]
    else:
        words = parts[0].names[0]
        head = before_of(words)
        for choice in _choices(slot):
            owner, _, kind = choice.partition(":")
            if owner in _OWNERS:
                if words[0] in _OWNERS[owner] and (not kind or is_of_kind(words, kind[1:-1], scene)):
                    yield parts[:1], (), parts[1:]
            elif choice[0] == "<":
                if is_of_kind(words, choice[1:-1], scene):
                    yield parts[:1], (), parts[1:]
            elif _ends_with(head, choice) or choice[0] == "{" and is_of_kind(words, choice[1:-1], scene):
                owned = words[len(head) + 1 :]  # "a sip of the potion" leaves the potion
                if "head" in scene.roles(head[-1]):
                    yield parts[:1], (), parts[1:]  # where there is a button, "hit the button" is about it
                else:
                    yield (), head[-1:], ((Phrase(names=(owned,)),) if owned else ()) + parts[1:]


@cache
def _choices(slot: str) -> Words:
    return tuple(slot.split("|"))


def _ends_with(words: Words, noun: str) -> bool:
    return "+".join(words[-1 - noun.count("+") :]) == noun


def _without_particle(particle: str, parts: tuple[Part, ...]) -> tuple[Part, ...] | None:
    first = parts[0]
    if first.link == particle:
        return parts[1:]
    if not first.names:
        return None
    if [part.link for part in parts[1:3]] == ["back", particle]:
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
