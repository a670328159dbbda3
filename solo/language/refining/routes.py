"""Words that turn out to be about going somewhere."""

import re

from msgspec.structs import replace

from solo import content
from solo.gm import scope
from solo.gm import words as gist
from solo.gm.verb import VERBS
from solo.gm.wild import land
from solo.language.declarations import UNCLEAR, Declaration, Phrase
from solo.language.journeys import OUTDOORS, is_a_destination, pointed_out
from solo.language.lexicon import DIRECTIONS
from solo.language.refining.parts import as_going, names_in, stem_of
from solo.language.refining.registry import rule
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.words import name_words
from solo.model.ways import Way

_GOING_TO = re.compile(r"(?i).*\b(go|head|walk|travel) to (?P<place>\w+)")
_GOING_TO_FIND = re.compile(r"(?i)\bgo (and |to )?(find|look for) (the|that) (?P<name>[\w' -]+)")
_VIEWING = re.compile(r"(?i)(?!down ).*\b(look|view|see)\b(?! (at|in|inside|what is in)\b)")
_THE_BACK = ("the", "back")
_ROUND_THE_BACK = [(Phrase(link, (_THE_BACK,)),) for link in ("round", "around", "to")]
_GOING_ON = re.compile(r"(?i)\b(keep|continue|carry on) \w+ing\b")


@rule("use", "take", "push", "improvise")
def _setting_out(scene: Scene, declaration: Declaration) -> Declaration | None:
    """Whatever the verb, "set off upstream" and "carry on inland" can only be going."""
    names = names_in(declaration) if scene.game.mode in OUTDOORS else []
    bearing = len(names) == 1 and " ".join(names[0]) in content.data("wild")["bearings"]
    return as_going(declaration, "", names[0]) if bearing else None


@rule()
def _by_a_way_named_like_a_verb(scene: Scene, declaration: Declaration) -> Declaration | None:
    """ "Slide" alone takes the slide, but "search" is a whole command even if an exit has that name."""
    said = name_words(declaration.text) if declaration.verb != UNCLEAR and not declaration.rest else ()
    if not said or declaration.word in scene.verbs:
        return None
    rule = VERBS[scene.game.mode].get(declaration.verb)
    idle = declaration.word != declaration.verb or not rule or rule.needs_target
    meant = idle and any(way.direction == "-".join(said) for way in scope.ways_here(scene.game))
    return as_going(declaration, "", said) if meant else None


@rule()
def _to_a_place_named_like_a_verb(scene: Scene, declaration: Declaration) -> Declaration | None:
    if (
        scene.game.mode not in OUTDOORS
        or declaration.verb == "go"
        or not (going := _GOING_TO.fullmatch(declaration.text))
    ):
        return None
    place = name_words(going["place"])
    return as_going(declaration, "to", place) if is_a_destination(scene.game, place) else None


@rule()
def _unknown_verb(scene: Scene, declaration: Declaration) -> Declaration | None:
    """It is ruled on only if it names something in view."""
    if not declaration.strange:
        return None
    resolver = Resolver(scene, declaration.verb)
    if any(
        resolver.names_something(name) or scope.mentioned(scene.game, " ".join(name)) for name in names_in(declaration)
    ):
        return None
    if "going to" in declaration.text.lower():  # "I'm going to Staithe"
        return replace(as_going(declaration, "to", name_words(declaration.deed)), strange=True)
    return Declaration(UNCLEAR, declaration.text, strange=True)


@rule("go")
def _going_on(_: Scene, declaration: Declaration) -> Declaration | None:
    onward = not declaration.phrases and _GOING_ON.search(declaration.text)
    return replace(declaration, word="continue") if onward else None


@rule("go", "sneak")
def _round_the_back(scene: Scene, declaration: Declaration) -> Declaration | None:
    """It is a part of this room, and not the way that the party came."""
    if declaration.phrases not in _ROUND_THE_BACK or Resolver(scene, "go").matches(_THE_BACK):  # the back door
        return None
    unseen = declaration.verb == "sneak" and scope.creatures_here(scene.game) and not scene.game.state.sneaking
    return replace(declaration, verb="hide" if unseen else "improvise", phrases=())


@rule("follow")
def _along_a_route(scene: Scene, declaration: Declaration) -> str | None:
    """What is followed may be the lie of the land, or marks that the prose says lead somewhere."""
    game, resolver = scene.game, Resolver(scene, "go")
    if game.mode in OUTDOORS:
        route = not scope.quarry(game) and bool(declaration.phrases or not declaration.purpose)
    else:
        route = any(pointed_out(game, resolver.known(name) or resolver.scenery(name)) for name in names_in(declaration))
    return "go" if route or not DIRECTIONS.isdisjoint(name_words(declaration.rest)[-1:]) else None


@rule("search")
def _gone_through(scene: Scene, declaration: Declaration) -> Declaration | None:
    """One goes through a bookcase for its papers, unless it is a door."""
    if stem_of(declaration) != "go" or not (names := names_in(declaration)):
        return None
    return (
        as_going(declaration, "through", names[0]) if isinstance(Resolver(scene, "go").known(names[0]), Way) else None
    )


@rule("search")
def _sought_abroad(scene: Scene, declaration: Declaration) -> Declaration | None:
    """Out of doors, "go and find the heron" is a journey, and the way in needs no finding."""
    if scene.game.mode not in OUTDOORS:
        return None
    if gist.includes(declaration.rest, ("way in", "entrance")) and land.entrance_at(scene.game, scene.game.room):
        return Declaration("question", declaration.text, rest="is there a way in?")
    sought = _GOING_TO_FIND.search(declaration.text)
    name = name_words(sought["name"]) if sought else ()
    afar = name and (is_a_destination(scene.game, name) or scene.game.mode != "wild")
    return as_going(declaration, "to", name) if afar and not Resolver(scene, "take").matches(name) else None


@rule("climb")
def _up_for_the_view(scene: Scene, declaration: Declaration) -> Declaration | None:
    viewing = scene.game.mode == "wild" and "climb" not in scene.verbs and _VIEWING.match(declaration.rest)
    return replace(declaration, verb="scout", word="scout", phrases=()) if viewing else None
