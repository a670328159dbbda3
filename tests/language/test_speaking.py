"""Questions, rulings and people, through typed play."""

import pytest
from playing import Play

from solo.gm import twists
from solo.rules import gear

HALL = """
[rooms.hall]
name = "Guard Room"
text = "A rusty chain hangs from the vault."
light = "bright"
entrance = true
exits.north = { to = "yard", door = "oak door" }
exits.east = { to = "vault", door = "steel gate", locked = 20 }
exits.west = { to = "ledge", gap = 15 }
[rooms.yard]
light = "bright"
[rooms.vault]
[rooms.ledge]
[things.crown]
in = "vault"
value = 50
[creatures.mag]
in = "yard"
kind = "commoner"
name = "Old Mag"
pronoun = "she"
attitude = "wary"
wants = "a quiet life"
topics.crown = "It is behind the gate."
[creatures.tom]
in = "yard"
kind = "commoner"
name = "Tom Tallow"
pronoun = "he"
attitude = "neutral"
"""


@pytest.fixture
def play():
    return Play(HALL)


@pytest.mark.parametrize(
    ("question", "how"),
    [
        ("is the gate locked?", "yes"),
        ("Is the oak door locked", "no"),
        ("how far is it to the other side?", "span"),
        ("do we have a crowbar?", "borne"),
        ("have we got a ladder?", "not_carried"),
        ("which way is out?", "right_here"),
        ("is there a secret door?", "search"),
        ("is anyone here?", "no_company"),
        ("should I jump?", "advice"),
    ],
)
def test_what_the_world_decides_never_goes_to_the_oracle(play, question, how):
    play(question)
    assert [(event["type"], event["how"]) for event in play.turn.events] == [("answered", how)]


def test_the_way_out_is_a_route(play):
    play("n", "which way is out?")
    assert play.events("answered")[0]["ways"] == ["south"]


def test_the_pack_is_the_inventory(play):
    assert play("what's in my pack?").lines == play("inventory").lines


def test_what_is_known_of_a_kind_is_recalled(play):
    play.force(d20=20)("what do I know about ghouls?")
    assert play.events("recalled")[0]["subject"] == "ghoul"


@pytest.mark.parametrize(
    "question", ["unlikely: is it raining?", "is it raining? unlikely", "is it raining (unlikely)?"]
)
def test_odds_may_be_stated(play, question):
    play(question)
    assert [event["chance"] for event in play.events("oracle")] == [25]


def test_a_thing_is_asked_for_by_its_use():
    plays = [Play(HALL, seed) for seed in range(4)]
    for play in plays:
        play("very likely: is there anything I could wedge the door with?")
    found = [event["thing"] for play in plays for event in play.events("conjured")]
    assert found and all("spike" in thing.tags for thing in found)


def test_a_thing_wished_for_is_not_asked_of_someone_who_knows_only_what_it_is_for(play):
    play("open the oak door", "north", "is there anything I could polish the crown with?")
    assert len(play.events("oracle")) == 1


def test_calling_on_spirits_is_ruled_on_once(play):
    assert play.force(d20=20)("I call upon the spirits of the dead").status == "asks"
    ruled = play.events("ruling")[0]["ability"]
    assert ruled.title() in play("yes").lines[0].text
    assert play("I call upon the spirits of the dead").status == "refused"


def test_a_wedged_door_stays_wedged(play):
    play("wedge the oak door with a spike")
    assert play.state.barred == {"hall.north"}


def test_a_thrown_stone_distracts(play):
    play("n")
    play.force(d20=20)("throw a stone down the corridor to distract them", "yes")
    assert play.state.sneaking


def test_a_swing_needs_something_to_swing_on(play):
    assert play("swing across on the chandelier").status == "refused"
    play.force(d20=20)("swing across on the chain", "yes")
    assert play.state.roped == {"hall.west"}


def test_a_mark_is_remembered(play):
    play("chalk an arrow on the wall")
    assert play.state.rooms["hall"].marks


@pytest.mark.parametrize(
    "line", ["ask Mag about the crown", "Mag, where is the crown?", "ask the old woman about crowns"]
)
def test_a_topic_is_found_however_it_is_raised(play, line):
    play("n", line)
    assert play.events("speech")[0]["text"] == "It is behind the gate."


def test_talk_stays_with_whoever_was_last_addressed(play):
    play("n", "talk to Mag", "have a word with Tom", "do you know any rumours?")
    assert play.events("reply")[0]["who"].name == "Tom Tallow"


@pytest.mark.parametrize(
    ("line", "how"),
    [
        ("ask her to let us by", "persuade"),
        ("I threaten Mag", "intimidate"),
        ("lie to Mag", "deceive"),
        ("slip Mag 3 gold", "bribe"),
    ],
)
def test_people_can_be_swayed(play, line, how):
    play("n")
    play.force(d20=20)(line)
    assert play.events("swayed", how=how)[0]["target"].name == "Old Mag"


def test_gold_is_counted_in_silver(play):
    play("n")
    purse = play.state.copper
    play.force(d20=20)("bribe Mag with three gold")
    assert purse - play.state.copper == 300


def test_a_thief_can_be_chased():
    play = Play(
        HALL.replace("[rooms.vault]", 'exits.north = "lane"\n[rooms.lane]\n[rooms.vault]')
        + '[creatures.thief]\nin = "yard"\nkind = "thief"\nattitude = "wary"\nruns = true'
    )
    play("n")
    fled_to = play.state.actors["thief"].place
    play("Let's chase that thief")
    assert play.state.room == fled_to != "yard"


def counsel(play, line="Jory, what do you think?"):
    play(line)
    return play.events("counsel")[0]


@pytest.mark.parametrize("line", ["Jory, what now?", "hey Jory, thoughts?", "Jory, any ideas?", "talk to Jory"])
def test_a_companion_points_to_a_way_not_yet_tried(play, line):
    said = counsel(play, line)
    assert (said["who"].name, said["how"], said["way"].direction) == ("Jory", "untried", "north")


def test_a_companion_asked_again_has_more_to_say_and_nothing_hidden():
    play = Play(HALL.replace("exits.west =", 'exits.down = { to = "vault", secret = 20 }\nexits.west ='))
    ways = {counsel(play)["way"].direction for _ in range(8)}
    assert ways == {"north", "east", "west"}


def test_a_companion_minds_wounds_before_exits(play):
    play.game.hero.hp = 1
    assert counsel(play.keep())["how"] == "hurt"


def test_a_companion_is_asked_what_they_know(play):
    play.force(d20=20)("Berrin, do you know anything about ghouls?")
    assert play.events("recalled")[0]["subject"] == "ghoul" and "Berrin rolls" in play.turn.text


def test_a_question_of_fact_is_the_gms_whoever_is_asked(play):
    play("Jory, is the gate locked?")
    assert play.events("answered", how="yes")


@pytest.mark.parametrize("line", ["we're here for the crown", "Hi Mag! Where is the crown?"])
def test_words_that_are_no_deed_reach_the_listener(play, line):
    play("n", "talk to Mag", line)
    assert play.events("speech")[0]["text"] == "It is behind the gate."


def test_a_plea_is_not_taken_for_a_string_of_deeds(play):
    play("n", "talk to Mag")
    play.force(d20=20)("listen, we'll be very quiet, I promise. Just let us through")
    assert play.events("swayed", how="persuade") and not play.state.sneaking


def test_somebody_absent_is_not_answered_for(play):
    assert play("n", "ask the ferryman about the crown").status == "refused"


def test_a_shout_with_nobody_to_hear_is_a_noise(play):
    play('I shout "Anybody home?"')
    assert play.events("ruling")[0]["noisy"]


def test_the_oracle_does_not_guess_at_an_experiment(play):
    play("what happens if we pull the chain?")
    assert play.events("answered", how="trial")


def test_an_open_question_keeps_its_answer(play):
    first = play("who built this?").events[0]["answer"]
    assert play("and who built this?").events[0]["answer"] == first != play("why was this built?").events[0]["answer"]


def test_a_guardian_asks_half_of_what_it_guards():
    play = Play(HALL.replace('in = "vault"', 'in = "yard"'))
    play("n", "offer Mag 1 gold")
    assert play.events("bribe", how="paltry")[0]["copper"] == 25 * 100


def test_paying_no_stated_sum_asks_first(play):
    purse = play.state.copper
    assert play("n", "pay Mag").status == "asks"
    play("no")
    assert play.state.copper == purse


PEDLAR = """
[creatures.pedlar]
in = "hall"
kind = "commoner"
name = "pedlar"
attitude = "friendly"
joins = true
sells = ["lantern"]
"""


def test_a_creature_can_be_traded_with():
    play = Play(HALL + PEDLAR)
    purse = play.state.copper
    assert "lantern" in play("what do you have for sale?").text
    play("I'd like to buy a lantern, please")
    assert gear.find(play.game, "lantern") and play.state.copper < purse


@pytest.mark.parametrize("line", ["recruit the pedlar", "ask the pedlar to join us", "would you care to come with us?"])
def test_a_creature_can_be_recruited(line):
    play = Play(HALL + PEDLAR)
    play(line)
    assert "pedlar" in play.state.party


EELS = """
[factions.eels]
name = "the Eel Kings"
kinds = ["bandit"]
attitude = "hostile"
[goals.loot]
text = "Find the crown."
when = "carrying crown"
"""


def test_every_twist_changes_something_in_play():
    seen = set()
    for seed in range(24):
        play = Play(HALL + PEDLAR + EELS, seed, pool=True)
        play.game.events = []
        twists.twist(play.game)
        how, types = play.game.events[0]["how"], {event["type"] for event in play.game.events}
        seen.add(how)
        changed = {
            "faction_hostile": play.state.factions.get("eels") == "wary",
            "visitor": play.state.danger,
            "goal": "sensed" in types,
            "slip": "rumour" in types,
        }
        assert changed[how]
    assert seen == set(changed)


@pytest.mark.parametrize("line", ["I qwfp", "we zxcv asdf", "I want to frobnicate"])
def test_gibberish_is_unclear_even_with_a_listener(play, line):
    assert play("n", "talk to Tom", line).status == "unclear"
