"""Watabou's One Page Dungeon: a map with a few notes and a story, which the theme's stocking fills out."""

import msgspec

from solo.dice.stream import stream
from solo.model.scenario import Scenario
from solo.scenario.importing import floorplan
from solo.scenario.importing.summary import Summary
from solo.scenario.importing.watabou import notes, story
from solo.scenario.importing.watabou.drawing import Drawing, Export
from solo.scenario.stocking import furnishing, quest
from solo.scenario.stocking.describing import hint_at_secret
from solo.scenario.stocking.draft import Draft, Side, Table
from solo.scenario.stocking.routes import efforts, secret_doors
from solo.scenario.stocking.themes import suited_theme, theme_named

_FEWEST_FIGHTS = 3
_ROOMS_PER_FIGHT = 3


def convert(document: object, summary: Summary) -> Scenario:
    export = msgspec.convert(document, Export, strict=False)
    title = " ".join((export.title or "").split()) or "The Nameless Dungeon"
    dice = stream("watabou", *(rect.cell for rect in export.rects))
    theme = suited_theme(dice, title, export.story or "")
    summary.guessed[f"theme: {theme}"] += 1
    draft = Draft(theme_named(theme), dice)
    draft.top |= {"title": title, "credit": ["Map, notes and story from Watabou's One Page Dungeon."]}

    drawing = Drawing(export, draft, summary)
    built = floorplan.build(draft, drawing.plan, drawing.start, summary)
    gates = [side for side, door in built.doors if door.note == "gate"]
    _add_notes(draft, [(text, built.rooms[space]) for text, space in drawing.notes], gates, summary)

    start = draft.top["start"]
    reach = efforts(draft, start)
    for side in secret_doors(draft, reach):
        hint_at_secret(draft, side)
    chambers = {built.rooms[space] for space, area in enumerate(drawing.plan.spaces) if area.use == "rooms"}
    goal = built.rooms[drawing.sanctum]
    empty = [room for room in reach if room in chambers and room != goal and not _has_note_contents(draft, room)]
    groups, prize = story.add_story(draft, export.story or "", goal, (empty or [start])[len(empty) // 2], summary)
    topics = quest.leads(draft, [prize, *(key for gate in gates for key in gate.exit.get("key", ()))])
    for creature in draft.sections["creatures"].values():
        if not creature.get("leader"):
            creature["topics"] = topics
    furnishing.furnish(draft, empty, groups, topics)
    _post_guards(draft, [room for room in reach if room in chambers], gates, groups[-1], summary)
    furnishing.supply(draft, list(reach))
    quest.add_reckoning(draft, prize, groups[-1])
    summary.guessed["supplies on the way in, and pursuers on the way out"] += 1
    quest.add_tables(draft, groups, topics)
    summary.guessed["empty rooms stocked to suit the story"] += len(empty)
    return draft.finish()


def _add_notes(draft: Draft, written: list[tuple[str, str]], gates: list[Side], summary: Summary) -> None:
    """Each note with its room. Most are things to find, and the rest describe a gate and count its keyholes."""
    keys: list[str] = []
    holes: dict[str, int] = {}
    for text, room in written:
        draft.note(room, text)
        beside = (gate for gate in gates if room in (gate.room, gate.to))
        if (named := notes.gate_in(text)) and (gate := next(beside, gates[0] if gates else None)):
            gate.exit.update(door=named.name, text=named.text)
            holes[gate.id] = named.keyholes
            summary.converted["notes"] += 1
        else:
            keys += notes.add_note(draft, room, text, summary)
    for gate in gates:
        keys = _lock(draft, gate, holes.get(gate.id, 0), keys, summary)


def _post_guards(draft: Draft, chambers: list[str], gates: list[Side], group: Table, summary: Summary) -> None:
    """Notes never hold a fight, so a map that is full of them needs some. Keys are guarded first."""
    key_rooms = {draft.room_of(key) for gate in gates for key in gate.exit.get("key", ())}
    free = [room for room in chambers[1:] if not draft.held(room, "creatures")]
    fights = sum("count" in draft[id] for room in chambers for id in draft.held(room, "creatures"))
    wanted = max(_FEWEST_FIGHTS, len(chambers) // _ROOMS_PER_FIGHT) - fights
    for room in sorted(draft.dice.shuffled(free), key=lambda room: room not in key_rooms)[: max(0, wanted)]:
        furnishing.add_guards(draft, room, group)
        summary.guessed["guards posted beside keys and other finds"] += 1


def _has_note_contents(draft: Draft, room: str) -> bool:
    return "notes" in draft[room] and bool(draft.contents.get(room))


def _lock(draft: Draft, gate: Side, keyholes: int, keys: list[str], summary: Summary) -> list[str]:
    """Give the gate its keys, making sure that each lies on the near side. Returns the keys left over."""
    if not keyholes:
        return keys
    shut = {gate.id} | {side.id for sides in draft.sides.values() for side in sides.values() if "key" in side.exit}
    before = efforts(draft, draft.top["start"], shut)
    rooms = list(before)[len(before) // 2 :]
    own = keys[:keyholes]
    for key in own:
        if draft.room_of(key) not in before:
            draft[key]["in"] = draft.dice.pick(rooms)
            summary.guessed["keys moved to the near side of their gate"] += 1
    while len(own) < keyholes:
        own.append(notes.add_key(draft, draft.dice.pick(rooms), "key"))
        summary.guessed["keys added for keyholes that had none"] += 1
    gate.exit.update(locked=quest.GATE_LOCK, key=own)
    summary.converted["gates locked with their keys"] += 1
    return keys[keyholes:]
