"""What the rules ask of a declaration."""

from msgspec.structs import replace

from solo.language.declarations import Declaration, Phrase, Words
from solo.language.pronouns import stands_for
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.model.things import Thing
from solo.rules import gear


def names_in(declaration: Declaration) -> list[Words]:
    return [name for phrase in declaration.phrases for name in phrase.names]


def object_of(declaration: Declaration) -> Words:
    """What comes straight after the verb, with no preposition."""
    first = next(iter(declaration.phrases), Phrase())
    return first.names[0] if first.names and not first.link else ()


def stem_of(declaration: Declaration) -> str:
    return declaration.word.partition(" ")[0]


def is_it_a_way(scene: Scene) -> bool:
    return any(each.startswith("Way:") for each in stands_for(scene.game, "it")[:1])


def as_going(declaration: Declaration, link: str, place: Words) -> Declaration:
    return replace(declaration, verb="go", word="go", phrases=(Phrase(link, (place,)),), strange=False)


def is_lying_here(scene: Scene, name: Words) -> bool:
    thing = Resolver(scene, "take").known(name) if name else None
    return isinstance(thing, Thing) and not thing.fixed and not gear.bearer(scene.game, thing.id)
