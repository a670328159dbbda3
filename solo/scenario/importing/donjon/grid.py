"""donjon's file, and the floor plan that its cells draw."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, Any

from msgspec import Meta, Struct

from solo.errors import InputError
from solo.model.terms import OPPOSITE
from solo.scenario.importing.donjon import hazards
from solo.scenario.importing.floorplan import Door, FloorPlan, refuse_too_many
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking.describing import Area
from solo.scenario.stocking.draft import Draft

Cell = tuple[int, int]  # column, row
Line = Annotated[str, Meta(max_length=20_000)]
Prose = Line | Sequence[Line | None] | dict[str, Line] | None
Index = Annotated[int, Meta(ge=-10_000, le=10_000)]

DIVIDER = "--"
_MOST_CELLS = 500_000
_STEPS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


class Spot(Struct):
    row: Index
    col: Index


class Doorway(Spot):
    type: str = "door"
    desc: Line | None = None
    trap: Prose = None
    secret: Line | None = None


class WayOut(Spot):
    dir: str = "north"
    key: str = ""  # a stair is "up" or "down"


class Feature(Struct):
    detail: Line = ""
    summary: Line = ""
    marks: list[Spot] = []


class Contents(Struct):
    summary: Line | None = None
    detail: dict[str, Prose] | list[Line] | Line | None = None


class Room(Struct):
    id: int
    north: Index
    south: Index
    west: Index
    east: Index
    shape: str | None = None
    doors: dict[str, list[Doorway]] | list[None] | None = None
    contents: Contents | None = None

    @property
    def detail(self) -> dict[str, Prose]:
        """Its entry in the key, by section. One with no sections is all features."""
        contents = self.contents or Contents()
        detail = contents.detail or contents.summary
        if isinstance(detail, dict):
            return detail
        words = lines(detail)
        return {"room_features": words} if " ".join(words).lower().strip(".") not in ("", "empty") else {}

    @property
    def encounter(self) -> str:
        """Its monsters. Their stat blocks and treasure follow a divider."""
        entries = takewhile(lambda entry: entry != DIVIDER, lines(self.detail.get("monster"), dividers=True))
        return " and ".join(entry.partition(";")[0] for entry in entries if not entry.startswith("Treasure:"))


class Settings(Struct, frozen=True):
    name: Line | None = None
    level: Index = 1
    n_pc: Index = 4
    bleed: Index = 0
    motif: str | None = None
    dungeon_layout: str | None = None


class Bits(Struct, frozen=True):
    room: int = 2
    corridor: int = 4
    room_id: int = 0xFFC0


class Export(Struct):
    cells: list[list[int | None]]
    rooms: list[Room | None]
    settings: Settings = Settings()
    cell_bit: Bits = Bits()
    details: dict[str, Any] | None = None
    stairs: list[WayOut] | None = None
    egress: list[WayOut] | None = None
    corridor_features: dict[str, Feature] | list[Feature] | None = None
    wandering_monsters: Prose = None

    def __post_init__(self) -> None:
        if sum(map(len, self.cells)) > _MOST_CELLS:
            raise InputError(f"its map has more than the limit of {_MOST_CELLS:,} cells")
        refuse_too_many(sum(map(bool, self.rooms)))

    @property
    def is_cave(self) -> bool:
        return self.settings.dungeon_layout == "Cavernous"


def lines(prose: Prose, dividers: bool = False) -> list[str]:
    """The entries of a piece of the key, each on one line."""
    entries = [prose] if isinstance(prose, str) else prose.values() if isinstance(prose, dict) else prose or ()
    tidied = (" ".join(entry.split()) for entry in entries if entry)
    return [entry for entry in tidied if entry and (dividers or entry != DIVIDER)]


class Grid:
    def __init__(self, export: Export, draft: Draft, summary: Summary) -> None:
        self.plan = FloorPlan()
        self.rooms = {self.plan.add(_area(room)): room for room in export.rooms if room}
        if not self.rooms:
            raise InputError("it has no rooms")
        self._export, self._summary = export, summary
        doorways = self._doorways()
        self._spaces = self._open_cells(doorways)
        for (x, y), space in self._spaces.items():
            for neighbour in ((x + 1, y), (x, y + 1)):
                if self._spaces.get(neighbour, space) != space:
                    self.plan.join(space, self._spaces[neighbour])
        self._outer_doors: list[tuple[Cell, int, str, Door]] = []
        for (x, y), (space, heading, doorway) in doorways.items():
            door = hazards.door(draft, doorway.type, doorway.desc or "", doorway.secret or "", summary)
            door.trap = " ".join(lines(doorway.trap)) or ("Door Trap" if doorway.type == "trapped" else "")
            dx, dy = _STEPS[heading]
            if (beyond := self._spaces.get((x + dx, y + dy))) is None:
                self._outer_doors.append(((x, y), space, heading, door))
            else:
                self.plan.join(space, beyond, door, heading)
        summary.converted["doors"] += len(doorways)
        self.start = self._add_ways_out()
        self.features = self._corridor_features()

    def _doorways(self) -> dict[Cell, tuple[int, str, Doorway]]:
        """A door between two rooms is listed by both, and sometimes only one says what hides or guards it."""
        found: dict[Cell, tuple[int, str, Doorway]] = {}
        for space, room in self.rooms.items():
            for heading, doorways in room.doors.items() if isinstance(room.doors, dict) else ():
                if heading not in _STEPS:
                    raise InputError(f"room {room.id} has doors to the '{heading}', which is not a direction")
                for doorway in doorways:
                    first = found.setdefault((doorway.col, doorway.row), (space, heading, doorway))[2]
                    first.trap, first.secret = first.trap or doorway.trap, first.secret or doorway.secret
        return found

    def _open_cells(self, doorways: dict[Cell, Any]) -> dict[Cell, int]:
        """The space that each floor cell belongs to, by the coordinates that rooms and doors use."""
        bits, bleed = self._export.cell_bit, self._export.settings.bleed
        lowest_bit = max(1, bits.room_id & -bits.room_id)
        by_id = {room.id: space for space, room in self.rooms.items()}
        spaces = {}
        for y, row in enumerate(self._export.cells, -bleed):
            for x, flags in enumerate(row, -bleed):
                if not flags or not flags & (bits.room | bits.corridor) or (x, y) in doorways:
                    continue
                room = by_id.get((flags & bits.room_id) // lowest_bit) if flags & bits.room else None
                spaces[x, y] = self.plan.add(Area((x, y, 1, 1), "passages", dressed=True)) if room is None else room
        if not spaces:
            raise InputError("its map has no floor")
        return spaces

    def _add_ways_out(self) -> int:
        """Stairs and ways off the edge each become a small place. Returns the one where play starts."""
        listed = (*(self._export.egress or ()), *(self._export.stairs or ()))
        found = [way for way in listed if self._at(way) is not None]
        if len(found) < len(listed):
            self._summary.warnings.append("a stair or way out is not on the map's floor, and is left out")
        ways_in: list[int] = []

        def add(cell: Cell, inside: int, outward: str, door: Door) -> None:
            use = "stairs" if outward == "down" else "back_doors" if ways_in else "entrances"
            space = self.plan.add(Area((*cell, 1, 1), use, dressed=True))
            self.plan.join(inside, space, door, outward)
            if outward != "down":
                ways_in.append(space)

        for way in sorted(found, key=lambda way: way.key != "up"):
            outward = way.key if way.key in ("up", "down") else way.dir if way.dir in OPPOSITE else "out"
            cell, door = (way.col, way.row), Door({"name": "stair"} if way.key else {})
            # An egress from a room repeats a door in its outer wall.
            if way.key or not any(space == self._at(way) for _, space, _, _ in self._outer_doors):
                add(cell, self._spaces[cell], outward, door)
        for cell, space, heading, door in self._outer_doors:
            add(cell, space, heading, door)
        if not ways_in:
            x, y = cell = max(self._spaces, key=lambda cell: cell[::-1])
            add((x, y + 1), self._spaces[cell], "south", Door())
            self._summary.guessed["the entrance, since the map has none"] += 1
        return ways_in[0]

    def _at(self, spot: Spot, padding: int = 0) -> int | None:
        return self._spaces.get((spot.col - padding, spot.row - padding))

    def _corridor_features(self) -> list[tuple[str, list[int]]]:
        """Each feature's words and the spaces that it marks. Marks, unlike all else, include the bleed."""
        listed = self._export.corridor_features or []
        features = []
        for feature in listed.values() if isinstance(listed, dict) else listed:
            marked = (self._at(mark, self._export.settings.bleed) for mark in feature.marks)
            spaces = [space for space in marked if space is not None]
            self.plan.kept.update(spaces[:1])
            features += [(text, spaces) for text in lines(feature.detail or feature.summary)]
        return features


def _area(room: Room) -> Area:
    box = (room.west, room.north, max(1, room.east - room.west + 1), max(1, room.south - room.north + 1))
    return Area(
        box, "rooms", ("round",) if room.shape == "circle" else (), dressed=bool(room.detail.get("room_features"))
    )
