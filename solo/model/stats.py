"""The figures that the rules use, the same for a character and a creature. Derived, and never saved."""

from msgspec import Struct

from solo.dice.expression import Dice
from solo.model.beings import Creature
from solo.model.effects import Effects, Perks, Power


class Strike(Struct, frozen=True, gc=False):
    """One way of attacking: a weapon in hand, or a creature's attack."""

    name: str
    bonus: int
    damage: Dice
    extra: int  # added to the damage dice
    reach: int
    range: int  # 0 for melee
    mighty: str  # why it is always mighty, if it is
    weak: str
    average: float
    on_hit: Effects = ()
    thing: str = ""
    riders: tuple[Dice, ...] = ()  # extra damage
    magical: bool = False


class Option(Struct, frozen=True, gc=False):
    """A power or spell that is worth using in a fight."""

    purpose: str  # heal, harm or boon
    power: Power
    limited: bool  # using it leaves less for the next fight
    opener: bool  # it is quick, and leaves its user free to use another
    damage: tuple[tuple[str, float], ...]  # the average that it does to each target, by type
    swings: int  # the weapon attacks that it grants
    inflicts: tuple[str, ...]  # conditions
    scares: int


class Knack(Struct, frozen=True, gc=False):
    """What an actor brings to one kind of roll, whatever the situation."""

    ability: str
    modifiers: tuple[tuple[int, str], ...]  # each with what gives it; a skill is not among them
    bonus: int  # their sum
    skill: str
    mighty: tuple[str, ...]
    weak: tuple[str, ...]
    aptitude: int  # for choosing who is best suited


class Stats(Struct, frozen=True, gc=False):
    basis: object  # all that these figures depend on, but for conditions
    nature: Creature  # for a character, just what others can tell about them
    scores: dict[str, int]  # the abilities, with level, renown and magic
    max_hp: int
    defense: int
    speed: int
    size: int  # an index into SIZES
    slots: int
    perks: Perks  # from every source, combined
    skills: dict[str, str]  # each tag, with the skill that covers it
    mighty: dict[str, str]  # each tag, with the reason
    weak: dict[str, str]
    bonus_from: dict[str, str]  # each tag that has a bonus, with what gives it
    opening: tuple[Dice, ...]
    thorns: tuple[Dice, ...]
    ongoing: tuple[Dice, ...]
    ends: frozenset[str]  # what would end one of its conditions
    initiative: int
    strikes: tuple[Strike, ...]
    powers: dict[str, Power]  # what it can use: exploits or special actions
    spells: dict[str, Power]
    castable: frozenset[str]  # the spells, but for any that it also has as a power
    max_points: int
    options: tuple[Option, ...]
    best_blow: float  # the average damage of its hardest strike
    knacks: dict[object, Knack] = {}  # rules.rolls keeps these
