import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from hardening.killing import kill_and_resume
from playing import Play

from solo.cli.commands import list_
from solo.play import shelf
from solo.play.saves import FORMAT, SaveError, summary_of
from solo.play.session import Session
from solo.play.turns import as_json, overview
from solo.scenario.reading import load

CELLAR = """
[rooms.hall]
light = "bright"
entrance = true
exits.north = "den"
[rooms.den]
light = "bright"
[things.bell]
in = "hall"
[things.lever]
in = "hall"
fixed = true
on = { do = "pull", roll = "strength at 15", success = "Clunk.", failure = { say = "Ouch.", damage = "1" } }
[things.button]
in = "hall"
fixed = true
on = { do = "push", success = { ending = "death" } }
[creatures.rat]
in = "den"
kind = "giant-rat"
hp = 500
attitude = "hostile"
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


@pytest.fixture
def path(tmp_path):
    """A saved game in which the bell has been taken."""
    play = Play(CELLAR, save=tmp_path / "game.solo")
    play("take bell", "note a bell")
    play.session.close()
    return tmp_path / "game.solo"


def resumed(path):
    return closing(Session.resume(path, strict=True))


def has_bell(path):
    with resumed(path) as session:
        return "bell" in overview(session.game)["carried"]


def refusal(path):
    """Why a file will not open. Trying must leave it and its folder as they were."""
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(SaveError) as error:
        Session.resume(path, strict=True)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
    assert str(path) in str(error.value)
    return str(error.value)


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_game_resumes_at_the_last_turn_shown_or_the_next(seed, tmp_path):
    assert kill_and_resume(seed, tmp_path) in (0, 1)


def test_a_game_killed_with_a_turn_half_written_resumes_at_the_turn_before(path):
    half = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE moments SET state = zeroblob(500000)")
os._exit(0)
"""
    before = path.read_bytes()
    subprocess.run([sys.executable, "-c", half, path], check=True)
    assert path.read_bytes() != before
    assert summary_of(path).title == "Test" and has_bell(path)


@pytest.mark.parametrize("seed", [1, -1, 2**64, 10**40])
@pytest.mark.parametrize(
    ("lines", "is_there"),
    [
        (["pull lever"], lambda session: session.question.kind == "reroll"),
        (["north", "attack rat", "no"], lambda session: session.game.state.fight),
        (["dice", "pull lever"], lambda session: session.question.kind == "die"),
        (["push button"], lambda session: session.game.state.ending == "death"),
    ],
    ids=["mid-reroll", "mid-combat", "mid-roll", "after death"],
)
def test_a_game_resumes_as_if_it_had_never_stopped(tmp_path, seed, lines, is_there):
    unbroken, stopped = Play(CELLAR, seed), Play(CELLAR, seed, save=tmp_path / "game.solo")
    for play in (unbroken, stopped):
        play.game.hero.inspired = True
        play.force(2 * (lines == ["pull lever"]))("inventory", *lines)
    stopped.session.close()
    with resumed(tmp_path / "game.solo") as session:
        assert is_there(session) and session.game.state.seed == str(seed)
        for line in ("reroll", "7", "attack rat", "undo", "undo", "journal", "wait"):
            told = as_json(session.submit(line), session.game, session.choices())
            assert told == as_json(unbroken(line), unbroken.game, unbroken.session.choices())


@pytest.mark.parametrize("meddle", [Path.unlink, lambda file: file.write_text("title = 'Other'\n[rooms.cell]")])
def test_a_save_does_not_need_its_scenario_file(tmp_path, meddle):
    file = tmp_path / "cellar.toml"
    file.write_text(f"title = 'Cellar'\n{CELLAR}")
    Session.begin(load(file), 1, save=tmp_path / "game.solo", source=str(file)).close()
    meddle(file)
    with resumed(tmp_path / "game.solo") as session:
        assert session.submit("take bell").status == "done"


def test_a_copy_made_while_the_game_is_open_holds_the_last_turn(tmp_path):
    play = Play(CELLAR, save=tmp_path / "game.solo")
    play("take bell")
    shutil.copyfile(tmp_path / "game.solo", tmp_path / "copy.solo")
    play("drop bell")
    play.session.close()
    assert has_bell(tmp_path / "copy.solo") and not has_bell(tmp_path / "game.solo")


@pytest.mark.parametrize(
    "words", ["resume", "play honest-pound --force --save", "play honest-pound --force --record", "generate --force -o"]
)
def test_a_second_process_is_turned_away_and_the_first_plays_on(path, words):
    with resumed(path) as session:
        command, home = [sys.executable, "-m", "solo", *words.split(), path], {"SOLO_HOME": str(path.parent)}
        second = subprocess.run(command, input="drop bell\n", capture_output=True, text=True, env=os.environ | home)
        assert second.returncode == 1 and "open in another game" in second.stderr
        assert session.submit("drop bell").status == "done"
    assert not has_bell(path)


@pytest.mark.parametrize("text", ["a\0b", "caf\udce9", "\ud83d", "'); DROP TABLE journal; --", "🐉"], ids=ascii)
def test_any_text_can_be_noted_or_said_and_is_there_on_resuming(tmp_path, text):
    play = Play(CELLAR, save=tmp_path / "game.solo", source=text)
    play(f"note <{text}>", f"say {text}", f"is {text} here?", f"take bell then sing {text}")
    play.session.close()
    with resumed(tmp_path / "game.solo") as session:
        notes = [entry.text for entry in session.journal if entry.kind == "note"]
        assert notes == [f"<{text}>".encode(errors="replace").decode()]


@pytest.mark.parametrize("name", ["a b?mode=ro#c%20.solo", "ünï.solo", ":memory:"])
@posix_only
def test_a_save_can_have_any_name(tmp_path, name):
    Play(CELLAR, save=tmp_path / name).session.close()
    assert [file.name for file in tmp_path.iterdir()] == [name] and not has_bell(tmp_path / name)


def test_a_file_cut_short_anywhere_is_refused(path):
    whole = path.read_bytes()
    for length in (0, 1, 15, 99, *range(100, len(whole), 1500), len(whole) - 1):
        path.write_bytes(whole[:length])
        assert refusal(path).endswith(("is damaged or cut short.", "is not a saved game."))


def test_a_changed_byte_is_either_refused_or_harmless(path):
    whole, whim, refused = path.read_bytes(), random.Random(1), 0
    with resumed(path) as session:
        expected = session.history, session.journal
    used = [at for at, byte in enumerate(whole) if byte]
    for at in [*range(100), *whim.sample(used, 200)]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << whim.randrange(8)]) + whole[at + 1 :])
        try:
            with resumed(path) as session:
                assert (session.history, session.journal) == expected, at
        except SaveError:
            refused += 1
    assert refused > 100


def test_foreign_files_are_refused(tmp_path):
    path = tmp_path / "other.solo"
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE moments (number)")
    assert "not a saved game" in refusal(path)
    for data in (b"title = 'A scenario'\n" * 50, b"\x80\x04pickle", random.Random(1).randbytes(9000)):
        path.write_bytes(data)
        assert "not a saved game" in refusal(path)


def test_a_newer_save_is_refused(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer Solo" in refusal(path)


@contextmanager
def no_room_past(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        with patch("sys.dont_write_bytecode", True):  # Python would keep a cut-short .pyc, and fail on it ever after
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix_only
def test_a_turn_that_cannot_be_written_is_taken_back_and_play_goes_on_once_there_is_room(path):
    with resumed(path) as session:
        with no_room_past(5000):
            turn = session.submit("drop bell")
        assert turn.status == "refused" and "disk may be full" in turn.text
        assert "bell" in overview(session.game)["carried"]
        assert session.submit("drop bell").status == "done"
    assert not has_bell(path)


@posix_only
def test_a_player_can_look_things_up_and_quit_when_nothing_can_be_written(path):
    with resumed(path) as session, no_room_past(5000):
        statuses = [session.submit(line).status for line in ("inventory", "note lost", "journal", "quit")]
    assert statuses == ["done", "refused", "done", "done"]


def test_a_full_disk_is_named_and_the_last_turn_shown_is_kept(path):
    with resumed(path) as session:
        session.save._db.execute("PRAGMA max_page_count = 1")  # SQLite then fails just as it does on a full disk
        turns = [session.submit(line) for line in ["drop bell", "take bell"] * 5]
        assert any("the disk is full" in turn.text for turn in turns)
        expected = overview(session.game)
    with resumed(path) as session:
        assert overview(session.game) == expected


@posix_only
def test_a_new_save_or_a_copy_that_does_not_fit_leaves_no_file(path):
    with resumed(path) as session, no_room_past(5000):
        with pytest.raises(SaveError, match="disk may be full"):
            session.save.copy_to(path.with_name("copy.solo"))
        with pytest.raises(SaveError, match="disk may be full"):
            Play(CELLAR, save=path.with_name("new.solo"))
    assert list(path.parent.iterdir()) == [path]


def _replace(path):
    path.with_name("other").write_text("another file")
    path.with_name("other").replace(path)


@posix_only
@pytest.mark.parametrize("earlier", [(), ("wait", "wait")])
@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.rename(path.with_name("moved")), _replace])
def test_a_game_whose_file_is_deleted_can_be_kept_elsewhere(path, monkeypatch, mishap, earlier):
    monkeypatch.setenv("SOLO_HOME", str(path.parent))
    with resumed(path) as session:
        for line in earlier:
            session.submit(line)
        mishap(path)
        assert "moved or deleted" in session.submit("drop bell").text
        assert session.submit("save as rescued").status == "done"
    assert has_bell(path.parent / "named" / "rescued.solo")


def test_quitting_a_game_whose_file_is_gone_saves_it_afresh(path, monkeypatch):
    monkeypatch.setenv("SOLO_HOME", str(path.parent))
    with resumed(path) as session:
        path.unlink()
        told = session.submit("quit").text
    assert has_bell(shelf.find(told.rpartition("solo resume ")[2]))


def test_the_list_names_a_damaged_save_and_tells_namesakes_apart(path, monkeypatch):
    monkeypatch.setenv("SOLO_HOME", str(path.parent / "home"))
    copies = [path.parent / folder / name for folder, name in (("a", "g.solo"), ("b", "g.solo"), ("c", "cut.solo"))]
    for copy in copies:
        copy.parent.mkdir()
        copy.write_bytes(path.read_bytes()[: 9000 if copy.stem == "cut" else None])
        shelf.remember(copy)
    listed = "".join(CliRunner().invoke(list_.command).stdout.split())
    assert "cut.solo" in listed and listed.count("g.solo:") == 1


_AS_A_USER = """
import os, sys
from pathlib import Path
from solo.play.session import Session
from solo.play.saves import SaveError
path, warm = map(Path, sys.argv[1:])
first = Session.resume(warm)  # an ordinary user may be unable to read the program, so it is all loaded now
first.submit("drop bell")
Session.begin(first.game.world.scenario, 1)
if os.getuid() == 0:
    os.setuid(65534)
session = Session.resume(path)
print(session.submit("drop bell").text)
try:
    Session.begin(session.game.world.scenario, 1, save=path.with_name("new.solo"))
except SaveError as error:
    print(error)
"""


@posix_only
@pytest.mark.parametrize("mode", [0o444, 0o666], ids=["and file", "alone"])
def test_a_read_only_folder_is_named_and_nothing_in_it_changes(path, mode):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        before = copy.read_bytes()
        copy.chmod(mode)
        copy.parent.chmod(0o555)
        run = subprocess.run([sys.executable, "-c", _AS_A_USER, copy, path], capture_output=True, text=True)
        told = run.stdout + run.stderr
        assert "read-only" in told and "Traceback" not in told
        assert (list(copy.parent.iterdir()), copy.read_bytes()) == ([copy], before)
