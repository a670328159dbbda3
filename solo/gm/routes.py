"""Finding the way through the dungeon."""

from collections.abc import Callable, Iterable, Iterator

from solo.gm import features, scope, triggers
from solo.gm.when import would_hold
from solo.model.events import Refusal
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game


def obstacle(way: Way) -> str:
    """The deed that it takes to pass a way: climb, jump, swim, or "" for walking."""
    exit = way.exit
    return "swim" if exit.swim else "jump" if exit.gap else "climb" if exit.climb else ""


def has_keys(game: Game, closure: features.Closure) -> bool:
    keys = features.keys_for(closure)
    for key in keys:
        if not gear.find(game, key):
            return False
    return bool(keys) and closure.id not in game.state.seized


def is_walkable(game: Game, way: Way) -> bool:
    """Whether the party could go this way with no task first."""
    exit = way.exit
    if way.door and not game.state.opened.get(way.id):
        if exit.stuck and features.is_stuck(game, way):
            return False
        if features.is_locked(game, way) and not has_keys(game, way):
            return False
    if (exit.blocked or way.id in game.state.rubble) and features.rubble(game, way):
        return False
    return (not exit.when or would_hold(game, exit.when)) and not (exit.on and _is_forbidden(game, way))


def _is_forbidden(game: Game, way: Way) -> bool:
    steps = {"go": True, "open": not features.is_open(game, way), "unlock": features.is_locked(game, way)}
    try:
        for verb in filter(steps.get, steps):
            triggers.check_step(game, verb, way)
    except Refusal:
        return True
    return False


def outward(
    start: str, ways_from: Callable[[str], Iterable[Way]], passable: Callable[[Way], bool] = bool
) -> Iterator[Way]:
    """The way into each room that can be reached, nearest first."""
    seen, rooms = {start}, [start]
    for room in rooms:  # the list grows as it is walked
        for way in ways_from(room):
            if way.to not in seen and passable(way):
                seen.add(way.to)
                rooms.append(way.to)
                yield way


def path(start: str, arrived: Callable[[str], bool], ways_from: Callable[[str], Iterable[Way]]) -> list[Way] | None:
    if arrived(start):
        return []
    into: dict[str, Way] = {}
    for way in outward(start, ways_from):
        into[way.to] = way
        if arrived(way.to):
            return retrace(into, start, way.to)
    return None


def retrace(into: dict[str, Way], start: str, end: str) -> list[Way]:
    """The ways from one room to another, given the way into each room between."""
    steps = []
    while end != start:
        steps.append(into[end])
        end = into[end].room
    return steps[::-1]


def route(game: Game, arrived: Callable[[str], bool]) -> list[Way] | None:
    """The shortest walk over explored ground. Where it can, it avoids climbs, jumps, swims and foes that were fled."""

    def walk(avoiding: Callable[[Way], object]) -> list[Way] | None:
        def ways_from(room: str) -> list[Way]:
            known = (way for way in scope.known_ways(game, room) if way.to in game.state.visited)
            return [way for way in known if is_walkable(game, way) and not avoiding(way)]

        return path(game.state.room, arrived, ways_from)

    def is_risky(way: Way) -> bool:
        return bool(obstacle(way)) or _holds_foes(game, way.to) and not arrived(way.to)

    return next((steps for steps in map(walk, (is_risky, obstacle, lambda _: False)) if steps is not None), None)


def _holds_foes(game: Game, room: str) -> bool:
    others = map(game.state.actors.__getitem__, game.state.present.get(room, ()))
    return any(each.attitude == "hostile" and each.life == "up" and f"fled:{room}" in each.memory for each in others)


def true_path(game: Game, arrived: Callable[[str], bool]) -> list[Way] | None:
    """The shortest way there is, known or not, for magic and local knowledge to point along."""
    return path(game.state.room, arrived, lambda room: game.ways(room).values())


def way_back(game: Game) -> Way | None:
    return next((way for way in scope.ways_here(game) if way.to == game.state.came_from), None)
