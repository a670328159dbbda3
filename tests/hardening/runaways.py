"""Times inputs that are past each limit, under a cap on memory: python -m tests.hardening.runaways [WORD...]

Those far past a limit are timed in this process, and the worst cases as whole commands. Words pick cases by name.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from solo.dice.expression import dice
from solo.errors import InputError
from solo.play import walkthrough
from solo.play.session import Session
from solo.rules.world import World
from solo.scenario import character_files
from solo.scenario.generating import generate
from solo.scenario.importing import import_text
from solo.scenario.reading import load, loads

from .worst_cases import IMPORTS, OFFENCES, awkward, dense, dungeon, each, padded, write_scenario

MEMORY = 500_000_000
HALL = 'title = "T"\n[rooms.hall]\nlight = "bright"\n'
LEVER = f'{HALL}[things.lever]\nin = "hall"\n'
_PLAY = ("play", "honest-pound", "--no-save")
_CHAIN = '[[rooms.hall.on]]\nat = "entry"\nrepeat = true\nsuccess = [{ go = "hall" }, { go = "hall" }]'


def _typed(line, toml=HALL):
    return Session.begin(loads(toml), 1, strict=True).submit(line).text


def _files(template, count, main=HALL):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            Path(folder, f"{number}.toml").write_text(template.replace("NEXT", str(number + 1)), encoding="utf-8")
        Path(folder, "main.toml").write_text(main, encoding="utf-8")
        return load(Path(folder, "main.toml"))


def _pull(effect, more=""):
    return _typed("pull lever", f'{LEVER}on = {{ do = "pull", success = {effect} }}\n{more}')


def _crowd(count):
    return _typed("attack goblin", f'{HALL}[creatures.goblin]\nin = "hall"\nkind = "goblin"\ncount = {count}')


# Each is the deed, and words that its answer must hold.
RUNAWAYS = {
    "a long line": (lambda: _typed("take " * 200_000), "1,000 characters"),
    "a long note": (lambda: _typed("note " + "x" * 1_000_000), "1,000 characters"),
    "a long chain": (lambda: _typed("wait," * 199), "Ten minutes"),
    "a long wait": (lambda: _typed("wait 999999999 hours"), "longest wait"),
    "many dice": (lambda: dice("999999999d999999999"), "1000 sides"),
    "many dice, typed": (lambda: _typed("roll 999999999d999999999"), "1000 sides"),
    "a large file": (lambda: _files("", 0, HALL + "# padding\n" * 3_000_000), "10 MB"),
    "a vast list": (lambda: loads("party = [" + '"rogue",' * 1_200_000 + f"]\n{HALL}"), "600,000 values"),
    "a vast list, a line each": (lambda: loads(f"{HALL}aka = [" + "1,\n" * 3_000_000 + "]"), "600,000 lines"),
    "a vast list, two a line": (lambda: loads(f"{HALL}aka = [" + "1, 1,\n" * 500_000 + "]"), "600,000 values"),
    "a vast inline table": (lambda: loads("rooms = {" + each("rN={},", 550_000) + "}"), "600,000 values"),
    "values spread over files": (
        lambda: _files("aNEXT = [" + "1," * 49_000 + "]", 99, "include = [" + each('"N.toml",', 99) + "]"),
        "600,000 values",
    ),
    "a long list": (lambda: loads(f"{HALL}[tables]\nt = [" + '"x",' * 400_000 + "]"), "tables.t has more"),
    "many triggers": (lambda: loads(HALL + "[[rooms.hall.on]]\n" * 100_000), "50,000 entries"),
    "many errors": (lambda: loads(HALL + each("kN = 1\n", 20_000)), "5,000 errors"),
    "a vast number": (lambda: loads(f"{HALL}across = {'1' * 9_000_000}"), "too large"),
    "many rooms": (lambda: loads(HALL + each("[rooms.rN]\n", 20_000)), "10,000 rooms"),
    "200,000 rooms": (lambda: loads(HALL + each('[rooms.rN]\nexits.east = "rNEXT"\n', 200_000)), "10,000 rooms"),
    "200,000 rooms, inline": (lambda: loads('title = "T"\n[rooms]\n' + each("rN = {}\n", 200_000)), "10,000 rooms"),
    "a heap of things": (lambda: loads(HALL + each('[things.tN]\nin = "hall"\n', 40_000)), "1,000 things"),
    "a horde": (lambda: loads(HALL + each('[creatures.cN]\nin = "hall"\n', 40_000)), "200 creatures"),
    "50,000 exits": (lambda: loads(HALL + each('exits.eN = "hall"\n', 50_000)), "2,000 exits"),
    "40,000 containers": (lambda: loads(HALL + each('[things.tN]\nin = "tNEXT"\n', 40_000)), "30 deep"),
    "many rooms, generated": (lambda: generate(1, 10**9), "10000"),
    "many things": (lambda: loads(HALL + each("[things.tN]\n", 60_000)), "50,000 things"),
    "many copies": (
        lambda: _typed("take all", HALL + each('[things.tN]\nin = "hall"\ncount = 100\n', 500)),
        "at most",
    ),
    "many exits": (lambda: loads(HALL + each('exits.eN = "hall"\n', 5000)), "2,000 exits"),
    "many hexes": (
        lambda: loads(HALL + '[region]\nmap = """\n' + ("plains " * 300 + "\n") * 300 + '"""'),
        "40,000 hexes",
    ),
    "deep lists": (lambda: loads(f"{HALL}text = {'[' * 100_000}{']' * 100_000}"), "30 deep"),
    "deep keys": (lambda: loads(f"{HALL}{'a.' * 100_000}a = 1"), "30 deep"),
    "deep containers": (lambda: loads(HALL + each('[things.tN]\nin = "tNEXT"\n', 5000) + "[things.t5000]"), "30 deep"),
    "deep kinds": (lambda: loads(HALL + each('[items.tN]\nkind = "tNEXT"\n', 5000) + "[items.t5000]"), "30 deep"),
    "a deep condition": (lambda: loads(f'{HALL}[goals.g]\nwhen = "{"not " * 200}in hall"'), "30 deep"),
    "a long condition": (
        lambda: loads(f'{HALL}[goals.g]\nwhen = "{"in hall or " * 100_000}in hall"'),
        "1000 characters",
    ),
    "a long name": (lambda: loads(f'{HALL}name = "{"x" * 1_000_000}"'), "200 characters"),
    "deep includes": (lambda: _files('include = "NEXT.toml"', 50, f'include = "0.toml"\n{HALL}'), "10 deep"),
    "many includes": (lambda: _files("", 200, "include = [" + each('"N.toml",', 200) + f"]\n{HALL}"), "100 files"),
    "a table in itself": (lambda: _pull('{ table = "t" }', '[tables]\nt = [{ table = "t" }]'), "a loop of tables"),
    "deep tables": (
        lambda: _pull('{ table = "t0" }', "[tables]\nt5000 = ['x']\n" + each('tN = [{ table = "tNEXT" }]\n', 5000)),
        "stops there",
    ),
    "triggers that feed each other": (
        lambda: _pull('{ go = "hall" }', _CHAIN),
        "stops there",
    ),
    "many creatures": (lambda: _crowd('"1000d1000"'), "goblin"),
    "many bands": (
        lambda: _typed("attack goblin", HALL + each('[creatures.gN]\nin = "hall"\nkind = "goblin"\ncount = 40\n', 500)),
        "at most",
    ),
    "a large party": (lambda: loads(f"party = {['rogue'] * 5000}\n{HALL}"), "6 members"),
    "a large character": (
        lambda: character_files.loads("# padding\n" * 100_000, World(loads(HALL))),
        "100,000 characters",
    ),
    "a long walkthrough": (lambda: walkthrough.parse("> wait\n" * 3_000_000), "at most"),
    "a large import": (lambda: import_text("1 x\n" * 6_000_000), "20 MB"),
    "a long table": (lambda: import_text(each("NEXT thing\n", 200_000)), "50,000 rows"),
    "a wide table": (lambda: import_text("roll,result\n1" + ",x" * 5_000_000), "1,000,000 characters"),
    "many monsters": (lambda: import_text("[" + '{"hit_points": 1},' * 60_000 + "{}]"), "50,000 monsters"),
    "many drawn rooms": (
        lambda: import_text('{"doors":[],"rects":[' + each('{"x":N,"y":0,"w":3,"h":3},', 40_000)[:-1] + "]}"),
        "limit is 5,000",
    ),
    "deep JSON": (lambda: import_text('{"rects":' + "[" * 100_000), "too deeply"),
    "a vast room": (lambda: import_text('{"rects":[{"x":0,"y":0,"w":99999999,"h":99999999}],"doors":[]}'), "<= 1000"),
}


# Each is the arguments, the text that is both FILE and standard input, and words that the answer must hold.
COMMANDS = {
    "a line": (_PLAY, lambda: "take " * 2_000_000, "1,000 characters"),
    "dice": (_PLAY, lambda: "roll 1001d1000", "the most is 1000"),
    "triggers": (("play", "FILE", "--no-save"), lambda: HALL + _CHAIN, "stops there"),
    "odds": (("odds", "1000d1000"), str, "2000"),
    "a character": (("character", "show", "FILE"), lambda: "#\n" * 50_000_000, "100,000 characters"),
    "gear": (("character", "show", "FILE"), lambda: 'class = "rogue"\ngear = [' + each('"xN",', 10_000) + "]", "200"),
    "a walkthrough": (("test", "honest-pound", "FILE"), lambda: f"> {'x' * 95}\n" * 100_001, "100,000 lines"),
}


def answer(name):
    try:
        return str(RUNAWAYS[name][0]())
    except InputError as error:
        return str(error)


def _run(name, words, *arguments, typed=b""):
    """Prints the processor time of a whole `solo` command."""
    command = [sys.executable, "-m", "solo", *map(str, arguments)]
    began = os.times()
    solo = subprocess.run(command, input=typed, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    ended, told = os.times(), " ".join(solo.stdout.decode().split())
    used = ended.children_user + ended.children_system - began.children_user - began.children_system
    is_right = words in told and (typed or solo.returncode == 1)  # a game goes on after a refusal
    print(f"{used:5.2f} s  {name}{'' if is_right else f'  WRONG: {told[:200]!r}'}", flush=True)


def main(folder, *wanted):
    def picked(name):
        return all(word in name for word in wanted)

    for name in filter(picked, RUNAWAYS):
        began, told = time.process_time(), answer(name)
        print(f"{time.process_time() - began:5.2f} s  {name}: {told[:140]!r}", flush=True)
    for offence, (arguments, text, words) in COMMANDS.items():
        if picked(name := f"{arguments[0]}: {offence}"):
            (file := folder / "file.toml").write_text(text(), encoding="utf-8")
            typed = file.read_bytes() if arguments[0] == "play" else b""
            _run(name, words, *(file if each == "FILE" else each for each in arguments), typed=typed)
    layouts = ((False, "check"), (True, "play"))
    for offence, filler, (spread, command) in product(OFFENCES, (dungeon, dense, awkward, padded), layouts):
        if picked(name := f"{command} {filler.__name__}, {'spread' if spread else 'whole'}: {offence}"):
            _run(name, OFFENCES[offence][1], command, write_scenario(folder, offence, filler, spread))
    for offence, (text, words) in IMPORTS.items():
        if picked(name := f"import: {offence}"):
            (folder / "import").write_text(text(1), encoding="utf-8")
            _run(name, words, "import", folder / "import", "--force", "-o", folder / "imported.toml")


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
