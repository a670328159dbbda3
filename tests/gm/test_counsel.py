"""A companion's advice names what the party knows of, and nothing else."""

import pytest
from playing import Play

from solo.scenario.reading import load

CELLARS = """
[rooms.hall]
light = "bright"
entrance = true
exits.north = "vault"
[rooms.vault]
light = "bright"
exits.down = { to = "crypt", secret = 30 }
[rooms.crypt]
[goals.told]
text = "Fetch the crown."
when = "visited crypt"
[goals.untold]
text = "Wake the king."
when = "visited crypt"
secret = true
"""


def advice(play):
    """All that Jory has to say, when he is asked again and again."""
    return {play("Jory, what now?").text for _ in range(10)}


def test_with_every_way_tried_he_names_a_room_to_search_and_the_errand():
    play = Play(CELLARS)
    play("north", "search")
    assert advice(play) == {
        "“We've tried every way we know of,” says Jory, “but we never searched the Hall.”",
        "“Remember what we came for,” says Jory. “Fetch the crown.”",
    }


def test_he_names_the_room_that_has_a_way_left_to_try():
    play = Play(CELLARS.replace('north = "vault"', 'north = "vault"\nexits.east = "crypt"'))
    assert "a way out of the Hall" in play("north", "Jory, which way?").text


def test_he_names_who_is_hurt_and_the_cure_in_hand():
    play = Play(CELLARS + '[things.flask]\nin = "party"\nkind = "healing-potion"')
    play.game.hero.hp = 1
    said = play.keep()("Jory, what now?").text
    assert "Tamsin" in said and "the healing potion" in said


def test_he_speaks_of_what_he_is_asked_about():
    play = Play(CELLARS + '[things.urn]\nin = "hall"\nfixed = true\n[things.idol]\nin = "hall"\nfixed = true')
    assert "idol" in play("Jory, what do you think of the idol?").text


@pytest.mark.parametrize(("hidden", "warned"), [("0", True), ("30", False)])
def test_he_has_no_misgivings_about_a_trap_on_something_unseen(hidden, warned):
    play = Play(CELLARS + f'[things.box]\nin = "hall"\nhidden = {hidden}\n[traps.dart]\non = "box"\nclue = "A hole."')
    advice(play)
    assert bool(play.events("counsel", ever=True, how="clue")) is warned


def test_in_town_he_names_only_a_place_that_is_on_the_partys_map():
    play = Play(load("missing-river"))
    advice(play)
    known = play.events("outlook", ever=True, how="places")[0]["places"]
    named = {event["what"].name for event in play.events("counsel", ever=True, how="unvisited")}
    assert named == {known[0].partition(" (")[0]}
