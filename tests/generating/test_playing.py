import pytest
from msgspec import structs
from playing import Play

from solo.gm import creatures
from solo.playtest.batches import play_all
from solo.playtest.runs import Trial
from solo.scenario.generating import generate


@pytest.mark.parametrize("seed", range(7))
def test_bots_win_every_theme_and_are_never_stuck(seed):
    outcomes = play_all(Trial(generate(seed)), 0, 4).outcomes
    assert outcomes["victory"] and not outcomes["stuck"]


@pytest.mark.parametrize("seed", range(7))
def test_the_keeper_can_be_bought_off_with_its_token(seed):
    scenario = generate(seed)
    keeper = next(creature for creature in scenario.creatures.values() if creature.leader)
    token = structs.replace(scenario.things[keeper.accepts[0]], place="party")
    prize = scenario.things[scenario.goals["find"].when.removeprefix("carrying ")]
    play = Play(structs.replace(scenario, start=keeper.place, things=scenario.things | {token.id: token}))
    play(f"give {token.name} to {keeper.name}", f"take {prize.name}")
    assert play.state.goals == ["keeper", "find"] and not play.state.tally.fights


@pytest.mark.parametrize("seed", range(7))
def test_lifting_the_prize_puts_foes_where_the_party_is_told(seed):
    scenario = generate(seed)
    find = scenario.goals["find"]
    prize, room = scenario.things[find.when.removeprefix("carrying ")], find.then[0].move["pursuers"]
    pursuers = {"pursuers": scenario.creatures["pursuers"]}
    play = Play(structs.replace(scenario, start=prize.place, creatures=pursuers))
    assert not creatures.at(play.game, room)
    assert scenario.rooms[room].name in play(f"take {prize.name}").text
    assert {actor.attitude for actor in creatures.at(play.game, room)} == {"hostile"}


def test_a_big_dungeons_map_points_the_way():
    assert "rooms off" in Play(generate(1, rooms=60))("read sketch map").text
