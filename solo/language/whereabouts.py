"""Where the party saw something or somebody that is not here."""

from itertools import islice

from solo.gm import routes, scope
from solo.gm import words as gist
from solo.language.declarations import Words
from solo.language.naming import BY_NOUN, fitting, telling
from solo.language.scene import Scene
from solo.model.actions import Target
from solo.model.places import Room
from solo.model.state import Actor

ROOMS_REMEMBERED = 30


def met(scene: Scene, name: Words, how: str = "greeted") -> Actor | None:
    """Somebody whom the party has spoken to, or otherwise come across, and left where they were."""
    state = scene.game.state
    known = [each for each in state.actors.values() if how in each.memory and each.place in state.visited]
    fits = [each for each, fit in fitting(name, scene.label_all(known)) if fit >= BY_NOUN]
    return fits[0] if len(fits) == 1 and isinstance(fits[0], Actor) else None


def last_seen(scene: Scene, name: Words) -> Room | None:
    """The one other room in which the party has come across what is named."""
    game = scene.game
    if game.state.fight:
        return None
    if who := met(scene, name):
        return game.world.places[who.place]
    if game.room.mode != "dark" and game.world.hexes:
        return None
    if telling(name)[1:] and name[-1] in ("room", "chamber", "cave", "place"):  # "the spider room"
        name = name[:-1]
    rooms = (room for room in reversed(scope.known_rooms(game)) if room.mode == "dark" and room.id != game.state.room)
    found = [room for room in islice(rooms, ROOMS_REMEMBERED) if _showed(scene, room, name)]
    if len(found) == 2 and _is_a_door_between(scene, name, *found):
        steps = routes.route(game, {room.id for room in found}.__contains__)
        return game.world.places[steps[-1].to] if steps else None
    return found[0] if len(found) == 1 else None


def _is_a_door_between(scene: Scene, name: Words, one: Room, other: Room) -> bool:
    doors = [way for way in scope.known_ways(scene.game, one.id) if way.to == other.id and way.door]
    return any(fit >= BY_NOUN for _, fit in fitting(name, scene.label_all(doors)))


def _showed(scene: Scene, room: Room, name: Words) -> bool:
    """Its prose counts if that never changes, and its things if the party has looked at them."""
    state = scene.game.state
    things = (each for each in scope.visible_in(scene.game, room.id) if each.id in state.examined)
    ways = (way for way in scope.known_ways(scene.game, room.id) if way.exit.name or way.door)
    others = (each for each in map(state.actors.__getitem__, state.present.get(room.id, ())) if "met" in each.memory)
    noticed: list[Target] = [*things, *ways, *others]
    wanted = gist.keywords(" ".join(telling(name)))
    in_prose = bool(wanted) and isinstance(room.text, str) and wanted <= gist.keywords(room.text)
    return in_prose or any(fit >= BY_NOUN for _, fit in fitting(name, scene.label_all(noticed)))
