"""What a companion thinks of the situation. They know only what the party knows."""

from collections.abc import Iterator
from typing import Any

from solo.gm import features, flames, routes, scope
from solo.model.state import Actor
from solo.rules import gear
from solo.rules.game import Game

Remark = tuple[str, dict[str, Any]]  # which phrase, and its values

NEARLY_FULL_POOL = 4


def give(game: Game, companion: Actor, the_way: bool = False) -> None:
    """The most pressing remark, or the next if they are asked again before anything has happened."""
    state = game.state
    nearer = [] if the_way else [*_on_the_party(game), *_on_the_room(game)]
    remarks = [*_on_foes(game)] or [*nearer, *_on_the_way_on(game)]
    moment = f"counsel:{state.room}:{state.seconds}"
    asked = state.deeds.get(moment, 0)
    state.deeds = {key: count for key, count in state.deeds.items() if not key.startswith("counsel:")} | {
        moment: asked + 1
    }
    how, values = remarks[asked % len(remarks)] if remarks else ("content", {})
    game.emit("counsel", how=how, who=companion, **values)


def _on_foes(game: Game) -> Iterator[Remark]:
    if not (foes := game.foes or scope.approaching(game)):
        return
    if fallen := next((member for member in game.party if member.life == "dying"), None):
        yield "dying", {"what": fallen}
    if len(foes) > 2 * len(game.party) or 2 * sum(map(_is_hurt, game.party)) > len(game.party):
        yield "outmatched", {}
    if not game.state.fight:
        yield "ambush", {}
        yield "parley", {}
        return
    if foes[1:]:
        yield from (("leader", {"what": foe}) for foe in foes if foe.stats.nature.leader)
    yield "weakest", {"what": min(foes, key=_share_of_health)}


def _share_of_health(actor: Actor) -> float:
    return actor.hp / actor.stats.max_hp


def _is_hurt(actor: Actor) -> bool:
    return _share_of_health(actor) <= 0.5


def _on_the_party(game: Game) -> Iterator[Remark]:
    if any(map(_is_hurt, game.party)):
        yield "hurt", {}
    if game.mode == "dark":
        if game.state.stressed:
            yield "stressed", {}
        if game.state.burning and not flames.spares(game):
            yield "last_light", {}


def _on_the_room(game: Game) -> Iterator[Remark]:
    state = game.state
    for trap in features.traps_in(game, state.room):
        if features.trap_state(game, trap) == "armed" and not features.concealment(game, trap):
            yield "trap", {"what": trap}
        elif trap.clue and features.trap_state(game, trap) == "armed" and state.room not in state.searched:
            yield "clue", {}
    for stranger in scope.creatures_here(game):
        if stranger.attitude == "wary":
            yield "wary", {"what": stranger}
        elif stranger.attitude != "hostile" and stranger.stats.nature.topics and "greeted" not in stranger.memory:
            yield "ask", {"what": stranger}
    for thing in scope.things_here(game):
        if gear.is_treasure(thing) and not thing.fixed:
            yield "treasure", {"what": thing}
        elif thing.id not in state.examined and (thing.fixed or thing.container):
            yield "curious", {"what": thing}


def _on_the_way_on(game: Game) -> Iterator[Remark]:
    if game.mode != "dark":
        yield game.mode, {}
        return
    untried = [way for way in scope.ways_here(game) if way.to not in game.state.visited]
    for way in untried:
        locked = way.door and features.is_locked(game, way) and not routes.has_keys(game, way)
        yield "locked" if locked else "untried", {"way": way}
    if not untried:
        steps = routes.route(game, lambda room: _has_untried_way(game, room))
        yield ("elsewhere", {"way": steps[0]}) if steps else ("all_seen", {})
    if game.state.pool >= NEARLY_FULL_POOL:
        yield "lingering", {}


def _has_untried_way(game: Game, room: str) -> bool:
    return any(way.to not in game.state.visited for way in scope.known_ways(game, room))
