"""The GM's questions, and the answers that are offered."""

import pytest
from playing import ONE_ROOM, Play


def test_n_is_no_to_a_yes_or_no_question():
    play = Play(f'{ONE_ROOM}exits.north = "den"\n[rooms.den]')
    assert play("I call upon the spirits of the dead").status == "asks"
    assert play("n").happened == {"declined"} and play.state.room == "hall"
    play("n")
    assert play.state.room == "den"


def test_a_door_that_would_be_refused_is_asked_about_but_is_no_choice():
    doors = (
        'exits.north = { to = "a", door = "red door", locked = true }\nexits.east = { to = "b", door = "blue door" }'
    )
    play = Play(f"{ONE_ROOM}{doors}\n[rooms.a]\n[rooms.b]")
    assert "red door" in play("open the door").text and play.session.choices() == ["blue door"]
    play("eat the door")
    assert play.session.choices() == ["no"] and play("no").status == "done"


@pytest.mark.parametrize("lines", [["dice", "search then open the door"], ["dice then search then open the door"]])
def test_the_choices_hold_after_the_player_has_rolled_a_die_in_the_same_line(lines):
    doors = 'exits.north = { to = "a", door = "red door" }\nexits.east = { to = "b", door = "blue door" }'
    play = Play(f"{ONE_ROOM}{doors}\n[rooms.a]\n[rooms.b]")
    play(*lines)
    assert play.session.question.kind == "die"
    play("14")
    assert play.session.choices() == ["red door", "blue door"]


def test_a_writers_accept_is_a_deed_though_nobody_is_here():
    play = Play(f'{ONE_ROOM}on = {{ do = "accept", success = "Sworn." }}')
    assert play("yes").status == "refused" and "Sworn." in play("accept").text
