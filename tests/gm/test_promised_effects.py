"""What the text of a spell, weapon, condition or monster promises is felt in play."""

import pytest
from playing import ONE_ROOM, Play
from scenes import alone, dummy, hall, hero

from solo import content
from solo.gm.combat import field
from solo.rules import conditions

QUICK = {"dexterity": 5, "wisdom": 5, "intelligence": 5}
ROOMS = hall('exits.north = "far"', "entrance = true")
TRICKS = [
    (kind, id)
    for kind, creature in content.BESTIARY.items()
    for id, power in creature.powers.items()
    if power.uses and power.target in ("foe", "foes")
]


@pytest.mark.parametrize(("kind", "power"), TRICKS)
def test_a_monster_uses_its_own_trick(kind, power):
    play = alone(f'{ROOMS}[creatures.it]\nin = "hall"\nkind = "{kind}"\nattitude = "hostile"\nhp = 900', hero(hp=900))
    play(*["defend"] * 6)
    assert power in [event["power"].id for event in play.events("power", ever=True)]


@pytest.mark.parametrize(("weapon", "burns"), [("blade", True), ("longbow", False)])
def test_a_weapons_fire_is_its_own(weapon, burns):
    play = alone(ROOMS + dummy(), hero(gear=("ember-blade", "longbow"), **QUICK))
    play.force(d20=20)(f"attack the dummy with my {weapon}")
    assert bool(play.events("hurt", damage="fire")) == burns


@pytest.mark.parametrize("waited", ["here", "away"])
def test_a_sleeper_wakes(waited):
    play = alone(ROOMS + dummy(**{"in": '"far"', "hp": 3, "attitude": '"wary"'}), hero(first_class="wizard", **QUICK))
    play("north")
    sleeper = play.state.actors["dummy"]
    conditions.impose(play.game, sleeper, "asleep")
    play.keep()(*(["wait an hour"] if waited == "here" else ["south", "wait an hour", "north"]))
    assert not play.state.actors["dummy"].conditions


def test_a_distraction_that_fails_gives_the_party_away():
    play = alone(ROOMS + dummy(**{"in": '"far"', "attitude": '"wary"'}))
    play.force(d20=20)("sneak north")
    assert play.state.sneaking
    play.force(d20=2)("whistle to distract the dummy", "yes")
    assert not play.state.sneaking


def test_a_companion_who_is_told_to_be_reckless_attacks_so():
    play = Play(ROOMS + dummy(), party=[hero(**QUICK), hero("Bo", "berserker", level=2)])
    play("Bo, use wild abandon", "Bo, attack the dummy")
    assert play.events("attack")[0]["mighty"]


def test_a_scream_in_a_fight_rolls_the_pool_when_it_is_over():
    shrieker = '[creatures.it]\nin = "hall"\nkind = "shrieker"\nattitude = "hostile"\nhp = 25'
    play = Play(ROOMS + shrieker, pool=True)
    while play.state.fight and not play.events("fight_over", ever=True):
        play("attack")
    assert play.events("pool_rolled", cause="noise")


@pytest.mark.parametrize(("first", "rolled"), [("cast hush", False), ("wait", True)])
def test_hush_silences_haste(first, rolled):
    play = alone(ROOMS, hero(first_class="cleric", level=3), pool=True)
    play(first, "search quickly")
    assert bool(play.events("pool_rolled")) == rolled


def test_true_seeing_works_in_the_room_where_it_is_cast():
    play = alone(f'{ROOMS}[things.chest]\nin = "hall"\nillusion = true', hero(first_class="wizard", level=7))
    play("cast true seeing")
    assert play.events("illusion")


def test_a_rally_lasts_into_the_next_room():
    play = alone(ROOMS)
    play.force(d20=20)("rally the party", "yes", "north", "search")
    assert play.events("roll")[0]["mighty"]


def test_a_flier_is_slowed_too():
    play = alone(f'{ROOMS}[creatures.it]\nin = "hall"\nkind = "harpy"\nattitude = "hostile"')
    harpy = play.game.foes[0]
    before = field.pace(play.game, harpy)
    conditions.impose(play.game, harpy, "slowed")
    assert field.pace(play.game, harpy) == before - 30


def test_a_silver_tongue_counts_once_in_haggling():
    play = alone(ROOMS, hero(first_class="bard", level=3))
    play("leave the dungeon", "haggle")
    assert [reason for _, reason in play.events("roll")[0]["modifiers"]].count("silver tongue") == 1


def test_a_glowing_creature_lights_its_room():
    play = alone(hall('light = "dark"') + '[creatures.it]\nin = "hall"\nkind = "spark-beetle"\nattitude = "neutral"')
    play("put out the torch", "look")
    assert play.events("gloom", how="dim")


def test_wrestling_ends_invisibility():
    play = alone(ROOMS + dummy(), hero(**QUICK))
    conditions.impose(play.game, play.game.hero, "invisible")
    play.keep()("grapple the dummy")
    assert "invisible" not in play.game.hero.conditions


@pytest.mark.parametrize(("first_class", "struck"), [("acrobat", False), ("warrior", True)])
def test_a_tumbler_who_is_slow_to_flee_draws_no_blow(first_class, struck):
    play = alone(ROOMS + dummy(), hero(first_class=first_class, intelligence=5, wisdom=5))
    play.force(d20=2)("flee north")
    assert bool(play.events("parting_blow")) == struck


def test_a_friend_who_is_held_is_torn_free_at_the_price_of_a_blow():
    play = Play(ROOMS + dummy(), party=[hero(**QUICK), hero("Bo")])
    conditions.impose(play.game, play.game.party[1], "grappled")
    play.force(d20=20)("flee north")
    assert [event["target"].name for event in play.events("parting_blow")] == ["Bo"]


def test_a_companion_who_acted_early_still_loses_a_turn_to_a_stun():
    slow = hero("Bo", dexterity=-5, wisdom=-5, intelligence=-5)
    play = Play(ROOMS + dummy(), party=[hero(**QUICK), slow])
    play("Bo, attack the dummy")
    conditions.impose(play.game, play.game.party[1], "stunned", "1 round")
    play.keep()("defend", "defend")
    assert [event["who"].name for event in play.events("helpless")] == ["Bo"]


def test_a_distraction_does_not_name_a_lurker():
    lurker = '[creatures.assassin]\nin = "far"\nfaction = "guild"\nhidden = true\n[factions.guild]\n'
    play = alone(ROOMS + dummy(**{"in": '"far"', "attitude": '"wary"', "faction": '"guild"'}) + lurker)
    play.force(d20=20)("sneak north")
    assert "assassin" not in play.force(d20=2)("whistle to distract the dummy", "yes").text
    assert play.events("noticed", how="yes")


def test_a_foe_that_is_distracted_makes_its_next_attack_weak():
    play = Play(ONE_ROOM + dummy(), party=["warrior"])
    play.force(d20=20)
    play("I distract it", "yes", "defend")
    blows = [event for event in play.events("attack", ever=True) if not event["who"].ally]
    assert "distracted" in blows[0]["weak"]


def test_a_rest_says_who_has_no_hit_dice_left():
    play = Play()
    play.game.hero.hp, play.game.hero.hit_dice_spent = 1, 1
    assert "Tamsin has no hit dice left" in play.keep()("rest").text
