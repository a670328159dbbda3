"""Going from place to place under the sky, and into dungeons."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import structs

from solo.gm import arrival, describing, flames, scope, step, words
from solo.gm.matching import closest
from solo.gm.verb import Verb
from solo.gm.verbs import evading, moving
from solo.gm.wild import encounters, land, marching, rounds
from solo.model import hexes
from solo.model.actions import Action, Target
from solo.model.events import Refusal
from solo.model.hexes import Hex
from solo.model.places import Room, Town
from solo.model.state import Actor
from solo.model.terms import OPPOSITE, slug
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.country import CAMP
from solo.rules.game import Game

_INWARD = ("in", "down")
_ONWARD = ("", "on", "out", "back")
_WALKING = moving.Go()


def names_of(game: Game, place: Room) -> tuple[str, ...]:
    sort: tuple[str, ...] = ("town", "village", "home", "inn") if isinstance(place, Town) else ()
    if entrance := land.entrance_at(game, place):
        sort += ("dungeon", "entrance", game.world.places[entrance].name)
    return (place.name, *place.aka, *sort)


def _dungeon(game: Game) -> Room | None:
    """The doorstep of the dungeon that the party last left, or else of the nearest that it knows of."""
    if last := game.state.journey.entrance:
        return land.doorstep(game, last)
    return next((place for place in (*land.known_places(game), CAMP) if land.entrance_at(game, place)), None)


def _next_hex(game: Game, direction: str) -> Hex:
    here = land.here(game)
    assert here
    ahead = hexes.ahead(here, direction)
    for hex in ahead:
        if land.is_passable(game, hex):
            return hex
    if ahead[0] in game.world.hexes:
        raise Refusal("impassable_land", land=land.terrain(game, ahead[0]).name, direction=direction)
    raise Refusal("off_the_map", direction=direction)


def _is_heading(game: Game, action: Action) -> bool:
    compass = action.text in hexes.HEADINGS
    return compass and land.here(game) is not None


def _destination(game: Game, action: Action) -> Room:
    """The place that an action names. For a dungeon room, that is the room itself."""
    target, text = action.target, action.text
    if _is_heading(game, action):
        hex = _next_hex(game, text)
        return land.known_place_at(game, hex)
    if isinstance(target, Room) and target.id != game.state.room:
        return target
    entrance = land.entrance_at(game, game.room)
    if text == "back" and game.state.came_from and not target:
        return game.world.places[game.state.came_from]
    pressing_on = (
        text in _ONWARD and action.verb == "go" and not words.mentions(action.word, land.figures()["open_air"])
    )
    if not target and (text in _INWARD or entrance and pressing_on):
        nearby = action.word != "enter" or not land.here(game) or game.mode != "wild"  # one word is not a day's march
        if entrance or nearby and (dungeon := _dungeon(game)) and (entrance := land.entrance_at(game, dungeon)):
            return game.world.places[entrance]
    elif not target and text == "out" and (here := land.here(game)) and not land.is_open_country(game, game.room):
        return land.open_country(game, here)
    elif target or text not in (*_ONWARD, *OPPOSITE):
        text = target.name if target else text
        places = (*land.known_places(game), *filter(None, [_dungeon(game)]))
        for place in closest(text, places, lambda each: names_of(game, each)):
            inside = land.entrance_at(game, place)
            entering = action.word == "enter" or action.verb == "go" and slug(text) == "dungeon"
            entering |= place.id == game.state.room and action.verb == "go"
            return game.world.places[inside] if inside and entering else place
        if (country := _nearest_country(game, text)) and (action.word != "follow" or country.id != game.state.room):
            return country
    known = [land.whereabouts(game, place) for place in land.other_places(game)]
    raise Refusal("where_to" if known else "only_the_dungeon", places=known)


def _nearest_country(game: Game, text: str) -> Room | None:
    if not (here := land.here(game)):
        return None
    seen = [hex for hex in sorted(game.state.journey.seen) if land.is_passable(game, hex)]
    fitting = closest(text, seen, lambda hex: [land.terrain(game, hex).name])
    return land.open_country(game, min(fitting, key=lambda hex: hexes.distance(here, hex))) if fitting else None


def _legs(game: Game, action: Action) -> tuple[Room, str]:
    """Where the party must get to in the open, and the entrance that it then takes, if any."""
    goal = _destination(game, action)
    if goal.mode != "dark":
        return goal, ""
    entrance = goal.id if goal.id in game.world.entrances else game.state.journey.entrance or game.world.entrances[0]
    return game.room if land.entrance_at(game, game.room) == entrance else land.doorstep(game, entrance), entrance


class Travel(Verb):
    """Its target is a place or a way. Otherwise its text is a direction, "in", "back" or the name of a place."""

    names = ("go", "travel")
    modes: ClassVar[tuple[str, ...]] = ("wild", "recuperation")
    answers_danger = carries_on = True

    def _on_foot(self, game: Game, action: Action) -> Target | None:
        """What is only a few steps off: a thing, a creature, or a writer's own exit, which comes before the map."""
        if isinstance(action.target, Way | Thing | Actor):
            return action.target
        if not (ways := scope.ways_here(game)):
            return None
        for way in ways:
            if action.text in (way.direction, way.bearing):
                return way
        if _is_heading(game, action):
            return None
        goal, entrance = _legs(game, action)
        wanted = entrance if entrance and goal.id == game.state.room else goal.id
        return next((way for way in ways if way.to == wanted), None)

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.word == "shelter" and not (action.target or game.state.danger):
            return Action("camp")
        if not (bound := game.state.journey.bound) or action.target or action.word == "enter":
            return None
        if action.text not in ("", "on") and not words.includes(action.text, land.figures()["going_on"]):
            return None
        place = game.world.places.get(bound)
        return structs.replace(action, verb="travel", target=place, text="" if place else bound)

    def check(self, game: Game, action: Action) -> None:
        if target := self._on_foot(game, action):
            _WALKING.check(game, structs.replace(action, target=target))
            return
        goal, entrance = _legs(game, action)
        if goal.id == game.state.room and not entrance:
            raise Refusal("already_there", room=goal)
        moving.check_mobile(game)
        if (end := land.hex_of(game, goal)) and land.here(game) not in (None, end):
            rounds.check_weather(game)
            if not land.can_reach(game, end):
                raise Refusal("cut_off", place=goal.name)

    def resolve(self, game: Game, action: Action) -> None:
        if target := self._on_foot(game, action):
            _WALKING.resolve(game, structs.replace(action, target=target))
            return
        goal, entrance = _legs(game, action)
        if game.state.danger and not encounters.shake_off(game):
            return
        if _is_heading(game, action):
            game.state.journey.bound = action.text
            marching.march(game, [_next_hex(game, action.text)], goal)
        elif goal.id != game.state.room:
            game.state.journey.bound = goal.id if goal.id in game.world.places else ""
            marching.trek(game, goal, forced=action.manner == "quickly")
        if entrance and game.state.room == goal.id and not rounds.is_interrupted(game):
            game.emit("threshold", how="in")
            arrival.enter(game, entrance, sneaking=action.manner == "quietly")
            self._walk_on(game, action, entrance)

    def _walk_on(self, game: Game, action: Action, entrance: str) -> None:
        """To a room that lies deeper in."""
        if isinstance(room := action.target, Room) and room.mode == "dark" and room.id != entrance:
            step.settle(game)
            onward = Action("go", room, manner=action.manner)
            if game.state.room == entrance and not rounds.is_interrupted(game) and step.is_possible(game, onward):
                step.step(game, onward)

    def offers(self, game: Game) -> Iterator[Action]:
        ways = scope.ways_here(game)
        yield from (Action("go", way) for way in ways)
        if land.entrance_at(game, game.room) or _dungeon(game) is CAMP:
            yield Action("go", text="in")
        yield from (Action("travel", place) for place in land.other_places(game))
        taken = {way.bearing for way in ways}
        yield from (Action("go", text=each) for each in hexes.DIRECTIONS if land.here(game) and each not in taken)


class Outrun(evading.Flee):
    names = ("flee",)
    modes = ("wild",)

    def resolve(self, game: Game, action: Action) -> None:
        encounters.shake_off(game)


def _come_outside(game: Game, left: Room) -> None:
    if left.mode == game.room.mode == "dark":
        return
    state = game.state
    if state.room == state.journey.bound or not land.is_open_country(game, game.room):
        state.journey.bound = ""
    if land.is_open_country(game, left) and left.id != state.room:
        state.visited.pop(left.id, None)  # the map remembers it, and "the forest" must not name a dozen places
    if game.room.mode == "dark":
        return
    state.journey.weather = land.weather(game)
    if left.mode == "dark":
        state.journey.entrance = left.id if left.id in game.world.entrances else state.journey.entrance
        flames.save_for_later(game)
    if hex := land.here(game):
        land.look_around(game, hex)


def _show_the_land(game: Game) -> None:
    if game.mode in ("dark", "combat"):
        return
    if game.room.mode == "wild" and (here := land.here(game)) and (sides := game.world.country.sides[here]):
        game.emit("outlook", how="land", sides=sides, weather=land.weather_name(game))
    if others := land.other_places(game):
        game.emit("outlook", how="places", places=[land.whereabouts(game, place) for place in others[:6]])
    if land.entrance_at(game, game.room):
        game.emit("outlook", how="entrance")


arrival.ON_ENTERING.append(_come_outside)
describing.AFTER_ROOM.append(_show_the_land)
