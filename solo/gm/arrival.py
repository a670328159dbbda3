"""Leaving one place and coming to another."""

from collections.abc import Callable, Sequence

from solo.gm import conjured, creatures, describing, features, flames, routes, scope, triggers, wanderers
from solo.gm.combat import fight
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import UNTIL_SCENE_ENDS, Check
from solo.model.things import Thing
from solo.rules import conditions, gear, rolls, senses
from solo.rules.game import Game
from solo.rules.world import NOWHERE

ON_ENTERING: list[Callable[[Game, Room], None]] = []
"""Called with the place just left, before the new one is described. The other modes add to it."""


def enter(game: Game, place: str, sneaking: bool = False, briefly: bool = False) -> None:
    state, left = game.state, game.room
    if state.visited:
        _leave(game, place)
        state.came_from = state.room
    first_time = place not in state.visited
    state.room, game.room, game.company = place, game.place(place), None
    state.visited[place] = state.visited.get(place, 0) + 1
    state.sneaking = sneaking and bool(creatures.here(game))
    for hook in ON_ENTERING:
        hook(game, left)
    if game.room.water == "submerged":
        flames.douse(game)
    else:
        for member in game.party:
            member.breath = 0
        flames.keep_alight(game)
    others = creatures.here(game)
    lurkers = []
    for actor in others:
        if actor.conditions:
            conditions.expire(game, actor, quietly=True)  # while the party was away
        if features.concealment(game, actor) and not _spotted(game, actor):
            lurkers.append(actor)
    game.emit("entered", room=place, first=first_time)
    if game.narrated:
        describing.room(game, briefly and not first_time)
    see_through_illusions(game)
    triggers.at_moment(game, "entry")
    if others and state.room == place and not state.ending and game.party:
        _meet(game, lurkers)


def _leave(game: Game, place: str) -> None:
    state = game.state
    triggers.at_moment(game, "exit")
    if state.fight:
        fight.finish(game, "escaped")
    if state.danger:
        wanderers.avert(game)
    state.quarry = ""
    for actor in creatures.at(game, state.room):
        if actor.wandering:
            creatures.forget(game, actor)
        elif actor.conditions:
            conditions.expire(game, actor, UNTIL_SCENE_ENDS)
    end_scene(game, place)


def end_scene(game: Game, next_place: str = "") -> None:
    """A boon that is taken up at a door lasts for the fight behind it."""
    state = game.state
    for member in game.party:
        if member.conditions:
            braced = next_place and any(
                each.life == "up" and creatures.is_a_threat(each) for each in creatures.at(game, next_place)
            )
            conditions.expire(game, member, UNTIL_SCENE_ENDS, keeping_boons=bool(braced))
    conjured.outlast(game, UNTIL_SCENE_ENDS)
    for id in state.fading:
        game.emit("faded", thing=game.thing(id))
        gear.hand(game, id, NOWHERE)
    state.fading.clear()


def _spotted(game: Game, actor: Actor) -> bool:
    """Whether the party notices a hidden creature. Only one that means harm gives it the chance."""
    difficulty = features.concealment(game, actor)
    if difficulty is True:
        return False
    sensed = any(senses.senses_directly(member, actor) for member in game.party)
    if (
        sensed
        or senses.party_has(game, "truesight")
        or (
            actor.attitude == "hostile"
            and creatures.remember(creatures.band(game, actor)[0], "lurked")
            and rolls.group_passes(game, Check(("wisdom",), difficulty, ("sight",)), "notice something")[0]
        )
    ):
        for each in creatures.band(game, actor):
            if features.concealment(game, each) is not True:
                features.set_found(game, each, True)
        return True
    return False


def see_through_illusions(game: Game) -> None:
    for thing in game.things_in(game.state.room):
        if thing.illusion and senses.party_has(game, "truesight"):
            dispel(game, thing)


def dispel(game: Game, illusion: Thing) -> None:
    game.emit("illusion", thing=illusion)
    for thing in game.contents(illusion):
        gear.hand(game, thing.id, game.state.room)
    gear.hand(game, illusion.id, NOWHERE)


def _meet(game: Game, lurkers: list[Actor]) -> None:
    state = game.state
    ambushers = lurkers and [
        each for each in lurkers if each.attitude == "hostile" and features.concealment(game, each) is not True
    ]
    if ambushers and not state.sneaking:
        for actor in ambushers:
            features.set_found(game, actor, True)
        game.emit("arrived", how="ambush", who=ambushers)
        fight.begin(game, surprised="party", distance=10)
        return
    others = scope.creatures_here(game)
    if others and state.sneaking:
        state.sneaking = creep(game, others, "go unnoticed")
        game.emit("noticed", how="no" if state.sneaking else "yes", who=others)
    if state.sneaking:
        return
    guard = creatures.guard(game)
    for actor in others:
        stranger = creatures.remember(actor, "met")
        if actor.stats.nature.runs and actor.attitude != "friendly" and "caught" not in actor.memory:
            bolt(game, actor)
            guard = creatures.guard(game)
        elif stranger and actor is guard:
            game.emit("challenged", how="spoken" if creatures.speaks(actor) else "mute", who=actor)


def creep(game: Game, watchers: Sequence[Actor], purpose: str, mighty: tuple[str, ...] = ()) -> bool:
    """A group Dexterity roll against the keenest watcher."""
    if not (awake := [actor for actor in watchers if not actor.stats.perks.helpless]):
        return True
    difficulty = 10 + max(actor.stats.scores["wisdom"] for actor in awake)
    keen = any(senses.senses_directly(actor, member) for actor in awake for member in game.party)
    if game.room.cover:
        mighty += ("cover",)
    if not any(senses.makes_out(game, actor, game.hero) for actor in awake):
        mighty += ("darkness",)
    check = Check(("dexterity",), difficulty, ("stealth",))
    return rolls.group_passes(game, check, purpose, mighty=mighty, weak=("its senses",) if keen else ())[0]


def bolt(game: Game, actor: Actor) -> None:
    """A creature runs for the next room, or is cornered."""
    ways = [
        way
        for way in scope.ways_here(game)
        if way.to != game.state.came_from and routes.is_walkable(game, way) and not routes.obstacle(way)
    ]
    if not ways or actor.stats.perks.rooted or actor.stats.perks.helpless:
        creatures.remember(actor, "caught")
        game.emit("bolted", how="cornered", who=actor)
        return
    way = game.state.chance.pick(ways)
    actor.trail, game.state.quarry = way.direction, actor.id
    creatures.move(game, actor, way.to)
    game.emit("bolted", how="away", who=actor, way=way)
