"""Spending inspiration through a trait, and passing it on. Rerolls are in `solo.rules.rolls`."""

import re
from collections.abc import Iterator

from msgspec import structs

from solo import content
from solo.gm import lore, oracle, tasks, words
from solo.gm.combat import tactics
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.rules import characters, conditions, rolls
from solo.rules.game import Game

SECOND_ACTION = "a second action"


def _element(action: Action) -> str:
    """What is wished for: "a lost miner" in "a lost miner who knows these tunnels"."""
    return re.split(r"\b(?:who|whose|where)\b", action.text)[0] or action.text


class Invoke(Verb):
    """`skill` names the trait, and `text` what it is for: a second action, or else a temporary element."""

    names = ("invoke",)
    brief = answers_danger = True

    def _invoker(self, game: Game, action: Action) -> Actor:
        first = tasks.doer(game, action)
        inspired = [each for each in ([first] if action.actor else (first, *game.standing())) if each.inspired]
        if not inspired:
            raise Refusal("not_inspired", who=first)
        if not action.skill:
            return inspired[0]
        named = (
            each
            for each in inspired
            if each.sheet and words.mentions(action.skill, *characters.traits(each.sheet, game.world))
        )
        return next(named, inspired[0])

    def _is_second_action(self, action: Action) -> bool:
        return not words.keywords(action.text) or words.includes(action.text, content.data("gm")["second_action"])

    def check(self, game: Game, action: Action) -> Actor:
        invoker = self._invoker(game, action)
        if not self._is_second_action(action):
            if game.state.element_used:
                raise Refusal("element_used")
            if oracle.is_forbidden(_element(action)):
                raise Refusal("element_too_much")
        return invoker

    def resolve(self, game: Game, action: Action) -> None:
        state, actor = game.state, tasks.doer(game, action)
        actor.inspired = False
        trait = rolls.trait_in(game, actor, action.skill or action.text)
        if self._is_second_action(action):
            game.emit("inspiration_spent", how="action", who=actor, trait=trait)
            if state.fight and (actor is game.hero or actor.steered):
                state.fight.actions += 1
            elif state.fight:
                tactics.take_action(game, actor)
            else:
                state.free_tasks += 1
            return
        state.element_used = True
        element = oracle.conjure(game, _element(action))
        if informs := words.mentions(action.text, content.data("gm")["informants"]):
            game.state.made[element.id] = element = structs.replace(element, fixed=True)
            game.forget()
        state.fading.append(element.id)
        game.emit("inspiration_spent", how="element", who=actor, trait=trait, thing=element)
        if informs:
            lore.tell_rumour(game)
        for member in game.standing():
            conditions.impose(game, member, "edge", "scene")

    def offers(self, game: Game) -> Iterator[Action]:
        if not game.state.danger and tasks.doer(game, None).inspired:
            yield Action("invoke", text=SECOND_ACTION)


class Inspire(Verb):
    """Whoever has just rolled a 1 chooses who is inspired."""

    names = ("inspire",)
    takes = (Actor,)
    needs_target = passive = True

    def check(self, game: Game, action: Action) -> None:
        giver = game.state.actors.get(game.state.newly_inspired)
        if not giver or not giver.inspired:
            raise Refusal("nothing_to_pass")
        if not isinstance(action.target, Actor) or action.target not in game.party or not action.target.sheet:
            raise Refusal("not_yours", who=action.target)
        if action.target.inspired:
            raise Refusal("already_inspired", who=action.target)

    def resolve(self, game: Game, action: Action) -> None:
        assert isinstance(action.target, Actor)
        game.state.actors[game.state.newly_inspired].inspired = False
        rolls.inspire(game, action.target, "given")
