"""One encounter, fought many times on the real engine."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field, msgpack, structs

from solo.dice.stream import stream
from solo.errors import InputError
from solo.gm import step
from solo.gm.combat import fight
from solo.gm.creatures import MOST_AT_ONCE
from solo.model.beings import Character, Creature
from solo.model.convert import suggestion
from solo.model.events import Absent, Refusal
from solo.model.places import Room
from solo.model.scenario import Scenario
from solo.model.state import Actor
from solo.model.terms import slug
from solo.narration import nouns
from solo.playtest.bots import fighting
from solo.playtest.bots.mind import Mind
from solo.playtest.bots.styles import STYLES
from solo.rules.game import Game
from solo.rules.world import World

ARENA = "arena"


class Bouts(Struct):
    runs: int = 0
    wins: int = 0
    deaths: int = 0  # fights that killed at least one member
    rounds: Counter[int] = field(default_factory=Counter)
    health_left: Counter[int] = field(default_factory=Counter)  # as a percentage, in fights that were won


def foes_from(scenario: Scenario, named: Sequence[str]) -> dict[str, Creature]:
    """Read "3 goblins", "1d4 wolves", "ogre", or the id of one of the scenario's creatures or rooms."""
    world, foes = World(scenario), dict[str, Creature]()
    kinds = {slug(form): id for id in world.bestiary for form in (nouns.plural(id), world.kind(id).plural, id) if form}
    for text in named:
        found = re.fullmatch(
            r"\s*(?:([0-9]{1,6})(?:d([1-9][0-9]{0,2})(\+[0-9]{1,3})?)?\s*[x ]\s*)?(.*)", text, re.DOTALL
        )
        assert found
        number, sides, more, words = found.groups("")
        if not number and (lone := re.fullmatch(r"(?i)an?\s+(.+)", words)):
            number, words = "1", lone[1]
        count, name = f"{int(number or 1)}{sides and 'd'}{sides}{more}", slug(words)
        if not 1 <= int(number or 1) * int(sides or 1) <= MOST_AT_ONCE - int(more or 0):
            raise InputError(f"a fight can have from 1 to {MOST_AT_ONCE} of one kind, not {count}")
        if name in scenario.creatures or name in world.creatures_in:
            for id in [name] if name in scenario.creatures else _unfriendly(world, name):
                foe = structs.replace(scenario.creatures[id], **({"count": count} if number else {}))
                id = f"{id}-{len(foes)}" if id in foes else id
                foes[id] = structs.replace(foe, id=id, name=world.creature(foe.id).name)
        elif name in kinds:
            id = f"{kinds[name]}-{len(foes)}"
            foes[id] = Creature(id=id, kind=kinds[name], count=count)
        elif name in world.places:
            raise InputError(f"there are no creatures in '{words}' to fight")
        else:
            raise InputError(f"there is no creature '{words}'{suggestion(name, [*kinds, *scenario.creatures])}")
    return foes


def _unfriendly(world: World, room: str) -> list[str]:
    """A room's friendly creatures stay out of it, unless there are no others."""
    everyone = list(world.creatures_in[room])
    return [id for id in everyone if world.creature(id).attitude != "friendly"] or everyone


def in_words(scenario: Scenario, foes: dict[str, Creature]) -> list[str]:
    world = World(structs.replace(scenario, creatures=foes))
    return [
        nouns.indefinite(Actor(each.id, each.name))
        if each.count == "1"
        else f"{each.count} {each.plural or nouns.plural(each.name)}"
        for each in map(world.creature, foes)
    ]


def fight_out(
    scenario: Scenario, foes: dict[str, Creature], party: Sequence[Character], first: int, runs: int, across: int = 30
) -> Bouts:
    placed = {
        id: structs.replace(foe, place=ARENA, attitude="neutral", faction="", hidden=0, runs=False, on=())
        for id, foe in foes.items()
    }
    arena = Scenario(
        rooms={ARENA: Room(id=ARENA, light="bright", across=across)},
        creatures=placed,
        pool=False,
        **{key: getattr(scenario, key) for key in _RULES},
    )
    world, bouts, mind = World(arena), Bouts(), Mind(STYLES["reckless"], first)
    rolled = any(not foe.count.isdigit() for foe in foes.values())
    for seed in range(first, first + runs):
        # Unless the number of foes is rolled, every fight starts from the same state but for its dice.
        if seed == first or rolled:
            ready = step.begin(world, seed, Absent(), party, narrated=False).state
            packed = msgpack.encode(ready)
        state = step.thaw(packed)
        state.rolls = stream(seed, "rolls")
        for actor, twin in zip(state.actors.values(), ready.actors.values(), strict=True):
            actor.stats, actor.load = twin.stats, twin.load
        mind.game = Game(world, state, mind, narrated=False)
        _bout(mind, bouts)
    return bouts


_RULES = ("level", "party", "bestiary", "items", "spells", "teach", "conditions", "classes")


def _bout(mind: Mind, bouts: Bouts) -> None:
    game, size = mind.game, len(mind.game.party)
    whole = sum([member.stats.max_hp for member in game.party])
    for actor in game.state.actors.values():
        actor.attitude = actor.attitude if actor.ally else "hostile"
    fight.begin(game)
    record = game.state.fight
    assert record
    step.settle(game)
    while game.state.fight:
        for action in fighting.take_turn(mind):
            try:
                if action.verb != "flee":
                    step.step(game, action)
                    break
            except Refusal:
                continue
    bouts.runs += 1
    bouts.rounds[record.round] += 1
    bouts.deaths += bool(game.state.ending) or sum([not member.summoned for member in game.party]) < size
    if not game.state.ending:
        bouts.wins += 1
        bouts.health_left[100 * sum([member.hp for member in game.party if member.sheet]) // whole] += 1
