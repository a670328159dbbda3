"""Terms that a player puts on a deal, and that the rules would pass over: "if it is cheap", "for 500 gold"."""

import re
from collections.abc import Iterable, Iterator

from solo.gm import step
from solo.gm.town import market
from solo.language.declarations import Declaration
from solo.language.purchases import is_a_price
from solo.language.resolving import Declined
from solo.model.actions import Action
from solo.rules.game import Game

DEALS = ("give", "sell", "buy")
_PROVISO = re.compile(r"(?i)\b(if|unless|provided|as long as|after|but first)\b.+")


def agreed(game: Game, declaration: Declaration, actions: Iterable[Action]) -> Iterator[Action]:
    """A deal cannot be taken back, so the player is told first that their terms bind nobody, and any real price."""
    rest = iter(actions)
    if not (first := next(rest, None)):
        return
    if first.verb in DEALS and (terms := _terms(game, declaration, first)) and step.is_possible(game, first):
        if first.verb != "give" and market.is_open(game):
            ware = first.target.name if first.target else first.text
            yield Action("trade", text=f"{first.verb} {ware}", word="trade")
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
        if is_a_price(name) and (deal.target or deal.verb == "buy"):
            return f"for {' '.join(name)}"
    if deal.verb == "give" and deal.word == "sell":
        return "for a fair price"
    return declaration.purpose if declaration.purpose and _is_answered(game, deal) else ""


def _is_answered(game: Game, deal: Action) -> bool:
    """Only a writer's answer to a gift can be at odds with what it was given for."""
    return deal.verb == "give" and step.is_possible(game, deal) and bool(step.plan(game, deal)[2])
