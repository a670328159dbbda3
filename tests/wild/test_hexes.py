import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.model import hexes
from solo.model.terms import OPPOSITE

HEXES = st.tuples(st.integers(1, 6), st.integers(1, 6))
GRID = [(column, row) for column in range(1, 7) for row in range(1, 7)]
quick = settings(max_examples=60)


def test_a_map_is_read_by_column_and_row_from_1():
    assert hexes.hexes_of(["Road  forest", "sea, salt_flat"]) == {
        (1, 1): "road", (2, 1): "forest", (1, 2): "sea", (2, 2): "salt-flat",
    }  # fmt: skip


def test_even_rows_sit_half_a_hex_to_the_east():
    assert list(hexes.neighbours((3, 3)).values()) == [(3, 2), (4, 3), (3, 4), (2, 4), (2, 3), (2, 2)]
    assert list(hexes.neighbours((3, 2)).values()) == [(4, 1), (4, 2), (4, 3), (3, 3), (2, 2), (3, 1)]


@quick
@given(HEXES, st.sampled_from(hexes.DIRECTIONS))
def test_a_step_has_its_own_bearing_and_can_be_undone(start, direction):
    end = hexes.neighbour(start, direction)
    assert hexes.bearing(start, end) == direction
    assert hexes.neighbour(end, OPPOSITE[direction]) == start


@pytest.mark.parametrize(("end", "point"), [((3, 1), "north"), ((3, 5), "south"), ((3, 3), ""), ((9, 4), "east")])
def test_bearings_use_all_eight_points(end, point):
    assert hexes.bearing((3, 3), end) == point


@quick
@given(HEXES, HEXES)
def test_distance_is_the_length_of_a_route_over_open_ground(start, end):
    assert hexes.distance(start, end) == len(hexes.route(start, end, lambda _: 1))


@quick
@given(HEXES, HEXES, st.lists(st.sampled_from([1, 1, 2, 5, None]), min_size=36, max_size=36))
def test_a_route_costs_what_networkx_finds(start, end, prices):
    costs = dict(zip(GRID, prices, strict=True))
    graph = networkx.DiGraph()
    graph.add_nodes_from(GRID)
    graph.add_weighted_edges_from(
        (hex, beside, costs[beside]) for hex in GRID for beside in hexes.neighbours(hex).values() if costs.get(beside)
    )
    path = hexes.route(start, end, costs.get)
    cheapest = networkx.single_source_dijkstra_path_length(graph, start).get(end)
    assert (None if path is None else sum(costs[hex] for hex in path)) == cheapest
