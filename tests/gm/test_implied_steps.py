"""A step that a deed implies answers to a writer's triggers, just as if it had been asked for."""

import pytest
from playing import Play

ROOMS = """
[[on]]
words = "please"
success = { set = "allowed" }
[rooms.hall]
light = "bright"
exits.east = { to = "den", door = "oak door", DOOR }
[rooms.den]
light = "bright"
exits.east = "loft"
[rooms.loft]
light = "bright"
[things.key]
in = "party"
[things.chest]
in = "hall"
fixed = true
CHEST
[things.pearl]
in = "chest"
[things.prize]
in = "hall"
PRIZE
[creatures.king]
in = "hall"
on = { do = "give", with = "prize", success = { set = "given" } }
"""
REFUSED = 'when = "allowed", otherwise = "Not yet.", repeat = true, success = { add = { fired = 1 } }'
FAILED = 'roll = "strength at 99", failure = "Not yet.", success = { add = { fired = 1 } }'
OGRE = '[creatures.ogre]\nin = "hall"\nattitude = "hostile"\nhp = 99'
USES = [
    ('worn = "head"', "wear prize"),
    ('weapon = "1d8 slashing"', "wield prize"),
    ('tags = "food"', "eat prize"),
    ('tags = "drink"\npower = { effects = { inspire = true } }', "drink prize"),
    ("", "give prize to Jory"),
    ("", "give prize to the king"),
    ("", "put prize in chest"),
]


def scene(door="", chest="", prize=""):
    return Play(ROOMS.replace(", DOOR", door and f", {door}").replace("CHEST", chest).replace("PRIZE", prize))


@pytest.mark.parametrize("answer", [REFUSED, FAILED])
@pytest.mark.parametrize(("keys", "line"), USES)
def test_what_cannot_be_taken_cannot_be_had_by_using_it(keys, line, answer):
    play = scene(prize=f'{keys}\non = {{ do = "take", {answer} }}')
    assert "Not yet." in play(line).text
    assert play.game.holder_of("prize") == "hall"
    assert not play.state.flags


@pytest.mark.parametrize(("keys", "line"), USES)
def test_using_a_thing_sets_off_its_taking_once(keys, line):
    play = scene(prize=f'{keys}\non = {{ do = "take", {REFUSED} }}')
    assert play("say please", line).status == "done"
    assert play.state.flags["fired"] == 1
    assert play.game.holder_of("prize") != "hall"


def test_one_trigger_for_both_the_deed_and_its_step_fires_once():
    play = scene(prize=f'worn = "head"\non = {{ do = ["take", "wear"], {REFUSED} }}')
    play("say please", "wear prize")
    assert play.state.flags["fired"] == 1
    assert "prize" in play.game.hero.equipped


def test_a_vessel_that_cannot_be_taken_can_still_be_drunk_from():
    play = scene(prize=f'tags = ["drink", "vessel"]\non = {{ do = "take", {REFUSED} }}')
    play("drink prize")
    assert play.events("consumed")


@pytest.mark.parametrize("answer", [REFUSED, FAILED])
@pytest.mark.parametrize("line", ["search chest", "put key in chest"])
def test_a_chest_that_will_not_open_stays_shut(line, answer):
    play = scene(chest=f'on = {{ do = "open", {answer} }}')
    assert "Not yet." in play(line).text
    assert play("take pearl").status != "done"


@pytest.mark.parametrize("answer", [REFUSED, FAILED])
@pytest.mark.parametrize("door", ['on = { do = "open", ', 'locked = true, key = "key", on = { do = "unlock", '])
def test_a_door_that_will_not_open_cannot_be_walked_through(door, answer):
    play = scene(door=f"{door}{answer} }}")
    assert "Not yet." in play("east").text
    assert play.state.room == "hall"


def test_a_refused_door_is_not_offered_and_opens_once_allowed():
    play = scene(door=f'on = {{ do = "open", {REFUSED} }}')
    assert "go east" not in play.session.choices()
    play("say please")
    assert "go east" in play.session.choices()
    play("east")
    assert (play.state.room, play.state.flags["fired"]) == ("den", 1)


def test_a_long_walk_answers_to_each_exit_on_the_way():
    play = scene(
        door='on = { do = "go", when = "not allowed", otherwise = "No.", repeat = true, success.add.fired = 1 }'
    )
    play("east", "east", "go to the hall")
    before = play.state.flags["fired"]
    play("go to the loft")
    assert (play.state.room, play.state.flags["fired"]) == ("loft", before + 1)
    play("go to the hall", "say please", "go to the loft")
    assert play.state.room == "hall"


def test_what_opening_brings_waits_for_the_lock():
    play = scene(chest='locked = true\nkey = "prize"\non = { do = "open", success = { set = "paid" } }')
    assert play("open chest").status == "refused"
    assert not play.state.flags
    play("take prize", "open chest")
    assert play.state.flags == {"paid": 1}


@pytest.mark.parametrize("keys", ['success = { open = "chest" }', 'instead = true, success = "It grins."'])
def test_a_trigger_that_deals_with_the_lock_itself_still_answers(keys):
    play = scene(chest=f'locked = true\nkey = "prize"\non = {{ do = "open", {keys} }}')
    play("open chest")
    assert play.events("trigger", success=True)


@pytest.mark.parametrize("answer", [REFUSED, FAILED])
@pytest.mark.parametrize(
    ("part", "keys", "first", "line"),
    [
        ("prize", 'tags = "food"\n', "take", "eat prize"),
        ("prize", 'worn = "head"\n', "take", "wear prize"),
        ("chest", "", "open", "search chest"),
        ("chest", 'locked = true\nkey = "key"\n', "unlock", "open chest"),
        ("door", "", "open", "go east"),
    ],
)
def test_a_deeds_own_trigger_waits_for_the_step_before_it(part, keys, first, line, answer):
    own = f'{{ do = "{line.split()[0]}", success = {{ set = "paid" }} }}'
    play = scene(**{part: f'{keys}on = [{{ do = "{first}", {answer} }}, {own}]'})
    assert "Not yet." in play(line).text
    assert not play.state.flags
    if answer is REFUSED:
        play("say please", line)
        assert play.state.flags == {"allowed": 1, "fired": 1, "paid": 1}


@pytest.mark.parametrize("line", ["flee east", "east"])
def test_flight_takes_an_exits_roll(line):
    play = scene(door=f'on = {{ do = "go", {FAILED} }}', prize=OGRE)
    assert play(line).text.count("Not yet.") == 1
    assert play.state.room == "hall"


@pytest.mark.parametrize("answer", [REFUSED, FAILED])
def test_what_cannot_be_taken_cannot_be_thrown_in_a_fight(answer):
    play = scene(prize=f'on = {{ do = "take", {answer} }}\n{OGRE}')
    assert "Not yet." in play("throw prize at ogre").text
    assert play.turn.status != "asks"
