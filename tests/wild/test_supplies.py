import pytest
from wild.lands import count, hold_weather, vale

from solo.gm.wild import supplies
from solo.model.beings import Character

DAY = ["camp"] * 3


@pytest.fixture(autouse=True)
def steady_skies(monkeypatch):
    hold_weather(monkeypatch)


def wanderer(*gear, **options):
    return vale(start="abbey", party=[Character(level=3, gear=gear)], **options)


def test_a_day_costs_one_ration_and_one_measure_of_water():
    play = wanderer("rations", "rations", "waterskin")
    assert supplies.days_left(play.game) == (2, 3)
    play("camp", "camp")
    assert count(play, "rations") == 2
    play("camp")
    assert supplies.days_left(play.game) == (1, 2)


def test_hunger_exhausts_and_then_wastes_but_never_kills():
    play = wanderer(rows=["river " * 5])
    play(*DAY)
    hero = play.game.hero
    assert "exhausted" in hero.conditions and hero.hp == hero.stats.max_hp
    hero.hp = 2
    play.keep()(*DAY * 3)
    assert play.game.hero.hp == 1 and "exhausted" in play.game.hero.conditions


@pytest.mark.parametrize(
    ("ground", "weather", "thirsty"), [("road", 2, 1), ("river", 2, 0), ("road", 4, 0), ("desert", 4, 1)]
)
def test_water_runs_out_away_from_rivers_and_rain(ground, weather, thirsty):
    play = wanderer("rations", "rations", rows=[f"{ground} " * 5], weather=weather)
    play(*DAY * 2)
    assert len(play.events("meal", ever=True, how="thirsty")) == thirsty


def test_camp_spends_a_hit_die_and_is_no_full_rest():
    play = wanderer("rations")
    play.game.hero.hp, play.game.hero.points_spent, play.state.stressed = 1, 1, True
    play.keep()("camp")
    hero = play.game.hero
    assert 1 < hero.hp < hero.stats.max_hp
    assert (hero.hit_dice_spent, hero.points_spent, play.state.stressed) == (1, 1, False)


def test_a_bedroll_heals_renown_more():
    healed = []
    for gear in ((), ("bedroll",)):
        play = wanderer(*gear)
        play.game.hero.hp = 1
        play.keep()("camp")
        healed.append(play.game.hero.hp)
    assert healed[1] - healed[0] == 2


@pytest.mark.parametrize(("gear", "mends"), [((), False), (("tent",), True)])
def test_in_a_storm_only_a_tent_lets_camp_heal(gear, mends):
    play = wanderer(*gear, weather=5)
    play.game.hero.hp = 1
    play.keep()("camp")
    assert (play.game.hero.hp > 1) == mends


def test_a_ration_eaten_by_choice_is_the_days_meal():
    play = wanderer("rations", "rations")
    play("eat a ration", *DAY)
    assert count(play, "rations") == 1 and "exhausted" not in play.game.hero.conditions
