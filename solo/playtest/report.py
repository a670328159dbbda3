"""What a playtest found, in plain words and in figures. The terminal, JSON and the page all show this."""

from collections import Counter
from collections.abc import Iterator
from statistics import NormalDist

from msgspec import Struct

from solo.model.effects import Trigger
from solo.narration import nouns
from solo.playtest.runs import Trial
from solo.playtest.totals import OUTCOMES, Totals
from solo.rules.world import World

MEASURES = ("moves", "hours", "steps", "fights", "torches", "treasure", "xp", "secrets")
STEPS_AN_HOUR = 40  # of play at a real table: a rough figure, to say whether it fits an evening
_Z = NormalDist().inv_cdf(0.975)
_STUCK = {
    "dead end": "with no way back to an entrance",
    "riddle": "at a riddle that no walkthrough answers",
    "sealed way": "before a way that nothing would open",
    "unmet goal": "with everything explored and a goal still unmet",
    "endless": "going round in circles",
}


class Share(Struct):
    """A percentage, with its 95% confidence interval."""

    percent: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.percent:.1f}% ({self.low:.1f} to {self.high:.1f})"


class Spread(Struct):
    mean: float
    low: int  # the 10th percentile
    median: int
    high: int  # the 90th
    games: list[tuple[int, int]]  # each value, with its number of games


class Example(Struct):
    what: str
    seed: int


class Report(Struct):
    title: str
    label: str
    runs: int
    steps: int
    seconds: float
    outcomes: dict[str, int]
    findings: list[str]
    shares: dict[str, Share]
    deaths_by_room: dict[str, int]
    deaths_by_cause: dict[str, int]
    stuck: dict[str, int]
    measures: dict[str, Spread]
    pool: dict[str, int]
    goals: dict[str, int]
    rooms: dict[str, int]
    unreached: dict[str, list[str]]
    examples: list[Example]


def share(count: int, of: int) -> Share:
    """Wilson's interval, which stays sensible at 0 and 100%."""
    if not of:
        return Share(0, 0, 100)
    rate, z2 = count / of, _Z**2 / of
    centre, margin = rate + z2 / 2, _Z * ((rate * (1 - rate) + z2 / 4) / of) ** 0.5
    return Share(
        *(round(abs(100 * value), 1) for value in (rate, (centre - margin) / (1 + z2), (centre + margin) / (1 + z2)))
    )


def spread_of(games: list[tuple[int, int]]) -> Spread:
    total = sum(count for _, count in games)

    def percentile(part: float) -> int:
        seen = 0
        return next((value for value, count in games if (seen := seen + count) >= part * total), 0)

    mean = sum(value * count for value, count in games) / max(1, total)
    return Spread(round(mean, 1), percentile(0.1), percentile(0.5), percentile(0.9), games)


def ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def report(trial: Trial, totals: Totals, seconds: float, label: str = "") -> Report:
    world, scenario = World(trial.scenario), trial.scenario
    by_room, by_cause, stuck = Counter[str](), Counter[str](), Counter[str]()
    for (room, cause, _), count in totals.deaths.items():
        by_room[room] += count
        by_cause[cause] += count
    for (kind, _), count in totals.stuck.items():
        stuck[kind] += count
    wiped = next(iter(ranked(totals.wipes)), None)
    examples = [Example(f"a typical death, in {place(world, wiped)}", totals.examples["death", wiped])] if wiped else []
    examples += [Example(f"stuck {_STUCK[kind]}", totals.examples["stuck", kind]) for kind in ranked(stuck)]
    found = Report(
        title=scenario.title,
        label=label,
        runs=totals.runs,
        steps=totals.steps,
        seconds=round(seconds, 3),
        outcomes={outcome: totals.outcomes[outcome] for outcome in OUTCOMES},
        findings=[],
        shares={outcome: share(totals.outcomes[outcome], totals.runs) for outcome in OUTCOMES},
        deaths_by_room=ranked(by_room),
        deaths_by_cause=ranked(by_cause),
        stuck=ranked(stuck),
        measures={measure: spread_of(totals.spread(measure)) for measure in MEASURES},
        pool=ranked(totals.pool),
        goals={goal: totals.endings[goal] for goal in scenario.goals},
        rooms={room: totals.rooms[room] for room in scenario.rooms},
        unreached={
            "rooms": [room for room in scenario.rooms if room not in totals.rooms],
            "things": [
                id for id, thing in scenario.things.items() if id not in totals.things and thing.place != "party"
            ],
            "triggers": [text for key, text in _written_triggers(world) if key not in totals.triggers],
        },
        examples=examples,
    )
    found.findings = list(_findings(found, trial, totals, world)) if totals.runs else []
    return found


def place(world: World, id: str) -> str:
    return nouns.definite(world.places[id]) if id in world.places else f"the {id.replace('-', ' ')}"


def _written_triggers(world: World) -> Iterator[tuple[str, str]]:
    """Each trigger's key in the state, and how a writer would know it."""
    scenario = world.scenario
    owners: dict[str, tuple[Trigger, ...]] = {"on": scenario.on}
    owners |= {f"rooms.{id}": room.on for id, room in world.places.items()}
    owners |= {f"exits.{way.id}": way.exit.on for way in world.doors.values()}
    owners |= {f"things.{id}": thing.on for id, thing in scenario.things.items()}
    owners |= {f"creatures.{id}": creature.on for id, creature in scenario.creatures.items()}
    for address, written in owners.items():
        for index, trigger in enumerate(written):
            cue = "/".join(trigger.do) or (trigger.words and "say") or trigger.at or f"when {trigger.when}"
            yield f"{address}/{index}", f"{address} ({cue})"


def _findings(found: Report, trial: Trial, totals: Totals, world: World) -> Iterator[str]:
    def percent(count: int, of: int = totals.runs) -> str:
        return f"{100 * count / of:.0f}%" if 200 * count >= of or not count else "under 1%"

    outcomes = found.outcomes
    yield (
        f"{trial.style.title()} bots win {percent(outcomes['victory'])} of games, "
        f"die in {percent(outcomes['death'])} and turn back in {percent(outcomes['retreat'])}."
    )
    for kind, count in found.stuck.items():
        room = min((-games, room) for (each, room), games in totals.stuck.items() if each == kind)[1]
        yield f"Games get stuck {_STUCK[kind]}: {percent(count)} of them, most often ending in {place(world, room)}."
    if deaths := sum(found.deaths_by_room.values()):
        room, there = next(iter(found.deaths_by_room.items()))
        causes = Counter[str]()
        for (where, cause, _), count in totals.deaths.items():
            causes[cause] += count * (where == room)
        stressed = sum(count for (where, _, stress), count in totals.deaths.items() if where == room and stress)
        after = ", most after Stress" if 2 * stressed > there else ""
        cause = next(iter(ranked(causes)))
        yield f"{percent(there, deaths)} of deaths are in {place(world, room)}{after}; the chief cause is {cause}."
    moves, steps, fights = (found.measures[name].median for name in ("moves", "steps", "fights"))
    hours = max(0.5, round(2 * steps / STEPS_AN_HOUR) / 2)
    yield (
        f"A typical game takes {moves} moves and {fights} fight{'s' * (fights != 1)}. "
        f"Its {steps} or so decisions would fill about {hours:g} hour{'s' * (hours != 1)} at a table."
    )
    treasure = [id for id in found.unreached["things"] if world.thing(id).value]
    missed = (
        ("reached", [place(world, id) for id in found.unreached["rooms"]]),
        ("found", [nouns.definite(world.thing(id)) for id in treasure]),
    )
    for verb, names in missed:
        if names:
            yield f"Nobody {verb} {nouns.joined(names[:5] + [f'{len(names) - 5} more'] * (len(names) > 5), 'or')}."
    rare = sorted((games, room) for room, games in found.rooms.items() if 0 < 4 * games < totals.runs)
    if rare:
        missed_most = [f"{place(world, room)} (seen by {percent(games)})" for games, room in rare[:3]]
        yield f"Most parties miss {nouns.joined(missed_most)}."
