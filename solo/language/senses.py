"""Which action a verb means, judged by what follows it."""

from functools import cache
from itertools import takewhile

from solo import content
from solo.language.declarations import Words
from solo.language.frames import ANY, Frames, Parts, Sense, are_adjuncts, verbs
from solo.language.kinds import is_any, kinds_of
from solo.language.lexicon import Phrasebook, word_class


def meaning(verb: str, parts: Parts, scene: Phrasebook) -> Sense | None:
    """What the verb means here, or None if that is for the GM to rule on."""
    if parts and parts[0].names and verb in word_class("walk") and _is_stride(parts[0].names[0]):
        return Sense("go", parts, ())  # "move north" and "move ten feet" move nothing else
    timed = parts[-2:] if len(parts) > 2 and are_adjuncts(parts[-2:]) else ()  # "look at it for a minute"
    sense = verbs().sense(verb, parts[: len(parts) - len(timed)], scene)
    if not sense or sense.action == "improvise" and not sense.idiom:
        sense = _frames("clues").sense(ANY, parts, scene) or sense
    if sense and timed:
        sense = sense._replace(parts=sense.parts + timed)
    if verb == "give" and sense and sense.action == "give" and (deed := _given_deed(parts, scene)):
        given = meaning(deed, parts[:1] + parts[2:], scene) or Sense("improvise", parts[:1], ())
        return given._replace(idiom=(deed,))
    if not sense or not sense.parts or sense.action not in word_class("handling"):
        return sense
    if not sense.idiom and all(part.link in word_class("path") for part in sense.parts) and sense.action != "attack":
        return sense._replace(action="go")  # "pull away", "pile in"
    return None if _is_figurative(sense, scene) else sense


def is_preliminary(verb: str, parts: Parts, scene: Phrasebook) -> bool:
    """Whether this only leads up to a deed, if one follows."""
    return bool(_frames("preliminaries").sense(verb, parts, scene))


def _is_figurative(sense: Sense, scene: Phrasebook) -> bool:
    """Whether what is handled is no thing at all: "I drop my head", "I give him a wink"."""
    if sense.action == "attack" and sense.idiom:
        return False  # "an attack of opportunity"
    objects = [part.names[0] for part in takewhile(lambda part: part.names, sense.parts)]
    return any(
        is_any(words, "notion")
        or words in (("myself",), ("ourselves",)) and sense.action not in ("attack", "tie", "give")
        or words[0] in ("my", "our") and is_any(words, "body") and sense.action != "attack"
        for words in objects
        if "head" not in scene.roles(words[-1])
    )  # fmt: skip


def _is_stride(words: Words) -> bool:
    return words[-1].isdigit() or is_any(words, "bearing", "length", "oneself")


def _given_deed(parts: Parts, scene: Phrasebook) -> str:
    """The verb in "give the gong a good polish"."""
    if len(parts) < 2 or not parts[0].names or not parts[1].names or parts[1].names[0][0] not in ("a", "another"):
        return ""
    noun = parts[1].names[0][-1]
    if "person" in kinds_of(parts[0].names[0], scene) or "head" in scene.roles(noun):
        return ""
    return noun if "verb" in scene.roles(noun) or noun in verbs() and noun not in word_class("nouny") else ""


@cache
def _frames(name: str) -> Frames:
    return Frames(content.data(f"lexicon/{name}"))
