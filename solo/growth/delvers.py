"""What earlier parties have done to the traps and the monsters."""

from msgspec import structs

from solo.growth import settlers
from solo.growth.draft import Draft
from solo.growth.signs import Signwriter
from solo.model.articles import the


def mark_traps(draft: Draft) -> None:
    if not draft.chance("traps_marked"):
        return
    rooms = {trap.id: room for room, traps in draft.world.traps_in.items() for trap in traps}
    for id, trap in draft.traps.items():
        room = rooms.get(id, "")
        if room not in draft.rooms or not draft.spared.isdisjoint((id, room)):
            continue
        if trap.state == "armed" and not draft.survey.is_scripted_trap(trap) and draft.strikes("traps_marked", id):
            state = "sprung" if draft.roll("sprung", id).chance(1, 2) else "flagged"
            draft.traps[id] = structs.replace(trap, state=state)
            draft.note("traps_marked", f"{draft.name_of(room)}: {the(draft.world.traps[id].name)} is {state}.")


def tap_rooms(draft: Draft, signs: Signwriter) -> None:
    """Clear rooms of their monsters, or put a rival camp in their place."""
    if draft.is_new("wanderers_rivals") and not settlers.rivals(draft.factions):
        faction = settlers.new_faction(draft, rival=True)
        draft.note("wanderers_rivals", f"{faction.name}, rival adventurers, are exploring.")
    if not draft.now.rooms_tapped:
        return
    for room in draft.loose.rooms:
        residents = [id for id in draft.world.creatures_in.get(room, ()) if id in draft.loose.creatures]
        if not residents or len(residents) < len(draft.world.creatures_in[room]):
            continue
        name = the(draft.world.creature(residents[0]).name)
        if draft.strikes("rooms_tapped", room):
            slain = draft.roll("slain", room).chance(1, 2)
            _clear(draft, room, residents)
            draft.alter_room(room, tags=(*draft.rooms[room].tags, "tapped"))
            signs.show(room, "slain" if slain else "deserted")
            draft.note("rooms_tapped", f"{draft.name_of(room)}: {name} has {'been slain' if slain else 'gone'}.")
        elif draft.strikes("rooms_camped", room) and (parties := settlers.rivals(draft.factions)):
            faction = draft.roll("campers", room).pick(parties)
            _clear(draft, room, residents)
            settlers.garrison(draft, signs, room, faction, "campsite")
            draft.note("rooms_camped", f"{draft.name_of(room)}: {settlers.name_of(faction)} camp where {name} was.")


def _clear(draft: Draft, room: str, residents: list[str]) -> None:
    """The creatures are gone, and what they held stays behind."""
    for id in residents:
        del draft.creatures[id]
        for held in draft.world.things_in.get(id, ()):
            if held in draft.things and id not in draft.rooms:
                draft.alter_thing(held, place=room)
