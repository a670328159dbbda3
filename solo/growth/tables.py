"""The random tables: who wanders, in the dungeon and around it, and what its setbacks, omens and rumours are."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import structs

from solo import content
from solo.growth.draft import Cause, Draft
from solo.growth.figures import cell
from solo.model.convert import read_strictly
from solo.model.effects import Row
from solo.model.ranges import span

LARGEST_PACK = 6
PARTY_SIZE = 3


@cache
def usual_table(name: str, level: int) -> tuple[Row, ...]:
    """The GM's own table, for a scenario that has none."""
    tiers = content.data("gm")["tables"].get(name, {})
    rows = tiers[max((tier for tier in tiers if int(tier) <= level), key=int)] if tiers else []
    return tuple(read_strictly(Row, row) for row in rows)


@cache
def mishaps() -> tuple[Row, ...]:
    """What becomes of a spell that goes awry."""
    return tuple(read_strictly(Row, row) for row in content.data("growth/tables")["awry"])


def weight_of(row: Row) -> int:
    return len(span(row)) if row.range else row.weight


def _extended(rows: tuple[Row, ...], row: Row, weight: int) -> tuple[Row, ...]:
    """In a table of die ranges, the new row takes the next numbers."""
    if top := max((span(each).stop - 1 for each in rows if each.range), default=0):
        return *rows, structs.replace(row, range=f"{top + 1}-{top + weight}")
    return *rows, structs.replace(row, weight=weight)


def rows_of(draft: Draft, name: str) -> tuple[Row, ...]:
    return draft.tables[name] if name in draft.tables else usual_table(name, draft.scenario.level)


def add_row(draft: Draft, name: str, row: Row) -> None:
    """The new row is as likely as the table's rarest."""
    rows = rows_of(draft, name)
    weight = min((weight for weight in map(weight_of, rows) if weight), default=1)
    draft.tables[name] = _extended(rows, row, weight)


def add_rumour(draft: Draft, text: str) -> None:
    add_row(draft, "rumours", Row(say=text[0].upper() + text[1:]))


@cache
def shipped_kinds(tag: str, least: int, most: int) -> tuple[str, ...]:
    """Read from the raw bestiary, since making a record of every entry would delay the first prompt."""
    return tuple(
        id
        for id, entry in content.data("bestiary").items()
        if tag in entry.get("tags", ()) and least <= entry.get("hit_dice", 1) <= most
    )


def native(draft: Draft, kinds: Iterable[str]) -> list[str]:
    """Those that live in the region's terrain, or all of them if none does."""
    terrains, kinds = set(draft.world.hexes.values()), list(kinds)
    return [kind for kind in kinds if terrains and not terrains.isdisjoint(draft.world.kind(kind).tags)] or kinds


def mingle(draft: Draft) -> None:
    """In each new band of hit dice, one of the dungeon's monsters goes out and one of the region's beasts comes in."""
    for cause, (least, most) in draft.additions("crossing"):
        if draft.scenario.region and "wilds" not in draft.tables:
            draft.tables["wilds"] = tuple(_local_beasts(draft))
        inside, outside = (_kinds_in(draft, name) for name in ("encounters", "wilds"))
        leavers = [
            kind
            for kind in inside
            if least <= (dweller := draft.world.kind(kind)).hit_dice <= most
            if least == 0 or "mundane" not in dweller.tags  # among beasts, only critters count as the dungeon's own
        ]
        monsters = [kind for kind in leavers if kind not in outside] or _wildlife(least, most)
        beasts = [
            kind
            for kind in outside
            if "mundane" in (beast := draft.world.kind(kind)).tags and least <= beast.hit_dice <= most
            if kind not in inside
        ] or native(draft, shipped_kinds("mundane", least, most))
        _cross(draft, cause, "encounters", [kind for kind in beasts if kind not in inside] or beasts)
        name = _cross(draft, cause, "wilds", [kind for kind in monsters if kind not in outside] or monsters)
        add_rumour(draft, draft.roll("strays", cause).pick(content.data("growth/tables")["strays"]).format(name=name))


def _local_beasts(draft: Draft) -> Iterator[Row]:
    """For a region that has no table: about as much as the party would have met without one."""
    level = draft.scenario.level
    for id in native(draft, shipped_kinds("mundane", 0, level + 1)):
        beast = draft.world.kind(id)
        if beast.attitude in ("neutral", "friendly"):
            yield Row(kind=id, attitude=beast.attitude)
        else:
            yield Row(kind=id, count=f"2d{max(1, min(LARGEST_PACK, PARTY_SIZE * level // max(1, beast.hit_dice)))}kh1")


def _wildlife(least: int, most: int) -> list[str]:
    """The bestiary's monsters in a band, and by choice those that could breed in the open."""
    monsters, beasts = (shipped_kinds(tag, least, most) for tag in ("monster", "beast"))
    return [kind for kind in monsters if kind in beasts] or list(monsters)


def _kinds_in(draft: Draft, table: str) -> list[str]:
    return [row.kind for row in rows_of(draft, table) if row.kind]


def _cross(draft: Draft, cause: Cause, table: str, kinds: list[str]) -> str:
    kind = draft.world.kind(draft.roll(table, cause).pick(kinds))
    # A beast that is only passing through keeps its own temper, but one that hunts here comes looking for a fight.
    temper = None if cell(*cause).get("hunts") else kind.attitude
    add_row(draft, table, Row(kind=kind.kind, count="1d3" if kind.hit_dice == 0 else "1", attitude=temper))
    where = "the dungeon" if table == "encounters" else "the country around"
    draft.note(cause, f"The {kind.name} now wanders {where}.")
    return kind.name


def plant_encounter(draft: Draft) -> None:
    if not draft.is_new("plant_encounters"):
        return
    dice, rows = draft.roll("plant encounter"), rows_of(draft, "encounters")
    plants = shipped_kinds("plant", 1, 2 * draft.scenario.level + 1)
    plant = draft.world.kind(dice.pick([kind for kind in plants if draft.world.kind(kind).speed]))
    # A row that does more than bring creatures may be part of the plot.
    plain = [
        index
        for index, row in enumerate(rows)
        if row.kind and row.kind not in draft.survey.named and row.kind != plant.kind
        if structs.replace(row, say="", count="1", weight=1, range="", name="", attitude=None) == Row(kind=row.kind)
    ]
    if not plain:
        add_row(draft, "encounters", Row(kind=plant.kind))
        draft.note("plant_encounters", f"The {plant.name} joins the wanderers.")
        return
    index = dice.pick(plain)
    old = rows[index]
    draft.tables["encounters"] = (
        *rows[:index],
        Row(kind=plant.kind, weight=old.weight, range=old.range),
        *rows[index + 1 :],
    )
    draft.note("plant_encounters", f"The {plant.name} replaces the {draft.world.kind(old.kind).name} as a wanderer.")


def add_troubles(draft: Draft) -> None:
    """Omens and setbacks that suit the growth. A writer's own setbacks are left as they are."""
    for name in ("omens", "setbacks"):
        own = f"growth-{name}"
        if name == "setbacks" and name in draft.tables and own not in draft.tables:
            continue
        if not (rows := tuple(row for cause in draft.new_cells for row in _troubles(name, *cause))):
            continue
        if own not in draft.tables:
            usual = rows_of(draft, name)
            draft.tables[name] = _extended(usual, Row(table=own), min(1_000_000, sum(map(weight_of, usual)) or 1))
        draft.tables[own] = draft.tables.get(own, ()) + rows


@cache
def _troubles(name: str, category: str, level: int) -> tuple[Row, ...]:
    return tuple(read_strictly(Row, row) for row in content.data("growth/tables")[name].get(f"{category}-{level}", ()))
