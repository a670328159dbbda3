"""What a companion thinks of the situation. They know only what the party knows."""

from collections.abc import Iterator
from typing import Any

from solo.gm import creatures, describing, features, flames, powers, routes, scope, words
from solo.gm.town import belongings
from solo.gm.wild import land, rounds, supplies
from solo.model.state import Actor
from solo.rules import characters, gear
from solo.rules.game import Game

Remark = tuple[str, dict[str, Any]]  # which phrase, and its values

NEARLY_FULL_POOL = 4
SHORT_OF_FOOD = 2  # days


def give(game: Game, companion: Actor, said: str = "", the_way: bool = False) -> None:
    """The most pressing remark on what was `said`, or the next if they are asked again before anything has happened."""
    nearer = [] if the_way else [*_on_the_party(game, companion), *_on_the_room(game)]
    remarks = [*_on_foes(game)] or [*nearer, *_on_the_way_on(game)]
    remarks = [remark for remark in remarks if _bears_on(remark, said)] or remarks
    how, values = remarks[_times_asked(game) % len(remarks)]
    game.emit("counsel", how=how, who=companion, **values)


def _bears_on(remark: Remark, said: str) -> bool:
    return words.mentions(said, *(getattr(value, "name", "") for value in remark[1].values()))


def _times_asked(game: Game) -> int:
    """How often before, at this moment. Earlier moments are forgotten, so that the state does not grow."""
    state = game.state
    moment = f"counsel:{state.room}:{state.seconds}"
    asked = state.deeds.get(moment, 0)
    state.deeds = {key: count for key, count in state.deeds.items() if not key.startswith("counsel:")}
    state.deeds[moment] = asked + 1
    return asked


def _on_foes(game: Game) -> Iterator[Remark]:
    if not (foes := game.foes or scope.approaching(game)):
        return
    if fallen := next((member for member in game.party if member.life == "dying"), None):
        yield "dying", {"what": fallen}
    if len(foes) > 2 * len(game.party) or 2 * sum(map(_is_hurt, game.party)) > len(game.party):
        yield "outmatched", {"what": foes}
    if not game.state.fight:
        yield "ambush", {"what": foes}
        if any(map(creatures.speaks, foes)):
            yield "parley", {"what": foes}
        return
    if foes[1:]:
        yield from (("leader", {"what": foe}) for foe in foes if foe.stats.nature.leader)
    yield "weakest", {"what": min(foes, key=_share_of_health)}


def _share_of_health(actor: Actor) -> float:
    return actor.hp / actor.stats.max_hp


def _is_hurt(actor: Actor) -> bool:
    return _share_of_health(actor) <= 0.5


def _on_the_party(game: Game, speaker: Actor) -> Iterator[Remark]:
    if _is_hurt(patient := powers.neediest(game.party)):
        # What one of the scenario's own things does is for the party to find out.
        doses = (each for each in scope.things_carried(game) if each.kind and each.consumed)
        cure = next(filter(powers.is_a_cure, doses), None)
        yield "own_hurt" if patient is speaker else "remedy" if cure else "hurt", {"what": patient, "cure": cure}
    if game.mode == "dark":
        if game.state.stressed:
            yield "stressed", {}
        if game.state.burning and not flames.spares(game):
            yield "last_light", {}
    elif game.mode == "wild":
        if supplies.days_left(game)[0] < SHORT_OF_FOOD:
            yield "hungry", {}
        if rounds.is_tired(game):
            yield "tired", {}
    else:
        if ready := [each for each in game.party if each.sheet and characters.can_level(each.sheet)]:
            yield "ready", {"what": ready}
        if treasure := belongings.spare_treasure(game):
            yield "spoils", {"what": max(treasure, key=lambda thing: thing.value)}


def _on_the_room(game: Game) -> Iterator[Remark]:
    state = game.state
    for trap in scope.traps_here(game):
        if features.trap_state(game, trap) == "armed":
            yield "trap", {"what": trap}
    if describing.has_clue(game) and state.room not in state.searched:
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
    state = game.state
    if game.mode != "dark":
        if places := [place for place in land.other_places(game) if place.id not in state.visited]:
            yield "unvisited", {"what": places[0]}
        yield from _on_the_errand(game)
        yield game.mode, {}
        return
    untried = [way for way in scope.ways_here(game) if way.to not in state.visited]
    for way in untried:
        locked = way.door and features.is_locked(game, way) and not routes.has_keys(game, way)
        yield "locked" if locked else "untried", {"way": way}
    if not untried:
        yield _on_going_back(game)
        yield from _on_the_errand(game)
    if state.pool >= NEARLY_FULL_POOL:
        yield "lingering", {}


def _on_going_back(game: Game) -> Remark:
    """To the nearest room with a way not tried, or else to the nearest that has not been searched."""
    if steps := routes.route(game, lambda room: _has_untried_way(game, room)):
        return "elsewhere", {"way": steps[0], "what": game.world.places[steps[-1].to]}
    steps = routes.route(game, lambda room: room in game.world.scenario.rooms and room not in game.state.searched)
    if steps is None:
        return "all_seen", {}
    return "unsearched", {"what": game.world.places[steps[-1].to] if steps else game.room}


def _on_the_errand(game: Game) -> Iterator[Remark]:
    for goal in game.world.scenario.goals.values():
        if goal.text and not goal.secret and goal.id not in game.state.goals:
            yield "errand", {"text": goal.text}


def _has_untried_way(game: Game, room: str) -> bool:
    return any(way.to not in game.state.visited for way in scope.known_ways(game, room))
