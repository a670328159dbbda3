"""Courtesies, insults and personal questions. The kinds are data, in solo/content/small-talk.toml."""

import re
from functools import lru_cache
from typing import Any

from solo import content
from solo.gm import creatures, words
from solo.model.state import Actor
from solo.model.terms import ATTITUDES
from solo.rules.game import Game

_OFFENDED = "offended"
_PREFACES = ("no", "yes", "thanks", "sorry", "well")
_STATING = ("i", "we", "it", "that", "this", "you", "your", "my", "our", "they", "he", "she", "there")
_ASSERTING = {"is", "are", "was", "were", "re", "ve", "ll"}
_ASKING = ("what", "who", "where", "when", "why", "how", "which", "if", "whether")


def listed(name: str) -> Any:
    return content.data("small-talk")["words"][name]


@lru_cache(maxsize=1024)
def kind_of(group: str, verb: str, said: str) -> str:
    """Which of the "manners", "prompts" or "subjects" some words are, or ""."""
    text = " ".join(word for word in words.tokens(f"{verb or 'say'} {said}") if word not in ("a", "the"))
    kinds = content.data("small-talk")[group].items()
    return next((kind for kind, patterns in kinds if any(re.search(each, text) for each in patterns)), "")


def is_a_greeting(said: str) -> bool:
    hello = words.mentions(said, content.data("gm")["greetings"])
    return hello and words.keywords(said) <= words.keywords(listed("openings"))


def is_statement(said: str) -> bool:
    tokens = words.tokens(said)
    asserts = set(tokens[1:]) & _ASSERTING and set(tokens).isdisjoint(_ASKING)
    opening = next((word for word in tokens if word not in _PREFACES), "")
    return "?" not in said and bool(asserts or opening in _STATING)


def reply(game: Game, actor: Actor, kind: str) -> None:
    if kind == "health" and actor.hp < actor.stats.max_hp:
        kind = "health_poor"
    elif kind == "apology" and _forgives(actor):
        game.emit("small_talk", how="forgiven", who=actor)
        creatures.set_attitude(game, [actor], ATTITUDES[ATTITUDES.index(actor.attitude) + 1])
        return
    game.emit("small_talk", how=f"{kind}_ally" if actor.ally and kind == "insult" else kind, who=actor)
    if kind == "insult":
        offend(game, actor)


def offend(game: Game, actor: Actor) -> None:
    """It costs a step of goodwill, but starts no fight."""
    if actor.attitude in ("friendly", "neutral") and not actor.ally:
        creatures.remember(actor, _OFFENDED)
        actor.attitude = ATTITUDES[ATTITUDES.index(actor.attitude) - 1]
        game.emit("small_talk", how=f"now_{actor.attitude}", who=actor)


def _forgives(actor: Actor) -> bool:
    """An apology works once."""
    return _OFFENDED in actor.memory and actor.attitude != "friendly" and creatures.remember(actor, "forgave")
