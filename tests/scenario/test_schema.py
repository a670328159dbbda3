import json
from pathlib import Path

import pytest
import tomli
from jsonschema import Draft7Validator

from solo.scenario.reading import load, shipped
from solo.scenario.schema import schema

VALIDATOR = Draft7Validator(schema())


def test_the_command_prints_a_valid_schema_with_descriptions(solo):
    printed = json.loads(solo("schema").stdout)
    Draft7Validator.check_schema(printed)
    assert printed["definitions"]["Town"]["properties"]["sound"]["description"] == "What listening gives."


@pytest.mark.parametrize("name", shipped())
def test_it_accepts_the_shipped_files_with_their_short_forms(name):
    for path in shipped()[name].parent.glob("*.toml"):
        VALIDATOR.validate(tomli.loads(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "line", ['txet = "a"', 'light = "murky"', "across = 2", "exits.up = { door = 'no destination' }", "on = 'words'"]
)
def test_it_rejects_a_fault(line):
    assert not VALIDATOR.is_valid(tomli.loads(f"[rooms.hall]\n{line}"))


def test_a_new_scenario_fits_the_schema_and_passes_its_own_walkthrough(solo):
    solo("new", "the-old_mill")
    VALIDATOR.validate(tomli.loads(Path("the-old_mill.toml").read_text()))
    assert load("the-old_mill.toml").title == "The Old Mill"
    solo("check", "the-old_mill.toml", "--strict")
    solo("test", "the-old_mill.toml")


def test_new_writes_nothing_if_either_file_exists(solo):
    Path("mill.walk").write_text("mine")
    solo("new", "mill.toml", status=1)
    assert (Path("mill.toml").exists(), Path("mill.walk").read_text()) == (False, "mine")
