"""What is done to things, when the verb alone would mislead."""

import re

from msgspec.structs import replace

from solo.gm import scope
from solo.gm.town import enquiring
from solo.language.declarations import Declaration, Phrase
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, word_class
from solo.language.pronouns import referents
from solo.language.refining.parts import is_it_a_way, is_lying_here, names_in, object_of, stem_of
from solo.language.refining.registry import REFRAIN, rule
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.words import name_words
from solo.model.actions import Action, Detail
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear

_FOR_NOW = re.compile(r"(?i)\b(for (now|later|the moment)|alone|be|where (it is|they are))$")
_CONTENTS = re.compile(r"(?i)(whatever|everything|anything|all|what)(['’]s| is| that is)? (inside( it)?|in (it|there))")


@rule()
def _left_alone(scene: Scene, declaration: Declaration) -> str | None:
    """ "Leave the ham" is neither putting it down nor going out, though one may leave a boat."""
    if stem_of(declaration) not in ("leave", "skip") or declaration.word in scene.verbs:
        return None
    said, resolver = name_words(declaration.deed)[1:], Resolver(scene, "examine")
    if declaration.word == "leave it" or said in (("that",), ("them",)) or said[:1] in (("him",), ("her",)):
        return REFRAIN
    named = resolver.known(name) if (name := object_of(declaration)) else None
    passed_over = _FOR_NOW.search(declaration.rest) or stem_of(declaration) == "skip" and not declaration.phrases[1:]
    abode = isinstance(named, Room) or name and (is_any(name, "place", "dungeon") or name[-1] in DIRECTIONS)
    abode = abode or name and name[-1] in word_class("delved") and not (named or resolver.scenery(name))
    if passed_over and name and scene.game.mode == "dark" and not (abode or resolver.is_carried(named)):
        return REFRAIN
    lying = isinstance(named, Thing) and not named.fixed and not resolver.is_carried(named)
    return REFRAIN if lying or isinstance(named, Actor) and not named.ally else None


@rule("unlock", "lock")
def _key_named_first(_: Scene, declaration: Declaration) -> str | None:
    return "use" if declaration.word in ("use", "try", "turn") and "with" not in name_words(declaration.rest) else None


@rule()
def _fetched(scene: Scene, declaration: Declaration) -> str | None:
    """ "Take the boat" picks up a toy boat, and "get the boy out" does not leave the room."""
    name = object_of(declaration)
    if declaration.verb == "take" or not name:
        return None
    unadorned = declaration.phrases[1:] in ((), (Phrase("down"),))
    if declaration.word in ("take", "get", "grab") and unadorned and is_lying_here(scene, name):
        return "take"
    if (declaration.verb, stem_of(declaration)) != ("go", "get"):
        return None
    if enquiring.is_sold(scene.game, " ".join(name)):
        return "buy"
    return "take" if is_any(name, "thing") and not is_any(name, "site", "bearing") else None


@rule("improvise")
def _made_fast(scene: Scene, declaration: Declaration) -> str | None:
    if (
        stem_of(declaration) not in word_class("fastening")
        or declaration.word in scene.verbs
        or not (names := names_in(declaration))
    ):
        return None
    resolver = Resolver(scene, "bar")
    if resolver.pronoun(names[0]):
        return "bar" if is_it_a_way(scene) else None
    return "bar" if isinstance(resolver.known(names[0]), Way) else None


@rule("search", "pour")
def _looted(scene: Scene, declaration: Declaration) -> Declaration | None:
    """Looting a room or a body, or emptying a sack that lies here, begins with what is in plain view."""
    if declaration.word not in ("loot", "empty") or declaration.word in scene.verbs or declaration.phrases[1:]:
        return None
    if declaration.manner:
        return None
    game, name, resolver = scene.game, object_of(declaration), Resolver(scene, "search")
    holder = resolver.known(name) if name else None
    if declaration.word == "empty" and resolver.refusal(Action("pour", holder)) != "cannot":
        return None
    if declaration.word == "empty" and resolver.refusal(Action("open", holder)) in ("", "locked"):
        return replace(declaration, verb="open", word="open")
    phrases: tuple[Phrase, ...] = (Phrase("", (("all",),)),)
    if isinstance(holder, Thing) and not (holder.on or resolver.is_carried(holder)):
        spoils, phrases = scope.showing(game, holder), (*phrases, Phrase("from", (name,)))
    elif declaration.word == "loot" and (not name or holder is game.room or name[-1] in ("room", "place")):
        spoils = scope.things_here(game)
    else:
        return None
    taking = replace(declaration, verb="take", word="take", phrases=phrases)
    return taking if any(not each.fixed and gear.with_room(game, each) for each in spoils) else None


@rule("take")
def _pocket_picked(scene: Scene, declaration: Declaration) -> Declaration | None:
    """To rob somebody is not to seize them."""
    names = names_in(declaration)
    if declaration.word not in ("steal", "pickpocket", "rob") or len(names) != 1:
        return None
    victim = Resolver(scene, "examine").known(names[0])
    if not isinstance(victim, Actor) or victim.ally or victim.life != "up":
        return None
    if not (held := scope.things_held_by(scene.game, victim)):
        raise Refusal("nothing_for_that", verb="steal")
    return replace(declaration, phrases=(Phrase("", (name_words(held[0].name),)), Phrase("from", (names[0],))))


@rule("take")
def _emptied(scene: Scene, declaration: Declaration) -> Declaration | None:
    """ "Whatever's inside" is what is in the thing last spoken of, and not all that is in the room."""
    if not _CONTENTS.fullmatch(declaration.rest):
        return None
    holders = referents(Resolver(scene, "examine"), "it", lambda each: Action("examine", each))
    if not any(getattr(each, "container", False) for each in holders):
        return None
    phrases = (Phrase("", (("all",),)), Phrase("from", (name_words(holders[0].name),)))
    return replace(declaration, phrases=phrases, purpose="")


@rule("push", "pull", "put")
def _piled_against_a_door(scene: Scene, declaration: Declaration) -> Declaration | None:
    *_, last = declaration.phrases or (Phrase(),)
    if not (object_of(declaration) and last.names and last.link in ("against", "in front of", "across")):
        return None
    resolver, name = Resolver(scene, "bar"), object_of(declaration)
    door, furniture = resolver.known(last.names[0]), resolver.known(name) or resolver.scenery(name)
    if not (isinstance(door, Way) and door.door and not door.exit.on and isinstance(furniture, Detail)):
        return None
    return replace(declaration, verb="bar", word="bar", phrases=(Phrase("", last.names),))
