"""Questions, rulings and people, through typed play."""

import pytest
from playing import Play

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
