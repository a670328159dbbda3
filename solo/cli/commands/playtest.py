"""`solo playtest`: bots play an adventure many times."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from msgspec import to_builtins

from solo.cli.beginning import party_from, scenario_from
from solo.cli.options import FORCE
from solo.cli.output import print_json, printable, refuse_to_overwrite, tell, write_file
from solo.cli.reports import comparison, in_full
from solo.errors import InputError
from solo.model.scenario import OLDEST_AGE, Scenario
from solo.play import walkthrough
from solo.play.session import Session
from solo.playtest.batches import play_batches
from solo.playtest.bots.styles import STYLES
from solo.playtest.report import Report, report
from solo.playtest.runs import Runner, Trial
from solo.playtest.totals import Totals
from solo.playtest.trials import party_for, passwords
from solo.scenario import reading

_SWEEPABLE: dict[str, Any] = {
    "age": click.IntRange(0, OLDEST_AGE),
    "level": click.IntRange(1, 10),
    "size": click.IntRange(1, 6),
    "style": click.Choice(list(STYLES), case_sensitive=False),
}


def _sweep(context: click.Context, option: click.Parameter, text: str | None) -> list[dict[str, Any]]:
    if text is None:
        return [{}]
    name, _, values = text.partition("=")
    name = name.strip().lower().removesuffix("s")
    if name not in _SWEEPABLE or not values:
        raise click.BadParameter(f"write one of {', '.join(_SWEEPABLE)} with its values, such as age=0,6,18")
    return [{name: _SWEEPABLE[name].convert(value.strip(), option, context)} for value in values.split(",")]


@click.command()
@click.argument("scenario")
@click.option("--runs", type=click.IntRange(1, 100_000_000), default=1000, show_default=True, help="Games to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="The first game's seed. The rest count up.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. The default is one a core.")
@click.option("--style", type=_SWEEPABLE["style"], default="cautious", show_default=True)
@click.option("--age", type=_SWEEPABLE["age"], help="Growth dice, in place of the scenario's own.")
@click.option("--party", multiple=True, help="Classes or character files, separated by commas.")
@click.option("--level", type=_SWEEPABLE["level"], help="The party's level.")
@click.option("--size", type=_SWEEPABLE["size"], help="How many are in the party.")
@click.option("--sweep", callback=_sweep, metavar="NAME=A,B,C", help="Compare ages, levels, sizes or styles.")
@click.option("--against", metavar="SCENARIO", help="Compare another version, on the same seeds.")
@click.option("--watch", type=int, metavar="SEED", help="Print that one game as a transcript.")
@click.option("--min-win", type=click.FloatRange(0, 100), help="Exit with 1 if bots win less than this percentage.")
@click.option("--max-stuck", type=click.FloatRange(0, 100), help="Exit with 1 if more than this percentage get stuck.")
@click.option("--report", "page_file", type=click.Path(path_type=Path), help="Also write an HTML page.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@FORCE
def command(
    scenario: str,
    runs: int,
    seed: int,
    jobs: int | None,
    party: tuple[str, ...],
    sweep: list[dict[str, Any]],
    against: str | None,
    watch: int | None,
    min_win: float | None,
    max_stuck: float | None,
    page_file: Path | None,
    as_json: bool,
    force: bool,
    **setting: Any,
) -> None:
    """Have bots play an adventure, and report where they die, stick and never go."""
    if page_file:
        refuse_to_overwrite(page_file, force)
    names = [scenario, *filter(None, [against])]
    trials = [
        (", ".join([name] * bool(against) + [f"{key} {value}" for key, value in change.items()]), trial)
        for name in names
        for change, trial in _trials(name, party, seed, setting, sweep)
    ]
    if watch is not None:
        _watch(trials[0][1], watch, as_json)
        return
    results = list(_reports(trials, seed, runs, jobs or os.cpu_count() or 1))
    reports = [each for _, each in results]
    if page_file:
        from solo.playtest.page import page

        write_file(page_file, page(results), force)
    if as_json:
        print_json(to_builtins(reports[0]) | ({"comparison": reports} if len(trials) > 1 else {}))
    else:
        tell(comparison(reports) if len(trials) > 1 else in_full(*results[0]))
    _judge(reports, min_win, max_stuck)


def _trials(
    name: str, party: tuple[str, ...], seed: int, setting: dict[str, Any], sweep: list[dict[str, Any]]
) -> Iterator[tuple[dict[str, Any], Trial]]:
    scenario = scenario_from(name)
    chosen, known = party_from(party, False, scenario, seed), passwords(scenario, _walkthrough_lines(name))
    for change in sweep:
        each = setting | change
        yield (
            change,
            Trial(
                scenario, each["style"], each["age"], party_for(scenario, chosen, each["level"], each["size"]), known
            ),
        )


def _walkthrough_lines(name: str) -> Iterator[str]:
    if Path(name).suffix.lower() != ".json":
        main = reading.find(name)
        for path in walkthrough.beside(main, reading.read(main).sources.paths):
            yield from (step.command for step in walkthrough.load(path).steps if step.command)


def _reports(trials: list[tuple[str, Trial]], seed: int, runs: int, jobs: int) -> Iterator[tuple[Scenario, Report]]:
    """On Ctrl-C, the report of the games played so far is the last."""
    for label, trial in trials:
        totals, started, interrupted = Totals(), time.perf_counter(), False
        try:
            with click.progressbar(
                length=runs, label=printable(label), file=sys.stderr, hidden=not sys.stderr.isatty()
            ) as bar:
                for batch in play_batches(trial, seed, runs, jobs):
                    totals.add(batch)
                    bar.update(batch.runs)
        except KeyboardInterrupt:
            interrupted = True
            click.echo(f"Stopped after {totals.runs} of {runs} games.", err=True)
        yield trial.scenario, report(trial, totals, time.perf_counter() - started, label)
        if interrupted:
            return


def _watch(trial: Trial, seed: int, as_json: bool) -> None:
    """The bot's game, typed into a real session."""
    mind, lines = Runner(trial).script(seed)
    session = Session.begin(trial.scenario, seed, trial.age, trial.party, strict=True)
    turns = [session.opening, *map(session.submit, lines)]
    if as_json:
        told = [{"input": turn.input, "text": turn.text} for turn in turns]
        print_json({"seed": seed, "outcome": mind.game.state.ending or "stuck", "turns": told})
        return
    for turn in turns:
        tell(turn.text if turn.input is None else f"\n> {turn.input}\n{turn.text}")
    if mind.stuck:
        tell(f"\nThe bot is stuck: {mind.stuck}.")


def _judge(reports: list[Report], min_win: float | None, max_stuck: float | None) -> None:
    faults = []
    for each in reports:
        wins, stuck = (100 * each.outcomes[outcome] / max(1, each.runs) for outcome in ("victory", "stuck"))
        label = f"{each.label}: " if each.label else ""
        if min_win is not None and wins < min_win:
            faults.append(f"{label}bots won {wins:.1f}% of games, under the {min_win:g}% required")
        if max_stuck is not None and stuck > max_stuck:
            faults.append(f"{label}{stuck:.1f}% of games got stuck, over the {max_stuck:g}% allowed")
    if faults:
        raise InputError("\n".join(faults))
