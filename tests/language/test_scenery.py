"""Lines that lean on the prose, the land or a conversation."""

import pytest
from playing import Play

from solo.model.beings import Character
from solo.rules import gear

HOUSE = """
[rooms.hall]
name = "Hall"
text = "Small footprints go east. A hut stands to the north, and a grand staircase is swept daily. There is a well."
details.footprints = "Bare."
details.hut = "Tarred."
details.well = "Deep."
details.staircase = "Marble."
light = "bright"
entrance = true
exits.east = "den"
exits.north = { to = "shed", door = "plank door" }
exits.up = { to = "loft", name = "grand staircase" }
exits.down = { to = "pit", name = "shaft", climb = 20 }
[rooms.den]
light = "bright"
exits.east = "kennel"
[rooms.shed]
[rooms.loft]
[rooms.pit]
[rooms.kennel]
light = "bright"
[creatures.wolves]
in = "kennel"
kind = "wolf"
count = 2
speed = 0
attitude = "hostile"
[things.cage]
in = "hall"
text = "A boy sits in it."
scenery = true
on = { do = "talk", instead = true, success = "He nods." }
[things.deed]
in = "hall"
[things.penny]
in = "hall"
[creatures.mag]
in = "hall"
kind = "commoner"
name = "Old Mag"
attitude = "neutral"
accepts = "penny"
greeting = "Well?"
topics.wages = { say = "None.", aka = ["advance"] }
topics.deed = "It is forged."
"""

VALLEY = """
start = "ford"
tables.wilds = ["A crow goes over."]
[region]
map = ["road road road"]
weather = 2
sites.cross = { name = "Stone Cross", hex = [2, 1], text = "A cart track goes east.", details.track = "Rutted." }
sites.abbey = { name = "Ruined Abbey", hex = [3, 1], leads_to = "porch" }
[towns.ford]
hex = [1, 1]
[rooms.porch]
"""


@pytest.fixture
def play():
    return Play(HOUSE)


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("follow the footprints", "den"),
        ("go into the hut", "shed"),
        ("climb the staircase", "loft"),
        ("say goodbye and go east", "den"),
        ("go to the well", "hall"),
    ],
)
def test_the_prose_points_the_way(play, line, room):
    play(line)
    assert play.state.room == room


def test_the_party_can_go_back_to_somebody_it_has_met(play):
    play("hello", "east", "go to Mag")
    assert play.state.room == "hall"


@pytest.mark.parametrize("line", ["search the west wall for a secret door", "look at the far corner"])
def test_every_room_has_sides(play, line):
    play(line)
    assert not play.events("refused")


def test_looking_in_a_scripted_thing_describes_it_and_takes_no_time(play):
    assert "A boy sits in it." in [line.text for line in play("look in the cage").lines]
    assert not play.events("roll")


def test_looking_behind_scenery_describes_it_and_searches(play):
    play("look behind the hut")
    assert play.events("detail", text="Tarred.") and play.events("roll")


def test_a_question_can_be_put_to_a_thing(play):
    assert "He nods." in [line.text for line in play("are you all right, cage?").lines]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("and the wages?", "None."),
        ("we'll get your wages for you", "None."),
        ("will you help with wages?", "None."),
        ("can we have an advance?", "None."),
        ("show Mag the deed", "It is forged."),
    ],
)
def test_a_conversation_carries_on(play, line, answer):
    play("hello", line)
    assert play.events("speech", text=answer)


@pytest.mark.parametrize("line", ["hello, ma'am", "good morning, Mrs Mag"])
def test_a_title_is_part_of_a_greeting(play, line):
    play(line)
    assert play.events("speech", text="Well?")


def test_paying_hands_over_what_the_creature_is_known_to_accept(play):
    purse = play.state.copper
    play("take penny", "pay Mag")
    assert (play.game.holder_of("penny"), play.state.copper) == ("mag", purse)


def test_food_thrown_to_foes_is_a_gift(play):
    play("east", "east", "throw the wolves some food")
    assert play.events("gift", how="taken")


def test_what_is_dropped_down_a_shaft_lands_below(play):
    play("take deed", "drop the deed down the shaft")
    assert play.game.holder_of("deed") == "pit" and play.events("let_fall", feet=20)


def test_only_common_gear_is_lost_down_a_well(play):
    play("take deed")
    carried = len(list(play.game.carried()))
    play("drop a torch down the well", "drop the deed down the well")
    assert len(list(play.game.carried())) == carried - 1 and gear.bearer(play.game, "deed")


def test_an_exploit_can_be_the_object_of_a_plain_verb():
    play = Play(party=[Character(first_class="cleric", level=2)])
    play.state.stressed = True
    play.keep()("say a quiet prayer")
    assert not play.state.stressed


def test_dropping_a_ward_never_casts_it():
    play = Play(party=["wizard"])
    play("drop mage armor")
    assert play.events("refused") and "warded" not in play.game.hero.conditions


@pytest.mark.parametrize(
    ("lines", "place"),
    [
        (["head up the valley to the abbey"], "abbey"),
        (["follow the road to the cross"], "cross"),
        (["go to the cross", "follow the cart track"], "abbey"),
        (["go to the cross", "enter"], "cross"),
    ],
)
def test_routes_out_of_doors(lines, place):
    play = Play(VALLEY)
    play(*lines)
    assert play.state.room == place


def test_a_fire_in_the_wild_points_to_camping():
    play = Play(VALLEY)
    play("go to the cross", "light a fire")
    assert play.events("harmless", how="campfire")


def test_every_town_has_a_tavern():
    play = Play(VALLEY)
    play("is there a tavern?")
    assert play.events("answered", how="amenity")
