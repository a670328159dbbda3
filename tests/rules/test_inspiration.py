from playing import Play
from scenes import alone, by, dummy, hall, hero, lever

HARD = hall('traits = "Slick With Weed"') + lever('roll = "wisdom at 30", failure = "It sticks."')


def inspired(toml=HARD, **options):
    play = alone(toml, **options)
    play.game.hero.inspired = True
    return play.keep()


def pair():
    return Play(HARD, party=[hero(), hero("Bree")])


def test_a_one_inspires_the_roller_and_a_two_does_not():
    play = alone(HARD)
    play.force(2)("pull lever")
    assert not play.game.hero.inspired
    play.force(1)("pull lever")
    assert play.game.hero.inspired


def test_the_player_can_choose_who_is_inspired():
    play = pair()
    play.force(1)("pull lever", "inspire Bree")
    assert [member.inspired for member in play.game.party] == [False, True]


def test_dice_rolled_for_fun_inspire_nobody():
    play = alone(HARD)
    play(*["roll 20d20"] * 5)
    assert play.turn.status == "done"
    assert not play.game.hero.inspired


def test_a_reroll_replaces_the_die_and_spends_the_inspiration():
    play = inspired(own_dice=True)
    play("pull lever", "17", "reroll", "3")
    assert [roll["total"] for roll in play.events("roll", ever=True)][-1] == 3
    assert not play.game.hero.inspired
    assert play("reroll").status == "refused"


def test_a_damage_die_can_be_rerolled():
    play = inspired(hall() + dummy(), own_dice=True)
    play("attack dummy", "15", "1", "reroll damage", "6")
    assert play.game.foes[0].hp == 5000 - 6


def test_a_reroll_comes_too_late_once_the_story_has_moved_on():
    play = inspired()
    assert play.force(5)("pull lever", "wait", "reroll").status == "refused"
    assert play.game.hero.inspired


def test_a_reroll_is_offered_when_the_stakes_are_high_and_any_other_command_declines_it():
    play = inspired(hall() + lever('success = { avoid = "dexterity at 30", damage = "3 fire" }'))
    assert play.force(5)("pull lever").status == "asks"
    assert play("wait").status == "done"
    assert (play.game.hero.inspired, by(play, "hurt")[0]["amount"]) == (True, 3)


def test_a_second_action_in_combat():
    play = Play(hall() + dummy(), party=[hero(dexterity=5), hero("Bree", dexterity=-3)])
    play.game.hero.inspired = True
    play.keep()("invoke Drilled Till Dawn for a second action", "attack dummy")
    assert (len(by(play, "attack")), by(play, "attack", "dummy")) == (1, [])
    assert play.events("inspiration_spent", ever=True)[0]["trait"] == "Drilled Till Dawn"
    play("attack dummy")
    assert len(by(play, "attack", "dummy")) == 1


def test_a_second_action_in_the_dark_adds_no_die():
    play = inspired(pool=True)
    play("invoke Drilled Till Dawn for a second action", "search")
    assert play.state.pool == 0
    play("search")
    assert play.state.pool == 1


def test_a_temporary_element_gives_an_edge_once_a_session_and_then_fades():
    play = inspired(hall('exits.north = "far"') + lever('roll = "wisdom at 30"'))
    play("invoke Drilled Till Dawn to find a sturdy plank")
    assert play("examine plank").status == "done"
    play.force(5)("pull lever")
    assert by(play, "roll")[0]["mighty"]
    play.game.hero.inspired = True
    play.keep()("invoke Drilled Till Dawn to find a long ladder")
    assert play.events("refused", how="element_used")
    assert play("north", "south", "take plank").status != "done"


def test_a_temporary_element_is_never_a_key():
    play = inspired()
    assert play("invoke Drilled Till Dawn to find the key").status == "refused"
    assert play.game.hero.inspired


def test_nothing_can_be_invoked_without_inspiration():
    play = alone(HARD)
    play("invoke Drilled Till Dawn for a second action")
    assert play.events("refused", how="not_inspired")


def test_the_gm_invokes_a_places_trait_against_an_uninspired_character_who_is_then_inspired():
    play = alone(HARD, pool=True)
    for _ in range(60):
        play.force(10, "nothing")("pull lever")
    (invoked,) = play.events("trait_invoked", ever=True)
    assert (invoked["trait"], play.game.hero.inspired) == ("Slick With Weed", True)
    assert sum("Slick With Weed" in roll["weak"] for roll in by(play, "roll")) == 1
