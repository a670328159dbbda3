"""What a playtest found, in plain words and in figures. The terminal, JSON and the page all show this."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from solo.model.effects import Trigger
from solo.playtest.figures import Share, Spread, ranked, share, spread_of
from solo.playtest.findings import STUCK, findings, place, untouched
from solo.playtest.runs import Trial
from solo.playtest.totals import OUTCOMES, Totals
from solo.playtest.trials import in_words
from solo.rules.world import World

MEASURES = {
    "moves": "Moves",
    "hours": "Whole game hours",
    "steps": "Decisions",
    "fights": "Fights",
    "torches": "Torches used",
    "treasure": "Treasure besides coin, in gold",
    "xp": "XP",
    "secrets": "Secrets found",
}


class Example(Struct):
    what: str
    seed: int
    command: str  # that shows this very game


class Report(Struct):
    title: str
    label: str  # what sets it apart, in a comparison
    setting: str
    runs: int
    steps: int
    seconds: float
    outcomes: dict[str, int]
    findings: list[str]
    shares: dict[str, Share]
    deaths_by_room: dict[str, int]
    deaths_by_cause: dict[str, int]
    stuck: dict[str, int]
    stuck_by_room: dict[str, int]
    measures: dict[str, Spread]
    pool: dict[str, int]
    goals: dict[str, int]
    rooms: dict[str, int]
    unreached: dict[str, list[str]]
    examples: list[Example]


def report(trial: Trial, totals: Totals, seconds: float, label: str = "", command: str = "solo playtest") -> Report:
    """`command` is the command line that sets up this trial and no other."""
    world, scenario = World(trial.scenario), trial.scenario
    by_room, by_cause, stuck, stuck_in = (Counter[str]() for _ in range(4))
    for (room, cause, _), count in totals.deaths.items():
        by_room[room] += count
        by_cause[cause] += count
    for (kind, room), count in totals.stuck.items():
        stuck[kind] += count
        stuck_in[room] += count
    deadliest = list(ranked(totals.wipes))[:1]
    seeds = {f"a typical death, in {place(world, room)}": totals.examples["death", room] for room in deadliest}
    seeds |= {f"a game stuck {STUCK[kind]}": totals.examples["stuck", kind] for kind in ranked(stuck)}
    return Report(
        title=scenario.title,
        label=label,
        setting=in_words(trial),
        runs=totals.runs,
        steps=totals.steps,
        seconds=round(seconds, 3),
        outcomes={outcome: totals.outcomes[outcome] for outcome in OUTCOMES},
        findings=findings(trial.style, totals, world),
        shares={outcome: share(totals.outcomes[outcome], totals.runs) for outcome in OUTCOMES},
        deaths_by_room=ranked(by_room),
        deaths_by_cause=ranked(by_cause),
        stuck=ranked(stuck),
        stuck_by_room=ranked(stuck_in),
        measures={measure: spread_of(totals.spread(measure)) for measure in MEASURES},
        pool=ranked(totals.pool),
        goals={goal: totals.endings[goal] for goal in scenario.goals},
        rooms={room: totals.rooms[room] for room in scenario.rooms},
        unreached={
            "rooms": [room for room in scenario.rooms if room not in totals.rooms],
            "things": untouched(totals, world),
            "triggers": [text for key, text in _written_triggers(world) if key not in totals.triggers],
        },
        examples=[Example(what, seed, f"{command} --watch {seed}") for what, seed in seeds.items()],
    )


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
            cue = "/".join(trigger.do[:2]) or (trigger.words and "say") or trigger.at or f"when {trigger.when}"
            yield f"{address}/{index}", f"{address} ({cue})"
