"""Finds everything that is wrong with a scenario: what stops it loading, and the faults in its design."""

from pathlib import Path

from msgspec import Struct

from solo.model.convert import to_toml
from solo.model.scenario import Scenario
from solo.scenario import limits
from solo.scenario.checking.cues import trigger_faults
from solo.scenario.checking.mending import echoes, mended
from solo.scenario.checking.namesakes import namesakes
from solo.scenario.checking.opening import opening_faults
from solo.scenario.checking.progress import progress_faults
from solo.scenario.checking.slips import slips
from solo.scenario.problems import Problem
from solo.scenario.reading import Reading, read

__all__ = ["Problem", "Report", "check", "problems"]


class Report(Struct, frozen=True):
    rooms: int
    problems: list[Problem]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


def check(name_or_path: str | Path) -> Report:
    return report(read(name_or_path))


def problems(scenario: Scenario) -> list[Problem]:
    """The problems of a scenario that is in no file. Each has a `key` in place of a line."""
    return report(Reading([to_toml(scenario)])).problems


def report(reading: Reading) -> Report:
    found, faults = reading.errors(), reading.notes.faults
    meant = _as_meant(reading)
    if meant and (world := meant.world):
        unreal = echoes(faults, meant.notes.faults)
        found = [problem for problem in found if problem.message not in unreal]
        findings = [
            *slips(world, meant.notes),
            *trigger_faults(world, meant.notes),
            *namesakes(world),
            *(progress_faults(world) if world.scenario.rooms else ()),
            *(opening_faults(world) if world.scenario.goals and world.scenario.rooms and not found else ()),
        ]
        found += (reading.locator.problem(*finding) for finding in dict.fromkeys(findings))
    return Report(len(reading.world.scenario.rooms) if reading.world else 0, reading.in_order(found))


def _as_meant(reading: Reading) -> Reading | None:
    """The design is judged as the writer meant it, or one misspelt exit would cut off every room beyond it."""
    if not (reading.notes.faults and reading.world):
        return reading
    if len(reading.notes.records or ()) > limits.MOST_READ_TWICE:
        return None
    return Reading([mended(reading.table, reading.notes.faults)])
