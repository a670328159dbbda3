"""The map of a game in progress: only what the party knows."""

from itertools import islice

from solo.gm import features, scope
from solo.gm.wild import land
from solo.model import hexes
from solo.model.ways import Way
from solo.narration.maps.canvas import Row
from solo.narration.maps.chart import Chart, Mark, chart_of, nearest_first
from solo.narration.maps.prose import prose_map
from solo.narration.maps.region import HexChart, hex_chart, hex_map
from solo.narration.maps.text import text_map
from solo.rules.game import Game

_CELLS_A_ROOM = 30  # no scale packs them tighter, so a map costs no more as a long game goes on
_MOST_DRAWN = 120
_NO_MAP = "You have mapped nothing yet."


def drawn_map(game: Game, width: int, height: int) -> list[Row]:
    if here := land.here(game):
        return hex_map(explored_hexes(game), here, width, height) or [[(_NO_MAP, "key")]]
    most = min(max(width * height // _CELLS_A_ROOM, 1), _MOST_DRAWN)
    return text_map(explored_rooms(game, most), game.state.room, width, height) or [[(_NO_MAP, "key")]]


def spoken_map(game: Game) -> list[str]:
    if not (here := land.here(game)):
        return prose_map(explored_rooms(game), game.state.room) or [_NO_MAP]
    chart = explored_hexes(game)
    around = [
        f"{way}, {chart.terrain[hex].name}" for way, hex in hexes.neighbours(here).items() if hex in chart.terrain
    ]
    places = sorted((hexes.distance(here, hex), hex) for hex in chart.places)
    return [
        f"Around you: {'; '.join(around) or 'nothing that you have mapped'}.",
        *(
            f"{chart.places[hex]}: {f'{far * hexes.MILES} miles {hexes.bearing(here, hex)}' if far else 'here'}."
            for far, hex in places
        ),
    ]


def explored_hexes(game: Game) -> HexChart:
    """The hexes that the party has seen, and the places that it knows of."""
    return hex_chart(game.world, sorted(game.state.journey.seen), [place.id for place in land.known_places(game)])


def explored_rooms(game: Game, most: int | None = None) -> Chart:
    visited, dungeon = game.state.visited, game.world.scenario.rooms
    ids = [id for id in visited if id in dungeon]

    def beside(id: str) -> list[str]:
        return [way.to for way in scope.known_ways(game, id) if way.to in visited]

    if most and len(ids) > most:
        near = set(islice(nearest_first([game.state.room if game.state.room in dungeon else ids[0]], beside), most))
        ids = [id for id in ids if id in near]

    def mark(way: Way) -> Mark:
        if features.rubble(game, way):
            return "blocked"
        return "" if not way.door else "locked" if features.is_locked(game, way) else "door"

    # A way out to a town that the party knows is neither a passage nor unexplored.
    ways = (way for id in ids for way in scope.known_ways(game, id) if way.to in dungeon or way.to not in visited)
    chart = chart_of((game.world.places[id] for id in ids), ways, mark, beyond=visited)
    sites = chart.parts() if game.world.scenario.region else []
    return next((site for site in sites if game.state.room in site.rooms), chart)
