"""Cells that must still tell in dungeons with no room to spare, no locks, and no word on what is out of doors."""

import pytest
from growth.dungeons import PEACEFUL, aged, corridor, playing

from solo.gm import age, features
from solo.growth.survey import survey_of
from solo.rules.world import World
from solo.scenario.checking import problems
from solo.scenario.reading import loads
from solo.scenario.writing import dumps

CELL = '[rooms.cell]\ntext = "A bare cell."\n[things.gem]\nin = "cell"\nvalue = 500\n'


def an_hour(play):
    age.on_the_hour(play.game)
    return play.keep()


def test_weird_locks_a_door_that_had_no_lock_and_it_can_be_forced():
    play = playing(corridor(3, 'door = "gate"'), weird=3)
    play("north", "north")
    an_hour(play)("south", "south")
    assert play.state.room == "r1"
    play.force(d20=20)("force south gate", "south")
    assert play.state.room == "r0"


def test_weird_rebuilds_a_door_that_rotted_away():
    play = playing(corridor(3, 'door = "gate", decay = "useless"'), weird=3)
    play("north", "north")
    for _ in range(20):
        an_hour(play)
    play("south", "south")
    assert play.state.room == "r1"
    play.force(d20=20)("force south gate", "south")
    assert play.state.room == "r0"


def test_weird_locks_no_door_under_water():
    play = playing(corridor(4, 'door = "gate"', 'water = "submerged"'), weird=3)
    play.state.opened["r2.north"] = True
    assert not features.is_locked(an_hour(play).game, play.game.world.doors["r2.north"])


def test_weird_6_moves_three_pairs_an_hour_and_starts_with_a_known_room():
    for seed in range(10):
        play = playing(corridor(200), seed, weird=6)
        play(*["north"] * 4)
        an_hour(play)
        assert len(play.state.slots) == 6
        assert not play.state.visited.keys().isdisjoint(play.state.slots)


def test_a_large_dungeon_is_surveyed_before_its_first_turn():
    game = playing(corridor(60), weird=2).game
    assert "zones" in vars(survey_of(game.world.scenario))


@pytest.mark.parametrize(("levels", "share"), [({"inhabitants": 4}, 0.15), ({"delves": 6}, 1)])
def test_with_no_empty_room_a_den_is_dug_and_holds_the_treasure(levels, share):
    scenario = loads(dumps(aged(CELL, **levels)))
    (den,) = (each.lair for each in scenario.factions.values() if each.lair)
    there, total = (sum(t.value for t in scenario.things.values() if t.place in at) for at in ([den], [den, "cell"]))
    assert there >= share * total > 0
    assert not list(problems(scenario))
    play = playing(CELL, **levels)
    play("east")
    assert play.state.room == den


def test_like_named_treasure_in_one_hoard_can_be_told_apart():
    gems = "".join(f'[things.g{n}]\nin = "r{n}"\nname = "gem"\nvalue = {n + 1}\n' for n in range(40))
    scenario = aged(corridor(40) + gems, delves=6)
    world = World(scenario)
    found = [(thing.place, world.thing(id).name) for id, thing in scenario.things.items()]
    assert len({place for place, _ in found}) <= 3 and len(set(found)) == len(found)


def test_from_inhabitants_3_one_invented_faction_attacks_on_sight():
    for level, hostile in ((2, 0), (3, 1), (6, 1)):
        factions = aged(corridor(12) + PEACEFUL, inhabitants=level).factions.values()
        assert sum(each.attitude == "hostile" for each in factions) == hostile


@pytest.mark.parametrize("room", ['name = "Roof"', 'text = "It is open to the sky."'])
def test_no_sign_out_of_doors_speaks_of_a_floor_or_ceiling(room):
    toml = f'[rooms.a]\nexits.up = "b"\n[rooms.b]\nlight = "bright"\n{room}\n'
    signs = [each.text for seed in range(60) for each in aged(toml, seed, flora=6, weird=6, fauna=5).rooms["b"].also]
    assert signs and not [each for each in signs if "floor" in each or "ceiling" in each or "the wall" in each]
