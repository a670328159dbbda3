"""What every task has in common: who does it, its manner, its move and its noise."""

from collections.abc import Sequence
from typing import Any

from solo.gm import words
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import Check
from solo.rules import characters, harm, rolls, senses
from solo.rules.game import Game

MOVES_BETWEEN_INVOCATIONS = 6


def doer(game: Game, action: Action | None, check: Check | None = None) -> Actor:
    """Whoever the player named, or whose turn it is, or else whoever is best suited."""
    if action and action.actor:
        return action.actor
    if (fight := game.state.fight) and fight.acting:
        return game.state.actors[fight.acting]
    return rolls.best_suited(game, check) if check else game.hero


def order_to_hold(game: Game, action: Action) -> None:
    """A companion who is told to wait or defend goes on doing so until told otherwise."""
    if action.actor and action.actor is not game.hero:
        action.actor.order = "hold"


def need_sight(game: Game) -> None:
    if not senses.party_sight(game):
        raise Refusal("too_dark")


def need_air(game: Game) -> None:
    if game.room.water == "submerged" and any(harm.breath_limit(member) for member in game.party):
        raise Refusal("underwater")


def spend_move(game: Game, action: Action | None = None) -> None:
    """Make the deed in hand a task: one move however many rolls it needs, and more if done with care."""
    if game.tasked or game.state.fight:
        return
    game.tasked = True
    if game.state.free_tasks:
        game.state.free_tasks -= 1
        game.emit("second_action")
    else:
        game.owed_moves += 1
    if action:
        mind_manner(game, action)


def mind_manner(game: Game, action: Action) -> None:
    if action.manner == "quickly":
        game.noisy |= not doer(game, action).stats.perks.quiet
    elif action.manner:
        game.owed_moves += 1
        game.emit("manner", how=action.manner)


def make_noise(game: Game, action: Action | None, actor: Actor) -> None:
    if action and action.manner == "quietly":
        spend_move(game, action)
    elif not actor.stats.perks.quiet:
        game.noisy = True


def attempt(
    game: Game,
    action: Action,
    check: Check,
    purpose: str = "",
    *,
    mighty: Sequence[str] = (),
    weak: Sequence[str] = (),
    stakes: bool = False,
) -> tuple[Actor, bool]:
    """A task that needs a roll: who made it, and whether it worked."""
    actor, edges = prepare(game, action, check, mighty, weak)
    succeeded = rolls.passes(game, actor, check, purpose, stakes=stakes, **edges)
    game.failed = not succeeded
    return actor, succeeded


def prepare(
    game: Game, action: Action, check: Check, mighty: Sequence[str] = (), weak: Sequence[str] = ()
) -> tuple[Actor, dict[str, Any]]:
    """Spend a task's move, and give its roller with all that makes the roll mighty, weak or skilled."""
    spend_move(game, action)
    actor = game.roller = doer(game, action, check)
    if action.manner == "carefully" and not game.state.fight:
        mighty = (*mighty, "care")
    if trait := _trait_against(game, actor):
        weak = (*weak, trait)
    return actor, {"mighty": mighty, "weak": weak, "skill": _named_skill(game, actor, action, check)}


def _trait_against(game: Game, actor: Actor) -> str:
    """Now and then the GM turns a trait against an uninspired character, who is inspired in return."""
    state = game.state
    if actor.inspired or not actor.sheet or not game.world.scenario.pool or state.stressed:
        return ""
    if state.moves < state.invoked_at + MOVES_BETWEEN_INVOCATIONS or not state.chance.chance(1, 4):
        return ""
    state.invoked_at = state.moves
    trait = state.chance.pick(game.room.traits or characters.traits(actor.sheet, game.world) or ("Bad Luck",))
    game.emit("trait_invoked", how="place" if game.room.traits else "character", who=actor, trait=trait)
    rolls.inspire(game, actor, "trait")
    return trait


def _named_skill(game: Game, actor: Actor, action: Action, check: Check) -> str:
    """A skill that the player named fits if its tags do, or if its words have to do with the deed or the place."""
    if not (action.skill and actor.sheet):
        return ""
    skills = (*game.world.classes[actor.sheet.first_class].skills, *actor.sheet.skills)
    deed = (action.word, action.text, getattr(action.target, "name", ""), game.room.name, *check.tags)
    for skill in skills:
        if words.mentions(action.skill, skill) and (
            set(characters.skill_tags(skill)) & set(check.tags) or words.mentions(skill, *deed)
        ):
            return skill.replace("-", " ")
    return ""
