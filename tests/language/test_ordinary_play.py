"""Lines from ordinary play, each held to the bare command that it comes down to."""

import pytest
from playing import Play, kept_state
from scenes import dummy

from solo.model.state import Status
from solo.scenario.reading import load

HALL = """
[rooms.hall]
light = "bright"
entrance = true
text = "A desk stands by a tower, to the north. Bunks line the walls."
details.bucket = "Empty."
details.peg = "It is stuck in a board."
exits.north = { to = "den", door = "oak door" }
exits.west = { to = "yard", name = "wide arch" }
[rooms.den]
light = "bright"
exits.north = "attic"
[rooms.attic]
[rooms.yard]
[things.ledger]
in = "hall"
writing = "Paid in full."
[things.lever]
in = "hall"
fixed = true
on = { do = "pull", success = "Clunk." }
[things.chest]
in = "hall"
locked = 12
[things.crate]
in = "hall"
container = true
[things.gem]
in = "crate"
value = 10
[things.spoon]
in = "crate"
[things.potion]
in = "party"
kind = "healing-potion"
[creatures.mag]
in = "den"
name = "Mag"
pronoun = "she"
topics.flour = "None left."
[things.purse]
in = "mag"
"""
RATS = HALL + dummy(name='"rat"', count=2)

ALIKE = [
    ("after pulling the lever, go north", "pull lever, then go north"),
    ("go north after pulling the lever", "pull lever, then go north"),
    ("search / after searching, go north", "search / go north"),
    ("search high and low", "search"),
    ("Berrin, keep watch while Jory searches", "Jory, search"),
    ("west through the wide arch", "west"),
    ("try the west door", "west"),
    ("north / next room", "north / north"),
    ("enough talk, let's go north", "north"),
    ("sounds clear, go north", "north"),
    ("sneak up and take the ledger", "take ledger"),
    ("get the ledger down", "take ledger"),
    ("flip through the ledger for clues", "read ledger"),
    ("pull the lever / after pulling the lever, go north", "pull the lever / go north"),
    ("don't go north after pulling the lever", "don't go north"),
    ("Jory, do you have any ideas?", "Jory, any ideas?"),
    ("skip north", "north"),
    ("rest after barring the door", "bar the door, then rest"),
    ("open the crate / take the spoon and anything valuable", "open crate / take spoon and gem"),
    ("search the room after entering", "search"),
    ("open the crate / pick up anything valuable", "open crate / take gem"),
    ("go north after checking for traps", "check for traps, then go north"),
    ("search / after searching the room, go north", "search / go north"),
    ("leave the troll for now", "I don't go"),
    ("don't camp for the night", "I don't go"),
    ("rest here for the night", "rest"),
    ("Berrin, do you have fireball?", "sheet Berrin spells"),
    ("try the lock again", "pick the lock"),
    ("leave the desk for now", "I don't go"),
    ("skip the lever", "I don't go"),
    ("cast light on my sword", "cast light on Tamsin"),
    ("Berrin, what spells do you have?", "sheet Berrin spells"),
    ("Berrin, do you have any spells?", "sheet Berrin spells"),
    ("Jory, what are you carrying?", "inventory"),
    ("Jory, how many hit points do you have?", "party"),
    ("Berrin, do you have a rope?", "do we have a rope?"),
    ("how do we get our spells back?", "help spells"),
    ("pray / no, I want to go north", "north"),
    ("pray / no, go up", "up"),
    ("north / what can I ask her about?", "north / talk to Mag"),
    ("north / steal from Mag", "north / steal purse"),
    ("north / pick her pocket", "north / steal purse"),
    ("see what's in the crate", "open crate"),
    ("empty the crate", "open crate"),
    ("open the crate / grab whatever's inside", "open crate / take all from crate"),
    ("open the crate / take everything valuable", "open crate / take gem"),
    ("drag the desk in front of the door", "bar the door"),
    ("lower my weapon", "unequip longsword"),
    ("have Jory work on the lock", "Jory, pick the lock"),
    ("give up", "retire"),
    ("north / back away slowly the way we came", "north / back away slowly"),
    ("Jory, scout north and report back", "Jory, scout north"),
    ("north / say goodbye to Mag and go south", "north / say goodbye to Mag, then go south"),
    ("Berrin, give me guidance", "Berrin, cast guidance on Tamsin"),
    ("remind me what we're supposed to be doing", "goals"),
    ("which exits haven't we tried?", "map"),
    ("we need to sleep, make camp for the night", "leave the dungeon, then rest"),
    ("x beds", "x bunks"),
    ("x oak door / take the ledger, it might be useful", "x oak door / take the ledger"),
    ("x oak door / go north, it's safer", "x oak door / go north"),
    ("Jory, get that chest open", "Jory, pick the chest"),
    ("break out the lever", "break the lever"),
    ("Berrin's spells", "sheet Berrin spells"),
    ("show me the party", "party"),
    ("what does inspired do?", "help inspiration"),
    ("leave / back into the mine", "leave / go in"),
    ("north / offer to pay", "north / pay Mag"),
    ("north / offer to pay 3 gold for the purse", "north / bribe Mag with 3 gold"),
    ("north / may I take a rest?", "north / rest"),
    ("x ledger / take the shiny thing", "x ledger / take ledger"),
    ("I put my shoulder to the chest and push", "force the chest"),
    ("north / offer to pay 3 gold", "north / bribe Mag with 3 gold"),
    ("keep clear of the desk", "avoid the desk"),
    ("Jory puts his shoulder to the lever and pushes", "Jory, push the lever"),
    ("north / back away slowly and edge past her to the north", "north / edge past her to the north"),
    ("take ledger / north / south / carry the ledger back to Mag", "take ledger / north / south / go to Mag"),
    ("north / offer to pay the toll", "north / pay Mag"),
    ("north / thank her and say goodbye", "north / say goodbye"),
    ("north / talk to Mag / show him the potion", "north / talk to Mag / show Mag the potion"),
    ("leave the mine for now", "leave the dungeon"),
    ("go outside and camp for the night", "leave the dungeon, then rest"),
    ("fine. I pull the lever", "pull the lever"),
    ("we'll be going. head north", "north"),
    ("north / sneak round the back", "north / hide"),
    ("search / try using the lever", "search / use the lever"),
    ("north / south / take the ledger to Mag", "north / south / take ledger, then go to Mag"),
    ("take ledger / north / take the ledger to Mag", "take ledger / north / give ledger to Mag"),
    ("north / Hello, Miss Mag", "north / hello Mag"),
    ("north / north / head to the oak door", "north / north / go to the den"),
    ("can I attack twice?", "how do I fight?"),
    ("force the chest / let Jory try", "force the chest / Jory, force the chest"),
    ("search / Berrin, try again", "search / Berrin, search"),
    ("Berrin, search / again, carefully", "Berrin, search / Berrin, carefully search"),
    ("Berrin, search / try again, all together", "Berrin, search / search"),
    (
        "hit the chest with the rope / try again with the sword",
        "hit the chest with the rope / hit the chest with the sword",
    ),
    ("how much torch is left?", "how much light?"),
]


def outcome(toml, lines):
    play = Play(toml)
    turn = play(*lines.split(" / "))
    state = kept_state(play.session)
    return turn.status, [state[key] for key in ("room", "seconds", "where", "fired", "rolls")], turn.text


@pytest.mark.parametrize(("line", "command"), ALIKE)
def test_a_line_comes_to_the_same_as_its_command(line, command):
    assert outcome(HALL, line) == outcome(HALL, command)


@pytest.mark.parametrize(
    "line",
    [
        "is it safe after going north?",
        "I feel better after resting",
        "we need help",
        "everyone be quiet",
        "keep quiet",
        "stay alert",
        "climb up to the tower",
        "move the peg to forty",
    ],
)
def test_a_line_that_asks_for_no_walk_or_task_costs_nothing(line):
    play = Play(HALL)
    assert play(line).status != "refused"
    assert (play.state.room, play.state.seconds) == ("hall", 0)


def test_heading_for_the_door_is_a_deed_of_its_own():
    play = Play(HALL)
    play("I nod to Jory and head for the door")
    assert play.state.room == "den"


def test_what_is_thrown_is_said_to_lie_there():
    assert Play(HALL)("throw the rope at the desk").text.endswith("The rope lies where it fell.")


@pytest.mark.parametrize(
    "line",
    ["feed the potion to him", "pour the potion down Berrin's throat", "pour it down Berrin's throat"],
)
def test_a_cure_goes_to_the_friend_who_needs_it(line):
    play = Play(RATS)
    berrin = play.game.party[2]
    berrin.hp, berrin.life = 0, "dying"
    play.keep()(line)
    assert [event["who"].name for event in play.events("consumed")] == ["Berrin"]


@pytest.mark.parametrize("line", ["go for the biggest", "hit the one that isn't cowering"])
def test_a_foe_is_picked_out_by_how_it_stands(line):
    play = Play(RATS)
    first, second = play.game.foes
    first.hp -= 100
    first.conditions["frightened"] = Status(until=10_000)
    play.keep()(line)
    assert [event["target"].id for event in play.events("attack") if event["who"].name == "Tamsin"] == [second.id]


@pytest.mark.parametrize(("kind", "offered"), [("goblin", True), ("skeleton", False)])
def test_parley_is_offered_only_with_what_could_listen(kind, offered):
    play = Play(f'{HALL}[tables]\nencounters = {{ kind = "{kind}" }}', pool=True)
    assert ("parley" in play.force(pool="danger")("break the chest").text) == offered


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("get a room for the night", "rest"),
        ("buy a ration for each of us and a rope", "buy three rations and a rope"),
        ("replace the rations we used", "buy rations"),
        ("anyone want to come with us?", "hire"),
        ("let's go find the bridge", "travel to the bridge"),
        ("northeast / climb a tree to look around", "northeast / scout"),
    ],
)
def test_a_line_out_of_doors_comes_to_the_same_as_its_command(line, command):
    assert outcome(load("missing-river"), line) == outcome(load("missing-river"), command)


@pytest.mark.parametrize(
    ("line", "fought"),
    [
        ("get them!", True),
        ("surprise attack", True),
        ("signal Jory to shoot", True),
        ("take that!", False),
        ("on my signal, attack", False),
    ],
)
def test_a_fight_is_started_only_when_that_is_meant(line, fought):
    play = Play(HALL + dummy(attitude='"wary"'))
    play(line)
    assert bool(play.state.fight) == fought


def test_sneaking_up_climbs_where_there_is_a_way_up():
    play = Play(HALL.replace("exits.west", "exits.up"))
    play("sneak up, then look")
    assert play.state.room == "yard"


def test_putting_foes_to_sleep_is_the_spell():
    play = Play(RATS, party=["wizard"])
    play("put the rats to sleep")
    assert [event["power"].id for event in play.events("power")] == ["sleep"]


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("bash the rat with my shield to knock it over", "knock the rat over"),
        ("everyone on the gaunt rat", "everyone attack the gaunt rat"),
        ("attack the rat attacking Jory", "attack the rat that hit Jory"),
        ("what's the rat's AC?", "how hard is the rat to hit?"),
        ("slam into the rat to knock it over", "knock the rat over"),
        ("swing my sword at the rat to knock it down", "attack the rat"),
        ("stab the rat to knock it down", "attack the rat"),
        ("grab Jory and run", "flee"),
        ("fighting retreat", "flee"),
        ("let the others fight", "wait"),
        ("stop! we can pay", "persuade them"),
    ],
)
def test_a_line_in_a_fight_comes_to_the_same_as_its_command(line, command):
    rats = HALL + dummy(name='"rat"', count=2, speaks="true")
    assert outcome(rats, line) == outcome(rats, command)


def test_a_sum_is_offered_to_a_band_once():
    play = Play(HALL + dummy(name='"thief"', plural='"thieves"', count=3, speaks="true"))
    play.state.copper = 5000
    play.force(d20=20)("offer the thieves 5 gold to leave us alone")
    assert play.state.copper == 4500


def test_a_penny_in_the_bucket_is_for_whoever_waits_for_it():
    troll = '[creatures.troll]\nin = "hall"\non = { do = "give", with = "penny" }\n[things.penny]\nin = "party"'
    play = Play(HALL + troll)
    play("drop the penny in the bucket")
    assert play.game.holder_of("penny") == "hall"
    play("take the penny", "drop the penny in his bucket")
    assert play.game.holder_of("penny") == "troll"


def test_a_gift_that_a_foe_spurns_costs_no_turn():
    play = Play(RATS)
    play("give the rope to the rat")
    assert play.events("gift", how="spurned") and not play.events("attack")


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("attack, and Berrin cast bless", "Berrin"),
        ("attack, then Berrin cast bless", "Tamsin"),
    ],
)
def test_an_order_that_is_given_with_a_blow_is_carried_out_in_the_same_round(line, first):
    play = Play(RATS)
    play(line)
    assert next(event["who"].name for event in play.turn.events if "who" in event) == first


def test_declining_a_plan_for_later_is_asked_once():
    assert Play(HALL)("if we get your wages, will you help us?", "no").status == "done"


def test_an_exploit_that_is_used_before_a_blow_is_used():
    assert "challenge" in Play(RATS)("use challenge, then hit the rat").text
