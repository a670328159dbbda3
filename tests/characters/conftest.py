import pytest

from solo.model.scenario import Scenario
from solo.rules.world import World


@pytest.fixture(scope="session")
def world():
    return World(Scenario())
