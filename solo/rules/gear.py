"""Load, money, and what is worn and wielded."""

from solo.model.state import Actor
from solo.model.terms import SILVER_PER_GOLD, parse_damage
from solo.model.things import Thing
from solo.rules.arms import apart_from_blows
from solo.rules.game import Game
from solo.rules.stats import refresh, rounded, weight
from solo.rules.world import NOWHERE

COPPER_PER_SILVER = 10
COPPER_PER_GOLD = COPPER_PER_SILVER * SILVER_PER_GOLD


def hand(game: Game, thing: str, holder: str) -> None:
    """Move a thing anywhere, NOWHERE included."""
    state = game.state
    old = bearer(game, thing)
    game.put(thing, holder)
    if holder == NOWHERE:
        state.burning.pop(thing, None)
        state.fuel.pop(thing, None)
    if old and thing in old.equipped:
        old.equipped.remove(thing)
    moved = game.thing(thing)
    if old:
        _reload(game, old, moved, -1)
    if new := bearer(game, thing):
        _reload(game, new, moved, +1)


def _reload(game: Game, member: Actor, moved: Thing, sign: int) -> None:
    if moved.perks or slot_of(moved):
        refresh(game, member)
    else:
        member.load = rounded(member.load + sign * weight(game, moved))


def create(game: Game, kind: str, holder: str) -> Thing:
    """A new item of a kind."""
    id = game.new_id(kind)
    hand(game, id, holder)
    return game.thing(id)


def bearer(game: Game, thing: str) -> Actor | None:
    """The party member who carries a thing."""
    holder = game.outermost(thing)
    return game.state.actors[holder] if holder in game.state.party else None


def is_a(thing: Thing, id: str) -> bool:
    """Whether a writer's id means this thing: its own, its original's, or its kind's."""
    return id == thing.kind or id == thing.id or thing.id.partition("#")[0] == id


def find(game: Game, id: str) -> Thing | None:
    """The carried thing that a writer's id means."""
    if (written := game.world.scenario.things.get(id)) and written.count == 1:
        return game.thing(id) if game.outermost(id) in game.state.party else None
    if id not in game.to_hand:
        game.to_hand[id] = None
        for thing in game.carried():
            if (id == thing.kind or id in thing.id) and is_a(thing, id):
                game.to_hand[id] = thing
                break
    return game.to_hand[id]


def tagged(game: Game, tag: str) -> Thing | None:
    for thing in game.carried():
        if tag in thing.tags and not thing.ruined:
            return thing
    return None


def is_treasure(thing: Thing) -> bool:
    return thing.value > 0 or "relic" in thing.tags


def treasure_carried(game: Game) -> float:
    return sum(thing.value for thing in game.carried())


def is_full(actor: Actor) -> bool:
    return actor.load >= actor.stats.slots


def porters(game: Game) -> list[Actor]:
    return [member for member in game.party if not member.summoned]


def with_room(game: Game, thing: Thing, first: Actor | None = None) -> Actor | None:
    """A member who can take a thing on and still move."""
    slots = weight(game, thing)
    for member in (first or game.hero, *game.party):
        if member.load + slots < member.stats.slots and not member.summoned:
            return member
    return None


def receive(game: Game, thing: Thing, first: Actor | None = None) -> Actor | None:
    """Give a thing to whoever has room for it. If nobody has, it is left at their feet."""
    member = None if thing.fixed else with_room(game, thing, first)
    deliver(game, thing, member)
    return member


def deliver(game: Game, thing: Thing, member: Actor | None) -> None:
    game.state.found[thing.id] = True
    hand(game, thing.id, member.id if member else game.state.room)


def slot_of(thing: Thing) -> str:
    """Where a thing goes when equipped, or "" if it cannot be."""
    if thing.weapon:
        return "ranged" if thing.weapon.range else "melee"
    return thing.worn or ("body" if thing.armor else "")


def displaced(game: Game, actor: Actor, thing: Thing) -> list[Thing]:
    """What an actor would have to put away to equip this. A bow is slung, so it shares a hand with nothing."""
    slot, shield, both = slot_of(thing), thing.worn == "shield", _fills_both_hands(thing)
    others = []
    for other in map(game.thing, actor.equipped):
        if slot_of(other) == slot != "" or (both and other.worn == "shield") or (shield and _fills_both_hands(other)):
            others.append(other)
    return others


def _fills_both_hands(thing: Thing) -> bool:
    return bool(thing.weapon and thing.weapon.two_handed and not thing.weapon.range)


def equip(game: Game, actor: Actor, thing: Thing) -> None:
    for other in displaced(game, actor, thing):
        actor.equipped.remove(other.id)
    if game.holder_of(thing.id) != actor.id:
        hand(game, thing.id, actor.id)
    actor.equipped.append(thing.id)
    refresh(game, actor)


def merit(actor: Actor, thing: Thing) -> float:
    """How much good a thing would do this actor in its slot; 0 or less if none."""
    scores = actor.stats.scores
    if weapon := thing.weapon:
        best = max(scores["strength"], scores["dexterity"]) if weapon.finesse else scores["strength"]
        unskilled = weapon.martial and "martial-weapons" not in actor.stats.skills
        score = scores["dexterity"] if weapon.range else best
        keen = bool(thing.perks) and apart_from_blows(thing) != thing.perks  # a hammer's help with hinges is none
        return parse_damage(weapon.damage).average(scores) + 2 * score + 10 - 2 * unskilled + 2 * keen
    if thing.armor:
        return thing.armor - scores["dexterity"] + 0.5 * ("magic" in thing.tags)
    return 1 + thing.perks.defense if thing.worn and thing.perks else 0


def is_better(game: Game, actor: Actor, thing: Thing) -> bool:
    gain = merit(actor, thing)
    for other in displaced(game, actor, thing):
        gain -= merit(actor, other)
    return gain > 0


def first_to_gain(game: Game, thing: Thing) -> Actor | None:
    """The first character for whom it is better than what they wear or wield."""
    for member in game.party if thing.weapon or thing.armor or thing.worn else ():
        if member.sheet and is_better(game, member, thing):
            return member
    return None


def outfit(game: Game, actor: Actor) -> None:
    """Put on and take up the best of what an actor carries."""
    for thing in game.contents(actor):
        if slot_of(thing) and thing.id not in actor.equipped and is_better(game, actor, thing):
            equip(game, actor, thing)
