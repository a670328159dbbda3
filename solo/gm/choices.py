"""What the party could sensibly do now. Completion, hints and bots all draw on this."""

from collections.abc import Iterator
from functools import cache

from solo import content
from solo.gm import scope, triggers
from solo.gm.step import is_possible
from solo.gm.verb import VERBS, Verb
from solo.model.actions import Action
from solo.model.things import Thing
from solo.rules.game import Game


def choices(game: Game) -> list[Action]:
    """Actions that the GM would accept, built only from what the party knows."""
    if game.state.ending:
        return []
    verbs = _verbs_in_order(game.mode)
    if game.state.danger:
        offered = [action for verb in verbs if verb.answers_danger for action in verb.offers(game)]
    else:
        offered = [*(action for verb in verbs for action in verb.offers(game)), *authored(game, scope.view(game))]
    possible: dict[object, Action] = {}
    for action in offered:
        if (likeness := _likeness(action)) not in possible and is_possible(game, action):
            possible[likeness] = action
    return list(possible.values()) or [Action("look")]


@cache
def _verbs_in_order(mode: str) -> list[Verb]:
    """The order in which they register is an accident of imports."""
    verbs, order = VERBS[mode], content.data("gm")["offered"].split()
    return list(dict.fromkeys(verbs[name] for name in (*order, *verbs) if name in verbs))


def _likeness(action: Action) -> object:
    """The same for one deed done to like items, so that five potions make one choice."""
    thing = action.target
    if isinstance(thing, Thing) and thing.kind and not (thing.container or thing.on) and action.verb != "examine":
        return action.verb, action.word, thing.kind, thing.name, id(action.other)
    return id(action)


def authored(game: Game, here: scope.View) -> Iterator[Action]:
    """A writer's deed is offered only once its thing has been examined, or its room searched."""
    state = game.state
    if state.room in state.searched:
        yield from triggers.offers(game, game.room)
        yield from triggers.offers(game, None)
    for each in scope.scripted(game, here):
        if each.id in state.examined:
            yield from triggers.offers(game, each)
