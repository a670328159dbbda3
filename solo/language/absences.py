"""What becomes of a deed when something that it names is not here."""

from msgspec.structs import replace

from solo.language.declarations import Declaration, Words
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, word_class
from solo.language.naming import telling
from solo.language.refining import as_deed
from solo.language.resolving import Resolver
from solo.model.actions import Action

PERSONS = (("him",), ("her",), ("them",))
_MEALS = ("breakfast", "lunch", "dinner", "supper", "meal", "snack", "bite", "something")


def without_object(resolver: Resolver, declaration: Declaration, action: Action, name: Words) -> Action | None:
    """The deed that stands though its object is not in scope, or None if there is none."""
    verb, mode = action.verb, resolver.game.mode
    check_prop(resolver, action, name)
    if verb == "light" and name[-1].endswith("fire") or verb in ("throw", "attack") and is_any(name, "underfoot"):
        return replace(action, verb="improvise", text=as_deed(declaration))
    if verb in ("eat", "drink") and name[-1] in _MEALS:
        return action
    if action.word == "offer":
        return replace(action, verb="persuade", text=declaration.rest)
    if verb in ("search", "sell") and mode == "dark":
        return action if is_any(name, "place") else None
    if verb in ("take", "examine", "show") and mode in ("wild", "recuperation"):
        return replace(action, verb="question", word="unseen", skill=verb, text=" ".join(telling(name)))
    if verb == "examine":
        return action if name[-1] in DIRECTIONS else None
    unnamed = name in PERSONS and verb not in word_class("plural")
    return action if unnamed or _takes_any_words(verb) else None


def without_second(resolver: Resolver, declaration: Declaration, action: Action, link: str, name: Words) -> Action:
    """The deed, though its tool, container or recipient is not in scope. Raises a Refusal if it needs that."""
    verb = action.verb
    check_prop(resolver, action, name)
    if verb == "invest":
        return replace(action, text=declaration.rest)
    if verb == "put" and is_any(name, "container"):
        return replace(action, verb="unequip" if resolver.is_carried(action.target) else "take")
    if verb in ("bar", "light", "pick"):
        resolver.game.emit("making_do", words=" ".join(telling(name)))
    elif not _takes_any_words(verb) and (verb != "cast" or link in ("on", "at")):
        raise resolver.not_seen(name)
    return action


def check_prop(resolver: Resolver, action: Action, name: Words) -> None:
    """An improvised deed may call on spirits, but cannot swing on a chain that is not there."""
    solid = is_any(name, "prop", "weapon", "rope", "flame", "portal")
    if action.verb == "improvise" and solid and action.word.partition(" ")[0] not in word_class("making"):
        raise resolver.not_seen(name)


def _takes_any_words(verb: str) -> bool:
    return verb == "improvise" or verb in word_class("worded")
