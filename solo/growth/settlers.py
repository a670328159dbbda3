"""Who has moved in: factions with their lairs, and the bands that hold other rooms."""

from collections import Counter
from functools import cache

from msgspec import structs

from solo import content
from solo.dice.expression import dice
from solo.dice.stream import Stream
from solo.growth import digging, tables
from solo.growth.draft import Draft
from solo.growth.signs import Signwriter
from solo.model.articles import the_place
from solo.model.beings import Creature, Faction
from solo.model.convert import read_strictly
from solo.model.effects import Row
from solo.model.terms import slug
from solo.rules.world import World

LARGEST_BAND = 5


def band_size(world: World, kind: str, strength: int) -> int:
    """How many of a kind make `strength` hit dice for each of the party's levels."""
    return max(1, min(LARGEST_BAND, strength * world.scenario.level // max(1, world.kind(kind).hit_dice)))


def report(draft: Draft, figure: str, topic: str, **words: str) -> None:
    """Tell the writer, and give the taverns something true to say."""
    news = content.data("growth/settlers")["news"][topic]
    draft.note(figure, news["note"].format(**words))
    rumour = draft.roll("rumour", words["name"]).pick(news["rumours"])
    tables.add_rumour(draft, rumour.format_map(words | {"room": the_place(words["room"])}))


def tribes(factions: dict[str, Faction]) -> list[Faction]:
    """The factions that compete for the dungeon."""
    return [each for each in factions.values() if each.kinds and not each.rival and each.attitude != "friendly"]


def rivals(factions: dict[str, Faction]) -> list[Faction]:
    return [each for each in factions.values() if each.kinds and each.rival]


def name_of(faction: Faction) -> str:
    return faction.name or faction.id.replace("-", " ")


def settle(draft: Draft, signs: Signwriter) -> None:
    """Give the factions their lairs and their quarrels."""
    if draft.is_new("lairs"):
        wanted = dice(draft.now.lairs).roll(draft.roll("lairs").die)
        _house(draft, signs, "lair", wanted - sum("lair" in room.tags for room in draft.rooms.values()))
    if draft.is_new("clash"):
        _declare_war(draft)


def _homeless(draft: Draft, rival: bool, passed: list[str]) -> Faction:
    """A faction that needs a lair and is not among those `passed`: one of the writer's, or else a new one."""
    known = rivals(draft.factions) if rival else tribes(draft.factions)
    for faction in known:
        if (not faction.lair or _stands_empty(draft, faction.lair)) and faction.id not in passed:
            if faction.id not in draft.spared:
                return faction
    return new_faction(draft, rival)


def _stands_empty(draft: Draft, lair: str) -> bool:
    """Whether a writer has named a faction's lair and left it for growth to fill."""
    if lair not in draft.scenario.rooms or lair in draft.spared or not draft.is_habitable(lair):
        return False
    if not {"lair", "hideout"}.isdisjoint(draft.rooms[lair].tags):
        return False
    return all(each.place != lair for each in (*draft.scenario.creatures.values(), *draft.creatures.values()))


@cache
def _stock(rival: bool, level: int) -> tuple[Faction, ...]:
    entries = content.data("growth/settlers")["rivals" if rival else "tribes"]
    fitting = [each for each in entries if each.get("levels", [1, 10])[0] <= level <= each.get("levels", [1, 10])[1]]
    return tuple(read_strictly(Faction, {key: each[key] for key in each if key != "levels"}) for each in fitting)


def new_faction(draft: Draft, rival: bool) -> Faction:
    stock = _stock(rival, draft.scenario.level)
    names = {each.name for each in draft.factions.values()}
    peoples = set() if rival else {each.kinds[0] for each in tribes(draft.factions)}
    unused = [each for each in stock if each.name not in names and each.kinds[0] not in peoples] or stock
    faction = draft.roll("faction", rival, len(draft.factions)).pick(unused)
    id = draft.new_id(slug(faction.name.removeprefix("the ").replace("'", "")))
    if draft.now.raiders and not rival and len(tribes(draft.factions)) == 1:
        faction = structs.replace(faction, attitude="hostile")
        draft.note("raiders", f"{faction.name} have come to take the place by force, and attack on sight.")
    draft.factions[id] = structs.replace(faction, id=id, rival=rival)
    return draft.factions[id]


def found_hideouts(draft: Draft, signs: Signwriter) -> None:
    _house(draft, signs, "hideout", draft.now.hideouts - draft.was.hideouts)


def _house(draft: Draft, signs: Signwriter, sort: str, count: int) -> None:
    passed: list[str] = []
    for _ in range(count):
        faction = _homeless(draft, sort == "hideout", passed)
        passed.append(faction.id)
        _found_lair(draft, signs, faction, sort)


def _found_lair(draft: Draft, signs: Signwriter, faction: Faction, sort: str) -> None:
    name, figure = name_of(faction), f"{sort}s"
    if not faction.rival:
        kind = faction.kinds[0]
        count = str(band_size(draft.world, kind, 2))
        tables.add_row(draft, "encounters", Row(kind=kind, count=count, faction=faction.id))
    peers = rivals(draft.factions) if faction.rival else tribes(draft.factions)
    room = faction.lair or draft.claim_room(faction.id)
    if not room and not any(each.lair for each in peers):  # the treasure that they take must be somewhere
        room = digging.annex(draft, sort)
    if not room:
        draft.note(figure, f"With no room to spare, {name} keep on the move.")
        return
    draft.factions[faction.id] = structs.replace(faction, lair=room)
    garrison(draft, signs, room, faction, sort)
    report(draft, figure, sort, name=name, room=draft.name_of(room))


def garrison(draft: Draft, signs: Signwriter, room: str, faction: Faction, sort: str) -> None:
    """Put some of a faction in a room. `sort` is lair, outpost, hideout or campsite."""
    dice = draft.roll("garrison", room)
    for kind, count in _muster(draft, dice, faction, sort):
        lines = content.data("growth/settlers")["greetings"]["rival" if faction.rival else "tribe"]
        talks = "humanoid" in draft.world.kind(kind).tags
        band = Creature(place=room, kind=kind, count=str(count), faction=faction.id, wants=faction.wants)
        greeting = dice.pick(lines).format(name=name_of(faction)) if talks else ""
        draft.add_creature(f"{room}-{kind}", structs.replace(band, greeting=greeting))
    draft.alter_room(room, faction=faction.id, tags=(*draft.rooms[room].tags, sort))
    brutes = "humanoid" not in draft.world.kind(faction.kinds[0]).tags
    signs.show(room, "haunt" if brutes else sort)


def _muster(draft: Draft, dice: Stream, faction: Faction, sort: str) -> list[tuple[str, int]]:
    if faction.rival:
        return list(Counter(faction.kinds[: 3 if sort == "hideout" else 2]).items())
    kind = faction.kinds[0]
    if sort == "outpost":
        return [(kind, dice.die(band_size(draft.world, kind, 2)))]
    return [(kind, band_size(draft.world, kind, 3)), *((other, 1) for other in faction.kinds[1:2])]


def occupy(draft: Draft, signs: Signwriter) -> None:
    if not draft.chance("occupied"):
        return
    factions = tribes(draft.factions) or [new_faction(draft, rival=False)]
    for room in draft.empty_rooms():
        if draft.strikes("occupied", room):
            faction = draft.roll("occupier", room).pick(factions)
            garrison(draft, signs, room, faction, "outpost")
            draft.note("occupied", f"{draft.name_of(room)} is held by {name_of(faction)}.")


def _declare_war(draft: Draft) -> None:
    while len(sides := tribes(draft.factions)) < 2:
        new_faction(draft, rival=False)
    for faction in sides:
        if not faction.enemies and faction.id not in draft.spared:
            enemies = tuple(other.id for other in sides[:3] if other is not faction)
            draft.factions[faction.id] = structs.replace(faction, enemies=enemies)
    draft.note("clash", f"{name_of(sides[0])} are at war with {name_of(sides[1])}.")
