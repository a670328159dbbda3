"""The one vocabulary of consequences, shared by triggers, traps, tables, spells, exploits and items."""

from typing import Annotated, Literal

from msgspec import field

from solo.model.fields import (
    Amount,
    ConditionId,
    CreatureId,
    Damage,
    Duration,
    FactionId,
    FeatureId,
    Feet,
    Few,
    Flag,
    Headcount,
    HolderId,
    Id,
    KindId,
    PlaceId,
    Record,
    Roll,
    TableId,
    Text,
    ThingId,
    VerbWord,
    When,
    Within,
)
from solo.model.terms import Attitude, DamageType, Ending, Gait, Light, Sense, Size, Tag, Water


class Effect(Record, frozen=True, kw_only=True):
    """Something that happens. Give as many keys as you like, or a list of effects to set their order."""

    short = "say"
    when: When = ""
    """Happens only if this is true. What falls on a power's targets asks it of each."""
    say: Text = ""
    """What the GM says. {who} stands for whoever acted, {target} for their target, {NAME} for a counter."""

    to: Literal["target", "self", "anyone", "allies", "party", "foes"] = "target"
    """Whom harm and help fall on. The target is whoever acted, a power's target, or in a setback the party."""
    avoid: Roll = ""
    """Each of them rolls this to escape the harm."""
    half: bool = False
    """Those who make the `avoid` roll still take half the damage."""
    damage: Damage = ""
    """Dice and a type, such as "1d6 fire". Rolled once for everyone."""
    magical: bool = False
    """The damage is magical. A spell's always is."""
    fall: Feet = 0
    """Fall this many feet."""
    push: Annotated[int, Within(-1000, 1000)] = 0
    """In Combat, be driven this many feet away, or dragged closer if it is negative."""
    strikes: Few = 0
    """Whoever acted makes this many weapon attacks on each target. The effect's other harm needs a hit."""
    heal: Amount = ""
    """Hit points regained. It revives the dying."""
    shield: Amount = ""
    """Temporary hit points, which are lost first."""
    condition: tuple[ConditionId, ...] = ()
    """Conditions gained."""
    lasts: Duration = ""
    """How long those conditions, a summoned ally or a power's gifts last: "3 rounds", "1 hour", "scene"."""
    cure: tuple[ConditionId, ...] = ()
    """Conditions ended."""
    inspire: bool = False
    """Become inspired."""
    actions: Few = 0
    """Extra actions this turn. In the Dark, each is a task that adds no die."""
    restore: Amount = ""
    """Spell points regained."""
    scare: bool = False
    """A creature that has any fear in it flees."""

    reveal: tuple[FeatureId, ...] = ()
    """Hidden things, doors, traps, creatures or sites that come to light."""
    hide: tuple[FeatureId, ...] = ()
    """Those that pass out of sight until revealed."""
    open: tuple[FeatureId, ...] = ()
    """Doors or containers that open, locked or not. Name a door as ROOM.DIRECTION or by its name."""
    close: tuple[FeatureId, ...] = ()
    """Doors or containers that close."""
    unlock: tuple[FeatureId, ...] = ()
    """Doors or containers that unlock."""
    lock: tuple[FeatureId, ...] = ()
    """Doors or containers that close and lock."""
    block: tuple[FeatureId, ...] = ()
    """Exits that fill with rubble, which can be dug out. "anywhere" picks one from the party's room."""
    clear: tuple[FeatureId, ...] = ()
    """Exits cleared of rubble."""
    disarm: tuple[FeatureId, ...] = ()
    """Traps made safe."""
    give: tuple[ThingId, ...] = ()
    """Things, or new items of these kinds, handed to the party."""
    remove: tuple[FeatureId, ...] = ()
    """Things or creatures taken out of play, with all their copies. Of a kind of item, one that is carried."""
    move: dict[FeatureId, HolderId] = {}
    """Things or creatures, each with the place it moves to. "here" is the party's room."""
    go: PlaceId = ""
    """The party is carried to this place."""

    set: tuple[Flag, ...] = ()
    """Flags that become true. A counter is changed with `add`."""
    unset: tuple[Flag, ...] = ()
    """Flags that become false, or counters that return to 0."""
    add: dict[Flag, int] = {}
    """Counters, each with the number to add, as in { clicks = 1 }."""

    befriend: tuple[CreatureId, ...] = ()
    """Creatures or factions that become friendly."""
    calm: tuple[CreatureId, ...] = ()
    """Creatures or factions that become neutral."""
    anger: tuple[CreatureId, ...] = ()
    """Creatures or factions that become hostile."""
    recruit: tuple[CreatureId, ...] = ()
    """Creatures that join the party."""
    kind: KindId = ""
    """Creatures of this kind arrive."""
    count: Headcount = "1"
    """How many arrive: a number or dice."""
    attitude: Attitude | None = None
    """How they feel about the party, if not as their kind usually does."""
    faction: FactionId = ""
    """The faction that they belong to."""
    summon: KindId = ""
    """Creatures of this kind fight for whoever acted, for as long as `lasts` says."""

    detect: tuple[Literal["secrets", "traps", "treasure", "creatures", "exit", "goal", "rumour"], ...] = ()
    """What the party learns: the room's secrets or traps, what lies nearby, the way on or out, or a rumour."""
    trait: str = ""
    """A trait that the party's room gains."""
    light: Light | None = None
    """The room's own light from now on."""
    water: Water | None = None
    """The water in the room from now on."""
    douse: bool = False
    """The party's flames go out."""
    noise: bool = False
    """The pool is rolled."""
    moves: Few = 0
    """Moves lost, each adding its die."""
    stress: bool | None = None
    """True stresses the party, and false clears Stress."""
    xp: Few = 0
    """Experience for each member."""
    gold: Annotated[int, Within(-1_000_000, 1_000_000)] = 0
    """Coin gained, or lost if negative."""
    table: TableId = ""
    """Roll on this table, and do what its row says."""
    ending: Ending | None = None
    """The game ends."""


Effects = tuple[Effect, ...]


class Row(Effect, frozen=True, kw_only=True):
    """One row of a random table: an effect, with its share of the odds."""

    weight: Annotated[int, Within(0, 1_000_000)] = 1
    """Its share, against the other rows' weights."""
    range: str = ""
    """Instead of a weight, the die results that it covers, such as "1-10"."""
    name: str = ""
    """What the creatures that arrive are called, if not by their kind."""


Moment = Literal[
    "start", "entry", "exit", "move", "hour", "noise", "stress", "danger", "encounter", "setback", "defeat"
]  # fmt: skip


class Trigger(Record, frozen=True, kw_only=True):
    """An authored response to a deed (`do`) or a moment (`at`). With neither, it fires once `when` is true."""

    do: tuple[VerbWord, ...] = ()
    """The verbs that set it off: the game's own, or any word that you like."""
    tool: tuple[ThingId, ...] = field(default=(), name="with")
    """The other thing that the deed needs: the tool, or what is given or put in. Any one of a list will do."""
    words: tuple[str, ...] = ()
    """What must be said, for a password or a riddle. Any one will do. Never offered as a choice."""
    at: Moment | None = None
    """The moment that sets it off. In a room or on a thing it counts only while the party is there."""
    when: When = ""
    """It works only while this is true."""
    otherwise: Text = ""
    """What the GM says when the deed is tried and `when`, `with` or `words` is not met. The deed is stopped."""
    roll: Roll = ""
    """A roll that decides it, such as "strength at 12". Rolling takes a move."""
    noisy: bool = False
    """It rolls the pool, whether it works or not."""
    success: Effects = ()
    """What happens when it works."""
    failure: Effects = ()
    """What happens when the roll fails."""
    repeat: bool = False
    """It can succeed more than once."""
    instead: bool = False
    """It replaces what the verb would do. Otherwise a thing is still taken, opened, given or eaten."""

    @property
    def is_deed(self) -> bool:
        return bool(self.do or self.words or self.tool)


class Perks(Record, frozen=True, kw_only=True):
    """Standing changes to a creature, from its nature, an exploit, its gear or a condition."""

    mighty: tuple[Tag, ...] = ()
    """Rolls with any of these tags are mighty."""
    weak: tuple[Tag, ...] = ()
    """Rolls with any of these tags are weak."""
    skilled: tuple[Tag, ...] = ()
    """Rolls with any of these tags add renown, as a skill does."""
    bonus: dict[Tag, int] = {}
    """A number added to rolls with each tag."""
    defense: int = 0
    """Added to Defense."""
    attacks: int = 0
    """Extra attacks in one action."""
    damage: Damage = ""
    """Extra damage on each weapon hit. On a weapon, this, `on_hit`, `magical` and any attack bonus are for it alone."""
    opening: Amount = ""
    """Extra damage on a hit that is mighty, or on a foe that an ally stands beside."""
    on_hit: Effects = ()
    """What else each weapon hit does."""
    thorns: Damage = ""
    """Damage to whoever hits it in melee."""
    magical: bool = False
    """Its weapon damage is magical."""
    reduction: int = 0
    """Taken off all damage that it suffers."""
    resist: tuple[DamageType | Literal["nonmagical", "poisoned"], ...] = ()
    """Damage that is halved. "nonmagical" means nonmagical weapons; "poisoned" makes rolls against that mighty."""
    vulnerable: tuple[DamageType, ...] = ()
    """Damage that is doubled."""
    immune: tuple[Id, ...] = ()
    """Damage types, "nonmagical" weapons or conditions that have no effect on it."""
    regenerate: int = 0
    """Hit points regained each turn in Combat."""
    ongoing: Damage = ""
    """Damage suffered each turn in Combat."""
    hp: int = 0
    """Added to its hit point maximum."""
    slots: int = 0
    """Added to its load slots."""
    speed: int = 0
    """Added to its walking speed. A loss slows its other ways of moving too."""
    speeds: dict[Gait, Feet] = {}
    """Other ways of moving, in feet a round."""
    senses: dict[Sense, Feet] = {}
    """Special senses, with their ranges."""
    size: Size | None = None
    """The size that it becomes."""
    light: Feet = 0
    """Feet of bright light that it sheds."""
    exposed: bool = False
    """Attacks against it are mighty."""
    elusive: bool = False
    """Attacks against it are weak."""
    invisible: bool = False
    """It cannot be seen without a special sense."""
    blind: bool = False
    """It cannot see."""
    helpless: bool = False
    """It can neither move nor act."""
    rooted: bool = False
    """It cannot move in Combat."""
    mute: bool = False
    """It cannot cast spells."""
    taunts: bool = False
    """Foes attack it before its allies."""
    nimble: bool = False
    """It ignores difficult terrain and draws no parting blow."""
    quiet: bool = False
    """Its noisy deeds are silent."""
    fearless: bool = False
    """Stress does not weaken it."""
    gills: bool = False
    """It needs no air."""
    soft_landing: bool = False
    """Falls do not hurt it."""


class Condition(Record, frozen=True, kw_only=True):
    """A passing state, such as poisoned or blessed."""

    id: str = ""
    name: str = ""
    """An adjective, to follow "is". The id, if left out."""
    text: str = ""
    """What it means, for the player."""
    perks: Perks = Perks()
    """What it changes."""
    lasts: Duration = "scene"
    """How long it lasts when the effect does not say."""
    ends: tuple[Literal["roll", "attack", "damage", "turn"], ...] = ()
    """It ends early after the bearer's next roll, attack or wound, or as the bearer's next turn starts."""
    shake_off: Roll = ""
    """In Combat the bearer rolls this each turn to end it."""
    harmful: bool = False
    """It is an affliction and not a boon."""


class Power(Record, frozen=True, kw_only=True):
    """A spell, an exploit, a creature's special action, or what an item does when used."""

    id: str = ""
    name: str = ""
    """What the player types. The id, if left out."""
    aka: tuple[str, ...] = ()
    """Other names for it."""
    text: str = ""
    """What it does, for the player."""
    level: Annotated[int, Within(0, 10)] = 1
    """An exploit's class level. A spell's tier, 0 to 5: its cost in spell points and the renown that it needs."""
    perks: Perks | None = None
    """What an exploit or a creature's power gives always, without being used. A spell or an item's power has none."""
    effects: Effects = ()
    """What using it does."""
    target: Literal["self", "ally", "allies", "foe", "foes", "object"] = "self"
    """What it is aimed at. An object is a door, thing or trap, which the effects call "target"."""
    most: Few = 0
    """The most allies or foes that it affects, nearest first. 0 is all in range."""
    range: Feet = 60
    """How far it reaches. 5 is touch."""
    attack: bool = False
    """It needs an attack roll to hit."""
    uses: Few = 0
    """Uses between rests. 0 is without limit."""
    per: Literal["fight", "rest", "day"] = "rest"
    """Uses return after a fight, after a rest in the Dark, or only after a day of Recuperation."""
    quick: bool = False
    """It costs no action in Combat (once a turn) and no move in the Dark."""
    concentration: bool = False
    """Its conditions and summons end when the user's concentration does."""
    noisy: bool = False
    """Outside Combat it rolls the pool."""
    combat: bool | None = None
    """True if it works only in Combat, and false if only outside."""
    when: When = ""
    """It works only while this is true, such as "target is undead"."""
