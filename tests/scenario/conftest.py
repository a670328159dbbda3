import pytest
from click.testing import CliRunner

from solo.cli.main import main


@pytest.fixture
def solo(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SOLO_DEBUG", "1")

    def run(*arguments, typed=()):
        lines = "".join(f"{line}\n" for line in typed)
        return CliRunner().invoke(main, [str(each) for each in arguments], input=lines, catch_exceptions=False)

    return run
