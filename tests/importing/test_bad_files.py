import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from solo.errors import InputError
from solo.scenario import checking, reading

IMPORT = ("import", "in.dat", "-o", "out.toml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"rects": [{"x": 1, "y"', "cut short"),
        (b'{"rects": [1,, 2], "doors": []}', "not valid"),
        (b'```json\n{"cells": [\n1,\n2,\n3,\n4,\n5]}\n```', "remove Markdown's fence"),
        (b'// mine\n{"rects": []}', "cannot have comments"),
        (b'{"rects": [1, 2,\n]}', "comma after the last item"),
        (b'{"rects": [],\n"title": "\\ud83d\\ude00 \\ud83d"}', "half of an emoji, at line 2"),
        (b'{"rects": [], "title": "\\\\\\uDE00"}', "half of an emoji"),
        (b'{"pets": "\\ud83d\\ude00 \\\\ud83d"}', "unknown format"),
        (b'{"pets": ["eel"]}', "unknown format"),
        (b'{"rects": [{"x": 1}], "doors": []}', "$.rects[0]"),
        (b"<html>\n<p>Hello</p>\n</html>", "format is unknown"),
        (b'title = "Mine"\n[rooms.hall]\n', "format is unknown"),
        (b"\x89PNG\r\n\x1a\n\x00", "not UTF-8"),
        (b'1-2,"Fog\n3,Hail\n', "cut short"),
        (b"Fog\n" * 50_000 + b"Hail", "50,000 rows"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault_and_writes_nothing(solo, tmp_path, content, cause):
    (tmp_path / "in.dat").write_bytes(content)
    assert cause in solo(*IMPORT, status=1).stderr
    assert not (tmp_path / "out.toml").exists()


def test_the_command_writes_a_scenario_and_will_not_overwrite_it(solo, tmp_path, watabou):
    (tmp_path / "in.dat").write_bytes(json.dumps(watabou()).encode("utf-8-sig"))
    assert json.loads(solo(*IMPORT, "--json").stdout)["converted"]["rooms"] == 4
    assert reading.load(tmp_path / "out.toml").title == "Tomb of the Tin Duchess"
    assert "--force" in solo(*IMPORT, status=1).stderr
    solo(*IMPORT, "--force")


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from slots(value)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.booleans(), st.integers(0, 10_000), st.none() | st.integers(-9, 9) | st.text(max_size=12) | st.just([]))
def test_a_damaged_export_is_refused_or_sound(imported, watabou, donjon, is_donjon, place, value):
    detail = {"monster": ["2 x Eel (cr 1)", "--", "Treasure: 4 gp"], "trap": ["Pit Trap"], "room_features": "A mop"}
    export = donjon(detail=detail) if is_donjon else watabou(("gate", "A gate with a keyhole to the east."))
    every = list(slots(export))
    node, key = every[place % len(every)]
    node[key] = value
    try:
        scenario = imported(export).scenario
    except InputError:
        return
    assert not [problem for problem in checking.problems(scenario) if problem.severity == "error"]
