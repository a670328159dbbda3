"""Questions that have a real answer get it, and never the oracle's."""

import pytest
from playing import Play
from wild.lands import count, vale

from solo.model.beings import Character


def visitor(*gear, **options):
    return vale(party=[Character(name="Ash", gear=gear, silver=1000)], **options)


@pytest.mark.parametrize("start", ["ford", "abbey"])
@pytest.mark.parametrize(("weather", "word"), [(1, "clear"), (4, "raining"), (6, "tempest")])
@pytest.mark.parametrize("line", ["what is the weather?", "is it raining?", "will it rain tomorrow?"])
def test_the_weather_is_told_as_it_is(line, weather, word, start):
    assert word in visitor(weather=weather, start=start)(line).text


def test_with_no_region_the_weather_is_the_oracles_to_say():
    play = Play()
    play("is it raining?")
    assert "d100" in play.turn.text


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("what does a longsword cost?", "costs 15 gold"),
        ("how much is a lantern?", "costs 5 gold"),
        ("price of a tent", "costs 2 gold"),
        ("examine the greatsword", "2d6 slashing"),
        ("how much is my crowbar worth?", "get 1 gold"),
        ("check storage", "nothing in storage"),
        ("do they sell lamp oil?", "costs 2 silver"),
        ("what would they give me for the crowbar?", "get 1 gold"),
        ("what weapons do they sell?", "Weapons: "),
        ("go to the blacksmith", "Armor: "),
        ("what have we got in storage?", "nothing in storage"),
        ("what can I invest in?", "the bridge fund or the orphanage"),
        ("where can we sleep?", "2 silver a day"),
        ("how do I level up?", "with 0 XP. The next level takes 2"),
        ("look for a teacher", "20 gold and 7 days"),
        ("do we have enough food?", "food for less than a day"),
    ],
)
def test_asking_about_town_costs_nothing(line, answer):
    play = visitor("crowbar")
    assert answer in play(line).text
    assert (play.state.seconds, play.state.copper) == (0, 10_000)


def test_a_question_that_is_not_about_the_towns_business_still_reaches_the_oracle():
    assert "d100" in visitor()("is the mayor fond of eels?").text


def test_the_shop_shelves_each_ware_once():
    play = visitor()
    play("shop")
    shelves = {event["how"]: event["wares"] for event in play.events("wares") if "wares" in event}
    placed = {"torch 1": "supplies", "crowbar 20": "gear", "dagger 20": "weapons", "healing potion 150": "flasks"}
    assert {tag: [how for how in shelves if tag in shelves[how]] for tag in placed} == {
        tag: [how] for tag, how in placed.items()
    }


def test_a_hireling_can_be_asked_about_and_picked_by_place_in_the_list():
    play = visitor()
    play("hire")
    second = play.events("hiring")[1]["name"]
    assert "hit points" in play(f"tell me about {second}").text
    play("hire the second one")
    assert play.game.party[1].name == second


def test_a_vague_order_is_asked_about():
    play = visitor()
    assert "longsword 150" in play("buy a sword").text and play.turn.status == "asks"
    play("the longsword, please")
    assert (count(play, "longsword"), play.state.copper) == (1, 8500)
    play("buy a sword", "no")
    assert play.state.copper == 8500


@pytest.mark.parametrize(
    ("line", "more"),
    [("buy a ration", 1), ("buy food", 6), ("buy 5 days of rations", 15), ("buy a week's worth of food", 21)],
)
def test_food_is_bought_for_the_whole_party(line, more):
    play = vale()
    before = count(play, "rations")
    play(line)
    assert count(play, "rations") == before + more


def test_selling_several_is_told_as_one_sale():
    play = visitor("torch", "torch", "torch", "torch")
    assert play("sell all my torches").text.startswith("You sell the four torches for 2 silver")


def test_it_is_the_ware_last_spoken_of():
    play = visitor()
    play("how much is a lantern?", "buy it")
    assert count(play, "lantern") == 1


def test_what_was_left_at_the_inn_can_be_asked_for_back():
    play = visitor("tent")
    play("leave the tent at the inn")
    assert count(play, "tent") == 0 and play("take the dragon").status == "refused"
    play("get the tent back")
    assert count(play, "tent") == 1


def test_foul_weather_can_be_sat_out():
    play = visitor(weather=6)
    play("rest until the weather clears")
    assert play.state.journey.weather < 4 and play.state.seconds


def test_a_drink_is_to_be_had_in_any_town():
    assert "taproom" in visitor()("where can we get a drink?").text


def test_what_a_towns_prose_mentions_can_be_visited():
    play = Play('start = "ford"\n[towns.ford]\ntext = "Two mills stand idle."\n[rooms.hall]')
    assert "mills stand idle" in play("visit the mills").text


def test_a_room_for_the_night_is_a_rest():
    play = visitor()
    play("let's get a room for the night")
    assert play.events("recuperated")


def test_a_town_has_people_who_are_no_part_of_the_story():
    play = visitor()
    assert "common talk" in play("talk to the innkeeper").text
    assert "see no dragon" in play("talk to the dragon").text


@pytest.mark.parametrize("line", ["go to the inn and rest", "let's go to the pub and listen for gossip"])
def test_going_somewhere_to_spend_the_day_is_one_day(line):
    play = visitor()
    play(line)
    assert len(play.events("recuperated")) == 1
