"""The second opinion on spoken sentences. None of these lines is among those that the leanings were weighed on."""

import pytest
from language.weighing import WEIGHTS, labelled
from playing import ONE_ROOM, Play

from solo.language.declarations import Vocabulary
from solo.language.parsing import as_framed, parse

IDIOMS = {
    "I'll stand by the cart and fold my arms": "improvise",
    "I'll pop my head round and fire an arrow": "attack",
    "I pull out a silver piece and roll it between my fingers": "improvise",
    "I shimmy across the rope": "climb",
}


def test_these_lines_are_new_to_the_leanings():
    weighed = {line.lower() for name in WEIGHTS for _, line in labelled(name)}
    assert weighed.isdisjoint(map(str.lower, IDIOMS))


@pytest.mark.parametrize(("line", "verb"), IDIOMS.items())
def test_the_drift_of_a_sentence_overrules_its_verb(line, verb):
    first = parse(line)[0]
    assert (first.verb, first.framed) == (verb, as_framed(line)[0].verb)


def test_a_bare_command_and_a_deed_done_to_something_in_view_are_taken_at_their_word():
    assert parse("I take it easy")[0].framed
    assert not parse("take it easy")[0].framed
    assert not parse("I shimmy across the rope", Vocabulary(names=("frayed rope",)))[0].framed


def test_a_rare_verb_keeps_the_sense_that_the_lexicon_gives_it():
    assert [parse(line)[0].verb for line in ("I bolt it", "I collapse it")] == ["lock", "break"]


@pytest.mark.parametrize(("answer", "moves"), [("yes", 2), ("no", 0)])
def test_a_deed_in_doubt_is_asked_about_and_costs_nothing_if_it_was_not_meant(answer, moves):
    play = Play()
    assert play("I take it easy").text.endswith("Do you mean 'rest'? (yes/no)")
    play(answer)
    assert play.state.moves == moves


def test_a_reading_that_cannot_be_done_here_is_not_asked_about():
    turn = Play(ONE_ROOM)("I'll stand by the door and fold my arms")
    assert turn.status != "asks"
