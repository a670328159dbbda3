"""A writer's devices, worked in the words that players use for them."""

import pytest
from playing import ONE_ROOM, Play

from solo.play import tracing

WHEEL = f'{ONE_ROOM}[things.wheel]\nin = "hall"\non = {{ do = "turn", repeat = true, success.add.turns = 1 }}\n'
GONGS = ONE_ROOM + "".join(
    f'[things.{name}-gong]\nin = "hall"\non = {{ do = "ring", repeat = true, success = "{name}!" }}\n'
    for name in ("dawn", "dusk")
)
CHEESE = f'{ONE_ROOM}[things.cheese]\nin = "party"\n'


@pytest.mark.parametrize(
    ("times", "turns"), [("", 1), ("twice", 2), ("three times", 3), ("5 more times", 5), ("twenty-one times", 0)]
)
def test_a_deed_is_done_as_often_as_is_said(times, turns):
    play = Play(WHEEL)
    play(f"turn the wheel {times}")
    assert play.state.flags.get("turns", 0) == turns


def test_a_deed_that_works_once_is_not_followed_by_tries_that_fail():
    play = Play(WHEEL.replace("repeat = true, ", ""))
    assert play("turn the wheel three times").text == Play(WHEEL)("turn the wheel").text


def test_two_things_may_share_their_noun():
    assert Play(GONGS)("ring the dusk and dawn gongs").text == "dusk!\ndawn!"


@pytest.mark.parametrize("line", ["feed the raven", "use the cheese on the raven", "give the raven the cheese"])
def test_a_gift_is_given_whatever_the_words(line):
    play = Play(f'{CHEESE}[creatures.raven]\nin = "hall"\non = {{ do = "give", with = "cheese", success = "Gulp." }}')
    assert "Gulp." in play(line).text and play.game.holder_of("cheese") == "raven"


def test_what_is_used_on_a_dish_that_is_for_it_is_put_there():
    play = Play(f'{CHEESE}[things.dish]\nin = "hall"\nsurface = true\non = {{ do = "put", with = "cheese" }}')
    play("use the cheese on the dish")
    assert play.game.holder_of("cheese") == "dish"


def test_a_bookcase_that_is_a_door_is_gone_through():
    door = 'exits.east = { to = "den", door = "swinging bookcase" }\n[rooms.den]'
    play = Play(f'{ONE_ROOM}details.bookcase = "Ajar."\n{door}')
    play("go through the bookcase")
    assert play.state.room == "den"


def test_the_clue_to_a_trap_does_not_give_away_its_secret_door():
    door = 'exits.north = { to = "den", door = "sliding panel", secret = 15 }\n[rooms.den]\n'
    play = Play(f'{ONE_ROOM}{door}[traps.darts]\non = "hall.north"\nclue = "Holes ring the panel."')
    for line in ("x panel", "is there a panel?"):
        assert play(line).text == Play()(line).text


def test_a_detail_is_not_offered_before_the_prose_names_it():
    idol = 'also = { when = "low", text = "An idol shows." }\ndetails.idol = "471."\n'
    play = Play(f'{ONE_ROOM}{idol}on = {{ do = "pray", success.set = "low" }}')
    assert "examine idol" not in play.session.choices()
    play("pray")
    assert "examine idol" in play.session.choices()


def test_a_trigger_for_another_verb_is_not_said_to_wait_on_its_condition():
    play = Play(f'{ONE_ROOM}[things.pot]\nin = "hall"\non = {{ do = "rub", when = "cool" }}\n[flags]\ncool = false')
    assert "not its cue" in tracing.of_line(play.game, "take pot", play.state)
    assert "'cool' is false" in tracing.of_line(play.game, "rub pot", play.state)


def test_what_may_as_well_be_shown_is_not_given_by_using_it():
    play = Play(f'{CHEESE}[creatures.guard]\nin = "hall"\non = {{ do = ["show", "give"], with = "cheese" }}')
    play("use the cheese on the guard")
    assert play.state.fired and play.game.holder_of("cheese") != "guard"


CHAIN = f"""{ONE_ROOM}[rooms.den]
exits.south = {{ to = "hall", door = "boulder", secret = 20 }}
[things.chain]
in = "hall"
on = {{ do = "pull", success.reveal = "den.south" }}
"""


def test_a_way_that_is_revealed_from_its_far_end_is_announced():
    assert "boulder (north)" in Play(CHAIN)("pull the chain").text


@pytest.mark.parametrize(("line", "found"), [("search", False), ("search the chain", True)])
def test_what_works_a_secret_door_is_the_right_place_to_search(line, found):
    assert ("found" in Play(CHAIN).force(d20=13)(line).happened) == found


def test_an_exit_that_is_no_direction_leads_on():
    assert "leads on." in Play(f'{ONE_ROOM}exits.shaft = {{ to = "den", door = "lid" }}\n[rooms.den]')("x lid").text


@pytest.mark.parametrize("line", ["read the book", "use the book"])
def test_a_trap_on_a_book_springs_on_its_reader(line):
    book = '[things.book]\nin = "hall"\nwriting = "Hi"\nfixed = true\n[traps.rune]\non = "book"'
    assert "trap" in Play(ONE_ROOM + book)(line).happened


def test_a_password_is_not_reworded():
    door = 'on = { words = "keep away from the well", success = "Enter." }'
    assert "Enter." in Play(ONE_ROOM + door)('say "keep away from the well"').text


def test_why_gives_the_condition_behind_an_excuse_for_a_writers_own_verb():
    play = Play(f'{ONE_ROOM}[things.pot]\nin = "hall"\non = {{ do = "wind", when = "cool", otherwise = "Hot." }}')
    assert "'cool' is false" in tracing.of_line(play.game, "wind pot", play.state)


def test_a_warning_can_be_read_without_touching_it():
    sign = '[things.sign]\nin = "hall"\nwriting = "Hands off."\n[traps.dart]\non = "sign"'
    assert Play(ONE_ROOM + sign)("read the sign").text == "Hands off."
