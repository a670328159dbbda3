"""Things and traps, as files describe them."""

from typing import Annotated, Literal

from msgspec import field

from solo.model.effects import Effect, Effects, Perks, Power, Trigger
from solo.model.fields import (
    Damage,
    Difficulty,
    FeatureId,
    Feet,
    Few,
    HolderId,
    Id,
    ItemId,
    Record,
    Roll,
    Text,
    ThingId,
    Within,
    Worth,
)

_USUAL_HARM = (Effect(damage="1d6 piercing"),)


class Weapon(Record, frozen=True, kw_only=True):
    """How a thing fights."""

    short = "damage"
    damage: Damage
    """Dice and a type, such as "1d8 slashing". The wielder's ability is added."""
    range: Feet = 0
    """How far it shoots, with Dexterity. 0 is melee."""
    thrown: Feet = 0
    """How far it can be thrown."""
    reach: Feet = 0
    """Melee reach, if longer than the wielder's."""
    finesse: bool = False
    """It can use Dexterity in melee."""
    martial: bool = False
    """It needs the martial weapons skill to add renown."""
    two_handed: bool = False
    """It cannot be used with a shield."""


class Thing(Record, frozen=True, kw_only=True):
    """A thing in the world, or a kind of item."""

    id: str = ""
    place: HolderId = field(default="", name="in")
    """The room, container or creature that holds it, or "party". Leave it out to keep it offstage."""
    kind: ItemId = ""
    """A kind of item, which supplies whatever is left out here."""
    name: str = ""
    """What it is called, with no article. The id, if left out."""
    plural: str = ""
    """The plural, if it is irregular."""
    article: str | None = None
    """The word before it, if "a", "an" or "some" is guessed wrongly. "" is none."""
    aka: tuple[str, ...] = ()
    """Other names for it."""
    text: Text = ""
    """What examining it shows."""
    writing: Text = ""
    """What reading it gives."""
    sound: Text = ""
    """What listening to it gives."""
    smell: Text = ""
    """What smelling it gives."""
    count: Annotated[int, Within(1, 100)] = 1
    """How many there are."""
    tags: tuple[Id, ...] = ()
    """What it is: food, drink, book, relic, magic, rope, spike, lever, digging, picks, vessel, fuel, sculpture..."""
    fixed: bool = False
    """It cannot be carried."""
    scenery: bool = False
    """It is fixed, and left out of the room's list because the prose mentions it."""
    hidden: Difficulty | bool = 0
    """The difficulty of finding it by searching, or true if only an effect can reveal it."""
    invisible: bool = False
    """Only truesight or blindsight perceives it, until it is revealed."""
    illusion: bool = False
    """It is not real. A touch or truesight dispels it."""
    protected: bool = False
    """Ageing leaves it alone."""
    ruined: bool = False
    """Damp or time has spoiled it: it cannot be read or used."""

    container: bool = False
    """It opens and holds things. A thing that has others in it is a container without saying so."""
    surface: bool = False
    """Things lie on it, in plain sight."""
    open: bool = False
    """It starts open."""
    locked: Difficulty | bool = 0
    """The difficulty of picking or forcing it, or true if only its key or an effect opens it."""
    key: ThingId = ""
    """The thing that unlocks it, which makes it `locked = true` unless that is given."""

    value: Worth = 0
    """Its worth as treasure, in gold."""
    price: Worth = 0
    """Its price as gear, in silver, unless it has a `value`."""
    slots: Annotated[float, Within(0, 1000)] | None = None
    """The load slots that it takes. If unset, 1, or 0 for a key."""
    weapon: Weapon | None = None
    """Its damage and range."""
    armor: Few = 0
    """Worn, it makes Defense 10 plus this, in place of Dexterity."""
    worn: Literal["", "body", "shield", "head", "hands", "feet", "cloak", "neck", "finger"] = ""
    """Where it is worn. Its perks then need it on. Otherwise a weapon's need it in hand, and others just carried."""
    perks: Perks | None = None
    """What it gives its bearer."""
    light: Feet = 0
    """Feet of bright light that it sheds when lit."""
    burns: Few = 0
    """The moves that it stays alight. 0 is for ever."""
    power: Power | None = None
    """What using, drinking, eating, reading or throwing it does."""
    consumed: bool = False
    """Its power uses it up."""
    on: tuple[Trigger, ...] = ()
    """Its triggers."""


class Trap(Record, frozen=True, kw_only=True):
    """A trap in a room, or on a door or thing."""

    id: str = ""
    place: HolderId = field(default="", name="in")
    """The room that it guards."""
    on: FeatureId = ""
    """The thing or door (ROOM.DIRECTION) whose use springs it."""
    name: str = ""
    """What it is called once found."""
    aka: tuple[str, ...] = ()
    """Other names for it."""
    text: Text = ""
    """What examining it shows."""
    clue: Text = ""
    """The hint that the party gets on arrival. The GM gives a vague one if this is left out."""
    hidden: Difficulty = 12
    """The difficulty of finding it. 0 is in plain view."""
    disarm: Difficulty = 12
    """The difficulty of disarming it."""
    avoid: Roll = "dexterity at 12"
    """The roll that escapes it."""
    noisy: bool = False
    """Springing it rolls the pool."""
    magical: bool = False
    """It is no mechanism, so it never rusts."""
    success: Effects = ()
    """What happens to someone who makes the roll."""
    failure: Effects = ()
    """What happens to someone who does not. If left out, 1d6 piercing damage."""
    state: Literal["armed", "flagged", "sprung"] = "armed"
    """Whether earlier delvers have marked it or set it off."""
    protected: bool = False
    """Ageing leaves it alone."""

    @property
    def harm(self) -> Effects:
        return self.failure or _USUAL_HARM
