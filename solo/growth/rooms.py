"""What grows, floods, crumbles and darkens in the rooms themselves."""

from functools import cache
from typing import Any, get_args

from msgspec import structs

from solo import content
from solo.growth.draft import Cause, Draft
from solo.growth.signs import MOST_IN_A_ROOM, Signwriter
from solo.model.convert import read_strictly
from solo.model.fields import Record
from solo.model.places import Room
from solo.model.terms import Light, Water
from solo.model.things import Thing

_WATERS: tuple[Water, ...] = get_args(Water)
_LIGHTS: tuple[Light, ...] = get_args(Light)


class Feature(Record, frozen=True, kw_only=True):
    """An entry of content/growth/features.toml."""

    news: str
    suits: str = "indoors"
    spreads: bool = False
    room: Room = Room()
    thing: Thing | None = None


@cache
def _feature(name: str) -> Feature:
    return read_strictly(Feature, content.data("growth/features")[name], (name,))


def add_features(draft: Draft, signs: Signwriter) -> None:
    """The rarest come first in the file, so that they find rooms before the common ones crowd them out."""
    for name in filter(draft.now.rooms.__contains__, content.data("growth/features")):
        if not draft.chance(name):
            continue
        feature = _feature(name)
        fitting = [id for id in draft.loose.rooms if _fits(draft, id, feature) and signs.shown[id] < MOST_IN_A_ROOM]
        struck = draft.some(name, fitting)
        if feature.spreads:
            beside = set(struck).union(*(draft.survey.neighbours[id] for id in struck))
            struck = [id for id in fitting if id in beside]
        for id in struck:
            draft.alter_room(id, **_overlay(draft.rooms[id], feature.room))
            if feature.thing:
                draft.add_thing(f"{id}-{name}", structs.replace(feature.thing, place=id))
            signs.show(id, name)
            draft.note(name, f"{draft.name_of(id)}: {feature.news}.")


def _fits(draft: Draft, id: str, feature: Feature) -> bool:
    room, adds = draft.rooms[id], feature.room
    if feature.suits not in draft.survey.sorts[id] or room.water == "submerged":
        return False
    if room.safe and (adds.on or feature.thing or adds.water == "submerged"):
        return False
    if adds.water == "submerged" and (id in draft.settled or room.faction or "tapped" in room.tags):
        return False
    if adds.light != "dark" and draft.survey.needs_darkness:
        return False
    if adds.water != "none" and _WATERS.index(adds.water) <= _WATERS.index(room.water):
        return False
    return not any(trait in room.traits for trait in adds.traits)


def _overlay(room: Room, adds: Room) -> dict[str, Any]:
    return {
        "traits": room.traits + adds.traits,
        "on": room.on + adds.on,  # at the end, since a game remembers triggers by their position
        "difficult": room.difficult or adds.difficult,
        "cover": room.cover or adds.cover,
        "water": max(room.water, adds.water, key=_WATERS.index),
        "light": max(room.light, adds.light, key=_LIGHTS.index),
        "smell": room.smell or adds.smell,
    }


def darken(draft: Draft) -> list[tuple[Cause, str, str]]:
    """Gives each room that it darkens, with the light that it had. A feature may yet let the light back in."""
    dimmed = []
    for cause, fading in draft.additions("gloom"):
        if fading == "dim" and draft.survey.lacks_lights:
            continue
        for id in draft.loose.rooms:
            light = draft.rooms[id].light
            if light == fading and "indoors" in draft.survey.sorts[id]:
                draft.alter_room(id, light=_LIGHTS[_LIGHTS.index(light) - 1])
                dimmed.append((cause, id, str(light)))
    return dimmed


def note_darkening(draft: Draft, dimmed: list[tuple[Cause, str, str]]) -> None:
    for cause, id, was in dimmed:
        if _LIGHTS.index(draft.rooms[id].light) < (rank := _LIGHTS.index(was)):
            draft.note(cause, f"{draft.name_of(id)} is {_LIGHTS[rank - 1]} where it was {was}.")


def murmur(draft: Draft) -> None:
    """What listening gives in a Weird dungeon, after whatever the writer put there."""
    if not draft.is_new("murmur"):
        return
    murmurs, sorts = content.data("growth/tables")["murmurs"], draft.survey.sorts
    earlier_lines, lines = murmurs.get(draft.was.murmur, ()), murmurs[draft.now.murmur]
    for id in draft.loose.rooms:
        room = draft.rooms[id]
        if isinstance(sound := room.sound, str) and "indoors" in sorts[id]:
            for earlier in earlier_lines:
                sound = sound.removesuffix(earlier)
            line = draft.roll("murmur", id).pick(lines)
            draft.rooms[id] = structs.replace(room, sound=f"{sound.strip()} {line}".strip())
