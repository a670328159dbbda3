"""What is said and asked on the road is taken as a traveller would mean it."""

import pytest
from playing import Play
from wild.lands import vale

from solo.model.beings import Character
from solo.model.terms import HOUR

WOLF = '[creatures.wolf]\nin = "abbey"\nkind = "wolf"\nattitude = "hostile"\nhp = 200'


def on_the_road(**options):
    party = [Character(name="Ash", gear=("rations", "waterskin")), Character(name="Bea", first_class="ranger")]
    return vale(start="abbey", party=party, **options).force(pool="nothing")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("is it night?", "morning of day 1"),
        ("how long until dark?", "16 hours of light"),
        ("how long to Ford?", "8 hours of marching"),
        ("how long will it take to get there?", "Ford, 8 hours"),
        ("which way is Ford?", "to the west"),
        ("is the road safe?", "2 times in 6"),
        ("is there anything to hunt?", "'hunt' is at"),
        ("is there any shelter nearby?", "need a tent"),
        ("what's the terrain like?", "This is road"),
        ("who is on watch?", "Nobody is on watch"),
        ("how big is this place?", "not paced it out"),
    ],
)
def test_the_country_answers_for_itself(line, answer):
    play = on_the_road()
    assert answer in " ".join(play(line).text.split())
    assert not play.events("oracle") and play.state.seconds == 0


@pytest.mark.parametrize(("hours", "answer"), [(8, "afternoon of day 1"), (20, "4 hours to dawn"), (24, "of day 2")])
def test_the_time_of_day_follows_the_clock_even_underground(hours, answer):
    play = on_the_road()
    play("go in")
    play.state.seconds = hours * HOUR
    assert answer in play.keep()("is it night?").text


def test_a_writers_fact_comes_before_the_clock():
    play = on_the_road(more='[facts]\n"It is night" = true')
    assert play("is it night?").text.strip() == "Yes."


@pytest.mark.parametrize(
    ("line", "minutes"),
    [
        ("wait ten minutes", 10),
        ("take a short break", 10),
        ("rest for an hour", 60),
        ("sleep for six hours", 480),
        ("wait for the storm to break", 480),
        ("take shelter", 480),
    ],
)
def test_a_short_halt_is_not_a_camp(line, minutes):
    play = on_the_road()
    play(line)
    assert (play.state.seconds, play.state.room) == (minutes * 60, "abbey")


def test_the_watch_is_set_before_anybody_sleeps():
    play = on_the_road()
    play("we make camp, and Bea takes first watch")
    assert [event["type"] for event in play.turn.events[:2]] == ["duty", "camped"]
    assert "Bea is keeping watch" in play("who is on watch?").text


def test_whoever_says_i_keeps_the_watch():
    assert "Ash keeps watch" in on_the_road()("I'll keep watch").text


@pytest.mark.parametrize("start", ["ford", "abbey"])
@pytest.mark.parametrize("line", ["ok let's set off upstream", "carry on inland", "break camp"])
def test_a_vague_heading_gets_the_known_places(line, start):
    play = vale(start=start)
    play(line)
    assert play.events("refused", how="where_to") and play.state.room == start


def test_taking_the_road_does_not_lead_underground():
    play = on_the_road()
    play("take the road west")
    assert play.events("travelled", direction="west")


@pytest.mark.parametrize("line", ["gather firewood", "look for kindling"])
def test_firewood_is_not_food(line):
    play = on_the_road()
    assert "firewood" in play(line).text
    assert not play.state.journey.acted


def test_finding_water_is_not_a_look_at_the_waterskin():
    play = on_the_road()
    play("find water")
    assert play.turn.events[0]["type"] == "roll"


def test_eating_something_needs_no_menu():
    assert "eats the ration" in on_the_road()("eat something").text


def test_a_heading_in_a_fight_under_the_sky_is_flight():
    assert "to get away" in on_the_road(more=WOLF)("head west").text


@pytest.mark.parametrize("line", ["level up", "hire a guide", "gather rumours"])
def test_town_business_says_where_it_is_done(line):
    assert "in a town" in on_the_road()(line).text
    assert "in a town" in Play()(line).text
