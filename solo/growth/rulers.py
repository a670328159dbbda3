"""Who rules: a nature avatar or a coven, an apex predator, and a boss or a legend."""

from typing import Any

from msgspec import structs

from solo import content
from solo.dice.expression import dice
from solo.growth import tables
from solo.growth.changing import hp_with
from solo.growth.draft import Draft
from solo.growth.settlers import report, tribes
from solo.growth.signs import Signwriter
from solo.model.beings import Creature
from solo.model.convert import read_strictly
from solo.model.effects import Perks, Row
from solo.model.terms import slug

BOSS_HIT_DICE = (10, 60)


def enthrone_nature(draft: Draft, signs: Signwriter) -> None:
    """Flora's and Fauna's rulers. They are wary rather than hostile, so that a weak party can get by."""
    if draft.is_new("green_ruler"):
        ruler = draft.roll("green ruler").pick(content.data("growth/settlers")["green-rulers"])
        _enthrone(draft, signs, "green_ruler", read_strictly(Creature, ruler), "grove")
    if draft.is_new("apex"):
        kind = draft.roll("apex").pick(tables.native(draft, tables.shipped_kinds("mundane", *BOSS_HIT_DICE)))
        _enthrone(draft, signs, "apex", Creature(kind=kind, attitude="wary"), "den")


def _enthrone(draft: Draft, signs: Signwriter, figure: str, ruler: Creature, sign: str) -> None:
    name = ruler.name or draft.world.kind(ruler.kind).name
    if room := draft.claim_room(figure):
        draft.add_creature(f"{room}-{ruler.kind}", structs.replace(ruler, place=room))
        signs.show(room, sign)
        report(draft, figure, "ruler", name=f"the {name}", room=draft.name_of(room))
    else:
        tables.add_row(draft, "encounters", Row(kind=ruler.kind, count=ruler.count, name=ruler.name, attitude="wary"))
        draft.note(figure, f"With no room to spare, the {name} roams the whole dungeon.")


def reserve_throne(draft: Draft) -> str:
    """The boss has its choice of rooms before the factions, though it is crowned from among them."""
    if not draft.is_new("ruler") or draft.scenario.growth.rising_boss:
        return ""
    draft.settled.add(throne := draft.claim_room("ruler"))
    return throne


def crown(draft: Draft, signs: Signwriter, throne: str) -> None:
    """Make a boss or a legend of the commonest kind of monster."""
    if not draft.is_new("ruler"):
        return
    kind, faction = _dominant(draft)
    base, dice = draft.world.kind(kind), draft.roll("ruler")
    rank: dict[str, Any] = content.data("growth/settlers")["ranks"][draft.now.ruler]
    extra = rank["hit_dice"] + draft.scenario.level // 2
    name = dice.pick(rank["names"]).format(name=base.name)
    rising = draft.scenario.growth.rising_boss
    room = throne or ("" if rising or not faction else draft.factions[faction].lair)
    room = room if room in draft.rooms and room not in draft.spared else ""
    ruler = Creature(
        place=room,
        kind=kind,
        name=name,
        aka=(base.name, "boss"),
        text=dice.pick(rank["texts"]),
        tags=("boss",),
        attitude="hostile" if rising else "wary",
        faction=faction,
        leader=True,
        hit_dice=min(60, base.hit_dice + extra),
        hp=hp_with(base, extra),
        morale=max(base.morale, rank["morale"]),
        perks=read_strictly(Perks, rank["perks"]),
    )
    draft.boss = draft.add_creature(slug(name), ruler)
    if room:
        signs.show(room, "throne")
        report(draft, "ruler", "ruler", name=f"the {name}", room=draft.name_of(room))
    else:
        draft.note("ruler", f"The {name} is on the prowl, and each encounter makes it likelier.")


def _dominant(draft: Draft) -> tuple[str, str]:
    """The commonest kind that is neither an ordinary beast nor a ruler already, with its faction."""
    groups: list[Creature | Row] = [*tables.rows_of(draft, "encounters")]
    groups += [each for each in draft.creatures.values() if each.place in draft.rooms and "boss" not in each.tags]
    numbers: dict[tuple[str, str], float] = {}
    for group in (each for each in groups if each.kind):
        kind, key = draft.world.kind(group.kind), (group.kind, group.faction)
        menacing = group.faction or (group.attitude or kind.attitude) in ("hostile", "wary")
        if menacing and {"mundane", "boss", "rival", "plant"}.isdisjoint(kind.tags):
            numbers[key] = numbers.get(key, 0) + dice(group.count).average()
    first = tribes(draft.factions)[0]
    return max(numbers, key=numbers.__getitem__, default=(first.kinds[0], first.id))
