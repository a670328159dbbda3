import json

import pytest
from click.testing import CliRunner

from solo.cli.main import main

MILL = """
title = "The Mill"
[rooms.yard]
text = "Nettles crowd a [dry] millrace [/x] :skull:."
light = "bright"
entrance = true
exits.north = { to = "floor", door = "barn door" }
[rooms.floor]
name = "Grinding Floor"
safe = true
exits.east = "store"
exits.down = { to = "smugglers-hole", secret = 99 }
[rooms.store]
[rooms.smugglers-hole]
[things.bell]
in = "floor"
name = "brass bell"
value = 12
[things.brandy]
in = "floor"
name = "brandy keg"
hidden = true
[creatures.rat]
in = "store"
kind = "giant-rat"
hp = 500
attitude = "hostile"
[goals.home]
text = "Bring the bell out."
when = "carrying bell and in yard"
ending = "victory"
"""


@pytest.fixture
def mill(tmp_path, monkeypatch):
    """A small adventure in an empty working folder, with an empty shelf of saves."""
    monkeypatch.setenv("SOLO_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mill.toml").write_text(MILL, encoding="utf-8")
    return "mill.toml"


@pytest.fixture
def solo(mill):
    def run(*arguments, typed="", status=0):
        result = CliRunner().invoke(main, arguments, input=typed, env={"SOLO_DEBUG": "1"}, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def turns(solo):
    def run(*arguments, typed=""):
        return [json.loads(line) for line in solo(*arguments, "--json", typed=typed).stdout.splitlines()]

    return run
