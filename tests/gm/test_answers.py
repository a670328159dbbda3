"""Questions that have a real answer, and so must never be left to the dice."""

import pytest
from gm.parlour import PARLOUR, hows
from playing import Play


@pytest.fixture
def play():
    return Play(PARLOUR)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is the anvil heavy?", ["yes", "immovable"]),
        ("is the trough heavy?", ["yes", "immovable"]),
        ("is the magnet heavy?", ["no", "slight"]),
        ("how much does the crowbar weigh?", ["slots"]),
        ("is there another exit?", ["one_way"]),
        ("is there a way in?", ["in_view"]),
        ("what's through that door?", ["beyond"]),
        ("is it dangerous in there?", ["beyond"]),
        ("how big is this room?", ["across"]),
        ("what time is it?", ["no_time"]),
        ("how long will the torches last?", ["unlit"]),
        ("am I going to die?", ["trial"]),
        ("is Jory going to pull through?", ["trial"]),
        ("which one is the real one?", ["puzzle"]),
        ("is the crown made of tin?", ["explore"]),
        ("is the anvil hollow?", ["search"]),
        ("have we searched here?", ["unsearched"]),
        ("have we been here before?", ["not_been"]),
        ("is it safe to rest here?", ["rest_safe"]),
        ("how dark is it?", ["clear"]),
        ("are we being followed?", ["no_company"]),
        ("is there any cover?", ["no_cover"]),
        ("who has the wand?", ["not_carried"]),
        ("what does the wand do?", ["absent"]),
        ("who lives here?", ["ask_around"]),
        ("what should we bring?", ["advice"]),
        ("is the ration safe to eat?", ["yes"]),
    ],
)
def test_the_world_answers(play, question, answer):
    play(question)
    assert hows(play) == [("answered", how) for how in answer]


def test_several_exits_are_listed(play):
    assert "south or north" in play("n", "any other ways out?").text.replace("north or south", "south or north")


def test_a_way_that_has_been_taken_is_known(play):
    assert "Parlour" in play("n", "s", "what's beyond the oak door?").text


def test_a_question_about_a_described_thing_is_a_look_and_then_is_for_the_player(play):
    assert play("what could the anvil be used for?").text == "It is pitted with rust."
    play("how does it work?")
    assert hows(play) == [("answered", "seen_enough")]


@pytest.mark.parametrize("question", ["what do I know about the Duke?", "who is the Duke?", "who sent us?"])
def test_the_opening_is_remembered(play, question):
    assert "The Duke has lost his crown." in play(question).text


def test_what_people_have_said_is_remembered_and_nothing_else(play):
    assert "ran off" not in play("what do we know about the miller?").text
    assert "ran off" in play("n", "ask Mag about flour", "s", "what do we know about the miller?").text


def test_somebody_who_was_met_can_be_found_again(play):
    play("n", "talk to Mag", "s", "where is Mag?")
    assert play.events("answered", how="route")[0]["ways"] == ["north"]


def test_the_oracle_keeps_an_answer_for_the_thing_that_it_was_about(play):
    play("x anvil", "is it cold?", "x trough", "is it cold?")
    assert play.events("oracle", how="rolled")
    assert play("x anvil", "is it cold?").text in ("As before: Yes.", "As before: No.")


def test_a_yes_puts_nothing_intangible_on_the_floor():
    plays = [Play(PARLOUR, seed) for seed in range(4)]
    for play in plays:
        play("very likely: is there a draught?")
    assert any(event["result"].startswith("yes") for play in plays for event in play.events("oracle"))
    assert not any(play.state.made for play in plays)


def test_tracks_are_studied(play):
    play("what kind of creature made the footprints?")
    assert play.events("ruling")


@pytest.mark.parametrize(("roll", "how"), [(20, "withholding"), (1, "blank")])
def test_a_motive_is_one_roll(play, roll, how):
    play("n")
    play.force(d20=roll)("is Mag lying?", "is she hiding something?")
    assert hows(play)[0] == ("weighed_up", how) and not play.events("roll")


@pytest.mark.parametrize(("kind", "how"), [("commoner", "weaker"), ("ogre", "stronger")])
def test_a_creature_is_measured_against_the_party(kind, how):
    play = Play(PARLOUR.replace("commoner", kind))
    play("n", "does Mag look dangerous?")
    assert hows(play) == [("answered", how)]


def test_a_question_about_what_a_companion_can_do_is_an_order(play):
    play("can Jory open the door?")
    assert play.events("opened")[0]["who"].name == "Jory"


def test_an_ability_rolled_for_fun_shows_who_and_what(play):
    turn = play("roll strength")
    die = play.events("free_roll")[0]["dice"][0]
    assert turn.text == f"Tamsin rolls Strength: {die} + 3 = {die + 3}."


def test_a_recap_has_the_loose_ends_and_none_of_the_oracles_chatter(play):
    text = play("is it raining?", "n", "talk to Mag", "recap").text
    assert "Old Mag, neutral" in text and "north from the Parlour" in text and "raining" not in text


@pytest.mark.parametrize(("quality", "how"), [("cold", "yes"), ("warm", "no")])
def test_the_oracle_does_not_contradict_the_prose(quality, how):
    play = Play(PARLOUR.replace("a well", "a cold hearth"))
    play(f"is the hearth {quality}?")
    assert hows(play) == [("answered", how)]


@pytest.mark.parametrize("question", ["how good is the lock?", "what are my chances of forcing the door?"])
def test_the_difficulty_of_a_lock_is_told(question):
    assert "Strength at 14" in Play(PARLOUR.replace('"oak door"', '"oak door", locked = 14'))(question).text


@pytest.mark.parametrize(
    ("question", "command"),
    [
        ("how do I attack?", "help combat"),
        ("what does Stress do?", "help pool"),
        ("what happens at six dice?", "help pool"),
        ("am I hurt?", "party"),
        ("what's my strength?", "sheet"),
        ("what can Jory do?", "sheet Jory"),
        ("how much can I carry?", "inventory"),
    ],
)
def test_a_question_about_the_rules_or_the_party_is_a_page(play, question, command):
    assert play(question).text == play(command).text


def test_a_pool_in_the_room_is_not_the_rule():
    assert "green pool" in Play(PARLOUR.replace("a well", "a green pool"))("what is the pool?").text


@pytest.mark.parametrize(("question", "how"), [("is she armed?", "arms"), ("has she seen us?", "noticed")])
def test_what_can_be_seen_of_a_stranger_is_told(play, question, how):
    play("n", question)
    assert hows(play) == [("answered", how)]


def test_a_writers_fact_comes_before_a_roll_for_motive():
    play = Play(PARLOUR + '[facts]\n"Mag is honest" = true')
    assert play("n", "is Mag honest?").text == "Yes."


@pytest.mark.parametrize(
    "fact", ['"Mag is honest" = true', '"Mag is not honest" = false', '"Mag isn\'t honest" = false']
)
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is Mag honest?", "Yes."),
        ("isn't Mag honest?", "Yes."),
        ("is Mag honest or not?", "Yes."),
        ("is Mag not honest?", "No."),
        ("is Mag no longer honest?", "No."),
    ],
)
def test_a_fact_is_turned_round_by_a_denial(fact, question, answer):
    assert Play(f"{PARLOUR}[facts]\n{fact}")("n", question).text == answer


def test_a_state_that_a_thing_cannot_be_in_is_not_denied(play):
    play("examine anvil", "is the anvil friendly?")
    assert play.events("oracle")
