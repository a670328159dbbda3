"""New rooms and the ways to them: shafts that collapses open, and dens dug by those who find no room."""

from itertools import chain, count

from msgspec import structs

from solo import content
from solo.growth.draft import Draft
from solo.model.convert import read_strictly
from solo.model.places import Exit, Room
from solo.model.things import Thing
from solo.model.ways import Way

_SIDEWAYS = ("east", "west", "north", "south", "northeast", "northwest", "southeast", "southwest")


def annex(draft: Draft, sort: str) -> str:
    """Dig a dead end for a lair or a hideout, as far in as may be; or "" if no room can take one."""
    survey = draft.survey
    hosts = [
        id
        for id in draft.loose.rooms
        if id in survey.distance and not draft.rooms[id].safe and draft.rooms[id].water != "submerged"
        if not survey.ejects(id, "entry") and (id in survey.open_ground or not survey.counts_treasure)
    ]
    for host in sorted(hosts, key=lambda id: -survey.distance[id]):
        taken = {*draft.world.ways[host], *draft.rooms[host].exits}
        if bearing := next((each for each in _SIDEWAYS if each not in taken), ""):
            plan = dict(content.data("growth/places")["annexes"][sort])
            id = draft.new_id(f"{host}-{sort}")
            way = read_strictly(Exit, plan.pop("way") | {"to": id})
            draft.rooms[id] = structs.replace(read_strictly(Room, plan), id=id)
            draft.alter_room(host, exits=draft.rooms[host].exits | {bearing: way})
            draft.note(f"{sort}s", f"A {way.name} now leads {bearing} from {draft.name_of(host)}.")
            return id
    return ""


def open_shafts(draft: Draft) -> None:
    """A shaft stays within its zone, so it bypasses no puzzle. With no room below, it breaks into a new one."""
    if not draft.chance("shafts"):
        return
    survey = draft.survey
    dry = [id for id in draft.loose.rooms if id in survey.depth and draft.rooms[id].water in ("none", "pools")]
    storeys: dict[tuple[str, int], list[str]] = {}
    for id in dry:
        storeys.setdefault((survey.zones[id][0], survey.depth[id]), []).append(id)
    joined: set[str] = set()
    for id in draft.some("shafts", dry):
        if id in joined:
            continue
        dice = draft.roll("shaft", id)
        below = storeys.get((survey.zones[id][0], survey.depth[id] + 1))
        foot = dice.pick(below) if below else ""
        if not foot or foot in joined or any({way.room, way.to} == {id, foot} for way in _ways_of(draft, id, foot)):
            foot = _hollow(draft, id)
        joined |= {id, foot}
        words = dice.pick(content.data("growth/places")["shafts"])
        shaft = structs.replace(read_strictly(Exit, words | {"to": foot}), back=_free_label(draft, foot, "up"))
        draft.alter_room(id, exits=draft.rooms[id].exits | {_free_label(draft, id, "down"): shaft})
        draft.note("shafts", f"A {shaft.name} now leads from {draft.name_of(id)} down to {draft.name_of(foot)}.")


def _ways_of(draft: Draft, *rooms: str) -> list[Way]:
    return [way for room in rooms for way in draft.survey.ways[room]]


def _free_label(draft: Draft, room: str, bearing: str) -> str:
    taken = draft.world.ways.get(room, {})
    return next(label for label in chain([bearing], (f"{bearing}-{n}" for n in count(2))) if label not in taken)


def _hollow(draft: Draft, above: str) -> str:
    id = draft.new_id(f"under-{above}")
    hollow = dict(draft.roll("hollow", above).pick(content.data("growth/places")["hollows"]))
    find = read_strictly(Thing, hollow.pop("find") | {"in": id})
    draft.rooms[id] = read_strictly(Room, hollow)
    draft.alter_room(id, id=id, depth=draft.survey.depth[above] + 1)
    draft.add_thing(f"{id}-find", find)
    return id
