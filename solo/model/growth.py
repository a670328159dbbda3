"""What a scenario says about its own ageing."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from solo.model.fields import Id, Record, Within

Category = Literal["flora", "fauna", "structure", "inhabitants", "delves", "weird"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
"""In the order of the die's faces."""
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
    absence: Annotated[int, Within(0, 100_000)] = 30
    """The days away from a visited dungeon that add a growth die. 0 is never."""
    aged: bool = False
    """The levels are already written into this scenario, so it is not aged again."""
    pinned: tuple[Category, ...] = ()
    """In an aged scenario, the levels that a long absence cannot raise."""
    boss: Id = ""
    """In an aged scenario, the creature that rules the dungeon."""
    nature: Id = ""
    """The sort of place that it mostly is, such as crypt or cave, which colours its changed creatures."""


class AgeState(Struct, omit_defaults=True):
    """What growth has done during play."""

    foraged: set[str] = set()
    tested: set[str] = set()  # mechanisms that have had their first use
    refugee_met: bool = False
    encounters: int = 0  # since the boss last came
    clash: list[list[str]] = []  # the two sides that are fighting each other in the party's room
    risen: list[str] = []  # the dead who have yet to find the party
    left_at: int | None = None  # when the party last left the dungeon
    reinforced: set[str] = set()
    regrown: set[str] = set()  # doors that had rotted away, until the dungeon rebuilt them
