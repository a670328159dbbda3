"""The state of doors, containers, traps and hidden things."""

from collections.abc import Sequence

from solo.model.actions import Target
from solo.model.places import Exit, Room, Site
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules.game import Game

Closure = Way | Thing


def fittings(closure: Closure) -> Exit | Thing:
    return closure.exit if isinstance(closure, Way) else closure


def keys_for(closure: Closure) -> tuple[str, ...]:
    return closure.exit.key if isinstance(closure, Way) else (closure.key,) if closure.key else ()


def can_close(closure: Closure) -> bool:
    return bool(closure.door) if isinstance(closure, Way) else closure.container


def is_broken(game: Game, closure: Closure) -> bool:
    rotted = type(closure) is Way and closure.exit.decay == "useless" and closure.id not in game.state.age.regrown
    return rotted or closure.id in game.state.broken


def is_open(game: Game, closure: Closure) -> bool:
    if isinstance(closure, Way):
        if not closure.door:
            return True
    elif not closure.container:
        return closure.surface or game.state.opened.get(closure.id, closure.open)
    opened = game.state.opened.get(closure.id)
    return (fittings(closure).open if opened is None else opened) or is_broken(game, closure)


def is_locked(game: Game, closure: Closure) -> bool:
    if (locked := game.state.locked.get(closure.id)) is None:
        parts = fittings(closure)
        locked = bool(parts.locked or parts.key) and not parts.open
    return locked and not is_broken(game, closure)


def is_stuck(game: Game, closure: Closure) -> bool:
    if type(closure) is not Way or not closure.exit.stuck:
        return False
    return closure.id not in game.state.opened and not is_open(game, closure)


def shut(game: Game, closure: Closure) -> None:
    """A door that has never been opened is left as stuck as it was."""
    if not is_stuck(game, closure):
        game.state.opened[closure.id] = False


def lock_difficulty(game: Game, closure: Closure) -> int | None:
    """The difficulty of picking or forcing a lock, or None if only its key or an effect will do."""
    written = fittings(closure).locked
    return game.state.lock_difficulties.get(closure.id) or (None if written is True else written or None)


def rubble(game: Game, way: Way) -> int:
    return game.state.rubble.get(way.id, way.exit.blocked)


def concealment(game: Game, feature: Target) -> int | bool:
    """The difficulty of finding something: 0 if it is known, and True if only an effect can reveal it."""
    hidden: int | bool
    if type(feature) is Actor:
        hidden = feature.stats.nature.hidden
    elif type(feature) is Way:
        hidden = feature.exit.secret
    elif isinstance(feature, (Thing, Site)):
        hidden = feature.hidden
    elif isinstance(feature, Trap):
        hidden = (feature.state == "armed" or game.state.traps.get(feature.id) == "armed") and feature.hidden
    else:
        return 0
    found = game.state.found.get(found_key(feature))
    return hidden if found is None else 0 if found else hidden or True


def found_key(feature: Way | Thing | Trap | Actor | Room) -> str:
    return f"trap:{feature.id}" if type(feature) is Trap else feature.id


def discover(game: Game, feature: Way | Thing | Trap | Actor | Room, seen: bool = True) -> None:
    if concealment(game, feature) or (isinstance(feature, Thing) and feature.invisible):
        game.state.tally.secrets += 1
        if seen:
            # A way's own id may name the room beyond, which the party has not seen.
            id = f"{feature.room}.{feature.direction}" if isinstance(feature, Way) else found_key(feature)
            game.emit("found", how=type(feature).__name__.lower(), what=feature, id=id)
    set_found(game, feature, True)


def set_found(game: Game, feature: Way | Thing | Trap | Actor | Room, found: bool) -> None:
    game.state.found[found_key(feature)] = found
    if type(feature) is Way:
        game.known_ways.clear()
    elif type(feature) is Actor:
        game.company = None


def trap_state(game: Game, trap: Trap) -> str:
    return game.state.traps.get(trap.id) or ("sprung" if trap.state == "sprung" else "armed")


def traps_in(game: Game, room: str) -> Sequence[Trap]:
    written = game.world.traps_in.get(room, ())
    return _with_moved_traps(game, room, written) if game.state.moved_traps else written


def _with_moved_traps(game: Game, room: str, written: Sequence[Trap]) -> list[Trap]:
    moved = game.state.moved_traps
    arrived = [game.world.traps[id] for id, place in moved.items() if place == room]
    return [trap for trap in written if trap.id not in moved] + arrived
