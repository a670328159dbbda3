import json

import pytest

from solo.scenario.importing import import_text

STEPS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


@pytest.fixture
def imported():
    return lambda document: import_text(json.dumps(document), "made-up.json")


@pytest.fixture
def watabou():
    """Hall, then a bent corridor to a gate room and the end room. A secret closet lies west of the hall."""

    def export(*notes, story="The cellar was shut up long ago.", **changes):
        doors = [(0, 0, "north", 3), (0, -4, "north", 1), (1, -6, "east", 0), (5, -6, "east", 5), (-2, -2, "west", 6)]
        rects = [(-1, -3, 3, 3), (0, -6, 1, 2), (2, -7, 3, 3), (6, -7, 4, 4), (-5, -3, 3, 3)]
        rects += [(x, y, 1, 1) for x, y, *_ in doors]
        centres = {"hall": (0.5, -1.5), "gate": (3.5, -5.5), "end": (8, -5), "closet": (-3.5, -1.5)}
        return {
            "version": "1.2.5",
            "title": "Tomb of the Tin Duchess",
            "story": story,
            "rects": [dict(zip("xywh", rect, strict=True)) for rect in rects],
            "doors": [
                {"x": x, "y": y, "dir": dict(zip("xy", STEPS[way], strict=True)), "type": type}
                for x, y, way, type in doors
            ],
            "notes": [{"text": text, "pos": dict(zip("xy", centres[room], strict=True))} for room, text in notes],
            "columns": [],
            "water": [],
        } | changes

    return export


@pytest.fixture
def donjon():
    """An export drawn as text: digits are rooms, dots corridor, and + a door."""

    def export(drawing="111+...+222\n111     222", door=None, detail=None, bleed=0, **changes):
        marks = {(x, y): mark for y, row in enumerate(drawing.splitlines()) for x, mark in enumerate(row)}
        width, height = (max(cell[axis] for cell in marks) + 1 + 2 * bleed for axis in (0, 1))
        cells = [[0] * width for _ in range(height)]
        for (x, y), mark in marks.items():
            cells[y + bleed][x + bleed] = 2 | int(mark) << 6 if mark.isdigit() else 4 * (mark in ".+")
        rooms = [None]
        for id in sorted(set(filter(str.isdigit, drawing))):
            own = [cell for cell, mark in marks.items() if mark == id]
            xs, ys = zip(*own, strict=True)
            room = {"id": id, "west": min(xs), "east": max(xs), "north": min(ys), "south": max(ys), "doors": {}}
            for way, (dx, dy) in STEPS.items():
                for x, y in own:
                    if marks.get((x + dx, y + dy)) == "+":
                        sort = door if door and id == "1" else {"type": "arch", "desc": "Archway"}
                        room["doors"].setdefault(way, []).append({"col": x + dx, "row": y + dy, **sort})
            rooms.append(room | ({"contents": {"detail": detail}} if detail and id == "1" else {}))
        settings = {"name": "The Damp Annexe", "level": "3", "n_pc": "4", "bleed": bleed}
        return {"cells": cells, "rooms": rooms, "settings": settings} | changes

    return export
