"""What a dungeon's age does during play. These are the hooks that the rest of the GM calls."""

from solo.gm.age.encounters import change_creatures, forces_encounter, wanderers
from solo.gm.age.faults import destination, light_life, mechanism_fails, muffling, slow_lighting, spell_falters
from solo.gm.age.here import prepare
from solo.gm.age.stirring import on_the_hour

__all__ = [
    "change_creatures",
    "destination",
    "forces_encounter",
    "light_life",
    "mechanism_fails",
    "muffling",
    "on_the_hour",
    "prepare",
    "slow_lighting",
    "spell_falters",
    "wanderers",
]
