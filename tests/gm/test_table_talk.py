"""What players say around their deeds, and to the people whom they meet."""

import pytest
from gm.parlour import PARLOUR, hows
from playing import Play

WARY = PARLOUR.replace('attitude = "neutral"', 'attitude = "wary"')


@pytest.fixture
def play():
    return Play(PARLOUR)


@pytest.mark.parametrize("aside", ["eek!", "phew.", "uh oh.", "it must be this way!"])
def test_an_aside_does_not_hold_up_the_line(play, aside):
    play(f"{aside} go north")
    assert play.state.room == "parlour"


def test_gibberish_still_stops_a_line(play):
    assert play("xqzt blorp. go north").status == "unclear"
    assert play.state.room == "yard"


def test_a_guess_after_a_question_is_no_deed(play):
    play("what's in the trough? blood?")
    assert not play.events("unclear")


@pytest.mark.parametrize("line", ["oh wait, we have a magnet! grab it", "it must be the magnet! I pick her up"])
def test_a_pronoun_means_what_the_aside_named(play, line):
    play("drop magnet", "examine trough", line)
    assert play.events("took")[0]["thing"].id == "magnet"


@pytest.mark.parametrize("scenario", [PARLOUR, WARY])
@pytest.mark.parametrize("line", ["hi Mag, what's the trouble?", "Mag, what about the weather?"])
def test_a_first_word_that_fits_no_topic_brings_the_greeting_and_topics(scenario, line):
    play = Play(scenario.replace("topics.flour", 'greeting = "Wipe your feet."\ntopics.flour'))
    play("north", line)
    assert play.events("speech", text="Wipe your feet.")
    assert play.events("topics")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("Dorcas sent us. the factor is cheating the village", ("reply", "heard")),
        ("thank you so much, you've been very kind", ("small_talk", "thanks")),
        ("no thank you, we're not for sale", ("reply", "refused")),
        ("we're just visiting", ("reply", "heard")),
        ("what's your cat called?", ("oracle", "meaning")),
        ("hello everyone!", ("reply", "again")),
        ("nice weather we're having", ("reply", "heard")),
        ("hmm, I'll think about it", ("reply", "heard")),
        ("can you lend us a lantern?", ("small_talk", "favour")),
        ("Mag, you should be ashamed of yourself", ("small_talk", "insult")),
        ("Berrin, tell me about yourself", ("small_talk", "history")),
        ("is this game hard?", ("answered", "game")),
        ("I wave to Mag", ("harmless", "courtesy")),
    ],
)
def test_conversation_is_not_taken_for_deeds(play, line, answer):
    play("north", "hello", line)
    assert hows(play)[0] == answer
    assert play.state.room == "parlour"


def test_words_for_somebody_who_was_left_behind_move_nobody(play):
    play("north", "hello", "north", "Mag, would you like to come with us?")
    assert play.turn.text == "Old Mag is not here. You left her in the Parlour."


@pytest.mark.parametrize(
    ("question", "page"),
    [
        ("what am I good at?", "Tamsin, level"),
        ("what happens if I die?", "Combat:"),
        ("what was the goal again?", "Goals"),
        ("what's the pool thing?", "Pool:"),
        ("does Jory need healing?", "The party"),
    ],
)
def test_a_question_about_the_game_is_not_put_to_a_creature(play, question, page):
    assert play("north", "hello", question).text.startswith(page)


@pytest.mark.parametrize("refusal", ["I'd rather not", "no way", "too risky", "better not"])
def test_a_ruling_can_be_dropped_in_many_words(refusal):
    play = Play(WARY)
    play("north", "throw a pebble at Mag", refusal)
    assert hows(play) == [("declined", None)]


def test_an_improvised_attack_starts_no_fight_until_its_ruling_is_accepted():
    play = Play(WARY)
    assert "It starts a fight with Old Mag." in play("north", "tie up Mag").text
    who = play.events("ruling")[0]["who"].id
    assert not play.state.fight and play.state.actors["mag"].attitude == "wary"
    play("yes")
    assert play.events("attitude", how="hostile")
    assert play.events("roll", purpose="tie her up")[0]["who"].id == who


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is there anything here worth stealing?", "no_valuables"),
        ("what's the quickest way out?", "right_here"),
        ("what's the string for?", "absent"),
        ("is he friendly now?", "whom"),
        ("is any of them rusty?", "puzzle"),
        ("what are they guarding?", "no_company"),
        ("what do they look like?", "whom"),
        ("do we have to?", "advice"),
        ("how far to the next town?", "unknown_distance"),
    ],
)
def test_the_dice_do_not_answer(play, question, answer):
    play(question)
    assert hows(play) == [("answered", answer)]


def test_valuables_in_view_are_named():
    play = Play(PARLOUR.replace('in = "store"', 'in = "yard"'))
    assert play("anything worth taking?").text == "The crown would be worth carrying home."


def test_a_writers_description_comes_before_the_dice(play):
    assert play("is the anvil rusty?").text == "It is pitted with rust."


def test_the_dice_say_nothing_of_a_name_in_the_goal():
    play = Play(PARLOUR.replace("Fetch the crown.", "Fetch the true Diadem."))
    play("was the Diadem here?")
    assert hows(play) == [("answered", "explore")]


def test_a_misspelt_topic_is_understood(play):
    assert "The miller ran off" in play("north", "ask Mag about flourr").text


def test_a_weight_is_not_a_price(play):
    play("north", "how much does the crowbar weigh?")
    assert hows(play) == [("answered", "slots")]


def test_supposing_a_deed_is_not_doing_it(play):
    assert play("what if we go north?").status == "asks"
    assert play.state.room == "yard"
    play("yes")
    assert play.state.room == "parlour"


def test_leaving_something_be_drops_nothing(play):
    play("examine anvil", "let's leave it and go north")
    assert play.state.room == "parlour" and not play.events("dropped")


@pytest.mark.parametrize(
    ("question", "command"), [("what do we know so far?", "recap"), ("where haven't we been?", "map")]
)
def test_a_question_about_progress_is_answered_by_the_program(play, question, command):
    assert play(question).text == play(command).text


def test_the_dice_do_not_contradict_a_written_death():
    play = Play(
        PARLOUR.replace("scenery = true", 'text = "Its skull is stove in."').replace('in = "loft"', 'in = "yard"')
    )
    assert play("examine skeleton", "how did it die?").text == "Its skull is stove in."
