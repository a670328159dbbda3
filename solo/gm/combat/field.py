"""Distance and movement in a fight. Everyone stands somewhere along one line, measured in feet."""

from collections.abc import Sequence

from solo.gm.combat import strikes
from solo.model.articles import the
from solo.model.state import Actor
from solo.model.terms import SIZES, Check
from solo.rules import conditions, harm, rolls
from solo.rules.game import Game

NARROW = 10  # feet across; in such a place nobody can be got round
OPEN_GROUND = 120
COLOSSAL = SIZES.index("colossal")


def opponents(game: Game, actor: Actor) -> list[Actor]:
    standing = []
    for other in game.foes if actor.ally else game.party:
        if other.life == "up":
            standing.append(other)
    return standing


def nearest(actor: Actor, others: Sequence[Actor]) -> Actor:
    found = others[0]
    for other in others:
        if abs(other.at - actor.at) < abs(found.at - actor.at):
            found = other
    return found


def engaged_with(game: Game, actor: Actor) -> list[Actor]:
    """The opponents who have this actor within reach."""
    near = []
    for other in game.foes if actor.ally else game.party:
        if (gap := abs(other.at - actor.at)) <= 5 or gap <= other.stats.strikes[0].reach:
            if other.life == "up" and not other.stats.perks.helpless:
                near.append(other)
    return near


def _grips(actor: Actor) -> list[str]:
    return [id for id, status in actor.conditions.items() if status.grip or id == "grappled"]


def held_by(game: Game, actor: Actor) -> list[Actor]:
    """The grappled opponents within its reach."""
    reach = max(5, actor.stats.strikes[0].reach)
    others = game.foes if actor.ally else game.party
    return [other for other in others if other.conditions and _grips(other) and abs(other.at - actor.at) <= reach]


def slip_slack_grips(game: Game, actor: Actor) -> None:
    """Nobody is held by one who has fallen or gone."""
    for id in _grips(actor):
        holder = game.state.actors.get(by := actor.conditions[id].by)
        if by and not (holder and holder.life == "up" and (holder.ally or holder.place == game.state.room)):
            conditions.lift(game, actor, id)


def _shift(game: Game, actor: Actor, feet: int) -> None:
    """A grapple does not outlast the parting of the two."""
    held = held_by(game, actor)
    actor.at += feet
    for each in (*held, actor):
        if each.conditions and not engaged_with(game, each):
            for id in _grips(each):
                conditions.lift(game, each, id)


def pace(game: Game, actor: Actor) -> int:
    """The feet that an actor can cover in a turn here, by the best of its ways of moving."""
    stats, room = actor.stats, game.room
    perks = stats.perks
    if perks.rooted or perks.helpless:
        return 0
    wet = room.water in ("flooded", "submerged")
    rough = room.difficult or wet
    for foe in game.foes:
        if foe.stats.size == COLOSSAL and foe is not actor:
            rough = True
    walk = stats.speed // 2 if rough and not perks.nimble else stats.speed
    if not perks.speeds:
        return walk
    usable = ("fly", "teleport", "swim" if wet else "burrow", *(("climb",) if rough else ()))
    slowing = min(0, perks.speed)
    return max(walk, *(feet + slowing for gait, feet in perks.speeds.items() if gait in usable), 0)


def feet_left(game: Game, actor: Actor) -> int:
    """A change of speed part-way through a turn is less the distance already moved."""
    assert game.state.fight
    feet = pace(game, actor) - game.state.fight.moved
    return feet if feet > 0 else 0


def close_in(game: Game, actor: Actor, target: Actor, within: int, dash: bool = False) -> bool:
    """Move to within some feet of a target, and say whether that was managed."""
    if (gap := abs(target.at - actor.at) - within) <= 0:
        return True
    feet = min(gap, feet_left(game, actor) + (pace(game, actor) if dash else 0))
    travel(game, actor, feet if target.at > actor.at else -feet, target)
    return abs(target.at - actor.at) <= within and actor.life == "up"


def fall_back(game: Game, actor: Actor, feet: int) -> None:
    """Move away from the nearest opponent, as far as the room allows."""
    threat = nearest(actor, opponents(game, actor))
    away = 1 if actor.at > threat.at or (actor.at == threat.at and not actor.ally) else -1
    width = game.room.across if game.room.mode == "dark" else OPEN_GROUND
    end = max(-width // 2, min(width + width // 2, actor.at + away * min(feet, feet_left(game, actor))))
    travel(game, actor, max(0, (end - actor.at) * away) * away, None)


def travel(game: Game, actor: Actor, feet: int, toward: Actor | None) -> None:
    assert game.state.fight
    if not feet:
        return
    perks = actor.stats.perks
    if not perks.nimble and "teleport" not in perks.speeds:
        if game.room.across <= NARROW:
            feet = _past_blockers(game, actor, feet, toward)
        for foe in engaged_with(game, actor):
            if abs(actor.at + feet - foe.at) > max(5, foe.stats.strikes[0].reach) and actor.life == "up":
                strikes.parting_blow(game, foe, actor)
    if actor.life == "up" and feet:
        game.state.fight.moved += abs(feet)
        game.emit("moved", how="toward" if toward else "away", who=actor, feet=abs(feet), target=toward)
        _shift(game, actor, feet)


def _past_blockers(game: Game, actor: Actor, feet: int, toward: Actor | None) -> int:
    """The feet that can really be covered, when going on means going through an unwilling creature's space."""
    assert game.state.fight
    step = 1 if feet > 0 else -1
    for other in sorted(opponents(game, actor), key=lambda other: abs(other.at - actor.at)):
        ahead = (other.at - actor.at) * step
        if other is toward or not 0 < ahead <= abs(feet) or not (other.stats.size and actor.stats.size):
            continue
        if not push_through(game, actor, other):
            return step * max(0, ahead - 5)
        game.state.fight.moved += 5  # its space is difficult terrain
    return feet


def push_through(game: Game, actor: Actor, other: Actor) -> bool:
    check = Check(("strength", "dexterity"), 10 + other.stats.scores["strength"], ("acrobatics", "athletics"))
    return rolls.passes(game, actor, check, f"get past {the(other.name)}")


def drive(game: Game, victim: Actor, pusher: Actor, feet: int) -> None:
    """Shove a creature away or, with negative feet, drag it closer."""
    away = 1 if victim.at > pusher.at or (victim.at == pusher.at and not victim.ally) else -1
    feet = max(feet, min(0, 5 - abs(victim.at - pusher.at)))
    game.emit("driven", how="back" if feet >= 0 else "in", who=victim, feet=abs(feet))
    _shift(game, victim, away * feet)
    harm.threaten_concentration(game, victim)
