"""What a Weird dungeon does on the hour, out of the party's sight."""

from msgspec import structs

from solo import content
from solo.gm import creatures, features
from solo.gm.age import here
from solo.growth.figures import Figures
from solo.growth.survey import HARDEST_FREE
from solo.model.terms import USUAL_DIFFICULTY
from solo.model.things import Trap
from solo.model.ways import Way
from solo.rules.game import Game
from solo.rules.world import NOWHERE

HARDEST_RELOCKED = 20  # a door behind the party may be its only way out
TRIES = 8  # rooms are sampled, so that an hour costs the same in any size of dungeon


def on_the_hour(game: Game) -> None:
    figures = here.figures(game)
    if figures.traps_rearmed:
        _reset_traps(game, figures)
        _reset_doors(game, figures)
    if figures.dead_rise:
        _raise_the_dead(game)
    if figures.rooms_swap:
        _swap_rooms(game, figures.rooms_swap)


def _reset_traps(game: Game, figures: Figures) -> None:
    state, stirred = game.state, ""
    in_sight = {trap.id for trap in features.traps_in(game, state.room)}
    for trap in game.world.traps.values():
        now = features.trap_state(game, trap)
        if now == "armed" or trap.id in in_sight or here.survey(game).is_scripted_trap(trap):
            continue
        if not here.happens(game, figures.traps_rearmed if now == "sprung" else figures.rebuilt):
            continue
        state.traps[trap.id], stirred = "armed", "trap"
        state.found.pop(features.found_key(trap), None)
        if now == "disarmed" and figures.traps_move:
            _move_trap(game, trap)
    if stirred:
        game.emit("stirring", how=stirred)


def _move_trap(game: Game, trap: Trap) -> None:
    """One that guards a door or a thing stays with it."""
    was = game.state.moved_traps.get(trap.id, trap.place)
    if not trap.on and was in game.world.scenario.rooms:
        if room := _shifting_room(game, game.world.room_ids, was):
            game.state.moved_traps[trap.id] = room


def _reset_doors(game: Game, figures: Figures) -> None:
    state, stirred = game.state, ""
    in_sight = {way.id for way in game.ways(state.room).values()}
    rotted = [way.id for way in game.world.rotted if way.room in state.visited and way.id not in state.age.regrown]
    opened = [id for id, is_open in state.opened.items() if is_open]
    for id in sorted({*state.broken, *rotted, *opened} - in_sight):
        way = game.world.doors.get(id)
        if not way or way.id != id or way.room not in game.world.scenario.rooms:
            continue
        wrecked = features.is_broken(game, way)
        if here.happens(game, figures.rebuilt if wrecked else figures.doors_relocked) and _may_lock(game, way):
            _lock(game, way, figures.reinforcement if wrecked else 0)
            stirred = "rebuilt" if wrecked else stirred or "door"
    if stirred:
        game.emit("stirring", how=stirred)


def _may_lock(game: Game, way: Way) -> bool:
    """No door can be forced under water, so one there is left open."""
    if not way.door or way.exit.swim or "submerged" in (game.place(way.room).water, game.place(way.to).water):
        return False
    return not here.survey(game).is_scripted(way)


def _lock(game: Game, way: Way, reinforcement: int) -> None:
    """A door without a lock grows one. Each can be forced, since its key may be gone."""
    state, exit = game.state, way.exit
    difficulty = features.lock_difficulty(game, way) or (HARDEST_FREE if exit.locked or exit.key else USUAL_DIFFICULTY)
    if reinforcement and way.id not in state.age.reinforced:
        state.age.reinforced.add(way.id)
        difficulty += reinforcement
    state.opened[way.id], state.locked[way.id] = False, True
    state.lock_difficulties[way.id] = min(difficulty, HARDEST_RELOCKED)
    if exit.decay == "useless":
        state.age.regrown.add(way.id)
    state.broken.discard(way.id)
    state.seized.discard(way.id)


def _raise_the_dead(game: Game) -> None:
    """Adventurers rise: the party's own, and rivals. Burial has taken a body out of its room."""
    state, rooms = game.state, game.world.scenario.rooms
    for body in [each for each in state.actors.values() if each.life == "dead" and each.place in rooms]:
        if body.place == state.room or not (body.sheet or "rival" in body.stats.nature.tags):
            continue
        words = content.data("growth/settlers")["risen"]
        kind = game.world.kind(words["kinds"][min(len(words["kinds"]) - 1, game.world.scenario.level // 3)])
        name = words["hero" if body.sheet else "rival"].format(name=body.name)
        undead = structs.replace(
            kind, name=name, plural="", aka=(kind.name, body.name), text=words["text"], changed="risen"
        )
        (risen,) = creatures.spawn(game, undead, attitude="hostile")
        creatures.move(game, risen, body.place)
        creatures.move(game, body, NOWHERE)
        state.age.risen.append(risen.id)
        game.emit("stirring", how="dead")


def _swap_rooms(game: Game, pairs: int) -> None:
    """Rooms trade places within a zone, which leaves everything as reachable as it was.

    Rooms that the party knows go first, since nobody notices a change to what they have not seen.
    """
    state, zones = game.state, here.survey(game).zones
    known, slots = [id for id in state.visited if id in zones], state.slots
    moved: list[str] = []
    for pool in (known, zones[state.room], game.world.room_ids) * pairs:
        if len(moved) < 2 * pairs and pool and (first := _shifting_room(game, pool, *moved)):
            if second := _shifting_room(game, zones[first], first, *moved):
                slots[first], slots[second] = slots.get(second, second), slots.get(first, first)
                moved += first, second
    if moved:
        game.known_ways.clear()
        game.emit("stirring", how="rooms")


def _shifting_room(game: Game, rooms: list[str], *but: str) -> str:
    """One of these rooms that the dungeon may meddle with, or "" if none turns up."""
    survey = here.survey(game)
    tried = (game.state.chance.pick(rooms) for _ in range(TRIES))
    return next((id for id in tried if id not in (*but, game.state.room) and survey.can_shift(id)), "")
