import json

import pytest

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
def mill(empty_folder):
    """A small adventure in the working folder."""
    (empty_folder / "mill.toml").write_text(MILL, encoding="utf-8")
    return "mill.toml"


@pytest.fixture
def solo(solo, mill):
    return solo


@pytest.fixture
def turns(solo):
    def run(*arguments, typed=""):
        return [json.loads(line) for line in solo(*arguments, "--json", typed=typed).stdout.splitlines()]

    return run
