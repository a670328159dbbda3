"""A faction or a kind of creature, named in a condition or an effect, means all of it."""

import pytest
from playing import Play

WARREN = """
rooms.hall = { light = "bright", exits.north = "den" }
rooms.den.light = "bright"
factions.gang.name = "gang"
creatures.lookout = { kind = "goblin", in = "hall", attitude = "neutral" }
creatures.boss = { kind = "goblin", name = "boss", in = "den", faction = "gang", attitude = "neutral" }
things.bell = { in = "hall", on = { do = "ring", success = %s } }
"""


@pytest.mark.parametrize(
    ("when", "met"),
    [("goblin is gone", False), ("lookout is gone", True), ("lookout is gone and gang is in den", True)],
)
def test_a_condition_counts_those_not_yet_met(when, met):
    play = Play(WARREN % '{ remove = "lookout" }' + f'goals.done.when = "{when}"')
    play("ring bell")
    assert ("done" in play.state.goals) == met


@pytest.mark.parametrize("group", ["gang", "goblin"])
def test_an_effect_reaches_those_not_yet_met(group):
    assert "boss" not in Play(WARREN % f'{{ remove = "{group}" }}')("ring bell", "north").text
    play = Play(WARREN % f'{{ befriend = "{group}" }}')
    play("ring bell", "north")
    assert play.state.actors["boss"].attitude == "friendly"
