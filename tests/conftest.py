"""No test depends on chance, on the load on the machine, or on the settings and saves of whoever runs it."""

import random

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from solo.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def same_surroundings(monkeypatch, tmp_path_factory):
    random.seed(1)  # which picks the seed of a command that is given none
    monkeypatch.setenv("SOLO_HOME", str(tmp_path_factory.getbasetemp() / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "LINES", "PROMPT_TOOLKIT_COLOR_DEPTH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """The working folder, with an empty shelf of saves."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLO_HOME", str(tmp_path / "home"))
    return tmp_path


@pytest.fixture
def solo(empty_folder):
    """Runs the command, and checks its exit status."""

    def run(*arguments, typed="", status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), typed, {"SOLO_DEBUG": "1"}, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
