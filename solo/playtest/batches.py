"""Plays many games on many cores. Game N has the seed `first + N`, so the number of jobs changes nothing."""

import signal
from collections.abc import Iterator
from multiprocessing import Pool

from solo.playtest.runs import Runner, Trial, uncollected
from solo.playtest.totals import Totals

BATCH = 20
_runner: Runner


def play_batches(trial: Trial, first: int, runs: int, jobs: int) -> Iterator[Totals]:
    """The totals of one batch after another, so that a caller who is interrupted keeps those that it has."""
    batches = (range(start, min(start + BATCH, first + runs)) for start in range(first, first + runs, BATCH))
    if jobs == 1 or runs <= BATCH:
        runner = Runner(trial)
        yield from (_play(runner, seeds) for seeds in batches)
        return
    with Pool(min(jobs, -(-runs // BATCH)), _start_worker, (trial,)) as pool:
        yield from pool.imap(_play_in_worker, batches)


def play_all(trial: Trial, first: int, runs: int, jobs: int = 1) -> Totals:
    totals = Totals()
    for batch in play_batches(trial, first, runs, jobs):
        totals.add(batch)
    return totals


def _play(runner: Runner, seeds: range) -> Totals:
    totals = Totals()
    for seed in seeds:
        try:
            with uncollected():
                mind, steps = runner.play(seed)
                totals.record(seed, mind, steps)
                del mind.game  # which holds the mind in turn; now it is freed without a search
        except Exception as error:
            error.add_note(f"in the game with seed {seed}")
            raise
    return totals


def _start_worker(trial: Trial) -> None:
    global _runner
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    _runner = Runner(trial)


def _play_in_worker(seeds: range) -> Totals:
    return _play(_runner, seeds)
