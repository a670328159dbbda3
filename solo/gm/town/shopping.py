"""Buying and selling, in a town, at a camp, or with any creature that has wares."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import scope, tasks, words
from solo.gm.batching import with_those_just_told
from solo.gm.matching import choose, closest, named_in
from solo.gm.purse import check_purse
from solo.gm.town import belongings, market
from solo.gm.town.belongings import names_of
from solo.gm.town.market import Ware, resale, wares
from solo.gm.town.settlement import figures
from solo.gm.verb import PEACE, Verb
from solo.gm.verbs import talking
from solo.gm.when import wording
from solo.gm.wild import supplies
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import DAY, Check
from solo.model.things import Thing
from solo.rules import gear, rolls
from solo.rules.game import Game

_RESTOCKING = ("restock", "resupply", "stock up", "stock")
_PRONOUNS = ("it", "one", "them", "that")
SHORT_LIST = 12  # wares, which need no shelves


def _shortfall(game: Game) -> list[tuple[Ware, int]]:
    """The torches and rations that the party is short of, as far as its purse goes."""
    purse, order = game.state.copper, []
    lacking = {
        "torch": figures()["restock"]["torches"] - [thing.kind for thing in game.carried()].count("torch"),
        "rations": _rations_lacking(game) if game.world.hexes else 0,
    }
    for ware in wares(game, lacking) if max(lacking.values()) > 0 else ():
        count = min(lacking.get(ware.thing.kind, 0), purse // max(1, ware.price))
        if count > 0 and not ware.unique and gear.with_room(game, ware.thing):
            order.append((ware, count))
            purse -= count * ware.price
    return order


def _rations_lacking(game: Game) -> int:
    return int(figures()["restock"]["days_of_food"] * len(supplies.eaters(game)) - len(supplies.food(game)))


def _price_tags(stock: list[Ware]) -> list[str]:
    return [f"{ware.thing.name} {ware.price / gear.COPPER_PER_SILVER:g}" for ware in stock]


def _list_wares(game: Game, text: str) -> None:
    """All of them, or the shelves that the text asks for."""
    if not (stock := wares(game)):
        game.emit("wares", how="none")
        return
    shelves: dict[str, list[Ware]] = {name: [] for name in figures()["shelves"]}
    for ware in stock:
        shelves[market.shelf_of(ware.thing)].append(ware)
    asked = [name for name, shelf in shelves.items() if shelf and words.mentions(text, figures()["shelves"][name])]
    if asked or len(stock) > SHORT_LIST:
        for name in asked or filter(shelves.get, shelves):
            game.emit("wares", how=name, wares=_price_tags(shelves[name]))
    else:
        game.emit("wares", how="all", wares=_price_tags(stock))
    game.emit("wares", how="purse", silver=f"{game.state.copper / gear.COPPER_PER_SILVER:g}")


def _quote(game: Game, text: str) -> bool:
    """Give the price of whatever the text names, whether it is for sale or the party's own."""
    own = named_in(text, scope.things_carried(game), names_of)
    stock = named_in(text, wares(game), lambda ware: names_of(ware.thing))
    if own and (not stock or not set(figures()["selling_words"].split()).isdisjoint(words.tokens(text))):
        game.state.referents["it"] = [f"Thing:{own[0].id}"]
        game.emit("quoted", how="offer" if resale(own[0]) else "worthless", thing=own[0], price=resale(own[0]))
    elif len(stock) > 1:
        game.emit("wares", how="several", wares=_price_tags(stock))
    elif stock:
        thing = stock[0].thing
        game.state.journey.quoted = thing.name
        game.emit("quoted", how="price", thing=thing, price=stock[0].price, text=wording(game, thing.text))
        if thing.weapon and market.shelf_of(thing) == "weapons":
            game.emit("thing_described", how="weapon", thing=thing, damage=thing.weapon.damage)
        if thing.armor and "Defense" not in wording(game, thing.text):
            game.emit("thing_described", how="armor", thing=thing, defense=10 + thing.armor)
        if user := gear.first_to_gain(game, thing):
            game.emit("quoted", how="better", who=user)
    return bool(own or stock)


def _likely_users(game: Game, ware: Thing, porters: list[Actor]) -> list[Actor]:
    """A second backpack does its bearer no good, and a lens is for whoever searches."""
    if not ware.perks:
        return porters
    without = [each for each in porters if all(thing.kind != ware.kind for thing in game.contents(each))] or porters
    return [each for each in without if not each.stats.skills.keys().isdisjoint(ware.perks.bonus)] or without


def _least_laden(porters: list[Actor]) -> Actor:
    best = porters[0]
    for member in porters:
        if member.stats.slots - member.load > best.stats.slots - best.load:
            best = member
    return best


class Trade(Verb):
    """Looking over the wares, asking the price of what its text names, or haggling once a day."""

    names = ("trade",)
    modes = PEACE
    carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.word == "pay" and not market.is_open(game) and (payee := talking.listener(game)):
            return Action("bribe", payee, actor=action.actor, word="pay", count=action.count)
        if isinstance(action.target, Thing) and not self._is_haggling(action):
            return structs.replace(action, verb="sell" if gear.bearer(game, action.target.id) else "buy")
        return None

    def _is_haggling(self, action: Action) -> bool:
        return words.mentions(action.word, "haggle bargain discount")

    def check(self, game: Game, action: Action) -> None:
        market.check_open(game)
        if self._is_haggling(action) and game.state.room in game.state.journey.haggled:
            raise Refusal("haggled")

    def resolve(self, game: Game, action: Action) -> None:
        if self._is_haggling(action):
            check = Check(("charisma",), figures()["haggle"], ("trade", "persuade"))
            won = rolls.passes(game, tasks.doer(game, action, check), check, "haggle")
            game.state.journey.haggled[game.state.room] = won
            game.state.journey.haggled_on = game.state.seconds // DAY
            game.emit("haggled", how="won" if won else "lost", percent=round(100 * figures()["discount"]))
        elif not (action.text and _quote(game, action.text)):
            _list_wares(game, action.text)

    def offers(self, game: Game) -> Iterator[Action]:
        if market.is_open(game):
            yield Action("trade", word="shop")


class Buy(Verb):
    """Its text names the ware, and its count how many, or how many days' worth of food.

    Its `other` is given in part exchange. The word "restock" buys the torches and food that are short.
    """

    names = ("buy",)
    modes = PEACE
    carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if not (self._wanted(game, action) or action.word in _RESTOCKING):
            return Action("trade")
        if game.mode != "recuperation" or not action.text or self._fitting(game, action):
            return None
        service = (verb for verb, names in figures()["services"].items() if words.mentions(action.text, names))
        return next((Action(verb, count=action.count) for verb in service), None)

    def _wanted(self, game: Game, action: Action) -> str:
        if isinstance(action.target, Thing):
            return action.target.name
        said = [word for word in words.tokens(action.text) if word not in figures()["measure_words"].split()]
        return game.state.journey.quoted if action.text and set(said) <= set(_PRONOUNS) else " ".join(said)

    def _fitting(self, game: Game, action: Action) -> list[Ware]:
        stock = wares(game)
        found = [ware for ware in stock if ware.thing == action.target]
        found = found or closest(self._wanted(game, action), stock, lambda ware: names_of(ware.thing))
        return list({ware.thing.name: ware for ware in reversed(found)}.values())[::-1]

    def _is_restocking(self, action: Action) -> bool:
        return action.text == "supplies" or action.word in _RESTOCKING and not action.text

    def _how_many(self, game: Game, action: Action, ware: Ware) -> int:
        if ware.unique or "food" not in ware.thing.tags:
            return 1 if ware.unique else max(1, action.count)
        mouths = len(supplies.eaters(game))
        if words.mentions(action.text, "day week"):
            return mouths * (action.count or (7 if words.mentions(action.text, "week") else 1))
        just_one = action.text in (ware.thing.name, "", *_PRONOUNS)
        return action.count or (1 if just_one else max(mouths, _rations_lacking(game)))

    def _check_ware(self, game: Game, action: Action, ware: Ware) -> None:
        if (count := self._how_many(game, action, ware)) > figures()["most_bought"]:
            raise Refusal("too_many", most=figures()["most_bought"])
        check_purse(game, ware.price * count, resale(action.other) if isinstance(action.other, Thing) else 0)
        if not gear.with_room(game, ware.thing):
            raise Refusal("no_room", thing=ware.thing)

    def check(self, game: Game, action: Action) -> None:
        market.check_open(game)
        if action.other:
            Sell().check(game, Action("sell", action.other))
        if self._is_restocking(action):
            if not _shortfall(game):
                raise Refusal("well_stocked")
        elif found := self._fitting(game, action):
            self._check_ware(game, action, min(found, key=lambda ware: ware.price))
        else:
            raise Refusal("not_for_sale", words=self._wanted(game, action))

    def _order(self, game: Game, action: Action) -> list[tuple[Ware, int]]:
        if self._is_restocking(action):
            return _shortfall(game)
        found = {ware.thing.name: ware for ware in self._fitting(game, action)}
        name = next(iter(found))
        if len(found) > 1:
            name = choose(
                game,
                {"type": "which_ware", "wares": _price_tags(list(found.values()))},
                {name: names_of(ware.thing) for name, ware in found.items()},
            )
        if not name:
            return []
        self._check_ware(game, action, found[name])
        return [(found[name], self._how_many(game, action, found[name]))]

    def resolve(self, game: Game, action: Action) -> None:
        if not (order := [ware for ware, count in self._order(game, action) for _ in range(count)]):
            game.emit("declined")
            return
        if action.other:
            Sell().resolve(game, Action("sell", action.other))
        porters, bought, cost = gear.porters(game), [], 0
        for ware in order:
            first = (
                action.actor
                or gear.first_to_gain(game, ware.thing)
                or _least_laden(_likely_users(game, ware.thing, porters))
            )
            if porter := gear.with_room(game, ware.thing, first):
                thing = ware.thing if ware.unique else game.thing(game.new_id(ware.thing.kind))
                gear.deliver(game, thing, None if thing.fixed else porter)
                bought.append(thing)
                cost += ware.price
        game.state.copper -= cost
        how = "all" if len(bought) == len(order) else "some"
        game.emit("bought", how=how, things=bought, cost=cost, purse=game.state.copper)
        for thing in bought:
            if gear.slot_of(thing) and (owner := gear.bearer(game, thing.id)) and gear.is_better(game, owner, thing):
                gear.equip(game, owner, thing)
                game.emit("bought", how="worn", who=owner, thing=thing)

    def offers(self, game: Game) -> Iterator[Action]:
        if market.is_open(game):
            yield Action("buy", word="restock")
            handy = wares(game, ("healing-potion",))
            yield from (Action("buy", text=name) for name in dict.fromkeys(ware.thing.name for ware in handy))


class Sell(Verb):
    """With no target, it sells all the spare treasure."""

    names = ("sell",)
    takes = (Thing,)
    modes = PEACE
    carries_on = True

    def check(self, game: Game, action: Action) -> None:
        market.check_open(game)
        things = belongings.named(game, action)
        belongings.check_parting(game, things)
        if not any(map(resale, things)):
            raise Refusal("worthless", thing=things[0])

    def resolve(self, game: Game, action: Action) -> None:
        things = belongings.named(game, action)
        for thing in things:
            belongings.part_with(game, thing)
        game.state.copper += sum(map(resale, things))
        game.state.journey.quoted = things[-1].name
        things = with_those_just_told(game, "sold", things)
        game.emit("sold", things=things, takings=sum(map(resale, things)), purse=game.state.copper)

    def offers(self, game: Game) -> Iterator[Action]:
        if market.is_open(game):
            yield Action("sell")
