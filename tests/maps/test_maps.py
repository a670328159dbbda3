import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import Play
from wcwidth import wcswidth

from solo import content
from solo.model.convert import read_strictly
from solo.model.scenario import Scenario
from solo.narration.maps.canvas import as_text
from solo.narration.maps.chart import COMPASS, chart_of, open_chart, whole_chart
from solo.narration.maps.explored import explored_rooms
from solo.narration.maps.layout import layout
from solo.narration.maps.prose import prose_map
from solo.narration.maps.region import HexChart, hex_map, hex_svg
from solo.narration.maps.routes import Box, Router
from solo.narration.maps.svg import level_maps, svg_map
from solo.narration.maps.text import printed_map, text_map
from solo.rules.world import World

quick = settings(max_examples=30)


def world_of(**rooms):
    return World(read_strictly(Scenario, {"title": "T", "rooms": rooms}))


def explored(world, *ids):
    ways = [way for id in ids for way in world.ways[id].values() if not way.exit.secret]
    return chart_of([world.places[id] for id in ids], ways, lambda way: "door" if way.door else "")


@st.composite
def dungeons(draw):
    ids = [f"r{n}" for n in range(draw(st.integers(1, 14)))]
    exit = st.fixed_dictionaries(
        {"to": st.sampled_from(ids)}, optional={"door": st.just("door"), "one_way": st.booleans()}
    )
    directions = st.sampled_from([*COMPASS, "up", "down", "in", "north-2", "through-the-mirror"])
    room = {
        "exits": st.dictionaries(directions, exit, max_size=3),
        "name": st.sampled_from(["Hall", "地下の広間", "The Long Gallery of the Nine Sleeping Kings", "<b>&\x1b[2J"]),
    }
    if draw(st.booleans()):
        room["position"] = st.lists(st.integers(-9, 9), min_size=2, max_size=4)
    return world_of(**{id: draw(st.fixed_dictionaries(room)) for id in ids})


def test_doors_stairs_and_unexplored_ways_are_drawn():
    world = world_of(
        hall={"exits": {"east": {"to": "den", "door": "oak door"}, "north": "far", "down": "pit"}},
        den={},
        far={},
        pit={},
    )
    assert as_text(text_map(explored(world, "hall", "den"), "hall", 60, 20)).splitlines() == [
        "      ?",
        "      │",
        "┌───────────┐     ┌─────┐",
        "│ @ Hall ↓? │─+───│ Den │",
        "└───────────┘     └─────┘",
        "Hall: down, unexplored.",
        "",
        "@ you   + door   ? unexplored   ↓ down",
    ]


def test_a_loop_with_unequal_sides_closes_squarely():
    world = world_of(
        a={"exits": {"east": "b", "north": "c"}},
        b={"exits": {"north": "e"}},
        c={"exits": {"east": "d"}},
        d={"exits": {"east": "e"}},
        e={},
    )
    assert layout(whole_chart(world)) == {0: {"a": (0, 1), "b": (2, 1), "c": (0, 0), "d": (1, 0), "e": (2, 0)}}


def test_positions_outrank_directions_and_stated_depth_outranks_stairs():
    world = world_of(
        a={"position": [9, 0], "exits": {"in": "b", "down": "c"}},
        b={"position": [2, 0]},
        c={"position": [0, 0], "depth": 4},
    )
    assert layout(whole_chart(world)) == {0: {"a": (1, 0), "b": (0, 0)}, 4: {"c": (0, 0)}}


@pytest.mark.parametrize("positions", [{}, {"a": [0, 0], "b": [8, 0], "secret": [4, 0]}])
def test_a_secret_room_leaves_no_trace(positions):
    def room(id, **exits):
        return {"exits": exits, "position": positions.get(id, [])}

    plain = world_of(a=room("a", east="b"), b=room("b"))
    sly = world_of(a=room("a", east="b", north={"to": "secret", "secret": 12}), secret=room("secret"), b=room("b"))
    assert text_map(explored(sly, "a", "b"), "a", 80, 24) == text_map(explored(plain, "a", "b"), "a", 80, 24)
    assert prose_map(explored(sly, "a", "b"), "a") == prose_map(explored(plain, "a", "b"), "a")
    assert level_maps(open_chart(sly), keyed=False) == level_maps(open_chart(plain), keyed=False)


def test_prose_starts_where_the_party_is():
    world = world_of(hall={"exits": {"east": {"to": "den", "door": "oak door"}}}, den={"exits": {"up": "x"}}, x={})
    assert prose_map(explored(world, "hall", "den"), "den") == [
        "Den, where you are: west (oak door) to Hall; up, unexplored.",
        "Hall: east (oak door) to Den.",
    ]


@quick
@given(dungeons(), st.sampled_from([(40, 12), (60, 20), (80, 24), (140, 50)]))
def test_any_dungeon_fits_the_window_and_shows_the_party(world, window):
    lines = as_text(text_map(whole_chart(world), "r0", *window)).splitlines()
    assert len(lines) <= window[1]
    assert all(0 <= wcswidth(line) <= window[0] for line in lines)
    assert any(re.search(r"[\[│] *@", line) for line in lines)


@quick
@given(dungeons())
def test_passages_join_their_own_rooms_and_pass_through_none(world):
    chart = whole_chart(world)
    levels = layout(chart)
    assert sorted(id for cells in levels.values() for id in cells) == sorted(chart.rooms)
    for cells in levels.values():
        assert len(set(cells.values())) == len(cells)
        boxes = {id: Box(x * 12, y * 6, 7, 3) for id, (x, y) in cells.items()}
        routes, _ = Router(boxes).routes(link for link in chart.links if link.room in boxes and link.to in boxes)
        for link, points in routes:
            assert boxes[link.room].holds(*points[0]) and boxes[link.to].holds(*points[-1])
            assert not any(box.holds(*point) for point in points[1:-1] for box in boxes.values())


@quick
@given(dungeons())
def test_any_dungeon_is_well_formed_svg_with_every_room(world):
    drawing = ElementTree.fromstring(f"<all>{svg_map(world)}</all>")
    assert len(drawing.findall(".//{*}title")) == len(world.scenario.rooms)
    assert as_text(printed_map(whole_chart(world), keyed=True))


def test_a_name_keeps_the_joiners_that_spell_it():
    name = "کتاب\u200cخانه"
    assert name in as_text(text_map(whole_chart(world_of(a={"name": name})), "a", 60, 20))


def test_shades_tint_rooms_and_notes_become_tooltips():
    drawing = ElementTree.fromstring(svg_map(world_of(a={"exits": {"east": "b"}}, b={}), {"b": 1}, {"b": "<3 deaths"}))
    rooms = [(room[0].text, float(room[1].get("fill-opacity"))) for room in drawing.findall("{*}g")]
    assert rooms == [("A", 0), ("B: <3 deaths", 0.8)]


def test_a_vast_dungeon_is_cropped_around_the_party():
    rooms = {f"r{n}": {"exits": {}} for n in range(2000)}
    for n in range(1950):
        rooms[f"r{n}"]["exits"] = {"south": f"r{n + 50}"} | ({"east": f"r{n + 1}"} if (n + 1) % 50 else {})
    drawn = as_text(text_map(whole_chart(world_of(**rooms)), "r1025", 80, 24))
    assert "@ R1025" in drawn and "R1024" in drawn and "R975" in drawn and "R0" not in drawn


def test_a_tangled_level_shows_every_room_and_trails_off_the_passages_that_it_cannot_follow():
    ways = {n: {"north": f"r{(n * 7 + 3) % 36}", "east": f"r{(n * 11 + 5) % 36}"} for n in range(36)}
    exits = {n: {way: {"to": to, "one_way": True} for way, to in each.items()} for n, each in ways.items()}
    world = world_of(**{f"r{n}": {"position": [n % 6, n // 6], "exits": exits[n]} for n in range(36)})
    drawn = as_text(text_map(whole_chart(world), "r14", 100, 40))
    assert all(f"R{n} " in drawn for n in range(36))
    assert "… more" in drawn and "?" not in drawn


def test_hexes_interlock_and_only_known_ones_show():
    forest, hills = content.TERRAINS["forest"], content.TERRAINS["hills"]
    chart = HexChart({(1, 1): forest, (2, 1): hills, (1, 2): forest}, {(2, 1): "Mill <&>"})
    assert as_text(hex_map(chart, (1, 2), 60, 20)).splitlines()[:5] == [
        " / \\ / \\",
        f"|{forest.symbol * 3}|(A)|",
        " \\ / \\ /",
        "  | @ |",
        "   \\ /",
    ]
    assert len(ElementTree.fromstring(hex_svg(chart)).findall("{*}polygon")) == 3


def test_a_wide_region_is_cropped_around_the_party():
    chart = HexChart({(x, y): content.TERRAINS["moor"] for x in range(1, 60) for y in range(1, 60)}, {})
    lines = as_text(hex_map(chart, (40, 41), 60, 20)).splitlines()
    assert len(lines) <= 20 and max(map(len, lines)) <= 60 and any("| @ |" in line for line in lines)


def test_a_long_game_charts_only_the_nearest_rooms_and_calls_none_of_the_rest_unexplored():
    rooms = "".join(f'[rooms.r{n}]\nlight = "bright"\nexits.east = "r{n + 1}"\n' for n in range(6))
    play = Play(f'{rooms}[rooms.r6]\nlight = "bright"')
    play(*["east"] * 6)
    chart = explored_rooms(play.game, most=3)
    assert list(chart.rooms) == ["r4", "r5", "r6"] and not any(link.unexplored for link in chart.links)
    assert "…" in as_text(text_map(chart, "r6", 80, 24))
    play("go to r0", "leave the dungeon")
    assert play.game.mode == "recuperation" and list(explored_rooms(play.game, most=2).rooms) == ["r0", "r1"]
