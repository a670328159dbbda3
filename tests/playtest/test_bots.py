import json
from fractions import Fraction

import pytest

from solo.gm import scope, step
from solo.gm.choices import choices
from solo.model.beings import Character
from solo.model.scenario import Scenario
from solo.play.session import Session
from solo.playtest.batches import play_all
from solo.playtest.bots import driver
from solo.playtest.bots.mind import Mind
from solo.playtest.bots.styles import STYLES
from solo.playtest.fights import fight_out, foes_from
from solo.playtest.report import report, share
from solo.playtest.runs import Runner, Trial
from solo.playtest.totals import Totals
from solo.playtest.trials import passwords
from solo.rules.world import World
from solo.scenario.generating import generate
from solo.scenario.reading import load, loads, shipped

SOUND = """
title = "Planted"
[rooms.gate]
entrance = true
exits.north = "hall"
[rooms.hall]
exits.north = { to = "vault", door = "iron door", key = "key" }
exits.east = { to = "cell", door = "panel", secret = 14 }
[rooms.cell]
[rooms.vault]
[things.key]
in = "cell"
[things.idol]
in = "vault"
value = 50
[tables]
encounters = [{ kind = "rat" }]
setbacks = ["Dust falls."]
[goals.idol]
text = "Bring out the idol."
when = "carrying idol and in gate"
ending = "victory"
"""


def playtest(toml, runs=40, **options):
    trial = Trial(loads(toml), **options)
    return report(trial, play_all(trial, 1, runs), 0)


@pytest.mark.parametrize("style", STYLES)
def test_bots_find_the_secret_the_key_and_the_way_home(style):
    assert playtest(SOUND, style=style).outcomes["victory"] == 40


def test_a_deadly_room_leads_the_findings():
    found = playtest(
        SOUND + '[creatures.doom]\nin = "vault"\nkind = "troll"\ncount = 3\nattitude = "hostile"', style="reckless"
    )
    assert found.outcomes["death"] > 35
    assert "100% of deaths are in the Vault" in found.findings[1] and "troll" in found.findings[1]


def test_unreachable_treasure_is_named():
    found = playtest(SOUND + '[rooms.attic]\n[things.crown]\nin = "attic"\nvalue = 500')
    assert found.unreached == {"rooms": ["attic"], "things": ["crown"], "triggers": []}
    assert "Nobody found the crown." in found.findings


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ('door = "iron door", key = "key"', "one_way = true", "dead end"),
        ('in = "cell"', 'in = "vault"', "sealed way"),
        ("carrying idol and", "carrying idol and blessed and", "unmet goal"),
    ],
)
def test_stuck_games_point_at_the_fault(old, new, kind):
    found = playtest(SOUND.replace(old, new))
    assert found.stuck == {kind: 40} and found.examples[0].seed == 1


def test_a_riddle_is_answered_only_from_a_walkthrough():
    toml = SOUND.replace('key = "key" }', 'locked = true, on = { words = "echo", success = { open = "hall.north" } } }')
    assert playtest(toml).stuck == {"riddle": 40}
    assert playtest(toml, passwords=passwords(loads(toml), ["say an echo"])).outcomes["victory"] == 40


def test_a_small_case_matches_its_exact_odds():
    """One roll at 15 with +3 decides the game: 9 faces of 20 win, and a 1 inspires too late to matter."""
    toml = """
    title = "One roll"
    pool = false
    [rooms.cell]
    light = "bright"
    [things.lever]
    in = "cell"
    fixed = true
    on = { do = "pull", roll = "strength at 15", success = { ending = "victory" }, failure = { ending = "death" } }
    """
    strong = Character(first_class="warrior", abilities={"strength": 3})
    wins = playtest(toml, 2000, party=(strong,)).shares["victory"]
    assert wins.low < 100 * Fraction(9, 20) < wins.high


def test_results_do_not_depend_on_the_number_of_jobs():
    trial = Trial(generate(3, rooms=8), age=6)
    assert play_all(trial, 5, 50, jobs=1) == play_all(trial, 5, 50, jobs=2)


def test_wilsons_interval():
    assert str(share(0, 10)) == "0.0% (0.0 to 27.8)" and str(share(81, 263)) == "30.8% (25.5 to 36.6)"


def trials():
    scenarios = [*map(load, shipped()), generate(1), generate(2, age=18), generate(3, level=4, age=6)]
    for index, scenario in enumerate(scenarios):
        known = frozenset(word for trigger in World(scenario).triggers for word in trigger.words)
        yield pytest.param(Trial(scenario, list(STYLES)[index % 3], passwords=known), id=scenario.title)


@pytest.mark.parametrize("trial", list(trials()))
@pytest.mark.parametrize("seed", [1, 2])
def test_a_bots_game_replays_identically_as_typed_text(trial, seed):
    played = Runner(trial).play(seed)[0].game.state
    session = Session.begin(trial.scenario, seed, strict=True)
    for line in Runner(trial).script(seed)[1]:
        assert session.submit(line).status in ("done", "asks"), line
    typed = session.game.state
    for name in ("ending", "room", "seconds", "rolls", "tension", "chance", "goals", "fired", "tally", "copper"):
        assert getattr(typed, name) == getattr(played, name), name
    assert all(typed.actors[id].hp == actor.hp for id, actor in played.actors.items())


def test_bots_aim_only_at_what_a_player_could_see():
    def watched(game, action):
        step.plan(game, action)
        visible = [*scope.in_scope(game), *scope.known_powers(game), *scope.known_rooms(game)]
        assert action.target is None or action.target in visible
        offered.append(any((each.verb, each.target) == (action.verb, action.target) for each in choices(game)))
        step.step(game, action)

    offered = []
    for seed in range(6):
        mind = Mind(STYLES["thorough"], seed)
        mind.game = step.begin(World(generate(seed)), seed, mind)
        driver.play(mind, watched)
    assert sum(offered) > 0.95 * len(offered)


def script(toml, seed=1, **options):
    mind, lines = Runner(Trial(loads(toml), **options)).script(seed)
    return mind.game.state.ending, lines


def test_a_lock_that_no_pick_will_turn_yields_to_a_spell():
    toml = SOUND.replace('key = "key"', "locked = 40")
    ending, lines = script(toml, party=(Character(first_class="wizard", level=5),))
    assert ending == "victory" and any("knock" in line for line in lines)


def test_a_caster_with_no_torch_makes_a_light():
    ending, lines = script(SOUND, party=(Character(first_class="wizard", level=2, gear=("staff",)),))
    assert ending == "victory" and "light" in lines[0]


@pytest.mark.parametrize("style", STYLES)
def test_a_party_in_the_dark_fetches_torches_and_looks_again(style):
    toml = SOUND.replace("entrance = true", 'entrance = true\nlight = "bright"')
    party = (Character(first_class="warrior", level=3, gear=("longsword",), silver=100),)
    assert playtest(toml, 20, style=style, party=party).outcomes["victory"] == 20


def test_bots_follow_directions_to_the_goal():
    forks = "".join(
        f'[rooms.r{n}]\nexits = {{ north = "r{n + 1}", east = "e{n}", west = "w{n}" }}\n[rooms.e{n}]\n[rooms.w{n}]\n'
        for n in range(5)
    )
    trial = Trial(
        loads(f"""
        title = "Forks"
        pool = false
        {forks}
        [rooms.r5]
        [things.chart]
        in = "r0"
        on = {{ do = "read", repeat = true, instead = true, success = {{ detect = "goal" }} }}
        [goals.end]
        when = "in r5"
        ending = "victory"
        """)
    )
    assert set(play_all(trial, 1, 10).rooms) == {f"r{n}" for n in range(6)}


def test_a_game_does_not_depend_on_those_played_before_it():
    trial = Trial(generate(4), age=18)
    assert play_all(trial, 1, 12) == sum_of(play_all(trial, seed, 1) for seed in range(1, 13))


def sum_of(parts):
    totals = Totals()
    for part in parts:
        totals.add(part)
    return totals


def test_the_number_of_foes_can_be_rolled_for_each_fight():
    def wins(foes):
        return fight_out(Scenario(), foes_from(Scenario(), [foes]), (), 1, 60).wins

    assert wins("12 goblins") < wins("1d12 goblins") < wins("1 goblin")


@pytest.mark.parametrize("when", ["turns at least 3", "turns is 11"])
def test_a_bot_that_has_nothing_else_to_do_keeps_a_counter_going(solo, tmp_path, when):
    wheel = 'things.wheel = { in = "a", fixed = true, on = { do = "turn", repeat = true, success.add.turns = 1 } }'
    goal = f'goals.g = {{ when = "{when}", ending = "victory" }}'
    (file := tmp_path / "wheel.toml").write_text(f'title = "W"\npool = false\nrooms.a = {{}}\n{wheel}\n{goal}')
    assert json.loads(solo("playtest", str(file), "--runs", "3", "--json").stdout)["outcomes"]["victory"] == 3
