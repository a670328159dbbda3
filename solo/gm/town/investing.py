"""Giving treasure to a cause, for XP."""

from collections.abc import Iterator

from solo.gm import words
from solo.gm.purse import check_purse, copper
from solo.gm.town import belongings, resting
from solo.gm.town.market import worth
from solo.gm.town.settlement import figures
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.places import Town
from solo.model.things import Thing
from solo.rules import characters, gear, party
from solo.rules.game import Game


def _price_of_xp(game: Game) -> int:
    return int(figures()["gold_an_xp"] * gear.COPPER_PER_GOLD * game.hero.stats.scores["level"])


def _xp_lacking(game: Game) -> list[int]:
    """What each member still needs for their next level."""
    sheets = (member.sheet for member in game.party if member.sheet)
    return [sheet.level + 1 - sheet.xp for sheet in sheets if sheet.level < characters.TOP_LEVEL] or [0]


def causes(game: Game) -> list[str]:
    return list(isinstance(game.room, Town) and game.room.causes or figures()["causes"])


def show_causes(game: Game) -> None:
    game.emit("informed", how="causes", causes=causes(game), amount=_price_of_xp(game) - game.state.journey.invested)


class Invest(Verb):
    """It gives its target, or its count in silver, or else spare treasure. Its text may name the cause."""

    names = ("invest",)
    modes = ("recuperation",)
    carries_on = True

    def _gifts(self, game: Game, action: Action) -> list[Thing]:
        target = action.target if isinstance(action.target, Thing) and gear.bearer(game, action.target.id) else None
        if target or action.count:
            return [target] if target else []
        # A level clears any surplus XP, so no more is given than the neediest member lacks.
        lacking = max(_xp_lacking(game)) * _price_of_xp(game) - game.state.journey.invested
        gifts: list[Thing] = []
        for thing in sorted(belongings.named(game, Action("invest")), key=worth):
            if not gifts or lacking > 0:
                gifts.append(thing)
                lacking -= worth(thing)
        return gifts

    def _cause(self, game: Game, action: Action) -> str:
        offered = causes(game)
        said = f"{action.text} {action.other.name if action.other else ''}"
        if cause := next((each for each in offered if words.mentions(said, each)), ""):
            return cause
        if action.text and not isinstance(action.target, Thing) and not belongings.means_treasure(action.text):
            raise Refusal("which_cause", causes=offered)
        return offered[0]

    def check(self, game: Game, action: Action) -> None:
        if max(_xp_lacking(game)) <= 0:
            raise Refusal("xp_wasted")
        self._cause(game, action)
        things = self._gifts(game, action)
        belongings.check_parting(game, things)
        if things and not things[0].value:
            raise Refusal("not_treasure", thing=things[0])
        if not things:
            check_purse(game, copper(action.count))

    def resolve(self, game: Game, action: Action) -> None:
        journey, things = game.state.journey, self._gifts(game, action)
        amount = sum(map(worth, things)) if things else copper(action.count)
        game.state.copper -= 0 if things else amount
        for thing in things:
            belongings.part_with(game, thing)
        cause = self._cause(game, action)
        price = _price_of_xp(game)
        xp, journey.invested = divmod(journey.invested + amount, price)
        game.emit("invested", how="treasure" if things else "coin", things=things, amount=amount, cause=cause)
        if xp:
            party.award(game, xp)
        game.emit("invested", how="next", amount=price - journey.invested)
        resting.announce_levels(game)

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action("invest")
