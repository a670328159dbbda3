"""What a deed needs in hand is picked up first, as a deed of its own that a trap or a writer may answer."""

from solo.gm.verb import VERBS
from solo.model.actions import Action
from solo.model.things import Thing
from solo.rules import gear
from solo.rules.game import Game


def first_steps(game: Game, action: Action) -> list[Action]:
    verb = VERBS[game.mode].get(action.verb)
    thing = verb.in_hand(action) if verb else None
    lying_here = isinstance(thing, Thing) and not thing.fixed and not gear.bearer(game, thing.id)
    return [Action("take", thing, actor=action.actor)] if lying_here else []
