"""Speeds, terrain, size, load, jumping, falling and breath."""

import pytest
from playing import Play
from scenes import alone, by, dummy, hall, hero, lever, way


def feet_moved(play):
    return [event["feet"] for event in by(play, "moved")]


@pytest.mark.parametrize(
    ("ground", "perks", "feet"),
    [
        ([], "", 60),
        (["difficult = true"], "", 30),
        (['water = "flooded"'], "", 30),
        (["difficult = true", 'water = "flooded"'], "", 30),
        (['water = "flooded"'], "speeds.swim = 50", 50),
        (["difficult = true"], "speeds.fly = 90", 90),
    ],
)
def test_speed_is_sixty_feet_and_difficult_terrain_halves_it_only_once(ground, perks, feet):
    play = alone(hall("across = 500", *ground) + dummy(speed=0), perks=perks)
    play("step back 200 feet")
    assert feet_moved(play) == [feet]


def test_morrigan_walks_sixty_feet_casts_fly_and_can_fly_only_sixty_more():
    play = alone(hall("across = 500") + dummy(speed=0), hero(first_class="wizard", level=5))
    play("step back 60 feet", "cast fly", "step back 120 feet")
    assert feet_moved(play) == [60, 60]


def test_difficult_ground_doubles_the_time_of_a_step_in_the_dark():
    def moves(obstacle):
        play = alone(way(obstacle))
        play("north")
        return play.state.moves

    assert moves("difficult = true") == 2 * moves("difficult = false") == 2


@pytest.mark.parametrize(
    ("obstacle", "gait", "line"),
    [
        ("climb = 40", "climb", "climb north"),
        ("gap = 50", "fly", "fly north"),
        ("gap = 50", "teleport", "teleport north"),
        ("blocked = 9", "burrow", "burrow north"),
    ],
)
def test_each_special_speed_passes_its_obstacle_with_no_roll(obstacle, gait, line):
    walker, gifted = alone(way(obstacle)), alone(way(obstacle), perks=f"speeds.{gait} = 60")
    walker.force(2)(line)
    gifted(line)
    assert (walker.state.room, gifted.state.room, by(gifted, "roll")) == ("hall", "far", [])


@pytest.mark.parametrize(
    ("size", "reach"), [("small", 0), ("medium", 5), ("large", 5), ("huge", 10), ("gargantuan", 10)]
)
def test_a_creature_closes_to_the_reach_of_its_size(size, reach):
    play = alone(hall() + dummy(size=f'"{size}"'))
    play("wait", "wait")
    assert by(play, "attack", "dummy")
    assert play.game.foes[0].at - play.game.hero.at == reach


def test_a_colossal_creature_is_terrain():
    play = alone(hall("across = 500") + dummy(size='"colossal"', speed=0))
    play("step back 200 feet")
    assert feet_moved(play) == [30]


@pytest.mark.parametrize(("face", "gets_past"), [(11, False), (12, True)])
def test_going_through_a_foe_takes_a_roll_at_ten_and_its_strength(face, gets_past):
    blocker = dummy(speed=0, abilities="{ strength = 3, dexterity = -5, wisdom = -5 }")
    archer = dummy(speed=0, tactics='"archer"').replace("dummy", "archer")
    play = alone(hall("across = 10") + blocker + archer)
    play.force(face)("attack archer")
    assert (by(play, "roll")[0]["difficulty"], bool(by(play, "attack"))) == (13, gets_past)


@pytest.mark.parametrize(("size", "room"), [("medium", "far"), ("large", "hall")])
def test_a_creature_can_squeeze_one_size_down_and_no_more(size, room):
    play = alone(way('fits = "small"'), perks=f'size = "{size}"')
    play("north")
    assert play.state.room == room


def test_squeezing_makes_attacks_and_dexterity_weak_and_attacks_against_mighty():
    play = alone(hall('fits = "small"') + dummy(size='"small"') + lever('roll = "dexterity at 1"'))
    play("attack dummy", "pull lever")
    assert by(play, "attack")[0]["weak"] == by(play, "roll")[0]["weak"] == ["squeezing"]
    assert by(play, "attack", "dummy")[0]["mighty"]


@pytest.mark.parametrize(("strength", "gear", "slots"), [(-1, (), 10), (0, (), 10), (3, (), 16), (0, ("sack",), 12)])
def test_slots_are_ten_and_twice_strength_and_whoever_fills_them_cannot_move(strength, gear, slots):
    def room_reached(load):
        play = alone(hall('exits.north = "far"'), hero(gear=(*gear, *["club"] * load), strength=strength))
        play("north")
        return play.state.room

    assert (room_reached(slots - 1), room_reached(slots)) == ("far", "hall")


def test_loot_goes_to_a_companion_who_has_room():
    toml = hall() + '[things.anvil]\nin = "hall"\nslots = 5'
    play = Play(toml, party=[hero(gear=("club",) * 8), hero("Bree")])
    play("take anvil")
    assert play.game.holder_of("anvil") == play.game.party[1].id


@pytest.mark.parametrize(("face", "room"), [(7, "hall"), (8, "far")])
def test_a_long_jump_is_a_strength_roll_rounded_up_to_the_next_five_feet(face, room):
    play = alone(way("gap = 15"), hero(first_class="wizard", strength=3), own_dice=True)
    play("jump north", "2", str(face))  # two dice, because of the run-up
    assert (play.state.room, by(play, "roll")[0]["mighty"]) == (room, ["a run-up"])


def test_without_ten_feet_for_a_run_up_a_jump_is_not_mighty():
    play = alone(hall("across = 5", 'exits.north = { to = "far", gap = 10 }'))
    play("jump north")
    assert by(play, "roll")[0]["mighty"] == []


@pytest.mark.parametrize(("strength", "rolls"), [(2, 1), (3, 0)])
def test_a_high_jump_is_as_many_feet_as_strength(strength, rolls):
    play = alone(way("climb = 3"), hero(strength=strength))
    play("climb north")
    assert len(by(play, "roll")) == rolls


@pytest.mark.parametrize(("feet", "dice"), [(10, 1), (39, 3), (60, 6)])
def test_a_fall_does_a_d6_for_every_ten_feet_and_leaves_you_prone(feet, dice):
    play = alone(hall() + lever(f"success.fall = {feet}"))
    play("pull lever")
    (hurt,) = by(play, "hurt")
    assert (len(hurt["rolled"][1]), hurt["amount"], hurt["damage"]) == (dice, sum(hurt["rolled"][1]), "bludgeoning")
    assert play.events("condition", condition="prone")


@pytest.mark.parametrize(("feet", "later_turns"), [(250, 0), (260, 1), (750, 1), (760, 2)])
def test_a_fall_covers_250_feet_at_once_and_500_on_each_later_turn(feet, later_turns):
    play = alone(hall() + lever(f"success.fall = {feet}"))
    play("pull lever")
    assert by(play, "fell")[0]["seconds"] == 20 * later_turns


def test_a_hundred_damage_from_a_fall_starts_anyone_dying():
    play = alone(hall() + lever("success.fall = 500"))
    play("pull lever")
    assert 100 <= by(play, "hurt")[0]["amount"] < 500
    assert by(play, "dying")


@pytest.mark.parametrize(("constitution", "seconds"), [(-1, 20), (1, 20), (2, 60), (5, 120)])
def test_breath_lasts_half_constitution_in_minutes_and_at_least_twenty_seconds(constitution, seconds):
    def warning(rounds):
        play = alone(way(f"swim = {30 * rounds}"), hero(constitution=constitution))
        play("north")
        return play.events("warning")[0]["how"]

    assert (warning(seconds // 20), warning(seconds // 20 + 1)) == ("swim", "drown")


@pytest.mark.parametrize(("answer", "ending"), [("no", None), ("yes", "death")])
def test_whoever_runs_out_of_breath_dies_but_only_having_chosen_the_risk(answer, ending):
    play = alone(way("swim = 300"))
    play.force(20)("north", answer)
    assert play.state.ending == ending


def test_damage_adds_twenty_seconds_to_a_held_breath():
    def breath_used(effect):
        toml = hall('water = "submerged"') + lever(f"success = {effect}")
        play = alone(toml, hero(constitution=4))
        play("pull lever")
        return play.game.hero.breath

    assert breath_used('{ damage = "1 cold" }') == breath_used('"Nothing."') + 20


def test_a_container_adds_slots():
    play = alone(hall() + '[things.pack]\nin = "hall"\nkind = "backpack"')
    play("take the backpack")
    assert play.game.hero.stats.slots == 14
    play("drop the backpack")
    assert play.game.hero.stats.slots == 10
