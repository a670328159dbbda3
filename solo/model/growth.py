"""What a scenario says about its own ageing."""

from typing import Annotated

from msgspec import Struct

from solo.model.fields import Id, Record, Within

CATEGORIES = ("flora", "fauna", "structure", "inhabitants", "delves", "weird")
GrowthLevel = Annotated[int, Within(0, 6)]


class Growth(Record, frozen=True, kw_only=True):
    """Pinned growth levels or, once the scenario has been aged, the levels in force."""

    flora: GrowthLevel | None = None
    """Pins the Flora level, whatever the dice say."""
    fauna: GrowthLevel | None = None
    """Pins the Fauna level."""
    structure: GrowthLevel | None = None
    """Pins the Structure level."""
    inhabitants: GrowthLevel | None = None
    """Pins the Inhabitants level."""
    delves: GrowthLevel | None = None
    """Pins the Delves level."""
    weird: GrowthLevel | None = None
    """Pins the Weird level."""
    protect: tuple[Id, ...] = ()
    """Rooms, things, traps and creatures that ageing leaves alone."""
    rising_boss: bool = False
    """At Inhabitants 5 and 6, a rising chance of meeting the boss replaces the factions' share of treasure."""
    aged: bool = False
    """The levels are already written into this scenario, so it is not aged again."""


class AgeState(Struct, omit_defaults=True):
    """What growth has done during play."""

    foraged: set[str] = set()
