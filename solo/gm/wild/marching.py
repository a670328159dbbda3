"""Crossing the map, a hex at a time."""

from itertools import zip_longest

from solo.gm import arrival, goals
from solo.gm.wild import activities, duties, land, rounds, supplies
from solo.model import hexes
from solo.model.hexes import Hex
from solo.model.places import Room
from solo.model.terms import HOUR
from solo.rules import rolls
from solo.rules.game import Game

LONGEST_TREK = 30  # rounds, after which the player is asked again


def trek(game: Game, goal: Room, forced: bool = False) -> None:
    """Travel until the party arrives or something stops it. It camps when tired, unless the march is forced."""
    start, end = game.state.room, land.hex_of(game, goal)
    if not (end and land.here(game)):
        game.emit("travelled", how="road", place=goal.name)
        arrival.enter(game, goal.id)
        rounds.close(game, safe=True)
        return
    for _ in range(LONGEST_TREK):
        if not (path := land.route(game, end)):
            arrival.enter(game, goal.id)
            return
        if rounds.is_tired(game) and not forced:
            activities.make_camp(game, "implied")
        else:
            march(game, path, goal)
        goals.watch(game, set())
        diverted = game.room.mode != "wild" and game.state.room != start
        if game.state.room == goal.id or rounds.is_interrupted(game) or diverted:
            return
        if land.weather_is(game, "impossible"):
            break
    game.failed = True
    game.emit("travelled", how="halted", place=land.whereabouts(game, goal))


def march(game: Game, path: list[Hex], goal: Room) -> None:
    """Follow a path for what is left of the round, if that is half of the next hex. A town or site ends the round."""
    journey, start = game.state.journey, land.here(game)
    assert start
    at, crossed, lost, spent = start, 0, False, False
    for hex, following in zip_longest(path, path[1:]):
        if lost := not _keeps_course(game, hex):
            hex = _astray(game, at, hex)
        hours = min(land.marching_hours(game, hex), land.ROUND_HOURS - journey.marched)
        journey.marched += hours
        rounds.pass_time(game, hours * HOUR)
        at, crossed = hex, crossed + 1
        journey.trodden.add(at)
        supplies.draw_water(game, at)
        left = land.ROUND_HOURS - journey.marched
        if lost or (spent := not left or bool(following and 2 * left < land.marching_hours(game, following))):
            break
    if lost:
        game.failed = True
        game.emit("travelled", how="lost")
    else:
        game.emit("travelled", how="leg", miles=crossed * hexes.MILES, direction=hexes.bearing(start, at))
    arrived = at == path[-1] and not lost
    place = goal if arrived else land.open_country(game, at)
    arrival.enter(game, place.id)
    for hex in path[: crossed - 1]:
        land.look_around(game, hex)
    if not game.state.ending and (lost or spent or not land.is_open_country(game, place)):
        rounds.close(game)


def _keeps_course(game: Game, hex: Hex) -> bool:
    """One roll a round, and none for ground that is easy to follow or has been trodden before."""
    journey = game.state.journey
    if journey.on_course or hex in journey.trodden or not (check := duties.navigation(game, hex)).difficulty:
        return True
    guide = rolls.best_suited(game, check)
    journey.on_course = rolls.passes(game, guide, check, "keep the course", weak=duties.foul_weather(game), stakes=True)
    return journey.on_course


def _astray(game: Game, at: Hex, meant: Hex) -> Hex:
    """A hex to one side of the one that was meant, or the same hex again if the party can only go in circles."""
    sides = [hex for hex in hexes.neighbours(at).values() if hexes.distance(hex, meant) == 1]
    return game.state.chance.pick([hex for hex in sides if land.is_passable(game, hex)] or [at])
