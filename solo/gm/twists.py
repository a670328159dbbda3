"""The oracle's twists. Each takes up a creature, a faction or a goal in play, and changes something."""

from collections.abc import Callable

from solo.gm import creatures, lore, wanderers
from solo.model.terms import Attitude
from solo.rules.game import Game

_CHANGED: dict[Attitude, Attitude] = {"hostile": "wary", "wary": "neutral", "neutral": "wary", "friendly": "neutral"}


def twist(game: Game) -> None:
    state = game.state
    at_peace = not (state.fight or state.danger)
    threads: dict[Callable[[Game], None], object] = {
        _slip_of_the_tongue: at_peace and creatures.talkers(game),
        _change_of_heart: game.world.factions,
        _sign_of_the_goal: game.mode == "dark" and lore.goal_places(game),
        _visitor: at_peace and game.mode == "dark" and game.world.scenario.pool and lore.denizen(game),
    }
    state.chance.pick([thread for thread, in_play in threads.items() if in_play] or [_mishap])(game)


def _slip_of_the_tongue(game: Game) -> None:
    game.emit("twist", how="slip", who=game.state.chance.pick(creatures.talkers(game)))
    lore.tell_rumour(game)


def _change_of_heart(game: Game) -> None:
    faction = game.state.chance.pick(list(game.world.factions.values()))
    was = game.state.factions.get(faction.id, faction.attitude)
    game.emit("twist", how=f"faction_{was}", name=faction.name, wish=faction.wants or "to be left alone")
    game.alter_room(mark=f"The sign of {faction.name} is scratched here.")
    creatures.sway(game, faction.id, _CHANGED[was])


def _sign_of_the_goal(game: Game) -> None:
    game.emit("twist", how="goal")
    lore.detect(game, "goal")


def _visitor(game: Game) -> None:
    game.emit("twist", how="visitor")
    wanderers.come(game, sudden=False)


def _mishap(game: Game) -> None:
    game.emit("twist", how="noise")
    game.noisy = True
