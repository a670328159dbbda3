"""A small region for the tests of the Wild and Recuperation."""

from playing import Play

QUIET = '["A crow goes over."]'


def vale(
    rows=("road road road road road road",), abbey=(5, 1), start="ford", weather=2, more="", wilds=QUIET, **options
):
    """The town of Ford in the north-west corner, and an abbey with a dungeon under it."""
    table = f"tables.wilds = {wilds}" if wilds else ""
    return Play(
        f"""
        start = "{start}"
        {table}
        [region]
        map = {list(rows)}
        weather = {weather}
        sites.abbey = {{ name = "Ruined Abbey", hex = {list(abbey)}, leads_to = "porch" }}
        [towns.ford]
        name = "Ford"
        hex = [1, 1]
        causes = ["the bridge fund", "the orphanage"]
        [rooms.porch]
        light = "bright"
        exits.north = "choir"
        [rooms.choir]
        light = "bright"
        {more}
        """,
        **options,
    )


def count(play, kind):
    return sum(thing.kind == kind for thing in play.game.carried())


def hold_weather(monkeypatch):
    monkeypatch.setattr("solo.gm.wild.rounds.shift_weather", lambda game: game.state.journey.weather)
