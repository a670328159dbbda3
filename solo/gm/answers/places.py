"""Where things are, how far off, and what lies beyond."""

from collections.abc import Callable

from solo.gm import routes, scope, tasks, words, written
from solo.gm.answers import party
from solo.gm.answers.registry import Answer, answers, has_word, say
from solo.gm.wild import land
from solo.model import hexes
from solo.model.actions import Action, Detail
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.game import Game


@answers("ways")
def ways_on(game: Game, question: Action) -> Answer:
    if game.room.mode != "dark" and land.entrance_at(game, game.room) and question.word == "exists":
        return say("way_in")
    ways = [way.bearing for way in scope.ways_here(game)]
    how = "open_air" if game.room.mode != "dark" else "ways" if ways[1:] else "one_way" if ways else "none_in_sight"
    return say(how, ways=ways)


@answers("beyond")
def beyond(game: Game, question: Action) -> Answer:
    way = question.target
    if isinstance(way, Way) and way.to in game.state.visited:
        return say("leads", what=way, name=game.world.places[way.to].name)
    return say("beyond" if game.mode == "dark" else "explore")


@answers("covered")
def _covered(game: Game, question: Action) -> Answer:
    return beyond(game, question) if isinstance(question.target, Way) else say("search")


def _on_the_map(game: Game, question: Action) -> Answer:
    """How far off a known town or site is, if the question is about one."""
    places = land.known_places(game) if land.here(game) else []
    named = (place for place in places if place is question.target or words.mentions(question.text, place.name))
    far = next((place for place in named if land.miles_to(game, place)), None)
    if not (far and (start := land.here(game)) and (end := land.hex_of(game, far))):
        return []
    return say("miles", name=far.name, miles=land.miles_to(game, far), bearing=hexes.bearing(start, end))


@answers("distance")
def _distance(game: Game, question: Action) -> Answer:
    if placed := _on_the_map(game, question) or party.borne(game, question):
        return placed
    target = question.target or next(iter(game.foes), None)
    spanning = has_word(question.text, "across") or not target and question.skill == "far"
    if spanning and not isinstance(target, Thing | Actor | Way):
        target = next((way for way in scope.ways_here(game) if routes.obstacle(way)), target)
    if isinstance(target, Actor) and game.state.fight:
        feet = abs(target.at - tasks.doer(game, question).at)
        return say("feet" if feet > 5 else "in_reach", what=target, feet=feet)
    if isinstance(target, Room) and target.id != game.state.room:
        return _route(game, target.id.__eq__, target.name)
    if isinstance(target, Way) and (feet := target.exit.gap or target.exit.climb or target.exit.swim):
        return say("span", what=target, feet=target.exit.drop if target.exit.gap and question.skill == "deep" else feet)
    if isinstance(target, Detail) and not target.text and has_word(question.skill, "plain_to_see"):
        return []  # nobody has said how high the ceiling is
    if target and not isinstance(target, Room):
        return say("near", what=target, feet=game.room.across)
    if not target and "to" in words.tokens(question.text):
        return say("unknown_distance")
    if game.room.mode != "dark":
        return say("unpaced")
    return say("across", room=game.room.name, feet=game.room.across)


@answers("where")
def _where(game: Game, question: Action) -> Answer:
    if question.target:
        return _distance(game, question)
    told = words.keywords(question.skill) and written.told_of(game, question.skill)
    return _on_the_map(game, question) or (say("told", text=told) if told else say("explore"))


@answers("way-out")
def _way_out(game: Game, question: Action) -> Answer:
    if game.room.mode != "dark":
        return ways_on(game, question)
    return _route(game, game.world.entrances.__contains__, "the way out")


def _route(game: Game, arrived: Callable[[str], bool], name: str) -> Answer:
    steps = routes.route(game, arrived)
    how = "unknown_route" if steps is None else "route" if steps else "right_here"
    return say(how, name=name, ways=[way.bearing for way in steps or ()])
