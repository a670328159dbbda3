"""Words that turn out to name a check, a spell or an exploit."""

from msgspec.structs import replace

from solo import content
from solo.language.declarations import Declaration, Vocabulary
from solo.language.frames import base_verb
from solo.language.lexicon import scene_words, word_class
from solo.language.refining.parts import object_of
from solo.language.refining.registry import rule
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in, powers_in
from solo.language.words import name_words
from solo.model.state import Actor


@rule("roll")
def _as_check(_: Scene, declaration: Declaration) -> Declaration | None:
    """A named check is the deed that it tests."""
    if any(char.isdigit() for char in declaration.rest):
        return None
    checks = content.data("lexicon/checks")
    if not (skill := next((word for word in name_words(declaration.rest) if word in checks), "")):
        return None
    aimed = tuple(phrase for phrase in declaration.phrases if not any(skill in name for name in phrase.names))
    rest = " ".join(declaration.rest.partition(" for ")[1:]).strip() or declaration.purpose
    return replace(declaration, verb=checks[skill], word=checks[skill], phrases=aimed, rest=rest)


@rule()
def _as_power(scene: Scene, declaration: Declaration) -> Declaration | None:
    """A clause that begins with the name of a known spell or exploit casts it, unless that is an everyday verb."""
    said = name_words(declaration.deed)
    if declaration.actor and said[1:]:
        said = (base_verb(said[0]) or said[0], *said[1:])  # "Berrin turns undead"
    if (declaration.verb == "cast" and declaration.phrases) or not (known := powers_in(scene, said)):
        return None
    powers = scene_words(Vocabulary(powers=known))
    used = said[:1] == ("use",)
    said = said[1 + (said[1:2] == ("my",)) :] if used else said
    if declaration.verb == "improvise" and said[1:2] in (("a",), ("the",)):  # "say a quiet prayer"
        whole = powers.at(said, 2)
        said = said[2:] if any(end == len(said) > 3 for _, end in whole) else said
    ends = [end for _, end in powers.at(said, 0)]
    if not ends or declaration.word in scene.verbs:
        return None
    if ends[0] == 1 and not used:
        everyday = said[0] in word_class("everyday") or said[0] == "sleep" and not scene.game.state.fight
        aimed = not said[1:] or isinstance(Resolver(scene, "attack").known(said[1:]), Actor)
        if everyday or not aimed and declaration.verb != "improvise":
            return None
    phrases = parse_in(scene, " ".join(("cast", *said)))[0].phrases
    return replace(declaration, verb="cast", word="cast", phrases=phrases, strange=False)


@rule("use", "improvise")
def _as_an_exploit_unlearned(scene: Scene, declaration: Declaration) -> str | None:
    if declaration.word != "use" or not (name := object_of(declaration)):
        return None
    exploits = (each for calling in scene.game.world.classes.values() for each in calling.exploits.values())
    named = any(name == name_words(each.name or each.id.replace("-", " ")) for each in exploits)
    return "cast" if named and not Resolver(scene, "use").matches(name) else None


@rule("invoke")
def _spirits_invoked(scene: Scene, declaration: Declaration) -> str | None:
    unseen = word_class("unseen") & set(name_words(declaration.rest))
    return "improvise" if unseen and not any(member.inspired for member in scene.game.party) else None


@rule("put", "improvise")
def _put_to_sleep(scene: Scene, declaration: Declaration) -> Declaration | None:
    whom = declaration.rest.removesuffix(" to sleep")
    if whom == declaration.rest or not declaration.word.startswith("put") or not powers_in(scene, ("sleep",)):
        return None
    return replace(parse_in(scene, f"cast sleep on {whom}")[0], actor=declaration.actor)
