"""Watabou's file, and the floor plan that its rectangles and doors draw."""

import math
from collections import Counter
from itertools import product, repeat
from typing import Annotated

from msgspec import Meta, Struct

from solo import content
from solo.errors import InputError
from solo.scenario.importing.floorplan import Door, FloorPlan, bearing, refuse_too_many
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking.describing import Area
from solo.scenario.stocking.draft import Draft

Cell = tuple[int, int]
Coordinate = Annotated[float, Meta(ge=-50_000, le=50_000)]
Length = Annotated[int, Meta(ge=1, le=1000)]

_MOST_CELLS = 1_000_000
_MOST_NOTES = 5000
_ENTRANCE, _GATE, _STAIRS = 3, 5, 8


class Point(Struct, gc=False):
    x: Coordinate
    y: Coordinate

    @property
    def cell(self) -> Cell:
        return math.floor(self.x), math.floor(self.y)


class Rect(Point):
    w: Length
    h: Length
    rotunda: bool | None = None
    ending: bool | None = None


class Doorway(Point):
    dir: Point
    type: int = 0


class Note(Struct):
    text: Annotated[str, Meta(max_length=2000)]
    pos: Point


class Export(Struct):
    rects: Annotated[list[Rect], Meta(min_length=1)]
    doors: list[Doorway]
    title: Annotated[str, Meta(max_length=500)] | None = None
    story: Annotated[str, Meta(max_length=5000)] | None = None
    notes: Annotated[list[Note], Meta(max_length=_MOST_NOTES)] | None = None
    columns: list[Point] | None = None
    water: list[Point] | None = None

    def __post_init__(self) -> None:
        if sum(rect.w * rect.h for rect in self.rects) > _MOST_CELLS:
            raise InputError(f"its rooms cover more than the limit of {_MOST_CELLS:,} cells")
        refuse_too_many(sum(rect.w > 1 and rect.h > 1 for rect in self.rects))


class Drawing:
    def __init__(self, export: Export, draft: Draft, summary: Summary) -> None:
        self.plan = FloorPlan()
        self._draft, self._summary = draft, summary
        self._spaces: dict[Cell, int] = {}
        self._doors_made: Counter[int] = Counter()
        self._ways_in: list[int] = []
        self._behind_gates: list[int] = []

        doorways: dict[Cell, list[Doorway]] = {}
        for doorway in export.doors:
            doorways.setdefault(doorway.cell, []).append(doorway)
        endings = []
        for rect in export.rects:
            if rect.w * rect.h > 1 or rect.cell not in doorways:
                space = self._add_rect(rect)
                endings += [space] if rect.ending else []
        if not self._spaces:
            raise InputError("it has doors but no rooms")
        self._add_features(export)
        # The main entrance, at 0,0, comes first.
        for cell in sorted(doorways, key=lambda cell: cell != (0, 0)):
            self._add_door(cell, doorways)
        self.start = self._ways_in[0] if self._ways_in else self._guess_entrance()
        self.sanctum = (endings or self._behind_gates or [max(self._spaces.values())])[-1]
        self.plan.spaces[self.sanctum].use = "sanctums"
        self.notes = [(note.text, self._nearest(note.pos.cell)) for note in export.notes or () if note.text.strip()]
        self.plan.kept.update(space for _, space in self.notes)

    def _add_rect(self, rect: Rect) -> int:
        x, y = rect.cell
        use = "rooms" if min(rect.w, rect.h) > 1 else "passages"
        space = self.plan.add(Area((x, y, rect.w, rect.h), use, ("round",) if rect.rotunda else ()))
        self._spaces.update(zip(product(range(x, x + rect.w), range(y, y + rect.h)), repeat(space)))
        return space

    def _add_features(self, export: Export) -> None:
        columns, water = (
            Counter(self._spaces[point.cell] for point in points or () if point.cell in self._spaces)
            for points in (export.columns, export.water)
        )
        for space in columns:
            self.plan.spaces[space].shapes += ("columns",)
        for space, cells in water.items():
            area = self.plan.spaces[space]
            area.shapes += ("flooded" if cells * 4 >= area.box[2] * area.box[3] * 3 else "pools",)
        self._summary.converted.update({"spaces with columns": len(columns), "spaces with water": len(water)})

    def _add_door(self, cell: Cell, doorways: dict[Cell, list[Doorway]]) -> None:
        """Two doors can share a cell. The one that joins two spaces counts, and a stair beside it is kept too."""
        joined = set()
        for doorway in sorted(doorways[cell], key=lambda each: each.type != _GATE):
            dx, dy = doorway.dir.cell
            near, far = (self._beyond(cell, (dx * sign, dy * sign), doorways) for sign in (-1, 1))
            heading = bearing((0, 0, 0, 0), (dx, dy, 0, 0))
            if near is not None and far is not None:
                if (ends := frozenset((near, far))) not in joined:
                    joined.add(ends)
                    self.plan.join(near, far, self._door(doorway.type), heading)
                    self._behind_gates += [far] if doorway.type == _GATE else []
                if doorway.type == _STAIRS:
                    self._add_way_out(cell, _STAIRS, near)
            elif (inside := far if near is None else near) is not None:
                self._add_way_out(
                    cell, doorway.type, inside, heading if near is None else bearing((dx, dy, 0, 0), (0, 0, 0, 0))
                )
            else:
                self._summary.warnings.append(f"the door at {cell[0]},{cell[1]} touches no room, and is left out")

    def _beyond(self, cell: Cell, step: Cell, doorways: dict[Cell, list[Doorway]]) -> int | None:
        """The space on one side of a door, looking through another door if one stands against it."""
        first, second = ((cell[0] + step[0] * times, cell[1] + step[1] * times) for times in (1, 2))
        return self._spaces.get(second if first in doorways and first not in self._spaces else first)

    def _add_way_out(self, cell: Cell, type: int, inside: int, inward: str = "up") -> None:
        use = "stairs" if type == _STAIRS else "back_doors" if self._ways_in else "entrances"
        space = self.plan.add(Area((*cell, 1, 1), use))
        self._ways_in += [] if type == _STAIRS else [space]
        door = Door() if type in (_ENTRANCE, _STAIRS) or use == "entrances" else self._door(type)
        self.plan.join(space, inside, door, "up" if type == _STAIRS else inward)

    def _guess_entrance(self) -> int:
        self._summary.guessed["the entrance, since the map has none"] += 1
        x, y = self.plan.spaces[0].box[:2]
        self._add_way_out((x, y - 1), _ENTRANCE, 0, "south")
        return self._ways_in[0]

    def _door(self, type: int) -> Door:
        looks = content.data("importing")["watabou_doors"]
        if str(type) not in looks:
            self._summary.guessed[f"doors of the unknown type {type}, made plain doors"] += 1
        # Taken in turn, so that the doors of one room have different names.
        options = looks.get(str(type), looks["1"])
        self._doors_made[type] += 1
        exit = self._draft.filled(options[self._doors_made[type] % len(options)])
        return Door(exit, note="gate" if type == _GATE else "")

    def _nearest(self, cell: Cell) -> int:
        if cell not in self._spaces:
            rooms = dict.fromkeys(self._spaces.values())
            return min(rooms, key=lambda space: math.dist(self.plan.spaces[space].box[:2], cell))
        return self._spaces[cell]
