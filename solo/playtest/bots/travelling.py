"""A bot in the Wild and in Recuperation."""

from solo.gm import flames, scope
from solo.gm.wild import land
from solo.model import hexes
from solo.model.actions import Action
from solo.model.places import Room
from solo.playtest.bots import delving, rummaging
from solo.playtest.bots.mind import Mind, Plan
from solo.rules import characters

RETREATS_A_DUNGEON = 4  # after which a careful party gives up


def journey(mind: Mind) -> Plan:
    game = mind.game
    here = game.room
    if here.mode == "recuperation":
        yield from _recuperate(mind)
    if mind.seen_at.get(here.id) != mind.stamp():
        yield from rummaging.work_over(mind)
    yield from rummaging.make_room(mind)
    if _has_had_enough(mind):
        mind.giving_up = mind.busy = True
    elif (errand := _errand(mind)) is not None:
        mind.busy = True
        yield from errand


def _recuperate(mind: Mind) -> Plan:
    game = mind.game
    visit = game.state.room, game.state.visited[game.state.room]
    if mind.recuperated == visit:
        return
    for _ in range(3):
        if mind.health() < 0.9 or any(member.points_spent or member.conditions for member in game.party):
            yield from mind.offers("rest")
    poor = game.state.copper < 500
    yield from mind.offers("sell" if poor else "invest")
    yield from mind.offers("advance")
    if len(game.party) < mind.party_size:
        yield from mind.offers("hire")
    yield Action("buy", word="restock")
    mind.recuperated = visit


def _has_had_enough(mind: Mind) -> bool:
    game = mind.game
    if not mind.retreats or game.room.mode != "recuperation":
        return False
    unlit = game.world.scenario.pool and not (game.state.burning or flames.spares(game))
    return unlit or mind.retreats > RETREATS_A_DUNGEON * max(1, len(land.sites(game)))


def _errand(mind: Mind) -> Plan | None:
    game = mind.game
    places = land.known_places(game)
    havens = [place for place in places if place.mode == "recuperation"]
    if havens and game.room.mode != "recuperation" and _needs_haven(mind):
        return _travel(mind, havens[0])
    places.insert(0, game.room)
    if (finish := mind.finishing_place()) and (plan := _make_for(mind, finish, places)):
        return plan
    for place in places:
        if place.id not in mind.seen_at or (place is not game.room and _is_waiting(mind, place.id)):
            return _travel(mind, place)
        entrance = land.entrance_at(game, place)
        if entrance and (entrance not in mind.exhausted or _is_waiting_inside(mind, entrance)):
            return _enter(mind, place)
    if scope.ways_here(game) and (indoors := delving.errand(mind)) is not None:
        return indoors
    return _cast_about(mind, places, havens) if game.world.scenario.region or mind.patience else None


def _make_for(mind: Mind, finish: str, places: list[Room]) -> Plan | None:
    """The journey to the place where a goal is met, or into the dungeon that holds it."""
    game, dungeon = mind.game, mind.dungeon_of.get(finish)
    for place in places:
        if place.id == finish != game.state.room:
            return _travel(mind, place)
        if dungeon and dungeon == land.entrance_at(game, place) and mind.may_try(Action("finish", place), 3):
            return _enter(mind, place)
    return None


def _needs_haven(mind: Mind) -> bool:
    game = mind.game
    return (
        mind.health() < max(mind.style.goes_home_below + 0.2, 0.3)
        or any(member.sheet and characters.can_level(member.sheet) for member in game.party)
        or (game.world.scenario.pool and game.state.copper >= 100 and len(flames.spares(game)) < 2)
    ) and mind.tries.get(("haven", mind.retreats, mind.stamp()[0]), 0) < 30


def _is_waiting(mind: Mind, place: str) -> bool:
    return mind.seen_at.get(place) != mind.stamp() and rummaging.is_waiting_in(mind, place)


def _is_waiting_inside(mind: Mind, entrance: str) -> bool:
    if mind.exhausted[entrance] != mind.stamp():
        for room, door in mind.dungeon_of.items():
            if door == entrance and (room in mind.unlit or _is_waiting(mind, room) or delving.has_way_on(mind, room)):
                return True
    return False


def _cast_about(mind: Mind, places: list[Room], havens: list[Room]) -> Plan | None:
    """With no lead to follow: ask for rumours, then look everywhere again, then comb the country."""
    game = mind.game
    if havens and game.world.scenario.region and mind.is_worth_trying(Action("rumours", havens[0]), 3):
        if game.room.id != havens[0].id:
            return _travel(mind, havens[0])
        mind.may_try(Action("rumours", havens[0]), 3)
        return iter(mind.offers("rumours"))
    for place in places if mind.patience else ():
        if mind.seen_at[place.id][1] != mind.patience:
            return _travel(mind, place)
        if (entrance := land.entrance_at(game, place)) and mind.exhausted[entrance][1] != mind.patience:
            return _enter(mind, place)
    if mind.patience > 1 and (start := land.here(game)):
        for hex, _ in hexes.spread(start, lambda hex: land.hours_to_enter(game, hex)):
            country = land.open_country(game, hex)
            if mind.tries.get(("explore", hex), 0) < mind.patience - 1:
                if hex != start or game.room.mode != "wild":
                    return _travel(mind, country)
                mind.tries["explore", hex] = mind.patience
                return iter(mind.offers("explore"))
    return None


def _travel(mind: Mind, place: Room) -> Plan:
    if place.mode == "recuperation":
        key = "haven", mind.retreats, mind.stamp()[0]
        mind.tries[key] = mind.tries.get(key, 0) + 1
    yield (action := Action("travel", place))
    if mind.refused is action:
        yield Action("camp")


def _enter(mind: Mind, place: Room) -> Plan:
    if place.id != mind.game.state.room:
        yield from _travel(mind, place)
        return
    mind.dungeon = land.entrance_at(mind.game, place)
    mind.exhausted.pop(mind.dungeon, None)
    yield (action := Action("go", text="in"))
    if mind.refused is action:
        mind.exhausted[mind.dungeon] = mind.stamp()
