"""Scenario in, aged scenario out."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from solo.dice.stream import stream
from solo.errors import InputError
from solo.growth import changing, decay, delvers, digging, rooms, rulers, settlers, tables, treasure
from solo.growth.draft import Change, Draft, headline
from solo.growth.figures import HIGHEST, UNAGED, levels_of
from solo.growth.signs import Signwriter
from solo.model.caching import per_record
from solo.model.growth import CATEGORIES, Category, Growth
from solo.model.scenario import OLDEST_AGE, Scenario


class Aged(Struct, frozen=True):
    scenario: Scenario
    levels: dict[str, int]
    changes: list[Change]
    dice: tuple[int, ...] = ()


def age(scenario: Scenario, seed: int | str, count: int | None = None, dice: Sequence[int] | None = None) -> Aged:
    """Age a scenario by the given `dice`, or else by `count` dice, or else by its own age.

    One that is already aged comes back as it is.
    """
    faces = _faces(seed, scenario.age if count is None else count, dice)
    growth = scenario.growth
    if growth.aged:
        levels: dict[str, int] = dict(zip(CATEGORIES, levels_of(growth), strict=True))
        cells = [(category, level) for category in CATEGORIES for level in range(1, levels[category] + 1)]
        return Aged(scenario, levels, [headline(*cause) for cause in cells])
    if not faces and not any(levels_of(growth)):
        young = structs.replace(scenario, age=0) if scenario.age else scenario
        return Aged(young, dict.fromkeys(CATEGORIES, 0), [])
    return _grow(scenario, seed, faces, ())


def age_further(
    scenario: Scenario, seed: int | str, count: int = 1, dice: Sequence[int] | None = None, leave: Iterable[str] = ()
) -> Aged:
    """Add dice to a dungeon, aged or not, and list only what they change.

    Every id stays as it was. The rooms, ways, things, traps and creatures in `leave` are not touched.
    """
    return _grow(scenario, seed, _faces(f"{seed}/{scenario.age}", count, dice), leave)


def _faces(seed: int | str, count: int, dice: Sequence[int] | None) -> tuple[int, ...]:
    count = count if dice is None else len(dice)
    if not 0 <= count <= OLDEST_AGE:
        raise InputError(f"an age must be from 0 to {OLDEST_AGE} growth dice, not {count}; 6 is very old")
    for face in dice or ():
        if not 1 <= face <= len(CATEGORIES):
            raise InputError(f"a growth die shows 1 to {len(CATEGORIES)}, not {face}")
    if dice is not None or not count:
        return tuple(dice or ())
    rolls = stream(seed, "growth")
    return tuple([rolls.die(len(CATEGORIES)) for _ in range(count)])


@per_record
def _stated(growth: Growth) -> tuple[Category, ...]:
    return tuple(each for each in CATEGORIES if getattr(growth, each) is not None)


def _grow(scenario: Scenario, seed: int | str, faces: tuple[int, ...], leave: Iterable[str]) -> Aged:
    growth = scenario.growth
    written = levels_of(growth)
    pinned = growth.pinned if growth.aged else _stated(growth)
    after = [*written]
    for face in faces:
        if after[face - 1] < HIGHEST and CATEGORIES[face - 1] not in pinned:
            after[face - 1] += 1
    draft = Draft(scenario, seed, written if growth.aged else UNAGED, tuple(after), frozenset(leave))
    if draft.new_cells:
        _work(draft)
    aged = structs.replace(
        scenario,
        age=min(OLDEST_AGE, len(faces) + (scenario.age if growth.aged else 0)),
        growth=structs.replace(
            growth, aged=True, pinned=pinned, boss=draft.boss, nature=draft.survey.nature, **draft.levels
        ),
        rooms=draft.rooms,
        things=draft.things,
        traps=draft.traps,
        creatures=draft.creatures,
        factions=draft.factions,
        tables=draft.tables,
    )
    changes = sorted(draft.changes, key=lambda change: (CATEGORIES.index(change.category), change.level))
    return Aged(aged, draft.levels, changes, faces)


def _work(draft: Draft) -> None:
    signs = Signwriter(draft)
    tables.mingle(draft)
    tables.plant_encounter(draft)
    tables.add_troubles(draft)
    delvers.mark_traps(draft)
    delvers.tap_rooms(draft, signs)

    # Empty rooms go to bosses, then lairs, then bases, then occupants.
    rulers.enthrone_nature(draft, signs)
    throne = rulers.reserve_throne(draft)
    settlers.settle(draft, signs)
    rulers.crown(draft, signs, throne)
    settlers.found_hideouts(draft, signs)
    settlers.occupy(draft, signs)
    changing.change_residents(draft)

    dimmed = rooms.darken(draft)
    rooms.murmur(draft)
    rooms.add_features(draft, signs)
    rooms.note_darkening(draft, dimmed)
    signs.set_the_mood()
    decay.rot_doors(draft)
    decay.ruin_things(draft)
    decay.choke_passages(draft)
    digging.open_shafts(draft)
    treasure.redistribute(draft)
