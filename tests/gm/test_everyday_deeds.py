"""Deeds that have no rule of their own, and should still get a fitting answer."""

import pytest
from gm.parlour import PARLOUR, hows
from playing import Play

from solo.rules import conditions


@pytest.fixture
def play():
    return Play(PARLOUR)


@pytest.mark.parametrize("line", ["roll up the rug", "pull the rug"])
def test_uncovering_is_searching(play, line):
    play(line)
    assert play.state.searched == {"yard": 1}


def test_two_things_brought_together_set_off_a_trigger_for_them(play):
    assert play("hold the magnet to the anvil").text == "It clings."


def test_what_a_deed_is_meant_to_prevent_is_not_the_deed(play):
    assert play("I wrap the magnet in wool so it won't ring").status == "done"


def test_nobody_else_sharpens_my_sword(play):
    play("I sharpen my sword")
    assert play.events("ruling")[0]["who"] is play.game.hero


@pytest.mark.parametrize("line", ["swing across on the chain", "jump the pit"])
def test_no_stunt_passes_a_way_that_the_writer_has_closed(play, line):
    assert play("n", "n", line).text == "The bridge is up."


def test_what_is_thrown_into_a_hole_is_gone(play):
    play("toss a pebble down the well")
    assert hows(play) == [("let_fall", "sounded")]
    play("throw a torch into the well")
    assert hows(play) == [("let_fall", "lost")]


def test_a_courtesy_is_returned(play):
    play("n", "I bow to Mag")
    assert hows(play) == [("harmless", "courtesy")]


def test_scenery_can_be_tasted_but_is_no_meal(play):
    play("eat the anvil")
    assert hows(play) == [("refused", "not_fit")]
    play("n", "eat a mushroom")
    assert play.events("ruling")[0]["ability"] == "constitution"


def test_skins_are_filled_together_wherever_the_prose_shows_water(play):
    assert play("fill our waterskins").text == "You fill the three waterskins."
    assert play("n", "fill our waterskins").status == "refused"
    dry = Play(PARLOUR.replace("A puddle of water lies", "A dry fountain stands"))
    assert dry("fill my waterskin").status == "refused"


def test_water_wakes_a_sleeper_and_offends_anybody_else(play):
    play("n")
    mag = play.state.actors["mag"]
    conditions.impose(play.game, mag, "asleep")
    play.keep()("pour water on Mag")
    assert not mag.conditions and mag.attitude == "neutral"
    play("pour water on Mag")
    assert mag.attitude == "wary"


def test_the_dead_who_are_scenery_get_their_rites(play):
    play("n", "n", "bury the skeleton")
    assert hows(play) == [("last_rites", None)]


@pytest.mark.parametrize(("line", "how", "minutes"), [("wait 30 minutes", "long", 30), ("wait two hours", "hour", 60)])
def test_a_long_wait_says_how_long_it_is(play, line, how, minutes):
    play(line)
    assert hows(play)[0] == ("waited", how) and play.state.seconds == 60 * minutes


def test_getting_out_of_here_goes_all_the_way(play):
    play("n", "n", "let's get out of here")
    assert play.state.room == "yard"


@pytest.mark.parametrize("line", ["out", "go out", "we head out"])
def test_going_out_never_leads_deeper(line):
    rooms = "".join(f'[rooms.{id}]\nlight = "bright"\nexits.north = "{to}"\n' for id, to in ("ab", "bc"))
    play = Play(f'{rooms}[rooms.c]\nlight = "bright"')
    play("n", "n", "s", line)
    assert play.state.room == "a"


@pytest.mark.parametrize(("line", "room"), [("go into the mill", "parlour"), ("walk up to the anvil", "yard")])
def test_going_to_what_is_seen_from_the_entrance(play, line, room):
    assert play(line).status == "done" and play.state.room == room


def test_real_gear_cannot_be_made(play):
    play("I make a torch out of a stick")
    assert hows(play) == [("refused", "makeshift")]


def test_scenery_that_is_pushed_at_a_foe_is_a_weapon():
    play = Play(PARLOUR + '[creatures.ogre]\nin = "yard"\nkind = "ogre"\nattitude = "hostile"\nattacks = "1"')
    play("roll the trough at the ogre")
    assert play.events("ruling")[0]["gain"] == "your foe is hurt and staggered"


def test_a_disguise_needs_no_audience(play):
    play("disguise myself as a miller")
    assert play.events("ruling")


def test_scenery_can_be_put_to_use():
    gap = 'exits.east = { to = "store", gap = 15 }'
    play = Play(PARLOUR.replace('text = "A chain hangs', f'{gap}\ntext = "A plank lies'))
    play("n", "n", "lay the plank across the pit")
    assert play.events("ruling")[0]["gain"] == "you rig a safe way across for everyone"


def test_lunch_is_a_ration(play):
    play("have lunch")
    assert play.events("consumed", how="ate")


def test_a_container_is_emptied_on_the_floor():
    play = Play(PARLOUR + '[things.basket]\nin = "yard"\nopen = true\n[things.egg]\nin = "basket"')
    play("empty the basket")
    assert play.game.holder_of("egg") == "yard"


@pytest.mark.parametrize("line", ["melt the anvil", "bend the magnet", "crack the trough"])
def test_a_deed_that_changes_nothing_is_told_as_a_try(play, line):
    assert play(f"I {line}").text.startswith(f"You try to {line}")


def test_an_onlooker_does_not_make_it_work(play):
    assert play("n", "I bend the magnet").text.startswith("You try to bend the magnet")
    assert play("I blindfold Mag").text.startswith("You try to blindfold Mag.")


@pytest.mark.parametrize("line", ["polish the anvil", "sit on the anvil", "frown at the anvil", "dance a jig"])
def test_a_gesture_is_told_as_done(play, line):
    assert play(f"I {line}").text.startswith(f"You {line}")


@pytest.mark.parametrize(
    ("kind", "told"),
    [
        ("clarity-potion", "Tamsin drinks the clarity potion."),
        ("brandy", "Tamsin drinks from the flask of brandy."),
        ("waterskin", "Tamsin drinks from the waterskin."),
    ],
)
def test_only_what_outlasts_a_drink_is_drunk_from(kind, told):
    play = Play(PARLOUR + f'[things.sample]\nin = "party"\nkind = "{kind}"\naka = "sample"')
    play.game.hero.points_spent = 1  # or the potion would be refused as a waste
    assert play.keep()("use the sample").text.startswith(told)


def test_a_place_named_in_a_room_with_no_exits_is_not_answered_with_an_empty_list():
    assert Play('[rooms.cell]\nlight = "bright"')("go to the moon").text == "You know no way to the moon from here."
