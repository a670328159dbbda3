"""Coming out of a dungeon, and what the words of the Wild mean inside one."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import arrival, routes, scope, step
from solo.gm.verb import Verb
from solo.gm.verbs import moving
from solo.gm.wild import land, rounds
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.ways import Way
from solo.rules.game import Game

_WALKING = moving.Go()


def _is_outside(action: Action) -> bool:
    return isinstance(action.target, Room) and action.target.mode != "dark"


class MakeForOutside(moving.Go):
    """Going to a town or site from underground begins with leaving."""

    names = ("go",)
    modes = ("dark",)

    def instead(self, game: Game, action: Action) -> Action | None:
        if type(goal := action.target) is Way:
            return None
        if isinstance(goal, Room) and _is_outside(action) and not routes.route(game, goal.id.__eq__):
            return structs.replace(action, verb="leave")
        return super().instead(game, action)


class Leave(Verb):
    """From deeper in, the party first walks to the nearest entrance that it knows. It may have a place to go on to."""

    names = ("leave",)
    modes = ("dark",)
    answers_danger = carries_on = True
    springs_traps = False

    def _walk(self, game: Game, action: Action) -> Action | None:
        if game.state.room in game.world.entrances:
            return None
        if not (entrance := moving.nearest_entrance(game)):
            raise Refusal("no_way_out")
        return Action("go", entrance, manner=action.manner)

    def check(self, game: Game, action: Action) -> None:
        if walk := self._walk(game, action):
            _WALKING.check(game, walk)
        elif way := self._written_way(game):
            moving.check_way(game, way)
        moving.check_mobile(game)

    def _written_way(self, game: Game) -> Way | None:
        outside = land.doorstep(game, game.state.room)
        return next((way for way in scope.ways_here(game) if way.to == outside.id), None)

    def resolve(self, game: Game, action: Action) -> None:
        state = game.state
        if walk := self._walk(game, action):
            _WALKING.resolve(game, walk)
            step.settle(game)  # the walk is paid for in the Dark
            if state.room not in game.world.entrances or rounds.is_interrupted(game):
                game.failed = True
                return
        if not (way := self._written_way(game)):
            game.emit("threshold", how="out")
            arrival.enter(game, land.doorstep(game, state.room).id)
        elif routes.is_walkable(game, way):
            moving.walk(game, action, way)
        onward = Action("travel", action.target, manner=action.manner)
        if (
            _is_outside(action)
            and game.mode != "dark"
            and not rounds.is_interrupted(game)
            and step.is_possible(game, onward)
        ):
            step.step(game, onward)

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.room in game.world.entrances:
            yield Action("leave")


class LeaveAFight(Verb):
    names = ("leave",)
    modes = ("combat",)

    def instead(self, game: Game, action: Action) -> Action | None:
        return Action("flee", actor=action.actor, text="out")


class LeaveOutside(Verb):
    names = ("leave",)
    modes = ("wild", "recuperation")

    def check(self, game: Game, action: Action) -> None:
        raise Refusal("already_outside")


class Underground(Verb):
    """What the words of the Wild come down to in a dungeon."""

    names = ("travel", "explore", "scout", "watch", "navigate")
    modes = ("dark",)

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.verb == "navigate":
            return Action("question", word="way-out")
        verb = {"travel": "go", "explore": "search", "scout": "listen", "watch": "wait"}[action.verb]
        return structs.replace(action, verb="go" if isinstance(action.target, Way) and verb != "listen" else verb)
