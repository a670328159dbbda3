"""A whole scenario. It is frozen: everything that play changes lives in the state."""

from typing import Annotated

from solo.model.beings import Character, CharacterClass, Creature, Faction
from solo.model.effects import Condition, Effects, Power, Row, Trigger
from solo.model.fields import Few, Flag, Id, Level, PlaceId, Record, Text, VerbWord, When, Within
from solo.model.growth import Growth
from solo.model.places import Region, Room, Town
from solo.model.terms import Ending
from solo.model.things import Thing, Trap

FORMAT = 1
OLDEST_AGE = 100


class Goal(Record, frozen=True, kw_only=True):
    """Something to achieve. It is met as soon as its `when` is true, so put the narrower of two endings first."""

    id: str = ""
    text: str = ""
    """What the party is told to do."""
    when: When
    """What meets it."""
    say: Text = ""
    """What the GM says when it is met. For an ending, this is the epilogue."""
    xp: Few = 0
    """Experience for each member."""
    then: Effects = ()
    """What else follows."""
    ending: Ending | None = None
    """Meeting it ends the game."""
    secret: bool = False
    """The party is not told of it beforehand."""


class Scenario(Record, frozen=True, kw_only=True):
    """An adventure. A title and one room are enough."""

    format: int = FORMAT
    """The version of the file format."""
    title: str = ""
    """The adventure's name."""
    blurb: str = ""
    """A line about it, for the start screen."""
    credit: tuple[str, ...] = ()
    """Who wrote it, and the sources and licences of anything borrowed."""
    intro: Text = ""
    """What the GM says before the first room."""
    include: tuple[str, ...] = ()
    """More files of this adventure, in its folder or below."""
    start: PlaceId = ""
    """Where play begins. If unset, the first entrance or else the first room."""
    age: Annotated[int, Within(0, OLDEST_AGE)] = 0
    """The growth dice rolled when play begins. 6 is very old."""
    level: Level = 1
    """The level that it is written for, and of the usual party. Members of `party` each have their own."""
    party: tuple[Character, ...] = ()
    """Its own ready-made party, hero first."""
    pool: bool = True
    """False switches off the tension pool, and torches with it."""
    tutorial: bool = False
    """The GM explains each rule when it first comes up."""

    rooms: dict[Id, Room] = {}
    """The dungeon's rooms."""
    things: dict[Id, Thing] = {}
    """Everything that can be handled."""
    traps: dict[Id, Trap] = {}
    """The traps."""
    creatures: dict[Id, Creature] = {}
    """The creatures that have a place."""
    factions: dict[Id, Faction] = {}
    """The groups that creatures belong to."""
    goals: dict[Id, Goal] = {}
    """The goals and endings."""
    tables: dict[Id, tuple[Row, ...]] = {}
    """Random tables. The GM itself uses encounters, setbacks, omens, rumours and wilds."""
    on: tuple[Trigger, ...] = ()
    """Triggers that work anywhere."""
    flags: dict[Flag, int | bool] = {}
    """Flags and counters that do not start false or 0."""
    verbs: dict[VerbWord, tuple[VerbWord, ...]] = {}
    """Other words for the verbs that its triggers use."""
    facts: dict[str, bool] = {}
    """Statements that the oracle confirms or denies without dice."""
    growth: Growth = Growth()
    """Pinned levels, and what ageing must spare."""
    region: Region | None = None
    """The Wild around the dungeon."""
    towns: dict[Id, Town] = {}
    """Places of Recuperation."""

    bestiary: dict[Id, Creature] = {}
    """New kinds of creature."""
    items: dict[Id, Thing] = {}
    """New kinds of item."""
    spells: dict[Id, Power] = {}
    """New spells. A class must list one, or `teach` must name it, for anyone to know it."""
    teach: dict[Id, tuple[Id, ...]] = {}
    """Spells added to each class's list."""
    conditions: dict[Id, Condition] = {}
    """New conditions."""
    classes: dict[Id, CharacterClass] = {}
    """New classes."""
