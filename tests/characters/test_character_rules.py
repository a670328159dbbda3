import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from solo import content
from solo.dice.stream import stream
from solo.errors import InputError
from solo.model.beings import Character
from solo.model.convert import Notes, read
from solo.play.sheet import dressed
from solo.rules import characters, gear
from solo.rules.characters import complete, levelled, random_character, skill_tags

MARTIAL = ["acrobat", "berserker", "ranger", "rogue", "warrior"]
MAGICAL = ["bard", "cleric", "druid", "paladin", "wizard"]


def made(world, **written):
    return complete(Character(**written), world, stream(1))


def test_the_classes_are_the_sources_five_martial_and_five_magical():
    assert sorted(id for id, each in content.CLASSES.items() if not each.spells) == MARTIAL
    assert sorted(id for id, each in content.CLASSES.items() if each.spells) == MAGICAL


@pytest.mark.parametrize("id", MARTIAL + MAGICAL)
def test_a_class_has_an_exploit_at_every_level_and_a_trait_for_every_renown(id):
    calling = content.CLASSES[id]
    assert {each.level for each in calling.exploits.values()} == set(range(1, 11))
    assert all(each.perks or each.effects for each in calling.exploits.values())
    assert len(set(calling.traits)) == 5
    assert len(calling.spell_points) == (10 if calling.spells else 0)
    assert set(calling.skills) <= set(content.SKILLS)


def test_everything_that_classes_and_spells_name_exists():
    catalogues = {
        "condition": content.CONDITIONS, "item": content.ITEMS, "thing": content.ITEMS,
        "kind": content.BESTIARY, "spell": content.SPELLS,
    }  # fmt: skip
    notes = Notes([], [])
    for name, catalogue in (
        ("classes", content.CLASSES),
        ("spells", content.SPELLS),
        ("conditions", content.CONDITIONS),
    ):
        for id, raw in content.data(name).items():
            read(type(catalogue[id]), raw, notes, (id,))
    assert [each for each in notes.mentions if each.value not in catalogues.get(each.form, [each.value])] == []
    assert {spell for each in content.CLASSES.values() for spell in each.spells} == set(content.SPELLS)


def test_no_two_powers_share_a_name():
    names = [*content.SPELLS, *(id for each in content.CLASSES.values() for id in each.exploits)]
    assert len(names) == len(set(names))


def test_renown_is_half_the_level_rounded_up():
    assert [characters.renown(level) for level in range(1, 11)] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


@pytest.mark.parametrize("id", MARTIAL + MAGICAL)
def test_a_new_character_follows_the_six_steps(world, id):
    calling, character = content.CLASSES[id], made(world, first_class=id)
    assert sorted(character.abilities.values()) == [-1, 0, 1, 1, 2, 3]
    assert character.abilities[calling.abilities[0]] == 3
    assert character.hp == calling.hit_die + character.abilities["constitution"]
    assert len(character.skills) == calling.chosen_skills
    assert characters.traits(character, world) == (*character.traits, calling.traits[0])
    assert len(character.traits) == 3
    assert (character.gear, character.silver) == (calling.gear, calling.silver)


@settings(max_examples=60)
@given(seed=st.integers(), level=st.integers(1, 10))
def test_any_random_character_is_lawful_finished_and_able_to_move(world, seed, level):
    character = random_character(world, stream(seed), level)
    assert character == random_character(world, stream(seed), level)
    assert complete(character, world, stream(seed + 1)) == character
    assert sum(character.abilities.values()) == 5 + characters.renown(level)
    assert len(characters.traits(character, world)) == 3 + characters.renown(level)
    assert not gear.is_full(dressed(character, world))


def test_what_is_written_is_kept_and_the_rest_filled(world):
    character = made(world, name="Ash", abilities={"constitution": -1}, traits=("Elf",), gear=(), silver=0)
    assert (character.name, character.gear, character.silver, character.hp) == ("Ash", (), 0, 9)
    assert character.abilities["strength"] == 3
    assert character.traits[0] == "Elf"
    assert character.traits[2] in content.data("backgrounds")["assets"]


def test_later_levels_take_the_average_of_their_own_class_die(world):
    character = made(world, level=3, other_classes={"wizard": 1}, abilities={"constitution": 1})
    assert character.hp == (10 + 1) + (6 + 1) + (4 + 1)
    assert characters.class_levels(character) == {"warrior": 2, "wizard": 1}


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"first_class": "wizzard"}, "did you mean 'wizard'"),
        ({"first_class": "zzz"}, "choose from acrobat, bard"),
        ({"gear": ("torhc",)}, "did you mean 'torch'"),
        ({"gear": ("torch",) * 201}, "at most 200 items"),
        ({"abilities": {"wisdom": 6}}, "wisdom 6 is impossible"),
        ({"level": 0}, "level 0 is impossible"),
        ({"level": 11}, "level 11 is impossible"),
        ({"level": 2, "other_classes": {"bard": 2}}, "must be more than 2"),
        ({"level": 2, "other_classes": {"warrior": 1}}, "already the first class"),
        ({"level": 9, "other_classes": {"bard": 1, "rogue": 1, "druid": 1}}, "at most 3 classes"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "!!!"}, "at least one letter"),
    ],
)
def test_an_impossible_character_is_refused(world, written, message):
    with pytest.raises(InputError, match=message):
        made(world, **written)


@pytest.mark.parametrize("size", range(1, 7))
def test_the_ready_made_party_has_distinct_initials(world, size):
    party = characters.ready_made(world, size)
    assert len({member.name[0] for member in party}) == size
    assert [member.first_class for member in party[:3]] == ["warrior", "rogue", "cleric"][:size]


@pytest.mark.parametrize("size", [0, 7])
def test_a_party_is_one_to_six(world, size):
    with pytest.raises(InputError, match="from 1 to 6"):
        characters.ready_made(world, size)


def test_unnamed_members_get_initials_of_their_own(world):
    for seed in range(20):
        party = characters.complete_party([Character()] * 5 + [Character(name="Maud")], world, stream(seed))
        assert len({member.name[0] for member in party}) == 6


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("lockpicking", {"locks"}),
        ("Animal Handling", {"animals"}),
        ("picking locks", {"locks"}),
        ("Old-time BURGLARY", {"stealth", "locks"}),
        ("bows", {"ranged"}),
        ("bowling", set()),
        ("blockades", set()),
        ("", set()),
    ],
)
def test_a_written_skill_helps_the_rolls_that_its_words_suggest(text, tags):
    assert set(skill_tags(text)) == tags


def test_a_level_adds_the_roll_and_constitution_and_clears_all_xp(world):
    before = made(world, xp=7)
    after = levelled(before, world, "warrior", 4, "wisdom")
    assert (after.level, after.xp, after.hp) == (2, 0, before.hp + 4 + 2)
    assert after.abilities == before.abilities


def test_new_renown_raises_a_score_after_hit_points_and_adds_a_trait(world):
    before = made(world, level=2, xp=3)
    after = levelled(before, world, "warrior", 4, "constitution")
    assert (after.abilities["constitution"], after.hp) == (3, before.hp + 4 + 2)
    assert len(characters.traits(after, world)) == 5


def test_a_level_adds_at_least_one_hit_point(world):
    before = made(world, xp=2, abilities={"constitution": -3})
    assert levelled(before, world, "warrior", 1).hp == before.hp + 1


def test_a_second_and_third_class_cost_the_total_level_and_a_fourth_is_refused(world):
    character = made(world)
    for id in ("rogue", "wizard", "rogue"):
        with pytest.raises(InputError, match=f"of the {character.level + 1} XP"):
            levelled(replace(character, xp=character.level), world, id, 1)
        character = levelled(replace(character, xp=character.level + 1), world, id, 1)
    assert characters.class_levels(character) == {"warrior": 1, "rogue": 2, "wizard": 1}
    with pytest.raises(InputError, match="already has 3 classes"):
        levelled(replace(character, xp=5), world, "bard", 1)


@pytest.mark.parametrize(
    ("written", "choice", "message"),
    [
        ({"level": 10}, ("warrior", 1), "the highest"),
        ({"level": 6}, ("warrior", 1, "strength"), "already has strength [+]5"),
        ({}, ("wizard", 7), "a d6 cannot show 7"),
        ({}, ("monk", 1), "no class 'monk'"),
    ],
)
def test_an_impossible_level_is_refused(world, written, choice, message):
    with pytest.raises(InputError, match=message):
        levelled(made(world, xp=20, **written), world, *choice)
