"""Dice, levels, pins, the aged file and the command."""

import json

import pytest
from growth.dungeons import aged, corridor, written

from solo import content
from solo.growth.ageing import age, age_further
from solo.model.growth import CATEGORIES
from solo.rules.world import World
from solo.scenario.checking import problems
from solo.scenario.generating import generate
from solo.scenario.reading import load, loads, shipped
from solo.scenario.writing import dumps

LINE = corridor(12)


def test_the_worked_example(solo):
    report = json.loads(solo("age", "honest-pound", "--dice", "6,6,6,5,3,3,1", "--json").stdout)
    assert report["levels"] == {"flora": 1, "fauna": 0, "structure": 2, "inhabitants": 0, "delves": 1, "weird": 3}
    listed = {(change["category"], change["level"]) for change in report["changes"]}
    assert listed == {(name, n + 1) for name, level in report["levels"].items() for n in range(level)}


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--dice", "7", "1 to 6"),
        ("--dice", "3,0", "1 to 6"),
        ("--dice", "-1", "1 to 6"),
        ("--dice", "six", "cannot read"),
        ("--dice", "", "cannot read"),
        ("--dice", "1," * 101, "0 to 100"),
        ("--age", -1, "0 to 100"),
        ("--age", 10**30, "0 to 100"),
    ],
)
def test_bad_dice_and_ages_are_explained(solo, option, value, cause):
    result = solo("age", "honest-pound", option, value, status=1)
    assert result.stdout == ""
    assert cause in result.stderr


def test_a_written_file_is_not_aged_again_or_overwritten(solo, tmp_path):
    file = tmp_path / "old.toml"
    solo("age", "honest-pound", "--age", 12, "--seed", 3, "-o", file)
    old = load(file)
    assert old == age(load("honest-pound"), 3, 12).scenario
    assert age(old, 4).scenario is old and age(old, 4, 6).scenario is old
    solo("age", "honest-pound", "-o", file, status=1)
    more = json.loads(solo("age", file, "--more", "--dice", "1", "--json").stdout)
    assert more["levels"]["flora"] == old.growth.flora + 1


def test_age_zero_changes_nothing():
    assert age(written(LINE), 1).scenario is written(LINE)


def test_levels_stop_at_six_and_pins_hold():
    first = age(written(LINE, weird=0, flora=2), 1, dice=[6, 6, 1] + [3] * 9)
    assert (first.levels["weird"], first.levels["flora"], first.levels["structure"]) == (0, 2, 6)
    later = age_further(first.scenario, 1, dice=[6, 1, 2]).levels
    assert (later["weird"], later["flora"], later["fauna"]) == (0, 2, 1)


@pytest.mark.parametrize("name", shipped())
@pytest.mark.parametrize("count", [0, 6, 18, 60])
def test_an_aged_adventure_is_sound_and_reads_back(name, count):
    old = age(load(name), count, count).scenario
    assert [problem for problem in problems(old) if problem.severity == "error"] == []
    assert loads(dumps(old)) == old


def test_editing_one_room_leaves_the_others_alone():
    levels = {"flora": 4, "structure": 4, "weird": 2}
    before, after = aged(LINE, **levels), aged(LINE.replace('"Room 11"', '"Room 11"\ntext = "A crypt."'), **levels)
    for id in list(before.rooms)[:11]:
        one, other = before.rooms[id], after.rooms[id]
        assert (one.traits, one.water, one.exits) == (other.traits, other.water, other.exits)


def test_protection_holds_at_any_age():
    toml = corridor(6, 'door = "oak door"') + (
        '[things.diary]\nin = "r2"\nvalue = 50\n[things.gem]\nin = "r4"\nvalue = 50\nprotected = true\n'
        '[traps.pit]\nin = "r2"\n[creatures.orc]\nin = "r2"\nkind = "orc"\n'
    )
    young = written(toml, protect='"r2"')
    for seed in range(10):
        old = age(young, seed, 100).scenario
        assert (
            old.rooms["r2"] == young.rooms["r2"] and old.rooms["r1"].exits["north"] == young.rooms["r1"].exits["north"]
        )
        assert (old.traps, old.creatures["orc"]) == (young.traps, young.creatures["orc"])
        assert all(old.things[id] == thing for id, thing in young.things.items())


def test_a_goal_that_counts_treasure_loses_none():
    toml = LINE + '[things.gem]\nin = "r4"\nvalue = 100\n[goals.rich]\nwhen = "treasure at least 100"\n'
    assert aged(toml, delves=4).things["gem"].value == 100


def test_the_only_clue_to_a_password_is_not_ruined():
    book = '[things.diary]\nin = "r1"\nwriting = "Say moth."\n'
    assert aged(LINE + book, structure=5).things["diary"].ruined
    assert not aged(f'{LINE}{book}[[on]]\nwords = "moth"\n', structure=5).things["diary"].ruined


def test_two_plain_exits_stay_one_passage_when_blocked():
    toml = '[rooms.a]\nentrance = true\nexits.north = "b"\n[rooms.b]\nexits.west = { to = "a", name = "arch" }\n'
    ways = World(aged(toml, structure=6)).ways
    assert ways["b"]["west"].exit.blocked and "south" not in ways["b"]


@pytest.mark.parametrize("count", [3, 6, 18, 60])
def test_prose_is_brief_examinable_and_not_repeated_next_door(count):
    for seed in range(10):
        young = generate(seed, 15, 1, None, 0)
        old = age(young, seed, count).scenario
        added = {id: {each.text for each in old.rooms[id].also[len(room.also) :]} for id, room in young.rooms.items()}
        assert sum(map(bool, added.values())) >= 7 and max(map(len, added.values())) <= 3
        for id, room in young.rooms.items():
            assert room.details.items() <= old.rooms[id].details.items()
            assert not added[id] or len(old.rooms[id].details) > len(room.details)
            assert count > 6 or not any(added[id] & added[exit.to] for exit in room.exits.values())


def test_a_sign_that_comes_again_is_worded_afresh_and_still_names_what_can_be_examined():
    old = age(young := generate(1, 12), 1, dice=[3]).scenario
    added = [each.text for id, room in young.rooms.items() for each in old.rooms[id].also[len(room.also) :]]
    assert len(set(added)) == len(added) > 4
    for sign in (sign for topic in content.data("growth/signs").values() for sign in topic):
        nouns = [name.split()[-1] for name in sign["names"].split(", ")]
        assert all(any(noun in text.lower() for noun in nouns) for text in sign.get("again", ())), sign


def test_every_cell_has_figures_and_signs():
    signs = content.data("growth/signs")
    for category in CATEGORIES:
        assert len(content.data("growth/figures")[category]) == 6
        for level in range(1, 7):
            assert sum(sign.get("suits", "any") in ("any", "built") for sign in signs[f"{category}-{level}"]) >= 2


def test_a_later_die_keeps_ids_and_spares_what_it_is_told_to():
    first = age(generate(5, 20, 1, None, 0), 5, dice=[3, 3, 4, 5, 5]).scenario
    treasure = [id for id, thing in first.things.items() if thing.value]
    later = age_further(first, 5, dice=[5], leave=treasure[:2] + list(first.creatures))
    assert {(change.category, change.level) for change in later.changes} == {("delves", 3)}
    assert [later.scenario.things[id] for id in treasure[:2]] == [first.things[id] for id in treasure[:2]]
    assert later.scenario.things != first.things
    assert (
        first.creatures.items() <= later.scenario.creatures.items()
        and first.rooms.keys() == later.scenario.rooms.keys()
    )


def test_a_later_die_does_not_remove_the_boss():
    for seed in range(10):
        old = age_further(age(written(LINE), seed, dice=[4] * 5).scenario, seed, dice=[5] * 6).scenario
        assert old.growth.boss in old.creatures


def test_a_table_of_die_ranges_is_carried_on():
    toml = LINE + '[tables]\nencounters = [{ kind = "rat", range = "1-4" }, { kind = "orc", range = "5-6" }]\n'
    assert [row.range for row in aged(toml, fauna=3).tables["encounters"]] == ["1-4", "5-6", "7-8", "9-10"]


DIM_TOMB = """title = "Tomb"
rooms.a = { light = "dim", entrance = true, exits.north = "b" }
rooms.b = { light = "dim", exits.north = "c" }
rooms.c = {}
things.gem = { in = "c", value = 200 }
goals.gem = { when = "carrying gem" }
"""


def test_no_share_is_listed_of_treasure_that_was_spared():
    assert not [each for each in age(loads(DIM_TOMB), 1, dice=[5] * 5).changes if "% of the treasure" in each.text]


@pytest.mark.parametrize("dice", [[6], [3, 3, 3, 3, 3, 3, 6]])
def test_a_room_is_listed_as_darkened_only_if_it_stays_so(dice):
    old = age(loads(DIM_TOMB), 1, dice=dice)
    listed = {each.text[0].lower() for each in old.changes if "is dark where" in each.text}
    assert listed == {id for id in "ab" if old.scenario.rooms[id].light == "dark"}
