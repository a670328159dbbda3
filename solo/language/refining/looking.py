"""Looks that are searches, and searches that are looks."""

from msgspec.structs import replace

from solo.gm import words as gist
from solo.language.declarations import Declaration, Phrase
from solo.language.naming import telling
from solo.language.refining.parts import is_it_a_way, names_in
from solo.language.refining.registry import rule
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in
from solo.language.words import name_words
from solo.model.state import Actor
from solo.model.things import Thing


@rule("look", "examine")
def _looking_for_something(_: Scene, declaration: Declaration) -> str | None:
    seeking = not declaration.phrases and gist.includes(declaration.purpose, ("can spot", "can find"))
    return "search" if seeking else None


@rule("look", "examine")
def _looking_to_learn(scene: Scene, declaration: Declaration) -> Declaration | None:
    """As in "see what the statue holds" and "see what Sleath wants"."""
    asking, *said = name_words(declaration.purpose) or ("",)
    if asking not in ("what", "where") or names_in(declaration):
        return None
    if said[2:] and said[0] == "is" and said[1] in ("in", "inside"):
        return parse_in(scene, f"look {' '.join(said[1:])}")[0]
    resolver = Resolver(scene, "examine")
    names = (tuple(said[:end]) for end in (3, 2, 1) if said[end:] and telling(tuple(said[:end])))
    if not (name := next((each for each in names if resolver.matches(each) or resolver.scenery(each)), ())):
        return None
    if not resolver.matches(name):  # in "what is shining in the seam", the seam has more to show than the shine
        name = next(((word,) for word in said if isinstance(resolver.known((word,)), Thing)), name)
    if isinstance(resolver.known(name), Actor) and gist.mentions(" ".join(said[len(name) :]), "wants say knows"):
        return parse_in(scene, f"talk to {' '.join(name)}")[0]
    return replace(declaration, verb="examine", phrases=(Phrase("", (name,)),), purpose="")


@rule("search")
def _peered_inside(scene: Scene, declaration: Declaration) -> str | None:
    """After a door, "look inside" is no search of this room."""
    peering = declaration.word != "search" and declaration.rest.lower() in ("in", "inside")
    return "examine" if peering and is_it_a_way(scene) else None
