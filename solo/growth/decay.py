"""Structure's work on doors, books, furniture and passages."""

from itertools import chain, count

from msgspec import structs

from solo import content
from solo.growth.draft import Draft
from solo.growth.survey import words_of
from solo.model.convert import read_strictly
from solo.model.places import Exit, Room
from solo.model.things import Thing
from solo.model.ways import Way

_DECAY = ("sound", "weak", "useless")


def rot_doors(draft: Draft) -> None:
    if not draft.is_new("wooden_doors"):
        return
    decay = draft.now.wooden_doors
    for way in draft.loose_passages:
        if way.door and way.material == "wood" and _DECAY.index(way.exit.decay) < _DECAY.index(decay):
            draft.alter_exit(way, decay=decay)
            draft.note("wooden_doors", f"The {_described(draft, way)} is {decay}.")


def ruin_things(draft: Draft) -> None:
    if not draft.now.damp_books_ruined:
        return
    for thing in draft.loose_things:
        room = draft.world.room_of(thing.id)
        if (figure := _ruined_by(draft, thing, room)) and draft.strikes(figure, thing.id):
            how = content.data("growth/words")["ruined"][figure.split("_")[-2]]
            draft.alter_thing(thing.id, ruined=True, text=draft.roll("ruined", thing.id).pick(how))
            draft.note(figure, f"{draft.name_of(room)}: ruin has claimed the {thing.name}.")


def _ruined_by(draft: Draft, thing: Thing, room: str) -> str:
    """The figure that gives a thing's chance of ruin, if any does."""
    if thing.ruined or thing.container or thing.surface or thing.power or "magic" in thing.tags:
        return ""
    words = words_of(*thing.name.partition(" of ")[0].split()[-1:], *thing.tags)
    nouns = content.data("growth/words")["things"]
    sort = next((sort for sort in nouns if not words.isdisjoint(nouns[sort].split())), "")
    if sort == "books" and not thing.fixed:
        damp = draft.rooms[room].water != "none" or "wet" in draft.survey.sorts[room]
        return "damp_books_ruined" if damp else "dry_books_ruined"
    return f"{sort}_ruined" if sort in ("fittings", "sculptures") and thing.fixed else ""


def choke_passages(draft: Draft) -> None:
    """Rubble can always be dug through, so none of this cuts anything off."""
    if not draft.now.passages_narrowed:
        return
    ways = {
        way.id: way
        for way in draft.loose_passages
        if not (way.exit.blocked or way.exit.secret or way.exit.swim or way.exit.gap)
    }
    depth, top = draft.survey.depth, min(draft.survey.depth.values(), default=0)
    descents = [id for id, way in ways.items() if (depth.get(way.room) == top) != (depth.get(way.to) == top)]
    ways_in = [id for id, way in ways.items() if not draft.survey.thresholds.isdisjoint((way.room, way.to))]
    for id in draft.some("stairs_buried", descents or ways_in):
        _block(draft, "stairs_buried", ways.pop(id))
    for id in draft.some("passages_blocked", list(ways)):
        _block(draft, "passages_blocked", ways.pop(id))
    for id in draft.some("passages_narrowed", [id for id, way in ways.items() if not way.exit.difficult]):
        draft.alter_exit(ways[id], difficult=True)
        draft.note("passages_narrowed", f"The {_described(draft, ways[id])} is half choked, and slow.")


def _block(draft: Draft, figure: str, way: Way) -> None:
    moves = draft.roll("rubble", way.id).die(2)
    draft.alter_exit(way, blocked=moves)
    draft.note(figure, f"The {_described(draft, way)} is buried: {('one move', 'two moves')[moves - 1]} of digging.")


def _described(draft: Draft, way: Way) -> str:
    return f"{way.door or way.exit.name or 'way'} from {draft.name_of(way.room)} to {draft.name_of(way.to)}"


def open_shafts(draft: Draft) -> None:
    """A shaft stays within its zone, so it bypasses no puzzle. With no room below, it breaks into a new one."""
    if not draft.chance("shafts"):
        return
    survey = draft.survey
    dry = [id for id in draft.open_rooms if id in survey.depth and draft.rooms[id].water in ("none", "pools")]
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
