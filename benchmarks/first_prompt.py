"""Times a cold start in a pseudo-terminal: python benchmarks/first_prompt.py [SCENARIO] [--peer "tw-play game.z8"]."""

import argparse
import os
import statistics
import sys
import tempfile
import time

import pexpect


def seconds_until(command: str, signs: list[str], home: str) -> list[float]:
    began = time.perf_counter()
    child = pexpect.spawn(command, env=os.environ | {"TERM": "xterm-256color", "SOLO_HOME": home})
    times = []
    for sign in signs:
        child.expect_exact(sign)
        times.append(time.perf_counter() - began)
    child.close(force=True)
    return times


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("scenario", nargs="?", default="honest-pound")
parser.add_argument("--peer", help="another game's command, timed to its first '>'")
parser.add_argument("--runs", type=int, default=9)
options = parser.parse_args()
cases = {
    "start screen": (f"{sys.executable} -m solo", ["Choose"]),
    "first prompt, status bar": (f"{sys.executable} -m solo play {options.scenario} --seed 1", ["\n> ", "0:00"]),
} | ({"peer": (options.peer, [">"])} if options.peer else {})
with tempfile.TemporaryDirectory() as home:
    rounds = [{name: seconds_until(*case, home) for name, case in cases.items()} for _ in range(options.runs)]
for name in cases:
    medians = map(statistics.median, zip(*(each[name] for each in rounds), strict=True))
    print(f"{name}: {', '.join(f'{median:.2f} s' for median in medians)}")
