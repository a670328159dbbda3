"""Files of every format version must always open. If one stops, write a migration: never remake the file."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from hardening.monkey import Monkey

from solo.play.saves import FORMAT
from solo.play.session import Session
from solo.rules.world import World
from solo.scenario import character_files
from solo.scenario.reading import load

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=range(1, FORMAT + 1))
def folder(request, tmp_path):
    return shutil.copytree(FIXTURES / f"format-{request.param}", tmp_path / "copy")


def test_a_save_resumes_mid_fight_and_can_be_played_and_undone(folder):
    with closing(Session.resume(folder / "game.solo", strict=True)) as session:
        game = session.game
        assert (game.mode, game.state.room, game.party[0].name) == ("combat", "casting-shop", "Cadoc")
        assert "Mind the floor." in session.submit("journal all").text
        Monkey(session, 1).play(20)
        while session.submit("undo").status != "refused":
            pass
        assert session.game.state.seconds == 0


def test_a_character_sets_out_in_a_scenario(folder):
    scenario = load(folder / "scenario.toml")
    hero = character_files.load(folder / "character.toml", World(scenario))
    assert (scenario.title, hero.name, hero.level) == ("The Forgotten College", "Cadoc", 3)
    Monkey(Session.begin(scenario, 1, party=[hero], strict=True), 1).play(20)
