"""Going from room to room."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import (
    age,
    arrival,
    chase,
    creatures,
    effects,
    features,
    routes,
    scope,
    step,
    tasks,
    traps,
    triggers,
    wanderers,
)
from solo.gm.verb import PEACE, Verb
from solo.gm.verbs import closures, crossing
from solo.gm.when import wording, would_hold
from solo.model.actions import Action, Detail
from solo.model.articles import the
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import Check
from solo.model.ways import Way
from solo.rules import gear, rolls
from solo.rules.game import Game
from solo.rules.world import NOWHERE

STEPS_IN_A_MOVE = 3


def check_way(game: Game, way: Way) -> None:
    """Refuse a way that the party cannot take as things stand."""
    if way.exit.when and not would_hold(game, way.exit.when):
        excuse = wording(game, way.exit.otherwise, vary=False)
        raise Refusal("authored", text=excuse) if excuse else Refusal("impassable", way=way)
    if features.rubble(game, way) and not crossing.tunneller(game):
        raise Refusal("rubble", way=way)
    if way.door and not features.is_open(game, way):
        closures.check_opens_in_passing(game, way)
    if way.exit.on:
        triggers.check_step(game, "go", way)
    if way.exit.fits:
        crossing.check_fit(game, way)
    check_mobile(game)


def check_mobile(game: Game) -> None:
    for member in game.party:
        if member.load >= member.stats.slots and not member.summoned:
            raise Refusal("overloaded", who=member)


def pay_for_step(game: Game, way: Way, slow: bool) -> None:
    """The first step after a task is free. Otherwise new ground takes a move, and three known steps make one."""
    state = game.state
    cost = 1 if way.to in state.visited else STEPS_IN_A_MOVE
    steps = (0 if state.free_step else cost) + cost * slow
    state.free_step = False
    moves, state.steps = divmod(state.steps + steps, STEPS_IN_A_MOVE)
    game.owed_moves += moves


def walk(game: Game, action: Action, way: Way, briefly: bool = False) -> bool:
    """Take one way that `check_way` allows, and say whether the party got through."""
    state, actor = game.state, tasks.doer(game, action)
    if way.exit.on and action.verb != "go" and not triggers.lets_by(game, Action("go", way)):
        return _stopped_short(game, way.room)
    room, plain, trapped = state.room, crossing.is_plain(game, way), features.traps_in(game, state.room)
    if not (plain or crossing.agrees_to_risk(game, action, way)):
        return False
    if trapped and way.to != state.came_from and not state.fight:
        if traps.disturb(game, actor) and (actor.life != "up" or state.room != room):
            return _stopped_short(game, room)
    if way.door and not features.is_open(game, way):
        if not closures.open_in_passing(game, way, actor):
            return _stopped_short(game, room)
    elif trapped:
        traps.disturb(game, actor, way.id)
    if state.ending or state.room != room:
        return False
    if features.rubble(game, way):
        if not (tunneller := crossing.tunneller(game)):  # so a trap has only just brought it down
            return _stopped_short(game, room)
        game.emit("crossed", how="rubble", who=tunneller)
    plain = plain and (not trapped or crossing.is_plain(game, way))  # a trap may have flooded it
    if not (plain or crossing.gets_across(game, action, way)):
        return False
    if way.exit.on:
        triggers.at_moment(game, "entry", way)
    if not game.tasked:
        pay_for_step(game, way, not plain and crossing.is_slow(game, way))
        tasks.mind_manner(game, action)
    if state.room == room and not state.ending:
        game.emit("went", direction=way.bearing)
        arrival.enter(game, age.destination(game, way), action.manner in ("quietly", "carefully"), briefly)
    return True


def _stopped_short(game: Game, room: str) -> bool:
    game.failed = True
    if game.state.room == room:
        game.emit("stopped_short", room=game.room)
    return False


def nearest_entrance(game: Game) -> Room | None:
    steps = routes.route(game, game.world.entrances.__contains__)
    return game.world.places[steps[-1].to] if steps else None


def is_at_the_threshold(game: Game, heading: str) -> bool:
    """Whether that heading leaves the dungeon. Going back does so only for a party that has just come in."""
    left = game.world.places.get(game.state.came_from)
    return game.state.room in game.world.entrances and (heading == "out" or bool(left and left.mode != "dark"))


class Go(Verb):
    """Its target is a way or a visited room. With neither, its text may be "back", "out" or a direction."""

    names = ("go",)
    answers_danger = carries_on = True
    springs_traps = False  # `walk` does that in the room that is left

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if target is not None:
            running = isinstance(target, Actor) and target is scope.quarry(game)
            return structs.replace(action, verb="follow") if running else None
        ways = scope.ways_here(game)
        found: Way | Room | None = next((way for way in ways if action.text in (way.direction, way.bearing)), None)
        if not found and action.text == "back":
            found = routes.way_back(game)
        if not found and action.text in ("back", "out") and is_at_the_threshold(game, action.text):
            return Action("leave")
        if not found and action.text == "out":
            homeward = ways if len(ways) == 1 else routes.route(game, game.world.entrances.__contains__)
            found = homeward[0] if homeward else routes.way_back(game)
        elif not found and action.text in ("", "in", "on"):
            onward = [way for way in ways if way.to != game.state.came_from] or ways
            found = onward[0] if len(onward) == 1 else None
        return structs.replace(action, target=found) if found else None

    def implied(self, game: Game, action: Action) -> Action | None:
        return closures.opening(game, action.target) if isinstance(action.target, Way) else None

    def check(self, game: Game, action: Action) -> None:
        target = action.target
        if target is None:
            bearings = [way.bearing for way in scope.ways_here(game)]
            how = "no_ways" if not bearings else "which_way" if action.text in ("", "in", "on") else "no_way"
            raise Refusal(how, direction=action.text, ways=bearings)
        if isinstance(target, Room):
            if target.id == game.state.room:
                raise Refusal("already_there", room=target)
            if not (steps := routes.route(game, target.id.__eq__)):
                raise Refusal("no_route", room=target)
            target = steps[0]
        if isinstance(target, Way):
            danger = game.state.danger
            if danger and danger.way == target.direction:
                raise Refusal("into_danger", way=target)
            check_way(game, target)

    def resolve(self, game: Game, action: Action) -> None:
        target, state = action.target, game.state
        if not isinstance(target, (Way, Room)):
            game.emit("approached", what=target)
            return
        steps = [target] if isinstance(target, Way) else routes.route(game, target.id.__eq__) or []
        if state.danger and not state.danger.here:
            game.emit("averted", how="left", who=wanderers.coming(game))
        for planned in steps:
            way = game.ways(state.room).get(planned.direction)
            if not way or (planned is not steps[0] and not routes.is_walkable(game, way)):
                _stopped_short(game, state.room)  # the dungeon has changed since the party set out
                return
            answered = (
                isinstance(target, Room) and way.exit.on and step.in_passing(game, structs.replace(action, target=way))
            )
            if planned is steps[-1]:
                if not answered:
                    walk(game, action, way)
                return
            if answered or walk(game, action, way, briefly=True):
                step.settle(game)  # each step of a long walk is settled before the next
            game.tasked = False
            if state.fight or state.danger or state.ending or state.room != planned.to or game.failed:
                game.failed = True
                return

    def offers(self, game: Game) -> Iterator[Action]:
        return (Action("go", way) for way in scope.ways_here(game))


class Sneak(Verb):
    names = ("sneak",)

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.target, (Way, Room)) or (action.text and not action.target):
            return structs.replace(action, verb="go", manner="quietly")
        if isinstance(action.target, Actor) or scope.creatures_here(game) or game.state.danger:
            return None if game.state.sneaking else Action("hide")
        return structs.replace(action, verb="go", manner="quietly")

    def resolve(self, game: Game, action: Action) -> None:
        game.emit("stealing_on")


class Traverse(Verb):
    """Each of these is going, by a way that calls for it."""

    names = ("climb", "jump", "swim", "squeeze", "fly", "burrow", "teleport")

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.verb in ("fly", "burrow", "teleport") and not crossing.able(game, action.verb):
            return None
        ways = scope.ways_here(game)
        fitting = [way for way in ways if crossing.calls_for(game, way, action.verb)]
        if action.verb == "climb" and not fitting and not isinstance(action.target, Detail):
            fitting = [way for way in ways if way.bearing in ("up", "down") and not action.target]
        if isinstance(action.target, (Way, Room)) or any(way.bearing == action.text for way in ways):
            return structs.replace(action, verb="go", word=action.verb)
        if fitting and (len(fitting) == 1 or action.verb != "climb"):
            return structs.replace(action, verb="go", target=fitting[0], word=action.verb)
        deed = f"{action.verb} {the(action.target.name) if action.target else 'about'}"
        return structs.replace(action, verb="improvise", text=deed)

    def check(self, game: Game, action: Action) -> None:
        raise Refusal("no_gait", verb=action.verb)


class Follow(Verb):
    names = ("follow",)
    modes = PEACE

    def _way(self, game: Game) -> Way | None:
        """A chase under the sky takes none."""
        runner = scope.quarry(game)
        if not runner or not (way := game.ways(game.state.room).get(runner.trail)) and runner.trail:
            raise Refusal("nothing_to_follow")
        return way

    def check(self, game: Game, action: Action) -> None:
        if isinstance(who := action.target, Actor) and who.life != "dead" and who is not scope.quarry(game):
            raise Refusal("together" if who.ally else "not_going", who=who)
        if way := self._way(game):
            check_way(game, way)

    def resolve(self, game: Game, action: Action) -> None:
        runner, way = scope.quarry(game), self._way(game)
        assert runner
        check = Check(("dexterity", "strength"), 10 + runner.stats.scores["dexterity"], ("athletics",))
        caught = rolls.group_passes(game, check, "give chase")[0]
        if caught:
            creatures.remember(runner, "caught")
        if way and not walk(game, action, way):
            return
        if runner.place == NOWHERE:
            chase.end(game, runner, caught and not game.state.fight)
        elif caught:
            game.emit("bolted", how="caught", who=runner)

    def offers(self, game: Game) -> Iterator[Action]:
        if runner := scope.quarry(game):
            yield Action("follow", runner)


class Dig(Verb):
    names = ("dig",)
    with_tool = True
    modes = PEACE

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.target, Way):
            return None
        if choked := [way for way in scope.ways_here(game) if features.rubble(game, way)]:
            return structs.replace(action, target=choked[0])
        return structs.replace(action, verb="search", target=None)

    def check(self, game: Game, action: Action) -> None:
        tasks.need_air(game)
        if not isinstance(action.target, Way) or not features.rubble(game, action.target):
            raise Refusal("already_clear", way=action.target)

    def resolve(self, game: Game, action: Action) -> None:
        way, tool = action.target, gear.tagged(game, "digging")
        assert isinstance(way, Way)
        tasks.spend_move(game, action)
        left = game.state.rubble[way.id] = max(0, features.rubble(game, way) - (2 if tool else 1))
        game.emit("dug", how="more" if left else "through", way=way, left=left)
        if not left:
            tasks.make_noise(game, action, game.hero)

    def offers(self, game: Game) -> Iterator[Action]:
        return (Action("dig", way) for way in scope.ways_here(game) if features.rubble(game, way))


class Retire(Verb):
    names = ("retire",)
    modes = PEACE

    def resolve(self, game: Game, action: Action) -> None:
        if game.confirm("warning", how="retire"):
            effects.end(game, "retreat")
