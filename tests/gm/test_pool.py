from collections import Counter
from itertools import product

import pytest
from playing import ONE_ROOM, Play

from solo.gm import pool, scope
from solo.gm.verbs.persuading import SILVER_A_HIT_DIE, fair_bribe

CORRIDOR = """
[rooms.a]
entrance = true
exits.north = "b"
[rooms.b]
exits.north = "c"
exits.east = { to = "vault", door = "oak door", locked = 12 }
[rooms.c]
exits.north = "d"
[rooms.d]
[rooms.vault]
[things.gong]
in = "a"
fixed = true
on = { do = "ring", noisy = true, repeat = true, success = "Bong." }
[tables]
encounters = [{ kind = "goblin", count = 2 }]
setbacks = [{ say = "The sea comes in.", water = "flooded", damage = "1 cold" }]
"""


def delve(seed=1):
    return Play(CORRIDOR, seed, pool=True)


def quietly(play, *lines):
    for line in lines:
        play.force(pool="nothing")(line)


def test_six_dice_have_the_odds_of_the_source():
    results = Counter(pool.result_of(dice) for dice in product(range(1, 7), repeat=6))
    in_729 = {result: count * 729 / 6**6 for result, count in results.items()}
    assert in_729 == {"nothing": 64, "stress": 192, "danger": 240, "encounter": 160, "setback": 73}


def test_the_hour_rolls_those_odds_in_play():
    play = Play("[rooms.a]\nsafe = true\nlight = 'bright'", pool=True)
    play(*["wait"] * 6 * 729)
    seen = Counter(event["result"] for event in play.events("pool_rolled", ever=True))
    expected = {"nothing": 64, "stress": 192, "danger": 240, "encounter": 160, "setback": 73}
    assert sum((seen[result] - count) ** 2 / count for result, count in expected.items()) < 18.5  # p = 0.001


def test_each_move_adds_a_die_and_the_sixth_rolls_and_empties_the_pool():
    play = delve()
    for move in range(1, 6):
        play("wait")
        assert (play.state.pool, play.state.seconds, play.events("pool_rolled")) == (move, 600 * move, [])
    quietly(play, "wait")
    [roll] = play.events("pool_rolled")
    assert (roll["cause"], len(roll["dice"]), play.state.pool, play.state.seconds) == ("hour", 6, 0, 3600)


@pytest.mark.parametrize(("moves", "dice"), [(0, 1), (3, 3)])
def test_noise_that_adds_no_die_rolls_the_pool_as_it_stands(moves, dice):
    play = delve()
    quietly(play, *["wait"] * moves, "ring the gong")
    [roll] = play.events("pool_rolled")
    assert (roll["cause"], len(roll["dice"]), play.state.pool) == ("noise", dice, moves)


def test_a_noisy_sixth_move_rolls_once():
    play = delve()
    quietly(play, *["wait"] * 5, "quickly search")
    assert [len(roll["dice"]) for roll in play.events("pool_rolled")] == [6]
    assert play.state.pool == 0


def test_noise_counts_when_the_deed_fails_and_quiet_costs_a_move():
    play = delve()
    play("north")
    play.force(d20=2, pool="nothing")("force the oak door")
    assert play.events("forced", how="no") and play.events("pool_rolled", cause="noise")
    play.force(d20=2)("quietly force the oak door")
    assert (play.state.pool, play.events("pool_rolled")) == (4, [])


def test_care_takes_an_extra_move_and_makes_the_roll_mighty():
    play = delve()
    play("carefully search")
    assert (play.state.pool, play.events("roll")[0]["mighty"]) == (2, ["care"])


def test_a_step_rides_along_with_a_task_and_three_known_steps_make_a_move():
    play = delve()
    moves = [(play(line), play.state.moves)[1] for line in ("north", "wait", "north", "north", "s", "s", "s")]
    assert moves == [1, 2, 2, 3, 3, 3, 4]


@pytest.mark.parametrize(
    "line", ["look", "x gong", "take gong", "west", "frobnicate the wibble", "inventory", "roll 2d6"]
)
def test_looks_refusals_and_mistakes_are_free(line):
    play = delve()
    before = play.state.rolls.state, play.state.tension.state
    play(line)
    assert (play.state.seconds, play.state.pool, (play.state.rolls.state, play.state.tension.state)) == (0, 0, before)


def test_stress_weakens_rolls_until_two_moves_of_rest():
    play = delve()
    play.force(pool="stress")("ring gong", "search")
    assert "Stress" in play.events("roll")[0]["weak"]
    play("rest")
    assert (play.state.stressed, play.state.pool) == (False, 3)


def test_stress_rolled_during_a_rest_is_cleared_with_it():
    play = delve()
    play(*["wait"] * 5)
    play.force(pool="stress")("rest")
    assert play.events("stress", how="gained") and not play.state.stressed


def test_an_encounter_interrupts_a_rest():
    play = delve()
    play.force(pool="stress")("ring gong", *["wait"] * 5)
    play.force(pool="danger")("rest")
    assert play.state.stressed and play.state.danger and play.state.moves == 6


def test_an_encounter_starts_combat_with_the_foes_first():
    play = delve()
    play.force(pool="encounter")("ring gong")
    assert play.game.mode == "combat"
    assert not play.events("attack")[0]["who"].ally


def test_danger_allows_looking_but_dithering_brings_it_on():
    play = delve()
    play.force(pool="danger")("ring gong", "examine goblin", "look")
    assert play.state.danger and play.game.mode == "dark"
    play("search")
    assert play.events("fight") and not play.events("roll", purpose="search")


def test_a_bribe_for_those_approaching_is_priced_by_them_and_not_by_creatures_yet_to_appear():
    offstage = '[creatures.horror]\nkind = "ogre"\nattitude = "hostile"\ncount = "3"'
    table = '[tables]\nencounters = [{ kind = "goblin", count = "2" }]'
    play = Play(f"{ONE_ROOM}{table}\n{offstage}", pool=True).force(pool="danger")
    pool.roll(play.game, "noise", 1)
    coming = scope.approaching(play.game)
    assert fair_bribe(play.game, coming[0]) == len(coming) * SILVER_A_HIT_DIE


def test_haste_finishes_a_task_before_the_danger_arrives():
    play = delve()
    play.force(pool="danger")("ring gong")
    quietly(play, "quickly search")
    assert play.events("roll", purpose="search") and play.events("fight")


def test_hiding_from_danger_is_a_group_roll_that_decides_it():
    outcomes = set()
    for seed in range(30):
        play = delve(seed)
        play.force(pool="danger")("ring gong", "hide")
        while play.turn.status == "asks":
            play("no")
        outcomes.add((play.events("group_roll", ever=True)[0]["how"], play.state.tally.fights))
    assert outcomes == {("passed", 0), ("failed", 1)}


def test_the_party_can_run_from_danger():
    play = delve()
    play("north")
    play.force(pool="danger")("quickly search")
    play("flee")
    assert (play.state.room, play.state.danger, play.state.tally.fights) == ("a", None, 0)


def test_a_setback_comes_from_the_table_and_alters_the_world():
    play = delve()
    play.force(pool="setback")("ring gong")
    assert play.game.room.water == "flooded"
    assert all(member.hp == member.stats.max_hp - 1 for member in play.game.party)


def test_a_torch_lasts_six_moves_and_the_next_is_lit_unasked():
    play = delve()
    [first] = play.state.burning
    spare = play.events("lit")[0]["spare"]
    quietly(play, *["wait"] * 5)
    assert first in play.state.burning
    quietly(play, "wait")
    assert first not in play.state.burning and len(play.state.burning) == 1
    assert play.events("lit")[0]["spare"] == spare - 1


@pytest.mark.parametrize(("line", "moves"), [("wait 30 minutes", 3), ("wait half an hour", 3), ("wait for an hour", 6)])
def test_a_longer_wait_is_several_moves(line, moves):
    play = delve()
    quietly(play, line)
    assert play.state.moves == moves


def test_running_is_noisy():
    play = delve()
    quietly(play, "run north")
    assert play.state.room == "b" and play.events("pool_rolled", cause="noise")


def test_approaching_creatures_do_not_share_names_with_those_present():
    play = Play(CORRIDOR + '[creatures.pals]\nin = "a"\nkind = "goblin"\ncount = 2\nattitude = "friendly"', pool=True)
    play.force(pool="danger")("ring gong")
    assert len({actor.name for actor in play.state.actors.values() if not actor.ally}) == 4
