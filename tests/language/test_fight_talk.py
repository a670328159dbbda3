"""How blows, targets and questions are put in a fight."""

import pytest
from gm.parlour import hows
from playing import Play

AMBUSH = """
[rooms.cellar]
light = "bright"
entrance = true
text = "A table stands by a pit of mud."
[creatures.gang]
in = "cellar"
kind = "zombie"
count = 3
attitude = "hostile"
"""


@pytest.fixture
def play():
    play = Play(AMBUSH, party=["warrior"])
    assert [foe.name for foe in play.game.foes] == ["scarred zombie", "gaunt zombie", "ragged zombie"]
    return play


def struck(play):
    return next(each["target"].name for each in play.events("attack") if each["who"].ally)


@pytest.mark.parametrize(
    "line",
    [
        "swing my sword at the gaunt one",
        "bring my sword down on the gaunt zombie",
        "I vault the table and stab the gaunt one",
        "hit the gaunt one with the flat of my blade",
        "hit the gaunt zombie's legs",
        "attack the second one",
    ],
)
def test_the_blow_falls_on_whom_it_was_meant_for(play, line):
    play(line)
    assert struck(play) == "gaunt zombie"


def test_the_weakest_and_the_strongest_go_by_hit_points(play):
    play.game.foes[2].hp -= 1
    play.game.foes[0].hp -= 3
    play.keep()("attack the strongest")
    assert struck(play) == "gaunt zombie"
    play("undo", "attack the weakest")
    assert struck(play) == "scarred zombie"


@pytest.mark.parametrize("line", ["die, you brute!", "take that!", "attack the nearest"])
def test_any_foe_will_do_for_a_war_cry(play, line):
    play(line)
    assert struck(play)


@pytest.mark.parametrize(
    "line", ["shove one into the boiling mud", "flip the table", "kick mud in the gaunt one's face"]
)
def test_scenery_that_is_turned_on_a_foe_gets_a_ruling(play, line):
    play(line)
    assert play.events("ruling")


@pytest.mark.parametrize("line", ["what are my odds of hitting?", "what's their armor?"])
def test_the_odds_of_a_blow_are_the_real_ones(play, line):
    play(line)
    least = play.events("answered", how="to_hit")[0]["least"]
    for d20, hits in ((least, True), (least - 1, False)):
        play.force(d20=d20)("attack")
        assert next(each for each in play.events("attack") if each["who"].ally)["success"] == hits
        play("undo")


@pytest.mark.parametrize("line", ["are they poisonous?", "would fire hurt them?", "can they climb?"])
def test_what_a_foe_can_do_is_lore(play, line):
    play(line)
    assert play.events("recalled")


def test_a_band_with_no_leader(play):
    play("which one's the boss?")
    assert hows(play) == [("answered", "no_leader")]


def test_a_threat_need_not_be_the_first_sentence():
    play = Play(AMBUSH.replace("zombie", "bandit"), party=["warrior"])
    play("Look at you all. Throw down your weapons!")
    assert play.events("roll", purpose="intimidate")


@pytest.mark.parametrize(
    ("answer", "rerolled"), [("use it", True), ("spend it", True), ("don't use it", False), ("save it", False)]
)
def test_an_offer_to_reroll_is_answered_in_its_own_words(play, answer, rerolled):
    play.game.hero.inspired = True
    assert play.force(d20=2)("flee").status == "asks"
    play(answer)
    assert bool(play.events("roll", rerolled=True)) == rerolled


def test_a_word_for_a_result_is_no_name_by_itself(play):
    assert play("take open it").status == "refused"


def test_a_weapon_that_nobody_has_is_not_swung(play):
    play("swing my halberd at the gaunt one")
    assert hows(play) == [("refused", "not_seen")]


def test_a_kiss_is_no_attack(play):
    assert play("blow him a kiss").status == "done"
    assert not play.events("attack")
