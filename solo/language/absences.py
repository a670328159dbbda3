"""What becomes of a deed when something that it names is not here."""

from msgspec.structs import replace

from solo.gm.town import alms
from solo.language.declarations import Declaration, Words
from solo.language.journeys import OUTDOORS
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, word_class
from solo.language.naming import telling
from solo.language.resolving import Resolver
from solo.language.retelling import as_deed
from solo.model.actions import Action

PERSONS = (("him",), ("her",), ("them",))
_PLACING = ("down", "into", "through", "across", "onto", "under", "behind")
_MEALS = ("breakfast", "lunch", "dinner", "supper", "meal", "snack", "bite", "something")


def without_object(resolver: Resolver, declaration: Declaration, action: Action, name: Words) -> Action | None:
    """The deed that stands though its object is not in scope, or None if there is none."""
    verb, mode = action.verb, resolver.game.mode
    _check_prop(resolver, action, name)
    if verb == "improvise" and _must_be_there(resolver, declaration, action, name):
        return None
    if verb == "give" and alms.would_accept(resolver.game, declaration.rest if is_any(name, "money") else name[-1]):
        return replace(action, text=declaration.rest)
    if verb == "cast" and action.word in ("curse", "bless"):
        return replace(action, verb="improvise", text=as_deed(declaration))  # "I curse the Duke"
    if verb == "aid" and is_any(name, "wound", "ailing"):
        return replace(action, word="heal")
    if verb == "light" and name[-1].endswith("fire") or verb in ("throw", "attack") and is_any(name, "underfoot"):
        return replace(action, verb="improvise", text=as_deed(declaration))
    if (
        action.word == "let go"
        and resolver.pronoun(name)
        or verb == "drop"
        and declaration.phrases[1:]
        and is_any(name, "underfoot")
    ):
        return replace(action, verb="improvise", text=as_deed(declaration))
    if verb in ("equip", "unequip", "tie", "pull") and name[0] in ("my", "our", "a") and is_any(name, "everyday_wear"):
        return replace(action, verb="improvise", text=as_deed(declaration))
    if verb in ("eat", "drink") and name[-1] in _MEALS:
        return action
    if action.word == "offer":
        return replace(action, verb="persuade", text=declaration.rest)
    if verb == "sell" and resolver.pronoun(name):
        return None
    if verb in ("search", "sell") and mode == "dark":
        return action if is_any(name, "place") else None
    if verb in ("take", "examine", "show") and mode in OUTDOORS and telling(name):
        return replace(action, verb="question", word="unseen", skill=verb, text=" ".join(telling(name)))
    if verb == "examine":
        return action if name[-1] in DIRECTIONS or is_any(name, "prospect") else None
    if verb == "improvise" and action.word in word_class("fastening") and resolver.pronoun(name):
        return None
    unnamed = name in PERSONS and verb not in word_class("plural")
    return action if unnamed or _takes_any_words(verb) else None


def without_second(resolver: Resolver, declaration: Declaration, action: Action, link: str, name: Words) -> Action:
    """The deed, though its tool, container or recipient is not in scope. Raises a Refusal if it needs that."""
    verb = action.verb
    _check_prop(resolver, action, name)
    if verb == "invest" or verb == "give" and alms.would_accept(resolver.game, " ".join(name)):
        return replace(action, text=declaration.rest)
    if verb == "put" and is_any(name, "container"):
        return replace(action, verb="unequip" if resolver.is_carried(action.target) else "take")
    if verb in ("bar", "light", "pick"):
        resolver.game.emit("making_do", words=" ".join(telling(name)))
    elif not _takes_any_words(verb) and (verb != "cast" or link in ("on", "at")):
        raise resolver.not_seen(name)
    return action


def check_setting(resolver: Resolver, declaration: Declaration, action: Action, link: str, name: Words) -> None:
    """Nothing is thrown down a shaft that is not there."""
    _check_prop(resolver, action, name)
    placed = action.verb in ("improvise", "throw") and link in _PLACING and name[0] == "the"
    if placed and not is_any(name, "site") and _must_be_there(resolver, declaration, action, name):
        raise resolver.not_seen(name)


def _check_prop(resolver: Resolver, action: Action, name: Words) -> None:
    """An improvised deed may call on spirits, but cannot swing on a chain that is not there."""
    solid = is_any(name, "prop", "weapon", "rope", "flame", "portal")
    if action.verb == "improvise" and solid and action.word.partition(" ")[0] not in word_class("making"):
        raise resolver.not_seen(name)


def _must_be_there(resolver: Resolver, declaration: Declaration, action: Action, name: Words) -> bool:
    """Whether a deed handles what it names, as with "the bunting", and does not sing, invent or invoke it."""
    verb = action.word.partition(" ")[0]
    if verb in word_class("making") or verb in word_class("airy") or verb in word_class("gesturing"):
        return False
    if name[-1] in _MEALS:
        return False
    if is_any(name, "notion", "tidings", "body", "time", "unseen", "whereabouts", "airy_thing", "die", "oneself"):
        return False
    link = next((each.link for each in declaration.phrases if name in each.names), "")
    if resolver.game.mode in OUTDOORS and (link not in ("", "up", "down", "out") or is_any(name, "site", "person")):
        return False  # a town or a wood holds more than its prose says
    pointed_at = name[0] in ("the", "this", "that", "these", "those", "some") and len(name) > 1
    return (
        pointed_at
        or name[0] != "my"
        and is_any(name, "thing")
        and not is_any(name, "underfoot", "person", "bearing", "length")
    )


def _takes_any_words(verb: str) -> bool:
    return verb == "improvise" or verb in word_class("worded")
