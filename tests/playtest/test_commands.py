import json
import os
import re
import shlex
from itertools import islice

import pytest
from click.testing import CliRunner

from solo.cli.commands import fight, odds, playtest
from solo.errors import InputError
from solo.playtest.batches import BATCH, play_batches
from solo.playtest.figures import percent

DEADLY = """
title = "<b>Pit</b>"
[rooms.gate]
exits.north = "pit"
[rooms.pit]
name = "<script>Pit"
[creatures.orcs]
in = "pit"
kind = "orc"
count = 4
[goals.win]
when = "orcs is defeated"
ending = "victory"
"""


def run(module, *arguments):
    return CliRunner().invoke(module.command, [str(each) for each in arguments], catch_exceptions=False)


def as_json(module, *arguments):
    return json.loads(run(module, *arguments, "--json").stdout)


@pytest.fixture
def pit(tmp_path):
    (path := tmp_path / "pit.toml").write_text(DEADLY)
    return path


def test_the_json_has_counts_that_add_up(pit):
    found = as_json(playtest, pit, "--runs", 30)
    assert list(found["outcomes"]) == ["victory", "death", "retreat", "stuck"]
    assert sum(found["outcomes"].values()) == found["runs"] == 30 < found["steps"]


def test_a_sweep_of_levels_shows_that_they_matter(pit):
    low, high = as_json(playtest, pit, "--runs", 20, "--style", "reckless", "--sweep", "levels=1,6")["comparison"]
    assert low["outcomes"]["victory"] < high["outcomes"]["victory"] == 20


def test_two_versions_are_played_on_the_same_seeds(pit):
    first, second = as_json(playtest, pit, "--runs", 20, "--against", pit)["comparison"]
    assert (first["steps"], first["outcomes"]) == (second["steps"], second["outcomes"])


def test_a_threshold_fails_the_run(pit):
    with pytest.raises(InputError, match="under the 99% required"):
        run(playtest, pit, "--runs", 20, "--style", "reckless", "--min-win", 99)


def test_the_typical_death_can_be_watched(pit):
    seed = as_json(playtest, pit, "--runs", 20, "--style", "reckless")["examples"][0]["seed"]
    assert "Nobody is left" in run(playtest, pit, "--style", "reckless", "--watch", seed).stdout


def test_the_page_stands_alone_and_keeps_a_writers_text_as_text(pit, tmp_path):
    run(playtest, pit, "--runs", 20, "--style", "reckless", "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<svg" in page and "&lt;script&gt;Pit" in page
    assert not any(each in page for each in ("<script", "<b>Pit", "src=", "<link"))


@pytest.mark.parametrize(
    "option",
    [
        ("--runs", 0),
        ("--sweep", "age=0,-1"),
        ("--sweep", "hats=1"),
        ("--style", "mad"),
        ("--sweep", "level=3-1"),
        ("--sweep", "age=0,6", "--age", 3),
        ("--min-win", "nan"),
        ("--watch", 1, "--min-win", 50),
    ],
)
def test_bad_options_are_usage_errors(pit, option):
    assert run(playtest, pit, *option).exit_code == 2


def test_more_foes_make_a_harder_fight():
    few, many = (as_json(fight, foes, "--runs", 100)["outcomes"]["victory"] for foes in ("1 orc", "6 orcs"))
    assert many < 50 < 95 < few


def test_an_unknown_foe_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'goblin'"):
        run(fight, "gobiln")


@pytest.mark.parametrize(
    ("words", "name", "exact"),
    [
        (["pool"], "setback", "73/729"),
        (["pool", "1"], "stress", "1/3"),
        (["+3", "at", "12"], "success", "3/5"),
        (["-1", "at", "12", "--mighty"], "success", "16/25"),
        (["d20+3", "at", "12", "--weak"], "success", "9/25"),
        (["2d6"], "7", "1/6"),
        (["4d6kh3"], "18", "7/432"),
    ],
)
def test_exact_odds(words, name, exact):
    assert as_json(odds, *words)["odds"][name]["exact"] == exact


@pytest.mark.parametrize(
    "words", ["+3 at 12 mighty", "mighty +3 vs 12", "d20+3 against dc 12, mighty", "mighty d20+3>=12"]
)
def test_a_roll_can_be_worded_as_at_a_table(words):
    assert as_json(odds, *words.split())["odds"]["success"]["exact"] == "21/25"


@pytest.mark.parametrize("what", ["pool", "2d6"])
def test_an_edge_that_could_change_nothing_is_refused(what):
    with pytest.raises(InputError, match="mighty or weak"):
        run(odds, what, "--mighty")


def test_a_mistyped_option_is_not_read_as_dice():
    assert run(odds, "pool", "--jsn").exit_code == 2


@pytest.mark.parametrize("words", ["3 giant rats and an orc", "3 giant rats orc", "3x giant-rat, 1 orc"])
def test_foes_need_no_quotes(words):
    quoted = as_json(fight, "3 giant rats", "orc", "--runs", 20)
    assert as_json(fight, *words.split(), "--runs", 20) | {"seconds": 0} == quoted | {"seconds": 0}


def test_an_unknown_foe_among_known_ones_is_named():
    with pytest.raises(InputError, match="no creature 'gobilns'"):
        run(fight, "orc", "2", "gobilns", "and", "an", "ogre")


def test_each_command_in_a_sweep_replays_the_game_that_it_names(pit):
    options = ("--style", "reckless", "--party", "rogue,wizard", "--level", 2, "--age", 6, "--sweep", "size=1-2")
    for found in as_json(playtest, pit, "--runs", 10, "--seed", 70, *options)["comparison"]:
        [example] = found["examples"]
        again = shlex.split(example["command"], posix=os.name != "nt")[2:]
        watched = as_json(playtest, *again)
        alone = as_json(playtest, *again[:-2], "--seed", example["seed"], "--runs", 1)
        assert found["setting"] == alone["setting"]
        assert watched["outcome"] == "death" and alone["outcomes"]["death"] == 1
        assert watched["moves"] == alone["measures"]["moves"]["median"] and watched["room"] in found["deaths_by_room"]


def test_watching_a_sweep_shows_each_version_of_the_game(pit):
    options = (pit, "--style", "reckless", "--sweep", "level=1,10")
    [death] = as_json(playtest, *options, "--runs", 10)["examples"]
    games = as_json(playtest, *options, "--watch", death["seed"])["comparison"]
    assert [(game["label"], game["outcome"]) for game in games] == [("level 1", "death"), ("level 10", "victory")]


def test_a_sweep_is_a_table_that_says_which_gaps_are_real(pit, tmp_path):
    options = ("--runs", 20, "--style", "reckless", "--sweep", "level=1,9,10", "--report", tmp_path / "sweep.html")
    text = run(playtest, pit, *options).stdout
    assert re.search(r"level 1 +level 9 +level 10\n.*\n +Victory +\d+\.\d% +100\.0% +100\.0%", text)
    for shown in (text, (tmp_path / "sweep.html").read_text(encoding="utf-8")):
        assert "With level 9, they win 100%: clearly easier." in shown
    assert "With level 1, for a typical death" in text
    close = as_json(playtest, pit, "--runs", 20, "--style", "reckless", "--sweep", "level=9,10")
    assert "clearly" not in close["verdicts"][1]


def test_a_stuck_report_names_the_door_and_the_goal(tmp_path):
    sealed = DEADLY.replace('"pit"\n[rooms.pit]', '{ to = "pit", door = "iron door", key = "key" }\n[rooms.pit]')
    (path := tmp_path / "sealed.toml").write_text(sealed + '[things.key]\nin = "pit"')
    found = as_json(playtest, path, "--runs", 5, "--report", tmp_path / "stuck.html")
    assert found["stuck_by_room"] == {"gate": 5}
    assert "Where they get stuck" in (tmp_path / "stuck.html").read_text(encoding="utf-8")
    assert "get stuck in 100%" in found["findings"][0]
    assert "Nobody met the goal 'win' (when orcs is defeated)." in found["findings"]
    assert "Nobody went through the iron door from the Gate." in found["findings"]


@pytest.mark.parametrize("batches", [0, 1])
def test_ctrl_c_reports_what_was_played_and_meets_no_threshold(pit, monkeypatch, batches):
    def interrupted(*arguments):
        yield from islice(play_batches(*arguments), batches)
        raise KeyboardInterrupt

    monkeypatch.setattr(playtest, "play_batches", interrupted)
    options = (pit, "--jobs", 1, "--sweep", "level=1,2")
    found = as_json(playtest, *options)
    assert (found["runs"], found["finished"]) == (batches * BATCH, False)
    assert f"{batches * BATCH} games" in run(playtest, *options).stdout
    with pytest.raises(InputError, match="stopped early"):
        run(playtest, *options, "--min-win", 0)


def test_a_page_that_cannot_be_written_is_refused_before_any_game(pit, monkeypatch):
    monkeypatch.delattr(playtest, "play_batches")
    with pytest.raises(InputError, match="not a folder"):
        run(playtest, pit, "--report", pit / "report.html")


def test_a_rounded_percentage_is_all_or_none_only_when_it_is_so():
    assert [percent(count, 1000) for count in (0, 4, 380, 996, 1000)] == ["0%", "under 1%", "38%", "over 99%", "100%"]


def test_the_terminal_report_lists_each_pool_result_once(pit):
    text = run(playtest, pit, "--runs", 20).stdout
    rows = text.partition("Pool results\n")[2].partition("\n\n")[0].splitlines()
    assert [row.split()[0] for row in rows] == ["nothing", "stress", "danger", "encounter", "setback"]


def test_a_harmless_dungeon_still_gets_its_map(tmp_path):
    (path := tmp_path / "one.toml").write_text('title = "One"\n[rooms.cell]')
    found = as_json(playtest, path, "--runs", 3, "--report", tmp_path / "one.html")
    assert found["findings"][0].startswith("There is no goal to win.")
    assert "<svg" in (tmp_path / "one.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("words", "chance"), [("advantage +3 at 12", "21/25"), ("+3 vs 12 with disadvantage", "9/25")])
def test_odds_know_advantage_by_that_name(words, chance):
    assert as_json(odds, *words.split())["odds"]["success"]["exact"] == chance


def test_odds_refuse_a_word_that_they_would_have_to_ignore():
    with pytest.raises(InputError, match="a pool is not one ability"):
        run(odds, "pool", "at", "4")


@pytest.mark.parametrize(
    ("words", "against"), [("3 orcs and 2 orcs", "3 orcs and 2 orcs."), ("pit", "4 orcs."), ("a orcs", "an orc.")]
)
def test_a_fight_is_with_just_those_that_it_names(tmp_path, words, against):
    (file := tmp_path / "pit.toml").write_text(DEADLY + '[creatures.pal]\nin = "pit"\nattitude = "friendly"\n')
    told = " ".join(run(fight, *words.split(), "--scenario", file, "--runs", 5).stdout.split())
    assert f"against {against}" in told


def test_a_report_counts_short_games_failed_rolls_and_written_endings(tmp_path):
    (file := tmp_path / "fuse.toml").write_text(
        'title = "Fuse"\npool = false\n[rooms.gate]\nexits.north = "pit"\n[rooms.pit]\n'
        'on = { at = "entry", roll = "strength at 40", success = "Phew.", failure.set = "boom" }\n'
        '[goals.late]\nwhen = "boom"\nsecret = true\nending = "death"\n'
    )
    found = as_json(playtest, file, "--runs", 4, "--jobs", 1)
    assert "100% of games are lost to the goal 'late', most often in the Pit." in found["findings"]
    assert not found["unreached"]["triggers"]
    assert found["measures"]["steps"]["mean"] * 4 == found["steps"] > 0


def test_an_aged_file_is_not_reported_at_an_age_that_it_does_not_have(tmp_path):
    (file := tmp_path / "old.toml").write_text(DEADLY.replace("[rooms.gate]", "growth.aged = true\n[rooms.gate]"))
    result = run(playtest, file, "--runs", 1, "--age", 18, "--json")
    assert "--age is ignored" in result.stderr and json.loads(result.stdout)["setting"].endswith("age 0")
    with pytest.raises(InputError, match="already aged"):
        run(playtest, file, "--sweep", "age=0,6")
