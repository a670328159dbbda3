"""Run by an installed copy's Python, outside the checkout: every shipped adventure must play, export and be won."""

import json
import subprocess
import sys
from pathlib import Path


def solo(*arguments: str, typed: str = "") -> str:
    command = [str(Path(sys.executable).with_name("solo")), *arguments]
    done = subprocess.run(command, input=typed, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"solo {' '.join(arguments)} failed:\n{done.stdout}")
    return done.stdout


names = [scenario["name"] for scenario in json.loads(solo("list", "--json"))["scenarios"]]
assert names, "no adventures were installed"
for name in names:
    turns = [
        json.loads(line) for line in solo("play", name, "--seed", "1", "--json", typed="look\nhelp\n").splitlines()
    ]
    assert [turn["status"] for turn in turns] == ["done"] * 3, turns
    solo("test", name)
    solo("export", name, "-o", f"{name}.html")
    print(f"{name}: played, won by its walkthroughs and exported")
