"""The tension pool: a die a move, rolled on the hour and whenever the party makes a noise."""

from collections.abc import Callable, Sequence
from math import comb

from solo.gm import age, effects, flames, lore, scope, triggers, wanderers
from solo.gm.effects.cause import Cause
from solo.model.terms import MOVE
from solo.rules import conditions, harm
from solo.rules.game import Game

FULL = 6
RESULTS = ("nothing", "stress", "danger", "encounter", "setback", "setback", "setback")
"""By the number of dice that show 1 or 2."""
OUTSIDE: list[Callable[[Game, int], None]] = []
"""Called with the moves that a deed took outside the Dark, where the other modes keep the time."""


def settle(game: Game) -> None:
    """Pay what the deed in hand has run up: its moves, and then its noise."""
    state = game.state
    if game.room.mode != "dark":
        moves, game.owed_moves, game.noisy = game.owed_moves, 0, False
        for pay in OUTSIDE:
            pay(game, moves)
        return
    while game.owed_moves and not state.ending and game.party:
        game.owed_moves -= 1
        noisy = game.noisy and not game.owed_moves
        game.noisy &= not noisy
        pass_move(game, noisy)
    if game.noisy and not state.ending and game.party:
        game.noisy = False
        state.sneaking = False
        if game.world.scenario.pool:
            roll(game, "noise", max(1, state.pool))


def pass_move(game: Game, noisy: bool = False) -> None:
    state, tense = game.state, game.world.scenario.pool
    state.moves += 1
    state.seconds += MOVE - state.fight_seconds % MOVE
    state.fight_seconds = 0
    for member in game.party:
        if member.conditions:
            conditions.expire(game, member)
        if member.life == "stable" and not state.fight:
            harm.heal(game, member, 1)
    for actor in scope.creatures_here(game):
        if actor.conditions:
            conditions.expire(game, actor)
    if noisy:
        state.sneaking = False
    hour = state.pool + 1 == FULL if tense else state.moves % FULL == 0
    if tense:
        state.pool += 1
        game.emit("die_added", pool=state.pool)
        flames.burn(game)
    triggers.at_moment(game, "move")
    if hour:
        state.pool = 0
        age.on_the_hour(game)
        triggers.at_moment(game, "hour")
    if tense and (hour or noisy) and not state.ending and game.party:
        roll(game, "hour" if hour else "noise", FULL if hour else state.pool)


def result_of(dice: Sequence[int]) -> str:
    return RESULTS[dice.count(1) + dice.count(2)]


def odds(size: int) -> dict[str, int]:
    """The ways to each result, out of 3 ** size: a die has one third of its faces that count, and two that do not."""
    ways = dict.fromkeys(RESULTS, 0)
    for counted in range(size + 1):
        ways[RESULTS[counted]] += comb(size, counted) * 2 ** (size - counted)
    return ways


def roll(game: Game, cause: str, size: int) -> None:
    state = game.state
    die = state.tension.die
    dice = [die(6) for _ in range(size)]
    result = state.forced_pool or ("nothing" if state.lucky else result_of(dice))
    state.forced_pool = ""
    state.tally.pool[result] = state.tally.pool.get(result, 0) + 1
    game.emit("pool_rolled", cause=cause, dice=dice, result=result)
    if cause == "noise":
        triggers.at_moment(game, "noise")
    if result == "nothing":
        result = "danger" if age.forces_encounter(game) else ""
    if result == "stress":
        lore.omen(game)
        game.emit("stress", how="still" if state.stressed else "gained")
        state.stressed = True
    elif result and (game.room.safe or game.room.water == "submerged" and result != "setback"):
        game.emit("passed_by")
        return
    elif result == "setback":
        game.failed = True
        effects.roll_table(game, "setbacks", Cause(game.hero, game.standing(), name="a setback"))
    elif result:
        wanderers.come(game, sudden=result == "encounter")
    if result:
        triggers.at_moment(game, result)
