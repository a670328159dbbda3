"""The shipped gear, creatures and terrains load, refer only to what exists, and cover what the rules draw on."""

from typing import get_args

import pytest
import tomli

from solo import content
from solo.content import BESTIARY, CONDITIONS, ITEMS, TERRAINS
from solo.model.convert import Notes, read
from solo.model.terms import DAMAGE_TYPES, SIZES, Gait, Sense, parse_damage

CREATURES = list(BESTIARY.values())
SORTS = {"mundane", "monster", "humanoid"}
NATURES = {"beast", "plant", "undead", "construct", "ooze", "fiend", "dragon", "rival", "boss"}
WORKING_TAGS = {"food", "drink", "fuel", "rope", "spike", "lever", "digging", "picks"}
CAMPING_TAGS = {"campfire", "bedding", "shelter", "hunting"}


def tagged(*tags):
    return [creature for creature in CREATURES if set(tags) <= set(creature.tags)]


@pytest.mark.parametrize(("name", "catalogue"), [("items", ITEMS), ("bestiary", BESTIARY)])
def test_entries_name_only_what_exists(name, catalogue):
    notes = Notes([], [])
    for id, raw in content.data(name).items():
        read(type(catalogue[id]), raw, notes, (id,))
    known = {"condition": CONDITIONS, "kind": BESTIARY, "thing": ITEMS, "feature": ["target"]}
    references = [mention for mention in notes.mentions if mention.form in known]
    assert references
    assert [mention for mention in references if mention.value not in known[mention.form]] == []


def test_no_creature_is_defined_in_two_files():
    files = (content.FOLDER / "bestiary").glob("*.toml")
    assert sum(len(tomli.loads(path.read_text(encoding="utf-8"))) for path in files) == len(BESTIARY)


def test_every_item_does_something_and_has_a_price():
    for item in ITEMS.values():
        works = item.power or item.perks or item.weapon or item.armor or item.light
        assert works or (WORKING_TAGS | CAMPING_TAGS) & set(item.tags), item.id
        assert item.text and item.price > 0, item.id


def test_armor_states_the_defense_that_it_gives():
    suits = [item for item in ITEMS.values() if item.armor]
    assert len(suits) == 6
    for suit in suits:
        assert f"Defense {10 + suit.armor}" in suit.text and suit.worn == "body"


def test_a_torch_sheds_twenty_feet_for_six_moves():
    assert (ITEMS["torch"].light, ITEMS["torch"].burns) == (20, 6)


def test_every_creature_is_fully_described():
    for creature in CREATURES:
        assert all((creature.text, creature.lore, creature.omen, creature.wants, creature.aka)), creature.id
        assert creature.attitude and creature.attacks, creature.id
        assert len(SORTS & set(creature.tags)) == 1, creature.id
        assert set(creature.tags) <= SORTS | NATURES | set(TERRAINS), creature.id
        assert set(creature.perks.immune) <= {*DAMAGE_TYPES, *CONDITIONS, "nonmagical"}, creature.id


@pytest.mark.parametrize("sort", ["mundane", "monster"])
@pytest.mark.parametrize(("least", "most"), [(0, 1), (2, 3), (3, 5), (6, 9)])
def test_each_band_that_growth_needs_is_stocked(sort, least, most):
    assert sum(least <= creature.hit_dice <= most for creature in tagged(sort)) >= 3


def test_hit_dice_run_from_0_to_10_and_the_top_is_for_bosses():
    assert {creature.hit_dice for creature in CREATURES} == set(range(11))
    assert tagged("boss") == [creature for creature in CREATURES if creature.hit_dice == 10]
    assert tagged("boss", "mundane") and tagged("boss", "plant") and len(tagged("rival")) >= 3


def test_the_bestiary_uses_every_size_sense_speed_and_damage_type():
    assert {creature.size for creature in CREATURES} == set(SIZES)
    assert {sense for creature in CREATURES for sense in creature.perks.senses} == set(get_args(Sense))
    assert {gait for creature in CREATURES for gait in creature.perks.speeds} == set(get_args(Gait))
    attacks = [attack for creature in CREATURES for attack in creature.attacks]
    effects = [effect for creature in CREATURES for power in creature.powers.values() for effect in power.effects]
    effects += [effect for attack in attacks for effect in attack.on_hit]
    assert {parse_damage(each.damage).label for each in attacks + effects if each.damage} == set(DAMAGE_TYPES)


def test_nothing_resists_poison_damage():
    assert [creature.id for creature in CREATURES if "poison" in creature.perks.resist] == []


def test_every_terrain_has_its_own_symbol_and_all_land_has_wanderers():
    assert len({terrain.symbol for terrain in TERRAINS.values()}) == len(TERRAINS)
    assert [id for id, terrain in TERRAINS.items() if terrain.impassable] == ["lake", "sea"]
    for id, terrain in TERRAINS.items():
        assert terrain.impassable or sum(creature.hit_dice <= 2 for creature in tagged(id)) >= 3, id
