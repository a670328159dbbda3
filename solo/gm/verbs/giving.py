"""Gifts, and showing things to creatures."""

from collections.abc import Iterator

from msgspec import structs

from solo import content
from solo.gm import creatures, powers, scope, tasks, topics, wanderers, words
from solo.gm.verb import Verb
from solo.gm.verbs import carrying, persuading, talking
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def would_like(game: Game, actor: Actor, thing: Thing) -> bool:
    wish, lists = topics.wish_of(game, actor), content.data("gm")
    return (
        words.mentions(wish, thing.name, *thing.aka)
        or (thing.value > 0 and words.mentions(wish, lists["riches"]))
        or ("food" in thing.tags and ("beast" in actor.stats.nature.tags or words.mentions(wish, lists["hunger"])))
    )


def welcome_gifts(game: Game, actor: Actor) -> Iterator[Action]:
    if actor.attitude != "friendly" and "greeted" in actor.memory:
        for id in actor.stats.nature.accepts:
            if gift := gear.find(game, id):
                yield Action("give", gift, actor)


class Give(Verb):
    """The target is the gift and `other` is who gets it. With no target, `count` is a sum in silver."""

    names = ("give", "show")
    carries_on = answers_danger = hands_over = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.target, Actor) and not isinstance(action.other, Actor):
            return structs.replace(action, target=action.other, other=action.target)
        if action.other is None and (found := talking.listener(game)):
            return structs.replace(action, other=found)
        if isinstance(action.other, Thing):
            return structs.replace(action, verb="put")
        senseless = getattr(action.other, "life", "") in ("dying", "stable")
        if senseless and action.verb == "give" and powers.is_a_cure(action.target):
            return structs.replace(action, verb="use", word="use")
        stranger = isinstance(action.other, Actor) and not action.other.ally
        if stranger and action.target is None and action.count:
            return structs.replace(action, verb="bribe", target=action.other, other=None)
        return None

    def check(self, game: Game, action: Action) -> None:
        if not isinstance(action.target, Thing):
            raise Refusal("needs_target" if action.target is None else "cannot", verb=action.verb, target=action.target)
        if not isinstance(action.other, Actor) or action.other.life == "dead":
            raise Refusal("nobody_to_give", thing=action.target)
        carrying.check_at_hand(game, action.target)

    def costs_action(self, game: Game, action: Action) -> bool:
        return not getattr(action.other, "ally", False)

    def resolve(self, game: Game, action: Action) -> None:
        thing, actor, giver = carrying.thing_of(action), action.other, tasks.doer(game, action)
        assert isinstance(actor, Actor)
        if not carrying.pick_up(game, thing, giver, implied=True):
            return
        if actor in wanderers.coming(game):
            wanderers.arrive(game, announce=False)
        accepted = any(gear.is_a(thing, id) for id in actor.stats.nature.accepts)
        liked = accepted or would_like(game, actor, thing)
        if action.verb == "show" and game.answered:
            return
        if action.verb == "show" and creatures.speaks(actor) and (topic := topics.topic_for(game, actor, thing.name)):
            topics.discuss(game, actor, topic)
        elif action.verb == "show":
            game.emit("gift", how="coveted" if liked else "shown", who=actor, thing=thing)
        elif actor.ally:
            gear.hand(game, thing.id, actor.id)
            game.emit("gift", how="overloads" if gear.is_full(actor) else "passed", who=actor, thing=thing)
        elif liked or game.answered:
            self._accept(game, actor, thing, accepted, liked)
        else:
            game.emit("gift", how="spurned", who=actor, thing=thing)
            game.failed, game.declined = True, bool(game.state.fight)  # so that the turn is not lost too

    def _accept(self, game: Game, actor: Actor, thing: Thing, accepted: bool, liked: bool) -> None:
        eaten = "food" in thing.tags and thing.kind
        gear.hand(game, thing.id, NOWHERE if eaten or actor.id in game.world.places else actor.id)
        if not game.answered:
            game.emit("gift", how="taken", who=actor, thing=thing)
        for each in creatures.band(game, actor) if liked else ():
            creatures.remember(each, "satisfied")
            creatures.things_have_changed(each)
        if accepted:
            creatures.set_attitude(game, creatures.band(game, actor), "friendly")
        elif liked and not game.answered:
            persuading.sway(game, Action("persuade", actor))

    def offers(self, game: Game) -> Iterator[Action]:
        for actor in scope.creatures_here(game):
            if actor.stats.nature.accepts:
                yield from welcome_gifts(game, actor)
