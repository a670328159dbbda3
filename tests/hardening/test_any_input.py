import pytest
from hardening import monkey, promises
from playing import ONE_ROOM, Play

from solo.gm import scope
from solo.gm.verbs.passing_time import Wait
from solo.model.events import Refusal
from solo.play.session import Session
from solo.scenario.generating import generate


@pytest.mark.parametrize("seed", range(16))
def test_random_lines_break_no_promise(seed):
    monkey.Monkey(monkey.new_game(seed), seed).play(80)


@pytest.mark.parametrize("junk", monkey.JUNK, ids=lambda junk: ascii(junk)[:20])
def test_junk_breaks_no_promise_alone_or_after_a_verb(junk):
    session = Play().session
    for verb in ("", "take", "go", "roll", "say", "note", "help", "give 5 gold to", "is it", "wait", "cast", "sheet"):
        promises.submit(session, f"{verb} {junk}")


def _copies_a_thing(game):
    game.state.inside[game.state.room] = list(game.ids_in(game.hero.id))


def _loses_a_thing(game):
    game.state.inside[game.hero.id] = []


def _slips_in_a_die(game):
    game.state.pool += 1


def _charges_for_a_refusal(game):
    game.state.rolls.die(20)
    raise Refusal("game_over")


def _tells_a_secret(game):
    game.emit("room", name=game.room.notes)


@pytest.mark.parametrize(
    ("fault", "promise"),
    [
        (_copies_a_thing, "duplicated"),
        (_loses_a_thing, "lost"),
        (_slips_in_a_die, "adds a die"),
        (_charges_for_a_refusal, "costs nothing"),
        (_tells_a_secret, "leaks"),
    ],
)
def test_the_checks_notice_a_planted_fault(monkeypatch, fault, promise):
    session = Session.begin(promises.with_secrets(generate(1, 2)), 1, 0, strict=True)
    assert not scope.creatures_here(session.game)
    monkeypatch.setattr(Wait, "resolve", lambda self, game, action: fault(game))
    with pytest.raises(promises.Broken, match=promise):
        promises.submit(session, "I wait")


@pytest.mark.parametrize("wordings", monkey.verbs(), ids=lambda wordings: wordings[0])
def test_a_verb_with_a_trigger_of_its_own_needs_nothing_but_its_thing(wordings):
    verb = wordings[0].split()[0]
    pan = f'[things.pan]\nin = "hall"\nsurface = true\non = {{ do = "{verb}", success = "Clang." }}'
    session = Play(ONE_ROOM + pan).session
    for word in [each for each in wordings if each.isalpha()][:6]:
        promises.submit(session, f"{word} pan")
