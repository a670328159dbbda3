"""Foes that break and run."""

import pytest
from playing import Play

from solo.gm import creatures
from solo.gm.combat import morale

DEN = """
[rooms.den]
light = "bright"
entrance = true
exits.north = "burrow"
[rooms.burrow]
light = "bright"
[creatures.thief]
in = "den"
kind = "thief"
attitude = "neutral"
"""
HEATH = f"""
start = "heath"
region = {{ map = ["moor"], sites.heath = {{ hex = [1, 1], leads_to = "den" }} }}
{DEN.replace('in = "den"', 'in = "heath"')}
"""


def routed(toml=DEN, seed=1):
    play = Play(toml, seed=seed)
    morale.give_up(play.game, play.state.actors["thief"])
    play.state.lucky = True
    return play.keep()


@pytest.mark.parametrize(
    "line",
    ["Let's chase that thief", "after him!", "catch him", "stop that thief", "don't let him get away", "give chase"],
)
def test_a_foe_that_ran_can_be_run_down_and_questioned(line):
    play = routed()
    play(line)
    assert play.state.room == play.state.actors["thief"].place == "burrow"
    play("talk to the thief")
    assert play.events("reply", how="beaten")


def test_a_failed_chase_loses_it_for_good():
    for seed in range(30):
        play = routed(seed=seed)
        play.state.lucky = False
        play.keep()("chase him")
        if play.events("bolted", how="lost"):
            break
    assert play.state.room == "burrow"
    assert not creatures.here(play.game)
    assert play("chase him").status == "refused"


def test_running_off_takes_no_dice():
    play = Play(DEN)
    streams = [play.state.rolls, play.state.chance, play.state.tension]
    before = [each.state for each in streams]
    morale.give_up(play.game, play.state.actors["thief"])
    assert [each.state for each in streams] == before


def test_a_foe_that_is_not_chased_is_not_met_again():
    play = routed()
    play("north")
    assert not creatures.here(play.game)


def test_the_trail_goes_cold():
    play = routed()
    assert "follow thief" in play.session.choices()
    play("wait", "wait", "wait", "chase the thief")
    assert play.turn.status == "refused"
    assert play.state.room == "den"


def test_other_deeds_cannot_reach_it():
    play = routed()
    play("attack the thief")
    assert play.events("refused", how="ran_off")


def test_a_chase_under_the_sky_needs_no_exit():
    play = routed(HEATH)
    play("after him!")
    assert [each.id for each in creatures.here(play.game)] == ["thief"]


def test_a_prisoner_is_tied_up_without_a_fight():
    play = routed()
    play("chase him", "tie him up")
    assert play.events("harmless")


def test_a_beast_does_not_run_through_a_shut_door():
    shut = DEN.replace('exits.north = "burrow"', 'exits.north = { to = "burrow", door = "door" }\nexits.west = "hole"')
    play = routed(shut.replace('kind = "thief"', 'kind = "wolf"') + "[rooms.hole]")
    assert play.state.actors["thief"].trail == "west"
