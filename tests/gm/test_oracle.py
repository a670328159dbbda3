from collections import Counter

import pytest
from playing import ONE_ROOM, Play

from solo.gm import oracle


@pytest.mark.parametrize("odds", oracle.ODDS.values())
def test_a_yes_is_a_roll_at_or_under_the_odds(odds):
    answers = [oracle.answer_for(roll, odds) for roll in range(1, 101)]
    assert [answer.startswith("yes") for answer in answers] == [True] * odds + [False] * (100 - odds)
    assert tuple(Counter(answers)) == ("yes_and", "yes", "yes_but", "no_but", "no", "no_and")


def test_a_near_miss_is_a_yes_with_a_but():
    assert oracle.answer_for(71, oracle.ODDS["likely"]) == "yes_but"


@pytest.mark.parametrize(("roll", "pool", "twist"), [(33, 3, True), (44, 3, False), (11, 0, False), (34, 5, False)])
def test_doubles_within_the_pool_are_a_twist(roll, pool, twist):
    assert oracle.has_twist(roll, pool) == twist


def test_a_question_asked_again_in_other_words_gets_the_same_answer():
    play = Play()
    play("is it raining?", "is it still raining outside?")
    assert play.events("oracle", how="again")


def test_a_wish_with_no_noun_in_it_brings_an_oddment():
    assert oracle.conjure(Play().game, "it").name in oracle.tables()["oddments"]


@pytest.mark.parametrize("line", ["what happened here?", "what was this room used for?", "how did they build this?"])
def test_a_common_kind_of_open_question_is_answered_outright(line):
    play = Play()
    play(line)
    assert play.events("oracle", how="meaning")


def test_prompts_come_with_a_way_to_use_them():
    assert "yes-or-no question" in Play()("what is the mood of the age?").text


LAIR = """
tables.encounters = [{ kind = "kobold" }, { kind = "giant-rat", weight = 3 }]
[rooms.hall]
light = "bright"
exits.north = "lair"
[rooms.lair]
[creatures.ogre]
in = "lair"
kind = "ogre"
"""


@pytest.mark.parametrize("line", ["what lives around here?", "what kind of monsters are there?", "any signs of life?"])
def test_tracks_and_not_the_oracle_say_what_lives_here(line):
    play = Play(LAIR, pool=True).force(d20=20)
    assert "giant rats and kobolds" in play(line).text
    assert "ogre" not in play.turn.text


def test_muddled_tracks_stay_muddled():
    play = Play(LAIR, pool=True).force(d20=1)
    play("what lives here?", "what lurks in this place?")
    assert play.events("denizens", how="unread")
    assert not play.events("roll")


def test_only_the_noun_of_a_thing_elsewhere_keeps_the_dice_from_a_question():
    play = Play(ONE_ROOM + '[rooms.den]\n[things.bowl]\nin = "den"\nname = "wooden bowl of acorns"\nkind = "torch"')
    assert "oracle" in play("is there a wooden plank here?").happened
    assert "oracle" not in play("is there a bowl here?").happened | play("are there any acorns here?").happened
