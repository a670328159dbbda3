"""Whole campaigns, by typed commands."""

import pytest
from wild.lands import vale

from solo.dice.stream import stream

CHOIR = """
[creatures.rats]
in = "choir"
kind = "giant-rat"
count = 2
morale = 12
[things.chalice]
in = "choir"
value = 100
"""


def test_a_party_sets_out_delves_comes_home_grows_and_goes_again():
    play = vale(more=CHOIR, pool=True)
    modes = []

    def do(*lines):
        for line in lines:
            assert play(line).status == "done", play.turn.text
            modes.append(play.game.mode)

    do("restock", "travel to the abbey", "camp", "enter the abbey", "go north")
    for _ in range(20):
        if play.game.mode == "combat":
            do("attack")
    do("take the chalice", "leave the dungeon", "travel to Ford", "rest", "invest the chalice")
    play("level up", "yes", "yes", "yes")
    assert list(dict.fromkeys(modes)) == ["recuperation", "wild", "dark", "combat"]
    assert play.game.hero.sheet.level == 2
    do("travel to the abbey", "go in", "go north")
    assert (play.state.room, play.game.mode) == ("choir", "dark") and "chalice" not in play.turn.text


@pytest.mark.parametrize("seed", range(4))
def test_every_offered_choice_is_accepted_when_typed(seed):
    play = vale(
        rows=["farmland forest hills", "marsh lake moor", "desert river coast"],
        abbey=(3, 1),
        wilds="",
        more=CHOIR + "[towns.weir]\nhex = [1, 3]\n[region.sites.mill]\nhex = [2, 1]\nhidden = 8",
        seed=seed,
    )
    dice = stream(seed, "choices")
    for _ in range(120):
        if not (choices := play.session.choices()):
            break
        line = dice.pick(choices)
        assert play(line).status in ("done", "asks"), (line, play.turn.text)
        assert play.state.copper >= 0
    assert play.state.journey.rounds
