"""Whatever growth does, a party that could fetch the goal and get out still can."""

from hypothesis import given, settings
from hypothesis import strategies as st
from playing import Play

from solo.gm import age, features
from solo.model.convert import read_strictly
from solo.model.scenario import Scenario

BARS = ("key", "open", "door", "key", "locked", "secret", "chute")


@st.composite
def dungeons(draw):
    """A tree with some loops. Each key lies in a room made before its door, so the young dungeon can be won."""
    size = draw(st.integers(2, 16))
    rooms = {f"r{n}": {"exits": {}, "entrance": n == 0} for n in range(size)}
    things = {"prize": {"in": "box", "value": 99, "name": "old book"}, "box": {"in": f"r{size - 1}"}}
    for n in range(1, size):
        bar, earlier = draw(st.sampled_from(BARS)), f"r{n - draw(st.integers(1, n))}"
        way = {"to": f"r{n}", **({"door": "iron door"} if bar in ("door", "locked", "key") else {})}
        way |= {"locked": {"locked": 14}, "secret": {"secret": 12}, "key": {"key": f"k{n}"}}.get(bar, {})
        rooms[earlier]["exits"][f"{draw(st.sampled_from(['north', 'down']))}-{n + 1}"] = way
        if bar == "key":
            things[f"k{n}"] = {"in": f"r{n - draw(st.integers(1, n))}", "value": 5}
        if bar == "chute":
            rooms[f"r{n}"]["exits"]["chute"] = {"to": "r0", "one_way": True}
    goals = {"win": {"when": "carrying prize and in r0"}}
    return read_strictly(Scenario, {"title": "T", "pool": False, "rooms": rooms, "things": things, "goals": goals})


def reach(game, start, keys):
    """The rooms open to a party that will dig, pick and search but not swim. It gathers keys as it goes."""
    seen, keys, gathered = [start], set(keys), -1
    while len(keys) > gathered:
        gathered = len(keys)
        for room in seen:
            keys |= {thing.id for thing in game.things_in(room)}
            for way in game.ways(room).values():
                sealed = features.is_locked(game, way) and (features.lock_difficulty(game, way) or 99) > 20
                if way.to not in seen and game.place(way.to).water != "submerged":
                    if not sealed or (way.exit.key and keys >= set(way.exit.key)):
                        seen.append(way.to)
    return seen, keys


@settings(max_examples=80)
@given(dungeons(), st.sampled_from([100, 40, 100, 18, 6]), st.integers(0, 10**6))
def test_the_goal_and_the_way_out_stay_reachable(young, count, seed):
    game = Play(young, seed, age=count).game
    assert all(game.world.scenario.things[id] == thing for id, thing in young.things.items())
    for hour in range(12):
        if hour % 2 == 0:
            rooms, keys = reach(game, "r0", ())
            assert "box" in keys
            for room in rooms:
                assert "r0" in reach(game, room, keys)[0]
            for way in game.ways(rooms[-1]).values():
                assert all(age.destination(game, way) in (*rooms, way.to) for _ in range(20))
        game.state.broken |= {way.id for way in game.ways(rooms[hour % len(rooms)]).values() if not way.exit.key}
        age.on_the_hour(game)
