"""Light, and who can make out whom."""

from solo.model.state import Actor
from solo.model.terms import SIZES
from solo.rules.game import Game

UNSEEN, DIM, CLEAR = 0, 1, 2
BRIGHT_ENOUGH = 10  # feet; a smaller flame leaves a room dim
_LEVELS = {"dark": UNSEEN, "dim": DIM, "bright": CLEAR}
_COLD = frozenset(("undead", "construct", "plant", "ooze"))


def light_here(game: Game) -> int:
    state = game.state
    if game.torch in state.burning or (level := _LEVELS[game.room.light]) == CLEAR:
        return CLEAR
    for id in state.burning:
        if (holder := game.holder_of(id)) in state.party or holder == state.room:
            if game.thing(id).light >= BRIGHT_ENOUGH:
                game.torch = id if holder != state.room else ""
                return CLEAR
            level = DIM
    for id in state.present.get(state.room, ()):  # a stranger's glow is never enough to spare a torch
        other = state.actors[id]
        if other.stats.perks.light and other.life == "up" and state.found.get(id, not other.stats.nature.hidden):
            level = DIM
    for member in game.party:
        if glow := member.stats.perks.light:
            if glow >= BRIGHT_ENOUGH:
                return CLEAR
            level = DIM
    return level


def sight(game: Game, actor: Actor, distance: int = 1) -> int:
    """How well an actor makes out the room and what lies in it."""
    perks = actor.stats.perks
    level = UNSEEN if perks.blind or game.room.obscured else light_here(game)
    if level == CLEAR or not perks.senses:
        return level
    reaches = {sense for sense, feet in perks.senses.items() if feet >= distance}
    if "blindsight" in reaches:
        return CLEAR
    if perks.blind or game.room.obscured == "fog":
        return UNSEEN
    if "truesight" in reaches:
        return CLEAR
    if game.room.obscured:
        return UNSEEN
    return CLEAR if "darkvision" in reaches or (level == DIM and "nightvision" in reaches) else level


def senses_directly(actor: Actor, other: Actor, distance: int = 1) -> bool:
    """Whether a special sense finds a creature, however dark it is and however well it hides."""
    senses = actor.stats.perks.senses
    return (
        senses.get("blindsight", -1) >= distance
        or (senses.get("tremorsense", -1) >= distance and "fly" not in other.stats.perks.speeds)
        or (senses.get("infravision", -1) >= distance and _COLD.isdisjoint(other.stats.nature.tags))
    )


def makes_out(game: Game, actor: Actor, other: Actor, distance: int = 1) -> int:
    senses = actor.stats.perks.senses
    if senses and senses_directly(actor, other, distance):
        return CLEAR
    if other.stats.perks.invisible and senses.get("truesight", -1) < distance:
        return UNSEEN
    return sight(game, actor, distance)


def party_sight(game: Game) -> int:
    if not (game.room.obscured or game.party[0].stats.perks.blind) and light_here(game) == CLEAR:
        return CLEAR
    best = UNSEEN
    for member in game.party:
        if member.life == "up":
            if (seen := sight(game, member)) == CLEAR:
                return CLEAR
            best = max(best, seen)
    return best


def party_has(game: Game, *senses: str) -> bool:
    return any(sense in member.stats.perks.senses for member in game.party for sense in senses)


def is_squeezed(game: Game, actor: Actor) -> bool:
    return game.room.fits is not None and actor.stats.size > SIZES.index(game.room.fits)
