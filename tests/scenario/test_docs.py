"""The tutorial is followed word for word, and each recipe in the reference is played."""

import re
import shlex
from pathlib import Path

import pytest

from solo.model.when import COUNTERS, STATES
from solo.play import walkthrough
from solo.scenario.checking import report
from solo.scenario.key_tables import key_tables
from solo.scenario.reading import read_text

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "format.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"^```toml\n(.*?)^```\n(?:\n```walk\n(.*?)^```)?", REFERENCE, re.S | re.M)


def follow(console, solo):
    for command in console.split("$ solo ")[1:]:
        arguments, *lines = command.splitlines()
        typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
        fails = any("error" in line or "FAIL" in line for line in lines)
        result = solo(*shlex.split(arguments), typed=typed, status=fails)
        assert walkthrough.says(result.output, "...".join(lines)), result.output


def test_the_tutorial_ends_in_a_checked_tested_and_exported_adventure(solo):
    mill = Path("mill.toml")
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", (DOCS / "tutorial.md").read_text("utf-8"), re.S | re.M):
        if kind == "console":
            follow(block, solo)
        elif kind == "toml":
            mill.write_text(f"{mill.read_text()}\n{block}")
        elif kind == "diff":
            old, new = (line[1:] for line in block.splitlines())
            mill.write_text(mill.read_text().replace(old, new))
        else:
            mill.with_suffix(".walk").write_text(block)
    assert "Sack Loft" in Path("mill.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("toml", "walk"), RECIPES, ids=[toml.split('"')[1] for toml, _ in RECIPES])
def test_a_recipe_is_sound_and_plays_as_shown(toml, walk):
    reading = read_text(toml)
    assert report(reading).problems == []
    failure = walkthrough.run(reading.playable(), walkthrough.parse(walk or "> look"))
    assert not failure, str(failure)


def test_the_key_tables_are_current():
    assert REFERENCE.endswith(f"{key_tables()}\n"), "replace the end of docs/format.md with `solo schema --markdown`"


def test_the_reference_lists_every_state_and_counter():
    for sort, states in STATES.items():
        assert f"| {sort} | {', '.join(states)}" in REFERENCE
    assert ", ".join(COUNTERS) in " ".join(REFERENCE.split())


def test_links_within_the_reference_lead_somewhere():
    headings = re.findall(r"^#+ (.*)", REFERENCE, re.M)
    anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    assert set(re.findall(r"\]\(#(.*?)\)", REFERENCE)) <= anchors
