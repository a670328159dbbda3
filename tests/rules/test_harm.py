"""Damage, resistance, concentration, dying and conditions."""

import pytest
from playing import Play
from scenes import alone, by, dummy, hall, hero, lever

THIRTEEN = [
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip


def lost(harm, perks="", magical=False):
    play = alone(hall() + lever(f'success = {{ damage = "{harm}", magical = {str(magical).lower()} }}'), perks=perks)
    before = play.game.hero.hp
    play("pull lever")
    return before - play.game.hero.hp


@pytest.mark.parametrize("type", THIRTEEN)
def test_resistance_halves_vulnerability_doubles_and_immunity_stops(type):
    results = [lost(f"9 {type}", f'{key} = "{type}"') for key in ("resist", "vulnerable", "immune")]
    assert results == [9 if type == "poison" else 4, 18, 0]


@pytest.mark.parametrize(
    ("perks", "damage"),
    [
        ('resist = "cold"', 20),
        ('resist = ["slashing", "nonmagical"]', 10),
        ('resist = "slashing", vulnerable = "slashing"', 20),
        ('resist = "slashing", reduction = 4', 8),
        ('vulnerable = "slashing", reduction = 4', 32),
    ],
)
def test_resistance_and_vulnerability_come_last_never_stack_and_cancel(perks, damage):
    assert lost("20 slashing", perks) == damage


def test_magical_damage_passes_what_stops_the_nonmagical():
    assert [lost("8 piercing", 'immune = "nonmagical"', magical) for magical in (False, True)] == [0, 8]


def test_resistance_to_being_poisoned_makes_the_roll_mighty():
    toml = hall() + lever('success = { avoid = "constitution at 12", condition = "poisoned" }')
    play = alone(toml, perks='resist = "poisoned"')
    play("pull lever")
    assert by(play, "roll")[0]["mighty"]


def test_damage_to_several_is_rolled_once():
    play = Play(hall() + lever('success = { to = "party", damage = "10d20 fire" }'), party=[hero(), hero("Bree")])
    play("pull lever")
    assert by(play, "hurt")[0]["amount"] == by(play, "hurt", "Bree")[0]["amount"]


@pytest.mark.parametrize(("face", "kept"), [(9, False), (10, True)])
def test_a_wound_ends_concentration_unless_constitution_makes_ten(face, kept):
    play = alone(hall() + lever('success.damage = "1 cold"'), hero(first_class="cleric", constitution=-1))
    play("cast bless")
    play.force(face)("pull lever")  # spellcasting adds 1, and Constitution takes it away
    assert ("blessed" in play.game.hero.conditions) == kept


def test_being_shoved_threatens_concentration():
    foe = dummy(attacks='{ bonus = 50, damage = "1 poison", on_hit = { push = 10 } }')
    play = alone(hall() + foe, hero(first_class="cleric"), 'immune = "poison"')
    play("cast bless", "wait")
    assert [roll["purpose"] for roll in by(play, "roll")] == ["keep concentrating"]


def test_only_one_thing_can_be_concentrated_on():
    play = alone(hall(), hero(first_class="cleric", level=3))
    play("cast bless", "cast hush")
    assert list(play.game.hero.conditions) == ["hushed"]


@pytest.mark.parametrize(("faces", "ending"), [("10 9 10 9 10", None), ("10 9 10 9 9", "death")])
def test_at_no_hit_points_three_successes_at_ten_stabilise_and_three_failures_kill(faces, ending):
    play = alone(hall() + lever('success.damage = "30 force"'), hero(hp=5), own_dice=True)
    play("pull lever", *faces.split())
    assert by(play, "dying")
    assert (play.state.ending, bool(by(play, "stable"))) == (ending, ending is None)


def test_aid_stabilises_the_dying():
    play = Play(hall() + dummy(), party=[hero(dexterity=5), hero("Bree", dexterity=-3)])
    bree = play.game.party[1]
    bree.hp, bree.life = 0, "dying"
    play.keep()("aid Bree")
    assert by(play, "stable", "Bree")


def test_when_the_hero_dies_a_companion_carries_on():
    play = Play(hall('exits.north = { to = "far", swim = 90 }'), party=[hero(), hero("Bree", constitution=4)])
    play.force(20)("north", "yes")
    assert (play.state.ending, play.game.hero.name) == (None, "Bree")


def test_a_lone_hero_has_double_hit_points_and_two_actions():
    play = alone(hall() + dummy(), hero(hp=12))
    play("attack dummy", "attack dummy")
    assert (play.game.hero.hp, len(by(play, "attack")), len(by(play, "attack", "dummy"))) == (24 - 1, 2, 1)


def test_a_condition_runs_out_with_its_time():
    play = alone(hall() + lever('success = { condition = "poisoned", lasts = "2 moves" }'))
    play("pull lever", "wait")
    assert "poisoned" in play.game.hero.conditions
    play("wait")
    assert "poisoned" not in play.game.hero.conditions


def test_a_wound_wakes_a_sleeper():
    play = alone(hall() + dummy("perks.bonus.save = -50"), hero(first_class="wizard"))
    play("cast sleep", "wait", "wait")
    assert by(play, "attack", "dummy") == []
    play("attack dummy")
    assert by(play, "attack")[0]["mighty"] and by(play, "attack", "dummy")


def test_a_rest_heals_a_hit_die_and_constitution():
    play = alone(hall() + lever('success.damage = "600 cold"'), hero(constitution=2), own_dice=True)
    play("pull lever", "rest", "7")
    assert by(play, "healed")[0]["amount"] == 7 + 2
