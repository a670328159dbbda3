import pytest
from hardening.runaways import RUNAWAYS, answer
from hardening.worst_cases import IMPORTS, IN_CONVERSION, OF_SIZE, OFFENCES, dense, write_scenario

from solo.errors import InputError
from solo.scenario.importing import import_text
from solo.scenario.reading import read
from solo.scenario.writing import dumps


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_input_is_stopped_and_its_limit_named(name):
    assert RUNAWAYS[name][1] in answer(name)


@pytest.mark.parametrize("spread", [False, True])
@pytest.mark.parametrize("name", [name for name in OFFENCES if name not in (*OF_SIZE, "dice")])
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
