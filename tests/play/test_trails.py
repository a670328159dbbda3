"""A game with no save keeps few snapshots, and must go back as exactly as one that has them all."""

import random

import pytest
from hardening.promises import comparable
from playing import Play

from solo.gm.verbs.passing_time import Wait
from solo.play.session import Session
from solo.play.timeline import Trail
from solo.play.turns import as_json
from solo.playtest.runs import Runner, Trial
from solo.scenario.reading import load, shipped


def seen(session, line):
    turn = session.submit(line)
    return as_json(turn, session.game, session.choices()), comparable(session.game.state)


@pytest.mark.parametrize("name", shipped())
def test_undo_and_questions_come_out_the_same_with_a_save_and_without(name, tmp_path):
    scenario, dice, longest = load(name), random.Random(name), 0
    saved, unsaved = (Session.begin(scenario, 4, save=save, strict=True) for save in (tmp_path / "game.solo", None))
    played = []
    for line in Runner(Trial(scenario)).script(4)[1][:150]:
        played.append(line)
        back = dice.choice((1, 2, 7)) if dice.random() < 0.1 else 0
        for each in (line, f"undo {back}", *played[-back:], "why") if back else (line,):
            assert seen(unsaved, each) == seen(saved, each), each
            if isinstance(trail := unsaved.history[-1][1], Trail):
                longest = max(longest, trail.events)
    assert unsaved.journal == saved.journal
    assert longest > 10
    saved.close()


def test_a_fault_at_the_end_of_a_trail_takes_back_only_its_own_turn(monkeypatch):
    def broken(self, game, action):
        game.state.copper = 999
        raise ZeroDivisionError

    monkeypatch.setattr(Wait, "resolve", broken)
    play = Play(load("honest-pound"))
    play("examine waterskin", "drop crowbar", "examine crowbar")
    before = comparable(play.state)
    assert isinstance(play.session.history[-1][1], Trail)
    with pytest.raises(ZeroDivisionError):
        play("wait")
    assert comparable(play.state) == before
