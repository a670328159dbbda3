import subprocess
import sys

from playing import Play

from solo import content
from solo.cli.rehearsal import rehearsal
from solo.play.session import Session
from solo.scenario.reading import loads

AFTERWARDS = """
import sys
from solo import content
from solo.cli.rehearsal import rehearsal
from solo.cli.screen import Screen
from solo.play.session import Session
from solo.scenario.reading import load

def loaded():
    return {*sys.modules, f"{content.file.cache_info().currsize} files"}

session, screen = Session.begin(load("missing-river"), 1, 18, strict=True), Screen()
list(rehearsal(session, screen.rows))
before = loaded()
for line in sys.argv[1:]:
    screen.rows(session.submit(line))
print(*loaded() - before, end="")
"""


def test_no_turn_has_a_module_or_a_table_left_to_load():
    lines = ("map", "is it raining?", "hlep", "Jory, hello", "buy ropee", "rumours", "go east", "hunt", "sheet export")
    assert subprocess.check_output([sys.executable, "-c", AFTERWARDS, *lines], text=True) == ""


def test_it_passes_through_every_mode():
    script = content.data("rehearsal")
    play = Play(loads(script["scenario"]))
    assert {play(line) and play.game.mode for line in script["lines"]} == {"dark", "combat", "wild", "recuperation"}


def test_it_leaves_the_game_and_the_disk_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.freeze", lambda: None)
    rehearsed, unrehearsed = (Session.begin(loads('title = "T"\n[rooms.hall]'), 1) for _ in range(2))
    list(rehearsal(rehearsed, str))
    assert rehearsed.submit("search").text == unrehearsed.submit("search").text
    assert rehearsed.journal == unrehearsed.journal and not list(tmp_path.iterdir())
