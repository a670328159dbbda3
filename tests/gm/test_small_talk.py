"""What people say to words for which no writer gave them a topic."""

import pytest
from gm.parlour import PARLOUR, hows
from playing import Play


@pytest.fixture
def play():
    play = Play(PARLOUR)
    play("n", "talk to Mag")
    return play


def mag(play):
    return play.state.actors["mag"]


@pytest.mark.parametrize(
    ("line", "how"),
    [
        ("what's your name?", "name"),
        ("are you ill?", "health"),
        ("how long have you been here?", "personal"),
        ("I compliment her on her sofa", "praise"),
        ("Lovely mushrooms you've got there", "praise"),
        ("sorry, I didn't mean that", "apology"),
        ("may we borrow a spoon?", "favour"),
        ("please sign this", "favour"),
        ("Berrin, are you scared?", "nerves"),
        ("I tell Jory a joke", "joke"),
        ("well done, Jory", "praise"),
    ],
)
def test_anybody_has_an_answer(play, line, how):
    play(line)
    assert hows(play) == [("small_talk", how)]


@pytest.mark.parametrize("line", ["insult her", "I tell her to get lost", "you're an idiot", "I spit at Mag"])
def test_rudeness_costs_goodwill_and_one_apology_mends_it(play, line):
    play(line)
    assert mag(play).attitude == "wary" and not play.events("roll")
    play("I apologise")
    assert mag(play).attitude == "neutral"
    play(line, "I apologise")
    assert mag(play).attitude == "wary"


def test_an_apology_wins_nothing_from_somebody_who_was_never_offended(play):
    play("I apologise")
    assert mag(play).attitude == "neutral"


@pytest.mark.parametrize(
    "line",
    [
        "take me to your leader",
        "you can trust us, we only want to help",
        "can I help with the dusting?",
        "we come in peace, we only want to look at the crown",
        "we're not here to cause trouble",
        "excuse me, Mag, sorry to bother you",
        "what happened here?",
        "hello, is the sofa for sitting on?",
        "did anyone see the thief?",
    ],
)
def test_words_meant_for_the_listener_are_no_deed_and_no_question_for_the_oracle(play, line):
    assert play(line).status == "done"
    assert {event["who"] for event in play.turn.events} == {mag(play)} and not play.state.seconds > 600


@pytest.mark.parametrize("line", ["GM: what happened here?", "is it raining?"])
def test_the_oracle_can_still_be_asked_in_company(play, line):
    play(line)
    assert play.events("oracle")


def test_a_topic_is_raised_by_what_is_in_its_answer_unless_it_is_secret(play):
    assert "ran off" in play("what about the baker?").text
    assert "I owe" not in play("do you owe anybody?").text


def test_a_friend_points_the_way_to_what_is_sought(play):
    play("can you show us the way to the crown?")
    assert not play.events("sensed")
    mag(play).attitude = "friendly"
    play.keep()("can you show us the way to the crown?")
    assert play.events("sensed")[0]["direction"] == "north"


@pytest.mark.parametrize("line", ["come with us, Mag", "Mag, want to come with us?"])
def test_an_invitation_is_recruiting(play, line):
    play(line)
    assert hows(play) == [("refused", "will_not_join")]


def test_a_companion_asked_the_way_speaks_of_the_way(play):
    play("s", "Jory, which way?")
    assert play.events("counsel", how="elsewhere")


def test_an_absent_person_is_not_taken_for_the_foe():
    play = Play(PARLOUR + '[creatures.ogre]\nin = "yard"\nkind = "ogre"\nattitude = "hostile"\nattacks = "1"')
    play("ask sexton about the crown")
    assert hows(play) == [("refused", "not_seen")]


def test_surrender_to_the_wary_is_an_argument(play):
    play("I surrender")
    assert hows(play) == [("refused", "no_quarrel")]
    mag(play).attitude = "wary"
    play.force(d20=20)("I surrender")
    assert mag(play).attitude == "neutral" and play.state.copper


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("drop your weapons!", "intimidate"),
        ("surrender or die!", "intimidate"),
        ("give us the crown or else", "intimidate"),
        ("get out of my way", "intimidate"),
        ("stop! we don't want to fight", "persuade"),
        ("can we pass?", "persuade"),
        ("I tell her she looks younger than ever", "persuade"),
        ("Your Grace, we mean you no harm", "persuade"),
        ("I sing her a song", "persuade"),
        ("we'll pay you five gold", "bribe"),
    ],
)
def test_what_is_said_to_the_wary_is_not_done_by_the_party(play, line, verb):
    mag(play).attitude = "wary"
    play.force(d20=20)(line)
    assert play.events("swayed", how=verb) and not play.events("dropped")


def test_an_order_to_a_companion_is_no_threat(play):
    mag(play).attitude = "wary"
    play.keep()("Jory, drop your bow")
    assert play.events("dropped")


@pytest.mark.parametrize(
    "line",
    ["you look around", "wait, I meant go south", "listen, I put my ear to the door", "should we run or else hide?"],
)
def test_table_talk_is_not_said_to_the_wary(play, line):
    mag(play).attitude = "wary"
    play.keep()(line)
    assert not play.events("swayed")


def test_a_polite_deed_on_something_in_view_is_still_the_partys(play):
    play("please polish the magnet")
    assert play.events("harmless")
