"""Binds what is asked for over a counter, which is not in view: wares, hirelings, skills and things in storage."""

from collections.abc import Iterator

from msgspec.structs import replace

from solo.gm import words as gist
from solo.language.declarations import Declaration, Phrase, Words
from solo.language.grouping import TOOL, roles
from solo.language.kinds import is_any
from solo.language.lexicon import number
from solo.language.resolving import Resolver
from solo.model.actions import Action
from solo.model.state import Actor
from solo.rules import gear

FROM_STOCK = ("buy", "hire", "retrieve", "train", "advance")
_FOR_ALL = ("each", "apiece", "everyone", "everybody", "each of us", "all of us")


def purchases(resolver: Resolver, declaration: Declaration, action: Action, phrases: list[Phrase]) -> Iterator[Action]:
    """One action for each thing that is asked for."""
    named = [each for each in phrases if action.verb != "buy" or not _is_for_all(each)]
    wares, second = roles(action.verb, named)
    if wares and wares.link == "for" and action.word.partition(" ")[0] in ("stock", "restock", "resupply"):
        wares = None  # "stock up for the trip"
    if action.verb == "train" and wares and second and (pupil := _member(resolver, wares)):
        action.actor, wares = pupil, second  # "train Jory in medicine"
    elif action.verb in ("buy", "hire") and wares and second:
        action.actor = _member(resolver, second) or action.actor
    if action.verb == "advance" or declaration.rest.startswith("until "):
        action.text = declaration.rest
    # In "a ration for each of us and a pole", the pole comes after.
    more = [name for each in phrases if each not in named for name in each.names[1:]]
    for name in wares.names if wares else [()]:
        asked = _asked_for(resolver, action, name) if name else action
        if name and action.verb in ("buy", "hire"):
            asked = _measured_out(resolver, declaration, asked, action.count, apiece=named != phrases)
        yield asked
    yield from (_asked_for(resolver, action, name) for name in more)


def barter(resolver: Resolver, declaration: Declaration, action: Action, phrases: list[Phrase]) -> Iterator[Action]:
    """For "trade my crowbar for a shovel" and "buy a shovel with my crowbar". It is empty for any other deed."""
    if action.verb not in ("trade", "sell", "buy") or len(named := [each for each in phrases if each.names]) < 2:
        return
    got = named[0] if action.verb == "buy" else next((each for each in named[1:] if each.link == "for"), None)
    given = next((each for each in named[1:] if each.link in TOOL), None) if action.verb == "buy" else named[0]
    if not (got and given) or is_any(got.names[0], "money", "notion", "asking_price") or _member(resolver, got):
        return
    offered = [resolver.known(name) for name in given.names]
    if all(map(resolver.is_carried, offered)):
        buying = replace(action, verb="buy", word="buy", other=offered[-1])
        first, *rest = purchases(resolver, declaration, buying, [Phrase("", got.names)])
        if resolver.refusal(first) != "not_for_sale":
            yield from (Action("sell", each) for each in offered[:-1])
        yield from (first, *(replace(each, other=None) for each in rest))


def is_a_price(name: Words) -> bool:
    """A sum, and not just "cash"."""
    counted = name[0][0].isdecimal() or name[0] in ("a", "an") or number(name[0]) is not None
    return counted and (is_any(name, "money") or not name[1:])


def plainly(name: Words) -> str:
    """A name without its articles and numbers."""
    small = ("the", "a", "an", "some", "my", "our")
    return " ".join(word for word in name if word not in small and number(word) is None)


def _is_for_all(phrase: Phrase) -> bool:
    """As in "buy a torch each"."""
    return any(" ".join(name) in _FOR_ALL for name in phrase.names)


def _member(resolver: Resolver, phrase: Phrase) -> Actor | None:
    who = resolver.known(phrase.names[0])
    return who if isinstance(who, Actor) and who.ally else None


def _asked_for(resolver: Resolver, action: Action, name: Words) -> Action:
    """Its target is set only if what is named is on show."""
    count = resolver.wanted(name).count
    action = replace(
        action, text=action.text or plainly(name) or "it" * (action.verb == "buy"), count=count if count > 1 else 0
    )
    trial = resolver.as_target(action)
    shown = resolver.default(name, trial)[:1]
    offered = shown and resolver.is_sensible(trial(shown[0])) and not resolver.is_carried(shown[0])
    return trial(shown[0]) if offered else action


def _measured_out(resolver: Resolver, declaration: Declaration, ware: Action, days: int, apiece: bool) -> Action:
    if days and gist.mentions(declaration.rest, "day week"):  # "food for three days"
        return replace(ware, count=days, text=f"days of {ware.text}")
    if gist.mentions(ware.text, "week"):
        return replace(ware, count=ware.count * 7)
    return replace(ware, count=max(1, ware.count) * len(gear.porters(resolver.game))) if apiece else ware
