"""Judges `when` conditions, and picks among a text's wordings."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from solo.gm import creatures, features
from solo.model.actions import Target
from solo.model.fields import Text
from solo.model.growth import CATEGORIES
from solo.model.state import Actor
from solo.model.terms import DAY, HOUR, slug
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.model.when import Test, parse_when
from solo.rules import gear, senses
from solo.rules.game import Game
from solo.rules.world import NOWHERE, PARTY

Judge = Callable[[Game, Actor | None, Target | None], bool]

_SIGNS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}
_CIRCUMSTANCES: dict[str, Callable[[Game], bool]] = {
    "stressed": lambda game: game.state.stressed,
    "dark": lambda game: not senses.party_sight(game),
    "fighting": lambda game: game.state.fight is not None,
    "alone": lambda game: len(game.party) == 1,
}
_COUNTERS: dict[str, Callable[[Game], float]] = {
    "minutes": lambda game: game.state.seconds // 60,
    "hours": lambda game: game.state.seconds // HOUR,
    "days": lambda game: game.state.seconds // DAY,
    "moves": lambda game: game.state.moves,
    "pool": lambda game: game.state.pool,
    "gold": lambda game: game.state.copper // gear.COPPER_PER_GOLD,
    "treasure": gear.treasure_carried,
    "level": lambda game: game.hero.stats.scores["level"] if game.party else 0,
    "party": lambda game: len(game.party),
    "weather": lambda game: game.state.journey.weather,
    "age": lambda game: game.world.scenario.age,
}
_OF_CREATURES: dict[str, Callable[[Actor], bool]] = {
    "alive": lambda actor: actor.life != "dead",
    "dead": lambda actor: actor.life == "dead",
    "defeated": lambda actor: actor.life == "dead" or "defeated" in actor.memory,
    "gone": lambda actor: actor.life == "dead" or actor.place == NOWHERE,
    "recruited": lambda actor: actor.ally,
    "met": lambda actor: "met" in actor.memory,
    "wounded": lambda actor: actor.hp < actor.stats.max_hp,
    "bloodied": lambda actor: 2 * actor.hp <= actor.stats.max_hp,
    "hostile": lambda actor: actor.attitude == "hostile" and actor.life != "dead",
    "wary": lambda actor: actor.attitude == "wary" and actor.life != "dead",
    "neutral": lambda actor: actor.attitude == "neutral" and actor.life != "dead",
    "friendly": lambda actor: actor.attitude == "friendly" and actor.life != "dead",
}
_OF_ALL = ("dead", "defeated", "gone")  # a band is beaten only when all of it is, but is hostile if any of it is


def holds(game: Game, when: str, actor: Actor | None = None, target: Target | None = None) -> bool:
    return not when or judge(when)(game, actor, target)


def would_hold(game: Game, when: str, actor: Actor | None = None, target: Target | None = None) -> bool:
    """The same, for checks that must change nothing: it draws no dice, and brings no creature into play."""
    if not when:
        return True
    state = game.state
    before, peopled = state.chance.state, len(state.present)
    answer = judge(when)(game, actor, target)
    state.chance.state = before
    while len(state.present) > peopled:
        creatures.withdraw_latest(game)
    return answer


def holds_test(game: Game, test: Test) -> bool:
    """One part of a condition, judged without drawing dice."""
    return test.op != "chance" and compiled(test)(game, None, None)


@lru_cache(maxsize=8192)
def draws_dice(when: str) -> bool:
    return bool(when) and any(leaf.op == "chance" for leaf in parse_when(when).leaves())


def counter(game: Game, name: str) -> float:
    if name in game.state.flags:
        return game.state.flags[name]
    if name in _COUNTERS:
        return _COUNTERS[name](game)
    return (getattr(game.world.scenario.growth, name) or 0) if name in CATEGORIES else 0


def wording(game: Game, text: Text, vary: bool = True) -> str:
    """The words that a text has now, with its counters filled in. Unless `vary`, no dice are drawn."""
    if not isinstance(text, str):
        usual = []
        for each in text:
            if not each.when:
                usual.append(each.text)
            elif would_hold(game, each.when):
                text = each.text
                break
        else:
            text = "" if not usual else game.state.prose.pick(usual) if vary else usual[0]
    if "{" not in text:
        return text

    def filled(found: re.Match[str]) -> str:
        name = slug(found[1])
        return found[0] if name in ("who", "target") else f"{counter(game, name):.0f}"

    return re.sub(r"\{([\w-]+)\}", filled, text)


def meant(game: Game, id: str, target: Target | None = None) -> Sequence[Target]:
    """Whatever a writer's id stands for."""
    world = game.world
    if id == "target":
        return [target] if target else []
    if (written := world.scenario.things.get(id)) and written.count == 1:
        return [game.thing(id)]
    if written:
        return [game.thing(id), *(game.thing(f"{id}#{copy}") for copy in range(2, written.count + 1))]
    if id in world.scenario.creatures:
        return creatures.named(game, id)
    found = world.traps.get(id) or world.doors.get(id) or world.places.get(id)
    if found:
        return [found]
    return [thing for thing in game.carried() if thing.kind == id] or creatures.named(game, id)


@lru_cache(maxsize=8192)
def judge(when: str) -> Judge:
    return compiled(parse_when(when)) if when else lambda game, actor, target: True


@lru_cache(maxsize=8192)
def compiled(test: Test) -> Judge:
    # The quickest tests go first, unless dice make the order matter.
    steady = all(leaf.op != "chance" for leaf in test.leaves())
    parts = [compiled(part) for part in sorted(test.parts, key=lambda part: steady and not _is_quick(part))]
    match (test.op, *test.words):
        case ("not",):
            return lambda game, actor, target: not parts[0](game, actor, target)
        case ("all" | "any",):
            return _joined(parts, test.op == "all")
        case ("at", place):
            return lambda game, actor, target: game.state.room == place
        case ("visited", place):
            return lambda game, actor, target: place in game.state.visited
        case ("carrying", id):
            return lambda game, actor, target: gear.find(game, id) is not None
        case ("wearing", id):
            return lambda game, actor, target: any(
                gear.is_a(game.thing(on), id) for who in game.party for on in who.equipped
            )
        case ("chance", times, of):
            return lambda game, actor, target: game.state.chance.chance(int(times), max(1, int(of)))
        case ("inside", id, holder):

            def inside(game: Game, _: Actor | None, target: Target | None) -> bool:
                if (thing := game.world.scenario.things.get(id)) and thing.count == 1:
                    return _holds_thing(game, holder, id)
                return any(_is_inside(game, each, holder) for each in meant(game, id, target))

            return inside
        case ("compare", name, sign, number):
            return lambda game, actor, target: bool(_SIGNS[sign](counter(game, name), int(number)))
        case ("is", id, quality) if quality in (*_OF_CREATURES, "here") and id not in ("self", "target"):
            return _creatures_judge(id, quality)
        case ("is", id, quality):
            return lambda game, actor, target: _is(game, id, quality, actor, target)
        case _:
            name = test.words[0]
            if circumstance := _CIRCUMSTANCES.get(name):
                return lambda game, actor, target: bool(game.state.flags.get(name) or circumstance(game))
            return lambda game, actor, target: game.state.flags.get(name, 0) != 0 or name in game.state.goals


def _joined(parts: list[Judge], needs_all: bool) -> Judge:
    """Joined by halves, which is quicker to judge than a loop and stays shallow."""
    if len(parts) == 1:
        return parts[0]
    first, rest = _joined(parts[: len(parts) // 2], needs_all), _joined(parts[len(parts) // 2 :], needs_all)
    if needs_all:
        return lambda game, actor, target: first(game, actor, target) and rest(game, actor, target)
    return lambda game, actor, target: first(game, actor, target) or rest(game, actor, target)


def _creatures_judge(id: str, quality: str) -> Judge:
    """Goals ask after creatures on every step, so a band that is already in play is not looked up afresh."""
    has, of_all = _OF_CREATURES.get(quality), quality in _OF_ALL

    def band_is(game: Game, actor: Actor | None, target: Target | None) -> bool:
        if not (band := game.bands.get(id)) or id in game.world.scenario.things:
            return _is(game, id, quality, actor, target)
        for member in band:
            if (has(member) if has else _is_here(game, member)) != of_all:
                return not of_all
        return of_all

    return band_is


def _is_quick(test: Test) -> bool:
    return all(
        leaf.op in ("at", "visited", "flag", "compare") and "treasure" not in leaf.words for leaf in test.leaves()
    )


def _is_inside(game: Game, what: Target, holder: str) -> bool:
    if isinstance(what, Actor):
        room = game.state.room
        return what.place == holder or (holder in ("here", room) and (what.ally or what.place == room))
    return isinstance(what, Thing) and _holds_thing(game, holder, what.id)


def _is_here(game: Game, actor: Actor) -> bool:
    return actor.life != "dead" and _is_inside(game, actor, "here")


def _holds_thing(game: Game, holder: str, thing: str) -> bool:
    """What the party carries is in the party, and in its room."""
    state, outermost = game.state, game.outermost(thing)
    holder = state.room if holder == "here" else holder
    if outermost in state.party:
        return holder in (PARTY, state.room, game.holder_of(thing))
    return holder in (outermost, game.holder_of(thing))


def _is(game: Game, id: str, quality: str, actor: Actor | None, target: Target | None) -> bool:
    state = game.state
    if quality == "done":
        return id in state.goals
    if quality in ("visited", "searched", "cleared") and id in game.world.places:
        if quality == "cleared":
            living = creatures.living_in(game, id)
            return id in state.visited and not any(map(creatures.is_a_threat, living))
        return id in (state.visited if quality == "visited" else state.searched)
    if (faction := game.world.factions.get(id)) and id not in game.world.scenario.creatures:
        return state.factions.get(id, faction.attitude) == quality
    subjects = [actor] if id == "self" and actor else meant(game, id, target)
    of_all = quality in _OF_ALL
    for subject in subjects:
        if has_quality(game, subject, quality) != of_all:
            return not of_all
    return of_all and bool(subjects)


def has_quality(game: Game, subject: Target, quality: str) -> bool:
    state = game.state
    if quality in ("found", "hidden") and not (isinstance(subject, Actor) and subject.ally):
        return bool(features.concealment(game, subject)) == (quality == "hidden")
    if quality == "examined":
        return getattr(subject, "id", "") in state.examined
    if quality == "here":
        return _is_here(game, subject) if isinstance(subject, Actor) else _is_inside(game, subject, "here")
    if isinstance(subject, Actor):
        return _creature_is(subject, quality)
    if isinstance(subject, Trap):
        return (features.trap_state(game, subject) == "armed") == (quality == "armed")
    if not isinstance(subject, (Thing, Way)):
        return False
    match quality:
        case "open" | "closed":
            return features.is_open(game, subject) == (quality == "open")
        case "locked" | "unlocked":
            return features.is_locked(game, subject) == (quality == "locked")
        case "broken":
            return features.is_broken(game, subject)
        case "lit":
            return subject.id in state.burning
    if isinstance(subject, Way):
        return quality == "blocked" and features.rubble(game, subject) > 0
    return game.holder_of(subject.id) == NOWHERE if quality == "gone" else quality in subject.tags


def _creature_is(actor: Actor, quality: str) -> bool:
    if has := _OF_CREATURES.get(quality):
        return has(actor)
    return quality in actor.conditions or quality in actor.stats.nature.tags
