"""Whole processes, from a cold start."""

import json
import os
import subprocess
import sys
from functools import partial
from math import isqrt
from statistics import median
from time import perf_counter

import pexpect

from .measuring import has_peer, interleaved, table, textworld_game

SOLO = [sys.executable, "-m", "solo"]
# A child starts with its parent's peak memory, so the command is run by a small process and not by this one.
_METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], input=b"look\\nsearch\\nmap\\n", stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - began, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""
_BY_SIZE = (
    "generate --rooms {rooms} --seed 1 -o {0}/d.toml --force",
    "check {0}/d.toml",
    "age {0}/d.toml --age 18 --seed 1 -o {0}/aged.toml --force",
    "export {0}/d.toml -o {0}/key.html --force",
    "import {0}/map.json -o {0}/imported.toml --force",
    "play {0}/d.toml --seed 1 --save {0}/d.solo --force",
    "resume {0}/d.solo",
    "journal {0}/d.solo",
    "playtest {0}/d.toml --runs 20 --jobs 1",
)
_OTHERS = (
    "list",
    "parse",
    "schema",
    "new {0}/new.toml --force",
    "test honest-pound",
    "character classes",
    "fight ogre",
    "odds 4d6kh3",
)


def metered(*arguments):
    """The seconds and megabytes that a subcommand takes."""
    command = [sys.executable, "-c", _METER, *SOLO, *map(str, arguments)]
    return tuple(map(float, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split()))


def _cell(options, template, rooms=0):
    arguments = [word.format(options.scratch, rooms=rooms) for word in template.split()]
    seconds, megabytes = zip(*(metered(*arguments) for _ in range(options.repeats)), strict=True)
    return f"{median(seconds):.2f} s, {max(megabytes):.0f} MB"


def _watabou_map(rooms):
    """Rows of square rooms, joined along each row and down the first column."""
    rects, doors = [], [{"x": -1, "y": 1, "dir": {"x": 1, "y": 0}, "type": 3}]
    for room in range(rooms):
        y, x = (4 * each for each in divmod(room, isqrt(rooms)))
        rects.append({"x": x, "y": y, "w": 3, "h": 3})
        if room:
            at = {"x": x - 1, "y": y + 1} if x else {"x": 1, "y": y - 1}
            doors.append(at | {"dir": {"x": int(x > 0), "y": int(x == 0)}, "type": 1})
    rects += [{"x": door["x"], "y": door["y"], "w": 1, "h": 1} for door in doors]
    return json.dumps({"title": "The Grid", "rects": rects, "doors": doors, "notes": []})


def each_subcommand(options):
    """Subcommands: time and peak memory"""
    columns = []
    for rooms in options.rooms:
        (options.scratch / "map.json").write_text(_watabou_map(rooms), encoding="utf-8")
        columns.append([_cell(options, template, rooms) for template in _BY_SIZE])
    names = [f"`{template.split()[0]}`" for template in _BY_SIZE]
    table(["", *(f"{rooms:,} rooms" for rooms in options.rooms)], zip(names, *columns, strict=True))
    table(["", "Any size"], [[f"`{template.split()[0]}`", _cell(options, template)] for template in _OTHERS])


def _seconds_until(sign, command, home):
    began = perf_counter()
    environment = os.environ | {"TERM": "xterm-256color", "SOLO_HOME": str(home)}
    child = pexpect.spawn(str(command[0]), list(map(str, command[1:])), env=environment)
    child.expect_exact(sign)
    seconds = perf_counter() - began
    child.close(force=True)
    return seconds


def first_prompt(options):
    """A cold start in a terminal"""
    play, home = [*SOLO, "play", "honest-pound", "--seed", "1"], options.scratch / "prompt"
    cases = {
        "The start screen": ("Choose", SOLO, options.scratch / "empty"),
        "The first prompt": ("\n> ", play, home),
        "Its line editor and status bar": ("0:00", play, home),
    }
    if peer := has_peer(options, "textworld"):
        cases["TextWorld"] = (">", [options.peers.with_name("tw-play"), textworld_game(options)], home)
    times = interleaved({name: partial(_seconds_until, *case) for name, case in cases.items()}, options.repeats)
    rows = [
        [name, f"{each:.2f}", *([f"{each / times['TextWorld']:.2f}"] if peer else [])] for name, each in times.items()
    ]
    table(["", "Seconds", *(["× TextWorld"] if peer else [])], rows)
