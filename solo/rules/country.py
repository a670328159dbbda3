"""The world under the sky, indexed. Ageing never changes it."""

from functools import cached_property, partial

from msgspec import structs

from solo import content
from solo.model import hexes
from solo.model.caching import Memo
from solo.model.hexes import Hex
from solo.model.places import Room, Site, Terrain, Town
from solo.model.scenario import Scenario
from solo.rules.kinds import named

CAMP = Town(
    id="#camp",
    name="Camp",
    text="A ring of stones and a small fire, out of sight of the way in. A pedlar's track passes close by.",
)


def hex_id(hex: Hex) -> str:
    """The id of the place that is a hex's open country."""
    return f"#{hex[0]},{hex[1]}"


def titled(places: dict[str, Room]) -> dict[str, Room]:
    """The places, with any that has no name called after its id."""
    return {
        id: place if place.name else structs.replace(place, name=id.replace("-", " ").title())
        for id, place in places.items()
    }


def miles(start: Hex | None, end: Hex | None) -> int:
    """A place that is not on the map is no distance from anywhere."""
    return hexes.distance(start, end) * hexes.MILES if start and end else 0


def _nearest_first(places: list[Room], hex_of: dict[str, Hex], start: Hex | None) -> list[Room]:
    return sorted(places, key=lambda place: miles(start, hex_of.get(place.id)))


def _sides(land: dict[Hex, Terrain], centre: Hex) -> list[str]:
    """Each kind of country round a hex, with where it lies: "marsh east, southeast"."""
    sides: dict[str, list[str]] = {}
    for direction, hex in hexes.neighbours(centre).items():
        if hex in land:
            sides.setdefault(land[hex].name, []).append(direction)
    return [f"{name} {', '.join(directions)}" for name, directions in sides.items()]


class Country:
    def __init__(self, scenario: Scenario) -> None:
        region = scenario.region
        self.terrains = content.TERRAINS.extended(named(region.terrains if region else {}))
        self.hexes = hexes.hexes_of(region.map) if region else {}
        self.land = {hex: self.terrains.get(word) or Terrain() for hex, word in self.hexes.items()}
        self.places = titled({**scenario.towns, **(region.sites if region else {}), CAMP.id: CAMP})
        self.sites = [place for place in self.places.values() if isinstance(place, Site)]
        for hex, land in self.land.items():
            self.places[hex_id(hex)] = Site(id=hex_id(hex), name=land.name.title(), text=land.text, hex=hex)
        on_the_map = self.hexes.keys()
        self.open = frozenset(map(hex_id, self.land))
        self.hex_of: dict[str, Hex] = {
            id: hex
            for id, place in self.places.items()
            if isinstance(place, Site | Town) and place.hex[1:] and (hex := (place.hex[0], place.hex[1])) in self.hexes
        }
        self.in_sight = Memo[Hex, set[Hex]](lambda hex: {hex, *hexes.neighbours(hex).values()} & on_the_map)
        self.sides = Memo[Hex, list[str]](partial(_sides, self.land))
        self.site_hexes = {self.hex_of.get(site.id) for site in self.sites}
        self.doorsteps = {site.leads_to: site for site in reversed(self.sites)}
        destinations = [*(self.places[id] for id in scenario.towns), *self.sites, CAMP]
        self.settled = {self.hex_of.get(place.id) for place in destinations}  # the hexes that have a town or site
        self.nearest_first = Memo[Hex | None, list[Room]](partial(_nearest_first, destinations, self.hex_of))
        self.routes: dict[object, list[Hex] | None] = {}  # gm.wild.land keeps those that it has found

    @cached_property
    def watered(self) -> set[Hex]:
        """The hexes that have water in any weather."""
        watering = content.data("wild")["watering"]
        shores = (hexes.neighbours(hex).values() for hex, word in self.hexes.items() if word == "lake")
        return {hex for hex, word in self.hexes.items() if word in watering}.union(*shores)

    @cached_property
    def landmasses(self) -> dict[Hex, Hex]:
        """For each passable hex, the first hex of the land that it is joined to."""
        passable = {hex: 1 for hex, land in self.land.items() if not land.impassable}
        landmass: dict[Hex, Hex] = {}
        for first in passable:
            if first not in landmass:
                landmass |= {hex: first for hex, _ in hexes.spread(first, passable.get)}
        return landmass
