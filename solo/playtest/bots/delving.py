"""Where a bot goes next in the Dark."""

import math
from collections.abc import Callable

from solo.gm import features, flames, routes, scope
from solo.gm.verbs import closures, crossing
from solo.model.actions import Action
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.playtest.bots import fighting, rummaging, spellwork
from solo.playtest.bots.mind import Mind, Plan
from solo.rules import gear, harm, senses

Business = Callable[[Mind, str], Plan | None]
NEIGHBOURHOOD = 30  # rooms
WAY_TRIES = 6
HURT = 0.75  # of its hit points, below which a party sees to its wounds
LEAD_SEARCHES = 2  # of a room in which the directions point at a blank wall


def delve(mind: Mind) -> Plan:
    """Work over this room, then do the next most promising thing. Yields nothing once out of ideas."""
    game, state = mind.game, mind.game.state
    if game.room.water != "submerged":
        if senses.party_sight(game) != senses.CLEAR:
            yield from _make_light(mind)
        elif (mind.unlit or mind.benighted) and game.room.light == "dark":
            _note_the_light(mind)
        if (health := mind.health()) < HURT or state.stressed:
            yield from _recover(mind, health)
        if mind.seen_at.get(state.room) != mind.stamp():
            yield from rummaging.work_over(mind)
    for member in game.party:
        if gear.is_full(member):
            yield from rummaging.make_room(mind)
    if (plan := errand(mind)) is not None:
        mind.busy = True
        yield from plan


def errand(mind: Mind) -> Plan | None:
    game = mind.game
    finish = mind.finishing_place()
    if finish and not mind.style.curious and (plan := _finish(mind, finish)):
        return plan
    inside = game.room.mode == "dark"
    if inside and needs_home(mind) and (plan := go_home(mind, recovering=True)):
        return plan
    return (
        (_follow_lead(mind) if mind.leads and not mind.style.curious else None)
        or _toward(mind, _onward, _promising, _barrier)
        or (_finish(mind, finish) if finish else None)
        or (_toward(mind, _unsearched, _stale) if mind.patience else None)
        or (go_home(mind) if inside and game.world.scenario.region else None)
    )


def _make_light(mind: Mind) -> Plan:
    if cast := spellwork.light(mind):
        yield cast
    mind.benighted |= rummaging.is_pitch_dark(mind.game) and not flames.spares(mind.game)


def _note_the_light(mind: Mind) -> None:
    """With something to see by again, the rooms that it groped through are worth a proper look."""
    for room in mind.unlit:
        mind.seen_at.pop(room, None)
    mind.unlit.clear()
    mind.benighted = False


def _follow_lead(mind: Mind) -> Plan | None:
    """Where the goal is said to lie."""
    game, room = mind.game, mind.game.state.room
    if room not in mind.leads:
        at_fork = mind.guide and len(_ways_on(mind, room)) > 1 and mind.may_try(Action("consult"))
        in_hand = mind.guide and isinstance(mind.guide.target, Thing) and scope.unpacked(game, [mind.guide.target])
        return iter((mind.guide,)) if mind.guide and at_fork and in_hand else None
    ways = [way for way in scope.ways_here(game) if way.bearing == mind.leads[room]]
    if not ways:
        return _search(mind) if mind.leads[room] and mind.tries.get(("search", room), 0) < LEAD_SEARCHES else None
    if ways[0].to in game.state.visited:
        return None
    return _pass(mind, ways[0]) if _can_take(mind, ways[0]) else _get_past(mind, ways[0])


def has_way_on(mind: Mind, room: str) -> bool:
    return bool(_ways_on(mind, room))


def _finish(mind: Mind, place: str) -> Plan | None:
    walk = _toward(mind, lambda _, room: iter(()) if room == place != mind.game.state.room else None)
    elsewhere = place not in mind.game.world.scenario.rooms or mind.dungeon_of.get(place, mind.dungeon) != mind.dungeon
    return walk or (go_home(mind) if elsewhere and mind.game.room.mode == "dark" else None)


def _recover(mind: Mind, health: float) -> Plan:
    game = mind.game
    if health < HURT:
        yield from spellwork.heal(mind)
        if mind.health() < 0.5:
            yield from list(fighting.remedies(mind))[:1]
    if mind.style.careful and (game.state.stressed or (health < HURT and any(map(_can_mend, game.party)))):
        if game.mode == "dark" and not scope.creatures_here(game):
            yield Action("rest")


def _can_mend(member: Actor) -> bool:
    return harm.is_worth_a_hit_die(member) and harm.hit_dice_left(member) > 0


def needs_home(mind: Mind) -> bool:
    return (mind.benighted and mind.game.world.scenario.pool) or mind.health() < mind.style.goes_home_below


def go_home(mind: Mind, recovering: bool = False) -> Plan | None:
    def leave() -> Plan:
        if recovering:
            mind.retreats += 1
        else:
            mind.exhausted |= {
                room: mind.stamp()
                for room in (mind.dungeon, *entrances)
                if mind.dungeon_of.get(room, room) == mind.dungeon
            }
        mind.benighted = False
        yield Action("leave")

    entrances = mind.game.world.entrances
    return _toward(mind, lambda _, room: leave() if room in entrances else None)


def _toward(mind: Mind, first: Business, *others: Business) -> Plan | None:
    """The walk to the nearest room where there is some business, and then that business.

    Earlier kinds come first, but only within a neighbourhood, so a large dungeon is not combed before each errand.
    """
    game = mind.game
    here, visited = game.state.room, game.state.visited
    if (plan := first(mind, here)) is not None:
        return plan
    # This is `routes.outward` written out. A bot does it before most steps, and the generator adds a tenth to its cost.
    into: dict[str, Way] = {}
    rooms, nearby = [here], [here]
    for room in rooms:  # the list grows as it is walked
        for way in scope.known_ways(game, room):
            if (to := way.to) not in into and to in visited and to != here and _can_take(mind, way):
                into[to] = way
                if (plan := first(mind, to)) is not None:
                    return _walk(mind, routes.retrace(into, here, to), plan)
                rooms.append(to)
                nearby.append(to)
                if not len(into) % NEIGHBOURHOOD:
                    if plan := _earliest(mind, others, nearby, into):
                        return plan
                    nearby = []
    return _earliest(mind, others, nearby, into)


def _earliest(mind: Mind, kinds: tuple[Business, ...], rooms: list[str], into: dict[str, Way]) -> Plan | None:
    for business in kinds:
        for room in rooms:
            if (plan := business(mind, room)) is not None:
                return _walk(mind, routes.retrace(into, mind.game.state.room, room), plan)
    return None


def _walk(mind: Mind, steps: list[Way], then: Plan) -> Plan:
    state = mind.game.state
    for way in steps:
        yield from _pass(mind, way)
        if state.room != way.to or (state.stressed and mind.style.careful):
            return
    yield from then


def _pass(mind: Mind, way: Way) -> Plan:
    game = mind.game
    if way.exit.climb and routes.obstacle(way) == "climb" and mind.style.careful and way.id not in game.state.roped:
        yield from (action for action in mind.offers("tie") if mind.may_try(action))
    yield Action("go", way)
    if game.state.room == way.room:
        mind.tries[way.id] = mind.tries.get(way.id, 0) + 1


def _can_take(mind: Mind, way: Way) -> bool:
    game = mind.game
    if way.id in mind.tries and mind.tries[way.id] >= WAY_TRIES * (1 + mind.patience):
        return False
    if (way.exit.swim or game.world.places[way.to].water == "submerged") and crossing.short_of_breath(game, way):
        return False
    return routes.is_walkable(game, way)


def _ways_on(mind: Mind, room: str) -> list[Way]:
    """The ways that it could take from a room to somewhere new."""
    ways, visited = [], mind.game.state.visited
    for way in scope.known_ways(mind.game, room):
        if way.to not in visited and _can_take(mind, way):
            ways.append(way)
    return ways


def _onward(mind: Mind, room: str) -> Plan | None:
    """An unexplored way that stands open, preferring one with no climb or swim."""
    if not (ways := _ways_on(mind, room)):
        return None
    best, least = ways[0], math.inf
    for way in ways:
        reluctance = mind.whim.die(100) + (100 if routes.obstacle(way) else 0)
        if reluctance < least:
            best, least = way, reluctance
    return _pass(mind, best)


def _barrier(mind: Mind, room: str) -> Plan | None:
    """A locked, stuck or choked way to somewhere new, or one that stands between the party and the rest."""
    game = mind.game
    for way in scope.known_ways(game, room):
        if features.rubble(game, way) or (way.door and (mind.patience or way.to not in game.state.visited)):
            if plan := _get_past(mind, way):
                return plan
    return None


def _get_past(mind: Mind, way: Way) -> Plan | None:
    game, key = mind.game, ("barrier", way.id)
    if features.rubble(game, way):
        return iter((Action("dig", way),))
    shut = way.door and (
        features.is_stuck(game, way) or (features.is_locked(game, way) and not routes.has_keys(game, way))
    )
    if shut and mind.tries.get(key, 0) < 4 * (1 + mind.patience):
        return _attempt(mind, way, key) if closures.force_difficulty(game, way) or spellwork.opener(mind, way) else None
    return None


def _attempt(mind: Mind, way: Way, key: object) -> Plan:
    mind.tries[key] = mind.tries.get(key, 0) + 1
    yield from rummaging.get_into(mind, way)


def _stale(mind: Mind, room: str) -> Plan | None:
    """A room that has not been looked over since things changed."""
    return None if room == mind.game.state.room or mind.seen_at.get(room) == mind.stamp() else iter(())


def _promising(mind: Mind, room: str) -> Plan | None:
    """A stale room that has never been looked over, or in which something is waiting."""
    plan = _stale(mind, room)
    return plan if plan and (room not in mind.seen_at or rummaging.is_waiting_in(mind, room)) else None


def _unsearched(mind: Mind, room: str) -> Plan | None:
    game = mind.game
    if game.state.searched.get(room, 0) >= mind.patience or game.place(room).water == "submerged":
        return None
    return _search(mind) if mind.tries.get(("search", room), 0) < 2 * mind.patience else None


def _search(mind: Mind) -> Plan:
    room = mind.game.state.room
    mind.tries["search", room] = mind.tries.get(("search", room), 0) + 1
    mind.seen_at.pop(room, None)
    yield spellwork.detector(mind, "secrets") or Action("search")
