import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.errors import InputError
from solo.model.ways import ways_of
from solo.rules.world import World
from solo.scenario import checking, reading, writing
from solo.scenario.generating import generate
from solo.scenario.stocking.themes import theme_names


def reachable(scenario, passable):
    ways, found = ways_of(scenario.rooms), [scenario.start]
    for room in found:
        found += {way.to: None for way in ways[room].values() if passable(way.exit) and way.to not in found}
    return found


def errors(scenario):
    return [problem for problem in checking.problems(scenario) if problem.severity == "error"]


@settings(max_examples=40)
@given(st.integers(), st.integers(2, 40), st.integers(1, 10))
def test_any_seed_gives_a_sound_adventure_whose_key_comes_before_its_gate(seed, rooms, level):
    scenario = generate(seed, rooms, level)
    assert len({room.name for room in scenario.rooms.values()}) == rooms == len(reachable(scenario, lambda exit: True))
    assert not errors(scenario)
    world = World(scenario)
    (key,) = world.keys
    prize = scenario.goals["find"].when.removeprefix("carrying ")
    before = reachable(scenario, lambda exit: not exit.key and not exit.secret)
    assert world.room_of(key) in before and world.room_of(prize) not in before


@pytest.mark.parametrize("theme", theme_names())
def test_all_of_a_themes_content_is_sound_and_reads_back(theme):
    scenario = generate(1, rooms=120, theme=theme)
    assert not errors(scenario) and reading.loads(writing.dumps(scenario)) == scenario
    assert not [seed for seed in range(8) if errors(generate(seed, rooms=6, theme=theme))]
    assert not re.search(r"[$|\[\]]", " ".join(room.text for room in scenario.rooms.values()))


@pytest.mark.parametrize("seed", range(7))
def test_the_usual_size_has_a_loop_factions_and_a_clue_for_each_secret(seed):
    scenario = generate(seed)
    exits = {f"{room.id}.{way}": exit for room in scenario.rooms.values() for way, exit in room.exits.items()}
    secrets = {id for id, exit in exits.items() if exit.secret}
    revealed = {id for thing in scenario.things.values() for on in thing.on for id in on.success[0].reveal}
    assert len(exits) >= len(scenario.rooms) and secrets and secrets <= revealed
    assert {creature.faction for creature in scenario.creatures.values()} >= set(scenario.factions) != set()
    assert set(scenario.tables) == {"encounters", "setbacks", "omens", "rumours"}


def test_five_dungeons_in_a_row_share_little_prose():
    sentences = [
        sentence for seed in range(5) for room in generate(seed).rooms.values() for sentence in room.text.split(". ")
    ]
    assert len(set(sentences)) > 0.8 * len(sentences)


@pytest.mark.parametrize("theme", theme_names())
def test_a_big_dungeon_borrows_rooms_before_it_repeats_any(theme):
    openings = [room.text.split(". ")[0] for room in generate(1, rooms=45, theme=theme).rooms.values()]
    assert len(set(openings)) == len(openings)


def test_higher_levels_bring_a_stronger_keeper():
    low, high = (max(each.hp for each in generate(3, level=level).creatures.values()) for level in (1, 8))
    assert high > 3 * low


@pytest.mark.parametrize("options", [{"rooms": 1}, {"rooms": 10**9}, {"level": 11}, {"age": -1}, {"theme": "moon"}])
def test_options_out_of_range_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        generate(1, **options)


def test_the_command_writes_what_its_seed_and_options_give(solo, tmp_path):
    path = tmp_path / "new.toml"
    options = ["generate", "--rooms", "9", "--level", "2", "--theme", "Mine", "--age", "3", "-o", str(path), "--json"]
    seed = json.loads(solo(*options, "--seed", 5).stdout)["seed"]
    assert reading.load(path) == generate(seed, 9, 2, "mine", 3) != generate(seed + 1, 9, 2, "mine", 3)
    solo(*options, status=1)
