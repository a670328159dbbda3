"""What a deed needs in hand is picked up first, as a deed of its own that a trap or a writer may answer."""

from solo.gm.verb import VERBS
from solo.model.actions import Action, Target
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import gear
from solo.rules.game import Game


def first_steps(game: Game, action: Action) -> list[Action]:
    verb = VERBS[game.mode].get(action.verb)
    first = verb and taking(game, verb.in_hand(action), action.actor)
    return [first] if first else []


def taking(game: Game, thing: Target | None, actor: Actor | None) -> Action | None:
    """The step that brings a thing to hand, if it is lying here."""
    lying_here = isinstance(thing, Thing) and not thing.fixed and not gear.bearer(game, thing.id)
    return Action("take", thing, actor=actor) if lying_here else None
