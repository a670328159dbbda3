import pytest
from hardening.runaways import RUNAWAYS, answer
from hardening.worst_cases import IMPORTS, IN_CONVERSION, OF_SIZE, OFFENCES, dense, write_scenario
from hypothesis import given
from hypothesis import strategies as st

from solo.dice.expression import dice, may_be_too_large
from solo.errors import InputError
from solo.model.convert import fields, form_at
from solo.scenario.importing import import_text
from solo.scenario.reading import read
from solo.scenario.schema import records
from solo.scenario.sizes import KEYS_OF_DICE
from solo.scenario.writing import dumps


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_input_is_stopped_and_its_limit_named(name):
    assert RUNAWAYS[name][1] in answer(name)


@pytest.mark.parametrize("spread", [False, True])
@pytest.mark.parametrize("name", [name for name in OFFENCES if name not in OF_SIZE])
def test_a_limit_passed_at_the_end_of_a_large_scenario_is_found_before_it_is_converted(tmp_path, name, spread):
    reading = read(write_scenario(tmp_path, name, dense, spread, share=0.035))
    assert any(OFFENCES[name][1] in error.message for error in reading.errors())
    assert reading.world is None
    assert not reading.notes.mentions or name in IN_CONVERSION


@pytest.mark.parametrize("name", IMPORTS)
def test_a_limit_passed_at_the_end_of_an_import_is_named(name):
    text, words = IMPORTS[name]
    with pytest.raises(InputError, match=words):
        dumps(import_text(text(0.02)).scenario)


def test_every_key_that_takes_dice_is_looked_at_before_a_large_scenario_is_converted():
    forms = [(key.encode_name, form_at(kind, (key.encode_name,))) for kind in records() for key in fields(kind)]
    assert {key for key, form in forms if form and form.name in ("dice", "damage")} == KEYS_OF_DICE


@given(st.lists(st.tuples(st.integers(0, 1100), st.sampled_from("dD"), st.integers(1, 1100)), min_size=1, max_size=14))
def test_the_glance_at_some_dice_agrees_with_parsing_them(terms):
    text = " - ".join("".join(map(str, term)) for term in terms)
    if may_be_too_large(text):
        with pytest.raises(InputError, match="1000|100 characters"):
            dice(text)
    else:
        assert len(dice(text).terms) == len(terms)
