import pytest
from hardening.runaways import RUNAWAYS, answer


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_input_is_stopped_and_its_limit_named(name):
    assert RUNAWAYS[name][1] in answer(name)
