"""The figures in force at given growth levels. They are all in content/growth/figures.toml."""

from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from solo import content
from solo.model.growth import CATEGORIES, Growth

HIGHEST = 6
Levels = tuple[int, ...]  # in the order of CATEGORIES
UNAGED: Levels = (0,) * len(CATEGORIES)


class Chance(NamedTuple):
    times: int
    of: int

    def __bool__(self) -> bool:
        return self.times > 0

    def beyond(self, earlier: "Chance") -> "Chance":
        """The chance for whatever escaped an earlier one, so that the two together come to this."""
        return Chance(self.times * earlier.of - earlier.times * self.of, self.of * (earlier.of - earlier.times))


NEVER = Chance(0, 1)


class Figures(Struct, frozen=True, kw_only=True):
    causes: dict[str, tuple[str, int]]  # the category and level that last set each figure
    rooms: dict[str, Chance]  # of each room feature, among the rooms that it suits

    forage: Chance = NEVER
    rare_die: int = 0
    plant_encounters: int = 0
    green_ruler: bool = False

    beasts_changed: Chance = NEVER
    apex: bool = False

    mechanisms_fail: Chance = NEVER
    wooden_doors: Literal["sound", "weak", "useless"] = "sound"
    damp_books_ruined: Chance = NEVER
    dry_books_ruined: Chance = NEVER
    fittings_ruined: Chance = NEVER
    sculptures_ruined: Chance = NEVER
    passages_narrowed: Chance = NEVER
    passages_blocked: Chance = NEVER
    stairs_buried: Chance = NEVER
    shafts: Chance = NEVER

    refugee: bool = False  # the first empty result of the pool is Danger
    lairs: str = ""  # dice
    raiders: bool = False  # the second faction to arrive is hostile
    occupied: Chance = NEVER
    clash: Chance = NEVER
    lone_clash: Chance = NEVER  # for an encounter with one creature
    faction_share: dict[str, Any] = {}  # per cent of normal treasure: dice, times, plus
    relics_held: Chance = NEVER
    ruler: str = ""
    rising_boss: Chance = NEVER  # added for each encounter

    traps_marked: Chance = NEVER
    wanderers_absent: Chance = NEVER
    wanderers_rivals: Chance = NEVER
    rooms_tapped: Chance = NEVER
    rooms_camped: Chance = NEVER
    hideouts: int = 0
    rival_share: int = 0  # per cent of what the factions leave

    murmur: str = ""  # what listening gives
    muffled: bool = False
    traps_rearmed: Chance = NEVER
    doors_relocked: Chance = NEVER
    rebuilt: Chance = NEVER
    treasure_slots: int = 0
    spells_fail: Chance = NEVER
    spells_awry: Chance = NEVER  # of those that fail
    creatures_changed: Chance = NEVER
    dead_rise: bool = False
    traps_move: bool = False
    reinforcement: int = 0  # added to a rebuilt door's difficulty
    light_lost: int = 0  # moves
    slow_lighting: bool = False
    rooms_swap: int = 0  # pairs each hour
    doors_mislead: Chance = NEVER


YOUNG = Figures(causes={}, rooms={})
_written_levels = attrgetter(*CATEGORIES)


def levels_of(growth: Growth) -> Levels:
    return tuple([level or 0 for level in _written_levels(growth)])


@cache
def cell(category: str, level: int) -> dict[str, Any]:
    entry: dict[str, Any] = content.data("growth/figures")[category][level - 1]
    return entry


def in_force(growth: Growth) -> Figures:
    return figures_at(levels_of(growth))


@lru_cache(maxsize=512)
def figures_at(levels: Levels) -> Figures:
    figures: dict[str, Any] = {}
    causes: dict[str, tuple[str, int]] = {}
    rooms: dict[str, Chance] = {}
    for category, reached in zip(CATEGORIES, levels, strict=True):
        for level in range(1, reached + 1):
            own_figures, own_causes, own_rooms = _read_cell(category, level)
            figures |= own_figures
            causes |= own_causes
            rooms |= own_rooms
    return Figures(causes=causes, rooms=rooms, **figures)


@cache
def _read_cell(category: str, level: int) -> tuple[dict[str, Any], dict[str, tuple[str, int]], dict[str, Chance]]:
    entry = cell(category, level)
    rooms = {name: _read(chance) for name, chance in entry.get("rooms", {}).items()}
    figures = {name: _read(value) for name, value in entry.items() if name not in _NOT_FIGURES}
    return figures, dict.fromkeys((*entry, *rooms), (category, level)), rooms


_NOT_FIGURES = ("summary", "rooms", "crossing", "hunts", "treasure_loss", "gloom")


def _read(value: Any) -> Any:
    if isinstance(value, str) and " in " in value:
        return Chance(*map(int, value.split(" in ")))
    return value
