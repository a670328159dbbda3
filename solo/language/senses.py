"""Which action a verb means, judged by what follows it."""

from itertools import dropwhile, pairwise, takewhile

from solo.language.declarations import Phrase, Words
from solo.language.doubts import has_stray_particle, is_figurative
from solo.language.frames import ANY, Parts, Sense, adjuncts_start, base_verb, frames_in, verbs
from solo.language.kinds import before_of, is_any, kinds_of
from solo.language.lexicon import DIRECTIONS, Phrasebook, number, word_class


def meaning(verb: str, parts: Parts, scene: Phrasebook, mood: str = "") -> Sense:
    """The action is "improvise" if it is for the GM to rule on. `mood` is a table of lexicon/moods.toml, or ""."""
    if parts and parts[0].names and verb in word_class("walk") and _is_stride(parts[0]):
        return Sense("go", parts)  # "move north" and "move ten feet" move nothing else
    sense = _by_frames(verb, parts, scene)
    oath = next(filter(_is_oath, parts), None) if parts[1:] else None
    if oath and word_class("oath").isdisjoint(sense.idiom):
        return meaning(verb, tuple(part for part in parts if part != oath), scene, mood)
    if len(parts) > 2 and verb != "cast" and (spell := _spell_used(sense, parts, scene)):
        return spell
    if sense.action == "cast" and (aimed := _spell_first(_parted(sense.parts, scene) or sense.parts, scene)):
        return sense._replace(parts=aimed)
    if not sense.idiom and (named := _named_deed(verb, parts, scene)):
        return named
    if verb == "get" and not sense.idiom and (caused := _caused(parts, scene)):
        return caused
    if sense.plain:
        if mood and (special := _in_mood(mood, verb, parts, scene)):
            return special
        if _is_only_movement(sense):
            return sense._replace(action="go")
        if sense.action == "improvise" or mood and has_stray_particle(verb, sense):
            return _by_clues(verb, parts, scene)
    return Sense("improvise", parts) if is_figurative(sense, scene) else sense


def _is_stride(part: Phrase) -> bool:
    words = part.names[0]
    if words[0] == "my" and is_any(words, "body") or is_any(words, "spell"):
        return False
    counted = len(part.names) > 2 and number(words[-1]) is not None  # "one, two, three"
    return counted or words[-1].isdigit() or is_any(words, "bearing", "length", "oneself")


def _is_oath(part: Phrase) -> bool:
    """ "Back the hell up" is "back up"."""
    return bool(part.names) and part.names[0][-1] in word_class("oath") and part.names[0][:-1] == ("the",)


def _by_frames(verb: str, parts: Parts, scene: Phrasebook) -> Sense:
    sense = verbs().sense(verb, parts, scene) or Sense("improvise", parts, plain=True)
    if (sense.plain or sense.action == "improvise" and not sense.idiom) and (parted := _parted(parts, scene)):
        other = verbs().sense(verb, parted, scene)
        sense = other if other and other.idiom else sense
    # In "look at it for a minute", nothing is looked for.
    end = adjuncts_start(parts) if len(parts) > 1 and parts[-1].names else 0
    if 0 < end < len(parts) and sense.parts[end - len(parts) :] == parts[end:]:
        if core := verbs().sense(verb, parts[:end], scene):
            return core._replace(parts=core.parts + parts[end:])
    return sense


def _parted(parts: Parts, scene: Phrasebook) -> Parts:
    """The parts with an object set apart from what ran on after it: "keep my bow ready", "give her hell"."""
    words = parts[0].names[0] if parts and len(parts[0].names) == 1 else ()
    at = 1 if words[:1] == ("her",) else len(words) - 1
    if len(words) < 2 or words[-1] in DIRECTIONS or "head" in scene.roles(words[-1]):
        return ()
    compound = at > 1 and is_any(words[-1:], "thing")  # "the rope ladder"
    if kinds_of(words[:at], scene).isdisjoint(("person",) if compound else ("thing", "spell")):
        return ()
    return Phrase(names=(words[:at],)), Phrase(names=(words[at:],)), *parts[1:]


def _spell_used(sense: Sense, parts: Parts, scene: Phrasebook) -> Sense | None:
    """Whatever is done with a spell, the spell is cast: "I lift the keys with mage hand"."""
    spells = ("spell", "spell_or_verb") if sense.action == "cast" else ("named_spell",)
    for at, (link, means) in enumerate(pairwise(parts) if sense.action not in ("talk", "wait") else ()):
        if link.link in ("with", "using") and means.names and not kinds_of(means.names[0], scene).isdisjoint(spells):
            aim = next((part for part in parts[:at] if part.names), None)
            return Sense("cast", (means, Phrase("on"), aim) if aim else (means,))
    return None


def _spell_first(parts: Parts, scene: Phrasebook) -> Parts:
    """ "A bless on her" for "throw her a bless", or nothing if the spell does not follow whoever it is for."""
    kinds = [kinds_of(part.names[0], scene) for part in parts[:2] if part.names]
    follows = len(kinds) == 2 and "anyone" in kinds[0] and "spell" in kinds[1]
    return (parts[1], Phrase("on"), parts[0], *parts[2:]) if follows else ()


def _named_deed(verb: str, parts: Parts, scene: Phrasebook) -> Sense | None:
    """The sense of a noun that does the verb's work: "make a grab for it", "give the gong a good polish"."""
    if verb == "go":
        links = [part.link for part in parts[:2]]
        parts = parts[1:] if links == ["for", ""] else parts[2:] if links == ["in", "for"] else ()
    elif verb not in word_class("light_verb"):
        return None
    recipient = parts[:1] if verb == "give" and len(parts) > 1 and parts[0].names and parts[1].names else ()
    parts = parts[len(recipient) :]
    if not parts or not parts[0].names:
        return None
    words = parts[0].names[0]
    head = before_of(words)
    if head[1:] and head[-1] == "action" and head[-2] in verbs():
        head = words = ("a", head[-2])  # "take the hide action"
    if "head" in scene.roles(head[-1]) or not _is_deed(verb, head, recipient, scene):
        return None
    deed = base_verb(head[-1]) or head[-1]
    owned = (Phrase(names=(words[len(head) + 1 :],)),) if words[len(head) + 1 :] else ()
    return meaning(deed, recipient + owned + parts[1:], scene)._replace(idiom=(deed,))


def _is_deed(verb: str, noun: Words, recipient: Parts, scene: Phrasebook) -> bool:
    first, last = noun[0], noun[-1]
    if verb == "do" and last.endswith("ing") and first != "a":
        return bool(base_verb(last))  # "do some digging"
    if len(noun) == 1 or first in ("the", "this", "that", "his", "her") or recipient and last in ("drink", "sip"):
        return False
    if base_verb(last) in word_class("deed"):
        return True
    # A thing is not given presents, so any verb will do there.
    to_a_thing = recipient and first in ("a", "another") and "person" not in kinds_of(recipient[0].names[0], scene)
    return bool(to_a_thing) and ("verb" in scene.roles(last) or last in verbs() and last not in word_class("nouny"))


def _caused(parts: Parts, scene: Phrasebook) -> Sense | None:
    """To "get the door unlocked" is to unlock it."""
    words = [word for part in takewhile(lambda part: part.names, parts[:2]) for word in part.names[0]]
    deed = base_verb(words[-1]) if len(words) > 1 and words[-1].endswith("ed") else ""
    if not deed or deed == words[-1] or words[-2] in word_class("untelling") or "head" in scene.roles(words[-1]):
        return None
    later = tuple(dropwhile(lambda part: part.names, parts))
    return meaning(deed, (Phrase(names=(tuple(words[:-1]),)), *later), scene)._replace(idiom=(deed,))


def _in_mood(mood: str, verb: str, parts: Parts, scene: Phrasebook) -> Sense | None:
    for table in (mood, "any"):
        if sense := frames_in("moods", table).sense(verb, parts, scene):
            return sense
    return frames_in("constructions").sense(ANY, parts, scene) if verb in word_class("manner") else None


def _is_only_movement(sense: Sense) -> bool:
    """Whether nothing is handled, and there is only a direction: "pull away", "slide on over", "drop back ten feet"."""
    parts = sense.parts
    if not parts or sense.action not in word_class("handling") or sense.action == "attack":
        return False
    parts = parts[1:] if parts[0].link == "on" and parts[1:] else parts
    return all(is_any(part.names[0], "span") if part.names else part.link in word_class("path") for part in parts)


def _by_clues(verb: str, parts: Parts, scene: Phrasebook) -> Sense:
    """The sense that the rest of the clause suggests, when the verb itself settles nothing."""
    if spell := _spell_spelt_out(verb, parts):
        return spell
    sense = frames_in("clues").sense(verb, parts, scene) or frames_in("clues").sense(ANY, parts, scene)
    stays = verb in word_class("posture") or verb in word_class("gesturing")
    if not sense or sense.action == "go" and stays or "verb" in scene.roles(verb):
        return Sense("improvise", parts)
    return sense


def _spell_spelt_out(verb: str, parts: Parts) -> Sense | None:
    """A spell whose name has been made into a sentence: "I inflict some wounds"."""
    name = (verb, parts[0].names[0][-1]) if parts and parts[0].names else ()
    return Sense("cast", (Phrase(names=(name,)), *parts[1:])) if " ".join(name) in word_class("named_spell") else None
