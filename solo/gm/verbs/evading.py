"""Ways out of trouble that need no talking: hiding, fleeing and surrendering."""

from collections.abc import Iterator
from itertools import cycle

from msgspec import structs

from solo.gm import arrival, creatures, routes, scope, tasks, wanderers
from solo.gm.combat import field, fight, strikes
from solo.gm.verb import VERBS, Verb
from solo.gm.verbs import moving
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.terms import Check
from solo.model.ways import Way
from solo.rules import conditions, gear, rolls
from solo.rules.game import Game


class Hide(Verb):
    names = ("hide",)
    answers_danger = True
    springs_traps = False

    def check(self, game: Game, action: Action) -> None:
        if game.state.sneaking:
            raise Refusal("already_hidden")

    def resolve(self, game: Game, action: Action) -> None:
        state = game.state
        if state.fight:
            actor = tasks.doer(game, action)
            check = Check(("dexterity",), 12 + max(foe.stats.scores["wisdom"] for foe in game.foes), ("stealth",))
            if rolls.passes(game, actor, check, "hide", mighty=["cover"] if game.room.cover else ()):
                conditions.impose(game, actor, "hidden")
        elif coming := wanderers.coming(game):
            if arrival.creep(game, coming, "hide"):
                game.emit("averted", how="unseen" if state.danger and state.danger.here else "hid", who=coming)
                wanderers.avert(game)
            else:
                game.emit("noticed", how="yes", who=coming)
                wanderers.arrive(game, announce=False)
        elif watchers := scope.creatures_here(game):
            tasks.spend_move(game, action)
            state.sneaking = arrival.creep(
                game, watchers, "slip out of sight", ("care",) * (action.manner == "carefully")
            )
            game.failed = not state.sneaking
            game.emit("noticed", how="lost" if state.sneaking else "still", who=watchers)
        else:
            game.emit("noticed", how="nobody")

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.danger or (not game.state.fight and creatures.guard(game)):
            yield Action("hide")


def escape_route(game: Game, action: Action) -> Way | None:
    """The way that the player named, or else the way back, or else any open way that is not the danger's."""
    if isinstance(action.target, Way):
        return action.target
    if isinstance(action.target, Room) and (steps := routes.route(game, action.target.id.__eq__)):
        return steps[0]
    barred = game.state.danger.way if game.state.danger else ""
    ways = [way for way in scope.ways_here(game) if way.direction != barred and routes.is_walkable(game, way)]
    ways.sort(
        key=lambda way: (
            way.bearing != action.text,
            bool(routes.obstacle(way)),
            way.to != game.state.came_from,
            way.to not in game.state.visited,
        )
    )
    return ways[0] if ways else None


def _runs_outside(game: Game, action: Action) -> bool:
    """Whether flight from an entrance leaves the dungeon: if that is asked, is the way back, or is all there is."""
    if game.room.mode != "dark" or game.state.room not in game.world.entrances or isinstance(action.target, Way):
        return False
    way = escape_route(game, action)
    if way and (way.bearing == action.text or action.target or game.place(way.to).mode != "dark"):
        return False
    outside = (each for each in scope.ways_here(game) if game.place(each.to).mode != "dark")
    shut_in = any(not routes.is_walkable(game, each) for each in outside)
    return not way or action.text == "out" or moving.is_at_the_threshold(game, action.text) and not shut_in


class Flee(Verb):
    names = ("flee",)
    answers_danger = True
    springs_traps = False

    def instead(self, game: Game, action: Action) -> Action | None:
        unhurried = game.mode == "dark" and not game.state.danger
        if unhurried and action.text == "out" and not action.target:  # "let's get out of here"
            entrance = moving.nearest_entrance(game)
            return structs.replace(action, verb="go", target=entrance, text="" if entrance else "out")
        if game.state.danger and _runs_outside(game, action):
            return Action("leave")
        if not game.state.fight and (way := escape_route(game, action)):
            return structs.replace(action, verb="go", target=way)
        return None

    def check(self, game: Game, action: Action) -> None:
        if game.state.fight and _runs_outside(game, action):
            VERBS["dark"]["leave"].check(game, Action("leave"))
        elif way := escape_route(game, action):
            moving.check_way(game, way)
        elif not (game.state.fight or game.state.danger):
            raise Refusal("nothing_to_flee")
        elif game.room.mode == "dark":
            raise Refusal("cornered")
        if (leader := tasks.doer(game, action)).stats.perks.rooted and leader.life == "up":
            raise Refusal("held_fast", who=leader)

    def resolve(self, game: Game, action: Action) -> None:
        outside = _runs_outside(game, action)
        way = None if outside else escape_route(game, action)
        if game.state.danger:
            game.emit("averted", how="left", who=wanderers.coming(game))
            wanderers.avert(game)
            return
        if not self._break_away(game, way):
            return
        if outside:
            fight.finish(game, "escaped")
            VERBS["dark"]["leave"].resolve(game, Action("leave"))
        elif way:
            game.state.free_step = True  # the run is part of the fight's own move
            moving.walk(game, structs.replace(action, manner=""), way)
        else:
            for foe in game.foes:
                if foe.wandering:
                    creatures.forget(game, foe)
            fight.finish(game, "escaped")
            game.state.sneaking = True

    def _break_away(self, game: Game, way: Way | None) -> bool:
        """Getting clear is a group roll. Failing it costs a blow from each foe, but the party still runs."""
        chasers = [foe for foe in game.foes if field.pace(game, foe)]
        if not chasers:
            return True
        slowest = min(field.pace(game, member) for member in game.standing())
        difficulty = 10 + max(-5, min(5, (max(field.pace(game, foe) for foe in chasers) - slowest) // 10))
        onward = way and way.to != game.state.came_from and len(scope.ways_here(game)) > 1
        check = Check(("dexterity", "strength"), difficulty, ("athletics", "acrobatics"))
        passed, slow = rolls.group_passes(
            game, check, "get away", weak=["foes in the way"] if onward else (), stakes=True
        )
        held = [member for member in game.standing() if member.stats.perks.rooted]  # and so have to be torn free
        blows = zip(chasers, held, strict=False) if passed else zip(chasers, cycle(slow))
        for foe, victim in blows:
            if victim.life == "up" and (victim in held or not victim.stats.perks.nimble):
                strikes.parting_blow(game, foe, victim)
        return bool(game.standing())

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.fight or game.state.danger:
            yield Action("flee")


class Surrender(Verb):
    names = ("surrender",)
    answers_danger = True

    def instead(self, game: Game, action: Action) -> Action | None:
        """To those who only distrust the party, lowered weapons are an argument."""
        wary = [each for each in scope.creatures_here(game) if each.attitude == "wary"]
        if wary and not (game.foes or wanderers.coming(game)):
            return Action("persuade", wary[0], actor=action.actor, word="surrender")
        return None

    def check(self, game: Game, action: Action) -> None:
        if not (foes := game.foes or wanderers.coming(game)):
            others = scope.creatures_here(game)
            raise Refusal("no_quarrel", who=others[0]) if others else Refusal("nobody_to_fight")
        if not any(map(creatures.speaks, foes)):
            raise Refusal("no_quarter", who=foes)

    def resolve(self, game: Game, action: Action) -> None:
        if not game.confirm("warning", how="surrender"):
            return
        foes = game.foes or wanderers.arrive(game, announce=False)
        captor = next(filter(creatures.speaks, foes))
        loot = [thing for thing in game.carried() if gear.is_treasure(thing)]
        game.emit("surrendered", how="robbed" if loot else "poor", who=captor, things=loot)
        for thing in loot:
            gear.hand(game, thing.id, game.state.room if captor.id in game.world.places else captor.id)
        game.state.copper = 0
        captor.wandering = False  # it stays, so that what it took can be won back
        creatures.set_attitude(game, foes, "wary")
