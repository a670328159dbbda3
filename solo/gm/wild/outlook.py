"""What the party can tell about the open country, when it asks."""

from solo.gm import words
from solo.gm.wild import duties, encounters, land, supplies, travelling
from solo.model.places import Room
from solo.model.terms import DAY, HOUR
from solo.rules import gear
from solo.rules.game import Game


def weather(game: Game) -> None:
    game.emit("forecast", how="underground" if game.mode == "dark" else land.weather_name(game))


def part_of_day(game: Game) -> str:
    return next(str(name) for name, end in land.figures()["day"].items() if game.state.seconds % DAY < end * HOUR)


def time_of_day(game: Game) -> None:
    (day, hour), part = divmod(game.state.seconds // HOUR, DAY // HOUR), part_of_day(game)
    left = land.figures()["day"]["night" if part == "night" else "evening"] - hour
    game.emit("outlook", how="night" if part == "night" else "daylight", part=part, day=day + 1, hours=left)


def _hours_to(game: Game, place: Room) -> int:
    path = land.route(game, end) if (end := land.hex_of(game, place)) and land.here(game) else None
    return sum(land.marching_hours(game, hex) for hex in path or ())


def bearings(game: Game) -> None:
    places = [land.whereabouts(game, place) for place in land.other_places(game)]
    game.emit("informed", how="bearings" if places else "no_bearings", places=places)


def journey(game: Game, text: str) -> None:
    """The hours of marching to the nearest place that fits the text, or else to each that the party knows."""
    marches = [(place, hours) for place in land.other_places(game) if (hours := _hours_to(game, place))]
    for place, hours in marches:
        if words.mentions(text, *travelling.names_of(game, place)):
            game.emit("informed", how="march", place=land.whereabouts(game, place), hours=hours)
            return
    if marches:
        game.emit("informed", how="marches", places=[f"{place.name}, {hours} hours" for place, hours in marches])
    else:
        bearings(game)


def provisions(game: Game) -> None:
    food, water = supplies.days_left(game)
    game.emit("informed", how="supplies", food=food, water=water)


def water(game: Game) -> None:
    wet = game.mode == "recuperation" or (hex := land.here(game)) and supplies.has_water(game, hex)
    game.emit("informed", how="watered" if wet else "dry")


def ground(game: Game) -> None:
    terrain = land.terrain(game, land.here(game))
    hard = terrain.difficult or land.weather_is(game, "difficult")
    game.emit("outlook", how="hard_going" if hard else "easy_going", land=terrain.name)


def pickings(game: Game) -> None:
    forage = duties.scarcity(game)
    game.emit("outlook", how="pickings", forage=forage, hunt=forage + land.figures()["hunt"])


def shelter(game: Game) -> None:
    game.emit("outlook", how="tent" if gear.tagged(game, "shelter") else "no_tent")


def watch(game: Game) -> None:
    sentry = encounters.watcher(game)
    game.emit("outlook", how="watched" if sentry else "unwatched", who=sentry)


def perils(game: Game) -> None:
    odds = land.figures()["encounter"]
    game.emit("outlook", how="perils", quiet=odds["quiet"], rough=odds["rough"], sides=odds["die"])
