"""Signs that a verb is not meant in the sense that its frames give. A wrong deed is worse than a ruling."""

from functools import cache
from itertools import takewhile

from solo import content
from solo.language.frames import Sense, adjuncts_start
from solo.language.kinds import is_any, kinds_of
from solo.language.lexicon import Phrasebook, entries, word_class


def has_stray_particle(verb: str, sense: Sense) -> bool:
    """Whether a small word that no frame explains may have changed the meaning: "chip in", "pump it up"."""
    if verb not in word_class("loose") or not sense.parts or sense.action not in content.data("lexicon/particles"):
        return False
    first, *later = sense.parts[: adjuncts_start(sense.parts) or None]
    later = later[1:] if later[1:] and later[0].link == "back" and not later[1].names else later  # "shut it back up"
    stranded = later[0].link if later and not (later[1:] and later[1].names) else ""
    particle = first.link or stranded
    return particle in word_class("particle") and particle not in _harmless_particles(sense.action)


def is_figurative(sense: Sense, scene: Phrasebook) -> bool:
    """Whether what is handled is no thing at all: "I drop my head", "I give him a wink"."""
    if sense.action == "attack" and sense.idiom:
        return False  # "an attack of opportunity"
    if _goes_nowhere(sense, scene):
        return True
    handled = sense.action in word_class("handling")
    if not handled and not (sense.plain and sense.action in word_class("physical")):
        return False
    for part in takewhile(lambda part: part.names, sense.parts[: adjuncts_start(sense.parts) or 1]):
        words = part.names[0]
        if "head" in scene.roles(words[-1]) or sense.action == "attack" and is_any(words, "vitals"):
            continue
        if is_any(words, "notion") and (handled or not is_any(words, "turn", "spell", "stairs")):
            return True
        if words in (("myself",), ("ourselves",)) and handled and sense.action not in word_class("reflexive"):
            return True
        if (
            words[0] in ("my", "our")
            and is_any(words, "body", "vitals")
            and sense.action not in ("attack", "hide", "touch")
        ):
            return True
    return False


def _goes_nowhere(sense: Sense, scene: Phrasebook) -> bool:
    """Whether a movement is into or after no place at all: "I fly into a panic", "I follow my conscience"."""
    if sense.action not in word_class("journeying"):
        return False
    aim = sense.parts[1:] if sense.parts and sense.parts[0].link in word_class("aiming") else sense.parts
    kinds = kinds_of(aim[0].names[0], scene) if aim and aim[0].names else frozenset()
    return "notion" in kinds and kinds.isdisjoint(("whereabouts", "thing", "turn", "spell"))


@cache
def _harmless_particles(action: str) -> frozenset[str]:
    return frozenset(entries(content.data("lexicon/particles")[action]))
