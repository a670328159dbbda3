"""Judges whether a bot that has run out of ideas is really stuck. Unlike the bot, the referee sees everything."""

from functools import partial

from solo.gm import creatures, features, routes, scope, searching, triggers
from solo.gm.verbs import closures
from solo.gm.wild import land
from solo.model.actions import Target
from solo.model.things import Thing, Trap
from solo.playtest.bots.mind import Mind
from solo.rules.game import Game

LEAST_PATIENCE = 2
MOST_PATIENCE = 30


def is_hopeless(mind: Mind) -> bool:
    """A bot goes on for as long as better dice could still open something up."""
    if mind.patience < LEAST_PATIENCE:
        return False
    game = mind.game
    if mind.patience < MOST_PATIENCE and any(
        not land.is_known(game, site) and site.hidden is not True for site in land.sites(game)
    ):
        return False
    return mind.patience >= MOST_PATIENCE or not any(_has_hope(mind.game, room) for room in _within_reach(mind.game))


def _within_reach(game: Game) -> list[str]:
    if game.room.mode != "dark":
        return list(game.state.visited)
    here = game.state.room
    onward = routes.outward(here, partial(scope.known_ways, game), partial(routes.is_walkable, game))
    return [here, *(way.to for way in onward)]


def _has_hope(game: Game, room: str) -> bool:
    for hidden, _ in searching.hidden_in(game, room):
        if not isinstance(hidden, Trap) and getattr(hidden, "to", None) not in game.state.visited:
            return True
    things = scope.visible_in(game, room)
    shut: list[features.Closure] = [way for way in scope.known_ways(game, room) if way.to not in game.state.visited]
    shut += [thing for thing in things if thing.container and features.is_locked(game, thing)]
    if any((isinstance(each, Thing) or each.door) and closures.force_difficulty(game, each) for each in shut):
        return True
    return any(
        each.trigger.roll and not each.trigger.repeat and each.trigger.do and not each.trigger.when
        for each in triggers.armed(game, *things)
    )


def has_unfinished_business(game: Game) -> bool:
    """Whether the scenario set a goal that is unmet, as opposed to being a place to wander and leave."""
    goals = game.world.scenario.goals.values()
    return any(
        goal.id not in game.state.goals and (goal.ending == "victory" or not (goal.ending or goal.secret))
        for goal in goals
    )


def diagnosis(mind: Mind) -> str:
    """What kind of stuck: dead end, riddle, sealed way or unmet goal."""
    game = mind.game
    rooms = _within_reach(game)
    if game.room.mode == "dark" and set(rooms).isdisjoint(game.world.entrances):
        return "dead end"
    for room in rooms:
        owners: tuple[Target, ...] = (
            game.place(room),
            *scope.visible_in(game, room),
            *scope.known_ways(game, room),
            *creatures.at(game, room),
        )
        asked = (each.trigger.words for each in triggers.armed(game, *owners) if each.trigger.words)
        if any(mind.passwords.isdisjoint(words) for words in asked):
            return "riddle"
    sealed = any(way.to not in game.state.visited for room in rooms for way in scope.known_ways(game, room))
    return "sealed way" if sealed else "unmet goal"
