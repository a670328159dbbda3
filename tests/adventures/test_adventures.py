"""The shipped adventures are sound, and can be finished in every way that they offer."""

import pytest
from playing import Play

from solo import content
from solo.gm import arrival, features
from solo.model.beings import Character
from solo.play import walkthrough
from solo.playtest.runs import Runner, Trial
from solo.scenario.checking import check
from solo.scenario.reading import load, shipped

WALKS = [(name, walk) for name, path in shipped().items() for walk in sorted(path.parent.glob("*.walk"))]


def victories(trial, games):
    runner = Runner(trial)
    return (runner.play(seed)[0].game.state.ending == "victory" for seed in range(games))


@pytest.mark.parametrize("name", shipped())
def test_check_finds_nothing(name):
    assert list(check(shipped()[name]).problems) == []


@pytest.mark.parametrize(("name", "walk"), WALKS, ids=[f"{name}/{walk.stem}" for name, walk in WALKS])
def test_walkthrough(name, walk):
    failure = walkthrough.run(load(name), walkthrough.load(walk))
    assert failure is None, str(failure)


@pytest.mark.parametrize("name", shipped())
def test_every_ending_has_a_walkthrough(name):
    steps = (step for owner, walk in WALKS if owner == name for step in walkthrough.load(walk).steps)
    expected = {each.text for step in steps for each in step.expected if each.sign == "?"}
    endings = {f"{goal.id} is done" for goal in load(name).goals.values() if goal.ending}
    assert len(endings) > 1
    assert endings <= expected


@pytest.mark.parametrize(
    "plan", ["throw the rope over the beam", "tie the rope to the chain", "climb into the pan", "pull the chain"]
)
def test_the_beam_has_several_solutions(plan):
    play = Play(load("honest-pound"), age=0)
    play.state.lucky = True
    play.keep()("north", "west", "crawl north", "east", "down", plan, "north")
    assert play.state.room == "proving" and not play.events("trap", ever=True)


@pytest.mark.parametrize("hero", content.CLASSES)
def test_each_class_can_win_the_first_adventure_alone(hero):
    assert any(victories(Trial(load("honest-pound"), party=(Character(first_class=hero),)), 30))


@pytest.mark.parametrize("age", [0, 6, 18])
def test_the_growth_dungeon_can_be_won_with_real_dice_at_each_age(age):
    assert any(victories(Trial(load("fortieth-day"), age=age), 10))


@pytest.mark.parametrize(("name", "games"), [("honest-pound", 60), ("fortieth-day", 30), ("missing-river", 20)])
def test_care_is_rewarded(name, games):
    cautious, reckless = (sum(victories(Trial(load(name), style), games)) for style in ("cautious", "reckless"))
    assert cautious - reckless >= games / 5


def test_the_dune_is_foreshadowed_and_can_be_wetted_once():
    play = Play(load("missing-river"), age=0)
    arrival.enter(play.game, "cascade")
    assert "snoring" in " ".join(line.text for line in play.keep()("look").lines)
    arrival.enter(play.game, "landing")
    dune = play.state.actors["dune"]
    features.discover(play.game, dune)
    play.state.lucky = True
    play.keep()("pour my waterskin over the dune")
    assert "dune-wet" in play.state.flags and play.state.actors["dune"].hp < dune.stats.max_hp
    play("throw water on the dune")
    assert play.events("refused", how="authored")
