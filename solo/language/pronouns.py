"""What "it", "him", "her" and "them" mean."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from solo.gm import scope
from solo.language import naming
from solo.language.declarations import Words
from solo.language.lexicon import word_class
from solo.model.actions import Detail, Target
from solo.model.state import Actor
from solo.rules import gear
from solo.rules.game import Game

if TYPE_CHECKING:
    from solo.language.resolving import Resolver, Trial

EVERY = ("all", "every", "each", "both", "everything", "anything", "everyone", "everybody", "lot")
_PRONOUNS = {"it": "it", "this": "it", "that": "it", "one": "it", "them": "them", "these": "them", "those": "them"}
_PRONOUNS |= {"they": "them", "he": "he", "him": "he", "she": "she", "her": "she", "you": "you"}
_CALLED = {"it": ("he", "she"), "they": ("he", "she", "them")}
_VIOLENT = ("attack", "ambush", "shove", "grapple", "intimidate")


def pronoun_in(words: Words) -> str:
    """The pronoun that a phrase such as "that thing" or "all of them" comes down to, or ""."""
    if words[0] in ("these", "those") and words[1:] in (("things",), ("guys",), ("ones",)):
        return "them"
    if len(words) > 1 and words[0] in (*EVERY, "that", "this", "the"):
        words = words[-1:] if words[-1] in ("them", "those", "these", "one", "thing") else ()
    return _PRONOUNS.get("it" if words == ("thing",) else words[0], "") if len(words) == 1 else ""


def referents(resolver: "Resolver", pronoun: str, trial: "Trial") -> list[Target]:
    """What was last spoken of, if it suits the deed, or else a creature that does."""
    game, verb = resolver.game, resolver.verb
    creatures = [*scope.creatures_here(game), *scope.approaching(game)]
    recalled = _recalled(resolver, pronoun, creatures)
    sensible = [each for each in recalled if resolver.is_sensible(trial(each))]
    sensible.sort(key=lambda each: isinstance(each, Detail) and each.passing and verb != "examine")
    if verb == "read":
        sensible.sort(key=lambda each: not getattr(each, "writing", ""))
    several = pronoun == "them" and verb in word_class("plural")
    if sensible:
        return sensible if several else sensible[:1]
    if verb == "take" and pronoun in ("it", "them") and not game.foes:
        if len(loose := _loose(resolver, trial)) == (2 if several else 1):
            return loose  # "take them both"
        creatures = []
    if several and creatures and verb in ("examine", "listen", "smell"):
        return list(creatures)
    enemies = game.foes or scope.approaching(game)
    creatures.sort(key=lambda each: each not in enemies)
    if pronoun in ("he", "she"):
        dealing = verb in ("give", "show") and any(naming.key(each) in stands_for(game, "you") for each in creatures)
        people = [*creatures, *(game.party if verb in word_class("helping") and not dealing else ())]
        apt = [each for each in people if each.stats.nature.pronoun == pronoun and each is not resolver.doer]
        if not apt and verb == "take":
            return referents(resolver, "it", trial)  # a ship or a statue may be "her"
        creatures = apt[:1] + creatures
    elif not game.state.fight and (pronoun == "it" or several):
        creatures = [each for each in creatures if each.stats.nature.pronoun not in ("he", "she")]
    likely: list[Target] = [each for each in creatures if resolver.is_sensible(trial(each))]
    if likely and (pronoun != "it" or game.state.fight or not recalled) and not several:
        return likely[:1] if pronoun != "it" else resolver.one_of(likely)
    if verb in ("pick", "unlock", "disarm"):  # whatever was last spoken of, there may be only one thing to pick
        if len(apt_things := [each for each, _ in resolver.labelled if resolver.is_sensible(trial(each))]) == 1:
            return apt_things
    if recalled or likely:
        return (recalled or likely)[:1]
    return referents(resolver, "it", trial) if several else []


def _loose(resolver: "Resolver", trial: "Trial") -> list[Target]:
    return [each for each in scope.things_here(resolver.game) if resolver.is_sensible(trial(each))]


def _recalled(resolver: "Resolver", pronoun: str, creatures: list[Actor]) -> list[Target]:
    """What the pronoun last stood for, less whatever is gone or could not be meant with this verb."""
    game, verb = resolver.game, resolver.verb
    here = {naming.key(target): target for target, _ in resolver.labelled}
    found = (here.get(key) or _detail(game, key) for key in stands_for(game, pronoun))
    recalled = [each for each in found if each and each is not resolver.doer]
    if pronoun == "them" and (verb in word_class("personal") or creatures and verb == "question"):
        recalled = [each for each in recalled if each in (game.foes or creatures or game.party)]
    if game.foes and resolver.is_for_the_living():
        recalled = [each for each in recalled if not naming.is_dead(each)]
    if verb in _VIOLENT and (game.foes or game.state.danger):
        recalled = [each for each in recalled if isinstance(each, Actor)]  # not the flask that was thrown at it
    if (verb in _VIOLENT or verb in word_class("spoken")) and game.state.danger and pronoun in ("it", "them"):
        recalled = [each for each in recalled if each in scope.approaching(game)]
    if verb == "drink" or verb == "take" and pronoun in ("it", "them") and not game.foes:
        recalled = [each for each in recalled if not isinstance(each, Actor)]
    if pronoun == "it" and verb in ("give", "show"):
        recalled += _latest_find(game)
    if any(each.stats.nature.pronoun == pronoun != "it" for each in creatures):
        recalled = [each for each in recalled if isinstance(each, Actor)]
    if verb not in word_class("helping") and any(each.stats.nature.pronoun == pronoun for each in creatures):
        recalled = [each for each in recalled if not getattr(each, "ally", False)]
    return recalled


def _latest_find(game: Game) -> list[Target]:
    """The last of the scenario's own things that the party picked up, which stays "it" from room to room."""
    finds = (id for id in reversed(game.state.where) if id in game.world.scenario.things and gear.bearer(game, id))
    return [game.thing(id) for id in islice(finds, 1)]


def _detail(game: Game, key: str) -> Detail | None:
    kind, _, name = key.partition(":")
    return scope.mentioned(game, name) if kind == "Detail" else None


def stands_for(game: Game, pronoun: str) -> list[str]:
    """ "It", "him" and "her" do not follow the party through a door, and nor does "them" into company."""
    referents = game.state.referents
    if meaning := referents.get(pronoun):
        moved = referents.get("here", [game.state.room]) != [game.state.room]
        if moved and (pronoun in ("it", "he", "she") or pronoun == "them" and scope.creatures_here(game)):
            return []
    return meaning or []


def remember(game: Game, targets: Sequence[Target], others: Sequence[Target] = ()) -> None:
    """Give the pronouns their meanings: "it" is the last thing acted on, or failing that anything else involved."""
    referents = game.state.referents
    if referents.get("here") != (here := [game.state.room]):
        referents |= {"it": [], "he": [], "she": [], "them": stands_for(game, "them"), "here": here}
    it = []
    for each in (*targets[-1:], *others, *targets[-3:-1]) if others or len(targets) > 1 else targets:
        if type(each) is not Actor or each.stats.nature.pronoun == "it":
            it.append(naming.key(each))
    if it:
        aside = targets and type(targets[-1]) is Detail and targets[-1].passing
        referents["it"] = it + referents["it"][-2:] if aside else it  # a glance at its scratches is about the altar
    for group in (others, targets) if others else (targets,):
        if len(group) > 1 or group and group[0].name[-1:] == "s":
            referents["them"] = [naming.key(each) for each in group]
        for each in group:
            if type(each) is Actor:
                _remember_creature(referents, each)


def personify(game: Game, thing: Target) -> None:
    """A thing that has been spoken to may be "him" or "her"."""
    game.state.referents |= {"he": [naming.key(thing)], "she": [naming.key(thing)]}


def _remember_creature(referents: dict[str, list[str]], who: Actor) -> None:
    key, pronoun = naming.key(who), who.stats.nature.pronoun
    referents["you"] = referents.get("you", []) if who.ally else [key]
    for word in () if who.ally and pronoun == "it" else _CALLED.get(pronoun, (pronoun,)):
        referents[word] = [key]
