"""Which kind of deed an improvised one is. The kinds are data, in solo/content/deeds.toml."""

import re
from functools import cache
from typing import Any, Literal

from solo import content
from solo.gm import creatures, routes, scope, words
from solo.model.actions import Action, Target
from solo.model.convert import read_strictly
from solo.model.effects import Effects
from solo.model.fields import Record, Roll
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game

# What follows is what the deed is meant to prevent, as in "wrap the bell so that it won't ring".
_AVOIDING = re.compile(r"\b(?:without|lest|in case|to stop|to keep|so(?= .*\b(?:not|t|no|nobody|nothing)\b))\b")


class Deed(Record, frozen=True, kw_only=True):
    """A kind of risky deed."""

    words: str  # the verbs and nouns that suggest it, separated by commas
    needs: Literal["", "foe", "watcher", "crossing", "flame", "carcass"] = ""
    roll: Roll
    noisy: bool = False
    gain: str  # what the ruling promises
    risk: str = ""
    outcome: Literal["", "distraction", "crossing", "trait"] = ""
    success: Effects = ()  # on the creature that it is aimed at, if it needs one
    failure: Effects = ()  # on whoever tried
    mark: str = ""  # what the room shows afterwards


@cache
def kinds() -> dict[str, Deed]:
    return {name: read_strictly(Deed, raw, (name,)) for name, raw in content.data("deeds")["deeds"].items()}


def listed(name: str) -> Any:
    return content.data("deeds")[name]


def mark_of(game: Game, action: Action) -> Actor | None:
    """The creature that a deed is aimed at."""
    for aim in (action.target, action.other):
        if isinstance(aim, Actor) and not aim.ally and aim.life == "up":
            return aim
    return next(iter(creatures.threats(game)), None)


def classify(game: Game, action: Action) -> tuple[str, Deed] | None:
    """The first kind of deed that the words suggest and the scene allows. None if it is harmless."""
    if is_a_knock(action):
        return None
    mark = mark_of(game, action)
    aimed = mark and (game.state.fight or mark in (action.target, action.other) and not _is_courtesy(action))
    scene = {
        "": True,
        "watcher": mark,
        "foe": aimed,
        "crossing": crossing(game),
        "carcass": _is_game(action.target) and not game.state.fight,
        "flame": game.mode in ("dark", "combat") and _can_kindle(game),
    }
    # A scarred goblin is not being scared, nor an ash wraith blinded.
    names = words.tokens(" ".join(each.name for each in (action.target, action.other) if isinstance(each, Actor)))
    said = " ".join(word for word in words.tokens(f"{action.word} {action.text}") if word not in names)
    said = _AVOIDING.split(said)[0]
    for name, deed in kinds().items():
        if name == "bind" and mark and "defeated" in mark.memory and mark.attitude != "hostile":
            continue  # a prisoner does not struggle
        if scene[deed.needs] and words.includes(said, deed.words.split(",")):
            return name, deed
    return None


def is_a_knock(action: Action) -> bool:
    rapped = isinstance(action.target, Way) or isinstance(action.target, Thing) and " on " in action.text
    return rapped and action.word.removesuffix(" on") in listed("knocking")


def _is_courtesy(action: Action) -> bool:
    """To wave at somebody is polite, and to wave a torch at them is not."""
    bare_handed = not any(isinstance(each, Thing) for each in (action.target, action.other))
    return bare_handed and words.includes(action.word, listed("courtesies"))


def _is_game(target: Target | None) -> bool:
    return isinstance(target, Actor) and target.life == "dead" and "beast" in target.stats.nature.tags


def _can_kindle(game: Game) -> bool:
    return bool(game.state.burning or gear.tagged(game, "campfire")) or any(each.burns for each in game.carried())


def crossing(game: Game) -> Way | None:
    ways = (way for way in scope.ways_here(game) if routes.obstacle(way) in ("climb", "jump"))
    return next((way for way in ways if way.id not in game.state.roped), None)
