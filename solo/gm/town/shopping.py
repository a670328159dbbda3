"""Buying and selling, in a town, at a camp, or with any creature that has wares."""

from collections.abc import Iterator

from msgspec import Struct, structs

from solo.gm import scope, tasks
from solo.gm.town import belongings
from solo.gm.town.resting import check_purse, copper, figures, in_camp
from solo.gm.verb import PEACE, Verb
from solo.gm.wild import supplies
from solo.gm.wild.matching import closest
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.places import Town
from solo.model.state import Actor
from solo.model.terms import SILVER_PER_GOLD, Check
from solo.model.things import Thing
from solo.rules import gear, rolls
from solo.rules.game import Game

_RESTOCKING = ("restock", "resupply", "stock up", "stock")


class Ware(Struct, frozen=True):
    thing: Thing
    price: int  # in copper
    unique: bool = False  # a thing that the seller holds, and not a kind of item


def worth(thing: Thing) -> int:
    return copper(thing.value * SILVER_PER_GOLD or thing.price)


def resale(thing: Thing) -> int:
    """Treasure fetches its whole value, and gear half its price."""
    return worth(thing) if thing.value else 0 if thing.ruined else worth(thing) // 2


def _merchants(game: Game) -> list[Actor]:
    return [who for who in scope.creatures_here(game) if who.stats.nature.sells and who.attitude != "hostile"]


def _check_market(game: Game) -> None:
    if not (isinstance(game.room, Town) or _merchants(game)):
        raise Refusal("no_market")


def wares(game: Game) -> list[Ware]:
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
        kinds += [id for id in world.items if "common" in world.item(id).tags] if town.shop is None else town.shop
    rate = 1 - figures()["discount"] * game.state.journey.haggled.get(game.state.room, False)
    stock = [(thing, True) for thing in held] + [(world.item(kind), False) for kind in dict.fromkeys(kinds)]
    return [Ware(thing, round(worth(thing) * rate), unique) for thing, unique in stock]


def _shortfall(game: Game) -> list[tuple[Ware, int]]:
    """The torches and rations that the party is short of, as far as its purse goes."""
    wanted, purse, order = figures()["restock"], game.state.copper, []
    lacking = {
        "torch": wanted["torches"] - sum(thing.kind == "torch" for thing in game.carried()),
        "rations": wanted["days_of_food"] * len(supplies.eaters(game)) * bool(game.world.hexes)
        - len(supplies.food(game)),
    }
    for ware in wares(game):
        count = min(lacking.get(ware.thing.kind, 0), purse // max(1, ware.price))
        if count > 0 and not ware.unique and gear.with_room(game, ware.thing):
            order.append((ware, count))
            purse -= count * ware.price
    return order


class Trade(Verb):
    """Looking over the wares, or haggling once a day for a better price."""

    names = ("trade",)
    modes = PEACE
    carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.target, Thing) and not self._is_haggling(action):
            return structs.replace(action, verb="sell" if gear.bearer(game, action.target.id) else "buy")
        return None

    def _is_haggling(self, action: Action) -> bool:
        return action.word in ("haggle", "bargain")

    def check(self, game: Game, action: Action) -> None:
        _check_market(game)
        if self._is_haggling(action) and game.state.room in game.state.journey.haggled:
            raise Refusal("haggled")

    def resolve(self, game: Game, action: Action) -> None:
        state = game.state
        if self._is_haggling(action):
            check = Check(("charisma",), figures()["haggle"], ("trade", "persuade"))
            won = state.journey.haggled[state.room] = rolls.passes(
                game, tasks.doer(game, action, check), check, "haggle"
            )
            game.emit("haggled", how="won" if won else "lost", percent=round(100 * figures()["discount"]))
            return
        listed = [f"{ware.thing.name} {ware.price / gear.COPPER_PER_SILVER:g}" for ware in wares(game)]
        game.emit("wares", how="some" if listed else "none", wares=listed, purse=state.copper)

    def offers(self, game: Game) -> Iterator[Action]:
        if isinstance(game.room, Town) or _merchants(game):
            yield Action("trade", word="shop")


class Buy(Verb):
    """Its text names the ware, and its count how many. The word "restock" buys the torches and food that are short."""

    names = ("buy",)
    modes = PEACE
    carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if not (action.text or isinstance(action.target, Thing) or action.word in _RESTOCKING):
            return Action("trade")
        renting = action.text in ("room", "rooms", "bed", "beds", "lodging") and game.mode == "recuperation"
        return Action("rest", count=action.count) if renting else None

    def _order(self, game: Game, action: Action) -> list[tuple[Ware, int]]:
        _check_market(game)
        if action.text == "supplies" or action.word in _RESTOCKING and not action.text:
            if not (order := _shortfall(game)):
                raise Refusal("well_stocked")
            return order
        stock, text = wares(game), action.target.name if isinstance(action.target, Thing) else action.text
        found = [ware for ware in stock if ware.thing == action.target]
        if not (found := found or closest(text, stock, lambda ware: belongings.names_of(ware.thing))):
            raise Refusal("not_for_sale", words=text)
        if len({ware.thing.name for ware in found}) > 1:
            raise Refusal("which_ware", wares=[ware.thing.name for ware in found])
        if action.count > figures()["most_bought"]:
            raise Refusal("too_many", most=figures()["most_bought"])
        return [(found[0], 1 if found[0].unique else max(1, action.count))]

    def check(self, game: Game, action: Action) -> None:
        order = self._order(game, action)
        check_purse(game, sum(ware.price * count for ware, count in order))
        if not gear.with_room(game, order[0][0].thing):
            raise Refusal("no_room", thing=order[0][0].thing)

    def resolve(self, game: Game, action: Action) -> None:
        bought, cost = [], 0
        order = [ware for ware, count in self._order(game, action) for _ in range(count)]
        for ware in order:
            if porter := gear.with_room(game, ware.thing, action.actor or self._user(game, ware.thing)):
                thing = ware.thing if ware.unique else game.thing(game.new_id(ware.thing.kind))
                gear.receive(game, thing, porter)
                bought.append(thing)
                cost += ware.price
        game.state.copper -= cost
        game.emit("bought", how="all" if bought[len(order) - 1 :] else "some", things=bought, cost=cost,
                  purse=game.state.copper)  # fmt: skip
        for thing in bought:
            if gear.slot_of(thing) and (owner := gear.bearer(game, thing.id)) and gear.is_better(game, owner, thing):
                gear.equip(game, owner, thing)
                game.emit("bought", how="worn", who=owner, thing=thing)

    def _user(self, game: Game, thing: Thing) -> Actor | None:
        """The first member whose gear it would improve."""
        members = (member for member in game.party if member.sheet and gear.slot_of(thing))
        return next((member for member in members if gear.is_better(game, member, thing)), None)

    def offers(self, game: Game) -> Iterator[Action]:
        if isinstance(game.room, Town) or _merchants(game):
            yield Action("buy", word="restock")
            handy = (ware for ware in wares(game) if ware.unique or ware.thing.kind == "healing-potion")
            yield from (Action("buy", text=name) for name in dict.fromkeys(ware.thing.name for ware in handy))


class Sell(Verb):
    """With no target, it sells all the spare treasure."""

    names = ("sell",)
    modes = PEACE
    carries_on = True

    def check(self, game: Game, action: Action) -> None:
        _check_market(game)
        things = belongings.named(game, action)
        belongings.check_parting(game, things)
        if not any(map(resale, things)):
            raise Refusal("worthless", thing=things[0])

    def resolve(self, game: Game, action: Action) -> None:
        things = belongings.named(game, action)
        for thing in things:
            belongings.part_with(game, thing)
        takings = sum(map(resale, things))
        game.state.copper += takings
        game.emit("sold", things=things, takings=takings, purse=game.state.copper)

    def offers(self, game: Game) -> Iterator[Action]:
        if isinstance(game.room, Town) or _merchants(game):
            yield Action("sell")
