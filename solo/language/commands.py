"""From an action back to words that bind to it."""

from collections.abc import Iterable
from functools import lru_cache, partial

from msgspec import structs

from solo.gm import scope
from solo.language.clarifying import nth
from solo.language.lexicon import word_class
from solo.language.naming import BY_NAME, key
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.wordings import pieces
from solo.language.words import name_words
from solo.model.actions import Action, Target
from solo.model.effects import Power
from solo.model.places import Room
from solo.model.terms import OPPOSITE
from solo.model.ways import Way
from solo.rules.game import Game


def command(game: Game, action: Action) -> str:
    return _command(Scene.of(game), action)


def commands(game: Game, actions: Iterable[Action]) -> list[str]:
    """The different commands for several actions, which is much quicker than wording each alone."""
    scene = Scene.of(game)
    return list(dict.fromkeys(map(partial(_command, scene), actions)))


def _command(scene: Scene, action: Action) -> str:
    game, verb, target = scene.game, action.verb, action.target
    text, named = action.text, ""
    if type(target) is Way and verb in word_class("moving") and _is_plain(game, target):
        text = target.direction
    elif target:
        toward = "to " if isinstance(target, Room) and verb in word_class("moving") else ""
        named = toward + _name(scene, action, target, "target")
    other = _name(scene, action, action.other, "other") if action.other else ""
    exploit = verb == "cast" and type(target) is Power and _is_exploit(game, target)
    own_words = verb == "improvise" and action.text not in ("", action.word)
    wording = "exploit" if exploit else "own_words" if own_words else verb
    words = _filled(wording, action.manner, action.word or verb, named, other, text, action.count, action.skill)
    return f"{action.actor.name}, {words}" if action.actor else words


@lru_cache(maxsize=2048)
def _filled(wording: str, manner: str, *values: str | int) -> str:
    slots = dict(zip(("word", "target", "other", "text", "count", "skill"), values, strict=True))
    words = [manner, *[piece.format_map(slots) for piece, slot in pieces(wording) if not slot or slots[slot]]]
    return " ".join(" ".join(words).split())  # one line, though a name may have a break in it


def _is_exploit(game: Game, power: Power) -> bool:
    return all(power.id not in member.stats.spells for member in game.party)


def _is_plain(game: Game, way: Way) -> bool:
    return way.direction in OPPOSITE and way in scope.ways_here(game)


def _name(scene: Scene, action: Action, target: Target, role: str) -> str:
    """The name of its target or other, with just enough added to tell it from the rest."""
    if type(target) is Power or isinstance(target, Room) and action.verb == "travel":  # which goes by the map
        return target.name
    name = target.name.replace('"', "")
    return name if scene.called(name.lower()) == [target] else _told_apart(scene, action, target, role, name)


def _told_apart(scene: Scene, action: Action, target: Target, role: str, name: str) -> str:
    def trial(each: Target) -> Action:
        return structs.replace(action, **{role: each})

    resolver = Resolver(scene, action.verb, action.actor)
    if resolver.fitting(name_words(name)) == [(target, BY_NAME)]:
        return name
    for option in (name, f"{target.bearing} {name}") if isinstance(target, Way) else (name,):
        if [key(each) for each in resolver.default(name_words(option), trial)] in ([key(target)], []):
            return option
    found = resolver.matches(name_words(name))
    most = max(fit for _, fit in found)
    alike = [key(each) for each, fit in found if fit == most]
    return f"{nth(alike.index(key(target)) + 1)} {name}" if key(target) in alike else name
