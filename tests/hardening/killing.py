"""Kills games at random moments, and resumes them: python -m tests.hardening.killing 200"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from solo.play.session import Session
from solo.play.turns import overview
from solo.scenario.reading import load

ADVENTURE = "honest-pound"


def _script(seed):
    """Lines to type, and where the game stands before the first and after each."""
    session, whim = Session.begin(load(ADVENTURE), seed, strict=True), random.Random(seed)
    lines, standings = [], [_standing(session)]
    for number in range(40):
        lines.append(whim.choice([*session.choices(), *["undo", f"note {number}"] * 3]))
        session.submit(lines[-1])
        standings.append(_standing(session))
    return lines, standings


def _standing(session):
    return overview(session.game), session.history[-1][0], list(session.journal), session.choices()


def kill_and_resume(seed, folder):
    """How many turns past the last one shown the game resumes, which must be 0 or 1."""
    (lines, standings), whim, path = _script(seed), random.Random(seed), folder / f"{seed}.solo"
    command = [sys.executable, "-m", "solo", "play", ADVENTURE, "--seed", str(seed), "--save", path, "--json"]
    environment = os.environ | {"SOLO_HOME": str(folder)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as game:
        game.stdin.write("".join(f"{line}\n" for line in lines).encode())
        game.stdin.flush()
        output = b"".join(game.stdout.readline() for _ in range(whim.randint(1, 30)))
        time.sleep(whim.random() * 0.01)
        game.kill()
        output += game.stdout.read()
    shown = [json.loads(line) for line in output.split(b"\n")[:-1]]
    with closing(Session.resume(path, strict=True)) as resumed:
        allowed = standings[len(shown) - 1 : len(shown) + 1]
        assert shown[-1]["state"] == allowed[0][0]
        ahead = allowed.index(_standing(resumed))
        assert resumed.submit("note still here").status in ("done", "asks")
    return ahead


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = Counter(kill_and_resume(seed, Path(scratch)) for seed in range(int(sys.argv[1])))
    print(f"{found[0]} resumed at the last turn shown, and {found[1]} at the one after it.")
