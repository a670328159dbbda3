import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import Play
from wild.lands import count, hold_weather, vale

from solo.gm.wild import land
from solo.model.terms import HOUR, WATCH
from solo.rules import conditions

LONG_ROAD = (" ".join(["road"] * 14),)


def test_travel_to_the_abbey_takes_a_round_for_twelve_miles():
    play = vale()
    assert play("travel to the abbey").status == "done"
    assert (play.state.room, play.game.mode, play.state.seconds) == ("abbey", "wild", WATCH)
    assert len(play.events("weather")) == len(play.events("encounter_check")) == 1


@pytest.mark.parametrize(
    ("ground", "weather", "hours"), [("road", 3, 2), ("river", 3, 4), ("road", 4, 4), ("river", 4, 4), ("road", 5, 8)]
)
def test_difficult_ground_and_foul_weather_slow_the_party_without_stacking(ground, weather, hours):
    play = vale(rows=[f"road {ground} road road road"], weather=weather)
    play("go east")
    assert (play.game.room.hex, play.state.seconds) == ((2, 1), hours * HOUR)


def test_in_a_tempest_the_party_can_only_camp():
    play = vale(start="abbey", weather=6)
    assert [play(line).status for line in ("travel to Ford", "go west", "explore")] == ["refused"] * 3
    assert play.state.seconds == 0
    assert play("camp").status == "done"


def test_each_round_moves_the_weather_one_step_toward_a_d6():
    play = vale(start="abbey", weather=3)
    play(*["camp"] * 40)
    level, steps = 3, set()
    for event in play.events("weather", ever=True):
        step = (event["roll"] > level) - (event["roll"] < level)
        level += step
        steps.add(step)
        assert event["level"] == level
    assert steps == {-1, 0, 1}


def test_four_single_steps_make_one_round():
    play = vale(rows=LONG_ROAD, abbey=(14, 1))
    play("east", "east", "east")
    assert not play.events("weather", ever=True)
    play("east")
    assert play.state.seconds == WATCH and play.events("weather")


def test_a_long_journey_camps_by_itself(monkeypatch):
    hold_weather(monkeypatch)
    play = vale(rows=LONG_ROAD, abbey=(13, 1))
    play("travel to the abbey")
    assert (play.state.room, play.state.seconds) == ("abbey", 4 * WATCH)
    assert play.events("camped", how="implied") and "exhausted" not in play.game.hero.conditions


def test_a_forced_march_exhausts_and_slows_until_camp(monkeypatch):
    hold_weather(monkeypatch)
    play = vale(rows=LONG_ROAD, abbey=(13, 1))
    play("quickly travel to the abbey")
    assert play.state.seconds == 3 * WATCH and "exhausted" in play.game.hero.conditions
    play("west")
    assert play.state.seconds == 3 * WATCH + 3 * HOUR
    play("camp")
    assert "exhausted" not in play.game.hero.conditions


@pytest.mark.parametrize(("weary", "rounds"), [(False, 1), (True, 2)])
def test_a_slow_member_holds_the_party_back_on_difficult_ground(monkeypatch, weary, rounds):
    hold_weather(monkeypatch)
    play = vale(rows=["road road road"], abbey=(3, 1), weather=4)
    if weary:
        conditions.impose(play.game, play.game.hero, "exhausted")
    play.keep()("travel to the abbey")
    assert (play.state.room, play.state.seconds) == ("abbey", rounds * WATCH)


def test_the_route_goes_round_water():
    play = vale(rows=["road lake road", "road road road"], abbey=(3, 1))
    assert play("go east").status == play("go west").status == "refused"
    play("travel to the abbey")
    assert play.state.room == "abbey" and (2, 1) not in play.state.journey.trodden


def test_a_place_across_the_sea_cannot_be_reached():
    play = vale(rows=["road sea road"], abbey=(3, 1), more="[towns.far]\nhex = [3, 1]", start="abbey")
    play("travel to Ford")
    assert play.events("refused", how="cut_off")


def test_north_and_south_zigzag_up_a_column():
    play = vale(rows=["road road"] * 4, abbey=(2, 4))
    play("south", "south")
    assert play.game.room.hex == (1, 3)


def test_a_failed_navigation_roll_leads_astray_and_costs_the_round():
    play = vale(rows=["road marsh road", "road road road"], abbey=(3, 1)).force(d20=1)
    play("go east")
    assert (play.game.room.hex, play.state.seconds) == ((1, 2), WATCH)
    assert play.events("travelled", how="lost")


def test_bearings_taken_beforehand_spare_the_roll():
    play = vale(rows=["road marsh road"], abbey=(3, 1), start="abbey").force(d20=20)
    play("navigate")
    play.force(d20=1)("go west")
    assert play.game.room.hex == (2, 1) and not play.events("roll")


def test_an_unknown_place_is_refused_with_the_known_ones_and_gives_nothing_away():
    play = vale(more='[region.sites.barrow]\nname = "Black Barrow"\nhex = [2, 1]\nhidden = 10')
    for line in ("travel to the barrow", "travel to Atlantis"):
        turn = play(line)
        assert turn.status == "refused" and "Ruined Abbey (12 miles east)" in turn.text and "Barrow" not in turn.text
    assert not any("Barrow" in choice for choice in play.session.choices())


@pytest.mark.parametrize(("d20", "found"), [(2, False), (19, True)])
def test_exploring_takes_a_round_and_may_find_a_hidden_site(d20, found):
    play = vale(start="abbey", more="[region.sites.barrow]\nhex = [5, 1]\nhidden = 15").force(d20=d20)
    play("explore")
    assert play.state.seconds == WATCH
    play("go to the barrow")
    assert (play.state.room == "barrow") == found


def test_a_site_in_plain_sight_is_found_by_passing_through_its_hex():
    play = vale(more="[region.sites.mill]\nhex = [3, 1]\nknown = false")
    assert play("travel to the mill").status == "refused"
    play("travel to the abbey", "travel to the mill")
    assert play.state.room == "mill"


def test_leaving_from_deep_inside_walks_out_and_the_dungeon_remembers():
    play = vale(start="abbey", more='[things.bell]\nin = "porch"')
    play("enter the abbey", "take the bell", "north", "drop the bell", "leave the dungeon")
    assert (play.state.room, play.game.mode) == ("abbey", "wild")
    play("travel to Ford", "rest", "travel to the abbey", "go in", "north")
    assert "bell" in play.turn.text


def test_with_no_region_leaving_leads_to_a_plain_camp_and_back():
    play = Play()
    play("leave the dungeon")
    assert play.game.mode == "recuperation"
    play("go back in")
    assert play.state.room == "hall"


def test_a_town_that_is_on_no_map_is_a_round_away():
    play = Play('start = "hall"\n[rooms.hall]\nentrance = true\n[towns.ford]')
    play("leave the dungeon", "travel to Ford")
    assert (play.state.room, play.state.seconds) == ("ford", WATCH)
    play("enter the dungeon")
    assert play.state.room == "hall"


@pytest.mark.parametrize(("forced", "mode"), [("encounter", "combat"), ("danger", "wild")])
def test_a_regional_encounter_halts_a_journey(forced, mode):
    play = vale(rows=LONG_ROAD, abbey=(13, 1), wilds='[{ kind = "giant-crab" }]').force(pool=forced)
    play("travel to the abbey")
    assert (play.game.room.hex, play.game.mode, bool(play.state.danger)) == ((5, 1), mode, forced == "danger")


def test_with_no_table_the_wanderers_belong_to_the_terrain():
    for seed in range(6):
        play = vale(rows=["road marsh"], abbey=(2, 1), start="abbey", wilds="", seed=seed).force(pool="danger")
        play("camp")
        kinds = [play.state.actors[id].stats.nature for id in play.state.danger.actors]
        assert all("marsh" in kind.tags and kind.hit_dice <= 2 for kind in kinds)


def test_a_watcher_notices_trouble_more_easily():
    difficulties = []
    for orders in ([], ["keep watch"]):
        play = vale(start="abbey")
        play(*orders, *["camp"] * 20)
        difficulties.append({roll["difficulty"] for roll in play.events("roll", ever=True, purpose="notice trouble")})
    assert difficulties == [{15}, {8}]


def test_each_member_has_one_character_action_a_round():
    play = vale(start="abbey")
    play("forage", "hunt", "scout")
    assert len({str(roll["who"]) for roll in play.events("roll", ever=True)}) == 3 and play.state.seconds == 0
    assert play("forage").status == "refused"
    assert play("camp", "forage").status == "done"


@pytest.mark.parametrize(("deed", "least"), [("forage", 1), ("hunt", 3)])
def test_foraging_and_hunting_bring_food(deed, least):
    play = vale(start="abbey")
    before = count(play, "rations")
    play.force(d20=2)(deed)
    assert count(play, "rations") == before
    play.force(d20=20)(deed)
    assert count(play, "rations") >= before + least


def test_scouting_maps_two_hexes_out():
    play = vale(start="abbey", more="[region.sites.mill]\nhex = [3, 1]\nknown = false").force(d20=20)
    play("scout")
    assert play.state.found["mill"] and (3, 1) in play.state.journey.seen and (2, 1) not in play.state.journey.seen


@pytest.mark.parametrize(
    ("line", "event"), [("search", "explored"), ("look for water", "roll"), ("explore the abbey", "travelled")]
)
def test_other_ways_of_putting_it_in_open_country(line, event):
    play = vale()
    play("go east", line)
    assert play.events(event) and not play.events("roll", purpose="search")


def test_the_map_shows_the_land_that_was_passed_through():
    play = vale(rows=["road road coast road road"])
    assert "coast" not in play("map").text
    assert "coast" in play("travel to the abbey", "map").text


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["road", "sea"]), min_size=14, max_size=14))
def test_a_hex_can_be_reached_exactly_when_there_is_a_route(ground):
    words = ["road", "road", *ground]
    game = vale(rows=[" ".join(words[at : at + 4]) for at in range(0, 16, 4)], abbey=(2, 1)).game
    for hex in game.world.hexes:
        assert land.can_reach(game, hex) == (land.route(game, hex) is not None)


def test_going_home_from_deep_inside_walks_out_and_then_travels():
    play = vale()
    play("travel to the abbey", "camp", "go in", "north", "go back to Ford")
    assert (play.state.room, play.game.mode) == ("ford", "recuperation")


def test_the_gm_says_how_long_a_journey_takes():
    assert "8 hours" in vale()("how long would it take to get to the abbey?").text


def test_a_party_that_sets_out_tired_from_a_town_sleeps_and_then_travels(monkeypatch):
    hold_weather(monkeypatch)
    play = vale()
    play("travel to the abbey", "travel to Ford", "travel to the abbey")
    assert play.events("camped", how="implied") and play.state.room == "abbey"


def test_going_back_just_after_going_in_leaves_the_dungeon():
    play = vale(start="abbey")
    play("go in", "go back")
    assert play.state.room == "abbey"


@pytest.mark.parametrize("line", ["look at her", "show her"])
def test_a_pronoun_that_means_nobody_is_asked_about_out_of_doors(line):
    play = vale(start="abbey")
    assert "no  here" not in play(line).text and play.turn.status in ("asks", "refused")


def test_a_place_named_in_a_fight_in_the_open_is_not_answered_with_an_empty_list():
    play = vale(start="abbey", more='[creatures.ogre]\nin = "abbey"\nkind = "commoner"\nattitude = "hostile"\nhp = 200')
    play("go to the bridge")
    assert play.events("refused", how="not_in_combat")


def test_a_thing_with_the_name_of_a_place_does_not_hide_the_way_there():
    play = vale(more='[things.model]\nin = "party"\nname = "ruined abbey"')
    play(next(each for each in play.session.choices() if each.startswith("travel")))
    assert play.state.room == "abbey"
