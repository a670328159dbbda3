"""Staying in camp, and going on again."""

import pytest
from wild.lands import hold_weather, vale

from solo.model.terms import HOUR


@pytest.fixture
def play(monkeypatch):
    """One hex out of Ford, with food."""
    hold_weather(monkeypatch)
    play = vale()
    play("buy 9 rations", "east")
    return play


@pytest.mark.parametrize(
    "line",
    ["keep going", "carry on", "press on", "resume the journey", "continue on our way", "push on through the night"],
)
def test_going_on_keeps_the_heading(play, line):
    play(line)
    assert play.events("travelled", how="leg", direction="east")


def test_going_on_takes_up_a_broken_journey(monkeypatch):
    hold_weather(monkeypatch)
    play = vale(rows=(" ".join(["road"] * 8),), abbey=(8, 1), wilds='[{ kind = "commoner", attitude = "neutral" }]')
    play.force(pool="danger")("travel to the abbey")
    assert play.state.room != "abbey"
    play.force(pool="nothing")("keep going")
    assert play.state.room == "abbey"
    play.force(pool="nothing")("keep going")
    assert play.state.room == "porch"


def test_with_no_journey_in_hand_the_gm_asks_where():
    play = vale()
    play("keep going")
    assert play.events("refused", how="where_to")


@pytest.mark.parametrize(
    ("line", "hours"),
    [
        ("camp for two days", 48),
        ("rest for 16 hours", 16),
        ("sleep two nights", 32),
        ("camp for the night", 8),
        ("camp until morning", 24),
    ],
)
def test_a_camp_lasts_as_long_as_was_said(play, line, hours):
    play(line)
    assert play.state.seconds == hours * HOUR


def test_hunger_cuts_a_stay_short(monkeypatch):
    hold_weather(monkeypatch)
    play = vale()
    play("east", "drop all rations", "camp for a week")
    assert play.events("camped", how="cut_short")
    assert len(play.events("meal", how="hungry")) == 1


def test_a_storm_is_waited_out(monkeypatch):
    play = vale()
    play("buy 9 rations", "east")
    play.state.journey.weather = 5
    monkeypatch.setattr("solo.gm.wild.rounds.shift_weather", lambda game: ease(game.state.journey))
    play.keep()("wait out the storm")
    assert (play.state.journey.weather, play.state.seconds) == (3, 16 * HOUR)


def ease(journey):
    journey.weather -= 1
    return 1


def test_pitching_the_tent_and_turning_in_is_one_camp_with_a_watch(play):
    play("we make camp and turn in; Berrin takes first watch")
    assert [each["type"] for each in play.turn.events if each["type"] in ("duty", "camped")] == ["duty", "camped"]


@pytest.mark.parametrize(("line", "minutes"), [("wait an hour and a half", 90), ("wait 1 hour 20 minutes", 80)])
def test_a_wait_may_be_given_in_parts(line, minutes):
    play = vale()
    play(line)
    assert play.state.seconds == minutes * 60


def test_exits_in_the_open_say_where_one_can_travel(play):
    assert "Ruined Abbey" in play("exits").text


def test_the_oracle_conjures_no_wolves(play):
    play("very likely: any wolves around?")
    assert play.events("answered", how="no_company")
