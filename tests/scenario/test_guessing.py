import re

import pytest

from solo import content
from solo.scenario.checking import report
from solo.scenario.reading import read_text
from solo.scenario.schema import keys, records

HALL = 'title = "T"\n[rooms.vault]\n[rooms.hall]\nentrance = true\nexits.up = "vault"\n'
LAMP = HALL + '[things.lamp]\nin = "hall"\n'
TRIGGER = LAMP + '[[things.lamp.on]]\ndo = "rub"\n'
RAT = HALL + '[creatures.gnawer]\nin = "hall"\n'

GUESSES = [
    (HALL + 'description = "Bare."', "text"),
    (HALL + 'n = "vault"', "exits.n"),
    (HALL + 'exits.east = { room = "vault" }', "to"),
    (HALL + 'exits.east = { to = "vault", chasm = 10 }', "gap"),
    (HALL + 'exits.east = { to = "vault", climb = "30 ft" }', "30"),
    (HALL + '[things.lamp]\nlocation = "hall"', "in"),
    (HALL + '[npcs.cook]', "creatures"),
    (HALL + '[goals.win]\ncondition = "in vault"', "when"),
    (HALL + '[traps.pit]\nin = "hall"\ndamage = "1d6"', "failure.damage"),
    (LAMP + 'heal = "1d6"', "power.effects.heal"),
    (LAMP + 'weapon = "1d6 electric"', "1d6 lightning"),
    (TRIGGER + 'message = "A genie."', "success.say"),
    (TRIGGER + 'success.ending = "win"', "victory"),
    (TRIGGER + 'when = "the player has the lamp && !stressed"', "carrying lamp and not stressed"),
    (TRIGGER + 'success.set = "rubbed"\nwhen = "rubbed is false"', "not rubbed"),
    (TRIGGER + 'when = "lamp is on"', "lit"),
    (RAT + "ac = 12", "defense"),
    (RAT + "str = 2", "abilities.strength"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "meant"), GUESSES, ids=[meant for _, meant in GUESSES])
def test_a_guess_is_one_error_on_its_line_that_names_what_was_meant(text, meant):
    [error] = report(read_text(text)).errors
    assert error.message.endswith(f"did you mean '{meant}'?")
    assert error.line == text.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (RAT + "hostile = true", 'attitude = "hostile"'),
        (LAMP + "portable = false", "fixed = true"),
        (HALL + "pool = false", "above the first"),
        (LAMP + "light = true", "Feet of bright light"),
        (LAMP + "zzz = 1", "solo schema"),
    ],
)
def test_a_guess_with_no_one_answer_gets_advice(text, advice):
    [error] = report(read_text(text)).errors
    assert advice in error.message


def test_an_error_that_only_echoes_another_is_left_out():
    text = 'title = "T"\nstart = "porch"\n[room.porch]\nexits.up = "hall"\n[rooms.hall]'
    assert [(each.line, each.message) for each in report(read_text(text)).problems] == [
        (3, "unknown key 'room'; did you mean 'rooms'?")
    ]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (HALL + '[items.lamp]\nin = "hall"', "[things.lamp]"),
        (HALL + '[bestiary.eel]\nin = "hall"', "[creatures.eel]"),
        (HALL + "[spells.zap]", "nobody knows"),
        (HALL + '[teach]\nwizard = "zap"\n[spells.zap]\neffects.damage = "1d6"', "its own caster"),
        (HALL + '[traps.pit]\nin = "hall"', "does 1d6 piercing"),
        (HALL + '[creatures.owl]\nin = "hall"\nroutine = "peck"', "no attack called 'peck'"),
        (HALL + '[tables]\nencounters = ["Giant rat"]', 'kind = "giant-rat"'),
    ],
)
def test_what_reads_well_and_does_nothing_is_a_warning(text, warning):
    [problem] = report(read_text(text)).problems
    assert problem.severity == "warning"
    assert warning in problem.message


def test_every_guess_leads_to_a_real_key():
    guesses = content.data("guesses")
    real = {field.encode_name for kind in records() for field in keys(kind)}
    assert set(guesses["keys"]) <= real
    assert {*guesses["nests"], *(each["table"] for each in guesses["advice"])} <= {kind.__name__ for kind in records()}
    assert all(re.compile(pattern) for pattern, _ in guesses["rewordings"])
