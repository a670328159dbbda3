"""Ways that take more than walking: climbs, gaps, flooded passages and crawlways."""

from solo.gm import features, flames, routes, tasks
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import ROUND, SIZES, Check
from solo.model.ways import Way
from solo.rules import gear, harm, rolls
from solo.rules.game import Game

RUN_UP = 10  # feet


def able(game: Game, *gaits: str) -> list[Actor]:
    return [member for member in game.standing() if not member.stats.perks.speeds.keys().isdisjoint(gaits)]


def tunneller(game: Game) -> Actor | None:
    """The member who takes the whole party through rubble, if any can."""
    return next(iter(able(game, "burrow", "teleport")), None)


def calls_for(game: Game, way: Way, verb: str) -> bool:
    obstacle = routes.obstacle(way)
    if verb == "squeeze":
        return way.exit.fits is not None
    if verb == "swim":
        return obstacle == "swim" or game.place(way.to).water in ("flooded", "submerged")
    if verb in ("burrow", "teleport") and features.rubble(game, way):
        return True
    if verb in ("fly", "teleport", "jump"):
        return obstacle in ("climb", "jump")
    return obstacle == verb


def check_fit(game: Game, way: Way) -> None:
    """A creature can squeeze through a space one size too small, unless it is Colossal."""
    assert way.exit.fits
    for member in game.party:
        size = member.stats.size
        if (
            size > SIZES.index(way.exit.fits) + (SIZES[size] != "colossal")
            and "teleport" not in member.stats.perks.speeds
        ):
            raise Refusal("too_big", who=member, way=way)


def is_plain(game: Game, way: Way) -> bool:
    """Whether a way is simply walked, so that nothing else in this module applies to it."""
    exit, beyond = way.exit, game.place(way.to)
    rough = exit.difficult or beyond.difficult or beyond.water in ("flooded", "submerged")
    return not (rough or exit.climb or exit.gap or exit.swim or exit.fits)


def is_slow(game: Game, way: Way) -> bool:
    """Difficult terrain halves speed, however many kinds of it there are."""
    exit, beyond = way.exit, game.place(way.to)
    wet = beyond.water in ("flooded", "submerged")

    def is_slowed(member: Actor) -> bool:
        perks = member.stats.perks
        if exit.fits and member.stats.size > SIZES.index(exit.fits):
            return True
        rough = exit.difficult or beyond.difficult or (wet and "swim" not in perks.speeds)
        return rough and not perks.nimble and "fly" not in perks.speeds

    return any(map(is_slowed, game.party))


def _seconds_under(game: Game, member: Actor, way: Way) -> int:
    """How long a member holds their breath to take a way."""
    feet = way.exit.swim + (beyond.across if (beyond := game.place(way.to)).water == "submerged" else 0)
    speed = member.stats.perks.speeds.get("swim") or max(5, member.stats.speed // 2)
    return ROUND * -(-feet // speed)


def short_of_breath(game: Game, way: Way, delay: int = 0) -> list[Actor]:
    def runs_out(member: Actor) -> bool:
        limit, seconds = harm.breath_limit(member), _seconds_under(game, member, way)
        return limit is not None and seconds > 0 and member.breath + seconds + delay > limit

    return list(filter(runs_out, game.party))


def agrees_to_risk(game: Game, action: Action, way: Way) -> bool:
    """Warn of a climb or a jump unless the player has declared it, and of deep water always."""
    exit = way.exit
    if exit.swim or game.place(way.to).water == "submerged":
        doomed = short_of_breath(game, way)
        return game.confirm("warning", how="drown" if doomed else "swim", who=doomed, way=way)
    if not (exit.climb or exit.gap) or action.word in ("climb", "jump", "fly", "teleport") or _is_easy(game, way):
        return True
    return game.confirm("warning", how=routes.obstacle(way), way=way, feet=exit.gap or exit.climb)


def _is_easy(game: Game, way: Way) -> bool:
    hop = not way.exit.gap and all(way.exit.climb <= member.stats.scores["strength"] for member in game.party)
    blinks = any(
        each.stats.perks.speeds.get("teleport", 0) >= (way.exit.gap or way.exit.climb) for each in game.standing()
    )
    unfalling = able(game, "fly") if way.exit.gap else able(game, "fly", "climb")
    return hop or way.id in game.state.roped or blinks or unfalling == game.standing()


def gets_across(game: Game, action: Action, way: Way) -> bool:
    exit = way.exit
    if exit.fits and any(member.stats.size > SIZES.index(exit.fits) for member in game.party):
        game.emit("crossed", how="squeeze")
    if exit.swim or game.place(way.to).water == "submerged":
        crossed = _swim(game, action, way)
    elif not (exit.gap or exit.climb):
        return True
    elif _is_easy(game, way):
        game.emit("crossed", how="easily", way=way)
        return True
    else:
        crossed = _jump(game, action, way) if exit.gap else _climb(game, action, way)
    game.failed |= not crossed
    return crossed and any(member.life != "dead" for member in game.party)


def _help(game: Game, action: Action, flier: bool) -> list[str]:
    rope = gear.tagged(game, "rope")
    reasons = (*_care(action), rope and rope.name, flier and "a helping hand")
    return [reason for reason in reasons if reason]


def _care(action: Action) -> list[str]:
    return ["care"] if action.manner == "carefully" else []


def _climb(game: Game, action: Action, way: Way) -> bool:
    tasks.spend_move(game, action)
    excused = able(game, "climb", "fly")
    check = Check(("strength",), way.exit.difficulty, ("climb", "athletics"))
    mighty = _help(game, action, bool(excused))
    passed, slipped = rolls.group_passes(game, check, "climb", mighty=mighty, stakes=True, excused=excused)
    game.emit("crossed", how="climb" if passed else "failed", way=way)
    if not passed:
        harm.fall(game, slipped, max(way.exit.climb // 2, min(10, way.exit.climb)))
    return passed


def _jump(game: Game, action: Action, way: Way) -> bool:
    """A jump covers a Strength roll's feet, rounded up to the next 5."""
    tasks.spend_move(game, action)
    least = (way.exit.gap - 1) // 5 * 5 + 1
    check = Check(("strength",), least, ("jump", "athletics", "acrobatics"))
    mighty = ["a run-up"] if game.room.across >= RUN_UP and not game.room.difficult else []
    mighty += _care(action)
    passed, short = rolls.group_passes(
        game, check, f"jump {way.exit.gap} feet", mighty=mighty, stakes=True, excused=able(game, "fly")
    )
    game.emit("crossed", how="jump" if passed else "failed", way=way)
    if not passed:
        harm.fall(game, short, way.exit.drop)
    return passed


def _swim(game: Game, action: Action, way: Way) -> bool:
    """A failed roll costs a round. If that would be the end of anyone, the party turns back in time."""
    delay = 0
    if way.exit.swim:
        tasks.spend_move(game, action)
        check = Check(("strength",), way.exit.difficulty, ("swim", "athletics"))
        passed, _ = rolls.group_passes(game, check, "swim", mighty=_care(action), excused=able(game, "swim"))
        delay = 0 if passed else ROUND
    flames.douse(game)
    if delay and short_of_breath(game, way, delay):
        game.emit("crossed", how="turned_back", way=way)
        return False
    game.emit("crossed", how="swim", way=way)
    for member in game.party:
        harm.hold_breath(game, member, _seconds_under(game, member, way) + delay)
    return True
