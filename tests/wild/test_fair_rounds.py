"""Time, food and gear are neither had for nothing nor lost for nothing."""

import pytest
from playing import Play
from scenes import alone, dummy, hall, hero

from solo import content
from solo.gm.wild import supplies
from solo.growth.ageing import age
from solo.model.terms import HOUR
from solo.scenario.reading import loads

PLAINS = """
start = "inn"
[region]
map = "plains plains plains plains plains"
[towns.inn]
hex = [1, 1]
[rooms.hall]
"""
ROOMS = hall('exits.north = "far"', "entrance = true")


def in_town(*lines):
    play = Play(PLAINS)
    play.state.copper = 100_000
    play.keep()(*lines)
    return play


@pytest.mark.parametrize("activity", ["camp", "explore"])
def test_an_activity_after_a_part_march_has_a_round_of_its_own(activity):
    play = in_town("go east", "go east")
    assert play.state.seconds == 4 * HOUR
    play(activity)
    assert play.state.seconds == 16 * HOUR


@pytest.mark.parametrize("line", ["bar the door", "pull the lever"])
def test_a_stuck_door_is_not_freed_by_being_shut(line):
    lever = '[things.lever]\nin = "hall"\non = { do = "pull", success.close = "door" }'
    play = Play(hall('exits.north = { to = "far", door = "door", stuck = 30 }') + lever)
    play(line, "north")
    assert play.state.room == "hall"


def test_one_training_teaches_one_skill():
    assert in_town("train stealth lockpicking medicine").events("refused", how="which_skill")
    assert in_town("train in picking locks").events("trained")


def test_growth_does_not_tame_a_region_that_has_no_table():
    def toughest(level):
        scenario = loads(f'title = "T"\nlevel = {level}\ngrowth.fauna = 2\n{PLAINS.replace("plains", "forest")}')
        return max(content.BESTIARY[row.kind].hit_dice for row in age(scenario, 1).scenario.tables["wilds"])

    assert toughest(1) <= 2 < toughest(7)


def test_skins_that_are_filled_underground_hold_water():
    play = Play(hall('water = "pools"'))
    play.state.journey.drunk = 6
    play.keep()("fill the waterskins")
    assert supplies.water(play.game) == 9


@pytest.mark.parametrize(
    ("per", "between", "again"), [("rest", "rest", True), ("day", "rest", False), ("fight", "attack", True)]
)
def test_an_items_uses_return_when_it_says(per, between, again):
    bell = f'[things.bell]\nin = "party"\npower = {{ uses = 1, per = "{per}", effects = "Ding." }}\n'
    play = alone(ROOMS + bell + dummy(hp=1, attitude='"wary"'))
    assert ("Ding." in play("use bell", between, "use bell").text) == again


def test_three_backpacks_go_to_three_backs():
    play = in_town("buy 3 backpacks")
    assert len({play.game.holder_of(thing.id) for thing in play.game.carried() if thing.kind == "backpack"}) == 3


@pytest.mark.parametrize("tool", ["hammer", "sickle"])
def test_a_tool_displaces_no_better_weapon(tool):
    play = in_town(f"buy a {tool}")
    assert play.events("bought", how="all") and not play.events("bought", how="worn")


def test_only_the_first_meal_of_a_day_heals():
    play = alone(ROOMS, hero(gear=("rations",) * 3))
    play.game.hero.hp = 1
    play.keep()(*["eat a ration"] * 3)
    assert play.game.hero.hp == 2


def test_a_meal_ends_hunger():
    play = Play(ROOMS)
    play.state.journey.wanting = [play.game.hero.id]
    play.keep()("I eat a ration")
    assert not play.state.journey.wanting


@pytest.mark.parametrize("obstacle", ["gap = 10", "swim = 10"])
def test_care_helps_a_jump_or_a_swim(obstacle):
    play = alone(hall("across = 5", f'exits.north = {{ to = "far", {obstacle} }}'))
    play("go north carefully")
    if play.session.question:
        play("yes")
    assert "care" in play.events("roll")[0]["mighty"]


@pytest.mark.parametrize(
    "line", ["fill the lantern with oil", "use the oil on the lantern", "pour the oil into the lantern"]
)
def test_oil_is_not_wasted_on_a_full_lamp(line):
    play = alone(ROOMS, hero(gear=("lantern", "oil-flask")))
    assert "runs dry" in play(line).text and len(play.game.carried()) == 2


def test_a_tired_party_that_camps_until_dawn_is_not_exhausted_or_kept_a_day_longer():
    play = in_town()
    play.state.journey.awake = 2
    play.state.seconds = 16 * HOUR
    play.keep()("go east", "go east", "camp until dawn")
    assert not play.events("fatigue", how="spent") and play.state.seconds == 32 * HOUR


def test_a_writers_lamp_takes_its_oil():
    lamp = '[things.lamp]\nin = "hall"\nkind = "lantern"\non = { do = "use", with = "oil-flask", success = "Ah." }'
    assert "Ah." in alone(ROOMS + lamp, hero(gear=("oil-flask",)))("pour oil into the lamp").text
