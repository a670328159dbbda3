"""A command that is taken at its word must come to just what a close reading of it would."""

import random

import pytest
from hardening.promises import comparable
from playing import ONE_ROOM, Play

from solo import content
from solo.dice.stream import Stream
from solo.gm import scope, step
from solo.language import plain
from solo.language.lexicon import word_class
from solo.language.reading import read, read_closely
from solo.model.events import Absent
from solo.narration.prose import narrate
from solo.play import declaring
from solo.play.session import Session
from solo.playtest.runs import Runner, Trial
from solo.scenario.generating import generate
from solo.scenario.reading import load, shipped

SENTENCES = ("I {}", "I'll {}.", "we {}.", "We'll {}", "let's {}", "Ok, let's {}.", "okay, {}", "{}.")


def scenario_called(name):
    return load(name) if name in shipped() else generate(int(name), 12)


def outcome(session, reading, line):
    game = step.restore(session.game.world, session.state_at(-1), Absent())
    status = declaring.play(game, reading(game, line), lambda _: False)
    game.state.referents.pop("did", None)  # "use" or "cast", as it was typed
    return status, [each.text for each in narrate(game.events, Stream(0))], comparable(game.state)


def some_lines(game, dice):
    names = [each.name for each in (*scope.in_scope(game), *scope.known_powers(game)[:5])]
    verbs = sorted(word_class("plain") - {"go"} | game.world.deed_verbs | {"x"})
    for _ in range(25):
        verb, one, other = dice.choice(verbs), dice.choice(names), dice.choice(names)
        link = dice.choice(("with", "on", "to", "in"))
        yield from (f"{verb} {one}", f"{verb} the {one}", f"{verb} second {one}", f"{verb} {one} {link} {other}")
    for name in names:
        yield from (f"examine {name.split()[-1]}", f"look at the {name.split()[-1]}", f"look at {name}")
    yield from (*content.data("lexicon/stock"), *"nsewud", "go in", "go northeast", "go up", "go west")


@pytest.mark.parametrize("name", [*shipped(), "3", "4"])
def test_a_plain_command_does_what_its_close_reading_does(name):
    scenario, dice, compared = scenario_called(name), random.Random(name), 0
    session = Session.begin(scenario, 2, strict=True)
    for played in Runner(Trial(scenario)).script(2)[1][:160]:
        if not session.question:
            others = [*some_lines(session.game, dice), *session.choices()] if dice.random() < 0.1 else []
            for line in (played, *others, *(dice.choice(SENTENCES).format(each) for each in (played, *others[::3]))):
                if any(isinstance(each, plain.Plain) for each in plain.read(session.game, line)):
                    assert outcome(session, plain.read, line) == outcome(session, read_closely, line), line
                    compared += 1
        session.submit(played)
    assert compared > 100


@pytest.mark.parametrize("name", [*shipped(), "5"])
def test_nearly_all_of_the_games_own_wordings_are_plain(name):
    scenario, verdicts = scenario_called(name), []
    session = Session.begin(scenario, 3, strict=True)
    for line in Runner(Trial(scenario)).script(3)[1]:
        if not session.question:
            verdicts.append(bool(plain.read(session.game, line)))
        session.submit(line)
    assert sum(verdicts) > 0.9 * len(verdicts)


def test_a_way_whose_name_sounds_like_a_pastime_is_gone_through():
    play = Play(f'{ONE_ROOM}exits.up = {{ to = "loft", name = "winding stair" }}\n[rooms.loft]\nlight = "bright"')
    play("go winding stair")
    assert play.state.room == "loft"


@pytest.mark.parametrize("verb", ["go up", "level up", "map"])
def test_a_writers_verb_is_read_closely_though_it_is_also_a_plain_command(verb):
    room = f'{ONE_ROOM}exits.up = "loft"\non = {{ do = "{verb}", success = "A bell rings." }}\n[rooms.loft]'
    assert plain.read(Play(room).game, verb) == []


def test_a_password_is_still_heard_when_it_is_a_plain_command():
    play = Play(f'{ONE_ROOM}on = {{ words = "rest", success = "The wall sighs." }}')
    assert "The wall sighs." in play("rest").text


def test_a_name_with_no_words_in_it_is_no_fault():
    play = Play(f'{ONE_ROOM}[things.mark]\nin = "hall"\nname = "???"')
    assert play("take ???").status in ("done", "asks", "refused", "unclear")
    assert not play.events("refused", how="fault")


def test_no_shipped_exploit_is_named_like_a_plain_verb():
    """Plain commands give way only to spells."""
    exploits = {each.name or id for calling in content.CLASSES.values() for id, each in calling.exploits.items()}
    assert exploits.isdisjoint(word_class("plain") | content.data("lexicon/stock").keys())


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("name", ["honest-pound", "missing-river"])
def test_a_stock_line_in_a_sentence_is_never_in_doubt(name, sentence):
    session = Session.begin(load(name), 1, strict=True)
    for line in content.data("lexicon/stock").keys() - {"l"}:
        closely = outcome(session, read_closely, sentence.format(line))
        assert closely[:2] == outcome(session, read_closely, line)[:2], line
        assert closely == outcome(session, read, sentence.format(line)), line
