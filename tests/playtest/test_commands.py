import json

import pytest
from click.testing import CliRunner

from solo.cli.commands import fight, odds, playtest
from solo.errors import InputError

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


@pytest.mark.parametrize("option", [("--runs", 0), ("--sweep", "age=0,-1"), ("--sweep", "hats=1"), ("--style", "mad")])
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
