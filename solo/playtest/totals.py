"""What many games add up to. It takes the same room however many there are, and parts add in any order."""

from collections import Counter

from msgspec import Struct, field, structs

from solo.playtest.bots.mind import Mind
from solo.rules import gear

OUTCOMES = ("victory", "death", "retreat", "stuck")


class Totals(Struct):
    runs: int = 0
    steps: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)  # the goals met, by id
    deaths: Counter[tuple[str, str, bool]] = field(default_factory=Counter)  # of members, by room, cause and Stress
    wipes: Counter[str] = field(default_factory=Counter)  # of the whole party, by room
    stuck: Counter[tuple[str, str]] = field(default_factory=Counter)  # by kind and room
    pool: Counter[str] = field(default_factory=Counter)
    rooms: Counter[str] = field(default_factory=Counter)  # the games that reached each
    things: Counter[str] = field(default_factory=Counter)  # ...that examined or moved each
    triggers: Counter[str] = field(default_factory=Counter)  # ...that set off each
    spreads: Counter[tuple[str, int]] = field(default_factory=Counter)  # the games with each value of each measure
    examples: dict[tuple[str, str], int] = {}  # the first seed of each ("death", room) and ("stuck", kind)

    def record(self, seed: int, mind: Mind, steps: int) -> None:
        game = mind.game
        state, tally = game.state, game.state.tally
        self.runs += 1
        self.steps += steps
        self.outcomes[state.ending or "stuck"] += 1
        self.endings.update(state.goals)
        self.pool.update(tally.pool)
        self.rooms.update(state.visited.keys())
        self.things.update((state.examined | state.where.keys()) & game.world.scenario.things.keys())
        self.triggers.update(state.fired | game.misfired)
        for event in game.losses:
            self.deaths[event["room"], event["cause"], event["stressed"]] += 1
        if state.ending == "death":
            self.wipes[state.room] += 1
            self._example(("death", state.room), seed)
        elif not state.ending:
            self.stuck[mind.stuck, state.room] += 1
            self._example(("stuck", mind.stuck), seed)
        measures = {
            "moves": state.moves,
            "hours": round(state.seconds / 3600),
            "steps": steps,
            "fights": tally.fights,
            "torches": tally.torches,
            "treasure": int(gear.treasure_carried(game)),
            "xp": tally.xp,
            "secrets": tally.secrets,
        }
        self.spreads.update(measures.items())

    def _example(self, kind: tuple[str, str], seed: int) -> None:
        self.examples[kind] = min(seed, self.examples.get(kind, seed))

    def add(self, other: "Totals") -> None:
        self.runs += other.runs
        self.steps += other.steps
        for mine, theirs in zip(structs.astuple(self), structs.astuple(other), strict=True):
            if isinstance(mine, Counter):
                mine.update(theirs)
        for kind, seed in other.examples.items():
            self._example(kind, seed)

    def spread(self, measure: str) -> list[tuple[int, int]]:
        """Each value that a measure took, in order, with its number of games."""
        return sorted((value, games) for (name, value), games in self.spreads.items() if name == measure)
