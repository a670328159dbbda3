"""Words that trail after a deed and are no part of it."""

import pytest
from playing import ONE_ROOM, Play

BELL = f'{ONE_ROOM}[things.bell]\nin = "hall"\n'


@pytest.mark.parametrize(
    "line",
    ["I look around for anything useful", "check for something odd", "I search for whatever made the tracks"],
)
def test_a_search_for_nothing_in_particular_is_a_search(line):
    play = Play(BELL)
    play(line)
    assert play.state.searched == {"hall": 1}


def test_what_is_not_done_goes_unsaid_beside_what_is():
    play = Play(BELL)
    play("I pocket the bell, careful not to let it ring")
    assert play.events("took") and not play.events("refrained")
    play("I don't ring it and I don't drop it")
    assert len(play.events("refrained")) == 1


def test_a_gift_in_conversation_goes_to_the_listener_even_by_the_wrong_pronoun():
    play = Play(f'{BELL}[creatures.clerk]\nin = "hall"\npronoun = "she"\nspeaks = true\naccepts = ["bell"]\n')
    play("take the bell", "say hello to the clerk", "Berrin offers him the bell")
    assert play.game.holder_of("bell") == "clerk"


def test_a_direction_may_come_before_its_verb_in_a_chain():
    play = Play(f'{ONE_ROOM}exits.down = "pit"\n[rooms.pit]\n[things.bell]\nin = "hall"\n')
    play("grab the bell and down we go")
    assert (play.state.room, play.game.holder_of("bell")) == ("pit", play.game.hero.id)


def test_asking_who_somebody_was_blames_nobody():
    play = Play('[rooms.hall]\nlight = "bright"\ntext = "A dead man sits on the step."\n')
    assert play("who was this poor fellow?").text.startswith(("Nobody you know", "A stranger"))


def test_settling_here_takes_no_way_on():
    play = Play(f'{ONE_ROOM}exits.north = "den"\n[rooms.den]\n')
    play("I'll park myself here and take five")
    assert play.state.room == "hall" and play.events("rested", how="done")
