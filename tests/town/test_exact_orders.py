"""Numbers, exceptions and terms in what is said over a counter."""

import pytest
from msgspec import structs
from playing import Play

from solo.language.words import name_words

TOWN = """
start = "ford"
[towns.ford]
[rooms.hall]
[things.box]
in = "party"
value = 50
"""


def carried(play, kind):
    return sum(thing.kind == kind for thing in play.game.carried())


@pytest.mark.parametrize(
    ("said", "number"),
    [("forty five", 45), ("Twenty-one", 21), ("two dozen", 24), ("half a dozen", 6), ("a hundred and fifty", 150)],
)
def test_a_number_of_several_words_is_one_number(said, number):
    assert name_words(f"buy {said} candles") == ("buy", str(number), "candles")


@pytest.mark.parametrize(
    "line", ["sell all the torches except two", "sell the torches but keep two", "store all torches but two"]
)
def test_so_many_can_be_kept_back(line):
    play = Play(TOWN)
    play(line)
    assert carried(play, "torch") == 2


@pytest.mark.parametrize(
    ("line", "price"), [("buy a tent if it costs less than 1 gold", "2 gold"), ("sell the box for 100 gold", "50 gold")]
)
def test_a_price_limit_brings_the_real_price_and_a_question(line, price):
    play = Play(TOWN)
    purse = play.state.copper
    assert price in play(line).text and play.turn.status == "asks"
    play("no")
    assert play.state.copper == purse
    play(line, "yes")
    assert play.state.copper != purse


@pytest.mark.parametrize("answer", ["no", "look"])
def test_a_deal_that_is_not_agreed_to_stops_the_rest_of_its_line(answer):
    play = Play(TOWN)
    purse = play.state.copper
    play("sell the box for 100 gold, then buy a tent", answer)
    assert play.state.copper == purse and play.events("undone")[0]["clauses"] == ["buy a tent"]


@pytest.mark.parametrize(
    "line", ["sell the box for cash", "buy a rope after all", "buy a rope if you please", "buy a rope if they have one"]
)
def test_idle_words_are_no_terms(line):
    assert Play(TOWN)(line).status == "done"


def test_the_price_quoted_for_a_sale_is_what_it_would_fetch():
    play = Play(TOWN)
    play("sell the crowbar for 2 gold")
    assert play.events("quoted", how="offer")


def test_what_is_stored_is_got_back():
    play = Play(TOWN)
    before = carried(play, "torch")
    play("store a torch", "get my torch back")
    assert carried(play, "torch") == before


@pytest.mark.parametrize(("answer", "level"), [("anything but wizard", 2), ("not wizard", 2), ("cancel", 1), ("no", 1)])
def test_ruling_out_a_class_does_not_pick_it(answer, level):
    play = Play(TOWN)
    jory = play.game.party[1]
    jory.sheet = structs.replace(jory.sheet, xp=2)
    play.keep()("level up Jory", answer)
    sheet = play.game.party[1].sheet
    assert (sheet.level, sheet.other_classes) == (level, {})


@pytest.mark.parametrize(("line", "copper"), [("buy a tent for 2 gold", -200), ("sell the box for 500 silver", 5000)])
def test_the_true_price_needs_no_question(line, copper):
    play = Play(TOWN)
    purse = play.state.copper
    assert play(line).status == "done" and play.state.copper == purse + copper


def test_what_was_dropped_is_taken_back_from_the_ground_and_not_from_storage():
    play = Play(TOWN)
    play("store torch", "drop torch", "take the torch back")
    assert play.events("took")
