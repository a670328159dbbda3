"""Deeds that name what is not there."""

import pytest
from gm.parlour import PARLOUR
from playing import Play


@pytest.fixture
def play():
    return Play(PARLOUR)


@pytest.mark.parametrize(
    "line", ["I put up the bunting", "I put up some bunting", "I sit on the sofa", "I juggle three apples"]
)
def test_what_a_deed_handles_must_be_there(play, line):
    play(line)
    assert play.events("refused", how="not_seen")


@pytest.mark.parametrize(
    "line",
    ["I hum the national anthem", "I do the hokey cokey", "I adjust my hat", "I curse the Duke", "I sit on the floor"],
)
def test_what_is_sung_named_or_worn_need_not_be(play, line):
    play(line)
    assert play.events("harmless")


@pytest.mark.parametrize("line", ["tend our wounds", "patch ourselves up", "bandage Jory's arm", "tend to the wounded"])
def test_wounds_stand_for_whoever_has_them(play, line):
    play(line)
    assert play.events("refused", how="unhurt")
    play.game.party[1].hp = 1
    play.keep()(line)
    assert play.game.party[1].hp > 1


def test_wounds_need_a_rest_if_nobody_can_heal():
    play = Play(party=["warrior", "rogue"])
    play.game.party[1].hp = 1
    play.keep()("tend our wounds")
    assert play.events("refused", how="no_remedy")


@pytest.mark.parametrize("line", ["dorp a torch", "drop a torhc"])
def test_a_slip_that_was_agreed_to_is_not_queried_again(play, line):
    assert play(line).status == "asks"
    play("yes", "again")
    assert len(play.events("dropped", ever=True)) == 2
