import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from solo.dice.stream import stream
from solo.errors import InputError
from solo.rules.characters import random_character
from solo.scenario.character_files import dumps, load, loads


@settings(max_examples=40)
@given(seed=st.integers(), level=st.integers(2, 10), name=st.sampled_from(["Þóra", 'Al "Six" O\'Dea', "[b]Kit\\"]))
def test_a_file_gives_back_the_character_that_was_written(world, seed, level, name):
    character = random_character(world, stream(seed), level, "ranger")
    character = replace(character, name=name, other_classes={"bard": 1}, gear=(), silver=0.5)
    assert loads(dumps(character), world) == character


def test_a_class_alone_gives_the_same_character_every_time(world):
    assert loads('class = "druid"', world) == loads('Class = "Druid"', world)


def test_a_file_saved_on_windows_is_read(world, tmp_path):
    path = tmp_path / "zoë.toml"
    path.write_bytes('\ufeffname = "Zoë"\r\nclass = "bard"\r\nlevel = "3"\r\n'.encode())
    assert (load(path, world).name, load(path, world).level) == ("Zoë", 3)


def test_every_fault_is_named_at_once(world):
    text = 'class = "wizzard"\nlevle = 2\ngear = ["torch", "rop"]\n[abilities]\nstrength = 18\n'
    with pytest.raises(InputError) as error:
        loads(text, world, "mira.toml")
    faults = str(error.value).splitlines()[::2]
    causes = {1: "'wizard'", 2: "'level'", 3: "'rope'", 5: "18 is out of range"}
    for fault, (line, cause) in zip(faults, causes.items(), strict=True):
        assert fault.startswith(f"mira.toml:{line}: ") and cause in fault


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a character file"),
        (b'title = "A Dungeon"', "not a character file"),
        (b"class = warrior", "hero.toml:1: .* needs quotes"),
        (b'format = 2\nclass = "bard"', "newer version"),
        ('class = "bard"'.encode("utf-16"), "UTF-8"),
        (b"#" * 200_000, "at most"),
        (b"a = " + b"[" * 5000, "nested"),
    ],
    ids=range(7),
)
def test_a_broken_file_is_refused_with_its_cause(world, tmp_path, content, message):
    (path := tmp_path / "hero.toml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load(path, world)


def test_new_writes_a_file_that_show_reads(solo):
    solo("character", "new", "--random", "--class", "Cleric", "--level", "3", "--seed", "1", "-o", "c.toml")
    shown = solo("character", "show", "c.toml").output
    assert "level 3 cleric (renown 2, 0 of 4 XP)" in shown
    assert "hold person (2)" in shown
    assert "healing circle" not in shown
    assert json.loads(solo("character", "show", "c.toml", "--json").output)["abilities"]["wisdom"] == 4


def test_new_never_overwrites_unless_forced(solo, tmp_path):
    (path := tmp_path / "c.toml").write_text("mine")
    solo("character", "new", "--random", "-o", "c.toml", status=1)
    assert path.read_text() == "mine"
    solo("character", "new", "--random", "-o", "c.toml", "--force")
    assert "class" in path.read_text()


def test_without_a_file_name_a_namesake_is_numbered(solo, tmp_path):
    for _ in range(2):
        solo("character", "new", "--class", "warrior", typed="\n" * 6 + "../Old Tom\nquick\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old-tom-2.toml", "old-tom.toml"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["new", "--random", "--class", "monk"], "no class 'monk'"),
        (["new", "--random", "--level", "11"], "levels run from 1 to 10"),
        (["new"], "input ended"),
        (["show", "missing.toml"], "cannot read missing.toml"),
        (["classes", "monk"], "no class 'monk'"),
    ],
)
def test_bad_input_writes_nothing(solo, tmp_path, words, message):
    result = solo("character", *words, status=1)
    assert list(tmp_path.iterdir()) == []
    assert message in result.output


def test_a_class_can_be_read_before_it_is_chosen(solo):
    assert "paladin" in solo("character", "classes").output
    assert "10 wings of dawn (quick, once a day)" in solo("character", "classes", "paladin").output


@pytest.mark.parametrize(
    ("level", "scores", "excess"),
    [
        (1, "strength = 3", 0),
        (1, "strength = 4", 1),
        (3, "strength = 4", 0),
        (1, "strength = 2, wisdom = 2, dexterity = 2", 0),
        (1, "strength = 3, wisdom = 3, charisma = -5", 1),
        (9, "strength = 5, dexterity = 5, constitution = 5", 5),
    ],
)
def test_scores_cannot_outrun_the_array_and_one_increase_a_renown(world, level, scores, excess):
    text = f'class = "bard"\nlevel = {level}\nabilities = {{ {scores} }}'
    if excess:
        with pytest.raises(InputError, match=f":3: .*{excess} too high"):
            loads(text, world)
    assert loads("free_scores = true\n" * bool(excess) + text, world).level == level


def test_a_writers_prodigy_can_still_be_carried_into_another_adventure(world):
    prodigy = random_character(world, stream(1))
    prodigy = replace(prodigy, abilities=dict.fromkeys(prodigy.abilities, 4))
    assert loads(dumps(prodigy), world) == prodigy
