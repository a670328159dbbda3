"""The versions of an adventure that a playtest compares: each scenario, at each value of a swept setting."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

from solo.cli.beginning import party_from, scenario_from
from solo.cli.options import note_if_already_aged
from solo.cli.output import as_typed
from solo.errors import InputError
from solo.model.scenario import OLDEST_AGE
from solo.play import walkthrough
from solo.playtest.bots.styles import STYLES
from solo.playtest.runs import Trial
from solo.playtest.trials import party_for, passwords
from solo.rules.characters import LARGEST_PARTY, TOP_LEVEL
from solo.scenario import reading

SWEEPABLE: dict[str, Any] = {
    "age": click.IntRange(0, OLDEST_AGE),
    "level": click.IntRange(1, TOP_LEVEL),
    "size": click.IntRange(1, LARGEST_PARTY),
    "style": click.Choice(list(STYLES), case_sensitive=False),
}


class Variant(NamedTuple):
    """One column of a comparison, or the only trial."""

    label: str
    command: str
    trial: Trial


def read_sweep(context: click.Context, option: click.Parameter, text: str | None) -> list[dict[str, Any]]:
    if text is None:
        return [{}]
    name, _, written = text.partition("=")
    name = name.strip().lower().removesuffix("s")
    if name not in SWEEPABLE or not written:
        raise click.BadParameter(f"write one of {', '.join(SWEEPABLE)} with its values, such as age=0,6,18")
    values: list[int | str] = []
    for part in map(str.strip, written.split(",")):
        span = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", part)
        values += (span and range(int(span[1]), int(span[2]) + 1)) or [part]
    distinct = dict.fromkeys(SWEEPABLE[name].convert(value, option, context) for value in values)
    return [{name: value} for value in distinct]


def variants_of(
    names: list[str], party: tuple[str, ...], setting: dict[str, Any], sweep: list[dict[str, Any]]
) -> Iterator[Variant]:
    short = [Path(name).name for name in names]
    titles = [""] if len(names) == 1 else short if len(set(short)) == len(names) else names
    for name, title in zip(names, titles, strict=True):
        scenario = scenario_from(name)
        if scenario.growth.aged and "age" in sweep[0]:
            raise InputError(f"{name} is already aged, so every age would play alike; sweep its original")
        note_if_already_aged(scenario, setting.get("age"))
        # The party does not depend on --seed, so that a game's own seed is enough to watch it again.
        chosen, known = party_from(party, False, scenario, 0), passwords(scenario, _walkthrough_lines(name))
        for change in sweep:
            each = setting | change
            options = [*(("party", member) for member in party), *each.items()]
            words = [word for key, value in options for word in (f"--{key}", str(value))]
            members = party_for(scenario, chosen, each.get("level"), each.get("size"))
            yield Variant(
                ", ".join(filter(None, [title, *(f"{key} {value}" for key, value in change.items())])),
                as_typed("solo", "playtest", name, *words),
                Trial(scenario, each.get("style", "cautious"), each.get("age"), members, known),
            )


def _walkthrough_lines(name: str) -> Iterator[str]:
    if Path(name).suffix.lower() != ".json":
        main = reading.find(name)
        for path in walkthrough.beside(main, reading.read(main).sources.paths):
            yield from (step.command for step in walkthrough.load(path).steps if step.command)
