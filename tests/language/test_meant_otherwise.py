"""Lines that could be read as a deed, and are meant as another or as none."""

import pytest
from gm.parlour import PARLOUR, hows
from playing import Play

from solo.scenario.reading import load

SCENE = PARLOUR.replace("on the sofa.", "on the sofa, under the shutters.").replace(
    "topics.debts", 'topics.son = "Our Tom went down the well on Tuesday."\ntopics.debts'
)
SCENE += """
[things.ham]
name = "green ham"
in = "parlour"
[things.pie]
in = "parlour"
"""

CRABS = """
[rooms.cellar]
light = "bright"
text = "Barrels stand along the wall."
[creatures.crabs]
in = "cellar"
kind = "giant-crab"
count = 3
attitude = "hostile"
"""


@pytest.fixture
def play():
    """In the parlour, with Old Mag."""
    play = Play(SCENE)
    play("north")
    return play


@pytest.fixture
def talking(play):
    play("hello")
    return play


@pytest.mark.parametrize(
    "line",
    [
        "We saw your advert. Any news?",
        "Evening. Slow day?",
        "Mag? We have brought somebody.",
        "Sit tight, we'll fetch you one.",
        "We're inspectors from head office. Show us the books.",
        "Cheer up, woman.",
        "I introduce myself",
    ],
)
def test_words_for_a_stranger_are_said_to_her(play, line):
    play(line)
    assert play.turn.status == "done"
    assert "greeted" in play.state.actors["mag"].memory
    assert not play.events("waited")


@pytest.mark.parametrize("line", ["Alright, we're in.", "We'll keep an eye out for him.", "We'll be back soon."])
def test_a_promise_is_taken_as_one(talking, line):
    talking(line)
    assert hows(talking) == [("small_talk", "promise")]


def test_parting_words_do_not_swallow_the_going(talking):
    talking("We'll be back soon. Let's go south")
    assert talking.events("small_talk", how="promise")
    assert talking.state.room == "yard"


@pytest.mark.parametrize("line", ["what's his name?", "where did he go?", "how do we get him out?"])
def test_a_pronoun_asks_after_the_last_topic_and_not_the_oracle(talking, line):
    talking("ask about her son", line)
    assert "Our Tom" in talking.turn.text
    assert not talking.events("oracle")


def test_what_somebody_said_is_remembered(talking):
    talking("ask about her son", "south")
    assert "Our Tom" in talking("what did Mag say about the well?").text
    assert hows(talking) == [("answered", "told")]


def test_a_name_after_thanks_is_not_corrected_to_a_verb():
    play = Play(SCENE.replace("Old Mag", "Mr Weir"))
    play("north", "thank you, Weir. South")
    assert not play.events("understood")


@pytest.mark.parametrize(
    ("line", "event"),
    [("here's my crowbar", ("gift", "spurned")), ("would this crowbar do?", ("gift", "shown"))],
)
def test_an_offer_in_so_many_words(talking, line, event):
    talking(line)
    assert hows(talking) == [event]


def test_a_sum_in_a_question_is_offered(talking):
    talking("that's robbery! would you take two gold?")
    assert talking.events("bribe", how="coins", copper=200)


def test_somebody_left_behind_is_gone_back_to_only_if_the_line_says_so(talking):
    talking("south", "ask Mag about flour")
    assert hows(talking) == [("refused", "elsewhere")]
    assert "The miller ran off" in talking("go and ask Mag about flour").text


@pytest.mark.parametrize(
    "line",
    ["Everyone stay back!", "we're done here", "leave the ham", "leave that", "leave her to it", "take your time"],
)
def test_some_lines_ask_for_nothing(play, line):
    before = play.state.room, play.state.seconds, len(play.game.carried())
    play(line)
    assert (play.state.room, play.state.seconds, len(play.game.carried())) == before


@pytest.mark.parametrize("line", ["wait, the well! go south", "two! let's go south", "those must be mice. South"])
def test_an_outburst_does_not_hold_up_the_deed(play, line):
    play(line)
    assert play.state.room == "yard"
    assert not play.events("waited")


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("pocket the green thing", {"ham"}),
        ("take them both", {"ham", "pie"}),
        ("take the ham and then the pie", {"ham", "pie"}),
    ],
)
def test_things_are_taken_by_loose_descriptions(play, line, taken):
    play(line)
    assert {"ham", "pie"} & {each.id for each in play.game.carried()} == taken


def test_and_so_do_i():
    play = Play(SCENE)
    play("Jory drops a torch, and so do I")
    assert [each["who"].name for each in play.events("dropped")] == ["Jory", "Tamsin"]


def test_what_was_seen_in_another_room_is_placed_and_can_be_gone_to(play):
    play("look at the puddle")
    assert play.events("refused", how="seen_elsewhere")[0]["room"].id == "yard"
    play("go to the puddle")
    assert play.state.room == "yard"


def test_what_has_not_been_seen_is_not_placed(play):
    play("look at the skeleton")
    assert hows(play) == [("refused", "not_seen")]


def test_scenery_can_be_opened_and_a_wall_is_pushed_to_find_a_door(play):
    play("open the shutters")
    assert play.events("harmless")
    play("push the east wall")
    assert play.state.searched == {"parlour": 1}


def test_a_knock_is_answered_only_by_somebody_civil():
    play = Play(SCENE)
    play("knock on the door")
    assert hows(play) == [("knocked", "answered")]
    play = Play(SCENE.replace('attitude = "neutral"', 'attitude = "hostile"'))
    play("knock on the door")
    assert hows(play) == [("knocked", "unanswered")]


def test_undoing_a_knot_takes_back_no_turn(play):
    play("undo the knot")
    assert play.state.room == "parlour"


@pytest.mark.parametrize(
    ("line", "how"),
    [
        ("does she look like she'd fight?", "temper_neutral"),
        ("will Mag come with us?", "recruit"),
        ("could we take her in a fight?", "weaker"),
        ("is anything following us?", "unpursued"),
        ("what's my crowbar worth?", "worth"),
        ("how many guards?", "absent"),
    ],
)
def test_the_dice_do_not_answer_what_the_game_knows(play, line, how):
    play(line)
    assert hows(play) == [("answered", how)]


@pytest.fixture
def fight():
    play = Play(CRABS, party=["warrior"] * 3)
    assert play.state.fight
    return play


@pytest.mark.parametrize("line", ["Hang on Pip, we're coming!", "do crabs have a weak spot?", "what ARE those things?"])
def test_a_cry_or_a_question_costs_no_turn(fight, line):
    before = fight.state.fight.round, fight.state.fight.moved
    fight(line)
    assert (fight.state.fight.round, fight.state.fight.moved) == before
    assert not fight.events("oracle") and not fight.events("harmless")


@pytest.mark.parametrize("lines", [["finish it"], ["focus on the gaunt one"], ["discombobulate the gaunt crab", "yes"]])
def test_fighting_words_are_attacks(fight, lines):
    hero = fight.game.hero.name
    fight(*lines)
    assert any(each["who"].name == hero for each in fight.events("attack") + fight.events("moved"))


def test_food_that_is_thrown_to_a_beast_is_a_gift(fight):
    fight("throw them a ration")
    assert fight.events("gift", how="taken")


def test_a_dead_beast_gives_meat_once():
    play = Play(CRABS.replace("giant-crab", "boar").replace("count = 3", "").replace("hostile", "neutral"))
    play.state.actors["crabs"].life = "dead"
    before = len(play.game.carried())
    play.game.forget()
    play.force(d20=20)("butcher the boar", "yes")
    assert len(play.game.carried()) == before + 2
    assert play("butcher the boar").status == "refused"


def test_somebody_is_kept_talking_until_only_secrets_are_left(talking):
    assert "The miller ran off" in talking("tell me more").text
    assert "Our Tom" in talking("go on").text
    assert "Our Tom" in talking("what do you mean?").text
    talking("anything else?")
    assert hows(talking) == [("reply", "no_more")]


def test_a_bare_name_after_and_goes_on_from_the_last_deed(play):
    play("take the ham", "and the pie")
    assert play.events("took")[0]["thing"].id == "pie"


def test_take_it_is_never_a_bystander(play):
    play("take the ham", "look at Mag", "take it")
    assert not play.events("warning")


def test_coins_that_are_left_somewhere_leave_the_purse():
    play = Play(SCENE)
    purse = play.state.copper
    play("I toss 2 silver in the trough")
    assert purse - play.state.copper == 20
    assert play("I put 900 gold on the anvil").status == "refused"


def test_the_water_in_the_room_is_not_the_waterskin():
    play = Play(SCENE)
    assert "puddle" in play("look at the water").text
    assert "goatskin" in play("look at my water").text


def test_one_of_two_is_answered_with_one_of_them():
    play = Play(SCENE)
    assert play("is the oak door open or shut?").text == "Shut."
    first = play("is the mud brown or black?").text
    assert first.endswith(("Brown.", "Black."))
    assert play("is the mud brown or black?").text.endswith(first.split()[-1])


@pytest.mark.parametrize(
    ("line", "how"),
    [
        ("who's good at lockpicking?", "skilled"),
        ("do we have enough torches?", "stocked"),
        ("do any of our keys fit?", "nothing_locked"),
        ("is there anywhere to hide?", "no_cover"),
        ("can we split up?", "formation"),
        ("I go first", "formation"),
    ],
)
def test_the_party_is_no_matter_for_the_oracle(line, how):
    play = Play(SCENE)
    play(line)
    assert hows(play) == [("answered", how)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("what's a move?", "Moving"),
        ("what does sneak attack do?", "1d6"),
        ("who am I again?", "Tamsin"),
        ("how do I level up?", "XP"),
    ],
)
def test_nor_are_the_rules(line, words):
    play = Play(SCENE)
    assert words in play(line).text
    assert not play.events("oracle")


def test_a_yes_puts_no_idea_on_the_floor():
    for seed in range(8):
        play = Play(SCENE, seed=seed)
        play("very likely: is there any hope?")
        assert not play.events("conjured")


@pytest.mark.parametrize("line", ["let's go home", "we camp outside for the night"])
def test_home_and_outside_are_out_of_the_dungeon(play, line):
    play(line)
    assert play.game.mode == "recuperation"


def test_a_companions_gear_is_taken_by_saying_whose_it_is(play):
    play("take Berrin's mace")
    assert play.events("took")[0]["who"] is play.game.hero


def test_a_writers_verb_beats_a_stock_phrase():
    play = Play(
        SCENE + '[things.golem]\nin = "yard"\nfixed = true\non = { do = "stand back", success = "It topples." }'
    )
    assert "It topples." in play("stand back").text


def test_a_hidden_thing_adds_no_weight():
    sack = (
        '[things.sack]\nin = "yard"\ncontainer = true\nslots = 1\n[things.ring]\nin = "sack"\nhidden = true\nslots = 3'
    )
    play = Play(SCENE + sack)
    play("how heavy is the sack?")
    assert play.events("answered", how="slots", slots="1")


@pytest.mark.parametrize(
    ("line", "purpose"), [("hand over your loot or else", "intimidate"), ("we can show you the way out", "persuade")]
)
def test_somebody_at_peace_can_be_threatened_or_tempted(play, line, purpose):
    play(line)
    assert play.events("roll", purpose=purpose)


def test_a_walk_in_two_legs(play):
    play("north", "back to the parlour and through the oak door")
    assert play.state.room == "yard"


def test_taking_a_breather_is_not_taking_somebody_on(play):
    play("can we take a breather?")
    assert play.events("rested")


@pytest.mark.parametrize("line", ["avoid the tile", "see if you can spot the trigger"])
def test_a_suspect_tile_is_searched_for_its_trap(line):
    play = Play(
        '[rooms.hall]\nlight = "bright"\n[traps.plate]\nin = "hall"\nclue = "One tile is clean."\nfailure.damage = "1"'
    )
    play.force(d20=20)(line)
    assert play.events("found", how="trap")


def test_a_bare_knock_is_at_the_only_door():
    play = Play(SCENE)
    play("I knock")
    assert hows(play) == [("knocked", "answered")]


@pytest.mark.parametrize("line", ["Don't be scared. We're from outside.", "thirty-eight, eh?"])
def test_chat_brings_neither_directions_nor_dice(talking, line):
    talking(line)
    assert [kind for kind, _ in hows(talking)][:1] == ["reply"]
    assert not talking.events("sensed")


CRYPT = """
[rooms.crypt]
light = "bright"
text = "The statue points at the floor."
exits.north = "stair"
[rooms.stair]
[things.statue]
in = "crypt"
text = "Its plinth says DIG."
scenery = true
[things.ruby]
in = "party"
value = 50
[things.deed]
in = "crypt"
[creatures.miser]
in = "crypt"
name = "miser"
kind = "skeleton"
attitude = "neutral"
on = { do = "give", with = "ruby", success = { give = "deed" } }
[traps.darts]
in = "crypt"
clue = "One tile is cleaner than the rest."
hidden = 1
"""


@pytest.mark.parametrize("care", ["stepping over the tile", "avoiding the tile", "carefully stepping round it"])
def test_a_precaution_comes_before_the_walk(care):
    play = Play(CRYPT)
    play("examine the tile", f"go north, {care}")
    assert play.state.room == "stair" and not play.events("trap", how="sprung")


@pytest.mark.parametrize("line", ["trade the ruby for the deed", "I offer the miser my ruby for the deed"])
def test_a_trade_with_no_shop_is_an_offer(line):
    play = Play(CRYPT)
    play(line)
    assert play.events("trigger", success=True)


@pytest.mark.parametrize(
    "line", ["give 5 gold to the miser", "offer 5 gold for the deed", "trade the ruby for 50 gold"]
)
def test_talk_of_money_does_not_hand_over_the_gift(line):
    play = Play(CRYPT)
    play(line)
    assert not play.events("trigger") and play.game.holder_of("ruby") == play.game.hero.id


def test_a_power_can_be_told_in_the_third_person():
    play = Play(CRYPT.replace("neutral", "wary").replace('"skeleton"', '"skeleton"\nhp = 99'))
    assert "turn undead" in play("Berrin turns undead").text.lower()


def test_a_question_about_what_a_thing_is_doing_is_about_the_thing():
    assert "DIG" in Play(CRYPT)("what is the statue pointing at?").text


def test_home_is_whatever_place_is_named_with_it():
    play = Play(load("missing-river"), seed=3)
    play("travel to the bridge", "go in", "go home to Staithe")
    assert play.game.room.name == "Staithe"
