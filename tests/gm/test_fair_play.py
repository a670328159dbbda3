"""Harm that must be chosen, benefits that must be paid for, and answers that must agree."""

import pytest
from playing import Play
from scenes import alone, dummy, hall, hero

from solo.rules import harm

SUMP = hall('exits.north = "far"', beyond='water = "submerged"\nlight = "bright"')
CASKET = hall() + '[things.casket]\nin = "hall"\ncontainer = true\n[traps.needle]\non = "casket"\nhidden = 20\n'


def test_a_round_of_fighting_that_would_drown_somebody_is_warned_of():
    play = Play(SUMP + dummy(**{"in": '"far"'}), party=[hero(), hero("Wat")])
    play("north", "yes", "defend")
    assert play.events("warning", how="drown") and all(member.life == "up" for member in play.game.party)


def test_nothing_wanders_in_under_water_and_nobody_waits_there():
    play = alone(SUMP, hero(constitution=5), pool=True).force(pool="encounter")
    play.state.pool = 5
    play.keep()("north", "yes")
    assert play.events("passed_by") and play("wait an hour").status == "refused"


def test_a_rooms_trap_catches_whoever_did_the_task():
    play = Play(hall('exits.north = { to = "far", locked = 12 }') + '[traps.pit]\nin = "hall"\n')
    play("pick the lock")
    assert [event["who"].name for event in play.events("trap", how="sprung")] == ["Jory"]


@pytest.mark.parametrize(("d20", "sprung"), [(20, False), (2, True)])
def test_a_casket_is_looked_over_before_it_is_opened(d20, sprung):
    play = alone(CASKET).force(d20)
    play("search the casket")
    assert bool(play.events("trap", how="sprung")) == sprung == ("casket" in play.state.opened)


def test_a_creature_in_the_dark_cannot_be_examined():
    play = alone(hall('light = "dark"') + dummy(attitude='"neutral"', text='"All ears."'))
    assert play("examine the dummy").status == "refused"


def test_calling_on_the_dead_is_no_lure():
    play = alone(hall() + dummy(attitude='"wary"'))
    assert "at 15" in play("I call upon the spirits of the dead").text


def test_a_second_action_is_not_kept_past_the_camp():
    play = alone(hall("entrance = true"), pool=True)
    play.game.hero.inspired = True
    play.keep()("invoke for a second action", "leave the dungeon", "go in")
    assert not play.events("second_action", ever=True) and not play.state.free_tasks


def test_to_flee_danger_at_a_dead_end_entrance_is_to_leave():
    play = alone(hall("entrance = true"), pool=True).force(pool="danger")
    play("quickly search")
    assert play.state.danger
    play("flee")
    assert play.game.mode == "recuperation"


GUARDED_GATE = hall("entrance = true", 'exits.north = "far"') + dummy()


@pytest.mark.parametrize("line", ["flee outside", "run for the exit", "leave the dungeon", "flee the dungeon"])
def test_a_fight_at_an_entrance_can_be_fled_into_the_open(line):
    play = alone(GUARDED_GATE)
    assert play.state.fight
    play(line)
    assert play.game.mode == "recuperation" and "far" not in play.state.visited


@pytest.mark.parametrize(("line", "room"), [("flee", "camp"), ("flee north", "far")])
def test_a_party_that_has_just_come_in_flees_back_out_unless_told_otherwise(line, room):
    play = alone(GUARDED_GATE)
    play("flee outside", "go in")
    assert play.state.fight
    play(line)
    assert play.game.room.name.lower() == room


def test_a_party_that_is_shut_in_flees_onward():
    ways = 'exits.south = { to = "ford", when = "not shut" }', 'exits.north = "far"'
    gate = hall("entrance = true", *ways, 'on = { at = "entry", success = { set = "shut" } }')
    play = alone(f'start = "ford"\n{gate}[towns.ford]\n{dummy()}')
    play("north", "flee")
    assert play.state.room == "far"


def test_to_flee_a_fight_at_a_dead_end_entrance_is_to_leave():
    play = alone(hall("entrance = true") + dummy())
    play("flee")
    assert play.game.mode == "recuperation"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("is it raining?", "is it not raining?", False),
        ("is it not raining?", "is it raining?", False),
        ("is the miller dead?", "is the miller alive?", False),
        ("is the miller dead?", "is the miller not alive?", True),
    ],
)
def test_the_oracle_agrees_with_itself(first, second, same, seed):
    play = Play(seed=seed)
    [said] = play(first).events[:1]
    [again] = play(second).events[:1]
    assert again["how"] == "again"
    assert (said["result"].startswith("yes") == again["answer"].startswith("Yes")) == same


@pytest.mark.parametrize("question", ["is the crypt empty?", "is there a trapdoor?", "is there a dragon?"])
def test_the_dice_do_not_settle_what_is_the_writers_to_say(question):
    play = Play()
    play(f"very likely: {question}")
    assert not play.events("oracle", how="rolled")


def test_the_old_mayor_is_not_the_opposite_of_the_new():
    play = Play()
    play("is the old mayor a crook?", "is the new mayor a crook?")
    assert play.events("oracle", how="rolled")


def test_a_figure_of_speech_gives_nothing_away():
    toml = hall() + '[things.deed]\nin = "party"\n'
    play = alone(toml + dummy('on = { do = "give", with = "deed", success = "Sold." }', attitude='"neutral"'))
    assert "Sold." not in play("give the dummy a piece of my mind").text


def test_a_potion_that_is_given_to_the_dying_is_given_to_drink():
    play = Play(
        hall() + dummy() + '[things.cure]\nin = "party"\nkind = "healing-potion"\n', party=[hero(), hero("Wat")]
    )
    harm.hurt(play.game, play.game.party[1], 500, "fire", "a test")
    play.keep()("give Wat the healing potion")
    assert play.events("healed")


def test_stepping_over_a_clue_is_looking_in_the_right_place():
    trap = '[traps.pit]\nin = "hall"\nhidden = 15\nclue = "One tile is cleaner than the rest."\n'
    play = alone(hall('exits.north = "far"') + trap).force(10)
    play("step over the clean tile and go north")
    assert play.state.room == "far" and not play.events("trap", how="sprung")


def test_a_fact_answers_its_opposite():
    assert Play(hall() + '[facts]\n"the king is dead" = true')("is the king alive?").text.startswith("No")


def test_each_side_of_an_exit_keeps_its_own_condition():
    beyond = 'exits.south = { to = "hall", when = "paid", otherwise = "Pay first." }'
    play = alone(hall('exits.north = { to = "far", when = "not paid" }', beyond=beyond))
    assert play("north").status == "done" and play("south").text == "Pay first."


def test_a_thing_that_is_given_away_is_not_given_a_tool():
    jar = '[things.jar]\nin = "party"\non = { do = "give", with = "boat", instead = true, success = "A wave." }\n'
    play = alone(hall() + jar + '[things.boat]\nin = "party"\n' + dummy(attitude='"neutral"', speaks="true"))
    assert "A wave" not in play("give the jar").text


def test_what_can_be_pulled_can_be_pulled_out():
    play = alone(hall() + dummy('on = { do = "pull", success = "It folds." }', aka='"hose"', attitude='"wary"'))
    assert "It folds." in play("pull out the hose").text


def test_the_excuse_is_that_of_the_trigger_whose_tool_was_used():
    things = '[things.cup]\nin = "party"\n[things.hat]\nin = "party"\n'
    gifts = ", ".join(
        f'{{ do = "give", with = "{id}", when = "ready", otherwise = "No {id}." }}' for id in ("cup", "hat")
    )
    play = alone(hall() + things + dummy(f"on = [{gifts}]", attitude='"neutral"'))
    assert play("give the hat to the dummy").text == "No hat."
