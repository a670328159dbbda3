import pytest
from playing import Play

HOUSE = """
[rooms.hall]
text = "A moth-eaten banner hangs over the hearth."
light = "bright"
entrance = true
exits.north = { to = "study", door = "oak door", locked = 12 }
exits.down = { to = "cellar", door = "iron hatch", key = "iron-key" }
exits.east = { to = "closet", door = "sliding panel", secret = 15 }
exits.west = "porch"
[rooms.study]
light = "bright"
[rooms.cellar]
light = "bright"
[rooms.closet]
[rooms.porch]
light = "bright"
exits.west = "yard"
[rooms.yard]
light = "bright"

[things.chest]
in = "hall"
fixed = true
[things.iron-key]
in = "chest"
[things.ring]
in = "hall"
name = "opal ring"
hidden = 18
value = 20
[things.lever]
in = "hall"
fixed = true
[[things.lever.on]]
do = "pull"
roll = "strength at 12"
success = { say = "Clunk.", reveal = "ring" }
failure = { damage = "2" }
[things.vase]
in = "porch"
[things.idol]
in = "cellar"
value = 50

[traps.dart]
in = "porch"
name = "dart trap"
clue = "Small holes line the wall."
avoid = "dexterity at 40"
failure = { damage = "3 piercing" }

[creatures.warden]
in = "cellar"
kind = "guard"
attitude = "wary"
wants = "a song"

[goals.idol]
text = "Bring the idol to the hall."
when = "carrying idol and in hall"
xp = 1
ending = "victory"
"""


@pytest.fixture
def play():
    return Play(HOUSE)


def carried(play):
    return {thing.id for thing in play.game.carried()}


def test_a_key_in_hand_is_used_without_asking(play):
    assert play("down").status == "refused"
    play("open chest", "take key", "down")
    assert play.state.room == "cellar" and "unlocking the iron hatch" in play.turn.text


@pytest.mark.parametrize(("d20", "room"), [(2, "hall"), (19, "study")])
@pytest.mark.parametrize("deed", ["pick the lock of the oak door", "force the oak door"])
def test_a_lock_can_be_picked_or_forced(play, deed, d20, room):
    play.force(d20)(deed, "north")
    assert play.state.room == room


def test_a_lock_with_no_difficulty_needs_its_key(play):
    assert [play(deed).status for deed in ("pick the hatch", "break the hatch")] == ["refused", "refused"]


def test_a_search_finds_what_its_total_meets(play):
    play.force(13)("search")
    assert [event["id"] for event in play.events("found")] == ["hall.east"]
    assert play("east").status == "done"


def test_a_failed_search_reads_like_an_empty_room(play):
    failed, empty = play.force(2)("search"), Play().force(2)("search")
    assert [event["type"] for event in failed.events] == [event["type"] for event in empty.events]
    assert play.events("roll")[0]["difficulty"] is None


@pytest.mark.parametrize("line", ["look", "hint", "map", "take opal rign", "east", "is there a ring?", "x pannel"])
def test_nothing_hidden_leaks(play, line):
    said = play(line).text.lower() + " ".join(play.session.choices())
    assert [name for name in ("opal ring", "sliding panel", "closet", "iron key") if name in said] == []


def test_a_deed_is_offered_once_its_thing_is_examined_and_succeeds_once(play):
    assert "pull lever" not in play.session.choices()
    play("examine lever")
    assert "pull lever" in play.session.choices()
    play.force(19)("pull lever")
    assert "Clunk" in play.turn.text and play.state.moves == 1
    assert "Clunk" not in play("pull lever").text and play.state.moves == 1
    play("take ring")
    assert "ring" in carried(play)


def test_a_triggers_harm_falls_on_whoever_acted(play):
    name = play.game.party[1].name
    play.force(2)(f"{name}, pull the lever")
    assert [member.stats.max_hp - member.hp for member in play.game.party] == [0, 2, 0]


@pytest.mark.parametrize(
    ("line", "springs"),
    [("take vase", True), ("wait", True), ("west", True), ("east", False), ("search", False), ("x vase", False)],
)
def test_what_springs_a_trap(play, line, springs):
    assert "Small holes" in play("west").text
    play.force(2)(line)
    assert bool(play.events("trap", how="sprung")) == springs


def test_a_found_trap_is_stepped_around_and_can_be_disarmed(play):
    play("west")
    play.force(19)("search", "take vase")
    assert not play.events("trap", ever=True)
    play.force(19)("disarm the trap")
    assert play.state.traps == {"dart": "disarmed"}


def test_a_wary_creature_guards_treasure_until_won_over(play):
    play("open chest", "take key", "down")
    assert play("take idol").status == "refused"
    play.force(19)("persuade the guard by offering a song")
    assert play.events("roll")[0]["mighty"] == ["what it wants"]
    play("take idol", "up")
    assert play.state.ending == "victory" and all(member.sheet.xp == 1 for member in play.game.party)


def test_a_social_roll_is_not_repeated_until_something_changes(play):
    play("open chest", "take key", "down")
    play.force(2)("persuade the guard")
    assert play("persuade the guard").status == "refused"


def test_lines_after_an_ending_still_get_an_answer(play):
    assert play("retire").status == "asks"
    play("yes")
    assert play.state.ending == "retreat" and play.session.choices() == []
    assert (play("north").status, play("look").status) == ("refused", "done")


def test_anything_that_the_prose_names_can_be_examined(play):
    assert play("examine the banner").status == "done"


def test_going_to_a_known_room_walks_there():
    play = Play(HOUSE.replace('in = "porch"\nname = "dart', 'in = "closet"\nname = "dart'))
    play("w", "w", "go to the hall")
    assert play.state.room == "hall" and play.state.visited["porch"] == 2


def test_triggers_that_feed_each_other_are_cut_short():
    play = Play(
        """
        [rooms.a]
        exits.north = "b"
        [rooms.b]
        on = { at = "entry", repeat = true, success = [{ go = "c" }, { go = "c" }] }
        [rooms.c]
        on = { at = "entry", repeat = true, when = "not stop", success = [{ go = "b" }, { go = "b" }] }
        [flags]
        stop = false
        """
    )
    assert play("north").status == "done" and play.events("chain_cut")


def test_studying_a_mechanism_is_a_move_that_gives_an_edge(play):
    play("west")
    play.force(19)("search")
    moves = play.state.moves
    play.force(19)("study the dart trap", "yes", "disarm the trap")
    assert play.state.moves == moves + 2 and play.events("roll")[0]["mighty"]


def test_a_party_that_a_trap_stops_is_told_where_it_is():
    play = Play("""
[rooms.hall]
light = "bright"
exits.north = "vault"
[rooms.vault]
[traps.block]
in = "hall"
failure = { damage = "50" }
""")
    assert "You get no further than the Hall." in play.force(d20=2)("north").text
    assert play.state.room == "hall"


GALLERIES = """
[rooms.porch]
light = "bright"
exits.north = "hall"
[rooms.hall]
light = "bright"
exits.north = { to = "gallery", door = "oak door" }
[rooms.gallery]
light = "bright"
exits.north = "vault"
[rooms.vault]
light = "bright"
"""


@pytest.mark.parametrize("barring", ["block", "lock"])
def test_a_long_walk_stops_at_a_way_that_has_been_shut_since_it_began(barring):
    shutting = f'[[rooms.gallery.on]]\nat = "entry"\nwhen = "visited vault"\nsuccess.{barring} = "oak door"'
    play = Play(GALLERIES + shutting)
    assert "no further than the Gallery" in play("n", "n", "n", "go to porch").text
    assert play.state.room == "gallery"


def test_a_trap_can_choke_the_way_that_is_being_taken():
    play = Play(GALLERIES + '[traps.rockfall]\nin = "porch"\nfailure.block = "porch.north"')
    assert "no further than the Porch" in play.force(d20=2)("north").text


def test_listing_the_choices_brings_no_creature_into_play():
    play = Play(f"""{HOUSE}
[things.gong]
in = "hall"
on = {{ do = "ring", when = "butler is here", success = "He bows." }}
[creatures.butler]
in = "yard"
""")
    play("examine gong")
    assert "ring gong" not in play.session.choices()
    assert "butler" not in play.state.actors
    play("west", "west")
    assert play.state.actors["butler"].place == "yard"


@pytest.mark.parametrize("name", ["hole", "crack", "slide", "chimney", "drop", "tunnel", "pass", "ladder", "crawl"])
def test_an_exit_is_taken_by_its_name_alone(name):
    play = Play(f'[rooms.hall]\nexits.north = "den"\nexits.{name} = "pit"\n[rooms.den]\n[rooms.pit]')
    play(name)
    assert play.state.room == "pit"
