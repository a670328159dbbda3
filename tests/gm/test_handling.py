import pytest
from playing import ONE_ROOM, Play
from scenes import dummy

STORE = """
[rooms.store]
light = "bright"
water = "pools"
exits.north = { to = "loft", door = "plank door", stuck = 12 }
exits.east = { to = "adit", blocked = 2 }
exits.up = { to = "ledge", climb = 30, difficulty = 40 }
exits.west = { to = "cell", door = "grille", key = "key", open = true }
[rooms.loft]
[rooms.adit]
[rooms.ledge]
[rooms.cell]
[things.key]
in = "store"
[things.box]
in = "store"
container = true
[things.shelf]
in = "store"
surface = true
fixed = true
[things.apple]
in = "store"
tags = ["food"]
[things.potion]
in = "store"
kind = "healing-potion"
[things.plate]
in = "store"
kind = "plate-armor"
[things.wraith-gold]
in = "store"
illusion = true
[tables]
encounters = [{ kind = "goblin" }]
"""


@pytest.fixture
def play():
    return Play(STORE)


def test_putting_implies_taking_and_opening_and_a_closed_box_hides_its_contents(play):
    play("put the apple in the box")
    assert play.game.holder_of("apple") == "box"
    play("close box")
    assert play("take apple").status != "done"


def test_a_surface_shows_what_is_on_it(play):
    assert "On the shelf you see an apple" in play("put apple on shelf", "look").text


def test_a_thing_cannot_go_inside_itself(play):
    play("put box in box", "box")
    assert play.game.holder_of("box") == "store"


def test_a_stuck_door_needs_force(play):
    assert play("north").status == "refused"
    play.force(19)("force the plank door", "north")
    assert play.state.room == "loft"


def test_rubble_takes_its_moves_to_dig(play):
    assert play("dig", "east").status == "refused"
    play("dig", "east")
    assert play.state.room == "adit"


def test_a_fixed_rope_makes_a_climb_safe(play):
    play("tie the rope", "up")
    assert play.state.room == "ledge" and not play.events("roll")


def test_a_door_can_be_locked_again_with_its_key(play):
    assert play("lock grille").status == "refused"
    play("take key", "lock grille", "drop key")
    assert play("west").status == "refused"


def test_a_barred_door_turns_wanderers_away():
    play = Play(STORE.split("exits.north")[0] + 'exits.west = { to = "cell", door = "door" }\n[rooms.cell]', pool=True)
    play("bar the door")
    play.force(pool="encounter")("quickly search")
    assert play.events("averted", how="barred") and play.game.mode == "dark"


def test_a_potion_goes_to_whoever_needs_it_and_is_used_up(play):
    play.game.party[2].hp = 1
    play.keep()("drink the potion")
    assert play.game.party[2].hp >= 5 and play.game.holder_of("potion") == "nowhere"


def test_armor_sets_defense(play):
    play("wear the plate armor")
    wearer = next(member for member in play.game.party if "plate" in member.equipped)
    assert wearer.stats.defense == 10 + play.game.thing("plate").armor + wearer.stats.perks.defense


def test_a_waterskin_can_be_emptied_and_filled(play):
    play("pour out the waterskin")
    assert len(play.state.empty) == 1
    play("fill the waterskin")
    assert not play.state.empty


def test_a_touch_dispels_an_illusion(play):
    play("take the wraith gold")
    assert play.events("illusion") and play.game.holder_of("wraith-gold") == "nowhere"


def test_a_torch_put_out_stays_out():
    play = Play("[rooms.a]\nexits.north = 'b'\n[rooms.b]\n[things.coin]\nin = 'b'")
    play("put out the torch", "north")
    assert not play.state.burning and play("search").status == "refused" and "coin" not in play.turn.text
    assert "coin" in play("light a torch").text


def test_a_cure_is_not_wasted_on_the_unhurt(play):
    assert [play(line).status for line in ("drink the potion", "cast cure wounds")] == ["refused", "refused"]


def test_a_dropped_weapon_is_back_in_hand_once_picked_up(play):
    play("drop the longsword", "take the longsword")
    assert play.game.hero.stats.strikes[0].name == "longsword"


def test_a_trait_can_bring_on_someone_who_knows_something():
    play = Play(STORE + '[things.gem]\nin = "loft"\nvalue = 9')
    play.game.hero.inspired = True
    play.keep()("invoke my trait to find a lost miner who knows these tunnels")
    assert "there is a lost miner." in play.turn.text and play.events("rumour")
    assert play("take the miner").status == "refused"


@pytest.mark.parametrize(
    ("thing", "line"),
    [
        ('tags = ["food"]', "eat bait"),
        ('tags = ["vessel", "drink"]', "pour bait"),
        ('container = true\nopen = true\n[things.pip]\nin = "bait"', "pour bait"),
        (f'kind = "longsword"\n{dummy()}', "attack dummy with bait"),
    ],
)
def test_a_trap_on_a_thing_springs_however_the_thing_is_used(thing, line):
    trap = '[traps.barb]\non = "bait"\nhidden = 30\nfailure.damage = "1"\n'
    play = Play(f'{ONE_ROOM}{trap}[things.bait]\nin = "hall"\nname = "bait"\n{thing}\n')
    play(line)
    assert play.state.traps == {"barb": "sprung"}


@pytest.mark.parametrize(
    ("way", "hidden", "sensed"),
    [("false", "15", "creatures"), ("15", "false", "nothing"), ("false", "true", "nothing")],
)
def test_detecting_creatures_gives_away_no_secret_way_and_nothing_that_the_story_hides(way, hidden, sensed):
    play = Play(
        f'{ONE_ROOM}exits.north = {{ to = "den", secret = {way} }}\n[rooms.den]\n'
        f'[creatures.ghoul]\nin = "den"\nhidden = {hidden}\n'
        '[things.orb]\nin = "party"\npower.effects.detect = "creatures"\n'
    )
    play("use orb")
    assert [event["how"] for event in play.events("sensed")] == [sensed]


@pytest.mark.parametrize(
    ("line", "in_hand"),
    [("throw my javelin at the dummy", "longsword"), ("attack the dummy with my javelin", "javelin")],
)
def test_a_thrown_weapon_does_not_take_the_place_of_the_one_in_hand(line, in_hand):
    play = Play(ONE_ROOM + dummy())
    play(line)
    assert play.events("attack", who=play.game.hero)[0]["weapon"] == "javelin"
    assert play.game.hero.stats.strikes[0].name == in_hand


@pytest.mark.parametrize("when", ["chance 1 in 2", "Chance 1 in 2"])
def test_listing_the_choices_draws_no_dice(when):
    play = Play(f'{ONE_ROOM}[things.lever]\nin = "hall"\non = {{ do = "pull", when = "{when}", success = "Clunk." }}\n')
    play("examine lever")
    before = play.state.chance.state
    play.session.choices()
    assert play.state.chance.state == before


RODS = """
[rooms.hall]
light = "bright"
[items.rod]
power = { uses = 1, per = "day", effects = "Zap." }
[things.oak]
kind = "rod"
name = "oak rod"
in = "party"
perks.speed = 10
[things.ash]
kind = "rod"
name = "ash rod"
in = "party"
perks.defense = 3
"""


def test_an_items_uses_are_its_own_whoever_holds_it():
    play = Play(RODS)
    lines = ["use oak rod", "give oak rod to Jory", "Jory, use oak rod", "use ash rod"]
    assert [play(line).status for line in lines] == ["done", "done", "refused", "done"]


def test_like_items_with_different_perks_give_both():
    perks = Play(RODS, party=["wizard"]).game.hero.stats.perks
    assert (perks.speed, perks.defense) == (10, 3)
