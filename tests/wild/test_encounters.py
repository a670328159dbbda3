import pytest
from wild.lands import count, hold_weather, vale

from solo import content
from solo.model.beings import Character
from solo.model.convert import read_strictly
from solo.model.effects import Row

WOLVES = '[{ kind = "wolf", count = 2 }]'


@pytest.fixture(autouse=True)
def steady_skies(monkeypatch):
    hold_weather(monkeypatch)


@pytest.mark.parametrize(
    ("ground", "gear", "line", "chance"),
    [
        ("road", (), "explore", 2),
        ("hills", (), "explore", 3),
        ("hills", (), "camp", 2),
        ("hills", ("tinderbox",), "camp", 1),
    ],
)
def test_rough_country_makes_encounters_likelier_and_a_fire_rarer(ground, gear, line, chance):
    play = vale(rows=[f"{ground} " * 5], start="abbey", party=[Character(gear=gear)])
    play(*[line] * 12)
    checks = play.events("encounter_check", ever=True)
    assert len(checks) == 12 and all((check["how"] == "met") == (check["roll"] <= chance) for check in checks)
    assert {check["chance"] for check in checks} == {chance}


@pytest.mark.parametrize("line", ["flee", "travel to Ford"])
@pytest.mark.parametrize(("face", "caught"), [(2, True), (20, False)])
def test_a_hostile_band_gives_chase(line, face, caught):
    play = vale(rows=["road road"], abbey=(2, 1), start="abbey", wilds=WOLVES, party=[Character(hp=200)])
    play.force(pool="danger")("camp")
    play.force(d20=face)(line)
    assert (play.game.mode == "combat") == caught and not play.state.danger


def test_a_friendly_wanderer_can_simply_be_left():
    play = vale(rows=["road road"], abbey=(2, 1), start="abbey", wilds='[{ kind = "pedlar" }]').force(pool="danger")
    play("camp", "travel to Ford")
    assert play.state.room == "ford" and not play.events("roll", purpose="outpace them")


@pytest.mark.parametrize("hazard", content.data("wild")["hazards"])
def test_every_hazard_costs_something(hazard, monkeypatch):
    monkeypatch.setitem(content.data("wild"), "hazards", [hazard])
    ground = hazard.get("ground", ["hills"])[0]
    assert ground in content.TERRAINS
    gear = ("rations", "waterskin", "torch")
    play = vale(rows=[f"{ground} " * 5], start="abbey", party=[Character(gear=gear, hp=50)])
    play.force(d20=2, pool="setback")("camp")
    hero = play.game.hero
    assert read_strictly(Row, hazard["then"]).say in play.turn.text
    assert hero.hp < hero.stats.max_hp or hero.conditions or play.state.stressed or len(play.game.carried()) < 3


def test_a_scout_leads_the_party_round_a_hazard():
    play = vale(rows=["hills " * 5], start="abbey")
    play.force(d20=20)("scout")
    play.force(pool="setback")("explore")
    assert play.events("encounter_check", how="skirted") and not play.events("say")


def test_a_place_that_has_given_food_is_harder_to_forage():
    play = vale(start="abbey")
    before = count(play, "rations")
    play.force(d20=20)("forage")
    play("forage")
    assert [roll["difficulty"] for roll in play.events("roll", ever=True)] == [16, 19]
    assert count(play, "rations") > before


def test_inspiration_buys_a_second_action_in_the_wild():
    play = vale(start="abbey", party=[Character()])
    assert play.force(d20=1)("forage", "hunt").status == "refused"
    assert play("invoke my trait for a second action", "hunt").status == "done"
