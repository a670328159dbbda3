"""Every list of effects in a scenario, with what sets it off."""

from collections.abc import Iterator
from typing import NamedTuple

from solo.model.beings import Creature
from solo.model.convert import KeyPath
from solo.model.effects import Effect, Power, Trigger
from solo.model.places import Room
from solo.model.things import Thing
from solo.rules.world import World

Fact = tuple[str, str]
"""Something that can come about in play, such as ("in", "crypt") or ("carrying", "lamp")."""

ALWAYS: Fact = ("always", "")


class Cause(NamedTuple):
    path: KeyPath
    scene: Fact  # what must come about before it can
    effects: tuple[Effect, ...]
    when: str = ""
    owner: str = ""  # what its effects call "target", or "" if that could be anything
    once: bool = False
    trigger: Trigger | None = None
    failure: tuple[Effect, ...] = ()  # what happens instead, if it hangs on a roll


def place_path(world: World, id: str) -> KeyPath:
    scenario = world.scenario
    return ("rooms", id) if id in scenario.rooms else ("towns", id) if id in scenario.towns else ("region", "sites", id)


def causes(world: World) -> Iterator[Cause]:
    scenario = world.scenario
    yield from _triggers((), ALWAYS, "", scenario.on)
    for id, room in world.places.items():
        yield from _of_room(place_path(world, id), room)
    for id, thing in scenario.things.items():
        yield from _of_thing(("things", id), ("near", id), thing)
    for id, creature in scenario.creatures.items():
        yield from _of_creature(("creatures", id), ("near", id), creature)
    for id, trap in scenario.traps.items():
        yield Cause(("traps", id), ("near", id), trap.success, owner=id, once=True, failure=trap.failure)
    for id, goal in scenario.goals.items():
        yield Cause(("goals", id), ("done", id), (*goal.then, Effect(ending=goal.ending)), goal.when, once=True)
    for id, rows in scenario.tables.items():
        yield Cause(("tables", id), ("rolled", id), rows)

    # Kinds, spells and classes are taken to be at hand, and to act any number of times.
    for id, item in scenario.items.items():
        yield from (cause._replace(once=False, owner="") for cause in _of_thing(("items", id), ALWAYS, item))
    for id, kind in scenario.bestiary.items():
        yield from (cause._replace(once=False, owner="") for cause in _of_creature(("bestiary", id), ALWAYS, kind))
    for id, spell in scenario.spells.items():
        yield _of_power(("spells", id), ALWAYS, spell)
    for id, calling in scenario.classes.items():
        yield from (_of_power(("classes", id), ALWAYS, exploit) for exploit in calling.exploits.values())
    for id, condition in scenario.conditions.items():
        yield Cause(("conditions", id), ALWAYS, condition.perks.on_hit)


def _triggers(
    path: KeyPath, scene: Fact, owner: str, triggers: tuple[Trigger, ...], one: bool = True
) -> Iterator[Cause]:
    for index, trigger in enumerate(triggers):
        # The trigger of a thing or creature that waits only on its `when` fires wherever the party is.
        unprompted = not (trigger.at or trigger.is_deed) and scene[0] == "near"
        where = ALWAYS if unprompted or trigger.at == "start" else scene
        once = one and not trigger.repeat
        failure = trigger.failure if trigger.roll else ()
        yield Cause((*path, "on", index), where, trigger.success, trigger.when, owner, once, trigger, failure)


def _of_room(path: KeyPath, room: Room) -> Iterator[Cause]:
    yield from _triggers(path, ("in", room.id), room.id, room.on)
    for direction, exit in room.exits.items():
        door = f"{room.id}.{direction}"
        yield from _triggers((*path, "exits", direction), ("near", door), door, exit.on)


def _of_thing(path: KeyPath, scene: Fact, thing: Thing) -> Iterator[Cause]:
    yield from _triggers(path, scene, thing.id, thing.on, thing.count == 1)
    if thing.power:
        yield _of_power((*path, "power"), scene, thing.power)
    if thing.perks:
        yield Cause((*path, "perks"), scene, thing.perks.on_hit)


def _of_creature(path: KeyPath, scene: Fact, creature: Creature) -> Iterator[Cause]:
    yield from _triggers(path, scene, creature.id, creature.on, creature.count == "1")
    for name, topic in creature.topics.items():
        yield Cause((*path, "topics", name), scene, topic.then, topic.when, creature.id, creature.count == "1")
    yield from (_of_power((*path, "powers", id), scene, power) for id, power in creature.powers.items())
    if blows := [effect for attack in creature.attacks for effect in attack.on_hit] + list(creature.perks.on_hit):
        yield Cause((*path, "attacks"), scene, tuple(blows))


def _of_power(path: KeyPath, scene: Fact, power: Power) -> Cause:
    return Cause(path, scene, power.effects + (power.perks.on_hit if power.perks else ()), power.when)
