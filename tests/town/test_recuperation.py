import pytest
from playing import Play
from wild.lands import count, vale

from solo.model.beings import Character
from solo.model.terms import DAY

LOOT = """
[things.cup]
in = "party"
name = "gold cup"
value = 120
"""
QUEST = """
[things.crown]
in = "party"
value = 500
[goals.crown]
when = "carrying crown and in choir"
"""


def visitor(*gear, silver=1000, more="", **sheet):
    return vale(party=[Character(name="Ash", gear=gear, silver=silver, **sheet)], more=more)


def silver(play):
    return play.state.copper / 10


def test_a_rest_is_a_day_unless_the_player_says_more_and_restores_everything():
    play = visitor(first_class="wizard")
    hero = play.game.hero
    hero.hp, hero.points_spent, hero.hit_dice_spent = 1, 1, 1
    play.keep()("rest")
    hero = play.game.hero
    assert (hero.hp, hero.points_spent, hero.hit_dice_spent) == (hero.stats.max_hp, 0, 0)
    assert (play.state.seconds, silver(play)) == (DAY, 998)
    play("rest for three days")
    assert (play.state.seconds, silver(play)) == (4 * DAY, 992)


def test_a_penniless_party_can_still_rest():
    play = visitor(silver=0)
    assert play("rest").status == "done" and silver(play) == 0


def test_recuperation_empties_the_pool_and_renews_the_temporary_element():
    play = Play(pool=True)
    play("wait", "wait")
    assert play.state.pool == 2
    play.state.element_used = play.state.stressed = True
    play.keep()("leave the dungeon")
    assert (play.state.pool, play.state.element_used, play.state.stressed) == (0, False, False)


def test_stored_things_take_no_slots_and_stay_where_they_were_left():
    play = visitor("tent", more="[towns.weir]\nhex = [2, 1]")
    play("store the tent")
    assert play.game.hero.load == 0
    assert play("travel to Weir", "retrieve the tent").status == "refused"
    play("travel to Ford", "retrieve the tent")
    assert play.game.hero.load == 2


def test_gear_is_bought_at_its_price_and_sold_for_half():
    play = visitor()
    play("buy a longsword", "buy 4 torches")
    assert (silver(play), count(play, "torch")) == (846, 4)
    assert [play.game.thing(id).kind for id in play.game.hero.equipped] == ["longsword"]
    play("sell the longsword")
    assert (silver(play), count(play, "longsword")) == (921, 0)


def test_treasure_sells_for_its_whole_value_but_not_what_a_goal_needs():
    play = visitor(silver=0, more=LOOT + QUEST)
    assert play("sell the crown").status == play("invest the crown").status == "refused"
    play("sell treasure")
    assert silver(play) == 1200 and [thing.id for thing in play.game.carried()] == ["crown"]


@pytest.mark.parametrize(
    "line",
    [
        *("buy plate armor", "buy a dragon", "buy 9999 torches", "buy an ember blade", "sell the moon"),
        *("invest 5000 gold", "invest the sceptre", "level up", "train nonsense", "rest for 9999 days", "dismiss Ash"),
    ],
)
def test_what_cannot_be_done_changes_nothing(line):
    play = visitor(more=LOOT)
    assert play(line).status == "refused"
    assert (silver(play), play.state.seconds, len(play.game.carried())) == (1000, 0, 1)


def test_the_party_pays_only_for_what_it_can_carry():
    play = visitor()
    play("buy 20 tents")
    assert 0 < count(play, "tent") < 20 and silver(play) == 1000 - 20 * count(play, "tent")
    assert play("go east").status == "done"


def test_restocking_tops_up_torches_and_three_days_of_food():
    play = visitor("torch")
    play("restock")
    assert (count(play, "torch"), count(play, "rations")) == (6, 3)
    assert play("restock").status == "refused"


def test_haggling_takes_a_fifth_off_once_a_day():
    play = visitor().force(d20=20)
    play("haggle", "buy a shield")
    assert silver(play) == 920 and play("haggle").status == "refused"
    play("rest", "buy a shield")
    assert silver(play) == 818


def test_a_town_sells_only_what_its_shop_lists():
    play = visitor(more='[towns.weir]\nhex = [1, 1]\nshop = ["glowstone"]', silver=2000)
    assert play("go to Weir", "buy a torch").status == "refused"
    play("buy the glowstone")
    assert count(play, "glowstone") == 1


def test_a_creature_in_the_dark_sells_its_wares_and_its_own_things_once():
    play = Play(
        """
        [rooms.hall]
        light = "bright"
        [creatures.tinker]
        in = "hall"
        sells = ["rope", "idol"]
        [things.idol]
        in = "tinker"
        value = 3
        """,
        party=[Character(gear=(), silver=100)],
    )
    play("buy rope", "buy the idol")
    assert silver(play) == 60 and [thing.name for thing in play.game.carried()] == ["rope", "idol"]
    assert play("buy the idol").status == "refused"


def test_a_hireling_joins_once_for_a_fee_and_keeps_their_own_gear():
    play = visitor("torch", more='[towns.weir]\nhex = [1, 1]\nhirelings = [{ name = "Odo", gear = ["longsword"] }]')
    assert "Odo, a level 1 warrior, asks 5 gold" in play("go to Weir", "hire").text
    play("hire Odo", "give the torch to Odo")
    assert ([member.name for member in play.game.party], silver(play)) == (["Ash", "Odo"], 950)
    assert play("sell the longsword").status == "refused"
    play("dismiss Odo")
    assert [thing.kind for thing in play.game.carried()] == ["torch"]
    assert play("hire Odo").status == "refused"


def test_hiring_one_passer_by_leaves_the_others_as_they_were():
    play = visitor()
    play("hire")
    first, *rest = (offer["name"] for offer in play.events("hiring"))
    play(f"hire {first}", "hire")
    assert [offer["name"] for offer in play.events("hiring")] == rest


def test_rumours_take_a_day_and_can_put_a_site_on_the_map():
    play = vale(
        wilds='["Crows."]\ntables.rumours = ["The abbot never left."]',
        more="[region.sites.mill]\nhex = [3, 1]\nknown = false",
    )
    assert "The abbot never left." in play("gather rumours").text
    assert play.state.seconds == DAY and play.state.found["mill"]


def test_training_takes_a_week_and_adds_renown_to_the_skills_rolls():
    play = visitor(skills=("climbing",))
    assert "medicine" not in play.game.hero.stats.skills
    play("train medicine")
    assert "medicine" in play.game.hero.stats.skills and (play.state.seconds, silver(play)) == (7 * DAY, 786)
    assert play("train stealth").status == "refused"


def test_fifty_gold_invested_is_one_xp_and_the_rest_is_remembered():
    play = visitor(more=LOOT.replace("120", "70"))
    play("invest in the orphanage")
    assert play.game.hero.sheet.xp == 1 and play.events("invested", cause="the orphanage")
    play("invest 30 gold")
    assert (play.game.hero.sheet.xp, silver(play)) == (2, 700)


def test_investing_stops_where_more_xp_would_be_cleared_unused():
    play = visitor(more='[things.ingot]\nin = "party"\nvalue = 50\ncount = 5')
    play("invest")
    assert (play.game.hero.sheet.xp, len(play.game.carried())) == (2, 3)
    assert play("invest").status == "refused"


def test_a_level_adds_a_hit_die_and_constitution_and_clears_all_xp():
    play = vale(party=[Character(xp=9), "rogue"])
    before = play.game.hero.sheet
    play("level up", "yes")
    after, (roll,) = play.game.hero.sheet, play.events("levelled", how="level")[0]["rolled"][1]
    assert (after.level, after.xp, after.hp) == (2, 0, before.hp + roll + before.abilities["constitution"])
    assert play.game.party[1].sheet.level == 1 and play("level up").status == "refused"


def test_rising_renown_raises_the_chosen_ability_and_adds_a_trait():
    play = visitor(level=2, xp=3)
    before = play.game.hero.stats.scores["charisma"]
    play("level up charisma", "yes")
    assert play.game.hero.stats.scores["charisma"] == before + 1 and play.events("levelled", how="trait")


def test_a_level_can_be_taken_in_a_second_class():
    play = visitor(xp=2)
    assert "no class 'plumber'" in play("level up as plumber").text
    play("level up as wizard")
    assert play.game.hero.sheet.other_classes == {"wizard": 1} and play.game.hero.stats.spells


@pytest.mark.parametrize(("place", "event"), [("market", "wares"), ("inn", "recuperated"), ("tavern", "asked_around")])
def test_going_to_a_part_of_town_does_what_it_is_for(place, event):
    play = visitor()
    play(f"go to the {place}")
    assert play.events(event)


def test_a_class_and_an_ability_can_be_chosen_together():
    play = visitor(level=2, xp=3)
    before = play.game.hero.sheet.abilities["intelligence"]
    play("level up as a wizard with intelligence")
    sheet = play.game.hero.sheet
    assert (sheet.other_classes, sheet.abilities["intelligence"]) == ({"wizard": 1}, before + 1)


def test_the_gm_asks_each_member_for_a_class_and_when_renown_rises_an_ability():
    play = vale(party=[Character(name="Ash", level=2, xp=3), Character(name="Bree", first_class="rogue", xp=2)])
    before = play.game.hero.sheet.abilities["wisdom"]
    assert "Ash" in play("level up").text and play.session.choices()[0] == "warrior"
    assert "turn undead" in play("what would the others give me?").text and play.turn.status == "asks"
    assert "Wisdom" in play("I'd like a level in cleric").text
    assert "Bree" in play("wis").text
    assert play("same").status == "done"
    ash, bree = (member.sheet for member in play.game.party)
    assert (ash.other_classes, ash.abilities["wisdom"]) == ({"cleric": 1}, before + 1)
    assert (bree.level, bree.other_classes) == (2, {})


def test_a_member_whose_question_goes_unanswered_is_left_as_they_were():
    play = vale(party=[Character(xp=2), Character(first_class="rogue", xp=2)])
    play("level up", "mage", "plumber")
    assert play.game.hero.sheet.other_classes == {"wizard": 1}
    assert [(member.sheet.level, member.sheet.xp) for member in play.game.party] == [(2, 0), (1, 2)]


def test_a_fourth_class_and_a_score_at_five_are_not_offered():
    play = visitor(level=4, xp=5, other_classes={"bard": 1, "druid": 1}, abilities={"strength": 5})
    play("level up")
    assert play.session.choices() == ["warrior", "bard", "druid"]
    play("yes")
    assert "strength" not in play.session.choices() and len(play.session.choices()) == 5


def test_waiting_an_hour_takes_no_bed():
    play = visitor()
    play("wait an hour")
    assert (play.state.seconds, silver(play)) == (DAY // 24, 1000)


@pytest.mark.parametrize("ruse", ["give the longsword to Ash", "drop the longsword", "put the torch in the sack"])
def test_a_hireling_leaves_with_just_their_own_gear(ruse):
    odo = '{ name = "Odo", gear = ["longsword", "sack"] }'
    play = visitor("torch", more=f"[towns.weir]\nhex = [1, 1]\nhirelings = [{odo}]")
    assert play("go to Weir", "hire Odo", ruse).status == "done"
    play("dismiss Odo")
    assert [thing.kind for thing in (*play.game.carried(), *play.game.things_in("weir"))] == ["torch"]


def test_a_torch_is_not_left_burning_through_a_stay_in_town():
    play = visitor("torch", more="[towns.weir]\nhex = [1, 1]")
    play("go to Weir", "light the torch")
    assert play.state.burning
    play("rest")
    assert not play.state.burning
