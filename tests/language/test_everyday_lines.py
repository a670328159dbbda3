"""Ordinary sentences that must not cost more, or do less, than they say."""

import pytest
from playing import Play
from scenes import alone, dummy, hall, hero

from solo.gm import pool
from solo.gm.combat import tactics
from solo.rules import harm
from solo.scenario.reading import load

TOWN = 'start = "ford"\n[towns.ford]\n[rooms.hall]\n'
STORE = f"""{hall('exits.north = { to = "far", door = "oak door", locked = 12, key = "key" }')}
[things]
key = {{ in = "hall" }}
bell = {{ in = "hall" }}
statue = {{ in = "hall", fixed = true, text = "It points north." }}
thief = {{ in = "hall", name = "dead thief", aka = "body", scenery = true, surface = true, text = "Stabbed." }}
purse = {{ in = "thief" }}
"""
KEEPER = f"""{hall('exits.north = "far"')}
[things.token]
in = "party"
[creatures.ogden]
in = "hall"
name = "Ogden"
kind = "bandit"
attitude = "neutral"
greeting = "A toll, please."
doing = "Ogden is here to collect the toll."
accepts = "token"
"""


def carried(play):
    return [thing.kind or thing.id for thing in play.game.carried()]


def in_danger():
    play = alone(hall() + '[tables]\nencounters = [{ kind = "bandit" }]', pool=True).force(pool="danger")
    play("quickly search")
    assert play.state.danger
    return play


@pytest.mark.parametrize(
    ("line", "purpose"),
    [
        ("we draw our weapons and hide", "hide"),
        ("I wave and hide", "hide"),
        ("we get ready to ambush them", "lie in wait"),
        ("prepare to hide", "hide"),
        ("I wave my shortsword and shout to scare it off", "intimidate"),
    ],
)
def test_what_leads_up_to_the_answer_to_danger_is_part_of_it(line, purpose):
    play = in_danger()
    play(line)
    assert play.events("roll")[0]["purpose"] == purpose


@pytest.mark.parametrize("line", ["I wave", "I wave and look", "search and then hide", "wait to see who it is"])
def test_a_gesture_alone_or_a_task_is_still_dithering(line):
    play = in_danger()
    play(line)
    assert play.state.fight and not play.events("roll", purpose="hide")


@pytest.mark.parametrize("line", ["I draw my weapon", "we draw our weapons", "we ready our weapons"])
def test_to_draw_a_weapon_is_not_to_change_it(line):
    play = alone(hall(), hero(gear=("longsword", "dagger", "javelin")))
    in_hand = [*play.game.hero.equipped]
    assert play(line).status == "refused" and [*play.game.hero.equipped] == in_hand


@pytest.mark.parametrize(
    ("ware", "poles"), [("a ten foot pole", 1), ("a 10-foot pole", 1), ("a 10 ft pole", 1), ("2 ten foot poles", 2)]
)
def test_a_length_is_no_count(ware, poles):
    play = alone(TOWN)
    play.state.copper = 1000
    play.keep()(f"buy {ware}")
    assert carried(play).count("pole") == poles


def test_a_need_brings_a_price_and_no_purchase():
    play = Play(TOWN)
    purse = play.state.copper
    assert "2 gold" in play("we need a tent").text and play.state.copper == purse


@pytest.mark.parametrize("line", ["can we level up yet?", "level up now"])
def test_when_to_level_is_no_class(line):
    assert "XP" in Play(TOWN)(line).text


def test_a_key_in_view_is_used_before_a_lock_is_picked():
    play = alone(STORE)
    play("unlock the door")
    assert play.events("lock", how="turned") and not play.state.seconds


def test_a_thing_in_hand_does_not_stop_the_taking_of_the_next():
    play = alone(STORE)
    play("take the key", "take the key and the bell")
    assert "bell" in carried(play)


def test_looting_takes_what_is_in_view_and_only_then_searches():
    play = alone(STORE)
    play("loot the body")
    assert "purse" in carried(play) and "bell" not in carried(play) and not play.state.seconds
    play("loot the body")
    assert play.events("roll", purpose="search")


@pytest.mark.parametrize(
    ("line", "answer"), [("how did he die?", "Stabbed."), ("look at what the statue is pointing at", "points north")]
)
def test_the_writer_answers_for_what_a_question_is_about(line, answer):
    assert answer in alone(STORE)(line).text


def test_to_see_what_somebody_wants_is_to_ask():
    assert "A toll, please." in alone(KEEPER)("let's see what Ogden wants").text


def test_a_toll_is_paid_with_what_is_accepted():
    play = alone(KEEPER)
    assert play("pay Ogden his toll").status == "done" and "token" not in carried(play)


def test_somebody_left_behind_is_spoken_of_by_name():
    assert "Ogden is not here" in alone(KEEPER)("north", "ask Ogden about the toll").text


def test_to_go_home_from_underground_does_not_stop_at_the_door():
    play = Play(load("missing-river"))
    town = play.state.room
    play("travel to the bridge", "go in")
    assert play.game.mode == "dark"
    play("go home")
    assert play.state.room == town


def test_a_grapple_ends_when_its_holder_falls():
    grabs = '{ bonus = 50, damage = "1 bludgeoning", on_hit = { condition = "grappled" } }'
    other = dummy().replace("creatures.dummy", "creatures.post")
    play = alone(hall() + dummy(hp=1, attacks=grabs) + other, hero(strength=-1))
    for _ in range(20):
        if "grappled" not in play.game.hero.conditions:
            play("defend")
    assert "grappled" in play.game.hero.conditions
    play.force(d20=20)("attack dummy", "defend")
    assert "grappled" not in play.game.hero.conditions and not play.events("roll", purpose="stop being grappled")


YARD = f"""[facts]
"The cellar is cold" = false
"The attic is cold" = true
{hall('exits.north = { to = "far", when = "crossed" }')}
[things]
ditch = {{ in = "hall", fixed = true, on = {{ do = ["jump", "hop"], success = {{ set = "crossed" }} }} }}
basin = {{ in = "hall", fixed = true, on = {{ do = "wash", success = "Washed." }} }}
iron-lever = {{ in = "hall", fixed = true, text = "The left one.", on = {{ do = "pull", success = "Clank." }} }}
brass-lever = {{ in = "hall", fixed = true, text = "The right one.", on = {{ do = "pull", success = "Ping." }} }}
"""


@pytest.mark.parametrize(
    ("line", "answer"),
    [("wash my hands", "Washed."), ("pull the right lever", "Ping."), ("hop over the ditch and go north", "Far")],
)
def test_a_writers_trigger_is_reached(line, answer):
    assert answer in alone(YARD)(line).text


def test_what_is_cold_is_not_hot_but_what_is_not_cold_may_be_anything():
    play = alone(YARD)
    assert play("is the attic hot?").text.startswith("No")
    play("is the cellar hot?")
    assert play.events("oracle", how="rolled")


def test_a_thing_in_hand_can_be_asked_after():
    assert "water" in alone(hall(), hero(gear=("waterskin",)))("is my waterskin empty?").text


def test_a_setback_reaches_a_party_under_water():
    sump = hall('water = "submerged"', 'on = { at = "setback", success = "The roof shifts." }')
    play = alone(sump, hero(constitution=5), pool=True).force(pool="setback")
    pool.roll(play.game, "noise", 1)
    assert any(event.get("text") == "The roof shifts." for event in play.game.events)


def test_a_body_does_not_answer_for_somebody_elses_death():
    assert "Stabbed." not in alone(STORE)("who killed the king?").text


def test_the_dice_do_not_say_whether_a_shut_chest_is_empty():
    play = alone(hall() + '[things.chest]\nin = "hall"\ncontainer = true\n')
    play("examine chest", "is the chest empty?")
    assert not play.events("oracle", how="rolled")


def test_another_weapon_can_be_drawn():
    play = alone(hall(), hero(gear=("longsword", "dagger")))
    assert "dagger" in play("draw another weapon").text


@pytest.mark.parametrize(("line", "taken"), [("loot the room", "bell"), ("empty the body", "purse")])
def test_a_room_is_looted_and_a_holder_emptied_of_what_is_in_view(line, taken):
    play = alone(STORE)
    play(line)
    assert taken in carried(play) and not play.state.seconds


def test_to_look_in_at_a_door_is_no_search():
    play = alone(hall('exits.north = { to = "far", door = "oak door" }'))
    play("open the door and look inside")
    assert not play.state.seconds and not play.events("roll")


@pytest.mark.parametrize("line", ["would you like to come with us?", "come with us"])
def test_an_invitation_takes_the_party_nowhere(line):
    play = alone(KEEPER)
    assert "Ogden" in play(line).text and play.state.room == "hall"


def test_to_sneak_past_somebody_by_a_named_way_is_to_take_it():
    play = alone(KEEPER)
    play("sneak past Ogden to the north")
    assert play.state.room == "far"


def test_nobody_else_finishes_the_line_of_a_hero_who_falls():
    killer = dummy(attacks='{ bonus = 50, damage = "30 bludgeoning" }')
    play = Play(hall() + killer, party=[hero(hp=20, dexterity=5), hero("Wat")])
    play.game.foes[0].at = play.game.hero.at + 5
    play.keep()("back away and attack the dummy")
    assert play.game.party[0].life != "up" and play.events("undone")


def test_first_aid_comes_before_a_companions_spell():
    play = Play(hall() + dummy(), party=[hero(), hero("Wat"), hero("Mag", "wizard", intelligence=3)])
    _, patient, wizard = play.game.party
    harm.hurt(play.game, patient, 500, "fire", "a test")
    patient.slips, patient.at = 1, wizard.at
    tactics.take_action(play.game, wizard)
    assert patient.life == "stable"


def test_the_partys_load_is_not_left_to_the_oracle():
    assert "slots used" in Play()("what's my load?").text
