"""donjon's random dungeons, for any of its game systems: a grid of cells, and a key in prose."""

import re

import msgspec

from solo import content
from solo.dice.stream import stream
from solo.model.scenario import Scenario
from solo.rules.characters import LARGEST_PARTY, TOP_LEVEL
from solo.scenario.importing import floorplan
from solo.scenario.importing.donjon import features, hazards, treasure
from solo.scenario.importing.donjon.grid import Export, Grid, Room, lines
from solo.scenario.importing.donjon.monsters import Roster
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking import furnishing, quest
from solo.scenario.stocking.describing import hint_at_secret
from solo.scenario.stocking.draft import Draft
from solo.scenario.stocking.routes import efforts, secret_doors
from solo.scenario.stocking.themes import suited_theme, theme_named

_GOAL_EFFORT = 14  # about as far as a party gets, and back, before the pool wears it down
_FEATURES_PER_CORRIDOR = 2


def convert(document: object, summary: Summary) -> Scenario:
    if isinstance(document, dict) and isinstance(settings := document.get("settings"), dict):
        # The settings are a web form's fields, and those that do not apply are left blank.
        given = {name: value for name, value in settings.items() if value not in ("", None)}
        for name, meaning in (("level", "level"), ("n_pc", "size")):
            if not re.fullmatch(r"[0-9]+(\.0*)?", str(given.get(name))):
                given.pop(name, None)
                summary.guessed[f"the party's {meaning}, which the file does not give"] += 1
        document = document | {"settings": given}
    export = msgspec.convert(document, Export, strict=False)
    draft = _draft(export, summary)
    grid = Grid(export, draft, summary)
    built = floorplan.build(draft, grid.plan, grid.start, summary)
    rooms = {built.rooms[space]: room for space, room in grid.rooms.items()}
    for side, door in built.doors:
        if door.note:
            draft.note(side.room, f"{side.direction.capitalize()}: {door.note}")
        if door.trap:
            hazards.add_trap(draft, door.trap, side.room, summary, on=side.id)

    wanderers = lines(export.wandering_monsters)
    roster = Roster(draft, export.settings.level, list(rooms.values()), wanderers)
    for id, room in rooms.items():
        _stock(draft, id, room, roster, summary)
    _add_corridor_features(draft, grid, built, summary)
    if rows := roster.wandering_rows(wanderers):
        draft.sections["tables"]["encounters"] = rows
    summary.converted["wandering monsters"] += len(wanderers)
    roster.account(summary)
    _light(draft, export, rooms)

    reach = efforts(draft, draft.top["start"])
    covers = {side.id: door.cover for side, door in built.doors}
    for side in secret_doors(draft, reach):
        hint_at_secret(draft, side, covers[side.id])
    _add_quest(draft, export, reach, [room for room in reach if room in rooms] or list(reach), summary)
    return draft.finish()


def _draft(export: Export, summary: Summary) -> Draft:
    settings = export.settings
    title = " ".join((settings.name or "").split()) or "The Nameless Dungeon"
    dice = stream("donjon", *((room.north, room.west) for room in export.rooms if room))
    built = suited_theme(dice, _history(export), title, settings.motif or "", besides="caverns")
    theme = "caverns" if export.is_cave else built
    level, size = max(1, min(TOP_LEVEL, settings.level)), max(1, min(LARGEST_PARTY, settings.n_pc))
    summary.guessed[f"theme: {theme}"] += 1
    summary.converted[f"adventurers of level {level}"] += size
    if (level, size) != (settings.level, settings.n_pc):
        summary.warnings.append(
            f"it was made for {settings.n_pc} of level {settings.level}; {size} of level {level} play it"
        )
    draft = Draft(theme_named(theme), dice, level, size)
    party = [member | {"level": level} for member in content.data("ready-made")["party"][:size]]
    draft.top |= {"title": title, "party": party, "credit": ["Map and key from donjon's random dungeon generator."]}
    return draft


def _history(export: Export) -> str:
    return str((export.details or {}).get("history") or "")


def _stock(draft: Draft, id: str, room: Room, roster: Roster, summary: Summary) -> None:
    draft.note(id, f"donjon room {room.id}.")
    summary.converted["groups of monsters"] += roster.place(id, room.encounter)
    for section, prose in room.detail.items():
        if section == "hidden_treasure" and lines(prose):
            treasure.add_chest(draft, id, lines(prose, dividers=True), summary)
            continue
        for line in lines(prose):
            if section == "room_features":
                features.add_features(draft, id, line, summary)
            elif section == "trap":
                hazards.add_trap(draft, line, id, summary)
            else:
                draft.note(id, line)
                if line.startswith("Treasure:") or section == "treasure":
                    treasure.add_hoard(draft, id, line.removeprefix("Treasure:"), summary)
                elif section != "monster" or not room.encounter.startswith(line.partition(";")[0]):
                    summary.kept_as_text[f"further lines under '{section}', such as stat blocks"] += 1


def _add_corridor_features(draft: Draft, grid: Grid, built: floorplan.Built, summary: Summary) -> None:
    """A long corridor has dozens of marks. Each feature appears somewhere, and repeats only where there is room."""
    placed: dict[str, list[str]] = {}
    for text, spaces in grid.features:
        rooms = dict.fromkeys(built.rooms[space] for space in spaces if space in built.rooms)
        for number, room in enumerate(rooms):
            here = placed.setdefault(room, [])
            if number and (len(here) >= _FEATURES_PER_CORRIDOR or draft.held(room, "traps")):
                draft.note(room, text)
                summary.kept_as_text["repeats of corridor features"] += 1
            elif hazards.is_trap(text):
                hazards.add_trap(draft, text, room, summary)
            else:
                features.add_features(draft, room, text, summary)
            here.append(text)
        if not rooms:
            draft.note(draft.top["start"], f"In a corridor: {text}")
            summary.kept_as_text["corridor features that are not on the map"] += 1


def _light(draft: Draft, export: Export, rooms: dict[str, Room]) -> None:
    details = {name: str(text) for name, text in (export.details or {}).items() if text}
    for name, text in details.items():
        draft.note(draft.top["start"], f"{name.capitalize()}: {text}")
    illumination = details.get("illumination", "").lower()
    for id, room in draft.rooms.items():
        if illumination.startswith("bright") or illumination.startswith("average") and id in rooms:
            room["light"] = "bright"
        elif re.match("average|shadowy|dim", illumination):
            room.setdefault("light", "dim")


def _add_quest(draft: Draft, export: Export, reach: dict[str, float], rooms: list[str], summary: Summary) -> None:
    """donjon gives no goal. The prize goes as deep as a party can fairly get, and under guard if possible."""
    goal = max(rooms, key=lambda room: 3 * bool(draft.held(room, "creatures")) - abs(reach[room] - _GOAL_EFFORT))
    prize = quest.add_prize(draft, goal, draft.filled(draft.deal("prizes")))
    topics = quest.leads(draft, [prize])
    vermin = [quest.theme_vermin(draft)]
    if not draft.sections["creatures"]:
        bare = [room for room in rooms if room != goal and not draft.held(room, "traps")]
        furnishing.furnish(draft, bare, vermin, topics)
        summary.guessed["empty rooms stocked, since the key has no monsters"] += len(bare)
    if not draft.held(goal, "creatures"):
        quest.add_keeper(draft, goal, rooms[rooms.index(goal) // 2])
    furnishing.supply(draft, list(reach))
    quest.add_reckoning(draft, prize, vermin[0])
    quest.add_tables(draft, vermin, topics)
    wanted = quest.called(draft[prize])
    history = _history(export) or draft.deal("histories")
    draft.top["intro"] = f"{history}\n\nYou have come for {wanted}, which is said to lie in the {draft[goal]['name']}."
    draft.top["blurb"] = f"Find {wanted} and carry it out."
    summary.guessed["a prize, supplies on the way in, and pursuers on the way out"] += 1
    summary.kept_as_text["notes on the walls, floor and air"] += bool(export.details)
