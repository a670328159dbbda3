"""What a GM most needs to hear about a playtest, in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from solo.narration import nouns
from solo.playtest.figures import percent, ranked, so_many, spread_of
from solo.playtest.totals import Totals
from solo.rules.world import World

STEPS_AN_HOUR = 40  # of play at a real table: a rough figure
HOURS_AN_EVENING = 4
MOST_NAMED = 5
STUCK = {
    "dead end": "with no way back to an entrance",
    "riddle": "at a riddle that no walkthrough answers",
    "sealed way": "before a way that nothing would open",
    "unmet goal": "with everything explored and a goal still unmet",
    "endless": "going round in circles",
}


def findings(style: str, totals: Totals, world: World) -> list[str]:
    if not totals.runs:
        return []
    return [
        _outcomes(style, totals, world),
        *_stuck(totals, world),
        *_deaths(totals, world),
        *_dooms(totals, world),
        _length(totals),
        *_missed(totals, world),
    ]


def place(world: World, id: str) -> str:
    return nouns.definite(world.places[id]) if id in world.places else f"the {id.replace('-', ' ')}"


def untouched(totals: Totals, world: World) -> list[str]:
    """The things that no party examined or moved."""
    return [id for id, thing in world.scenario.things.items() if id not in totals.things and thing.place != "party"]


def _outcomes(style: str, totals: Totals, world: World) -> str:
    aimless = not (world.scenario.goals or totals.outcomes["victory"])
    deeds = {"victory": "win", "death": "die in", "retreat": "turn back in", "stuck": "get stuck in"}
    if aimless:
        deeds |= {"victory": "", "retreat": "explore and come home in"}
    rates = [
        f"{deed} {percent(totals.outcomes[outcome], totals.runs)}"
        for outcome, deed in deeds.items()
        if deed and (totals.outcomes[outcome] or outcome == "victory")
    ]
    rates[0] += " of games"
    return f"{'There is no goal to win. ' * aimless}{style.title()} bots {nouns.joined(rates)}."


def _stuck(totals: Totals, world: World) -> Iterator[str]:
    rooms_by_kind: dict[str, Counter[str]] = {}
    for (kind, room), games in sorted(totals.stuck.items()):
        rooms_by_kind.setdefault(kind, Counter())[room] = games
    for kind, rooms in sorted(rooms_by_kind.items(), key=lambda item: -item[1].total()):
        many, where = percent(rooms.total(), totals.runs), place(world, next(iter(ranked(rooms))))
        yield f"{many.capitalize()} of games get stuck {STUCK[kind]}, most often in {where}."
    if totals.stuck and not totals.outcomes["victory"]:
        goals = [goal for goal in world.scenario.goals.values() if goal.ending in ("victory", None)]
        if unmet := [f"'{goal.id}' (when {goal.when})" for goal in goals if not totals.endings[goal.id]]:
            yield f"Nobody met the goal {_some(unmet)}."


def _deaths(totals: Totals, world: World) -> Iterator[str]:
    """The deadliest room, and any other with a quarter of the deaths."""
    deaths, rooms = totals.deaths.total(), Counter[str]()
    for (room, _, _), count in totals.deaths.items():
        rooms[room] += count
    for rank, (room, there) in enumerate(ranked(rooms).items()):
        if rank and 4 * there < deaths:
            return
        causes, stressed = Counter[str](), 0
        for (where, cause, stress), count in totals.deaths.items():
            if where == room:
                causes[cause] += count
                stressed += count * stress
        after = ", most after Stress" if 2 * stressed > there else ""
        chief = next(iter(ranked(causes)))
        yield f"{percent(there, deaths)} of deaths are in {place(world, room)}{after}; the chief cause is {chief}."


def _dooms(totals: Totals, world: World) -> Iterator[str]:
    """Games that the writer's own ending has lost."""
    deadly = {room for room, _, _ in totals.deaths}
    if rooms := Counter({room: games for room, games in totals.wipes.items() if room not in deadly}):
        goals = [f"'{id}'" for id in sorted(totals.endings) if world.scenario.goals[id].ending == "death"]
        many, where = percent(rooms.total(), totals.runs), place(world, next(iter(ranked(rooms))))
        cause = f"the goal {_some(goals)}" if goals else "a written ending"
        yield f"{many.capitalize()} of games are lost to {cause}, most often in {where}."


def _length(totals: Totals) -> str:
    moves, steps, fights = (spread_of(totals.spread(name)).median for name in ("moves", "steps", "fights"))
    hours = round(steps / STEPS_AN_HOUR)
    evenings = ceil(hours / HOURS_AN_EVENING)
    time = f"about {so_many(hours, 'hour')}" if hours else "half an hour or less"
    fits = f"so allow {evenings} evenings" if evenings > 1 else "which fits in an evening"
    return (
        f"A typical game takes {so_many(moves, 'move')} and {so_many(fights, 'fight')}. "
        f"At a table that is {time}, {fits}."
    )


def _missed(totals: Totals, world: World) -> Iterator[str]:
    rooms = world.scenario.rooms
    if unreached := {room: place(world, room) for room in rooms if room not in totals.rooms}:
        yield f"Nobody reached {_some(list(unreached.values()))}."
        ways_in = [way for room in rooms if room not in unreached for way in world.ways[room].values()]
        shut = [
            f"{nouns.definite(way)} from {place(world, way.room)}" + " (secret)" * bool(way.exit.secret)
            for way in ways_in
            if way.to in unreached and (way.door or way.exit.secret or way.exit.blocked)
        ]
        if shut:
            yield f"Nobody went through {_some(shut)}."
    if treasure := [nouns.definite(thing) for thing in map(world.thing, untouched(totals, world)) if thing.value]:
        yield f"Nobody found {_some(treasure)}."
    rare = sorted((totals.rooms[room], room) for room in rooms if 0 < 4 * totals.rooms[room] < totals.runs)
    if rare:
        missed = [f"{place(world, room)} (seen by {percent(games, totals.runs)})" for games, room in rare[:3]]
        yield f"Most parties miss {nouns.joined(missed)}."


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return nouns.joined([*names[:MOST_NAMED], *more], "or")
