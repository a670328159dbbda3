"""True things that the party can learn from afar: by magic, from rumour, or as an omen."""

from collections.abc import Callable

from solo.gm import creatures, effects, features, routes, scope, searching, words
from solo.gm.effects.cause import Cause
from solo.gm.when import holds, wording
from solo.model.beings import Creature
from solo.model.events import Event
from solo.model.things import Trap
from solo.model.when import parse_when
from solo.rules import gear
from solo.rules.game import Game

TRIES = 8  # rumours are sampled, so that telling one costs the same in any size of dungeon


def detect(game: Game, what: str) -> None:
    if what == "rumour":
        tell_rumour(game)
    elif what in ("secrets", "traps"):
        found = [
            each
            for each, _ in searching.hidden_in(game, game.state.room)
            if isinstance(each, Trap) == (what == "traps")
        ]
        for each in found:
            features.discover(game, each)
        if not found:
            game.emit("sensed", how="nothing")
    elif what == "creatures":
        # It gives away neither a secret way nor a creature that only the story can bring out.
        beyond = [
            (way, [each for each in creatures.living_in(game, way.to) if features.concealment(game, each) is not True])
            for way in scope.ways_here(game)
        ]
        for way, lurkers in beyond:
            if lurkers:
                game.emit("sensed", how="creatures", who=lurkers, way=way, direction=way.bearing)
        if not any(lurkers for _, lurkers in beyond):
            game.emit("sensed", how="nothing")
    else:
        steps = routes.true_path(game, _sought(game, what))
        if steps is None:
            game.emit("sensed", how="nothing")
        else:
            direction = steps[0].bearing if steps else ""
            game.emit("sensed", how="afar" if steps else "here", what=what, direction=direction, rooms=len(steps))


def _sought(game: Game, what: str) -> Callable[[str], bool]:
    if what == "exit":
        return game.world.entrances.__contains__
    if what == "goal":
        return goal_places(game).__contains__

    def holds_treasure(room: str) -> bool:
        things = game.things_in(room)
        return any(gear.is_treasure(each) for thing in things for each in (thing, *game.within(thing)))

    return holds_treasure


def _goal_ids(game: Game) -> list[str]:
    """The things, creatures and places that the party's known and unmet goals name."""
    goals = (goal for goal in game.world.scenario.goals.values() if goal.id not in game.state.goals and not goal.secret)
    return [id for goal in goals for leaf in parse_when(goal.when).leaves() for id in leaf.words]


def goal_places(game: Game) -> set[str]:
    """Where the unmet goals' things are or, once those are in hand, their creatures or else their places."""
    scenario, fetch, meet, reach = game.world.scenario, set(), set(), set()
    for id in _goal_ids(game):
        if id in scenario.things and not gear.bearer(game, id):
            fetch.add(game.outermost(id))
        elif id in scenario.creatures:
            meet |= {actor.place for actor in creatures.named(game, id) if actor.life == "up"}
        elif id in scenario.rooms:
            reach.add(id)
    return fetch or meet or reach


def rumours_heard(game: Game) -> list[str]:
    """Those of the writer's that have been told."""
    rows = enumerate(game.world.scenario.tables.get("rumours", ()))
    return [wording(game, row.say, vary=False) for at, row in rows if row.say and f"rumour:{at}" in game.state.deeds]


def tell_rumour(game: Game) -> None:
    """Tell something that the party has not heard: the writer's rumours first, then facts about the dungeon."""
    state, rows = game.state, game.world.scenario.tables.get("rumours", ())
    unheard = [
        index for index, row in enumerate(rows) if f"rumour:{index}" not in state.deeds and holds(game, row.when)
    ]
    if unheard:
        index = state.chance.pick(unheard)
        state.deeds[f"rumour:{index}"] = 1
        effects.apply(game, (rows[index],), Cause(game.hero))
        return
    for _ in range(TRIES):
        if (fact := _fact(game)) and (key := f"rumour:{fact['how']}:{fact['room']}") not in state.deeds:
            state.deeds[key] = 1
            game.events.append(fact)
            return
    game.emit("rumour", how="none")


def _fact(game: Game) -> Event | None:
    if not (rooms := game.world.room_ids):
        return None
    room = game.state.chance.pick(rooms)
    facts: list[Event] = []
    if room not in game.state.visited:
        if dangers := [actor for actor in creatures.living_in(game, room) if actor.attitude == "hostile"]:
            facts.append({"how": "creatures", "who": dangers})
        if _sought(game, "treasure")(room):
            facts.append({"how": "treasure"})
    if any(features.concealment(game, trap) for trap in features.traps_in(game, room)):
        facts.append({"how": "trap"})
    if any(features.concealment(game, way) not in (0, True) for way in game.ways(room).values()):
        facts.append({"how": "secret"})
    return {"type": "rumour", "room": game.world.places[room].name, **game.state.chance.pick(facts)} if facts else None


def denizen(game: Game) -> Creature | None:
    """A creature that really lives here: a neighbour by choice, or else a wanderer."""
    chance = game.state.chance
    near = [actor for way in game.ways(game.state.room).values() for actor in creatures.living_in(game, way.to)]
    kinds = [row.kind for row in effects.rows_of(game, game.room.encounters or "encounters") if row.kind]
    hostile = [actor.stats.nature for actor in near if actor.attitude == "hostile"]
    if hostile and (not kinds or chance.chance(2, 3)):
        return chance.pick(hostile)
    return game.world.kind(chance.pick(kinds)) if kinds else None


def omen(game: Game) -> None:
    creature = denizen(game)
    if "omens" in game.world.scenario.tables and not (creature and creature.omen and game.state.chance.chance(1, 3)):
        effects.roll_table(game, "omens", Cause(game.hero))
    elif creature and creature.omen:
        game.emit("say", text=wording(game, creature.omen))
    else:
        game.emit("omen")


def kind_named(game: Game, text: str) -> Creature | None:
    """The kind of creature that some words name, if any."""
    said = words.keywords(text)
    for quarry in filter(None, map(game.world.scenario.creatures.get, _goal_ids(game))):
        if words.includes(text, (quarry.name, *quarry.aka)) or said and said <= words.keywords(quarry.name):
            return quarry
    fitting = [id for id in game.world.bestiary if words.keywords(id) <= said]
    return game.world.kind(max(fitting, key=len)) if fitting else None


def is_a_goal(game: Game, text: str) -> bool:
    """Whether some words name a thing that the party has been sent for."""
    things = filter(None, map(game.world.scenario.things.get, _goal_ids(game)))
    return any(words.mentions(text, thing.name or thing.id, *thing.aka) for thing in things)
