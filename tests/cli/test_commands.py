"""Commands to the program, which work the same in every interface."""

import pytest
from playing import Play, kept_state

from solo import content
from solo.cli.completion import completions
from solo.cli.status_bar import fitted, status_items
from solo.language.reading import read
from solo.narration.maps.explored import spoken_map
from solo.play import program
from solo.play.program.gauges import noise_risk
from solo.scenario.reading import load


@pytest.fixture
def play(mill):
    return Play(load(mill))


@pytest.mark.parametrize("verb", sorted(set(program.COMMANDS) - {"note", "control", "dice"}))
def test_a_command_answers_and_changes_nothing(play, verb):
    play("north")
    before = kept_state(play.session)
    turn = play(verb)
    assert turn.status == "done" and turn.text
    assert kept_state(play.session) == before
    assert "brandy" not in turn.text and "mugglers" not in turn.text


def test_help_finds_a_topic_by_any_of_its_words(play):
    assert play("help pool").text.startswith("Pool:")
    assert play("help with fighting").text.startswith("Combat:")
    assert play("help with zebras").text.startswith("Basics:")


def test_every_example_in_the_help_is_understood(play):
    for topic in content.data("help").values():
        for line, _ in topic["examples"]:
            verbs = [declaration.verb for declaration in read(play.game, line)]
            assert verbs and all(verbs), line
            assert ("improvise" in verbs) == (line == "I call on the spirits of the dead"), line


@pytest.mark.parametrize(("pool", "chance"), [(0, 0), (1, 1 / 9), (5, (240 + 160 + 73) / 729)])
def test_the_risk_shown_is_that_of_two_or_more_low_dice(play, pool, chance):
    play.state.pool = pool
    assert noise_risk(play.game) == pytest.approx(chance)


def test_completion_offers_what_is_in_view_and_nothing_else(play):
    assert not list(completions(play.session, "kick the br"))
    play("north")
    assert list(completions(play.session, "kick the br")) == [("brass bell", 2)]
    assert list(completions(play.session, "go to y")) == [("Yard", 1)]
    assert not list(completions(play.session, "go to smug"))


@pytest.mark.parametrize("width", [40, 60, 80, 140])
def test_the_status_bar_fits_and_drops_nothing(play, width):
    play("north")
    play.state.stressed = True
    bar = "".join(text for _, text in fitted(*status_items(play.game), width))
    assert max(map(len, bar.splitlines())) < width
    assert all(word in bar for word in ("Stressed", "torch", *(member.name for member in play.game.party)))


def test_undo_takes_back_the_story_but_not_a_note(play):
    journal = play("north", "note mind the bell", "undo", "journal").text
    assert "mind the bell" in journal and "Grinding Floor" not in journal


def test_why_gives_the_roll_and_the_rule_behind_it(play):
    rolled = next(line.text for line in play("north", "carefully search").lines if line.style == "roll")
    explained = play("why").text
    assert rolled in explained and "better of two" in explained and "worse of two" not in explained


def test_in_the_wild_the_map_and_bar_show_the_country_that_is_known():
    play = Play("""
    start = "ford"
    rooms.cave = {}
    towns.ford.hex = [1, 1]
    [region]
    map = ["road road road road desert"]
    sites.tor = { hex = [3, 1], leads_to = "cave" }
    sites.barrow = { hex = [2, 1], hidden = true }
    """)
    drawn = play("map").text
    assert "Ford" in drawn and "Tor" in drawn and "Barrow" not in drawn and "desert" not in drawn
    assert spoken_map(play.game)[1:] == ["Ford: here.", "Tor: 6 miles east."]
    play("go east")
    assert "food" in "".join(text for _, text in fitted(*status_items(play.game), 80))
