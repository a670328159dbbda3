"""Tasks outside the Dark. There is no pool, but they take time all the same, so that a retry has its price."""

from solo.gm import pool
from solo.gm.town import resting
from solo.gm.wild import encounters, land, rounds
from solo.model.terms import HOUR, MOVE
from solo.rules.game import Game


def _linger(game: Game, moves: int) -> None:
    """Each hour of them uses up the day in town. In the Wild it comes off the round, and may bring an encounter."""
    journey = game.state.journey
    for _ in range(moves):
        if game.state.ending or not game.party:
            return
        rounds.pass_time(game, MOVE)
        journey.lingered = (journey.lingered + 1) % (HOUR // MOVE)
        if journey.lingered:
            continue
        game.emit("lingered", how=game.room.mode)
        if game.room.mode == "recuperation":
            resting.spend_days(game, 1)
            continue
        journey.marched += 1
        if journey.marched < land.ROUND_HOURS:
            encounters.check(game, moving=False)
        else:
            rounds.close(game)


pool.OUTSIDE.append(_linger)
