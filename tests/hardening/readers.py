"""Everything that reads a stranger's text, each followed through to use, with examples for a fuzzer to start from."""

import json
from functools import cache
from pathlib import Path

from solo.dice.expression import dice
from solo.dice.stream import Stream
from solo.export.key import gm_key
from solo.gm.when import holds
from solo.growth.ageing import age
from solo.model.when import parse_when
from solo.play import walkthrough
from solo.play.session import Session
from solo.rules.world import World
from solo.scenario import character_files, syntax
from solo.scenario.checking import problems
from solo.scenario.generating import generate
from solo.scenario.importing import import_text
from solo.scenario.outline import Outline
from solo.scenario.reading import load, loads, shipped
from solo.scenario.writing import dumps

from .monkey import Monkey

TESTS = Path(__file__).parents[1]


@cache
def _pound():
    return load("honest-pound")


@cache
def _session():
    return Session.begin(_pound(), 1, strict=True)


def _play(scenario, party=()):
    session = Session.begin(scenario, 1, 6, party, strict=True)
    monkey = Monkey(session, 1)
    for _ in range(12):
        session.submit(monkey.choice())
    session.submit("sheet then map")


def command(text):
    session = _session()
    session.submit(text)
    while len(session.history) > 1:
        session.submit("undo")


def roll(text):
    dice(text).roll(Stream(1).die, _session().game.hero.stats.scores)


def condition(text):
    parse_when(text)
    holds(_session().game, loads(dumps(_mill()) + f"\n[goals.x]\nwhen = {json.dumps(text)}").goals["x"].when)


@cache
def _mill():
    return load(TESTS / "scenario" / "format-1.toml")


def scenario(text):
    accepted = loads(text)
    problems(accepted)
    assert loads(dumps(accepted)) == accepted
    gm_key(age(accepted, 1, 6), 1, "html")
    _play(accepted)


def large_file(text):
    """The quick parser for large files must agree with the usual one."""
    quick, usual = syntax.parse_large(text, "a", Outline(text)), syntax.parse(text, "a")
    assert usual.problems or repr(quick.table) == repr(usual.table)


def character(text):
    _play(_mill(), [character_files.loads(text, World(_mill()))])


def walk(text):
    walkthrough.run(_pound(), walkthrough.parse(text))


def outside_file(text):
    imported = import_text(text, "table.csv").scenario
    written = dumps(imported)
    if imported.rooms:
        try:
            loads(written)
        except Exception as error:
            raise AssertionError("an import must load") from error


def _texts(paths):
    return [path.read_text(encoding="utf-8") for path in paths]


def _scenarios():
    return [dumps(each) for each in (_mill(), generate(1, 4), *map(load, shipped()))]


_LINES = ("take all but the key then go n", "Ilse, quietly ask him about 2 coins?", 'say "hello"', "is it dark?")
_TABLES = ("d6 Loot\n1-3 A bell\n4-6 A key", "roll,result\n1,A bell\n2,A key")
READERS = {
    "commands": (command, lambda: _LINES),
    "dice": (roll, lambda: ("4d6kh3 + 2", "d20 - strength", "2d6*10")),
    "conditions": (condition, lambda: ("carrying bell and not (in yard or hours > 2)", "bell is in mill")),
    "scenario": (scenario, _scenarios),
    "large": (large_file, _scenarios),
    "character": (character, lambda: _texts((TESTS / "fixtures").glob("*/character.toml"))),
    "walkthrough": (walk, lambda: _texts(shipped()["honest-pound"].parent.glob("*.walk"))),
    "import": (outside_file, lambda: _TABLES),  # name folders of real exports as further arguments
}
