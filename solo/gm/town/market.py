"""What is for sale where the party stands, and at what price."""

from collections.abc import Container

from msgspec import Struct

from solo.gm import scope
from solo.gm.purse import copper
from solo.gm.town.settlement import figures, in_camp
from solo.model.caching import per_record
from solo.model.events import Refusal
from solo.model.places import Town
from solo.model.state import Actor
from solo.model.terms import SILVER_PER_GOLD
from solo.model.things import Thing
from solo.rules import gear
from solo.rules.game import Game


class Ware(Struct, frozen=True):
    thing: Thing
    price: int  # in copper
    unique: bool = False  # a thing that the seller holds, and not a kind of item


@per_record
def shelf_of(thing: Thing) -> str:
    if thing.armor or thing.worn == "shield":
        return "armor"
    if thing.weapon and "tool" not in thing.tags:
        return "weapons"
    if thing.consumed and "fuel" not in thing.tags:
        return "flasks"
    return "supplies" if thing.light or set(figures()["supply_tags"]) & set(thing.tags) else "gear"


def worth(thing: Thing) -> int:
    return copper(thing.value * SILVER_PER_GOLD or thing.price)


def resale(thing: Thing) -> int:
    """Treasure fetches its whole value, and gear half its price."""
    return worth(thing) if thing.value else 0 if thing.ruined else worth(thing) // 2


def _merchants(game: Game) -> list[Actor]:
    return [who for who in scope.creatures_here(game) if who.stats.nature.sells and who.attitude != "hostile"]


def is_open(game: Game) -> bool:
    return isinstance(game.room, Town) or bool(_merchants(game))


def check_open(game: Game) -> None:
    if not is_open(game):
        raise Refusal("no_market")


def wares(game: Game, among: Container[str] | None = None) -> list[Ware]:
    """All that is for sale or, given `among`, only these kinds and the things that a seller holds."""
    world, town = game.world, game.room
    kinds: list[str] = []
    held: list[Thing] = []
    for merchant in _merchants(game):
        for id in merchant.stats.nature.sells:
            if id in world.scenario.things:
                held += [thing for thing in game.contents(merchant) if gear.is_a(thing, id)]
            elif id in world.items:
                kinds.append(id)
    if in_camp(game):
        kinds += figures()["pedlar"]
    elif isinstance(town, Town):
        kinds += world.common_items() if town.shop is None else town.shop
    rate = 1 - figures()["discount"] * game.state.journey.haggled.get(game.state.room, False)
    stock = [(thing, True) for thing in held]
    stock += [
        (world.item(kind), False)
        for kind in dict.fromkeys(kinds if among is None else filter(among.__contains__, kinds))
    ]
    # Treasure sells for its whole value, so a discount on it would be money for nothing.
    return [Ware(thing, round(worth(thing) * (1 if thing.value else rate)), unique) for thing, unique in stock]
