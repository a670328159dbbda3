"""`solo playtest`: bots play an adventure many times."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from msgspec import to_builtins

from solo.cli.options import FILE, FORCE, json_of
from solo.cli.output import print_json, refuse_to_overwrite, say, tell, write_file
from solo.cli.sweeps import SWEEPABLE, Variant, read_sweep, variants_of
from solo.errors import InputError
from solo.playtest.batches import play_batches
from solo.playtest.findings import STUCK
from solo.playtest.report import Report, report
from solo.playtest.tables import verdicts
from solo.playtest.totals import Totals
from solo.playtest.transcripts import transcript
from solo.rules.world import World


def _percentage(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 100:  # unlike click's own range, this refuses nan
        raise click.BadParameter(f"{value:g} is not a percentage from 0 to 100")
    return value


@click.command()
@click.argument("scenario")
@click.option("--runs", type=click.IntRange(1, 100_000_000), default=1000, show_default=True, help="Games to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="The first game's seed. The rest count up.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. The default is one a core.")
@click.option("--style", type=SWEEPABLE["style"], help="How the bots play. The default is cautious.")
@click.option("--age", type=SWEEPABLE["age"], help="Growth dice, in place of the scenario's own.")
@click.option("--party", multiple=True, help="Classes or character files, separated by commas.")
@click.option("--level", type=SWEEPABLE["level"], help="The party's level.")
@click.option("--size", type=SWEEPABLE["size"], help="How many are in the party.")
@click.option("--sweep", callback=read_sweep, metavar="NAME=A,B,C", help="Compare ages, levels, sizes or styles.")
@click.option("--against", metavar="SCENARIO", help="Compare another version, on the same seeds.")
@click.option("--watch", type=int, metavar="SEED", help="Print that one game as a transcript.")
@click.option("--min-win", type=float, callback=_percentage, help="Exit with 1 if bots win less than this percentage.")
@click.option("--max-stuck", type=float, callback=_percentage, help="Exit with 1 if over this percentage get stuck.")
@click.option("--report", "page_file", type=FILE, help="Also write an HTML page.")
@json_of("the report")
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
    judged = (min_win, max_stuck) != (None, None)
    setting = {name: setting[name] for name in SWEEPABLE if setting[name] is not None}
    if clash := next((name for name in sweep[0] if name in setting), None):
        raise click.UsageError(f"Give --{clash} or --sweep {clash}=..., but not both.")
    if watch is not None and (page_file or judged):
        raise click.UsageError("--watch shows one game, so it cannot go with --report, --min-win or --max-stuck.")
    if page_file:
        _check_writable(page_file, force)
    variants = list(variants_of([scenario] if against is None else [scenario, against], party, setting, sweep))
    if watch is not None:
        _watch(variants, watch, as_json)
        return
    results = _play(variants, seed, runs, jobs or os.cpu_count() or 1)
    reports = [each for _, each in results]
    finished = sum(each.runs for each in reports) == runs * len(variants)
    if page_file:  # first, in case whatever reads the output stops early
        from solo.playtest.page import page

        write_file(page_file, page(results), force)
        say(f"The page is in {page_file}.", aside=True)
    _show(results, as_json, finished)
    if judged and not finished:
        raise InputError("the playtest was stopped early, so it cannot meet its thresholds")
    if faults := [fault for each in reports for fault in _shortfalls(each, min_win, max_stuck)]:
        raise InputError("\n".join(faults))


def _check_writable(path: Path, force: bool) -> None:
    refuse_to_overwrite(path, force)
    nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
    if nearest != path and not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(f"cannot write {path}: {nearest} is not a folder that can be written in")


def _play(variants: list[Variant], seed: int, runs: int, jobs: int) -> list[tuple[World, Report]]:
    """On Ctrl-C, this gives the reports of the games played so far."""
    played = [(variant, Totals()) for variant in variants]
    seconds, planned = [0.0] * len(variants), runs * len(variants)
    bar = click.progressbar(
        list[str](),
        length=planned,
        label="Playing",
        show_pos=True,
        width=0,
        item_show_func=lambda news: news,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    try:
        with bar:
            for index, (variant, totals) in enumerate(played):
                started = time.perf_counter()
                for batch in play_batches(variant.trial, seed, runs, jobs):
                    totals.add(batch)
                    seconds[index] = time.perf_counter() - started
                    bar.update(batch.runs, f"{totals.outcomes['victory'] / totals.runs:.0%} won")
    except KeyboardInterrupt:
        click.echo(f"Stopped after {sum(totals.runs for _, totals in played):,} of {planned:,} games.", err=True)
    return [
        (World(variant.trial.scenario), report(variant.trial, totals, seconds[index], variant.label, variant.command))
        for index, (variant, totals) in enumerate(played)
        if totals.runs or not index
    ]


def _show(results: list[tuple[World, Report]], as_json: bool, finished: bool) -> None:
    reports = [each for _, each in results]
    if as_json:
        compared = {"comparison": reports, "verdicts": verdicts(reports)} if reports[0].label else {}
        print_json(to_builtins(reports[0]) | {"finished": finished} | compared)
        return
    from solo.cli.reports import show_comparison, show_in_full

    if len(results) > 1:
        show_comparison(results)
    else:
        show_in_full(*results[0])


def _watch(variants: list[Variant], seed: int, as_json: bool) -> None:
    games = [{"label": variant.label, **transcript(variant.trial, seed)} for variant in variants]
    if as_json:
        print_json(games[0] | ({"comparison": games} if len(games) > 1 else {}))
        return
    for game in games:
        if game["label"]:
            tell(f"\n== {game['label']} ==")
        for turn in game["turns"]:
            tell(turn["text"] if turn["input"] is None else f"\n> {turn['input']}\n{turn['text']}")
        if game["stuck"]:
            tell(f"\nThe bot is stuck {STUCK[game['stuck']]}.")


def _shortfalls(found: Report, min_win: float | None, max_stuck: float | None) -> Iterator[str]:
    wins, stuck = (100 * found.outcomes[outcome] / max(1, found.runs) for outcome in ("victory", "stuck"))
    label = f"{found.label}: " if found.label else ""
    if min_win is not None and wins < min_win:
        yield f"{label}bots won {wins:.4g}% of games, under the {min_win:g}% required"
    if max_stuck is not None and stuck > max_stuck:
        yield f"{label}{stuck:.4g}% of games got stuck, over the {max_stuck:g}% allowed"
