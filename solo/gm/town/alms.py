"""Gifts to the people of a town, who are not in the story."""

from msgspec import structs

from solo.gm import words
from solo.gm.purse import check_purse, copper
from solo.gm.town import belongings, investing
from solo.gm.town.settlement import figures, in_camp
from solo.gm.verbs import giving
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.things import Thing
from solo.rules.game import Game


def would_accept(game: Game, text: str) -> bool:
    """Whether some words name a cause, or somebody whom any town has."""
    folk = () if in_camp(game) else (figures()["townsfolk"], figures()["needy"])
    return game.mode == "recuperation" and words.mentions(text, *folk, *investing.causes(game))


class GiveInTown(giving.Give):
    """With no `other`, its text may say who is to have it."""

    names = giving.Give.names
    modes = ("recuperation",)

    def _is_alms(self, game: Game, action: Action) -> bool:
        return action.verb == "give" and action.other is None and would_accept(game, action.text)

    def instead(self, game: Game, action: Action) -> Action | None:
        if not self._is_alms(game, action):
            return super().instead(game, action)
        precious = action.count or isinstance(action.target, Thing) and action.target.value
        to_a_cause = precious and words.mentions(action.text, *investing.causes(game))
        return structs.replace(action, verb="invest") if to_a_cause else None

    def check(self, game: Game, action: Action) -> None:
        if not self._is_alms(game, action):
            super().check(game, action)
        elif action.target:
            belongings.check_parting(game, belongings.named(game, action))
        elif action.count:
            check_purse(game, copper(action.count))
        else:
            raise Refusal("how_much")

    def resolve(self, game: Game, action: Action) -> None:
        if not self._is_alms(game, action):
            super().resolve(game, action)
        elif isinstance(action.target, Thing):
            belongings.part_with(game, action.target)
            game.emit("alms", how="thing", thing=action.target)
        else:
            game.state.copper -= copper(action.count)
            game.emit("alms", how="coin", amount=copper(action.count), purse=game.state.copper)
            investing.show_causes(game)
