import pytest
from playing import ONE_ROOM, Play

from solo.model.beings import Character
from solo.rules import harm

ROOMS = ONE_ROOM + 'exits.north = "den"\n[rooms.den]\nlight = "bright"\n'
SPANS = [("2 moves", ["wait", "wait"]), ("scene", ["north"]), ("until rest", ["wait", "north", "rest"])]


def with_orb(effect):
    orb = f'[things.orb]\nin = "party"\npower = {{ quick = true, effects = {{ {effect} }} }}'
    play = Play(f"{ROOMS}[items.sack]\ncontainer = true\nopen = true\n{orb}")
    play("use orb")
    return play


def has(play, kind):
    return any(thing.kind == kind for thing in play.game.carried())


@pytest.mark.parametrize(("lasts", "lines"), SPANS)
def test_a_gift_goes_when_its_time_is_up(lasts, lines):
    play = with_orb(f'give = "candle", lasts = "{lasts}"')
    for line in lines:
        assert has(play, "candle")
        play(line)
    assert not has(play, "candle") and play.events("faded")


@pytest.mark.parametrize(("lasts", "lines"), SPANS)
def test_a_summoned_creature_goes_when_its_time_is_up(lasts, lines):
    play = with_orb(f'summon = "wolf", lasts = "{lasts}"')
    for line in lines:
        assert len(play.game.party) == 4
        play(line)
    assert len(play.game.party) == 3


def test_a_gift_with_no_span_is_kept():
    play = with_orb('give = "candle"')
    play("north", "rest")
    assert has(play, "candle")


def test_what_was_put_in_a_gift_outlasts_it():
    play = with_orb('give = "sack", lasts = "1 move"')
    play("put crowbar in sack")
    assert play.events("put")
    play("wait")
    assert has(play, "crowbar") and not has(play, "sack")


def test_a_foes_summons_of_one_round_gets_a_turn():
    witch = '[creatures.witch]\nin = "hall"\nattitude = "hostile"\nhp = 500\nmorale = 12\n'
    call = '[creatures.witch.powers.call]\nuses = 1\neffects = { summon = "ogre", lasts = "1 round" }'
    play = Play(ONE_ROOM + witch + call, party=[Character(hp=200)])
    play(*["wait"] * 8)
    assert "ogre" in [event["who"].kind for event in play.log if event["type"] in ("attack", "moved")]
    assert play.events("vanished", ever=True)


def test_what_a_summoned_creature_carries_outlasts_its_death():
    play = with_orb('summon = "wolf", lasts = "1 hour"')
    assert play("give the orb to the wolf").status == "done"
    harm.kill(play.game, play.game.party[-1])
    play.keep()("wait")
    assert play.game.holder_of("orb") == "hall"
