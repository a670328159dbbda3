"""What a power brings only for a time: summoned creatures, and gifts."""

from solo.gm import creatures, scope
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def outlast(game: Game, moment: int) -> None:
    """Time is up for whatever lasts until this moment, such as a rest."""
    for member in game.party:
        if member.summoned and member.summoned.until == moment:
            member.summoned.until = 0
    for id, until in game.state.gifts.items():
        if until == moment:
            game.state.gifts[id] = 0


def dismiss_summoned(game: Game) -> None:
    for actor in (*game.party, *game.foes):
        if actor.summoned and 0 <= actor.summoned.until <= game.state.seconds and actor.place != NOWHERE:
            game.emit("vanished", who=actor)
            creatures.drop_everything(game, actor)
            creatures.move(game, actor, NOWHERE)


def recall_gifts(game: Game) -> None:
    state = game.state
    for id in [id for id, until in state.gifts.items() if 0 <= until <= state.seconds]:
        del state.gifts[id]
        if scope.is_at_hand(game, thing := game.thing(id)):
            game.emit("faded", thing=thing)
        for each in list(game.contents(thing)):
            gear.hand(game, each.id, game.holder_of(id))
        gear.hand(game, id, NOWHERE)
