"""What "it", "again" and a foe's name mean once things have moved on."""

import pytest
from gm.parlour import PARLOUR
from playing import Play
from scenes import alone, dummy, hall

from solo.rules import harm

BOOK = '[things.book]\nin = "yard"\nwriting = "Chapter one."\n[things.cup]\nin = "yard"\n'


@pytest.mark.parametrize("taking", ["take the book and the cup", "take the cup and the book"])
def test_what_is_read_is_what_has_writing(taking):
    assert Play(PARLOUR + BOOK)(taking, "read it").text == "Chapter one."


def test_a_find_is_still_it_in_the_next_room():
    play = Play(PARLOUR + BOOK)
    play("take the book and go north", "show it to Mag")
    assert play.events("gift")[0]["thing"].id == "book"


@pytest.fixture
def fight():
    return alone(hall() + dummy(count=3))


def fell_the_first(fight):
    harm.hurt(fight.game, fight.game.foes[0], 5000, "", "a test")
    return fight.keep()


def test_again_turns_to_the_next_foe_when_the_last_has_fallen(fight):
    fight("attack the scarred dummy")
    assert fell_the_first(fight)("again").status == "done"
    assert fight.events("attack")[0]["target"].name == "gaunt dummy"


def test_the_dead_can_still_be_named(fight):
    assert "is dead" in fell_the_first(fight)("examine the scarred dummy").text


@pytest.mark.parametrize(
    "line", ["attack the dummy that hit me", "hit the one who hit me", "kill the dummy who stabbed Ash"]
)
def test_a_foe_is_known_by_whom_it_hit(fight, line):
    fight("wait", "wait")
    last = fight.events("attack", ever=True)[-1]["who"]
    assert last.id != fight.game.foes[0].id
    fight(line)
    assert fight.events("attack")[0]["target"].id == last.id


@pytest.mark.parametrize(("count", "named"), [("1d1", "A lone Mudlark"), ("1", "Mudlark")])
def test_one_of_a_sort_has_an_article_and_a_proper_name_has_none(count, named):
    table = f'[tables]\nencounters = [{{ kind = "bandit", name = "Mudlark", count = "{count}" }}]'
    play = Play(PARLOUR + table, pool=True)
    assert f"\n{named} is coming" in play.force(pool="danger")("wait an hour").text


def test_an_answer_that_fits_neither_is_asked_for_again():
    play = Play(PARLOUR + '[things.iron-key]\nin = "yard"\n[things.brass-key]\nin = "yard"')
    assert play("take the key", "the shiny one").status == "asks"
    assert "brass key" in play("the second").text and play.turn.status == "done"


def test_a_thing_that_is_exclaimed_at_is_looked_at_and_becomes_it():
    assert Play(PARLOUR + BOOK)("ooh, a book. I'll have that").events[-1]["thing"].id == "book"


def test_a_real_word_that_is_no_verb_is_neither_corrected_nor_played_out():
    turn = Play(PARLOUR + BOOK)("tale the book")
    assert turn.status == "unclear" and "take the book" in turn.text


def test_in_a_fight_it_is_the_foe_and_not_ones_own_gear():
    play = Play(hall() + dummy())
    play("pour my waterskin on the dummy", "hack at it")
    assert play.events("attack")[0]["who"] is play.game.hero
