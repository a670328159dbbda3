"""Food and water."""

from solo.gm.wild import land
from solo.model.hexes import Hex
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import conditions, gear, harm
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def eaters(game: Game) -> list[Actor]:
    return [member for member in gear.porters(game) if "exhausted" not in member.stats.perks.immune]


def food(game: Game) -> list[Thing]:
    """Plain food only: a writer's enchanted apple is never eaten unasked."""
    return [
        thing
        for thing in game.carried()
        if "food" in thing.tags and thing.kind and not (thing.power or thing.on or thing.value or thing.ruined)
    ]


def _skins(game: Game) -> list[Thing]:
    return [thing for thing in game.carried() if "vessel" in thing.tags and "drink" in thing.tags]


def water(game: Game) -> int:
    """Days of water for one."""
    full = sum(skin.id not in game.state.empty for skin in _skins(game))
    capacity: int = len(eaters(game)) + full * land.figures()["days_in_a_skin"]
    return max(0, capacity - game.state.journey.drunk)


def days_left(game: Game) -> tuple[int, int]:
    """Whole days of food, and of water, for the party."""
    mouths = max(1, len(eaters(game)))
    return len(food(game)) // mouths, water(game) // mouths


def refill(game: Game) -> None:
    game.state.journey.drunk = 0
    if game.state.empty:
        game.state.empty.difference_update(skin.id for skin in _skins(game))


def has_water(game: Game, hex: Hex) -> bool:
    if hex in game.world.country.watered:
        return True
    return land.weather_is(game, "difficult") and game.world.hexes[hex] not in land.figures()["rainless"]


def draw_water(game: Game, hex: Hex) -> None:
    if (game.state.journey.drunk or game.state.empty) and has_water(game, hex):
        refill(game)


def exhaust(game: Game, member: Actor) -> None:
    if "exhausted" not in member.conditions:
        conditions.impose(game, member, "exhausted", "until cured")


def nourish(game: Game, eater: Actor) -> None:
    """Food that is eaten by choice is the day's meal, and the first of the day does a little good."""
    journey = game.state.journey
    if eater.id in journey.wanting and water(game):
        journey.wanting.remove(eater.id)
    if eater.id not in journey.fed:
        journey.fed.append(eater.id)
        if eater.hp < eater.stats.max_hp:
            harm.heal(game, eater, 1)


def take_meal(game: Game) -> None:
    """A day's food and water. Going without exhausts, and then wastes, though it never takes the last hit point."""
    journey = game.state.journey
    lacking: dict[str, list[Actor]] = {"hungry": [], "thirsty": []}
    mouths, meals, drinks = eaters(game), food(game), water(game)
    for member in mouths:
        if member.id in journey.fed:
            journey.fed.remove(member.id)
        elif meals:
            gear.hand(game, meals.pop(0).id, NOWHERE)
        else:
            lacking["hungry"].append(member)
        if drinks:
            journey.drunk, drinks = journey.drunk + 1, drinks - 1
        else:
            lacking["thirsty"].append(member)
    if not any(lacking.values()):
        game.emit("meal", how="eaten", food=len(meals) // (len(mouths) or 1), water=drinks // (len(mouths) or 1))
    for how, members in lacking.items():
        if members:
            game.emit("meal", how=how, who=members)
    wanting = [member for member in mouths if member in lacking["hungry"] or member in lacking["thirsty"]]
    for member in wanting:
        if member.id in journey.wanting and (lost := min(member.hp - 1, game.state.rolls.die(4))) > 0:
            member.hp -= lost
            game.emit("meal", how="wasting", who=member, amount=lost)
        exhaust(game, member)
    journey.wanting = [member.id for member in wanting]


def gather(game: Game, member: Actor, kind: str, count: int) -> int:
    """Add food to the packs, as far as there is room, and say how much went in."""
    item = game.world.item(kind)
    for taken in range(count):
        if not (porter := gear.with_room(game, item, member)):
            return taken
        gear.create(game, kind, porter.id)
    return count
