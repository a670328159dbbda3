"""What the GM shows of a room, its exits, a creature or a fight."""

from collections.abc import Callable

from solo.gm import creatures, features, scope
from solo.gm.when import wording
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import senses
from solo.rules.game import Game

AFTER_ROOM: list[Callable[[Game], None]] = []
"""What the other modes add to a place's description."""


def room(game: Game, briefly: bool = False) -> None:
    place, seen, prose = game.room, senses.party_sight(game), ""
    if briefly and not scope.creatures_here(game):
        game.emit("passed", name=place.name)
        return
    game.emit("room", name=place.name)
    if not seen:
        game.emit("gloom", how=place.obscured or "unlit")
    else:
        if prose := " ".join(scope.room_prose(game, vary=True)):
            game.emit("say", text=prose)
        if seen == senses.DIM:
            game.emit("gloom", how="dim")
    if place.water in ("flooded", "submerged") or place.difficult:
        game.emit("footing", how=place.water if place.water in ("flooded", "submerged") else "difficult")
    if seen and game.things_in(place.id):
        _things(game, prose)
    if seen and features.traps_in(game, place.id):
        _traps(game)
    if creatures.at(game, place.id):
        _creatures(game)
    exits(game)
    for describe in AFTER_ROOM:
        describe(game)


def _things(game: Game, prose: str) -> None:
    things, prose = scope.visible_in(game, game.state.room), prose.lower()
    if listed := [thing for thing in things if not (thing.scenery or (thing.fixed and thing.name.lower() in prose))]:
        game.emit("things_here", things=listed)
    for thing in things:
        if inside := scope.showing(game, thing):
            game.emit("holds", how="on" if thing.surface else "in", thing=thing, things=inside)


def has_clue(game: Game) -> bool:
    """Whether the room's description hints at a trap."""
    for trap, _ in scope.noticeable_traps(game):
        if features.trap_state(game, trap) == "armed" and features.concealment(game, trap):
            return bool(senses.party_sight(game))
    return False


def _traps(game: Game) -> None:
    for trap, guarded in scope.noticeable_traps(game):
        state = features.trap_state(game, trap)
        if not features.concealment(game, trap):
            flagged = state == "armed" and trap.state == "flagged"
            game.emit("trap_here", how="flagged" if flagged else state, trap=trap)
        elif state == "armed" and (clue := wording(game, trap.clue)):
            game.emit("say", text=clue)
        elif state == "armed":
            game.emit("clue", how="on" if guarded else "room", what=guarded)


def _creatures(game: Game) -> None:
    unstaged: dict[str, list[Actor]] = {}
    told = set()
    for actor in scope.creatures_here(game):
        doing = wording(game, actor.stats.nature.doing) if actor.hp == actor.stats.max_hp else ""
        if not any(senses.makes_out(game, member, actor) for member in game.party):
            unstaged.setdefault("unseen", []).append(actor)
        elif not doing:
            unstaged.setdefault("neutral" if game.state.sneaking else actor.attitude, []).append(actor)
        elif actor.stats.nature.name not in told:
            told.add(actor.stats.nature.name)
            game.emit("say", text=doing)
    for how, actors in unstaged.items():
        game.emit("creatures_here", how=how, who=actors if how != "unseen" else ())
    if bodies := scope.bodies_here(game):
        game.emit("creatures_here", how="dead", who=bodies)


def exits(game: Game) -> None:
    listed = [
        {
            "direction": way.bearing,
            "name": way.door or way.exit.name,
            "notes": notes_on(game, way),
            "to": beyond(game, way),
        }
        for way in scope.ways_here(game)
    ]
    # With the pool off there is nothing to go home for, so only an entrance that the writer marked is pointed out.
    entrance = game.room.entrance or (game.world.scenario.pool and game.state.room in game.world.entrances)
    if listed or game.room.mode == "dark":
        game.emit("exits", exits=listed, entrance=entrance)


def beyond(game: Game, way: Way) -> str:
    """The name of the place that a way leads to, if the party has been there."""
    return game.world.places[way.to].name if way.to in game.state.visited else ""


def notes_on(game: Game, way: Way) -> list[str]:
    exit, state, notes = way.exit, game.state, []
    if features.rubble(game, way):
        notes.append("choked with rubble")
    if way.door and features.is_broken(game, way):
        notes.append("broken")
    if features.is_locked(game, way):
        notes.append("locked")
    if exit.stuck and features.is_stuck(game, way):
        notes.append("stuck")
    if way.id in state.barred:
        notes.append("barred")
    if exit.climb:
        notes.append(f"a {exit.climb}-foot climb")
    if exit.gap:
        notes.append(f"a {exit.gap}-foot gap")
    if exit.swim or game.place(way.to).water == "submerged":
        notes.append("under water")
    if way.id in state.roped:
        notes.append("roped")
    if exit.fits == "small":
        notes.append("a tight squeeze")
    if exit.difficult:
        notes.append("hard going")
    return notes


def health(actor: Actor) -> str:
    if actor.life != "up":
        return actor.life
    share = actor.hp / actor.stats.max_hp
    return "unhurt" if share >= 1 else "hurt" if share > 0.5 else "bloodied" if share > 0.25 else "nearly spent"


def conditions_of(game: Game, actor: Actor) -> list[str]:
    return [game.world.conditions[id].name for id in actor.conditions] if actor.conditions else []


def battlefield(game: Game) -> None:
    """Who stands where, as whoever's turn it is sees it."""
    assert game.state.fight
    actor = game.state.actors.get(game.state.fight.acting) or game.hero
    rows = [
        {
            "who": each,
            "ally": each.ally,
            "at": each.at,
            "feet": abs(each.at - actor.at),
            "health": f"{each.hp}/{each.stats.max_hp}" if each.ally and each.life == "up" else health(each),
            "conditions": conditions_of(game, each),
        }
        for each in (*game.party, *game.foes)
    ]
    game.emit("battlefield", who=actor, round=game.state.fight.round, rows=rows)


def closely(game: Game, target: Thing | Way | Actor | Trap) -> None:
    text = (
        target.exit.text
        if isinstance(target, Way)
        else (target.stats.nature if isinstance(target, Actor) else target).text
    )
    if said := wording(game, text):
        game.emit("say", text=said)
    if isinstance(target, Way):
        game.emit("way_described", way=target, notes=notes_on(game, target), to=beyond(game, target))
    elif isinstance(target, Actor):
        _creature(game, target)
    elif isinstance(target, Trap):
        game.emit("trap_here", how=features.trap_state(game, target), trap=target)
    else:
        _thing(game, target, bool(said))


def _creature(game: Game, actor: Actor) -> None:
    how = "dead" if actor.life == "dead" else "ally" if actor.ally else "other"
    states = [health(actor), *conditions_of(game, actor), *([] if actor.ally else [actor.attitude])]
    game.emit("creature_described", how=how, who=actor, states=states)
    if held := scope.things_held_by(game, actor):
        game.emit("holds", how="creature", thing=actor, things=held)


def _thing(game: Game, thing: Thing, described: bool) -> None:
    inside, told = scope.showing(game, thing), len(game.events)
    if thing.ruined:
        game.emit("thing_described", how="ruined", thing=thing)
    elif thing.writing:
        game.emit("thing_described", how="written", thing=thing)
    if thing.container and not features.is_open(game, thing):
        game.emit("thing_described", how="locked" if features.is_locked(game, thing) else "closed", thing=thing)
    elif inside or thing.container:
        game.emit("holds", how="nothing" if not inside else "on" if thing.surface else "in", thing=thing, things=inside)
    if thing.id in game.state.burning:
        game.emit("thing_described", how="lit", thing=thing)
    if thing.weapon:
        game.emit("thing_described", how="weapon", thing=thing, damage=thing.weapon.damage)
    if thing.armor:
        game.emit("thing_described", how="armor", thing=thing, defense=10 + thing.armor)
    if thing.value:
        game.emit("thing_described", how="treasure", thing=thing, gold=f"{thing.value:g}")
    if not described and len(game.events) == told:
        game.emit("thing_described", how="plain", thing=thing)
