"""Plays one game with one bot."""

from collections.abc import Callable

from solo.gm.step import step
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.playtest.bots import delving, fighting, referee, travelling
from solo.playtest.bots.mind import Mind, Plan
from solo.rules.game import Game

STEPS_A_ROOM = 150
MOST_DITHERING = 40  # plans in a row that come to nothing


def play(mind: Mind, resolve: Callable[[Game, Action], None] = step) -> int:
    """Play until an ending, or until `mind.stuck` says why not, and return the number of steps.

    `resolve` stands in for the GM's step, for whoever wants to watch.
    """
    game = mind.game
    state, tally = game.state, game.state.tally
    steps = dithering = 0
    mind.party_size, mind.dungeon = len(game.party), game.world.start
    most_steps = STEPS_A_ROOM * (len(game.world.places) + 10)
    while not (state.ending or mind.stuck):
        calm = not (state.fight or state.danger)
        before, fights, mind.busy = steps, tally.fights, False
        for action in _plan(mind):
            room, told = state.room, len(game.events)
            try:
                resolve(game, action)
            except Refusal:
                mind.refused = action
                continue
            steps += 1
            # Anything unforeseen may have changed what is in view, so the plan is made afresh.
            if game.answered or game.effects_done:
                mind.learn_from(action, game.events[told:] if calm else ())
                break
            if not calm or state.danger or tally.fights != fights or state.ending:
                break
            if state.room != room and action.verb != "go":
                break
        dithering = 0 if steps > before else dithering + 1
        if steps > most_steps or (dithering > MOST_DITHERING and not calm):
            mind.stuck = "endless"
        elif dithering and calm and (dithering > MOST_DITHERING or not mind.busy):
            dithering = 0
            mind.patience += 1
            mind.giving_up = not referee.has_unfinished_business(game)
            if not mind.giving_up and referee.is_hopeless(mind):
                mind.stuck = referee.diagnosis(mind)
    return steps


def _plan(mind: Mind) -> Plan:
    state = mind.game.state
    if state.fight:
        return fighting.take_turn(mind)
    if state.danger:
        return fighting.face_danger(mind)
    if mind.giving_up:
        return iter((Action("retire"),))
    return delving.delve(mind) if mind.game.room.mode == "dark" else travelling.journey(mind)
