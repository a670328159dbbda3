"""Deeds that only an aged dungeon allows: foraging, and making the most of a clash."""

from collections.abc import Iterator

from solo import content
from solo.gm import tasks
from solo.gm.age import absence, clashes, here  # noqa: F401  (importing absence puts it in play)
from solo.gm.verb import Verb
from solo.gm.verbs.fighting import Aid
from solo.gm.verbs.passing_time import Wait
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


class Forage(Verb):
    names = ("forage", "hunt")
    modes = ("dark",)

    def check(self, game: Game, action: Action) -> None:
        if not here.figures(game).forage:
            raise Refusal("barren")
        if game.state.room in game.state.age.foraged:
            raise Refusal("foraged")
        tasks.need_air(game)
        tasks.need_sight(game)

    def resolve(self, game: Game, action: Action) -> None:
        state, figures, actor = game.state, here.figures(game), tasks.doer(game, action)
        tasks.spend_move(game, action)
        state.age.foraged.add(state.room)
        needed, roll = figures.forage.times, state.chance.die(figures.forage.of)
        game.emit("foraged", how="found" if roll <= needed else "nothing", who=actor, roll=roll, needed=needed)
        if roll > needed:
            game.failed = True
            return
        yields = content.data("growth/tables")["yields"]
        kinds = [state.chance.pick(yields["common"])]
        if figures.rare_die and (roll := state.chance.die(figures.rare_die)) <= needed:
            game.emit("foraged", how="rare", die=figures.rare_die, roll=roll)
            kinds.append(state.chance.pick(yields["rare"]))
        for kind in kinds:
            member = gear.receive(game, thing := gear.create(game, kind, NOWHERE), actor)
            game.emit("received", how="carried" if member else "dropped", who=member, thing=thing)

    def offers(self, game: Game) -> Iterator[Action]:
        if here.figures(game).forage:
            yield Action("forage")


class TakeSides(Aid):
    """Aiding one side of a clash joins the fight on that side."""

    names = ("aid",)
    modes = ("dark",)

    def _has_side(self, game: Game, action: Action) -> bool:
        return any(action.target in band for band in clashes.sides(game))

    def check(self, game: Game, action: Action) -> None:
        if not self._has_side(game, action):
            super().check(game, action)

    def resolve(self, game: Game, action: Action) -> None:
        if self._has_side(game, action):
            clashes.take_side(game, *sorted(clashes.sides(game), key=lambda band: action.target not in band))
        else:
            super().resolve(game, action)

    def offers(self, game: Game) -> Iterator[Action]:
        yield from super().offers(game)
        yield from (Action("aid", band[0]) for band in clashes.sides(game))


class WaitItOut(Wait):
    names = ("wait",)
    modes = ("dark",)

    def resolve(self, game: Game, action: Action) -> None:
        if (bands := clashes.sides(game)) and not game.state.danger:
            tasks.spend_move(game)
            clashes.play_out(game, bands)
        else:
            super().resolve(game, action)
