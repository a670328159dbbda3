"""Waiting and resting."""

import math
from collections.abc import Iterator

from solo.gm import conjured, pool, powers, tasks, traps, wanderers
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.terms import MOVE, UNTIL_REST
from solo.rules import conditions, harm, party
from solo.rules.game import Game

MOVES_OF_REST = 2
MINUTES_A_MOVE = MOVE // 60


def _is_interrupted(game: Game, room: str) -> bool:
    state = game.state
    return bool(state.fight or state.danger or state.ending) or state.room != room or not game.standing()


class Wait(Verb):
    names = ("wait",)
    answers_danger = carries_on = True

    def check(self, game: Game, action: Action) -> None:
        if not game.state.fight:
            tasks.need_air(game)

    def resolve(self, game: Game, action: Action) -> None:
        if game.state.fight:
            actor = tasks.doer(game, action)
            tasks.order_to_hold(game, action)
            game.emit("waited", how="turn", who=actor)
        elif game.state.danger:
            wanderers.arrive(game)
        elif action.count > MINUTES_A_MOVE and game.mode == "dark":
            self._sit_tight(game, action.count)
        else:
            game.emit("waited", how="move")
            tasks.spend_move(game)

    def _sit_tight(self, game: Game, minutes: int) -> None:
        """A long wait lasts an hour at most, and ends at the first sign of trouble."""
        room, moves = game.state.room, math.ceil(minutes / MINUTES_A_MOVE)
        game.emit("waited", how="hour" if moves > pool.FULL else "long", minutes=moves * MINUTES_A_MOVE)
        for _ in range(min(pool.FULL, moves) - 1):
            was_stressed = game.state.stressed
            pool.pass_move(game)
            if _is_interrupted(game, room) or game.state.stressed != was_stressed:
                if not game.state.ending:
                    game.emit("waited", how="broken")
                return
        tasks.spend_move(game)

    def offers(self, game: Game) -> Iterator[Action]:
        if game.mode == "dark":
            yield Action("wait")


class Rest(Verb):
    names = ("rest", "camp")
    modes = ("dark",)
    carries_on = True

    def check(self, game: Game, action: Action) -> None:
        tasks.need_air(game)
        if game.state.danger:
            raise Refusal("no_time")

    def resolve(self, game: Game, action: Action) -> None:
        state, room = game.state, game.state.room
        game.emit("rested", how="begun")
        traps.disturb(game, game.hero)
        state.free_step = True
        for _ in range(MOVES_OF_REST):
            if not _is_interrupted(game, room):
                pool.pass_move(game)
        if _is_interrupted(game, room):
            game.failed = True
            if not state.ending:
                game.emit("rested", how="broken")
            return
        game.emit("rested", how="done")
        party.set_stress(game, False)
        conjured.outlast(game, UNTIL_REST)
        unmended = [each for each in game.standing() if harm.is_worth_a_hit_die(each) and not harm.hit_dice_left(each)]
        for member in game.standing():
            powers.recover(game, member)
            conditions.expire(game, member, UNTIL_REST)
            # Up to half the hit dice, and none on a scratch.
            for _ in range(member.stats.scores["renown"]):
                if harm.is_worth_a_hit_die(member):
                    harm.spend_hit_die(game, member)
        if unmended:
            game.emit("rested", how="unmended", who=unmended)

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.stressed or any(member.hp < member.stats.max_hp or member.used for member in game.party):
            yield Action("rest")
