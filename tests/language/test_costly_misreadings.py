"""Lines whose misreading would spend something that cannot be had back."""

import pytest
from playing import Play

MARKET = """
[rooms.yard]
light = "bright"
text = "One tile is much cleaner than the others. A paving stone lies loose."
details."market scale, scale" = "It is honest."
exits.north = { to = "hall", door = "swing door" }
exits.east = { to = "hall", name = "curtained arch" }
exits.down = { to = "cellar", name = "wool chute", one_way = true }
[rooms.hall]
[rooms.cellar]
details.chute = "Slick."
exits.up = { to = "hall", name = "back stair" }
[things.gem]
in = "party"
value = 50
[things.ram]
in = "yard"
name = "ram weight"
[things.lamb]
in = "yard"
name = "lamb weight"
text = "Humble, as the true one would be."
on = { do = "take", success = "A bell rings." }
[creatures.ann]
in = "yard"
kind = "commoner"
name = "Ann"
attitude = "neutral"
[creatures.factor]
in = "yard"
kind = "commoner"
name = "Sleath"
attitude = "neutral"
on = { do = "give", with = "gem", success = "It vanishes into his coat." }
"""


@pytest.fixture
def play():
    return Play(MARKET)


@pytest.mark.parametrize("adjective", ["true", "real"])
def test_a_riddles_answer_is_not_guessed_from_its_prose(play, adjective):
    assert "Which one?" in play(f"take the {adjective} weight").text
    play("look")
    assert "for you to work out" in play(f"which is the {adjective} weight?").text


def test_showing_is_not_giving(play):
    assert play("show Sleath the gem").status == "asks" and "vanishes" not in play("no").text
    assert "vanishes" in play("show Sleath the gem", "yes").text and play.game.holder_of("gem") == "factor"


@pytest.mark.parametrize(
    "line",
    [
        "offer Sleath the gem for 500 gold",
        "sell the gem to Sleath",
        "offer Sleath the gem for 500",
        "give Sleath the gem if he pays",
        "hand Sleath the gem to smash",
        "give Sleath the gem after the torch",
    ],
)
def test_a_price_that_binds_nobody_is_pointed_out(play, line):
    assert play(line).status == "asks" and "vanishes" in play("yes").text


def test_a_threat_is_for_whoever_it_names(play):
    assert "Sleath" in play.force(20)("threaten to report Sleath to the Duke").text


def test_a_thing_is_put_on_the_scale_and_not_in_our_scale_mail(play):
    play("put the gem on the scale")
    assert play.game.holder_of("gem") == "yard"


def test_a_one_way_chute_is_not_mistaken_for_the_stair(play):
    play("down")
    assert play("run back up the chute").status == "refused" and play.state.room == "cellar"


@pytest.mark.parametrize(
    "line", ["send Jory down the chute", "Jory, stay here", "Jory, go north alone", "Jory, go north on your own"]
)
def test_an_order_to_split_up_is_questioned(play, line):
    assert "stays together" in play(line).text and not play.state.seconds


def test_a_companion_who_is_told_not_to_attack_holds_back():
    play = Play(MARKET + '[creatures.rat]\nin = "yard"\nattitude = "hostile"\nhp = 500\nmorale = 12\n')
    play("Berrin, don't attack", "defend", "defend")
    assert [each.order for each in play.game.party] == ["", "", "hold"]


@pytest.mark.parametrize(
    "line",
    [
        "take the ram and head through the swing door",
        "open the door and head in",
        "push through the swing door",
        "go through the curtain",
    ],
)
def test_ways_of_going_through(play, line):
    play(line)
    assert play.state.room == "hall"


def test_what_is_cleaner_than_the_rest_is_the_clean_one(play):
    assert "much cleaner" in play("examine the clean tile").text


def test_scenery_that_is_taken_keeps_the_name_that_it_was_taken_by(play):
    play("take the paving stone", "drop the paving stone")
    assert play.events("dropped")


def test_to_have_a_go_at_a_grille_is_to_pick_it():
    play = Play(MARKET.replace('door = "swing door"', 'door = "grille", locked = 12')).force(20)
    play("have a go at the grille")
    assert play.events("lock", how="picked")


def test_a_description_still_tells_things_apart(play):
    assert "Humble" in play("examine the humble weight").text


def test_a_threat_to_tell_somebody_is_for_whoever_is_being_talked_to(play):
    play("talk to Sleath")
    assert "Sleath" in play.force(20)("threaten to tell Ann").text


def test_an_order_that_only_limits_an_attack_is_no_order_to_hold():
    play = Play(MARKET + '[creatures.rat]\nin = "yard"\nattitude = "hostile"\nhp = 500\nmorale = 12\n')
    play("Berrin, don't attack with fire")
    assert not play.game.party[2].order


def test_up_the_tunnel_is_not_up_the_ladder():
    ways = 'exits.up = { to = "loft", name = "ladder" }\nexits.north = { to = "den", name = "brick tunnel" }\n'
    play = Play(f'[rooms.hall]\nlight = "bright"\n{ways}[rooms.loft]\n[rooms.den]')
    play("head up the tunnel")
    assert play.state.room == "den"
