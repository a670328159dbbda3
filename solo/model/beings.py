"""Creatures, classes and characters, as files describe them."""

from typing import Annotated, Literal

from msgspec import field

from solo.model.effects import Effects, Perks, Power, Trigger
from solo.model.fields import (
    ClassId,
    Damage,
    Difficulty,
    FactionId,
    Feet,
    Few,
    Headcount,
    HolderId,
    Id,
    ItemId,
    KindId,
    Level,
    Record,
    Score,
    SpellId,
    Text,
    ThingId,
    When,
    Within,
    Worth,
)
from solo.model.terms import Ability, Attitude, Size, Tag

Pronoun = Literal["it", "he", "she", "they"]


class Attack(Record, frozen=True, kw_only=True):
    """One of a creature's attacks."""

    short = "damage"
    name: str = "blow"
    """A noun: "bite", "rusty sword"."""
    bonus: int = 3
    """Added to the d20."""
    damage: Damage = "1d6 bludgeoning"
    """Dice and a type, such as "1d6 + 2 slashing"."""
    range: Feet = 0
    """How far a ranged attack carries. 0 is melee."""
    reach: Feet = 0
    """Melee reach, if longer than its size gives."""
    on_hit: Effects = ()
    """What else a hit does."""


class Topic(Record, frozen=True, kw_only=True):
    """What a creature says when asked about something."""

    short = "say"
    say: Text
    """Its answer."""
    aka: tuple[str, ...] = ()
    """Other words that raise the topic."""
    when: When = ""
    """It will speak of this only while this is true."""
    secret: bool = False
    """It tells this only to a friend, or when persuaded, bribed or threatened."""
    then: Effects = ()
    """What follows, the first time."""


class Creature(Record, frozen=True, kw_only=True):
    """A creature in a place, or a kind of creature in the bestiary."""

    id: str = ""
    place: HolderId = field(default="", name="in")
    """The room, town or site that it is in. Leave it out to keep it offstage."""
    kind: KindId = ""
    """A bestiary entry, which supplies whatever is left out here."""
    name: str = ""
    """In the singular, with no article. A capital letter marks a proper name."""
    plural: str = ""
    """The plural, if it is irregular."""
    aka: tuple[str, ...] = ()
    """Other names for it."""
    pronoun: Pronoun = "it"
    """What the GM calls it."""
    text: Text = ""
    """What examining it shows."""
    doing: Text = ""
    """A sentence that shows it in its room, in place of the GM's own."""
    lore: str = ""
    """What a learned adventurer would know of its kind."""
    omen: Text = ""
    """A sound, smell or trace that gives it away from afar, as a sentence."""
    count: Headcount = "1"
    """How many there are: a number or dice."""
    tags: tuple[Id, ...] = ()
    """What it is: beast, mundane, monster, plant, undead, humanoid, construct, rival, boss, or a terrain."""
    attitude: Attitude | None = None
    """Hostile attacks. Wary guards its room's treasure. If unset: its faction's or kind's, or else neutral."""
    faction: FactionId = ""
    """The faction that it belongs to."""
    leader: bool = False
    """Its followers check morale when it falls."""
    hidden: Difficulty | bool = 0
    """The difficulty of spotting it, or true if only an effect can reveal it. A hidden foe ambushes."""
    protected: bool = False
    """Ageing leaves it alone."""

    speaks: bool | None = None
    """Whether it talks. With topics or a greeting it does; if unset, so does any non-beast of Intelligence -2 up."""
    greeting: Text = ""
    """What it says when first spoken to."""
    wants: str = ""
    """What it wants, to follow "It wants": "to hear the evening prayer". Offering that makes social rolls mighty."""
    accepts: tuple[ThingId, ...] = ()
    """Gifts that make it friendly."""
    topics: dict[str, Topic] = {}
    """What it says about each subject."""
    resolve: Difficulty = 12
    """The difficulty of persuading, deceiving or threatening it."""
    sells: tuple[ThingId, ...] = ()
    """Kinds of item, or things it holds, that it will trade."""
    joins: bool | None = None
    """True if it will join the party once friendly, false if never. If unset, it may be persuaded."""
    runs: bool = False
    """It bolts for another room on sight, and can be chased."""

    hit_dice: Annotated[int, Within(0, 60)] = 1
    """Its toughness. 0 is a critter."""
    hp: Annotated[int, Within(0, 10_000)] = 0
    """Hit points. If left out, 6 and its Constitution for each hit die."""
    defense: Difficulty = 10
    """The number that an attack must meet."""
    abilities: dict[Ability, Score] = {}
    """Its scores. Each one left out is 0."""
    size: Size = "medium"
    """Small is up to 2 feet tall, Medium 9, Large 15, Huge 25 and Gargantuan 40."""
    speed: Feet = 60
    """Feet walked in a round."""
    attacks: tuple[Attack, ...] = ()
    """Its attacks. It uses the hardest that reaches. If left out, one that suits its hit dice."""
    routine: tuple[str, ...] = ()
    """With extra attacks from `perks.attacks`, the names of those that it makes in turn, such as bite, claw, claw."""
    powers: dict[Id, Power] = {}
    """Its special actions."""
    perks: Perks = Perks()
    """Its senses, speeds, resistances and extra attacks."""
    tactics: Literal["brute", "skirmisher", "archer", "hunter", "coward"] = "brute"
    """Brutes hit the nearest, skirmishers hit and run, archers keep away, hunters pick the weakest, cowards bolt."""
    morale: Annotated[int, Within(2, 12)] = 7
    """It holds if 2d6 comes up at or under this. At 12 it never breaks."""
    changed: str = ""
    """How the dungeon has changed it, as an adjective. It is changed only once."""
    on: tuple[Trigger, ...] = ()
    """Its triggers."""


class Faction(Record, frozen=True, kw_only=True):
    """A group with a common cause. Its members share an attitude to the party."""

    id: str = ""
    name: str = ""
    """What it is called, such as "the Eel Kings"."""
    kinds: tuple[KindId, ...] = ()
    """The kinds of creature in it, commonest first."""
    wants: str = ""
    """What it is after, to follow "They want"."""
    attitude: Attitude = "wary"
    """How it first treats the party."""
    enemies: tuple[FactionId, ...] = ()
    """Factions that it is found fighting when age brings a Faction Clash."""
    lair: Id = ""
    """The room that it holds."""
    rival: bool = False
    """It is a party of rival adventurers."""


class Skill(Record, frozen=True, kw_only=True):
    """Training that adds renown to rolls."""

    id: str = ""
    name: str = ""
    """What it is called."""
    tags: tuple[Tag, ...] = ()
    """The rolls that it helps."""
    words: tuple[str, ...] = ()
    """Word stems that mark a skill which a player writes as a form of this one."""


class CharacterClass(Record, frozen=True, kw_only=True):
    """A class, from level 1 to 10."""

    id: str = ""
    name: str = ""
    """What it is called."""
    text: str = ""
    """How it plays, in a sentence."""
    abilities: tuple[Ability, ...]
    """All six, most useful first. The first is increased by 1."""
    hit_die: Annotated[int, Within(4, 12)] = 8
    """The sides of its hit die."""
    skills: tuple[str, ...] = ()
    """The skills that it grants."""
    chosen_skills: Few = 1
    """How many more skills the player writes."""
    gear: tuple[ItemId, ...] = ()
    """Starting gear. Repeat an item to give several."""
    silver: Worth = 20
    """Starting money."""
    traits: tuple[str, ...] = ()
    """One trait for each point of renown."""
    exploits: dict[Id, Power] = {}
    """Its exploits, each with its level."""
    magic: Ability | None = None
    """The ability that it casts with."""
    spells: tuple[SpellId, ...] = ()
    """Its spell list. A caster knows every one whose tier is at most their renown."""
    spell_points: tuple[Few, ...] = ()
    """Spell points at each class level."""


class Character(Record, frozen=True, kw_only=True):
    """An adventurer. A class is enough: the game fills in whatever is left out."""

    short = "class"
    format: int = 1
    """The version of the file format."""
    name: str = ""
    """Their name."""
    pronoun: Pronoun = "they"
    """What the GM calls them."""
    text: str = ""
    """What they look like."""
    first_class: ClassId = field(default="warrior", name="class")
    """Their first class."""
    level: Level = 1
    """Their total level, in all classes."""
    other_classes: dict[ClassId, Level] = {}
    """The levels taken in a second or third class."""
    xp: Few = 0
    """Experience toward the next level."""
    abilities: dict[Ability, Annotated[int, Within(-5, 5)]] = {}
    """Their scores, with every increase included."""
    hp: Annotated[int, Within(0, 1000)] = 0
    """Their hit point maximum, before exploits and gear."""
    skills: tuple[str, ...] = ()
    """Skills of their own, beside their class's."""
    traits: tuple[str, ...] = ()
    """Background traits: a lineage, an alignment and an asset."""
    gear: tuple[ItemId, ...] | None = None
    """What they carry. If left out, their class's gear."""
    silver: Worth | None = None
    """Their money, which a hireling keeps. If left out, their class's."""
