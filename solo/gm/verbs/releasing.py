"""Letting go of a spell, a shape or a rage before it has run out."""

from collections.abc import Iterator

from solo.gm import scope
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.rules import conditions
from solo.rules.game import Game


def _boons_of(game: Game, power: Power) -> set[str]:
    return {id for effect in power.effects for id in effect.condition if not game.world.conditions[id].harmful}


class Release(Verb):
    """It ends its target power. With none, it ends a shape or rage, or else a caster's concentration."""

    names = ("release",)
    brief = True

    def _boons(self, game: Game, action: Action) -> list[tuple[Actor, str]]:
        named = isinstance(action.target, Power)
        powers = [action.target] if isinstance(action.target, Power) else scope.known_powers(game)
        ids = {id for power in powers for id in _boons_of(game, power) if named or game.world.conditions[id].perks.mute}
        members = [action.actor] if action.actor and not named else game.party
        return [(member, id) for member in members for id in member.conditions if id in ids]

    def _casters(self, game: Game, action: Action) -> Iterator[Actor]:
        power = action.target if isinstance(action.target, Power) else None
        for member in [action.actor] if action.actor else game.party:
            sustains = power is None or power.concentration and power.id in member.stats.spells
            if sustains and conditions.is_concentrating(game, member):
                yield member

    def check(self, game: Game, action: Action) -> None:
        if not (self._boons(game, action) or any(self._casters(game, action))):
            raise Refusal("nothing_to_release")

    def resolve(self, game: Game, action: Action) -> None:
        boons = self._boons(game, action)
        for member, id in boons:
            conditions.lift(game, member, id)
        if not boons and (caster := next(self._casters(game, action), None)):
            game.emit("released", who=caster)
            conditions.end_concentration(game, caster)
