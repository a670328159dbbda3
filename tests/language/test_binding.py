import random

import pytest
from playing import Play

from solo.gm.choices import choices
from solo.gm.step import plan
from solo.language.binding import bind
from solo.language.commands import command
from solo.language.reading import read

HALL = """
[rooms.hall]
name = "Guard Room"
text = "A rusty chain hangs from the vault."
light = "bright"
entrance = true
exits.north = { to = "yard", door = "oak door" }
exits.east = { to = "den", door = "oak door" }
exits.down = { to = "cellar", door = "iron hatch", locked = 30, key = "iron-key" }
exits.west = { to = "cellar", door = "loose panel", secret = 30 }
[rooms.yard]
light = "bright"
[rooms.den]
light = "bright"
[rooms.cellar]
[things]
brass-key = { in = "hall" }
iron-key = { in = "hall" }
epee = { in = "hall", name = "St. Orrin's Épée", slots = 0 }
cloak = { in = "hall", name = "cloak and dagger", slots = 0 }
wisp = { in = "hall", name = "will-o'-the-wisp in a jar", slots = 0 }
book = { in = "hall", name = "open book", writing = "Wipe your feet.", slots = 0 }
chest = { in = "hall", container = true, fixed = true }
comb = { in = "chest", slots = 0 }
thimble = { in = "chest", slots = 0 }
emerald = { in = "hall", hidden = 30 }
button = { in = "hall", fixed = true, on = [{ do = "push", success = { say = "Click." } }] }
scales = { in = "hall", fixed = true, on = [{ do = "test", success = { say = "True." } }] }
[things.gong]
in = "hall"
fixed = true
on = [
    { do = ["ring", "strike"], repeat = true, success = { say = "Bong." } },
    { do = "pray", success = { say = "It hums." } },
    { words = "open sesame", success = { say = "It swings aside." } },
]
[creatures.goblin]
in = "den"
kind = "goblin"
count = 2
hp = 200
attitude = "hostile"
"""


@pytest.fixture
def play():
    return Play(HALL)


def carried(play):
    return {id for member in play.game.party for id in play.game.ids_in(member.id) if "#" not in id}


def said(play):
    return [event["text"] for event in play.events("say")]


@pytest.mark.parametrize("answer", ["2", "second", "the 2nd one", "last", "iron", "the iron one", "Iron Key."])
def test_which_one_takes_a_number_an_ordinal_an_adjective_or_a_name(play, answer):
    assert play("take key").status == "asks"
    play(answer)
    assert carried(play) == {"iron-key"}


def test_a_noun_answers_which_one(play):
    play("examine lock", "hatch")
    assert play.state.examined == {"hall.down"}


def test_a_new_command_runs_in_place_of_an_answer(play):
    assert play("take key", "take book").status == "done"
    assert carried(play) == {"book"}


@pytest.mark.parametrize("line", ["take key", "open oak door", "open", "cast", "put book", "go in"])
def test_every_choice_offered_can_be_typed(line):
    play = Play(HALL)
    assert play(line).status == "asks"
    options = play.session.choices()
    assert "no" not in options
    for option in options:
        play = Play(HALL)
        play(line, option)
        assert play.turn.status != "unclear" and not play.events("which") and not play.events("what")


def test_a_verb_with_no_object_asks_for_one(play):
    assert play("open").status == "asks"
    play("the chest")
    assert play.state.opened == {"chest": True}


def test_the_verb_decides_between_things_of_one_name(play):
    play("take brass key", "take key")
    assert carried(play) == {"brass-key", "iron-key"}


@pytest.mark.parametrize(
    "line", ["put {a}book in {a}chest", "give {a}Jory {a}book", "take {a}cloak and dagger", "open {a}north door"]
)
def test_articles_never_change_the_result(line):
    results = [[each.text for each in Play(HALL)(line.format(a=article)).lines] for article in ("", "the ", "a ")]
    assert results[0] == results[1] == results[2]
    assert Play(HALL)(line.format(a="")).status == "done"


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("ST. ORRIN’S ÉPÉE", "epee"),
        ("epee", "epee"),
        ("cloak and dagger", "cloak"),
        ("will-o'-the-wisp in a jar", "wisp"),
        ("the wisp", "wisp"),
        ("the open book", "book"),
    ],
)
def test_names_may_hold_verbs_prepositions_and_marks(play, name, id):
    play(f"take {name}")
    assert carried(play) == {id}


def test_them_is_all_of_the_objects_and_it_the_last(play):
    play("take brass key and book", "drop them")
    assert carried(play) == set()
    play("take book and brass key", "drop it")
    assert carried(play) == {"book"}


def test_it_is_whichever_object_suits_the_verb(play):
    play("put book in chest", "close it")
    assert play.state.opened["chest"] is False


def test_them_can_be_what_has_just_come_to_light(play):
    play("open chest", "take them")
    assert carried(play) == {"comb", "thimble"}


def test_all_takes_exceptions_and_sources(play):
    play("open chest", "take everything from the chest except the comb")
    assert carried(play) == {"thimble"}


@pytest.mark.parametrize(
    "line", ["take all the keys", "take both keys", "take keys", "take both of the keys", "take 2 keys"]
)
def test_quantities_take_several(play, line):
    play(line)
    assert carried(play) == {"brass-key", "iron-key"}


def test_a_thing_in_view_beats_an_idiom():
    play = Play(HALL.replace("[things]", '[things]\ntoy-boat = { in = "hall" }'))
    play("take the boat")
    assert carried(play) == {"toy-boat"}


def test_a_chain_stops_at_a_failure_and_says_what_was_left(play):
    play("take book, then take gong, then take brass key")
    assert carried(play) == {"book"}
    assert play.events("undone")[0]["clauses"] == ["take brass key"]


def test_a_chain_stops_at_a_danger(play):
    play("e. w")
    assert play.state.room == "den" and play.events("undone")


def test_a_denied_deed_is_not_done(play):
    assert play("I don't open the chest").status == "done"
    assert not play.state.opened


def test_a_deed_for_later_is_not_done_unasked(play):
    assert play("if it moves, I open the chest").status == "asks"
    assert not play.state.opened


def test_spelling_is_mended_toward_what_is_in_view(play):
    play("tkae the brass kye")
    assert carried(play) == {"brass-key"}


def test_spelling_gives_nothing_hidden_away(play):
    for line in ("take emerlad", "take emerald", "open pannel"):
        assert play(line).status == "refused" and not play.events("understood")


@pytest.mark.parametrize("line", ["trike Jory", "dink waterskin", "drop crowbat", "attach Jory", "brake gong", "threw"])
def test_no_guess_starts_a_harmful_deed(play, line):
    before = play.game.ids_in(play.game.hero.id)
    play(line)
    assert play.game.ids_in(play.game.hero.id) == before
    assert {event["type"] for event in play.turn.events} <= {
        "did_you_mean",
        "refused",
        "unclear",
        "harmless",
        "what",
        "ruling",
    }


def test_a_wrong_adjective_is_queried(play):
    play("take brass key", "drop the silver key")
    assert play.events("did_you_mean") and carried(play) == {"brass-key"}


@pytest.mark.parametrize("line", ["qwfp zxcv", "I qwfp the zxcv", "%%%", "the of and"])
def test_gibberish_is_unclear_and_free(play, line):
    assert play(line).status == "unclear"
    assert play.events("unclear")[0]["ideas"] and play.state.seconds == 0


@pytest.mark.parametrize("line", ["ring gong", "hit the gong", "I give the gong a ring", "Jory rings it", "ring"])
def test_a_writers_verbs_take_english_forms(play, line):
    play("x gong", line)
    assert said(play) == ["Bong."]


@pytest.mark.parametrize("line", ["use the crowbar to lever the button", "Jory, help Berrin push the button"])
def test_any_way_of_shifting_a_thing_pushes_it(play, line):
    play(line)
    assert said(play) == ["Click."]


def test_looking_sets_off_no_trigger_for_another_verb(play):
    play("inspect the scales")
    assert play.state.examined == {"scales"} and not play.state.fired


def test_an_idiom_keeps_an_object_that_is_really_there(play):
    play("hit the button")
    assert said(play) == ["Click."]


def test_a_password_needs_no_verb(play):
    play("Open sesame!")
    assert said(play) == ["It swings aside."]


@pytest.mark.parametrize(
    "line", ["use the iron key to unlock the hatch", "try iron key on hatch", "unlock hatch with iron key"]
)
def test_a_tool_on_the_floor_is_picked_up_first(play, line):
    play(line)
    assert play.state.locked["hall.down"] is False and carried(play) == {"iron-key"}


def test_orders_and_possessives_pick_the_member(play):
    play("tell Jory to take the book", "drop Berrin's torch")
    jory, berrin = play.game.party[1:]
    assert "book" in play.game.ids_in(jory.id)
    assert play.events("dropped")[0]["who"].id == berrin.id


def test_go_back_and_go_to_use_known_ground(play):
    play("go through the north door", "go back the way we came")
    assert play.state.room == "hall"
    play("let's head over to the yard")
    assert play.state.room == "yard"
    assert play("go to the cellar").status == "refused"


def test_the_exit_is_the_nearest_entrance(play):
    play("take iron key", "down", "head for the exit")
    assert play.state.room == "hall"


def test_looking_in_a_locked_thing_is_free():
    play = Play(HALL.replace("container = true", "locked = 12"))
    play("look in the chest")
    assert play.state.examined == {"chest"} and play.state.seconds == 0


def test_like_foes_need_no_telling_apart(play):
    play("e", "attack the goblin")
    assert not play.events("which") and play.state.fight.round > 1


@pytest.mark.parametrize("seed", range(3))
def test_every_choice_binds_back_to_its_own_action(seed):
    play, chooser = Play(HALL, seed), random.Random(seed)
    for _ in range(25):
        game = play.game
        for action in () if play.session.question else choices(game):
            (declaration,) = read(game, command(game, action))
            meant, bound = plan(game, action)[1], plan(game, next(bind(game, declaration)))[1]
            assert (bound.verb, bound.target, bound.other) == (meant.verb, meant.target, meant.other)
        if play.state.ending:
            break
        play(chooser.choice(play.session.choices()))


@pytest.mark.parametrize("clause", ["that I dropped", "I left on the floor", "that we put down"])
def test_a_relative_clause_tells_things_apart(play, clause):
    play("take iron key", "drop it", f"take the key {clause} and open the chest")
    assert carried(play) == {"iron-key"} and play.state.opened == {"chest": True}


def test_a_relative_clause_can_name_the_holder(play):
    play("take both keys", "give the brass key to Berrin", "drop the key that Berrin has")
    assert carried(play) == {"iron-key"}


def test_a_bare_verb_takes_the_object_before_it(play):
    play("take the book and read")
    assert "Wipe your feet." in play.turn.text


def test_an_exclamation_does_not_hold_up_the_line(play):
    play("What a mess. This is creepy! Poor fellow. I take the book")
    assert carried(play) == {"book"}


@pytest.mark.parametrize("lines", [["through the north door we go"], ["open the north door", "let's go through"]])
def test_a_way_need_not_be_the_verbs_object(play, lines):
    play(*lines)
    assert play.state.room == "yard"


def test_looking_in_a_direction_examines_that_exit(play):
    play("look down")
    assert play.state.examined == {"hall.down"}


def test_me_is_the_hero_whoever_is_ordered(play):
    play.game.hero.hp = 1
    play.keep()("Berrin, patch me up")
    assert play.game.hero.hp > 1


def test_a_foe_can_be_named_by_its_adjective_alone(play):
    play("e", "I hurl my javelin at the scarred one")
    assert any(event["who"].id == play.game.hero.id for event in play.events("attack"))


def test_part_of_a_spells_name_is_not_examined(play):
    assert play("x word").status == "refused"


def test_a_lone_thing_that_answers_a_verb_needs_no_naming(play):
    play("pray")
    assert said(play) == ["It hums."]


def test_dropping_a_running_spell_ends_it(play):
    play("Berrin, cast bless")
    assert play.game.hero.conditions
    play("drop bless")
    assert not play.game.hero.conditions


@pytest.mark.parametrize("line", ["I give Jory a turnip", "I get a turnip", "I drop a turnip", "I pull a lanyard"])
def test_a_thing_that_is_not_there_is_not_handled_though_its_name_is_strange(line):
    assert Play()(line).status == "refused"
