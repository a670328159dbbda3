import random

import pytest
from playing import ONE_ROOM, Play
from scenes import lever

from solo.gm import step
from solo.gm.verbs.passing_time import Wait
from solo.play.session import Session
from solo.play.turns import as_json
from solo.play.writer import Writer
from solo.rules import conditions, harm
from solo.scenario.generating import generate
from solo.scenario.reading import load

LEVER = """
[rooms.hall]
light = "bright"
[things.lever]
in = "hall"
fixed = true
on = { do = "pull", roll = "strength at 15", success = "Clunk.", failure = { say = "Ouch.", damage = "1" } }
[things.red-key]
in = "hall"
[things.blue-key]
in = "hall"
"""


def seen(session, turn):
    return as_json(turn, session.game, session.choices())


def inspired(toml=LEVER, **options):
    play = Play(toml, **options)
    play.game.hero.inspired = True
    return play.keep()


@pytest.mark.parametrize("seed", [1, 2, 3, 2**80])
def test_a_seed_gives_the_same_game_with_a_save_and_resume_between_every_two_turns(seed, tmp_path):
    scenario, path, whim = generate(seed % 1000, rooms=8), tmp_path / "game.solo", random.Random(seed)
    unbroken = Session.begin(scenario, seed, age=12, strict=True)
    Session.begin(scenario, seed, age=12, save=path).close()
    for _ in range(70):
        extras = ["undo", "reroll", "why", "is it raining?", "I pray to the spirits", "take", "again", "wait"]
        line = whim.choice(whim.choice([unbroken.choices() or extras] * 3 + [extras]))
        resumed = Session.resume(path, strict=True)
        assert seen(resumed, resumed.submit(line)) == seen(unbroken, unbroken.submit(line))
        resumed.close()
    assert unbroken.game.state.moves


def test_undo_restores_the_dice_so_repeating_a_deed_repeats_its_roll():
    play = Play(LEVER)
    first = play("pull lever").text
    play("undo")
    assert (play.state.moves, play("pull lever").text) == (0, first)


def test_a_creature_whose_death_is_undone_is_free_of_what_it_died_with():
    play = Play(f'{ONE_ROOM}[creatures.ogre]\nin = "hall"\nkind = "ogre"\nattitude = "neutral"')
    play("search")
    ogre = play.state.actors["ogre"]
    conditions.impose(play.game, ogre, "prone")
    harm.hurt(play.game, ogre, 999, "force", "a test")
    step.settle(play.game)
    assert ogre.life == "dead"
    play.keep()("undo")
    assert (play.state.actors["ogre"].life, play.state.actors["ogre"].stats.weak) == ("up", {})


def test_a_refusal_is_not_a_turn_to_undo():
    play = Play(LEVER)
    play("take red key", "north", "inventory", "undo")
    assert play.game.holder_of("red-key") == "hall"
    assert play("undo").status == "refused"


def test_a_reroll_is_offered_when_an_inspired_character_fails_with_something_at_stake():
    play = inspired()
    assert play.force(2)("pull lever").status == "asks"
    assert "Ouch" not in play.turn.text and play.session.choices() == ["reroll", "no"]
    play("reroll")
    assert [roll.get("rerolled") for roll in play.events("roll")] == [True]
    assert play.state.moves == 1


def test_any_other_command_declines_the_offer_and_then_runs():
    play = inspired()
    play.force(2)("pull lever", "take red key")
    assert "Ouch" in play.turn.text and play.game.hero.inspired
    assert play.game.holder_of("red-key") == play.game.hero.id


def test_a_roll_that_was_not_offered_can_still_be_rerolled():
    play = inspired()
    play.force(19)("pull lever", "reroll")
    assert play.events("inspiration_spent") and play.state.moves == 1
    assert play("reroll").status == "refused"


@pytest.mark.parametrize(
    ("line", "answer", "expected"), [("pull lever", "no", "Ouch"), ("take key", "blue", "blue key")]
)
def test_a_game_resumes_in_the_middle_of_a_question(tmp_path, line, answer, expected):
    play = inspired(save=tmp_path / "game.solo")
    play.force(2)("inventory", line)
    play.session.close()
    resumed = Session.resume(tmp_path / "game.solo", strict=True)
    assert (resumed.opening.status, resumed.opening.lines[-1].text) == ("asks", play.turn.lines[-1].text)
    assert expected in resumed.submit(answer).text


def test_a_bug_in_a_turn_takes_the_turn_back_and_a_strict_session_still_fails(monkeypatch):
    def broken(self, game, action):
        game.state.seconds += 99
        raise ZeroDivisionError

    monkeypatch.setattr(Wait, "resolve", broken)
    play = Play(LEVER)
    with pytest.raises(ZeroDivisionError):
        play("wait")
    play.session.strict = False
    assert "taken back" in play("take red key then wait").text
    assert (play.state.seconds, play.game.holder_of("red-key")) == (0, "hall")
    assert play("take red key").status == "done"


def test_again_repeats_a_line_that_was_refused_and_skips_one_that_was_unclear():
    play = Play(LEVER)
    refusal = play("take red key", "take lever").text
    assert play("xyzzy plugh", "again").text == refusal


def test_a_chain_goes_on_past_what_is_so_already():
    play = Play(LEVER)
    play("take red key", "take red key then take blue key")
    assert play.game.holder_of("blue-key") == play.game.hero.id


def test_a_script_is_not_told_what_is_shut_in_a_carried_box():
    play = Play(LEVER + '[things.box]\nin = "hall"\n[things.pearl]\nin = "box"')
    assert "pearl" not in seen(play.session, play("take box"))["state"]["carried"]
    assert "pearl" in seen(play.session, play("open box"))["state"]["carried"]


def test_undoing_no_turns_takes_nothing_back():
    play = Play(LEVER)
    play("take red key", "undo 0")
    assert "red key" in [thing.name for thing in play.game.carried()]


@pytest.mark.parametrize(("line", "carried"), [("undo", 1), ("undo 2", 0), ("undo two turns", 0), ("undo 11", 0)])
def test_undo_takes_back_as_many_turns_as_are_asked_for_and_keeps_notes(line, carried):
    play = Play(LEVER)
    play("take red key", "note mind the lever", "take blue key", line)
    assert sum(thing.name.endswith("key") for thing in play.game.carried()) == carried
    typed = [entry.text for entry in play.session.journal if entry.kind in ("input", "note")]
    assert typed == ["take red key"] * carried + ["mind the lever"]


def test_like_items_make_one_choice():
    play = Play('[rooms.hall]\nlight = "bright"\n[things.spare]\nin = "hall"\nkind = "iron-spike"\ncount = 5')
    assert [choice for choice in play.session.choices() if choice.startswith("take")] == ["take iron spike"]


@pytest.mark.parametrize("space", ["\\n", "\\t", "\\u00a0", "  "])
def test_a_choice_can_be_typed_whatever_the_spaces_in_a_name(space):
    play = Play(f'[rooms.hall]\nlight = "bright"\n[things.key]\nin = "hall"\nname = "brass{space}key"')
    assert "take brass key" in play.session.choices()
    play("take brass key")
    assert play.events("took")


@pytest.mark.parametrize("kind", ["invisibility-potion", "acid-vial", "heroism-potion"])
def test_an_item_for_a_fight_is_offered_in_one_and_not_before(kind):
    ogre = '[creatures.ogre]\nin = "den"\nkind = "commoner"\nattitude = "hostile"\nhp = 200'
    flask = f'[things.flask]\nin = "hall"\nkind = "{kind}"\nname = "flask"'
    play = Play(f'[rooms.hall]\nlight = "bright"\nexits.north = "den"\n[rooms.den]\n{flask}\n{ogre}')
    play("take flask")
    assert "use flask" not in play.session.choices()
    play("north")
    assert play.state.fight and "use flask" in play.session.choices()


@pytest.mark.parametrize("asking", ["retire", "take key"])
@pytest.mark.parametrize("line", ["No thanks. Take the red key.", "no, let's take the red key", "no, take red key"])
def test_what_follows_a_no_is_done_instead(asking, line):
    play = Play(LEVER)
    assert play(asking).status == "asks"
    assert (play(line).input, play.turn.status, play.state.ending) == (line, "done", None)
    assert [thing.id for thing in play.game.carried() if thing.name.endswith("key")] == ["red-key"]


@pytest.mark.parametrize("line", ["no, leave it", "no, wait", "no, don't take the blue key"])
def test_a_longer_no_only_refuses(line):
    play = Play(LEVER)
    play("take red key", "retire", line)
    assert [event["type"] for event in play.turn.events] == ["declined"]


@pytest.mark.parametrize(
    "lines",
    [("Tamsin, pull lever then note hello", "reroll"), ("Tamsin, pull lever then note hello", "reroll", "undo")],
)
@pytest.mark.parametrize("d20", [2, 20])
def test_a_line_that_is_played_again_makes_its_note_once(lines, d20):
    play = Play(ONE_ROOM + lever('roll = "strength at 15", success = "It gives.", failure.damage = "1"'))
    play.game.hero.inspired = True
    play.force(d20)(*lines)
    assert [entry.text for entry in play.session.journal if entry.kind == "note"] == ["hello"]


@pytest.mark.parametrize("seed", range(4))
def test_a_writers_command_that_changes_nothing_costs_no_undo(seed):
    session, whim = Session.begin(load("honest-pound"), seed), random.Random(seed)
    writer = Writer(session)
    for _ in range(60):
        writer.submit(whim.choice(session.choices() or ["look"]))
    writer.submit("undo")
    latest = session.history[-1][0].number
    writer.submit("@flags")
    assert session.history[-1][0].number == latest
