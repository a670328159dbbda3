import pytest
from gm.parlour import PARLOUR
from playing import ONE_ROOM, Play

from solo.gm import creatures, pool, step
from solo.model.actions import Action

GOBLIN = ONE_ROOM + '[creatures.foe]\nin = "hall"\nkind = "goblin"\n'


def thing(trigger, extra=""):
    return Play(ONE_ROOM + f'[things.idol]\nin = "hall"\n{extra}\non = {{ {trigger} }}')


def test_what_is_said_shows_the_count_that_the_same_effect_made():
    play = thing('do = "wind", repeat = true, success = { add = { winds = 1 }, say = "Wound {winds} times." }')
    assert "Wound 2 times." in play("wind idol", "wind idol").text


def test_a_deed_is_told_before_what_it_sets_off():
    text = thing('do = "take", success = "The floor trembles."')("take idol").text
    assert text.index("idol") < text.index("The floor trembles.")


def test_it_works_only_when_nothing_else_shows_that():
    assert "It works." in thing('do = "wind", success = { set = "wound" }')("wind idol").text
    assert "It works." not in thing('do = "take", success = { set = "taken" }')("take idol").text
    assert "It works." not in thing('do = "wind", success = { gold = 5 }')("wind idol").text


def test_a_trigger_answers_a_deed_that_its_verb_would_hand_on():
    game = thing('do = "put", success = { set = "placed" }').game
    step.step(game, Action("put", game.thing("idol")))
    assert game.state.flags["placed"]


def test_a_bonus_names_what_gives_it():
    play = Play(ONE_ROOM + '[things.lens]\nin = "party"\nperks.bonus.search = 2', party=["rogue"])
    assert "2 lens" in play("search").text


def test_healing_the_whole_party_passes_over_the_unhurt():
    play = thing('do = "wind", success = { heal = "2", to = "party" }')
    play.game.party[1].hp -= 2
    play.keep()("wind idol")
    assert [event["who"].id for event in play.events("healed")] == [play.game.party[1].id]


def test_a_foe_may_lose_heart_before_the_first_blow():
    play = Play(GOBLIN + 'attitude = "wary"\nmorale = 2\ntactics = "coward"')
    creatures.named(play.game, "foe")[0].hp = 1
    play.keep()("attack goblin")
    assert play.events("morale", how="broke", morale=0) and not play.state.fight


def test_a_wizard_who_just_attacks_does_not_run_in_with_a_dagger():
    play = Play(GOBLIN + 'attitude = "hostile"\nspeed = 0\nhp = 200\nattacks = [{ damage = "1" }]', party=["wizard"])
    play("attack")
    assert play.events("power", how="cast_at") and not play.events("moved")


def test_finding_a_secret_door_does_not_name_the_room_beyond():
    play = Play(ONE_ROOM + '[rooms.crypt]\nexits.south = { to = "hall", secret = 5 }').force(d20=20)
    play("search")
    assert [event["id"] for event in play.events("found")] == ["hall.north"]


def test_directions_in_a_fight_mean_flight_or_nothing():
    play = Play(
        ONE_ROOM + 'exits.north = "den"\n[rooms.den]\n[creatures.foe]\nin = "hall"\nattitude = "hostile"\nhp = 200'
    )
    assert play("west").status == "refused"
    play("quietly go north")
    assert play.state.room == "den"


def test_the_only_way_out_is_refused_while_danger_comes_by_it():
    toml = ONE_ROOM + 'exits.north = "den"\n[rooms.den]\n[tables]\nencounters = [{ kind = "goblin" }]'
    play = Play(toml, pool=True).force(pool="danger")
    pool.roll(play.game, "noise", 1)
    play.keep()
    assert play("north").status == "refused" and play.state.danger


@pytest.mark.parametrize(
    ("door", "told"), [("oak door", "the oak door"), ("the old gate", "the old gate"), ("Hell Gate", "Hell Gate")]
)
def test_a_roll_gives_a_name_the_article_that_it_needs(door, told):
    play = Play(f'[rooms.hall]\nexits.north = {{ to = "vault", door = "{door}", locked = 12 }}\n[rooms.vault]')
    assert f"to force {told}:" in play(f"force {door}").text


def test_somebody_with_a_name_is_recalled_without_an_article():
    play = Play(PARLOUR)
    play("n")
    assert "You have heard of Old Mag," in play.force(2)("recall Old Mag").text


@pytest.mark.parametrize(
    ("when", "offered"), [("in chancel", True), ("not last-chance", True), ("Chance 6 in 6", False)]
)
def test_only_a_real_chance_keeps_a_deed_from_being_offered(when, offered):
    bell = f'[things.bell]\nin = "chancel"\non = {{ do = "ring", when = "{when}", success = "Clang." }}'
    play = Play(f'[rooms.chancel]\nlight = "bright"\n{bell}')
    play("examine bell")
    assert ("ring bell" in play.session.choices()) is offered
