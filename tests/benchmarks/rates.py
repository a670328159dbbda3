"""How much the engine does in a second, beside its peers."""

import os
import random
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from itertools import count, islice
from time import perf_counter
from unittest.mock import patch

from solo.cli.playing import play
from solo.model.scenario import Scenario
from solo.play.session import Session
from solo.playtest.batches import play_all
from solo.playtest.fights import fight_out, foes_from
from solo.playtest.runs import Runner, Trial
from solo.playtest.trials import party_for
from solo.scenario.generating import generate
from solo.scenario.reading import load, shipped

from .measuring import has_peer, interleaved, peer_rate, table, textworld_game


def _rate(work):
    began = perf_counter()
    return work() / (perf_counter() - began)


def _compare(options, unit, ours, peers):
    for work in ours.values():
        work()  # to warm up, as the peers do
    rates = interleaved({name: partial(_rate, work) for name, work in ours.items()} | peers, options.repeats)
    rows = [[name, f"{rate:,.0f}", *(f"{rate / rates[peer]:.2f}" for peer in peers)] for name, rate in rates.items()]
    table(["", f"{unit} a second", *(f"× {peer}" for peer in peers)], rows)


def _scenarios():
    return {"generated, 20 rooms": generate(1, 20), **{name: load(name) for name in shipped()}}


def _submitted(session, lines):
    return [session.submit(line).text for line in lines]


def _piped(session, lines, as_json=False):
    with patch("sys.stdin", StringIO("\n".join(lines))), open(os.devnull, "w") as sink, redirect_stdout(sink):
        play(session, for_a_script=as_json)


def _in_sentences(session, lines, sentence):
    return [session.submit(line if session.question else sentence.format(line)).text for line in lines]


WAYS_OF_TYPING = {
    "Session.submit": _submitted,
    "a pipe": _piped,
    "a pipe, --json": partial(_piped, as_json=True),
    "short sentences": partial(_in_sentences, sentence="I'll {}."),
    "long sentences": partial(_in_sentences, sentence="ok, let's try to {}."),
}


def _as_a_bot_plays(scenario, seed):
    return Runner(Trial(scenario)).script(seed)[1]


def _at_random(scenario, seed):
    """As TextWorld's scripts are made."""
    session, dice, lines = Session.begin(scenario, seed), random.Random(seed), []
    while len(lines) < 100 and not session.game.state.ending:
        lines.append(dice.choice(session.choices()))
        session.submit(lines[-1])
    return lines


def _blindly(scenario, seed):
    """With no regard to where the party is, as `adventure` is played. Most of these are refused."""
    dice, nouns = random.Random(seed), [thing.name or id for id, thing in scenario.things.items()]
    kinds = (
        ["north", "south", "east", "west", "up", "down"],
        ["look", "inventory", "search", "listen", "wait"],
        [f"{verb} {noun}" for verb in ("take", "examine", "open", "drop", "push") for noun in nouns],
    )
    return [dice.choice(dice.choice(kinds)) for _ in range(100)]


def typed_commands(options):
    """Typed commands, with no terminal and no save"""
    seeds = count()

    def rate(scenario, script, typing):
        """Of games that no earlier round has typed."""
        scripts = {seed: script(scenario, seed) for seed in islice(seeds, 20)}
        began = perf_counter()
        for seed, lines in scripts.items():
            typing(Session.begin(scenario, seed, strict=True), lines)
        return sum(map(len, scripts.values())) / (perf_counter() - began)

    games = {
        f"{name}, {how}": (scenario, script)
        for how, script in (("by a bot", _as_a_bot_plays), ("at random", _at_random), ("blindly", _blindly))
        for name, scenario in _scenarios().items()
    }
    ours = {(name, way): partial(rate, *games[name], WAYS_OF_TYPING[way]) for name in games for way in WAYS_OF_TYPING}
    interleaved(ours, 1)  # to warm up, as the peer does
    peers = {}
    if has_peer(options, "textworld"):
        peers["TextWorld"] = partial(peer_rate, options, "textworld", textworld_game(options))
        peers["TextWorld, listing its choices"] = partial(peers["TextWorld"], "listing")
    rates = interleaved(ours | peers, options.repeats)

    def cell(rate):
        return f"{rate:,.0f} ({rate / rates['TextWorld']:.1f} ×)" if peers else f"{rate:,.0f}"

    rows = [[name, *(cell(rates[name, way]) for way in WAYS_OF_TYPING)] for name in games]
    rows += [[peer, f"{rates[peer]:,.0f}"] for peer in peers]
    table(["Commands a second", *WAYS_OF_TYPING], rows)


def _steps(scenario, runs, jobs=1):
    return play_all(Trial(scenario), 0, runs, jobs).steps


def bot_steps(options):
    """Bots, on one core"""
    ours = {name: partial(_steps, scenario, 500) for name, scenario in _scenarios().items()}
    present = [name for name in ("textworld_express", "adventure") if has_peer(options, name)]
    _compare(options, "Steps", ours, {name: partial(peer_rate, options, name) for name in present})


def fights(options):
    """Four against four"""
    scenario = Scenario()
    party = party_for(scenario, size=4)

    def fight(foes):
        return fight_out(scenario, foes_from(scenario, [foes]), party, 0, 1000).runs

    _compare(options, "Fights", {foes: partial(fight, foes) for foes in ("4 goblins", "4 orcs")}, {})


def cores(options):
    """Two cores against one"""
    scenario = generate(1, 20)
    measures = {jobs: partial(_rate, partial(_steps, scenario, 1000, jobs)) for jobs in (1, 2)}
    rates = interleaved(measures, options.repeats)
    rows = [[str(jobs), f"{rate:,.0f}", f"{rate / rates[1]:.2f}"] for jobs, rate in rates.items()]
    table(["Jobs", "Steps a second", "× one job"], rows)
