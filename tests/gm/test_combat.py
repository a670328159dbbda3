import pytest
from playing import ONE_ROOM, Play
from scenes import dummy

from solo.gm.combat import field
from solo.rules import conditions, harm


def arena(foe='kind = "goblin"\ncount = 2', seed=1, across=30, party=(), more=""):
    play = Play(
        f"""
        [rooms.gate]
        light = "bright"
        exits.north = "pit"
        [rooms.pit]
        light = "bright"
        across = {across}
        [creatures.foe]
        in = "pit"
        attitude = "hostile"
        {foe}
        {more}
        """,
        seed,
        party,
    )
    play("north")
    return play


DUMMY = 'name = "dummy"\nhp = 500\ndefense = 14\nmorale = 12\nspeed = 0\nattacks = { bonus = -30 }'


def fight_on(play):
    while play.game.mode == "combat":
        play("no" if play.turn.status == "asks" else "attack")
    return play


def test_initiative_is_a_d6_and_three_scores_and_the_party_wins_ties():
    ties = 0
    for seed in range(40):
        order = arena(DUMMY, seed).events("initiative")[0]["order"]
        for entry in (each for each in order if each["who"]):
            scores = entry["who"].stats.scores
            assert 1 <= entry["total"] - scores["dexterity"] - scores["intelligence"] - scores["wisdom"] <= 6
        foes = next(index for index, entry in enumerate(order) if not entry["who"])
        assert all(entry["total"] < order[foes]["total"] for entry in order[foes + 1 :])
        ties += any(entry["total"] == order[foes]["total"] for entry in order[:foes])
    assert ties


@pytest.mark.parametrize(("short", "hit"), [(0, True), (1, False)])
def test_meeting_defense_hits(short, hit):
    play = arena(DUMMY)
    play.force(14 - play.game.hero.stats.strikes[0].bonus - short)("attack the dummy")
    assert play.events("attack")[0]["success"] is hit


def test_a_round_is_twenty_seconds_and_companions_fight_by_themselves():
    play = arena(DUMMY)
    start = play.state.seconds
    play("defend", "defend", "defend")
    assert play.state.seconds - start == 60
    acted = {event["who"].name for event in play.log if event["type"] in ("attack", "power") and event["who"].ally}
    assert acted == {member.name for member in play.game.party[1:]}


def test_an_attack_closes_the_distance():
    play = arena(DUMMY, across=50)
    play("attack the dummy with the longsword")
    assert play.events("moved", who=play.game.hero)[0]["feet"] == 45


def test_an_order_takes_a_companions_turn_and_not_the_heros():
    play = arena(DUMMY)
    round, companion = play.state.fight.round, play.game.party[1].name
    play(f"{companion}, defend")
    assert (play.state.fight.round, play.state.fight.acting) == (round, play.game.hero.id)
    assert play(f"{companion}, attack").status == "refused"
    play("defend", "defend")
    assert companion not in [event["who"].name for event in play.events("attack")]


def test_the_player_can_take_over_a_companion():
    play = arena(DUMMY)
    companion = play.game.party[1]
    play(f"control {companion.name}", "defend")
    assert play.state.fight.acting == companion.id


def test_after_combat_the_clock_runs_on_to_the_end_of_a_move():
    play = fight_on(arena())
    assert (play.state.moves, play.state.seconds) == (2, 1200)


def test_foes_check_morale_when_half_have_fallen():
    results = set()
    for seed in range(20):
        play = fight_on(arena('kind = "goblin"\ncount = 2\ntactics = "archer"', seed))
        for check in play.events("morale", ever=True):
            results.add(check["how"])
            assert (sum(check["dice"]) > check["morale"]) == (check["how"] == "broke")
    assert results == {"held", "broke"}


def test_a_foe_that_runs_leaves_what_it_held():
    play = arena('name = "thug"\nhp = 99\nmorale = 2\nattacks = { bonus = -30 }', more='[things.key]\nin = "foe"')
    play.force(20)("threaten the thug")
    assert play.game.mode == "dark" and play.game.holder_of("key") == "pit"


def test_parley_can_end_a_fight():
    play = arena(DUMMY)
    play.force(20)("parley")
    assert play.game.mode == "dark" and play.state.actors["foe"].attitude == "wary"


def test_fleeing_leaves_the_foes_where_they_were_with_their_wounds():
    play = arena(DUMMY)
    play.force(19)("attack", "flee")
    assert (play.state.room, play.game.mode) == ("gate", "dark")
    assert play.state.actors["foe"].hp < 500


def test_surrender_costs_the_purse():
    play = arena(DUMMY)
    play("surrender", "yes")
    assert (play.game.mode, play.state.copper) == ("dark", 0)


def test_an_unseen_foe_surprises_the_party():
    play = arena(DUMMY.replace("speed = 0", "hidden = 40"))
    assert play.events("fight", how="party") and play.state.fight.round == 2


def test_a_hero_who_dies_in_a_fight_leaves_the_lead_and_their_gear():
    play = arena(DUMMY)
    hero, heir = play.game.party[:2]
    harm.kill(play.game, hero, "a test")
    play.keep()(f"{heir.name}, wait")
    assert play.game.hero.name == heir.name and play.state.ending is None
    assert "longsword" in [thing.kind for thing in play.game.things_in("pit")]


def test_the_game_ends_when_nobody_is_left_standing():
    play = fight_on(arena('name = "doom"\nhp = 999\nattacks = { bonus = 30, damage = "50" }'))
    assert play.state.ending == "death"


def test_a_party_of_three_usually_survives_three_goblin_fights():
    """The rulings' own model gives 96% when foes check morale."""
    rooms = "".join(
        f'[rooms.r{n}]\nlight = "bright"\nexits.north = "r{n + 1}"\n'
        f'[creatures.g{n}]\nin = "r{n + 1}"\nkind = "goblin"\ncount = 2\nattitude = "hostile"\n'
        for n in range(3)
    )
    alive = 0
    for seed in range(40):
        play = Play(rooms + '[rooms.r3]\nlight = "bright"', seed)
        for _ in range(3):
            play("north")
            fight_on(play)
        alive += play.state.ending is None
    assert alive >= 34


def test_snatching_treasure_in_a_fight_takes_the_turn():
    play = arena(DUMMY, more='[things.cup]\nin = "pit"\nvalue = 5')
    round = play.state.fight.round
    play("take the cup")
    assert play.state.fight.round == round + 1


def test_a_writers_use_of_a_thing_works_in_a_fight():
    play = arena(DUMMY, more='[things.bell]\nin = "pit"\non = { do = "use", success = "Clang." }')
    assert "Clang." in play("use the bell").text


def test_a_companion_with_a_bow_does_not_charge_alone():
    play = arena(DUMMY)
    play("defend")
    assert play.game.party[1].at == 0 and play.events("attack", ever=True, weapon="shortbow")


def test_an_attack_is_offered_before_exploits_and_ways_out():
    verbs = [choice.split()[0] for choice in arena(DUMMY).session.choices()]
    assert verbs.index("attack") < verbs.index("use") < verbs.index("defend") < verbs.index("flee")


GRABBER = """
name = "grabber"
hp = 500
morale = 12
tactics = "skirmisher"
perks = { nimble = true }
attacks = { bonus = 30, damage = "1", on_hit = { condition = "grappled" } }
"""


def test_a_skirmisher_stays_with_whomever_it_has_grappled():
    play = arena(GRABBER, party=["warrior"])
    play("wait", "wait", "wait", "wait")
    assert play.events("condition", ever=True, how="gained", condition="grappled")
    assert not play.events("moved", ever=True, how="away")


@pytest.mark.parametrize("pushed", ["foe", "hero"])
def test_a_grapple_ends_when_the_two_are_parted(pushed):
    game = arena(DUMMY, party=["warrior"]).game
    hero, foe = game.hero, game.foes[0]
    hero.at = foe.at - 5
    conditions.impose(game, hero, "grappled")
    field.drive(game, *((foe, hero) if pushed == "foe" else (hero, foe)), 10)
    assert "grappled" not in hero.conditions


@pytest.mark.parametrize("empty", [{"attacks": '""'}, {"attacks": '{ damage = "" }'}, {"count": '""'}])
def test_dice_that_are_left_empty_do_not_stop_a_fight(empty):
    play = Play(ONE_ROOM + dummy(**empty))
    play("attack")
    assert len(play.game.foes) == 1 and play.state.fight.round > 1


def test_a_companion_who_is_left_to_it_is_named():
    assert "'control Jory'" in Play(ONE_ROOM + dummy())("let Jory handle it").text
