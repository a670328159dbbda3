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


class Stats(Struct, frozen=True, gc=False):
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
    extra_damage: tuple[Dice, ...]
    opening: tuple[Dice, ...]
    thorns: tuple[Dice, ...]
    ongoing: tuple[Dice, ...]
    ends: frozenset[str]  # what would end one of its conditions
    initiative: int
    strikes: tuple[Strike, ...]
    powers: dict[str, Power]  # what it can use: exploits or special actions
    spells: dict[str, Power]
    max_points: int
    options: tuple[tuple[str, Power], ...]  # the powers and spells worth using in a fight, each with its purpose
