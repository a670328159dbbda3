"""The lie of the land: where places are, which of them the party knows, and how long the way is."""

from functools import lru_cache, partial

from solo import content
from solo.model import hexes
from solo.model.hexes import Hex
from solo.model.places import Room, Site, Terrain
from solo.rules.country import CAMP, hex_id, miles
from solo.rules.game import Game
from solo.rules.stats import WALKING_SPEED

ROUND_HOURS = 8
MOST_ROUTES_KEPT = 1000

figures = partial(content.data, "wild")


def weather(game: Game) -> int:
    return game.state.journey.weather or (region.weather if (region := game.world.scenario.region) else 1)


def weather_is(game: Game, effect: str) -> bool:
    """Whether it is bad enough to make travel difficult, slow or impossible."""
    least: int = figures()["weather"][effect]
    return weather(game) >= least


def weather_name(game: Game) -> str:
    return str(figures()["weather"]["names"][weather(game) - 1])


def hex_of(game: Game, place: Room) -> Hex | None:
    """Where a place is, if it is on the map."""
    return game.world.country.hex_of.get(place.id)


def here(game: Game) -> Hex | None:
    return game.world.country.hex_of.get(game.state.room)


def terrain(game: Game, hex: Hex | None) -> Terrain:
    return game.world.country.land[hex] if hex else Terrain()


def open_country(game: Game, hex: Hex) -> Room:
    return game.world.places[hex_id(hex)]


def is_open_country(game: Game, place: Room) -> bool:
    return place.id in game.world.country.open


def sites(game: Game) -> list[Site]:
    return game.world.country.sites


def is_known(game: Game, site: Site) -> bool:
    return site.id in game.state.visited or game.state.found.get(site.id, site.known and not site.hidden)


def known_places(game: Game) -> list[Room]:
    """The towns and sites that the party could set out for, nearest first."""
    return [
        place
        for place in game.world.country.nearest_first[here(game)]
        if place.id in game.state.visited or (is_known(game, place) if type(place) is Site else place is not CAMP)
    ]


def known_place_at(game: Game, hex: Hex) -> Room:
    """Or its open country, if the party knows of none there."""
    for place in known_places(game) if hex in game.world.country.settled else ():
        if hex_of(game, place) == hex:
            return place
    return open_country(game, hex)


def other_places(game: Game) -> list[Room]:
    return [place for place in known_places(game) if place.id != game.state.room]


def miles_to(game: Game, place: Room) -> int:
    return miles(here(game), hex_of(game, place))


def doorstep(game: Game, entrance: str) -> Room:
    """The place outside an entrance: its site, or wherever its own exit leads, or else a plain camp."""
    if site := game.world.country.doorsteps.get(entrance):
        return site
    beyond = (game.world.places[way.to] for way in game.ways(entrance).values())
    return next((place for place in beyond if place.mode != "dark"), CAMP)


def entrance_at(game: Game, place: Room) -> str:
    """The dungeon entrance whose doorstep this is, the last used first; or ""."""
    if isinstance(place, Site) and place.leads_to:
        return place.leads_to
    entrances, visited = game.world.entrances, game.state.visited
    if (last := game.state.journey.entrance) and doorstep(game, last).id == place.id:
        return last
    for id in entrances:  # any but the first has to be found from the inside
        if (id in visited or id == entrances[0]) and doorstep(game, id).id == place.id:
            return id
    return ""


def is_passable(game: Game, hex: Hex) -> bool:
    land = game.world.country.land.get(hex)
    return land is not None and not land.impassable


def hours_to_enter(game: Game, hex: Hex) -> int | None:
    """None for a hex that is impassable or off the map. Difficult ground and difficult weather do not stack."""
    if not is_passable(game, hex):
        return None
    hours: int = figures()["hours_a_hex"]
    if weather_is(game, "difficult"):  # as slow weather always is
        return hours * 2 * (1 + weather_is(game, "slow"))
    return hours * 2 if terrain(game, hex).difficult else hours


def marching_hours(game: Game, hex: Hex) -> int:
    """The same at the pace of the slowest member. An island town is reached by boat, in a round."""
    hours = hours_to_enter(game, hex) or ROUND_HOURS
    for member in game.party:
        if member.stats.speed < WALKING_SPEED and (member.sheet or member is game.hero):
            return hours * 3 // 2
    return hours


def route(game: Game, end: Hex) -> list[Hex] | None:
    start, found = here(game), game.world.country.routes
    assert start
    if (key := (start, end, weather_is(game, "difficult"), weather_is(game, "slow"))) not in found:
        if len(found) > MOST_ROUTES_KEPT:
            found.clear()
        found[key] = hexes.route(start, end, lambda hex: 1 if hex == end else hours_to_enter(game, hex))
    return found[key]


def can_reach(game: Game, end: Hex) -> bool:
    """Whether `route` would find a way, without the search: every choice of destination asks this each turn."""
    start, landmass = here(game), game.world.country.landmasses.get
    assert start
    if landmass(start, start) == landmass(end, end):
        return True
    ours, theirs = ({landmass(hex), *map(landmass, hexes.neighbours(hex).values())} for hex in (start, end))
    return hexes.distance(start, end) <= 1 or bool(ours & theirs - {None})


def look_around(game: Game, hex: Hex) -> None:
    """Stand in a hex: map its neighbours, and come upon whatever is in plain sight in it."""
    journey = game.state.journey
    journey.trodden.add(hex)
    journey.seen |= game.world.country.in_sight[hex]
    if hex in game.world.country.site_hexes:
        spot(game, hex, 0)


def spot(game: Game, centre: Hex, reach: int, total: int = 0) -> bool:
    """Find the sites in plain sight within `reach`, and those in the centre whose difficulty `total` meets."""
    found = False
    for site in sites(game):
        if site.id not in game.state.found and not is_known(game, site) and (hex := hex_of(game, site)):
            far = hexes.distance(centre, hex)
            if far <= reach if not site.hidden else site.hidden is not True and not far and total >= site.hidden:
                learn_of(game, site, "seen")
                found = True
    return found


def learn_of(game: Game, site: Site, how: str) -> None:
    game.state.found[site.id] = True
    game.emit("site_found", how=how, place=whereabouts(game, site))


def whereabouts(game: Game, place: Room) -> str:
    """A place's name, with how far off it lies."""
    hex_of = game.world.country.hex_of.get
    return place.name + _how_far(hex_of(game.state.room), hex_of(place.id))


@lru_cache(maxsize=4096)
def _how_far(start: Hex | None, end: Hex | None) -> str:
    if not (start and end):
        return ""
    return f" ({miles(start, end)} miles {hexes.bearing(start, end)})" if start != end else " (close by)"
