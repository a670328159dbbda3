"""Where creatures are, how they come and go, and how they feel about the party."""

from collections.abc import Sequence
from itertools import chain, takewhile

from msgspec import structs

from solo import content
from solo.dice.expression import dice
from solo.dice.stream import stream
from solo.gm import age, scope
from solo.model.beings import Creature
from solo.model.state import Actor
from solo.model.terms import Attitude
from solo.rules import gear, party
from solo.rules.game import Game
from solo.rules.stats import refresh
from solo.rules.world import NOWHERE, PARTY

MOST_AT_ONCE = 40


def at(game: Game, place: str) -> tuple[Actor, ...]:
    """The creatures in a place, living or dead. They take their place in the state only when first needed."""
    if (actors := game.occupants.get(place)) is None:
        state = game.state
        if place not in state.present and (written := game.world.creatures_in.get(place)):
            ids = state.present[place] = []
            for id in written:
                ids += _embody(game, game.world.creature(id), place)
        actors = ()
        for id in state.present.get(place, ()):
            actors += (state.actors[id],)
        game.occupants[place] = actors
    return actors


def withdraw_latest(game: Game) -> None:
    """Undo the latest bringing into play by `at`."""
    place, ids = game.state.present.popitem()
    del game.occupants[place]
    for id in ids:
        del game.state.actors[id]
        game.bands.pop(id, None)


def here(game: Game) -> list[Actor]:
    """The living creatures in the party's place, hidden or not."""
    living = []
    for actor in at(game, game.state.room):
        if actor.life == "up":
            living.append(actor)
    return living


def living_in(game: Game, place: str) -> list[Actor]:
    """The same for any place."""
    return [actor for actor in at(game, place) if actor.life == "up"]


def threats(game: Game) -> list[Actor]:
    """Those whom the party is fighting, or else has seen coming, or else has reason to watch."""
    return game.foes or scope.approaching(game) or [each for each in scope.creatures_here(game) if is_a_threat(each)]


def is_a_threat(actor: Actor) -> bool:
    return actor.attitude in ("hostile", "wary")


def talkers(game: Game) -> list[Actor]:
    """Those in view who could be asked something."""
    return [each for each in scope.creatures_here(game) if speaks(each) and each.attitude != "hostile"]


def named(game: Game, id: str) -> Sequence[Actor]:
    """The creatures that a writer's id means: one of the scenario's with its copies, or all of a faction or kind."""
    if band := game.bands.get(id):
        return band
    actors = game.state.actors
    if written := game.world.scenario.creatures.get(id):
        if id not in actors:
            at(game, written.place or NOWHERE)
        copies = chain([id], (f"{id}#{copy}" for copy in range(2, 2 if written.count == "1" else MOST_AT_ONCE + 1)))
        band = game.bands[id] = tuple([actors[copy] for copy in takewhile(actors.__contains__, copies)])
        return band
    if id in game.world.factions or id in game.world.bestiary:
        for place in game.world.haunts.get(id, ()):
            at(game, place)
    return _in_play(game, id)


def _in_play(game: Game, group: str) -> list[Actor]:
    """A boss that growth has set prowling is not counted until it has been met, since it may never be."""
    boss = game.state.actors.get(game.world.scenario.growth.boss)
    unmet = boss if boss and boss.place == NOWHERE and not boss.memory else None
    return [each for each in game.state.actors.values() if group in (each.faction, each.kind) and each is not unmet]


def _embody(game: Game, creature: Creature, place: str) -> list[str]:
    """Bring one of the scenario's creatures into play with its copies, and give their ids."""
    ids = [creature.id]
    if creature.count != "1":
        count = dice(creature.count).roll(stream(game.state.seed, creature.id).die)
        ids += [f"{creature.id}#{copy}" for copy in range(2, min(count, MOST_AT_ONCE) + 1)]
    actors = [Actor(id, creature.name, place, source=creature.id, kind=creature.kind) for id in ids]
    _bring_to_life(game, actors, creature, creature.faction, game.world.scenario.creatures[creature.id].attitude)
    return ids


def spawn(
    game: Game,
    kind: str | Creature,
    count: int = 1,
    *,
    name: str = "",
    attitude: Attitude | None = None,
    faction: str = "",
    native: bool = True,
) -> list[Actor]:
    """New creatures, of a kind or made on the spot. They are nowhere until `move` puts them somewhere.

    The dungeon may have changed those that are native to it.
    """
    creature = game.world.kind(kind) if isinstance(kind, str) else kind
    if name:
        creature = structs.replace(creature, name=name, plural="", aka=(*creature.aka, creature.name))
    made = creature if name or not isinstance(kind, str) else None
    actors = [
        Actor(game.new_id(creature.kind or creature.id), creature.name, NOWHERE, kind=creature.kind, made=made)
        for _ in range(max(1, min(count, MOST_AT_ONCE)))
    ]
    _bring_to_life(game, actors, creature, faction, attitude)
    if native:
        age.change_creatures(game, actors)
    return actors


def _bring_to_life(
    game: Game, actors: list[Actor], creature: Creature, faction: str, attitude: Attitude | None
) -> None:
    state, group = game.state, game.world.factions.get(faction)
    attitude = state.factions.get(faction) or attitude or (group.attitude if group else creature.attitude)
    for index, actor in enumerate(actors):
        actor.attitude, actor.faction = attitude or "neutral", faction
        if len(actors) > 1:
            marks = content.data("gm")["marks"]
            actor.name = f"{marks[index]} {actor.name}" if index < len(marks) else f"{actor.name} {index + 1}"
        state.actors[actor.id] = actor
        if index:
            actor.stats, actor.load = actors[0].stats, 0
        else:
            refresh(game, actor)
        actor.hp = actor.stats.max_hp


def move(game: Game, actor: Actor, place: str) -> None:
    state = game.state
    if place == PARTY:
        recruit(game, actor)
        return
    if actor.ally:
        party.depart(game, actor)
    elif actor.id in state.present.get(actor.place, ()):
        state.present[actor.place].remove(actor.id)
        game.occupants.pop(actor.place, None)
    actor.place, game.company = place, None
    if actor.source:
        game.shift(actor.source)
    if place != NOWHERE:
        tell_apart(actor, at(game, place))
        state.present.setdefault(place, []).append(actor.id)
        del game.occupants[place]


def tell_apart(actor: Actor, others: Sequence[Actor]) -> None:
    """Rename a newcomer whose name one of the others has, so that each can be named at the prompt."""
    if others and not actor.source and actor.name in (taken := {each.name for each in others if each is not actor}):
        names = (f"{mark} {actor.stats.nature.name}" for mark in content.data("gm")["marks"])
        actor.name = next((name for name in names if name not in taken), f"{actor.name} {len(others) + 1}")


def forget(game: Game, actor: Actor) -> None:
    """Take a creature out of play. A mere wanderer leaves no record, so a long game's state stays small."""
    drop_everything(game, actor)
    move(game, actor, NOWHERE)
    if not actor.source and not actor.sheet:
        del game.state.actors[actor.id]


def drop_everything(game: Game, actor: Actor) -> None:
    """Leave what it carries in the party's room, so that no key goes off with it."""
    if game.ids_in(actor.id) and (things := game.contents(actor)):
        for thing in things:
            game.state.found[thing.id] = True
            gear.hand(game, thing.id, game.state.room)
        game.emit("left_behind", who=actor, things=things)


def recruit(game: Game, actor: Actor) -> None:
    if not actor.ally and actor.life == "up":
        move(game, actor, NOWHERE)
        party.join(game, actor)
        if fight := game.state.fight:
            fight.order.append(actor.id)
        game.emit("joined", who=actor)


def band(game: Game, actor: Actor) -> list[Actor]:
    """A creature and those who stand with it, or are coming with it."""
    if actor.place == NOWHERE:
        return coming if actor in (coming := scope.approaching(game)) else [actor]
    return [
        other
        for other in at(game, actor.place)
        if other.life == "up"
        and (
            other is actor
            or (actor.faction and other.faction == actor.faction)
            or (not other.faction and other.stats.nature.name == actor.stats.nature.name)
            or other.attitude == actor.attitude == "hostile"
        )
    ]


def set_attitude(game: Game, actors: Sequence[Actor], attitude: Attitude) -> None:
    changed = [actor for actor in actors if actor.attitude != attitude and actor.life == "up" and not actor.ally]
    for actor in changed:
        actor.attitude = attitude
        things_have_changed(actor)
    if seen := [actor for actor in changed if actor.place == game.state.room]:
        game.emit("attitude", how=attitude, who=seen)
        game.state.sneaking &= attitude != "hostile"


def sway(game: Game, id: str, attitude: Attitude) -> None:
    """Set the attitude of a creature or a whole faction, by a writer's id."""
    if id in game.world.factions and id not in game.world.scenario.creatures:
        game.state.factions[id] = attitude  # which the rest take as they come into play
        set_attitude(game, _in_play(game, id), attitude)
    else:
        set_attitude(game, named(game, id), attitude)


def things_have_changed(actor: Actor) -> None:
    """A social roll that failed may now be tried again."""
    actor.memory = [note for note in actor.memory if not note.startswith("failed:")]


def remember(actor: Actor, note: str) -> bool:
    """Note something in a creature's memory, and say whether it is news."""
    if note in actor.memory:
        return False
    actor.memory.append(note)
    return True


def speaks(actor: Actor) -> bool:
    nature = actor.stats.nature
    if nature.topics or nature.greeting:
        return True
    if nature.speaks is not None:
        return nature.speaks
    return actor.stats.scores["intelligence"] >= -2 and "beast" not in nature.tags


def heeds_a_voice(actor: Actor) -> bool:
    """A beast follows the tone, if not the words."""
    return speaks(actor) or "beast" in actor.stats.nature.tags


def guard(game: Game) -> Actor | None:
    """The creature that stops the party from taking this room's treasure, if there is one."""
    return None if game.state.sneaking else watchful(game, "wary")


def watchful(game: Game, attitude: Attitude) -> Actor | None:
    """The first creature here, unhidden and able to act, that has an attitude."""
    for actor in scope.creatures_here(game):
        if actor.attitude == attitude and not actor.stats.perks.helpless:
            return actor
    return None
