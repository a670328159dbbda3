"""The lie of the land: where places are, which of them the party knows, and how long the way is."""

from functools import lru_cache
from typing import Any

from solo import content
from solo.model import hexes
from solo.model.hexes import Hex
from solo.model.places import Room, Site, Terrain, Town
from solo.rules.game import Game
from solo.rules.world import CAMP, hex_id

ROUND_HOURS = 8
USUAL_SPEED = 60


def figures() -> dict[str, Any]:
    return content.data("wild")


def weather(game: Game) -> int:
    region = game.world.scenario.region
    return game.state.journey.weather or (region.weather if region else 1)


def weather_is(game: Game, effect: str) -> bool:
    """Whether it is bad enough to make travel difficult, slow or impossible."""
    return bool(weather(game) >= figures()["weather"][effect])


def weather_name(game: Game) -> str:
    return str(figures()["weather"]["names"][weather(game) - 1])


def hex_of(game: Game, place: Room) -> Hex | None:
    """Where a place is, if it is on the map."""
    hex = (place.hex[0], place.hex[1]) if isinstance(place, (Site, Town)) and len(place.hex) > 1 else None
    return hex if hex in game.world.hexes else None


def here(game: Game) -> Hex | None:
    return hex_of(game, game.room)


def terrain(game: Game, hex: Hex | None) -> Terrain:
    return (game.world.terrains.get(game.world.hexes[hex]) if hex else None) or Terrain()


def open_country(game: Game, hex: Hex) -> Room:
    return game.world.places[hex_id(hex)]


def is_open_country(game: Game, place: Room) -> bool:
    return (hex := hex_of(game, place)) is not None and place.id == hex_id(hex)


def sites(game: Game) -> list[Site]:
    region = game.world.scenario.region
    places = (game.world.places[id] for id in (region.sites if region else ()))
    return [place for place in places if isinstance(place, Site)]


def is_known(game: Game, site: Site) -> bool:
    return site.id in game.state.visited or game.state.found.get(site.id, site.known and not site.hidden)


def known_places(game: Game) -> list[Room]:
    """The towns and sites that the party could set out for, nearest first."""
    places = [game.world.places[id] for id in game.world.scenario.towns]
    places += [site for site in sites(game) if is_known(game, site)]
    if CAMP.id in game.state.visited:
        places.append(CAMP)
    return sorted(places, key=lambda place: miles_to(game, place))


def miles_to(game: Game, place: Room) -> int:
    start, end = here(game), hex_of(game, place)
    return hexes.distance(start, end) * hexes.MILES if start and end else 0


def doorstep(game: Game, entrance: str) -> Room:
    """The place outside an entrance: its site, or wherever its own exit leads, or else a plain camp."""
    beyond = (game.world.places[way.to] for way in game.ways(entrance).values())
    outside = (*(site for site in sites(game) if site.leads_to == entrance), *(p for p in beyond if p.mode != "dark"))
    return next(iter(outside), CAMP)


def entrance_at(game: Game, place: Room) -> str:
    """The dungeon entrance whose doorstep this is, the last used first; or ""."""
    if isinstance(place, Site) and place.leads_to:
        return place.leads_to
    last = game.state.journey.entrance
    # Any entrance but the first has to be found from the inside.
    known = (id for id in game.world.entrances if id in game.state.visited or id == game.world.entrances[0])
    return next((id for id in (last, *known) if id and doorstep(game, id).id == place.id), "")


def hours_to_enter(game: Game, hex: Hex) -> int | None:
    """None for a hex that is impassable or off the map. Difficult ground and difficult weather do not stack."""
    if hex not in game.world.hexes or (land := terrain(game, hex)).impassable:
        return None
    hours: int = figures()["hours_a_hex"]
    return hours * (2 if land.difficult or weather_is(game, "difficult") else 1) * (1 + weather_is(game, "slow"))


def marching_hours(game: Game, hex: Hex) -> int:
    """The same at the pace of the slowest member. An island town is reached by boat, in a round."""
    slowest = min(member.stats.speed for member in game.party if member.sheet or member is game.hero)
    hours = hours_to_enter(game, hex) or ROUND_HOURS
    return hours if slowest >= USUAL_SPEED else hours * 3 // 2


def route(game: Game, end: Hex) -> list[Hex] | None:
    start = here(game)
    assert start
    return hexes.route(start, end, lambda hex: 1 if hex == end else hours_to_enter(game, hex))


def can_reach(game: Game, end: Hex) -> bool:
    """Whether `route` would find a way, without the search: every choice of destination asks this each turn."""
    start, world = here(game), game.world
    assert start and world.scenario.region
    barriers = tuple(word for word in dict.fromkeys(world.hexes.values()) if _is_barrier(game, word))
    landmass = _landmasses(world.scenario.region.map, barriers)
    shores = [{landmass.get(hex) for hex in (each, *hexes.neighbours(each).values())} for each in (start, end)]
    return hexes.distance(start, end) <= 1 or bool(shores[0] & shores[1] - {None})


def _is_barrier(game: Game, word: str) -> bool:
    return word in game.world.terrains and game.world.terrains[word].impassable


@lru_cache(maxsize=8)
def _landmasses(rows: tuple[str, ...], barriers: tuple[str, ...]) -> dict[Hex, Hex]:
    """For each passable hex, the first hex of the land that it is joined to."""
    passable = {hex: 1 for hex, word in hexes.hexes_of(rows).items() if word not in barriers}
    landmass: dict[Hex, Hex] = {}
    for first in passable:
        if first not in landmass:
            landmass |= {hex: first for hex, _ in hexes.spread(first, passable.get)}
    return landmass


def look_around(game: Game, hex: Hex) -> None:
    """Stand in a hex: map its neighbours, and come upon whatever is in plain sight in it."""
    journey = game.state.journey
    journey.trodden.add(hex)
    journey.seen.update(each for each in (hex, *hexes.neighbours(hex).values()) if each in game.world.hexes)
    spot(game, hex, 0)


def spot(game: Game, centre: Hex, reach: int, total: int = 0) -> bool:
    """Find the sites in plain sight within `reach`, and those in the centre whose difficulty `total` meets."""
    found = False
    for site in sites(game):
        if (hex := hex_of(game, site)) and site.id not in game.state.found and not is_known(game, site):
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
    start, end = here(game), hex_of(game, place)
    if not (start and end):
        return place.name
    far = f"{miles_to(game, place)} miles {hexes.bearing(start, end)}" if start != end else "close by"
    return f"{place.name} ({far})"
