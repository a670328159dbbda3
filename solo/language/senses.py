"""Which action a verb means, judged by what follows it."""

from functools import cache
from itertools import pairwise, takewhile

from solo import content
from solo.language.declarations import Phrase, Words
from solo.language.frames import ANY, Frames, Parts, Sense, are_adjuncts, base_verb, verbs
from solo.language.kinds import before_of, is_any, kinds_of
from solo.language.lexicon import Phrasebook, entries, word_class


def meaning(verb: str, parts: Parts, scene: Phrasebook, mood: str = "") -> Sense:
    """What the verb means here. The action is "improvise" if that is for the GM to rule on."""
    if parts and parts[0].names and verb in word_class("walk") and _is_stride(parts[0].names[0]):
        return Sense("go", parts)  # "move north" and "move ten feet" move nothing else
    timed = parts[-2:] if len(parts) > 2 and are_adjuncts(parts[-2:]) else ()  # "look at it for a minute"
    sense = verbs().sense(verb, parts[: len(parts) - len(timed)], scene) or Sense("improvise", parts, plain=True)
    if timed and sense.parts[-2:] != timed:
        sense = sense._replace(parts=sense.parts + timed)
    if len(parts) > 1 and sense.action not in ("talk", "wait", "cast") and (spell := _spell_used(parts, scene)):
        return spell
    if not sense.idiom and verb in word_class("light_verb") and (named := _named_deed(verb, parts, scene)):
        return named
    if mood and sense.plain and (special := _in_mood(mood, verb, parts, scene)):
        return special
    if _is_only_movement(sense):
        return sense._replace(action="go")
    if sense.plain and (sense.action == "improvise" or _has_stray_particle(verb, sense)):
        return _by_clues(verb, parts, scene)
    return Sense("improvise", parts) if _is_figurative(sense, scene) else sense


def is_preliminary(verb: str, parts: Parts, scene: Phrasebook, deed: str) -> bool:
    """Whether this only leads up to the deed, which is a key of lexicon/preliminaries.toml."""
    return "verb" not in scene.roles(verb) and bool(_preliminaries(deed).sense(verb, parts, scene))


def by_finding(hope: Words) -> str:
    """The action that a look is, if it is made in this hope, or ""."""
    said = f" {' '.join(hope)} "
    table = content.data("lexicon/findings")
    return next((action for action in table if any(f" {each} " in said for each in entries(table[action]))), "")


def _is_stride(words: Words) -> bool:
    return words[-1].isdigit() or is_any(words, "bearing", "length", "oneself")


def _spell_used(parts: Parts, scene: Phrasebook) -> Sense | None:
    """Whatever is done with a spell, the spell is cast: "I lift the keys with mage hand"."""
    for at, (link, means) in enumerate(pairwise(parts)):
        if link.link in ("with", "using", "via") and means.names and "named_spell" in kinds_of(means.names[0], scene):
            aim = [part for part in parts[:at] if part.names][:1]
            return Sense("cast", (means, *[Phrase("on")] * len(aim), *aim))
    return None


def _in_mood(mood: str, verb: str, parts: Parts, scene: Phrasebook) -> Sense | None:
    return _frames("moods", mood).sense(verb, parts, scene) or _frames("moods", "any").sense(verb, parts, scene)


def _named_deed(verb: str, parts: Parts, scene: Phrasebook) -> Sense | None:
    """The sense of a noun that does the verb's work: "make a grab for it", "give the gong a good polish"."""
    given = verb == "give" and len(parts) > 1 and bool(parts[0].names and parts[1].names)
    if not parts or not parts[given].names:
        return None
    words = parts[given].names[0]
    head = before_of(words)
    deed = base_verb(head[-1]) or head[-1]
    if "head" in scene.roles(head[-1]) or head[0] in ("the", "this", "that") and verb != "do":
        return None
    known = (
        deed in word_class("deed")
        and len(head) > 1
        or verb == "do"
        and head[-1].endswith("ing")
        and head[0] != "a"
        and deed in verbs()
    )
    if given and not known and head[0] in ("a", "another") and "person" not in kinds_of(parts[0].names[0], scene):
        known = "verb" in scene.roles(deed) or head[-1] in verbs() and deed not in word_class("nouny")
    if not known or given and deed in ("drink", "sip", "bite"):
        return None
    owned = (Phrase(names=(words[len(head) + 1 :],)),) if head != words else ()
    return meaning(deed, parts[:given] + owned + parts[given + 1 :], scene)._replace(idiom=(deed,))


def _is_only_movement(sense: Sense) -> bool:
    """Whether nothing is handled, and there is only a direction: "pull away", "pile in"."""
    if not sense.plain or not sense.parts or sense.action not in word_class("handling") or sense.action == "attack":
        return False
    ways = [part.link in word_class("path") or part.names and is_any(part.names[0], "span") for part in sense.parts]
    return all(ways[sense.parts[0].link == "on" and len(ways) > 1 :])


def _has_stray_particle(verb: str, sense: Sense) -> bool:
    """Whether a small word that no frame explains may have changed the meaning: "chip in", "pump it up"."""
    if verb not in word_class("loose") or not sense.parts or sense.action not in content.data("lexicon/particles"):
        return False
    first, *later = sense.parts
    stranded = later[0].link if later and not (later[1:] and later[1].names) else ""
    particle = first.link or stranded
    return particle in word_class("particle") and particle not in _harmless_particles(sense.action)


def _by_clues(verb: str, parts: Parts, scene: Phrasebook) -> Sense:
    """The sense that the rest of the clause suggests, when the verb itself settles nothing."""
    sense = _frames("clues").sense(ANY, parts, scene)
    stays = verb in word_class("posture") or verb in word_class("gesturing")
    if not sense or sense.action == "go" and stays or "verb" in scene.roles(verb):
        return Sense("improvise", parts)
    return sense


def _is_figurative(sense: Sense, scene: Phrasebook) -> bool:
    """Whether what is handled is no thing at all: "I drop my head", "I give him a wink"."""
    if sense.action == "attack" and sense.idiom:
        return False  # "an attack of opportunity"
    handled = sense.action in word_class("handling")
    if not handled and not (sense.plain and sense.action in word_class("physical")):
        return False
    for part in takewhile(lambda part: part.names, sense.parts):
        words = part.names[0]
        if "head" in scene.roles(words[-1]) or sense.action == "attack" and is_any(words, "vitals"):
            continue
        if is_any(words, "notion") and (handled or not is_any(words, "turn", "spell", "stairs")):
            return True
        if words in (("myself",), ("ourselves",)) and handled and sense.action not in ("attack", "tie", "give"):
            return True
        if words[0] in ("my", "our") and is_any(words, "body") and sense.action not in ("attack", "hide", "touch"):
            return True
    return False


@cache
def _harmless_particles(action: str) -> frozenset[str]:
    return frozenset(entries(content.data("lexicon/particles")[action]))


@cache
def _frames(name: str, section: str = "") -> Frames:
    table = content.data(f"lexicon/{name}")
    return Frames(table[section] if section else table)


@cache
def _preliminaries(deed: str) -> Frames:
    return Frames({deed: content.data("lexicon/preliminaries").get(deed, "")})
