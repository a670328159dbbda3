"""Lines whose meaning hangs on what has just been seen, said or done."""

import pytest
from gm.parlour import PARLOUR, hows
from msgspec import structs
from playing import ONE_ROOM, Play
from scenes import dummy
from wild.lands import vale

from solo.model.terms import DAY, HOUR


def test_a_walk_goes_round_the_foes_that_the_party_has_fled():
    short = 'exits.north = "den"\nexits.east = "pantry"\n[rooms.den]\nexits.north = "attic"\n'
    long = '[rooms.pantry]\nexits.north = "stair"\n[rooms.stair]\nexits.west = "attic"\n[rooms.attic]\n'
    play = Play(f'{ONE_ROOM}{short}{long}[creatures.rat]\nin = "den"\nattitude = "hostile"\nhp = 999\nmorale = 12')
    play.state.lucky = True
    play.keep()("north", "flee south", "east", "north", "west", "go to the hall")
    assert (play.state.room, play.state.fight, play.state.visited["den"]) == ("hall", None, 1)


def test_them_is_the_danger_and_not_a_bystander():
    play = Play(f'{ONE_ROOM}[creatures.cat]\nin = "hall"\n[tables]\nencounters = [{{ kind = "goblin" }}]', pool=True)
    play("x cat")
    play.force(pool="danger")("quickly search", "we ambush them")
    assert play.events("fight") and play.state.actors["cat"].attitude == "neutral"


def test_a_thing_that_is_spoken_to_can_be_her():
    play = Play(
        f'{ONE_ROOM}[things.bead]\nin = "party"\n[things.doll]\nin = "hall"\n'
        'on = [{ do = "talk", success = "Mama." }, { do = "give", with = "bead", success = "Ta." }]'
    )
    assert "Ta." in play("talk to the doll", "give her the bead").text


def test_checking_for_what_a_look_shows_is_free():
    play = Play(PARLOUR)
    assert "rust" in play("check the anvil for rust").text and not play.state.moves
    play("check the anvil for hidden catches")
    assert play.state.moves == 1


def test_knocking_on_a_thing_is_no_clamour():
    play = Play(PARLOUR)
    assert play("knock on the anvil").status == "done" and not play.state.moves


def test_a_paving_stone_is_lifted_to_look_under_it():
    play = Play(f'{ONE_ROOM}text = "A paving stone lies loose."')
    play("lift the paving stone")
    assert play.events("roll", purpose="search")


def test_a_found_way_answers_to_secret_door():
    play = Play(f'{ONE_ROOM}exits.north = {{ to = "den", door = "slab", secret = 1 }}\n[rooms.den]')
    play("search", "go through the secret door")
    assert play.state.room == "den"


def test_a_found_trap_is_plugged_or_ducked_under():
    jet = f'{ONE_ROOM}exits.north = "den"\n[rooms.den]\n[traps.jet]\nin = "hall"\nhidden = 1'
    plugging, ducking = Play(jet), Play(jet)
    assert "disarm the jet" in plugging("search", "plug the jet with the rope").text
    assert ducking("search", "duck under the jet and go north").text == Play(jet)("search", "north").text


def test_getting_a_captive_out_opens_the_cage():
    cage = '[things.cage]\nin = "hall"\naka = "boy"\nfixed = true\non = { do = "open", success = "Free." }'
    assert "Free." in Play(ONE_ROOM + cage)("get the boy out of the cage").text


def test_putting_on_is_wearing():
    hat = '[things.hat]\nin = "hall"\nfixed = true\non = { do = "wear", instead = true, success = "Smart." }'
    assert "Smart." in Play(ONE_ROOM + hat)("put on the hat").text


def test_a_torch_that_is_thrust_is_not_broken():
    assert "to thrust the torch" in Play(ONE_ROOM + dummy())("thrust my torch at the dummy", "yes").text


MAG = f"""{ONE_ROOM}[creatures.mag]
in = "hall"
greeting = "Three sheep, two liars."
topics.flour = "None left."
topics.wages = "Not a penny."
topics.light = {{ when = "carrying torch", say = "You have a light, then." }}
"""


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("ask about the flour and the wages", ["None left.", "Not a penny."]),
        ("if we get your wages, will you help us?", ["Not a penny."]),
        ("tell Mag what we found", ["You have a light, then."]),
    ],
)
def test_all_of_what_is_said_is_answered(line, reply):
    play = Play(MAG)
    play("talk to Mag", line)
    assert [event["text"] for event in play.events("speech")] == reply


@pytest.mark.parametrize(
    ("line", "how"), [("what do you mean, three sheep?", "no_more_to_it"), ("no thanks, we work for the king", "heard")]
)
def test_a_reply_does_not_forget_the_conversation(line, how):
    play = Play(MAG)
    play("talk to Mag", line)
    assert ("reply", how) in hows(play)


def test_a_question_does_not_spend_a_day_unasked():
    play = vale()
    assert play("any rumours?").status == "asks" and not play.state.seconds
    play("yes")
    assert play.state.seconds == DAY


def test_waiting_for_morning_in_town_ends_at_dawn():
    play = vale()
    play.state.seconds = 13 * HOUR
    play.keep()("wait until morning")
    assert play.state.seconds == DAY


def test_going_back_is_no_look_at_the_back_of_something():
    play = Play(f'{ONE_ROOM}[things.tag]\nin = "party"\ntext = "On the back is a name."')
    play("leave", "x tag", "go back in")
    assert play.state.room == "hall"


@pytest.mark.parametrize(("line", "room"), [("enter the tunnel", "porch"), ("go to the tunnel", "cut")])
def test_the_scenery_at_a_doorstep_is_no_distant_country(line, room):
    toml = 'start = "cut"\n[region]\nmap = ["road hills"]\n[region.sites.cut]\nhex = [1, 1]\nleads_to = "porch"\n'
    play = Play(f'{toml}text = "A tunnel goes into the hill."\ndetails."hill, tunnel" = "Grand."\n[rooms.porch]')
    play(line)
    assert (play.state.room, play.state.seconds) == (room, 0)


def test_two_topics_at_once_cannot_get_round_a_choice():
    gift = 'topics.{0} = {{ say = "Yours.", when = "not chosen", then = {{ give = "{0}", set = "chosen" }} }}\n'
    play = Play(f"{MAG}{gift.format('gem')}{gift.format('ring')}[things.gem]\n[things.ring]")
    play("ask Mag about the gem and the ring")
    assert [event["thing"].id for event in play.events("received")] == ["gem"]


@pytest.mark.parametrize(
    ("thing", "line", "event"),
    [
        ('name = "bag of coins"', "take the coins out of the bag", "took"),
        ('name = "tomb"\nfixed = true', "leave the tomb for now", "refrained"),
        ('name = "coat"\ntext = "A key clinks in the lining."', "check the coat for a key", "roll"),
        ('name = "cloak"\non = { do = "wear", instead = true }', "take out the cloak", "equipped"),
        ('name = "lever"\non = { do = "pull" }', "talk to Mag / I pull the lever, will you watch the door?", "trigger"),
    ],
)
def test_a_line_that_is_only_like_one_of_these_keeps_its_sense(thing, line, event):
    assert event in Play(f'{MAG}[things.it]\nin = "hall"\n{thing}')(*line.split(" / ")).happened


@pytest.mark.parametrize(
    "line",
    [
        "good evening, madam. How's business?",
        "any idea how we could get in?",
        "We'll bring him back, I promise",
        "You kidnapped a child. Help us put it right.",
        "are you lost? we can show you the way out",
        "could you go round the beans?",
        "Please will you sign it now?",
    ],
)
def test_these_are_said_to_whoever_is_listening(line):
    play = Play(MAG)
    assert play("talk to Mag", line).status == "done" and not play.turn.happened & {"oracle", "harmless", "approached"}
    assert any(event.get("who") is play.state.actors["mag"] for event in play.turn.events)


def test_what_is_thrown_down_the_steps_is_what_lands():
    play = Play(f'{ONE_ROOM}exits.down = {{ to = "pit", name = "steps" }}\n[rooms.pit]\n[things.ham]\nin = "party"')
    play("throw the ham down the steps")
    assert play.game.holder_of("ham") == "pit"


def test_my_spells_are_those_of_whoever_has_the_turn():
    play = Play(ONE_ROOM + dummy())
    play("control Berrin")
    while play.state.fight.acting != "@berrin":
        play("defend")
    assert play("what spells do I have left?").text.startswith("Berrin")


def test_the_bright_thing_is_not_whatever_was_last_looked_at():
    play = Play(PARLOUR)
    play("x oak door", "take the bright thing from the anvil")
    assert play.state.room == "yard"


def test_it_is_what_is_coming_when_the_party_parleys():
    play = Play(f'{PARLOUR}[tables]\nencounters = [{{ kind = "goblin" }}]', pool=True)
    play("x oak door")
    play.force(pool="danger")("quickly search", "talk to it")
    assert "door" not in play.turn.text


def test_a_swap_is_for_the_thing_that_a_writer_has_made_for_it():
    scales = '[things.scales]\nin = "hall"\nfixed = true\non = { do = "swap", success = "Steady." }'
    assert "Steady." in Play(ONE_ROOM + scales)("swap the prize for a stone").text


def test_a_walk_from_outside_goes_on_past_the_entrance():
    play = Play(PARLOUR)
    play("north", "leave the dungeon", "go to the parlour")
    assert play.state.room == "parlour"


def test_money_that_is_put_in_a_cause_is_invested():
    play = vale()
    play("put 2 gold in the bridge fund")
    assert play.state.journey.invested == 200


@pytest.mark.parametrize(("line", "taken"), [("make Jory a wizard", "wizard"), ("Jory stays a rogue", "rogue")])
def test_a_class_is_taken_in_plain_words(line, taken):
    play = vale()
    jory = play.game.party[1]
    jory.sheet = structs.replace(jory.sheet, xp=2)
    play.keep()(line)
    assert [(event["who"].name, event["role"]) for event in play.events("levelled", how="level")] == [("Jory", taken)]


def test_asking_leave_to_take_treasure_does_not_take_it():
    assert "took" not in Play(f'{MAG}[things.gem]\nin = "hall"\nvalue = 9')("may we take the gem?").happened


@pytest.mark.parametrize("line", ["go into the temple", "stay with a cleric"])
def test_a_stroll_in_town_is_no_journey_and_no_level(line):
    play = vale()
    play.game.hero.sheet = structs.replace(play.game.hero.sheet, xp=2)
    assert "levelled" not in play.keep()(line).happened and play.state.room == "ford"


def test_a_note_is_kept_as_typed():
    assert "locked, it might" in Play()("note the chest is locked, it might be trapped", "journal").text


def test_a_shoulder_reaches_a_trigger_for_pushing():
    tomb = '[things.tomb]\nin = "hall"\nfixed = true\ncontainer = true\non = { do = "push", success = "Grind." }'
    assert "Grind." in Play(ONE_ROOM + tomb)("I put my shoulder to the tomb and push").text


def test_the_rest_of_a_list_is_not_done_in_another_room():
    doors = 'exits.north = { to = "den", door = "red door" }\nexits.east = { to = "yard", door = "blue door" }\n'
    den = '[rooms.den]\nexits.east = { to = "vault", door = "gate", locked = true }\n'
    play = Play(f"{ONE_ROOM}{doors}{den}[rooms.yard]\n[rooms.vault]")
    play("use the red door and the blue door")
    assert play.state.room == "den"
