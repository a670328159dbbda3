import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from solo.cli.main import main
from solo.cli.output import write_file
from solo.errors import InputError
from solo.play.saves import SaveError
from solo.scenario.reading import shipped

WIN = "north\ntake bell\nsouth\n"


def test_every_line_gets_one_turn_even_after_the_end(turns, mill):
    played = turns("play", mill, "--seed", "1", typed=f"\nquit\n{WIN}look\n")
    assert [turn["input"] for turn in played] == [None, "", "quit", "north", "take bell", "south", "look"]
    assert all(turn.keys() == {"input", "status", "text", "events", "choices", "state"} for turn in played)
    assert [turn["state"]["ending"] for turn in played[-3:]] == [None, "victory", "victory"]
    assert "Explored: 2 of 4 rooms" in played[-2]["text"]


def test_input_may_have_a_byte_order_mark_crlf_and_stray_bytes(turns, mill):
    played = turns("play", mill, typed=b"\xef\xbb\xbfnorth\r\nnote caf\xe9\r\nlook")
    assert [turn["input"] for turn in played[1:]] == ["north", "note caf\ufffd", "look"]


def test_a_pipe_gets_a_transcript_with_text_as_it_was_written(solo, mill):
    shown = solo("play", mill, typed="note \x1b[2Jwipe\njournal\nquit\nnorth\n").stdout
    assert "a [dry] millrace [/x] :skull:." in shown and "> journal" in shown
    assert "\x1b" not in shown and "Grinding Floor" not in shown


def test_plain_play_speaks_the_map_and_the_pool(solo, mill):
    shown = solo("play", mill, "--plain", "--seed", "1", typed="north\nmap\n").stdout
    assert "Pool: 1 of 6 dice." in shown
    assert "Grinding Floor, where you are: south (barn door) to Yard; east, unexplored." in shown
    assert shown.isascii() and "down" not in shown


def test_resume_takes_the_last_game_wherever_it_was_saved(turns, mill):
    turns("play", mill)
    os.utime("home/saves/the-mill.solo", (0, 0))  # two saves can fall within one tick of the disk's clock
    left = turns("play", mill, "--save", "mine.db", typed="north\n")[-1]
    Path(mill).unlink()
    assert turns("resume")[0]["state"] == left["state"]


def test_a_new_game_never_overwrites_an_old_one(solo, turns, mill):
    turns("play", mill, typed="north\n")
    turns("play", mill)
    turns("play", mill, "--no-save")
    saves = json.loads(solo("list", "--json").stdout)["saves"]
    assert {save["name"]: save["place"] for save in saves} == {"the-mill": "Grinding Floor", "the-mill-2": "Yard"}
    assert "--force" in solo("play", mill, "--save", saves[0]["file"], status=1).stderr
    solo("play", mill, "--save", saves[0]["file"], "--force")


def test_a_named_save_can_be_gone_back_to_again_and_again(turns, mill):
    turns("play", mill, typed="north\nsave as At the ../Door\nsouth\n")
    for _ in range(2):
        assert [turn["state"]["room"] for turn in turns("resume", "at-the-door", typed="south\n")] == ["floor", "yard"]


def test_the_party_can_be_classes_files_or_a_lone_hero(turns, mill):
    turns("play", mill, "--party", "wizard", typed="sheet export\n")
    (file,) = (path for path in Path().glob("*.toml") if path.name != mill)
    party = turns("play", mill, "--party", f"{file},rogue")[0]["state"]["party"]
    assert len(party) == 2 and party[0]["name"].lower() == file.stem.replace("-", " ")
    assert len(turns("play", mill, "--alone")[0]["state"]["party"]) == 1


def test_the_journal_is_exported_from_play_or_from_a_save(solo, mill):
    shown = solo("play", mill, typed="north\nnote so *not* <b>bold\n" + "journal export story.md\n" * 2).stdout
    story = Path("story.md").read_text(encoding="utf-8")
    assert story.startswith("# The Mill\n") and "## Grinding Floor" in story
    assert r"> **Note.** so \*not\* \<b\>bold" in story
    assert "story.md already exists" in shown
    assert solo("journal").stdout == story


def test_the_start_screen_plays_on_enter_and_then_offers_to_continue(solo):
    assert "You are Tamsin the warrior, with Jory the rogue" in solo(typed="\nnote first go\n").stdout
    again = solo(typed="\njournal\n").stdout
    assert " 1  Continue" in again and "Note: first go" in again


def test_the_start_screen_makes_a_new_dungeon_and_lets_the_party_be_chosen(solo):
    shown = solo(typed=f"nonsense\n{len(shipped()) + 1}p\nwizard\n\nparty\n").stdout
    assert "Type a number" in shown and len(re.findall(r"level 1 wizard: ", shown)) == 1


def test_a_finished_game_goes_back_to_the_start_screen_and_an_unfinished_one_does_not(solo, mill):
    solo("play", mill, "--seed", "1", typed="north\n")
    assert solo(typed="1\ntake bell\nquit\n").stdout.count("Choose [1]") == 1
    won, _, after = solo(typed="1\nsouth\nquit\n1\n").stdout.partition("> quit")
    assert "Victory." in won and "Choose [1]" in after and "Wool Yard" in after
    assert "Continue" not in after and "Run solo" not in after


def test_a_save_is_replaced_only_once_the_new_game_is_saved(solo, mill, monkeypatch):
    solo("play", mill, "--save", "mine.solo", typed="north\n")
    old = Path("mine.solo").read_bytes()
    monkeypatch.setattr("solo.play.saves.Save.write", Mock(side_effect=SaveError("The disk is full.")))
    solo("play", mill, "--save", "mine.solo", "--force", status=1)
    assert [path.read_bytes() for path in Path().glob("mine*")] == [old]


def test_a_named_save_is_left_alone_when_it_is_given_by_its_path(turns, mill):
    turns("play", mill, typed="north\nsave as door\n")
    turns("resume", "home/named/door.solo", typed="south\n")
    assert turns("resume", "door")[0]["state"]["room"] == "floor"


def test_play_goes_on_when_its_recording_cannot_be_written(turns, mill):
    played = turns("play", mill, "--record", f"{mill}/run.walk", typed="north\nsouth\n")
    assert "The recording is behind the game" in played[1]["text"] and played[2]["state"]["room"] == "yard"


def test_what_cannot_be_written_says_what_to_do_instead(solo, mill, monkeypatch):
    assert (
        'class = "rogue"' in solo("character", "new", "-o", f"{mill}/a.toml", typed="rogue\nquick\n", status=1).stderr
    )
    monkeypatch.setenv("SOLO_HOME", mill)
    assert "--no-save" in solo("play", mill, status=1).stderr


def test_a_suggested_command_can_be_pasted(solo):
    advice = solo("generate", "-o", "my cave.toml").stdout.partition("Play it with: solo ")[2]
    solo(*shlex.split(advice))


def test_list_names_every_shipped_adventure_and_passes_over_a_broken_save(solo, mill):
    Path("home/saves").mkdir(parents=True)
    Path("home/saves/torn.solo").write_text("not a save")
    if os.name == "posix":
        Path("home/saves/astray.solo").symlink_to("nowhere")
    listed = json.loads(solo("list", "--json").stdout)
    assert [each["name"] for each in listed["scenarios"]] == list(shipped()) and listed["saves"] == []


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["play", "nowhere.toml", "--json"], 1, "nowhere.toml"),
        (["play", "nowhere.json"], 1, "nowhere.json"),
        (["play", "mill.toml", "--party", "wizzard"], 1, "wizard"),
        (["play", "mill.toml", "--save", "a", "--no-save"], 2, "contradict"),
        (["play", "mill.toml", "--age", "-1"], 2, "--age"),
        (["play", "mill.toml", "--save", "mill.toml", "--force"], 1, "never writes over"),
        (["resume"], 1, "no game to resume"),
        (["resume", "mill.toml"], 1, "not a saved game"),
        (["export", "mill.toml", "-o", "key.pdf"], 2, ".html"),
        (["export", "mill.toml", "-o", "mill.toml/key.md"], 1, "cannot write"),
        (["paly"], 2, "Did you mean: solo play"),
        (["mill.toml"], 2, "solo play mill.toml"),
    ],
)
def test_faults_name_their_cause_and_set_the_status(solo, arguments, status, cause):
    result = solo(*arguments, status=status)
    assert cause in result.stderr and not result.stdout


def test_a_bug_is_reported_without_a_traceback(mill, monkeypatch):
    monkeypatch.setattr("solo.play.shelf.paths", lambda: 1 / 0)
    result = CliRunner().invoke(main, ["resume"], env={"SOLO_DEBUG": ""}, catch_exceptions=False)
    assert result.exit_code == 1 and "ZeroDivisionError" in result.stderr


def test_running_out_of_memory_is_reported_without_a_traceback(solo, monkeypatch):
    monkeypatch.setattr("solo.play.shelf.paths", lambda: bytes(1 << 60))
    assert solo("resume", status=1).stderr == "There is not enough memory for that.\n"


def test_turns_are_flushed_at_once_and_a_closed_pipe_ends_quietly(mill):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "solo", "play", mill, "--seed", "1", "--json"], **pipes) as game:
        assert json.loads(game.stdout.readline())["input"] is None
        game.stdout.close()
        game.stdin.write(b"look\n")
        game.stdin.close()
        assert game.stderr.read() == b""


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    (file := tmp_path / "key.md").write_text("old")
    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(InputError, match="No space"):
        write_file(file, "new", force=True)
    assert file.read_text() == "old" and list(tmp_path.iterdir()) == [file]


def test_lines_may_end_with_a_carriage_return_alone(solo, mill):
    assert len(solo("play", mill, "--json", "--no-save", typed="look\rnorth\r").stdout.splitlines()) == 3


def test_a_recording_cannot_share_the_file_of_the_save(solo, mill):
    assert "a file each" in solo("play", mill, "--save", "same", "--record", "./same", status=2).stderr
    assert not Path("same").exists()


def test_a_named_save_is_never_hidden_by_another_save_or_a_folder(solo, turns, mill):
    turns("play", mill)
    (usual,) = Path("home/saves").iterdir()
    shown = turns("resume", typed=f"north\nsave as {usual.stem}\nsouth\n")[2]["text"]
    name = re.search(r"solo resume (\S+)", shown)[1]
    Path(name).mkdir()
    assert turns("resume", name)[0]["state"]["room"] == "floor"
