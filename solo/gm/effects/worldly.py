"""The effects that change the world: its doors, things, creatures and flags."""

from collections.abc import Callable, Sequence

from solo.dice.expression import dice
from solo.gm import arrival, creatures, features, flames, lore, scope, traps
from solo.gm.age.here import survey
from solo.gm.effects import bodily
from solo.gm.effects.cause import Cause
from solo.gm.when import meant
from solo.model.actions import Target
from solo.model.effects import Effect, Row
from solo.model.places import Room
from solo.model.state import Actor, Status
from solo.model.terms import ROUND, Attitude
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import conditions, gear, party
from solo.rules.game import Game
from solo.rules.world import NOWHERE, PARTY

Handler = Callable[[Game, Effect, Cause], None]
LARGEST_COUNT = 10**15


def _each(key: str, change: Callable[[Game, Target], None]) -> tuple[str, Handler]:
    def handler(game: Game, effect: Effect, cause: Cause) -> None:
        for id in getattr(effect, key):
            for feature in _meant(game, id, cause):
                change(game, feature)

    return key, handler


def _meant(game: Game, id: str, cause: Cause) -> Sequence[Target]:
    if id == "anywhere":
        spared = survey(game).protected
        ways = [way for way in scope.ways_here(game) if not (features.rubble(game, way) or way.exit.protected)]
        ways = [way for way in ways if spared.isdisjoint((way.room, way.to))]
        return [game.state.chance.pick(ways)] if ways else []
    if id == "target" and not cause.object:
        return list(cause.targets)
    return meant(game, id, cause.object)


def _reveal(game: Game, feature: Target) -> None:
    if isinstance(feature, Thing) and game.holder_of(feature.id) == NOWHERE:
        gear.hand(game, feature.id, game.state.room)
        game.state.found[feature.id] = False
    if isinstance(feature, Actor) and feature.place == NOWHERE:
        creatures.move(game, feature, game.state.room)
    if isinstance(feature, Way):  # a writer may have named it from its other end
        feature = next((way for way in game.ways(game.state.room).values() if way.id == feature.id), feature)
    if isinstance(feature, (Thing, Way, Trap, Actor, Room)):
        features.discover(game, feature, isinstance(feature, Room) or _is_near(game, feature))


def _is_near(game: Game, feature: Thing | Way | Trap | Actor) -> bool:
    room = game.state.room
    if isinstance(feature, Way):
        return feature.room == room
    if isinstance(feature, Trap):
        return any(trap.id == feature.id for trap in features.traps_in(game, room))
    return (feature.place if isinstance(feature, Actor) else game.outermost(feature.id)) == room


def _hide(game: Game, feature: Target) -> None:
    if isinstance(feature, (Thing, Way, Trap, Actor, Room)):
        features.set_found(game, feature, False)


def _closure(opened: bool | None, locked: bool | None) -> Callable[[Game, Target], None]:
    def change(game: Game, feature: Target) -> None:
        if not isinstance(feature, (Thing, Way)):
            return
        state, was_open = game.state, features.is_open(game, feature)
        if locked is not None:
            state.locked[feature.id] = locked
        if opened:
            state.opened[feature.id] = True
        elif opened is not None:
            features.shut(game, feature)
        if opened and isinstance(feature, Way):
            _reveal(game, feature)
        elif opened and not was_open and isinstance(feature, Thing) and _is_near(game, feature):
            if things := scope.showing(game, feature):
                game.emit("holds", how="in", thing=feature, things=things)

    return change


def _sprung_open(key: str, opened: bool | None) -> tuple[str, Handler]:
    """A writer tells of their own doors, but a power that is aimed at one has only the GM to speak for it."""
    _, change = _each(key, _closure(opened, False))

    def handler(game: Game, effect: Effect, cause: Cause) -> None:
        aimed = cause.object if cause.power and "target" in getattr(effect, key) else None
        if isinstance(aimed, (Thing, Way)) and not features.is_open(game, aimed):
            if not effect.say and (opened or features.is_locked(game, aimed)):
                game.emit("lock", how="burst" if opened else "sprung", what=aimed)
            if opened:
                traps.disturb(game, cause.actor, aimed.id)
        change(game, effect, cause)

    return key, handler


def _block(game: Game, way: Target) -> None:
    if isinstance(way, Way):
        game.state.rubble[way.id] = 2
        if _is_near(game, way) and not features.concealment(game, way):
            game.emit("blocked", way=way)


def _clear(game: Game, way: Target) -> None:
    if isinstance(way, Way):
        game.state.rubble[way.id] = 0


def _disarm(game: Game, feature: Target) -> None:
    """Make a trap safe, or the traps on a door or thing."""
    guards = (trap for trap in features.traps_in(game, game.state.room) if trap.on == getattr(feature, "id", None))
    for trap in [feature] if isinstance(feature, Trap) else list(guards):
        if features.trap_state(game, trap) == "armed" and _is_near(game, trap) and not features.concealment(game, trap):
            game.emit("trap_here", how="disarmed", trap=trap)
        game.state.traps[trap.id] = "disarmed"


def _remove(game: Game, effect: Effect, cause: Cause) -> None:
    for id in effect.remove:
        everything = _meant(game, id, cause)
        # A kind of item means one of those carried.
        for feature in (
            everything[:1] if id in game.world.items and id not in game.world.scenario.things else everything
        ):
            _place(game, feature, NOWHERE)


def _move(game: Game, effect: Effect, cause: Cause) -> None:
    for id, holder in effect.move.items():
        for feature in _meant(game, id, cause):
            _place(game, feature, game.state.room if holder == "here" else holder)


def _place(game: Game, feature: Target, holder: str) -> None:
    if isinstance(feature, Actor) and not feature.sheet:
        if feature.ally:
            creatures.drop_everything(game, feature)
        creatures.move(game, feature, holder)
    elif isinstance(feature, Thing) and holder == PARTY:
        _receive(game, feature, game.hero)
    elif isinstance(feature, Thing) and holder not in (feature.id, *(each.id for each in game.within(feature))):
        if holder in game.world.scenario.creatures:
            creatures.named(game, holder)  # it must exist to hold anything
        gear.hand(game, feature.id, holder)


def _give(game: Game, effect: Effect, cause: Cause) -> None:
    for id in effect.give:
        written = id in game.world.scenario.things
        for thing in meant(game, id) if written else [gear.create(game, id, NOWHERE)]:
            if isinstance(thing, Thing) and not gear.bearer(game, thing.id):
                _receive(game, thing, cause.actor if cause.actor.ally else game.hero)
                if cause.power and effect.lasts:
                    game.state.gifts[thing.id] = conditions.deadline(game, cause.actor, effect.lasts)


def _receive(game: Game, thing: Thing, first: Actor) -> None:
    member = gear.receive(game, thing, first)
    game.emit("received", how="carried" if member else "fixed" if thing.fixed else "dropped", who=member, thing=thing)


def set_flags(game: Game, effect: Effect, _: Cause) -> None:
    flags = game.state.flags
    for name in effect.set:
        flags[name] = 1
    for name in effect.unset:
        flags[name] = 0
    for name, number in effect.add.items():
        flags[name] = max(-LARGEST_COUNT, min(LARGEST_COUNT, flags.get(name, 0) + number))


def _sway(key: str, attitude: Attitude) -> tuple[str, Handler]:
    def handler(game: Game, effect: Effect, cause: Cause) -> None:
        for id in getattr(effect, key):
            if id != "target":
                creatures.sway(game, id, attitude)
                continue
            aimed = [each for each in _meant(game, id, cause) if isinstance(each, Actor)]
            resisted = [each for each in aimed if effect.avoid and bodily.avoids(game, each, effect, cause)]
            creatures.set_attitude(game, [each for each in aimed if each not in resisted], attitude)

    return key, handler


def _recruit(game: Game, feature: Target) -> None:
    if isinstance(feature, Actor):
        creatures.recruit(game, feature)


def call_up(game: Game, effect: Effect) -> list[Actor]:
    """The creatures that an effect or a table's row names, not yet in any place."""
    count = dice(effect.count).roll(game.state.chance.die)
    name = effect.name if isinstance(effect, Row) else ""
    actors = creatures.spawn(game, effect.kind, count, name=name, attitude=effect.attitude, faction=effect.faction)
    if effect.count != "1" and not actors[1:] and actors[0].name[:1].isupper():
        actors[0].name = f"lone {actors[0].name}"  # there might have been several, so it is no proper name
    return actors


def _arrive(game: Game, effect: Effect, _: Cause) -> None:
    actors = call_up(game, effect)
    for actor in actors:
        creatures.move(game, actor, game.state.room)
    game.emit("appeared", who=actors)
    game.state.sneaking = False


def _summon(game: Game, effect: Effect, cause: Cause) -> None:
    summoner = cause.actor
    count = dice(effect.count).roll(game.state.chance.die)
    for actor in creatures.spawn(game, effect.summon, count, native=not summoner.ally):
        actor.at, actor.attitude, actor.faction = summoner.at, summoner.attitude, summoner.faction
        until = conditions.deadline(game, summoner, effect.lasts or "scene")
        if until >= 0 and (fight := game.state.fight) and not summoner.ally and not fight.order[fight.turn]:
            until += ROUND  # the foes' turn has begun without it
        actor.summoned = Status(until, summoner.id if cause.sustained else "")
        creatures.move(game, actor, PARTY if summoner.ally else game.state.room)
        if not summoner.ally:
            game.emit("appeared", who=[actor])


def _alter_room(game: Game, effect: Effect, _: Cause) -> None:
    changes = {key: value for key in ("light", "water") if (value := getattr(effect, key))}
    game.alter_room(trait=effect.trait, **changes)
    if effect.water == "submerged":
        flames.douse(game)


def _make_noise(game: Game, *_: object) -> None:
    game.noisy = True


def _lose_time(game: Game, effect: Effect, _: Cause) -> None:
    game.owed_moves += effect.moves


def _pay(game: Game, effect: Effect, _: Cause) -> None:
    change = max(-game.state.copper, effect.gold * gear.COPPER_PER_GOLD)
    game.state.copper += change
    game.emit("coins", how="gained" if change > 0 else "lost", copper=abs(change))


def _detect(game: Game, effect: Effect, _: Cause) -> None:
    for what in effect.detect:
        lore.detect(game, what)


HANDLERS: tuple[tuple[str, Handler], ...] = (
    _each("reveal", _reveal),
    _each("hide", _hide),
    _sprung_open("unlock", None),
    _sprung_open("open", True),
    _each("close", _closure(False, None)),
    _each("lock", _closure(False, True)),
    _each("block", _block),
    _each("clear", _clear),
    _each("disarm", _disarm),
    ("remove", _remove),
    ("give", _give),
    ("move", _move),
    _sway("befriend", "friendly"),
    _sway("calm", "neutral"),
    _sway("anger", "hostile"),
    _each("recruit", _recruit),
    ("trait", _alter_room),
    ("light", _alter_room),
    ("water", _alter_room),
    ("douse", lambda game, *_: flames.douse(game)),
    ("go", lambda game, effect, _: arrival.enter(game, effect.go)),
    ("kind", _arrive),
    ("summon", _summon),
    ("detect", _detect),
    ("noise", _make_noise),
    ("moves", _lose_time),
    ("stress", lambda game, effect, _: party.set_stress(game, bool(effect.stress))),
    ("xp", lambda game, effect, _: party.award(game, effect.xp)),
    ("gold", _pay),
)
"""In the order that they happen when one effect has several keys."""
