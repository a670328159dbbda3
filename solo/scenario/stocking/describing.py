"""Names and prose for rooms, and the clues to their secret doors."""

import re
from dataclasses import dataclass

from solo import content
from solo.scenario.stocking.draft import Draft, Side, Table
from solo.scenario.stocking.wording import indefinite

Box = tuple[int, int, int, int]

# Shipped prose marks what can be examined in place: "[Skulls/bones|Each has a name inked on it.] line the wall."
_DETAIL = re.compile(r"\[([^|\]]+)\|([^\]]+)\]")
_WAYS_OUT = ("entrances", "back_doors", "stairs")
_FEET_PER_CELL = 10
_WIDEST = 200
_VAST = 64
_MOST_REDEALS = 6


@dataclass(slots=True)
class Area:
    """What a map knows of a room before it has any words."""

    box: Box
    use: str = "rooms"  # the deck that it is dealt from: rooms, passages, sanctums or one of the ways out
    shapes: tuple[str, ...] = ()  # round, columns, pools or flooded
    dressed: bool = False  # its source describes it, so it needs less from the theme


def add_room(draft: Draft, area: Area) -> str:
    card, dressing = draft.deal(area.use), draft.deal("dressings")
    width, height = area.box[2:]
    adorned = not area.dressed or draft.names[card["name"]] > 0
    room: Table = {
        **card,
        "name": _distinct_name(draft, card["name"], dressing["name"]),
        "text": "",
        "tags": [*draft.theme["tags"], *(["corridor"] if area.use == "passages" else [])],
        "across": min(_WIDEST, max(width, height, 2) * _FEET_PER_CELL),
        "position": list(area.box),
        "entrance": area.use in _WAYS_OUT,
    }
    id = draft.add("rooms", room)
    describe(draft, id, card["text"])
    vast = ("vast",) if width * height >= _VAST and area.use == "rooms" and not area.shapes else ()
    for shape in (*area.shapes, *vast):
        look = content.data("stocking")["shapes"][shape]
        room |= look.get("room", {})
        describe(draft, id, draft.dice.pick(look["texts"]))
    if adorned:
        describe(draft, id, dressing["text"])
        room |= {key: value for key, value in dressing.items() if key not in room}
    return id


def _distinct_name(draft: Draft, name: str, adjective: str) -> str:
    if draft.names[name]:
        name = f"{adjective} {name}"
    draft.names[name] += 1
    return name if draft.names[name] == 1 else f"{name} {draft.names[name]}"


def describe(draft: Draft, room: str, marked: str) -> None:
    """Add shipped prose to a room, with the details that it marks."""
    for names, detail in _DETAIL.findall(marked):
        add_detail(draft, room, names.lower().split("/"), detail)
    add_prose(draft, room, _DETAIL.sub(lambda found: found[1].partition("/")[0], marked))


def add_prose(draft: Draft, room: str, words: str, when: str = "") -> None:
    if when:
        draft[room].setdefault("also", []).append({"text": words, "when": when})
    else:
        draft[room]["text"] = f"{draft[room]['text']} {words}".strip()


def add_detail(draft: Draft, room: str, names: list[str], text: str) -> None:
    details = draft[room].setdefault("details", {})
    taken = {name for key in details for name in key.split(", ")}
    if fresh := [name for name in dict.fromkeys(names) if name and name not in taken]:
        details[", ".join(fresh)] = text


def hint_at_secret(draft: Draft, side: Side, cover: str = "") -> None:
    """Put something in the room that gives its secret door away. `cover` is what the source hides it behind."""
    if cover:
        secret = draft.filled(content.data("stocking")["covered"], cover=cover, a_cover=indefinite(cover))
    else:
        # Two of one clue in a room could not be told apart.
        here = {draft[id].get("name") for id in draft.held(side.room, "things")}
        dealt = [draft.deal("secrets")]
        while dealt[-1]["thing"]["name"] in here and len(dealt) < _MOST_REDEALS:
            dealt.append(draft.deal("secrets"))
        secret = dealt[-1]
    side.exit.setdefault("door", secret["door"])
    unfound = f"{side.id} is hidden"
    add_prose(draft, side.room, secret["clue"], unfound)
    trigger = {"do": secret["do"], "when": unfound, "success": {"say": secret["say"], "reveal": side.id}}
    draft.add("things", {**secret["thing"], "scenery": True, "on": [trigger]}, side.room)
