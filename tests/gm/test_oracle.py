from collections import Counter

import pytest
from playing import Play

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
