"""Plays many games on many cores. Game N has the seed `first + N`, so the number of jobs changes nothing."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import islice
from threading import Thread

from solo.errors import InputError
from solo.playtest.runs import Runner, Trial, uncollected
from solo.playtest.totals import Totals

BATCH = 20
_BATCHES_AHEAD = 8  # for each worker, so that one slow batch leaves nobody idle
_runner: Runner


def play_batches(trial: Trial, first: int, runs: int, jobs: int) -> Iterator[Totals]:
    """The totals of one batch after another, so that a caller who is interrupted keeps those that it has."""
    batches = (range(start, min(start + BATCH, first + runs)) for start in range(first, first + runs, BATCH))
    if jobs == 1 or runs <= BATCH:
        runner = Runner(trial)
        yield from (_play(runner, seeds) for seeds in batches)
    else:
        yield from _play_in_workers(trial, batches, min(jobs, -(-runs // BATCH)))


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


def _play_in_workers(trial: Trial, batches: Iterator[range], workers: int) -> Iterator[Totals]:
    others = multiprocessing.active_children()
    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(trial,)) as pool:
        try:
            begun = (pool.submit(_play_in_worker, seeds) for seeds in batches)
            waiting = deque(islice(begun, workers * _BATCHES_AHEAD))
            while waiting:
                yield waiting.popleft().result()
                waiting.extend(islice(begun, 1))
        except BrokenExecutor:
            raise InputError(
                "a process that was playing the games was killed, perhaps for want of memory; try fewer --jobs"
            ) from None
        finally:
            # After Ctrl-C, the pool would wait for every batch that it has been given.
            for worker in set(multiprocessing.active_children()).difference(others):
                worker.terminate()


def _start_worker(trial: Trial) -> None:
    global _runner
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    Thread(target=_end_with_parent, daemon=True).start()
    _runner = Runner(trial)


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for ever for its next batch."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(seeds: range) -> Totals:
    return _play(_runner, seeds)
