"""The game's fixed terms, and the short phrases that scenarios use for rolls and durations."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from solo.dice.expression import Dice, dice
from solo.errors import InputError

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
Size = Literal["small", "medium", "large", "huge", "gargantuan", "colossal"]
Sense = Literal["blindsight", "darkvision", "infravision", "nightvision", "tremorsense", "truesight"]
Gait = Literal["climb", "swim", "fly", "burrow", "teleport"]
Light = Literal["dark", "dim", "bright"]
Attitude = Literal["hostile", "wary", "neutral", "friendly"]
Mode = Literal["wild", "dark", "combat", "recuperation"]
Ending = Literal["victory", "death", "retreat"]
Water = Literal["none", "pools", "flooded", "submerged"]
Tag = Literal[
    Ability,
    "attack", "melee", "ranged", "spell", "save", "initiative", "concentration", "dying", "sight", "hearing",
    "athletics", "acrobatics", "climb", "swim", "jump", "force", "grapple", "stealth", "locks", "traps", "search",
    "lore", "arcana", "religion", "nature", "survival", "medicine", "craft", "insight", "animals",
    "persuade", "deceive", "intimidate", "perform", "trade", "simple-weapons", "martial-weapons",
]  # fmt: skip
"""What a roll is about. Skills, gear and conditions apply to the rolls that carry their tags."""

ABILITIES: tuple[Ability, ...] = get_args(Ability)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
SIZES: tuple[Size, ...] = get_args(Size)
ATTITUDES: tuple[Attitude, ...] = get_args(Attitude)
PRONOUNS = {
    "it": {"they": "it", "them": "it", "their": "its"},
    "he": {"they": "he", "them": "him", "their": "his"},
    "she": {"they": "she", "them": "her", "their": "her"},
    "they": {"they": "they", "them": "them", "their": "their"},
}
TAGS: tuple[Tag, ...] = get_args(Tag)

ROUND = 20
MOVE = 600
HOUR = 3600
WATCH = 8 * HOUR
DAY = 24 * HOUR
SILVER_PER_GOLD = 10
USUAL_DIFFICULTY = 12

_PAIRS = (
    ("north", "south"), ("east", "west"), ("northeast", "southwest"), ("northwest", "southeast"),
    ("up", "down"), ("in", "out"),
)  # fmt: skip
OPPOSITE = dict(_PAIRS) | {back: forth for forth, back in _PAIRS}
SHORT_DIRECTIONS = {
    "n": "north", "s": "south", "e": "east", "w": "west", "u": "up", "d": "down",
    "ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest",
    "north-east": "northeast", "north-west": "northwest", "south-east": "southeast", "south-west": "southwest",
}  # fmt: skip


@lru_cache(maxsize=16384)
def slug(text: str) -> str:
    """An id as the game holds it, so that "Bronze Key" and "bronze_key" both mean bronze-key."""
    return "-".join(unicodedata.normalize("NFC", text).lower().replace("_", " ").replace("’", "'").split())


def direction(text: str) -> str:
    return SHORT_DIRECTIONS.get(slug(text), slug(text))


class Check(Struct, frozen=True):
    """A roll that is called for. With several abilities, the roller's best is used."""

    abilities: tuple[str, ...]
    difficulty: int | None = None
    tags: tuple[str, ...] = ()
    group: bool = False


_ABILITY_WORDS = {word: ability for ability in ABILITIES for word in (ability, ability[:3])}


@lru_cache(maxsize=4096)
def parse_check(text: str) -> Check:
    """Read "strength at 12", "group dexterity (stealth)" or "wisdom or intelligence at 15 (lore, sight)"."""
    words = [word for word in re.findall(r"[\w-]+", text.lower()) if word not in ("or", "at", "dc")]
    numbers = [word for word in words if word.isascii() and word.isdigit() and len(word) < 3]
    abilities = tuple(_ABILITY_WORDS[word] for word in words if word in _ABILITY_WORDS)
    tags = tuple(word for word in words if word not in (*numbers, *_ABILITY_WORDS, "group"))
    strange = [tag for tag in tags if tag not in TAGS]
    if strange or not abilities or len(numbers) > 1:
        cause = f"'{strange[0]}' is not an ability or a skill tag" if strange else f"cannot read the roll '{text}'"
        raise InputError(f"{cause}; write something like 'strength at 12'")
    return Check(abilities, int(numbers[0]) if numbers else None, tags, "group" in words)


@lru_cache(maxsize=4096)
def parse_damage(text: str) -> Dice:
    harm = dice(text or "0")  # as anywhere, "" means none
    if harm.label and harm.label not in DAMAGE_TYPES:
        raise InputError(f"'{harm.label}' is not a damage type; choose from {', '.join(DAMAGE_TYPES)}")
    return harm


UNTIL_REST = -1
UNTIL_SCENE_ENDS = -2
UNTIL_CURED = -3
_SPANS = {"round": ROUND, "minute": 60, "move": MOVE, "hour": HOUR, "day": DAY}
_OPEN_SPANS = {"until rest": UNTIL_REST, "scene": UNTIL_SCENE_ENDS, "until cured": UNTIL_CURED}


@lru_cache(maxsize=1024)
def parse_duration(text: str) -> int:
    """Seconds, or one of the negative UNTIL_ values."""
    phrase = " ".join(text.lower().split())
    if phrase in _OPEN_SPANS:
        return _OPEN_SPANS[phrase]
    if found := re.fullmatch(rf"([0-9]{{1,6}}) ?({'|'.join(_SPANS)})s?", phrase):
        return int(found[1]) * _SPANS[found[2]]
    raise InputError(f"cannot read the duration '{text}'; write '3 rounds', '1 hour', 'scene' or 'until rest'")
