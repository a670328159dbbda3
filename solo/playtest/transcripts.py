"""One bot's game, typed into a real session so that it can be read."""

from typing import Any

from solo.play.session import Session
from solo.playtest.runs import Runner, Trial


def transcript(trial: Trial, seed: int) -> dict[str, Any]:
    mind, lines = Runner(trial).script(seed)
    session = Session.begin(trial.scenario, seed, trial.age, trial.party, strict=True)
    turns = [{"input": turn.input, "text": turn.text} for turn in (session.opening, *map(session.submit, lines))]
    state = session.game.state
    end = {"outcome": state.ending or "stuck", "stuck": mind.stuck or None, "room": state.room, "moves": state.moves}
    return {"seed": seed, **end, "turns": turns}
