import pytest
from wild.lands import count, vale


@pytest.mark.parametrize(
    "line", ["trade my crowbar for a shovel", "swap the crowbar for a shovel", "buy a shovel with my crowbar"]
)
def test_a_swap_sells_one_thing_and_buys_the_other(line):
    play = vale()
    purse = play.state.copper
    play(line)
    assert (count(play, "crowbar"), count(play, "shovel"), purse - play.state.copper) == (0, 1, 100)


@pytest.mark.parametrize("wanted", ["a dragon", "plate armor"])
def test_nothing_is_sold_if_the_swap_cannot_be_made(wanted):
    play = vale()
    assert play(f"trade my crowbar for {wanted}").status == "refused"
    assert count(play, "crowbar") == 1


def test_what_is_given_in_exchange_counts_toward_the_price():
    play = vale()
    play.state.copper = 100
    play.keep()("trade my crowbar for a shovel")
    assert (count(play, "shovel"), play.state.copper) == (1, 0)


@pytest.mark.parametrize(
    ("line", "copper", "event"),
    [
        ("give 2 gold to the poor", 200, "alms"),
        ("give the beggar a coin", 10, "alms"),
        ("give 2 gold to the orphanage", 200, "invested"),
        ("give 2 gold to the dragon", 0, "refused"),
        ("give 200 gold to the poor", 0, "refused"),
    ],
)
def test_coin_can_be_given_away(line, copper, event):
    play = vale()
    purse = play.state.copper
    play(line)
    assert play.events(event)
    assert purse - play.state.copper == copper


def test_a_long_wait_in_town_is_counted_in_days():
    play = vale()
    play("wait 48 hours")
    assert play.events("recuperated", days=2)


@pytest.mark.parametrize(
    "lines",
    [["we'll take a tent"], ["a tent, please"], ["how much is a tent?", "I'll take one"], ["get us a tent"]],
)
def test_orders_over_the_counter(lines):
    play = vale()
    play(*lines)
    assert count(play, "tent") == 1


def test_sell_it_is_what_was_priced_and_never_everything():
    play = vale(more='[things.gem]\nin = "party"\nvalue = 20')
    assert play("sell it").status == "asks"
    play("will you buy a crowbar?", "sell it")
    assert [each.kind for each in play.events("sold")[0]["things"]] == ["crowbar"]


def test_having_gear_mended_does_not_sell_it():
    play = vale()
    play("have my armor repaired")
    assert count(play, "scale-mail") == 1


@pytest.mark.parametrize("line", ["ask the barkeep about the abbey", "chat up the locals"])
def test_townsfolk_are_there_though_no_writer_named_them(line):
    play = vale()
    play(line)
    assert play.events("refused", how="townsfolk")
