"""What a power may be spent on, whom it reaches, and how long it lasts."""

import pytest
from playing import Play
from scenes import alone, dummy, hall, hero, way

from solo.rules import conditions

FEEBLE = "perks.bonus.save = -50"
NEXT_DOOR = hall('exits.north = "far"')
STRONGROOM = hall() + (
    '[things.statue]\nin = "hall"\nfixed = true\n[things.chest]\nin = "hall"\nlocked = 15\n'
    '[traps.needle]\non = "chest"\nhidden = 30\n'
)


def mixed(*keys):
    bones = dummy(FEEBLE, tags='"undead"').replace("creatures.dummy", "creatures.bones")
    return hall() + dummy(FEEBLE, *keys) + bones


def foe(play, name="dummy"):
    return next(each for each in play.state.actors.values() if each.name == name)


def test_a_spell_for_the_living_spares_the_dead_beside_them():
    play = alone(mixed(), hero(first_class="cleric", level=3))
    assert play("cast calm emotions on the bones").status == "refused"
    play("cast calm emotions on the dummy")
    assert (foe(play).attitude, foe(play, "bones").attitude) == ("neutral", "hostile")


@pytest.mark.parametrize("aim", ["dummy", "bones"])
def test_an_effects_condition_is_asked_of_each_target(aim):
    power = '{ target = "foes", effects = { when = "target is undead", condition = "marked" } }'
    play = alone(mixed() + f'[things.icon]\nin = "party"\npower = {power}')
    play(f"use the icon on the {aim}")
    assert [event["who"].name for event in play.events("condition", how="gained")] == ["bones"]


def test_letting_go_of_a_grappled_foe_frees_it():
    play = alone(hall() + dummy(), hero(strength=5)).force(20)
    play("grapple the dummy")
    assert "restrained" in foe(play).conditions
    play("move back")
    assert not foe(play).conditions


def test_a_companion_who_steps_up_for_a_quick_power_keeps_their_action():
    play = Play(hall() + dummy(speed=0), party=[hero(), hero("Wat", level=3)])
    play("Wat, use leg sweep")
    assert play.events("moved") and play("Wat, attack the dummy").status == "done"


def test_a_spell_that_cannot_miss_still_ends_invisibility():
    play = alone(NEXT_DOOR + dummy(**{"in": '"far"'}), hero(first_class="wizard", level=5))
    play("cast invisibility", "north")
    assert "invisible" in play.game.hero.conditions
    play("cast magic missile")
    assert "invisible" not in play.game.hero.conditions


@pytest.mark.parametrize(("beyond", "lasts"), [(dummy(**{"in": '"far"'}), True), ("", False)])
def test_a_boon_taken_up_at_a_door_lasts_for_the_foes_behind_it(beyond, lasts):
    play = alone(NEXT_DOOR + beyond, hero(first_class="berserker"))
    play("use rage", "north")
    assert ("raging" in play.game.hero.conditions) == lasts


def test_a_sleeper_does_not_dodge():
    play = alone(hall() + dummy(FEEBLE), hero(first_class="wizard", level=5))
    play("cast sleep", "cast fireball")
    assert play.events("hurt") and not play.events("roll", ability="dexterity")


def test_a_companion_does_not_blast_sleepers_awake():
    play = Play(hall() + dummy(count=2), party=[hero(), hero("Wen", "wizard", 5)])
    for each in play.game.foes:
        conditions.impose(play.game, each, "asleep")
    play.game.party[1].points_spent = 0
    play.keep()("defend")
    assert {event["power"].target for event in play.events("power")} - {"self"} == {"foe"}


@pytest.mark.parametrize(
    ("first_class", "level", "line"),
    [
        ("berserker", 3, "use door breaker on the statue"),
        ("wizard", 3, "cast knock on the statue"),
        ("paladin", 1, "use lay on hands"),
        ("cleric", 5, "cast healing circle"),
        ("wizard", 5, "use arcane recovery"),
        ("wizard", 1, "cast mage armor on Wat"),
        ("cleric", 1, "use miracle"),
    ],
)
def test_a_power_that_could_do_nothing_is_not_spent(first_class, level, line):
    play = Play(STRONGROOM, party=[hero(first_class=first_class, level=level), hero("Wat")])
    assert play(line).status == "refused"
    assert not (play.game.hero.used or play.game.hero.points_spent)


def test_knock_says_that_it_worked():
    play = alone(STRONGROOM, hero(first_class="wizard", level=3))
    assert "springs open" in play("cast knock on the chest").text
    assert play("cast knock on the chest").status == "refused"


def test_bursting_a_chest_springs_its_trap():
    play = alone(STRONGROOM, hero(first_class="berserker", level=3))
    play("use door breaker on the chest")
    assert play.events("trap", how="sprung")


def test_what_cannot_be_frightened_is_not_routed_by_fear():
    play = alone(hall() + dummy(FEEBLE, 'perks.immune = "frightened"', morale=7), hero(first_class="bard", level=5))
    play("cast fear")
    assert play.events("condition", how="immune") and not play.events("gave_up")


@pytest.mark.parametrize(("feet", "status"), [(60, "done"), (65, "asks")])
def test_a_teleport_crosses_only_the_gap_that_it_spans(feet, status):
    play = alone(way(f"gap = {feet}"), hero(first_class="wizard", level=3))
    assert play("cast misty step", "north").status == status


def test_nobody_who_walks_up_walls_is_warned_of_a_slip():
    play = alone(way("climb = 40"), hero(first_class="wizard", level=3))
    play("cast spider climb", "north")
    assert play.state.room == "far"
