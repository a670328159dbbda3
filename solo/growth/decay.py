"""Structure's work on doors, books, furniture and passages."""

from solo import content
from solo.growth.draft import Draft
from solo.growth.survey import words_of
from solo.model.articles import the
from solo.model.things import Thing
from solo.model.ways import Way

_DECAY = ("sound", "weak", "useless")


def rot_doors(draft: Draft) -> None:
    if not draft.is_new("wooden_doors"):
        return
    decay = draft.now.wooden_doors
    for way in draft.loose.passages:
        if way.door and way.material == "wood" and _DECAY.index(way.exit.decay) < _DECAY.index(decay):
            draft.alter_exit(way, decay=decay)
            draft.note("wooden_doors", f"{_described(draft, way)} is {decay}.")


def ruin_things(draft: Draft) -> None:
    if not draft.now.damp_books_ruined:
        return
    for thing in draft.loose.things:
        room = draft.world.room_of(thing.id)
        if (figure := _ruined_by(draft, thing, room)) and draft.strikes(figure, thing.id):
            how = content.data("growth/words")["ruined"][figure.split("_")[-2]]
            draft.alter_thing(thing.id, ruined=True, text=draft.roll("ruined", thing.id).pick(how))
            draft.note(figure, f"{draft.name_of(room)}: ruin has claimed {the(thing.name)}.")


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
    written = draft.scenario.rooms
    ways = {
        way.id: way
        for way in draft.loose.passages
        if not (way.exit.blocked or way.exit.secret or way.exit.swim or way.exit.gap)
        if "submerged" not in (written[way.room].water, written[way.to].water)  # nobody digs on one breath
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
        draft.note("passages_narrowed", f"{_described(draft, ways[id])} is half choked, and slow.")


def _block(draft: Draft, figure: str, way: Way) -> None:
    moves = draft.roll("rubble", way.id).die(2)
    draft.alter_exit(way, blocked=moves)
    draft.note(figure, f"{_described(draft, way)} is buried: {('one move', 'two moves')[moves - 1]} of digging.")


def _described(draft: Draft, way: Way) -> str:
    return f"{the(way.door or way.exit.name or 'way')} from {draft.name_of(way.room)} to {draft.name_of(way.to)}"
