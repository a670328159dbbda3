"""Foes that have broken and run. They are out of play, unless the party goes after one and catches it."""

from solo.gm import creatures, features, routes, scope
from solo.model.state import Actor
from solo.model.ways import Way
from solo.rules.game import Game

HEAD_START = 2  # moves, one of which is the end of the fight


def leave_trail(game: Game, foe: Actor) -> Way | None:
    """Send it away from the party if it can be. That takes no dice, so a game with no chase is not changed by it."""
    state = game.state
    ways = [way for way in scope.ways_here(game) if routes.is_walkable(game, way) and not routes.obstacle(way)]
    ways = ways if game.room.mode == "dark" else []
    shut = {way.id for way in ways if way.door and not (creatures.speaks(foe) or features.is_open(game, way))}
    ways = [way for way in ways if way.id not in shut or not way.exit.secret]  # nothing runs through a wall
    way = min(ways, key=lambda way: (way.id in shut, way.to == state.came_from, way.to in state.visited), default=None)
    if way or game.room.mode != "dark":
        foe.trail, state.quarry, state.trail_cools = way.direction if way else "", foe.id, state.moves + HEAD_START
    return way


def end(game: Game, runner: Actor, caught: bool) -> None:
    game.state.quarry = ""
    game.emit("bolted", how="caught" if caught else "lost", who=runner)
    if caught:
        runner.attitude = "neutral"
        creatures.move(game, runner, game.state.room)
        game.emit("bolted", how="at_bay", who=runner)
