import json
from pathlib import Path

import pytest

from solo.play import walkthrough
from solo.play.recording import Recorder
from solo.play.session import Session
from solo.scenario.problems import FaultyScenario
from solo.scenario.reading import loads

TOML = """
title = "T"
intro = "It begins."
[rooms.hall]
light = "bright"
exits.north = "crypt"
[rooms.crypt]
[things.gem]
in = "hall"
[things.gong]
in = "hall"
fixed = true
on = { do = "ring", roll = "strength at 18", noisy = true, success = { say = "It’s   LOUD and long.", set = "rung" } }
[goals.win]
when = "rung and carrying gem and in crypt"
ending = "victory"
"""


def failure(text):
    return walkthrough.run(loads(TOML), walkthrough.parse(text))


def test_every_kind_of_expectation_can_be_met():
    text = "It begins.\n> ring gong\nit's loud ... long\n! quiet\n> west\n= refused\n> take gem\n> n\n? rung\n= Victory"
    assert failure(text) is None


@pytest.mark.parametrize(
    ("text", "line", "shown"),
    [
        ("> ring gong\nlong ... loud", 2, "LOUD and long"),
        ("> ring gong\n! loud", 2, "LOUD and long"),
        ("> n\n? in crypt and carrying gem", 2, "in crypt: yes; carrying gem: no"),
        ("> n\n? not carrying gme", 2, "did you mean 'gem'?"),
        ("> n\n= victory", 2, "no ending"),
        ("# note\n> west\n? in hall", 2, "= refused"),
        ("> @go attic\n", 1, "no room 'attic'"),
        ("> @roll 2\n> ring gong\n? rung", 3, "rung: no"),
        ("It ends.", 1, "It begins."),
    ],
)
def test_a_failure_shows_its_line_and_what_happened(text, line, shown):
    assert failure(text).line == line
    assert shown in str(failure(text))


def test_only_a_seed_lets_the_dice_fall():
    outcomes = {failure(f"seed = {seed}\n> ring gong\n? rung") is None for seed in range(12)}
    assert outcomes == {True, False}


def test_faults_in_the_file_come_all_at_once():
    with pytest.raises(FaultyScenario) as refusal:
        walkthrough.parse("sede = 1\nage = 500\n> look\n= victroy")
    assert [problem.line for problem in refusal.value.problems] == [1, 2, 4]


def test_the_command_runs_only_this_scenarios_walkthroughs(solo):
    for name in ("a.toml", "b.toml"):
        Path(name).write_text(TOML, encoding="utf-8")
    Path("a.walk").write_bytes(b"\xef\xbb\xbfage = 0\r\n> north\r\n? in crypt\r\n")
    for name in ("a.lost.walk", "b.walk", "b.lost.walk"):
        Path(name).write_text("> north\n? in hall")
    result = solo("test", "a.toml", "--json", status=1)
    verdicts = {each["file"]: each["passed"] for each in json.loads(result.stdout)["walkthroughs"]}
    assert verdicts == {"a.lost.walk": False, "a.walk": True}


def test_having_no_walkthrough_is_not_a_pass(solo):
    Path("a.toml").write_text(TOML, encoding="utf-8")
    solo("test", "a.toml", status=1)


@pytest.mark.parametrize("options", [["--seed", 1], ["--seed", 2**70, "--alone", "--age", 6], ["--seed", -3]])
def test_a_recorded_game_passes_until_the_scenario_breaks(solo, options):
    Path("a.toml").write_text(TOML, encoding="utf-8")
    typed = ["west", "xqzt", "@pool nothing", "@roll 20", "ring gong", "search", "undo", "take gem", "north", "quit"]
    solo("play", "a.toml", "--no-save", "--record", "a.walk", *options, typed="\n".join(typed))
    assert "= victory" in Path("a.walk").read_text(encoding="utf-8")
    solo("test", "a.toml")
    Path("a.toml").write_text(f"{TOML}[rooms.attic]\n[things.hat]\nin = 'attic'", encoding="utf-8")
    solo("test", "a.toml")
    Path("a.toml").write_text(TOML.replace('set = "rung"', 'set = "rang"'), encoding="utf-8")
    assert "nothing sets 'rung'" in solo("test", "a.toml", status=1).output


def test_a_runaway_walkthrough_is_refused():
    with pytest.raises(FaultyScenario, match="at most 100,000 lines"):
        walkthrough.parse("> wait\n" * 100_001)


def test_a_typed_die_counts_even_for_a_lucky_party():
    rock = '[things.rock]\nin = "a"\non = { do = "lift", roll = "strength at 10", failure = "Too heavy." }'
    scenario = loads(f'title = "T"\n[rooms.a]\nlight = "bright"\n{rock}')
    assert walkthrough.run(scenario, walkthrough.parse("own_dice = true\n> lift rock\n> 2\nToo heavy.")) is None


def test_a_refusal_in_the_middle_of_a_chain_fails():
    assert failure("> take gem then take crown") and not failure("> take gem then take crown\n= refused")


def test_a_misspelt_flag_fails_even_when_denied():
    assert failure("? not rnug") and not failure("? not rung")


@pytest.mark.parametrize(
    "lines", [["take gem. save", "drop gem"], ["take gem", "x gong", "take gem then blorp", "drop it"]]
)
def test_a_line_that_did_anything_is_recorded(lines):
    session = Session.begin(loads(TOML), 1)
    recorder = Recorder(session, 1)
    for line in lines:
        recorder.note(session.submit(line))
    assert failure(recorder.text + "? not carrying gem") is None
