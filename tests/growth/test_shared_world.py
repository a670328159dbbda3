"""An aged world borrows from the unaged one, and must answer just as one built from nothing does."""

import pytest

from solo.growth.ageing import age
from solo.rules.world import World
from solo.scenario.reading import load

INDEXES = "ways doors rotted keys things_in creatures_in moments deed_verbs has_passwords minds_looks timed_triggers"


@pytest.mark.parametrize("name", ["honest-pound", "fortieth-day", "missing-river"])
def test_an_aged_world_borrows_only_what_still_holds(name):
    scenario = load(name)
    unaged = World(scenario)
    for seed in range(24):
        aged = age(scenario, seed, (1, 3, 8, 24)[seed % 4]).scenario
        borrowing, fresh = unaged.aged_into(aged), World(aged)
        for index in INDEXES.split():
            assert getattr(borrowing, index) == getattr(fresh, index), (seed, index)
        assert [*map(borrowing.thing, aged.things)] == [*map(fresh.thing, aged.things)]
        assert [*map(borrowing.creature, aged.creatures)] == [*map(fresh.creature, aged.creatures)]
