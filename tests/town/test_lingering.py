"""A task takes time wherever it is done."""

import pytest
from wild.lands import vale

from solo.model.terms import DAY, HOUR, MOVE, WATCH


def at(place):
    return vale(start=place, more=f'[things.stone]\nin = "{place}"\non = {{ do = "push", roll = "strength at 40" }}')


@pytest.mark.parametrize("place", ["ford", "abbey"])
def test_a_task_outside_the_dark_takes_a_move(place):
    play = at(place)
    play("push the stone", "search")
    assert play.state.seconds == 2 * MOVE


def test_an_hour_of_retries_in_the_wild_brings_an_encounter_check_and_comes_off_the_round():
    play = at("abbey")
    play(*["push the stone"] * 6)
    assert len(play.events("encounter_check", ever=True)) == 1 and play.state.seconds == HOUR
    play("camp")
    assert play.state.seconds == WATCH


def test_eight_hours_of_tasks_end_the_round():
    play = at("abbey")
    play(*["push the stone"] * 48)
    assert (play.state.journey.rounds, play.state.seconds) == (1, WATCH)


def test_six_tasks_use_up_a_day_in_town():
    play = at("ford")
    purse = play.state.copper
    play(*["push the stone"] * 6)
    assert play.state.seconds // DAY == 1 and play.state.copper == purse - 60
