"""Rooms, exits, towns and the hex map, as files describe them."""

from typing import Annotated, ClassVar, Literal

from solo.model.beings import Character
from solo.model.effects import Trigger
from solo.model.fields import (
    Difficulty,
    Direction,
    FactionId,
    Feet,
    Few,
    Id,
    ItemId,
    PlaceId,
    Record,
    TableId,
    TerrainId,
    Text,
    ThingId,
    Variant,
    When,
    Within,
)
from solo.model.terms import Light, Mode, Size, Water


class Exit(Record, frozen=True, kw_only=True):
    """A way out of a room. The way back is implied, and shares its keys unless it has its own `when` or wording."""

    short = "to"
    to: PlaceId
    """Where it leads."""
    back: Direction = ""
    """The direction of the way back, if not the opposite."""
    one_way: bool = False
    """There is no way back."""
    name: str = ""
    """What a way with no door is called: "spiral stair", "chasm"."""
    door: str = ""
    """The name of its door, if it has one."""
    aka: tuple[str, ...] = ()
    """Other names for it."""
    text: Text = ""
    """What examining it shows."""
    material: Literal["wood", "metal", "stone"] | None = None
    """What the door is made of. If unset, judged from its name."""
    open: bool = False
    """The door starts open."""
    locked: Difficulty | bool = 0
    """The difficulty of picking or forcing it, or true if only its key or an effect opens it."""
    key: tuple[ThingId, ...] = ()
    """The key that unlocks it, which makes it `locked = true` unless that is given. With several, all are needed."""
    stuck: Difficulty = 0
    """The difficulty of forcing a door that is jammed."""
    secret: Difficulty | bool = 0
    """The difficulty of finding it, or true if only an effect can reveal it."""
    decay: Literal["sound", "weak", "useless"] = "sound"
    """A weak door is twice as easy to break. A useless one bars nothing."""
    when: When = ""
    """It can be passed only while this is true."""
    otherwise: Text = ""
    """What the GM says when it cannot."""
    blocked: Few = 0
    """The moves of digging that it takes to clear it."""
    difficult: bool = False
    """It is difficult terrain, and takes twice as long."""
    climb: Feet = 0
    """The height to climb. A slip is a fall."""
    gap: Feet = 0
    """The width to jump."""
    drop: Feet = 10
    """How far someone falls who misses the jump."""
    swim: Feet = 0
    """The distance to swim under water, on held breath."""
    fits: Size | None = None
    """The largest size that passes freely. One size larger can squeeze."""
    difficulty: Difficulty = 12
    """The difficulty of the climb or swim."""
    protected: bool = False
    """Ageing leaves it alone."""
    on: tuple[Trigger, ...] = ()
    """Its triggers."""


class Room(Record, frozen=True, kw_only=True):
    """A place in a dungeon."""

    mode: ClassVar[Mode] = "dark"
    id: str = ""
    name: str = ""
    """Its title. The id, if left out."""
    aka: tuple[str, ...] = ()
    """Other names for it."""
    text: Text = ""
    """What the party sees."""
    also: tuple[Variant, ...] = ()
    """More sentences, each shown while its `when` is true."""
    details: dict[str, Text] = {}
    """What examining each noun in the prose shows. Separate a detail's names with commas."""
    sound: Text = ""
    """What listening gives."""
    smell: Text = ""
    """What smelling gives."""
    notes: str = ""
    """For the GM's key only. Players never see it."""
    light: Light = "dark"
    """Its own light."""
    obscured: Literal["", "fog", "darkness"] = ""
    """Fog or magical darkness, which no lamp pierces."""
    entrance: bool = False
    """The party can leave the dungeon here."""
    exits: dict[Direction, Exit] = {}
    """Its exits, by direction or by any word that you like. A second exit north is north-2."""
    traits: tuple[str, ...] = ()
    """Phrases that the GM can invoke, such as "Slick With Weed"."""
    tags: tuple[Id, ...] = ()
    """What sort of place it is (crypt, cave, outdoors, corridor), which flavours the oracle and ageing."""
    across: Annotated[int, Within(5, 10_000)] = 30
    """Its width in feet, which sets how far apart a fight starts."""
    fits: Size | None = None
    """The largest size that stands freely in it. Anything larger fights squeezed."""
    difficult: bool = False
    """It is difficult terrain."""
    cover: bool = False
    """Hiding here is mighty."""
    water: Water = "none"
    """Pools can be drunk from, a flood is difficult terrain, and a submerged room is crossed on held breath."""
    depth: Annotated[int, Within(-1000, 1000)] | None = None
    """Its dungeon level, from 0 at the entrance. If unset, judged from the up and down exits."""
    position: tuple[int, ...] = ()
    """Its place on a drawn map, in cells: [x, y], or [x, y, width, height]. South is +y."""
    faction: FactionId = ""
    """The faction that holds it."""
    encounters: TableId = ""
    """Its own table of wanderers, in place of `encounters`."""
    safe: bool = False
    """Nothing wanders in: Danger, Encounter and Setback pass it by."""
    protected: bool = False
    """Ageing leaves it alone."""
    on: tuple[Trigger, ...] = ()
    """Its triggers."""


class Town(Room, frozen=True, kw_only=True):
    """A place of Recuperation."""

    mode: ClassVar[Mode] = "recuperation"
    light: Light = "bright"
    hex: tuple[int, ...] = ()
    """Where it is on the region's map: [column, row], counted from 1."""
    shop: tuple[ItemId, ...] | None = None
    """What is for sale. If unset, all common gear."""
    hirelings: tuple[Character, ...] | None = None
    """Who is for hire. If unset, a few passing adventurers."""
    causes: tuple[str, ...] = ()
    """What treasure can be invested in, for XP."""


class Site(Room, frozen=True, kw_only=True):
    """A landmark or a dungeon's doorstep, in the Wild."""

    mode: ClassVar[Mode] = "wild"
    light: Light = "bright"
    hex: tuple[int, ...] = ()
    """Where it is on the map: [column, row], counted from 1."""
    leads_to: PlaceId = ""
    """The dungeon entrance that is here."""
    hidden: Difficulty | bool = 0
    """The difficulty of finding it by exploring its hex, or true if only an effect can reveal it."""
    known: bool = True
    """The party knows of it from the start, unless it is hidden."""


class Terrain(Record, frozen=True, kw_only=True):
    """A kind of hex."""

    id: str = ""
    name: str = ""
    """What it is called."""
    symbol: str = "."
    """The character that draws it."""
    text: Text = ""
    """What the party sees there."""
    difficult: bool = False
    """Crossing it takes twice as long."""
    impassable: bool = False
    """It cannot be crossed on foot."""
    navigate: Difficulty = 10
    """The difficulty of keeping to a course. 0 needs no roll."""
    forage: Difficulty = 12
    """The difficulty of finding food and water."""


class Region(Record, frozen=True, kw_only=True):
    """The Wild: a map of 3-mile hexes. Its wanderers come from the table `wilds`."""

    name: str = "the wilds"
    """What it is called."""
    map: tuple[str, ...] = ()
    """Rows of terrain words, from north to south. Even rows sit half a hex to the east."""
    sites: dict[Id, Site] = {}
    """Its landmarks and dungeon doorsteps."""
    terrains: dict[TerrainId, Terrain] = {}
    """New kinds of terrain. One with the id of the game's own replaces that whole."""
    weather: Annotated[int, Within(1, 6)] = 2
    """The weather at the start, from 1 (clear) to 6 (a tempest)."""
