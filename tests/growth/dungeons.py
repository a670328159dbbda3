"""Small dungeons with pinned growth levels, and a way to check a rate."""

from functools import cache
from math import sqrt

from playing import Play

from solo.growth.ageing import age
from solo.scenario.reading import loads

PEACEFUL = '[tables]\nencounters = [{ kind = "skeleton" }]\n'


def corridor(length, way="", room=""):
    """Rooms r0 to rN in a line running north from a lit entrance. `way` and `room` add keys to each."""
    rooms = [f'[rooms.r{n}]\nname = "Room {n}"\n{room if n else "entrance = true"}\n' for n in range(length)]
    exits = [f'exits.north = {{ to = "r{n + 1}"{way and ", "}{way} }}\n' for n in range(length - 1)]
    return "".join(text + exit for text, exit in zip(rooms, [*exits, ""], strict=True))


@cache
def written(toml, pool=False, **growth):
    pins = "".join(f"{key} = {str(value).lower()}\n" for key, value in growth.items())
    return loads(f'title = "Test"\npool = {str(pool).lower()}\n{toml}\n[growth]\n{pins}')


def aged(toml, seed=1, **growth):
    return age(written(toml, **growth), seed).scenario


def playing(toml, seed=1, party=(), pool=False, **growth):
    return Play(written(toml, pool, **growth), seed, party)


def assert_rate(outcomes, expected):
    """Within 3.5 standard errors, so that a neighbouring level's figure fails. The seeds are fixed."""
    outcomes = list(outcomes)
    rate = sum(map(bool, outcomes)) / len(outcomes)
    margin = 3.5 * sqrt(expected * (1 - expected) / len(outcomes))
    assert margin < 0.085, "too few trials to tell one level from the next"
    assert abs(rate - expected) <= margin, f"{rate:.3f} of {len(outcomes)}, not {expected:.3f}"
