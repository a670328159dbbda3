"""The map of a game in progress: only what the party knows."""

from solo.gm import features, scope
from solo.gm.wild import land
from solo.model import hexes
from solo.model.ways import Way
from solo.narration.maps.canvas import Row
from solo.narration.maps.chart import Chart, Mark, chart_of
from solo.narration.maps.prose import prose_map
from solo.narration.maps.region import HexChart, hex_chart, hex_map
from solo.narration.maps.text import text_map
from solo.rules.game import Game

_MOST_DRAWN = 150  # more than any window holds, so that a map costs no more as a long game goes on
_NO_MAP = "You have mapped nothing yet."


def drawn_map(game: Game, width: int, height: int) -> list[Row]:
    if here := land.here(game):
        return hex_map(explored_hexes(game), here, width, height) or [[(_NO_MAP, "key")]]
    return text_map(explored_rooms(game, _MOST_DRAWN), game.state.room, width, height) or [[(_NO_MAP, "key")]]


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


def _nearest(game: Game, most: int) -> set[str]:
    """The visited places that are the fewest steps from the party."""
    order, seen = [game.state.room], {game.state.room}
    for id in order:
        for way in scope.known_ways(game, id):
            if way.to in game.state.visited and way.to not in seen and len(seen) < most:
                seen.add(way.to)
                order.append(way.to)
    return seen


def explored_rooms(game: Game, most: int | None = None) -> Chart:
    rooms = [room for room in scope.known_rooms(game) if room.mode == "dark"]
    if most and len(rooms) > most:
        near = _nearest(game, most)
        rooms = [room for room in rooms if room.id in near]

    def mark(way: Way) -> Mark:
        if features.rubble(game, way):
            return "blocked"
        return "" if not way.door else "locked" if features.is_locked(game, way) else "door"

    inside = {room.id for room in rooms}
    ways = (way for room in rooms for way in scope.known_ways(game, room.id))
    # A way out to a town that the party knows is neither a passage nor unexplored.
    chart = chart_of(rooms, (way for way in ways if way.to in inside or way.to not in game.state.visited), mark)
    sites = chart.parts() if game.world.scenario.region else []
    return next((site for site in sites if game.state.room in site.rooms), chart)
