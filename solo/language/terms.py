"""Terms that a player puts on a deal, and that the rules would pass over: "if it is cheap", "for 500 gold"."""

import re
from collections.abc import Iterable, Iterator

from solo.gm import step
from solo.gm import words as gist
from solo.gm.purse import copper
from solo.gm.town import market
from solo.language.declarations import Declaration, Words
from solo.language.grouping import in_units
from solo.language.lexicon import word_class
from solo.language.purchases import is_a_price
from solo.language.resolving import Declined
from solo.model.actions import Action
from solo.model.things import Thing
from solo.rules.game import Game

DEALS = ("give", "sell", "buy")
_COINS = ("gold", "gp", "silver", "sp")
_AIM = re.compile(r"(?i)\b(to|for) (\w+)( up| at| it| them)?$")
_IDLE_IF = r" you | possible| (they|he|she) (ha(ve|s)|sells?) (one|any|some|it|them)\b"
_LINKS = rf"(?<!see )if(?!{_IDLE_IF})|unless|provided|as long as|after(?= (the|my|our) )|but first"
_PROVISO = re.compile(rf"(?i)\b({_LINKS})\b.+")


def agreed(game: Game, declaration: Declaration, actions: Iterable[Action]) -> Iterator[Action]:
    """A deal cannot be taken back, so the player is told first that their terms bind nobody, and any real price."""
    rest = iter(actions)
    if not (first := next(rest, None)):
        return
    if first.verb in DEALS and (terms := _terms(game, declaration, first)) and step.is_possible(game, first):
        if first.verb != "give" and market.is_open(game):
            ware = first.target.name if first.target else first.text
            yield Action("trade", text=f"my {ware}" if first.verb == "sell" else ware, word="trade")
        if not game.confirm("did_you_mean", how="terms", words=terms):
            raise Declined
    yield first
    yield from rest


def _terms(game: Game, declaration: Declaration, deal: Action) -> str:
    if getattr(deal.other, "ally", False):
        return ""
    if proviso := _PROVISO.search(declaration.rest):
        return proviso[0]
    for name in (name for each in declaration.phrases if each.link == "for" for name in each.names):
        if is_a_price(name) and (deal.target if deal.verb != "buy" else name[1:]):  # "rations for 3" is no price
            return "" if _is_the_price(game, declaration, deal, name) else f"for {' '.join(name)}"
    if deal.verb == "give" and deal.word == "sell":
        return "for a fair price"
    # A thing that is handed over "to read" or "for stamping" is meant to come back.
    aim = _AIM.search(declaration.rest)
    lent = aim and deal.verb == "give" and gist.mentions(aim[2], *word_class("borrowing"))
    return aim[0] if aim and lent and not _is_handed_back(game, deal) else ""


def _is_the_price(game: Game, declaration: Declaration, deal: Action, price: Words) -> bool:
    """Whether the sum is just what the one thing in the deal goes for."""
    if sum(len(each.names) for each in declaration.phrases) > 2 or price[-1] not in _COINS:
        return False
    if deal.verb == "sell":
        return isinstance(deal.target, Thing) and market.resale(deal.target) == copper(in_units(price))
    wares = market.wares(game) if deal.verb == "buy" and deal.count < 2 else []
    return any(ware.thing.name == deal.text and ware.price == copper(in_units(price)) for ware in wares)


def _is_handed_back(game: Game, gift: Action) -> bool:
    answer = step.is_possible(game, gift) and step.plan(game, gift)[2]
    return bool(answer and answer.trigger.instead)
