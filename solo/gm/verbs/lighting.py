"""Lighting things and putting them out."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import describing, flames, scope, tasks
from solo.gm.verb import Verb
from solo.gm.verbs import carrying
from solo.model.actions import Action
from solo.model.articles import the
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import conditions, gear, senses
from solo.rules.game import Game


def longest_lasting(game: Game) -> Thing | None:
    """Of the lights that the party has burning."""
    burning = game.state.burning
    lit = [id for id in burning if gear.bearer(game, id)]
    return game.thing(max(lit, key=lambda id: (burning[id] == flames.ENDLESS, burning[id]))) if lit else None


class Light(Verb):
    names = ("light",)
    brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if target is None:
            return structs.replace(action, target=spare) if (spare := next(iter(flames.spares(game)), None)) else None
        if isinstance(target, Thing) and target.light:
            return None
        return structs.replace(action, verb="improvise", text=f"set fire to {the(target.name)}")

    def check(self, game: Game, action: Action) -> None:
        if not isinstance(thing := action.target, Thing):
            raise Refusal("no_light")
        if thing.id in game.state.burning:
            raise Refusal("already_lit", thing=thing)
        if thing.ruined or game.room.water == "submerged" or not flames.is_fuelled(game, thing):
            raise Refusal("will_not_light", thing=thing)

    def resolve(self, game: Game, action: Action) -> None:
        was_dark = not senses.party_sight(game)
        flames.kindle(game, carrying.thing_of(action))
        if was_dark and game.narrated:
            describing.room(game)

    def offers(self, game: Game) -> Iterator[Action]:
        if senses.light_here(game) != senses.CLEAR:
            yield from (Action("light", thing) for thing in flames.spares(game)[:1])


class Extinguish(Verb):
    names = ("extinguish",)
    brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        lit = [thing for thing in scope.things_carried(game) if thing.id in game.state.burning]
        return structs.replace(action, target=lit[0]) if lit and action.target is None else None

    def check(self, game: Game, action: Action) -> None:
        target = action.target
        if not (
            "burning" in target.conditions
            if isinstance(target, Actor)
            else getattr(target, "id", "") in game.state.burning
        ):
            raise Refusal("not_lit" if target else "nothing_lit", thing=target)

    def costs_action(self, game: Game, action: Action) -> bool:
        return isinstance(action.target, Actor)

    def resolve(self, game: Game, action: Action) -> None:
        if isinstance(action.target, Actor):
            conditions.lift(game, action.target, "burning")
            return
        flames.put_out(game, thing := carrying.thing_of(action))
        game.state.doused = True
        game.emit("put_out", who=tasks.doer(game, action), thing=thing)
        if not senses.party_sight(game):
            game.emit("gloom", how="unlit")
