import pytest
from playing import Play, kept_state

from solo.play.session import Session
from solo.play.turns import overview
from solo.play.watching import Watcher
from solo.scenario.reading import load

TOML = """
title = "T"
include = "more.toml"
[rooms.hall]
light = "bright"
text = "Bare walls."
exits.north = "crypt"
exits.east = { to = "crypt", door = "sliding panel", secret = true }
[rooms.crypt]
light = "bright"
[things.gem]
in = "hall"
[things.coin]
in = "hall"
hidden = true
[things.gong]
in = "hall"
fixed = true
[[things.gong.on]]
do = "ring"
when = "carrying gem and bells under 2"
success = { say = "Bong.", add = { bells = 1 } }
[creatures.monk]
in = "hall"
"""


class Desk(Play):
    def __init__(self, folder):
        self.main, self.more = folder / "a.toml", folder / "more.toml"
        self.main.write_text(TOML)
        self.more.write_text("")
        super().__init__(load(self.main), save=folder / "game.solo")
        self.watcher = Watcher(self.session, self.main)

    def __call__(self, *lines):
        return [self.watcher.submit(line) for line in lines][-1].text

    def edit(self, old, new):
        assert old in self.main.read_text()
        self.main.write_text(self.main.read_text().replace(old, new))

    @property
    def carried(self):
        return overview(self.game)["carried"]


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    yield desk
    desk.session.close()


def test_an_edit_is_picked_up_and_the_game_goes_on(desk):
    desk("take gem")
    desk.edit("Bare walls.", "Painted walls.")
    assert "Painted walls." in desk("look")
    assert "gem" in desk.carried
    assert "Reloaded" not in desk("look")


def test_new_things_and_creatures_appear_in_a_room_that_play_has_disturbed(desk):
    desk("take gem")
    desk.more.write_text('[things.harp]\nin = "hall"\n[things.map]\nin = "party"\n[creatures.heron]\nin = "hall"')
    seen = desk("look")
    assert ("harp" in seen, "heron" in seen, seen.count("monk"), "gem" in seen) == (True, True, 1, False)
    assert "map" in desk.carried


def test_a_broken_edit_shows_its_errors_once_and_changes_nothing(desk):
    desk("take gem")
    desk.edit('north = "crypt"', 'north = "crpyt"  ')
    assert "a.toml:7: error: no room 'crpyt'" in desk("north")
    assert desk.state.room == "crypt"
    assert "error" not in desk("undo")
    assert desk.state.room == "hall"


def test_the_game_survives_losing_its_room_and_what_it_carries(desk):
    desk("take gem", "north", "drop torch")
    desk.main.write_text('title = "T"\n[rooms.attic]\nlight = "bright"')
    assert "Attic" in desk("look")
    assert "gem" not in desk.carried
    desk("map", "undo", "wait", "inventory")
    desk.session.close()
    resumed = Session.resume(desk.main.with_name("game.solo"), strict=True)
    assert resumed.game.state.room == "attic"
    resumed.close()


def test_removing_a_foe_ends_the_fight(desk):
    desk.more.write_text('[creatures.ogre]\nin = "crypt"\nattitude = "hostile"\nhp = 500')
    desk("@lucky", "north")
    assert desk.game.mode == "combat"
    desk.more.write_text("")
    desk("look")
    assert desk.game.mode == "dark"


def test_a_spent_trigger_stays_spent_when_another_is_written_above_it(desk):
    desk("take gem", "ring gong")
    desk.edit("[[things.gong.on]]", '[[things.gong.on]]\ndo = "rub"\nsuccess = "It hums."\n[[things.gong.on]]')
    assert "It hums." in desk("rub gong")
    assert "Bong." not in desk("ring gong")


def test_a_trigger_written_while_the_gm_awaits_an_answer_works_at_once(desk):
    desk("attack monk")
    assert desk.session.question
    desk.more.write_text('[[creatures.monk.on]]\ndo = "attack"\ninstead = true\nsuccess = "He ducks."')
    assert "He ducks." in desk("attack monk")


def test_the_writer_can_teleport_fetch_and_undo(desk):
    desk("@go Crypt", "@get gem")
    assert (desk.state.room, "gem" in desk.carried, desk.state.seconds) == ("crypt", True, 0)
    desk("undo")
    assert (desk.state.room, "gem" in desk.carried) == ("crypt", False)


def test_the_writer_can_reveal_secrets(desk):
    assert "coin" not in desk("look")
    seen = desk("@reveal", "look")
    assert "coin" in seen and "sliding panel" in seen


def test_the_writer_can_fix_the_dice(desk):
    desk("@pool stress", *["wait"] * 6)
    assert desk.state.stressed
    assert ": 17" in desk("@roll 17", "search")


def test_a_line_that_is_too_long_does_not_end_a_writers_game(desk):
    assert "at most 1,000" in desk("x " * 600)


def test_why_names_the_part_of_a_condition_that_failed(desk):
    assert "carrying gem: no; bells is 0" in desk("ring gong", "@why")
    assert "carrying gem: no; bells is 0" in desk("again", "@why")
    assert "bells is 2" in desk("take gem", "@set bells 2", "ring gong", "@why")
    assert "(ring): fired" in desk("@unset bells", "ring gong", "@why")
    assert "succeeded once" in desk("@why gong")


@pytest.mark.parametrize(
    "line", ["@goo hall", "@go", "@get gme", "@roll 21", "@pool calm", "@set", "@when in", "@why x"]
)
def test_a_faulty_command_says_why_and_changes_nothing(desk, line):
    before = kept_state(desk.session)
    assert desk(line).startswith(line.split()[0] + ":")
    assert kept_state(desk.session) == before


def test_a_player_has_no_writers_commands():
    game = Play("[rooms.hall]\n[rooms.crypt]")
    game("@go crypt")
    assert game.state.room == "hall"


def test_the_player_is_still_asked_after_a_faulty_writers_command(tmp_path):
    desk = Desk(tmp_path)
    desk("@go atlantis", "I call upon the spirits of the dead")
    assert desk.session.question


@pytest.mark.parametrize("resuming", [False, True])
def test_undo_stops_at_an_edit(desk, resuming):
    desk("take gem", "north", "south")
    desk.edit('[things.gem]\nin = "hall"\n', "")
    desk.edit("carrying gem and ", "")
    desk("north")
    session = desk.session
    if resuming:
        session.close()
        session = Session.resume(session.save.path, strict=True)
    assert [session.submit("undo").status for _ in range(2)] == ["done", "refused"]
    assert session.game.state.room == "hall"
    session.close()


def test_a_creature_that_is_renamed_remembers(tmp_path):
    desk = Desk(tmp_path)
    desk("talk to the monk")
    memory = set(desk.state.actors["monk"].memory)
    desk.edit("[creatures.monk]", '[creatures.monk]\nname = "friar"')
    assert "friar" in desk("look") and "greeted" in memory <= set(desk.state.actors["monk"].memory)


def test_a_spent_trigger_is_known_by_its_cue_when_its_words_change(tmp_path):
    desk = Desk(tmp_path)
    desk("take gem", "ring gong")
    desk.edit("Bong.", "Boom.")
    desk.edit("[creatures.monk]", '[[things.gong.on]]\ndo = "rub"\nsuccess = "Squeak."\n[creatures.monk]')
    assert "Boom." not in desk("ring gong") and "Squeak." in desk("rub gong")


def test_a_spent_trigger_stays_spent_when_it_gains_a_verb_and_new_words(tmp_path):
    desk = Desk(tmp_path)
    desk("take gem", "ring gong")
    desk.edit('do = "ring"', 'do = ["ring", "bang"]')
    desk.edit("Bong.", "Boom.")
    assert "Boom." not in desk("ring gong")


def test_a_new_trigger_in_the_place_of_a_spent_one_is_live(tmp_path):
    desk = Desk(tmp_path)
    desk("take gem", "ring gong")
    desk.edit('do = "ring"', 'do = "kick"')
    desk.edit("Bong.", "Clang.")
    assert "Clang." in desk("kick gong")
