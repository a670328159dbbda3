"""A playtest on several cores, with its processes killed or interrupted."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are found through /proc")
PATIENCE = 60


def workers_of(process):
    """The other processes of its group that are ready to play, as their second thread shows."""
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            id = int(status.parent.name)
            if id != process.pid and os.getpgid(id) == process.pid and "Threads:\t2" in status.read_text():
                found.append(id)
    return found


@pytest.fixture
def playtest():
    """One that would take hours. `communicate` returns only when it and all its workers have ended."""
    command = [sys.executable, "-m", "solo", "playtest", "honest-pound", "--runs", "1000000", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    with subprocess.Popen(command, start_new_session=True, preexec_fn=heed_ctrl_c, **pipes) as process:
        try:
            while len(workers_of(process)) < 2:
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.05)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_a_killed_worker_stops_the_playtest_with_a_message(playtest):
    os.kill(workers_of(playtest)[0], signal.SIGKILL)
    _, told = playtest.communicate(timeout=PATIENCE)
    assert playtest.returncode == 1
    assert "was killed" in told and "Traceback" not in told


def test_ctrl_c_stops_every_worker_and_reports_the_games_so_far(playtest):
    os.killpg(playtest.pid, signal.SIGINT)
    _, told = playtest.communicate(timeout=PATIENCE)
    assert "Stopped after" in told and "Traceback" not in told


def test_workers_do_not_outlive_a_killed_playtest(playtest):
    playtest.kill()
    playtest.communicate(timeout=PATIENCE)
    assert workers_of(playtest) == []
