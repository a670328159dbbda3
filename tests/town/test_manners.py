"""What is said in a town is taken as its people would take it."""

import pytest
from msgspec import structs
from playing import ONE_ROOM, Play
from wild.lands import vale

from solo.model.terms import HOUR

MAYOR = """
[creatures.mayor]
in = "ford"
kind = "commoner"
name = "Mayor Tull"
attitude = "friendly"
pronoun = "he"
leader = {leader}
topics."the job" = "Clear the abbey."
topics."the pay" = {{ say = "Ten crowns.", aka = ["reward", "advance"] }}
topics."the bell" = "It was stolen."
"""


def with_the_mayor(leader="true"):
    return vale(more=MAYOR.format(leader=leader))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("how much does it pay?", "Ten crowns"),
        ("what's in it for us?", "Ten crowns"),
        ("is there a reward?", "Ten crowns"),
        ("can we get an advance?", "Ten crowns"),
        ("we'll take the job", "Clear the abbey"),
        ("we're looking for the bell", "It was stolen"),
        ("what would you give me for the crowbar?", "You would get"),
        ("is anyone looking for work?", "'hire "),
    ],
)
def test_terms_are_discussed_and_not_decreed(line, answer):
    assert answer in with_the_mayor()("talk to the mayor", line).text


@pytest.mark.parametrize(("leader", "answer"), [("true", "Mayor Tull seems to be"), ("false", "ask Mayor Tull")])
def test_who_is_in_charge(leader, answer):
    assert answer in with_the_mayor(leader)("who's in charge here?").text


@pytest.mark.parametrize("line", ["can we get past him without a fight?", "is there a way round him?"])
def test_getting_past_somebody_is_not_going_up_to_them(line):
    play = with_the_mayor()
    play(line)
    assert play.events("answered", how="unbarred") and not play.events("approached")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("can I forage for some food?", "'buy rations'"),
        ("go hunting", "'buy rations'"),
        ("keep watch", "nobody need keep watch"),
        ("explore the town", "Here you can rest"),
        ("wander around town", "Here you can rest"),
        ("run away", "Nothing is after you"),
        ("what should we buy?", "'restock'"),
    ],
)
def test_the_words_of_the_wild_get_a_useful_answer(line, answer):
    play = vale()
    assert answer in play(line).text
    assert play.state.seconds == 0


@pytest.mark.parametrize("line", ["we make camp", "sleep in the hayloft"])
def test_campers_in_a_town_are_told_why_they_pay_for_beds(line):
    play = vale()
    assert "Nobody who can pay sleeps rough" in play(line).text
    assert play.events("recuperated", how="inn", days=1)


@pytest.mark.parametrize(("line", "hours"), [("rest for an hour", 1), ("wait two hours", 2), ("sleep eight hours", 24)])
def test_hours_are_not_days(line, hours):
    play = vale()
    play(line)
    assert play.state.seconds == hours * HOUR


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("buy a torch each", "three torches"),
        ("buy two torches for everyone", "six torches"),
        ("buy a couple of torches", "two torches"),
        ("do you have any healing potions?", "costs 15 gold"),
        ("can I get a discount?", "to haggle"),
        ("learn a new spell", "will not make it so"),
        ("wait until tomorrow", "1 day"),
        ("how are our supplies?", "There is food for"),
        ("look at the sky", "fair"),
    ],
)
def test_errands_in_plain_words(line, answer):
    assert answer in with_the_mayor()(line).text


def wealthy():
    play = vale()
    play.state.copper = 100_000
    return play.keep()


def test_the_pupil_can_be_named():
    assert "Jory has been taught a new skill: medicine" in wealthy()("train Jory in medicine").text


def test_two_can_be_asked_after_and_hired_at_once():
    play = wealthy()
    play("hire")
    first, second = (event["name"] for event in play.events("hiring")[:2])
    play(f"what can {first} do?")
    assert play.events("hiring", how="described")
    play(f"hire {first} and {second}")
    assert [member.name for member in play.game.party[-2:]] == [first, second]


def test_rumours_already_heard_can_be_asked_for():
    play = vale(more='[tables]\nrumours = ["The abbot keeps bees."]', wilds="")
    assert "keeps bees" in play("gather rumours", "what rumours have we heard?").text


@pytest.mark.parametrize(("lines", "stays"), [((), True), (("let's set off",), False)])
def test_a_bare_place_answers_where_to_but_does_not_end_a_conversation(lines, stays):
    play = with_the_mayor().force(pool="nothing")
    play("talk to the mayor", *lines, "the abbey")
    assert play.state.room == ("ford" if stays else "abbey")


def test_becoming_a_wizard_takes_a_level():
    play = vale()
    assert "XP needed" in play("I want to become a wizard").text
    jory = play.game.party[1]
    jory.sheet = structs.replace(jory.sheet, xp=2)
    assert "Jory reaches level 2 (ranger)" in play.keep()("Jory becomes a ranger").text


PEDLAR = f"""{ONE_ROOM}exits.north = "yard"
[rooms.yard]
light = "bright"
[items.ruby]
value = 1
slots = 0
[creatures.pedlar]
in = "hall"
speaks = true
sells = ["ruby", "rope"]
"""


def test_stepping_out_and_back_gives_no_second_haggle_until_another_day():
    play = Play(PEDLAR).force(2)
    assert play("haggle", "north", "south", "haggle").status == "refused"
    play.state.seconds += 24 * HOUR
    assert play.keep()("north", "south", "haggle").status == "done"


def test_haggling_makes_no_profit_on_treasure():
    play = Play(PEDLAR).force(20)
    purse = play.state.copper
    play("haggle", "buy a ruby")
    assert play.state.copper == purse - 100
    play("sell ruby")
    assert play.state.copper == purse
