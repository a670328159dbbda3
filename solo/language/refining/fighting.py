"""What words mean with a foe at hand, or on its way."""

import re

from msgspec.structs import replace

from solo.gm import scope
from solo.gm import words as gist
from solo.language.declarations import Declaration
from solo.language.kinds import is_any
from solo.language.lexicon import word_class
from solo.language.refining.parts import names_in, object_of, stem_of
from solo.language.refining.registry import REFRAIN, refined, rule
from solo.language.relatives import picked_out
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in
from solo.model.state import Actor
from solo.model.ways import Way

_READYING = re.compile(r"(?i)((get|be|stand) ready|prepare|wait) to ")
_FELLING = re.compile(r"(?i)to (knock|push|bowl) \w+ (over|down|prone)|to trip \w+( up)?")
_STANDS = ("ambush", "attack", "hide", "flee", "go")


@rule("improvise")
def _hurts_seen_to(_: Scene, declaration: Declaration) -> Declaration | None:
    """As in "do something about my ribs"."""
    about = (each for each in declaration.phrases if each.link == "about" and each.names and declaration.word == "do")
    hurts = tuple(each for each in about if is_any(each.names[0], "vitals", "wound"))
    return replace(declaration, verb="aid", word="heal", phrases=hurts) if hurts else None


@rule("go")
def _out_of_harms_way(scene: Scene, declaration: Declaration) -> str | None:
    if not (scene.game.state.fight or scene.game.state.danger):
        return None
    cover = [name for each in declaration.phrases[:1] if each.link in ("behind", "under") for name in each.names]
    resolver = Resolver(scene, "examine")
    if any(not (resolver.pronoun(name) or isinstance(resolver.known(name), Actor | Way)) for name in cover):
        return "hide"
    return "flee" if not declaration.phrases and declaration.word in ("run", "leave", "exit") else None


@rule("hide")
def _not_under_gear(scene: Scene, declaration: Declaration) -> Declaration | None:
    """To duck under the bar is not to duck under the crowbar."""
    resolver = Resolver(scene, "hide")
    cover = [each for name in names_in(declaration) for each, _ in resolver.matches(name)]
    under = cover and declaration.phrases[0].link == "under" and all(map(resolver.is_carried, cover))
    return replace(declaration, phrases=()) if under else None


@rule("go", "examine", "improvise", "bar")
def _in_a_fight(scene: Scene, declaration: Declaration) -> str | None:
    if not scene.game.state.fight:
        return None
    aims = (each.names[0] for each in declaration.phrases[:1] if each.link == "for" and each.names)
    at_a_foe = any(picked_out(Resolver(scene, "attack"), each) for each in aims)  # "go for the biggest"
    if at_a_foe or declaration.word in word_class("fighting_words"):
        return "attack"
    if declaration.verb == "improvise" and gist.includes(declaration.deed, ("hands up", "raise my hands")):
        return "surrender"
    return "defend" if (declaration.verb, declaration.word) == ("bar", "hold") else None


@rule("put", "shove", "push")
def _into_the_scenery(scene: Scene, declaration: Declaration) -> Declaration | None:
    """To shove a foe into the fire is more than a shove."""
    named = [each for each in declaration.phrases if each.names]
    if not scene.game.foes or len(named) != 2 or stem_of(declaration) not in ("shove", "push", "knock", "barge"):
        return None
    resolver, foe = Resolver(scene, "improvise"), named[0].names[0]
    aimed = resolver.pronoun(foe) or resolver.known(foe) in scene.game.foes
    driven = named[1].link in ("into", "in", "onto", "off", "down", "over", "against")
    hazard = aimed and driven and resolver.scenery(named[1].names[0])
    return replace(declaration, verb="improvise", word="barge") if hazard else None


@rule("wait")
def _weapon_readied(_: Scene, declaration: Declaration) -> str | None:
    armed = declaration.word == "ready" and (name := object_of(declaration)) and is_any(name, "weapon")
    return "equip" if armed and not (declaration.phrases[1:] or declaration.purpose) else None


@rule("wait")
def _made_ready_for_danger(scene: Scene, declaration: Declaration) -> Declaration | None:
    """With one decision left, to get ready to do a thing is to do it."""
    ready = _READYING.match(declaration.deed) if scene.game.state.danger else None
    deeds = parse_in(scene, declaration.deed[ready.end() :]) if ready else []
    if not deeds or deeds[0].verb not in _STANDS or gist.includes(declaration.text, ("if", "unless")):
        return None
    return refined(scene, replace(deeds[0], actor=declaration.actor))


@rule("surrender")
def _given_up(scene: Scene, declaration: Declaration) -> str | None:
    """With nobody to give in to, it is the adventure that is given up."""
    alone = not (scene.game.state.fight or scene.game.state.danger or scope.creatures_here(scene.game))
    return "retire" if alone and declaration.word == "give" else None


@rule("sneak")
def _keeping_quiet(scene: Scene, declaration: Declaration) -> str | None:
    """It goes nowhere, but is a way to let danger pass."""
    if declaration.phrases or declaration.rest != "quiet" or stem_of(declaration) not in ("be", "keep", "stay"):
        return None
    return "hide" if scene.game.state.danger else REFRAIN


@rule("attack")
def _to_knock_down(_: Scene, declaration: Declaration) -> Declaration | None:
    if not _FELLING.fullmatch(declaration.purpose):
        return None
    weapons = (name for name in names_in(declaration) if is_any(name, "weapon") and name[-1] != "shield")
    if stem_of(declaration) in ("shoot", "fire", "throw", "stab", "slash", "cut") or any(weapons):
        return None
    return replace(declaration, verb="shove", word="knock", phrases=declaration.phrases[:1], purpose="")
