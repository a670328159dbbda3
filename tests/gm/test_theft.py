import pytest
from playing import ONE_ROOM, Play


def market(attitude="neutral", purse=""):
    mag = f'[creatures.mag]\nin = "hall"\nname = "Mag"\nattitude = "{attitude}"\nabilities.wisdom = 2\n'
    return Play(f'{ONE_ROOM}{mag}[things.purse]\nin = "mag"\n{purse}')


def has_purse(play):
    return any(thing.id == "purse" for thing in play.game.carried())


@pytest.mark.parametrize("line", ["steal the purse", "pickpocket Mag", "pick her pocket", "lift the purse"])
def test_a_pocket_is_picked_on_a_roll_against_wisdom(line):
    play = market().force(d20=20)
    assert "Dexterity at 16" in play(line).text and not has_purse(play)
    play("yes")
    assert has_purse(play) and play.state.moves == 1 and play.state.actors["mag"].attitude == "neutral"


@pytest.mark.parametrize(("before", "after"), [("friendly", "wary"), ("neutral", "wary"), ("wary", "hostile")])
def test_a_thief_who_is_caught_is_trusted_no_more(before, after):
    play = market(before).force(d20=2)
    play("steal the purse", "yes")
    assert not has_purse(play) and play.events("attitude", how=after)


def test_there_is_no_second_try():
    assert market().force(d20=2)("steal the purse", "yes", "steal the purse").events[0]["how"] == "on_guard"


@pytest.mark.parametrize(
    ("line", "purse"),
    [("take the purse", ""), ("steal the purse", "fixed = true"), ("steal the purse", 'on = { do = "take" }')],
)
def test_what_is_not_for_stealing(line, purse):
    assert market(purse=purse)(line).status == "refused"


def test_a_writer_who_answers_stealing_has_the_last_word():
    assert market(purse='[[creatures.mag.on]]\ndo = "pickpocket"')("steal the purse").status == "refused"
