import pytest
from scenes import alone, by, dummy, hall, hero

DARK, DIM = 'light = "dark"', 'light = "dim"'
FOG, GLOOM = 'obscured = "fog"', 'obscured = "darkness"'


def search(room, gear=(), perks=""):
    play = alone(hall(room), hero(gear=gear), perks)
    if play("search").status == "refused":
        return "impossible"
    return "weak" if by(play, "roll")[0]["weak"] else "plain"


@pytest.mark.parametrize(
    ("room", "gear", "result"),
    [
        ('light = "bright"', (), "plain"),
        (DIM, (), "weak"),
        (DARK, (), "impossible"),
        (DARK, ("candle",), "weak"),
        (DARK, ("torch",), "plain"),
        (GLOOM, ("torch",), "impossible"),
    ],
)
def test_sight_is_weak_in_dim_light_and_useless_in_darkness(room, gear, result):
    assert search(room, gear) == result


@pytest.mark.parametrize(
    ("sense", "results"),
    [
        ("nightvision", ["plain", "impossible", "impossible", "impossible"]),
        ("darkvision", ["plain", "plain", "impossible", "impossible"]),
        ("truesight", ["plain", "plain", "plain", "impossible"]),
        ("blindsight", ["plain", "plain", "plain", "plain"]),
    ],
)
def test_what_each_kind_of_sight_pierces(sense, results):
    assert [search(room, perks=f"senses.{sense} = 60") for room in (DIM, DARK, GLOOM, FOG)] == results


@pytest.mark.parametrize(
    ("room", "sense", "foe", "seen"),
    [
        (DARK, "nightvision = 60", "", False),
        (DARK, "darkvision = 60", "", True),
        (DARK, "darkvision = 10", "", False),
        (FOG, "infravision = 60", "", True),
        (FOG, "infravision = 60", 'tags = "undead"', False),
        (FOG, "tremorsense = 60", "", True),
        (FOG, "tremorsense = 60", "perks.speeds.fly = 60", False),
        (DIM, "darkvision = 60", "perks.invisible = true", False),
        (DIM, "truesight = 60", "perks.invisible = true", True),
        (FOG, "blindsight = 60", "perks.invisible = true", True),
    ],
)
def test_an_attack_is_weak_unless_some_sense_finds_the_foe_within_its_range(room, sense, foe, seen):
    play = alone(hall(room) + dummy(foe), hero(gear=("shortbow",)), f"senses.{sense}")
    play("shoot")
    assert (by(play, "attack")[0]["weak"] == []) == seen


def test_dodging_a_spell_is_weak_in_dim_light():
    play = alone(hall(DIM) + dummy(), hero(first_class="cleric", gear=()))
    play("cast sacred flame")
    assert by(play, "roll", "dummy")[0]["weak"] == ["dim light"]


@pytest.mark.parametrize(("perks", "seen"), [("", False), ("senses.truesight = 30", True)])
def test_truesight_sees_an_invisible_thing(perks, seen):
    toml = hall('exits.north = "far"') + '[things.crown]\nin = "far"\ninvisible = true\n'
    assert (alone(toml, perks=perks)("north", "take crown").status == "done") == seen


@pytest.mark.parametrize(("perks", "lasts"), [("", True), ("senses.truesight = 30", False)])
def test_truesight_sees_through_an_illusion(perks, lasts):
    play = alone(hall('exits.north = "far"') + '[things.crown]\nin = "far"\nillusion = true\n', perks=perks)
    play("north")
    assert (play.game.holder_of("crown") == "far") == lasts


@pytest.mark.parametrize(("perks", "seen"), [("", False), ("senses.truesight = 30", True)])
def test_truesight_sees_a_creature_in_disguise(perks, seen):
    mimic = dummy("hidden = 40", attitude='"neutral"', **{"in": '"far"'})
    play = alone(hall('exits.north = "far"') + mimic, perks=perks)
    assert (play("north", "examine dummy").status == "done") == seen


def test_a_known_exit_can_be_groped_along_in_the_dark():
    play = alone(hall('exits.north = "far"', beyond=DARK))
    play("north", "south")
    assert play.state.room == "hall" and "far" in play.state.visited
