"""Scenery, containers and gear, used as a player at a table would use them."""

import pytest
from gm.parlour import hows
from playing import Play

VAULT = """
[rooms.vault]
name = "Great Vault"
text = "Hats lie in the cinders. Tracks cross the floor, past an altar."
details."tracks" = "They wander about, and go off north."
details."vault, arches" = "Ribbed."
light = "bright"
entrance = true
exits.north = { to = "cell", door = "bronze door", aka = ["vault door"] }
[rooms.cell]
light = "bright"
[things.urn]
in = "vault"
container = true
fixed = true
[things.bead]
in = "urn"
[things.red-weight]
in = "vault"
text = "Rusty."
[things.blue-weight]
in = "vault"
text = "Hollow."
[things.plum]
in = "vault"
[things.scale]
in = "vault"
fixed = true
on = { do = "put", with = "plum", when = "carrying plum", success = "It dips." }
"""
GOBLIN = '[creatures.goblin]\nin = "cell"\nkind = "goblin"\nhp = 40\n'


@pytest.fixture
def play():
    return Play(VAULT)


@pytest.mark.parametrize(
    ("line", "name"), [("take one of the hats", "hat"), ("scoop up a handful of cinders", "cinders")]
)
def test_small_scenery_can_be_taken_once_and_is_worthless(play, line, name):
    play(line)
    thing = play.events("took")[0]["thing"]
    assert (thing.name, thing.value) == (name, 0)
    assert play(line).status == "refused"


def test_large_scenery_stays_where_it_is(play):
    play("take the altar")
    assert hows(play) == [("refused", "scenery")]


def test_looking_around_a_room_by_name_shows_the_room(play):
    play("I'd like to take a look around the vault")
    assert play.events("room")


def test_going_to_this_room_does_not_leave_it_by_a_door_of_that_name(play):
    play("go to the vault")
    assert play.state.room == "vault"


def test_tracks_are_followed_the_way_that_their_description_says(play):
    assert "go off north" in play("whose tracks are those?").text
    play("follow the tracks")
    assert play.state.room == "cell"


def test_looking_in_a_container_takes_no_time(play):
    assert "bead" in play("look in the urn").text
    assert not play.events("roll") and play.state.seconds == 0


def test_what_is_put_somewhere_is_picked_up_first(play):
    assert "It dips." in play("put the plum on the scale").text


def test_several_descriptions_say_which_is_which(play):
    lines = [line.text for line in play("look at the weights").lines]
    assert lines == ["(the red weight)", "Rusty.", "(the blue weight)", "Hollow."]


def test_like_things_are_told_together(play):
    play("drop torches")
    assert play("take torches").text == "Tamsin takes the six torches."
    assert len(play.events("took")) == 6


def test_prodding_the_floor_is_a_search(play):
    play("I prod the floor with my javelin")
    assert play.events("roll", purpose="search")


def test_a_rope_can_be_rigged_where_there_is_no_climb(play):
    play("we string the rope across the top of the steps as a tripwire")
    assert play.events("ruling")


def test_something_thrown_in_a_foes_eyes_is_aimed_at_the_foe():
    play = Play(VAULT + GOBLIN)
    play("take cinders", "north", "throw the cinders in the goblin's eyes")
    assert "blinded" in play.events("ruling")[0]["gain"]


@pytest.mark.parametrize("line", ["I hit the nearest one", "atack"])
def test_a_blow_in_a_fight_is_for_the_foe_without_asking(line):
    play = Play(VAULT + GOBLIN)
    play("north", "examine crowbar", line)
    assert play.events("attack")[0]["target"].id == "goblin"


@pytest.mark.parametrize("line", ["cut off its head", "stab the goblin's leg"])
def test_a_blow_at_part_of_a_foe_is_a_blow_at_the_foe(line):
    play = Play(VAULT + GOBLIN)
    play("north", line)
    assert play.events("attack")[0]["target"].id == "goblin"


def test_a_failed_trick_names_the_foe():
    play = Play(VAULT + GOBLIN)
    play("north")
    play.force(d20=2)
    assert "The goblin tears free." in play("tie up the goblin", "yes").text


def test_what_a_creature_wears_is_not_scenery_for_the_taking():
    play = Play(VAULT + '[creatures.nun]\nin = "vault"\nkind = "commoner"\ntext = "She wears a mask."\n')
    assert play("take the mask").status == "refused"


@pytest.mark.parametrize("line", ["pick grille", "unlock grile"])
def test_a_lock_is_picked_however_tersely(line):
    play = Play(VAULT.replace('door = "bronze door"', 'door = "grille", locked = 12').replace("an altar", "a grille"))
    play(line)
    assert play.events("roll", purpose="pick the lock")


def test_like_things_are_counted_and_described_once(play):
    assert play("count our torches").text == "You count six torches."
    assert len(play("examine torches").lines) == 1


def test_a_way_is_not_drunk():
    play = Play(VAULT.replace("[rooms.cell]", 'exits.down = { to = "pit", name = "chute" }\n[rooms.pit]\n[rooms.cell]'))
    play("down the chute!")
    assert play.state.room == "pit"
