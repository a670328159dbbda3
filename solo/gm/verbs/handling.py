"""Pushing, pulling, turning, tying, throwing and burying."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import creatures, features, routes, scope, tasks, traps, words
from solo.gm.deeds import listed
from solo.gm.verb import PEACE, Verb
from solo.model.actions import Action, Detail, Target
from solo.model.articles import the
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import PRONOUNS
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


class Push(Verb):
    names = ("push", "pull", "turn")
    needs_target = brief = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if isinstance(target, Actor) and not target.ally and target.life == "up" and action.verb != "turn":
            return structs.replace(action, verb="shove" if action.verb == "push" else "grapple")
        if isinstance(target, Thing | Detail) and isinstance(foe := action.other, Actor) and not foe.ally:
            deed = f"{action.word} {the(target.name)} at them"
            return structs.replace(action, verb="improvise", target=foe, other=target, word="smash", text=deed)
        if isinstance(target, Way) and target.door and not features.is_open(game, target):
            return structs.replace(action, verb="break" if features.is_stuck(game, target) else "open")
        if isinstance(target, Detail) and game.mode == "dark" and words.mentions(target.name, listed("coverings")):
            return structs.replace(action, verb="search")
        return None

    def resolve(self, game: Game, action: Action) -> None:
        target = action.target
        if not (isinstance(target, (Thing, Way)) and traps.disturb(game, tasks.doer(game, action), target.id)):
            spent = isinstance(target, Thing) and any(
                key.startswith(f"things.{target.id}/") for key in game.state.fired
            )
            loose = isinstance(target, Thing) and not target.fixed
            how = "creature" if isinstance(target, Actor) else "spent" if spent else "loose" if loose else "firm"
            game.emit("handled", how=how, what=target)


class Tie(Verb):
    names = ("tie",)

    def instead(self, game: Game, action: Action) -> Action | None:
        aims = (action.target, action.other)
        if captive := next((each for each in aims if isinstance(each, Actor) and not each.ally), None):
            them = PRONOUNS[captive.stats.nature.pronoun]["them"]
            return structs.replace(action, verb="improvise", target=captive, text=f"tie {them} up")
        return None

    def _way(self, game: Game, action: Action) -> Way | None:
        ways = [each for each in (action.target, action.other) if isinstance(each, Way)] or scope.ways_here(game)
        return next((way for way in ways if routes.obstacle(way) == "climb" and way.id not in game.state.roped), None)

    def check(self, game: Game, action: Action) -> None:
        if game.state.fight:
            raise Refusal("not_in_combat", verb="tie")
        if not gear.tagged(game, "rope"):
            raise Refusal("no_rope")
        if not self._way(game, action):
            raise Refusal("nothing_to_rope")

    def resolve(self, game: Game, action: Action) -> None:
        way, rope = self._way(game, action), gear.tagged(game, "rope")
        assert way and rope
        tasks.spend_move(game, action)
        game.state.roped.add(way.id)
        gear.hand(game, rope.id, NOWHERE if rope.kind else game.state.room)
        game.emit("roped", who=tasks.doer(game, action), way=way, rope=rope)

    def offers(self, game: Game) -> Iterator[Action]:
        if not game.state.fight and (rope := gear.tagged(game, "rope")):
            yield Action("tie", rope)


class Throw(Verb):
    names = ("throw",)
    needs_target = hands_over = True

    def instead(self, game: Game, action: Action) -> Action | None:
        thing, mark = action.target, action.other
        if isinstance(thing, Actor):
            return structs.replace(action, verb="shove")
        if isinstance(thing, Thing):
            if thing.power and thing.power.target in ("foe", "foes"):
                return structs.replace(action, verb="use")
            if isinstance(mark, Actor) and (mark.ally or not (thing.weapon or mark in game.foes)):
                return structs.replace(action, verb="give")
            if thing.weapon and (isinstance(mark, Actor) or (mark is None and game.state.fight)):
                return structs.replace(action, verb="attack", target=mark, other=thing, word="throw")
        deed = action.text or f"throw {the(getattr(thing, 'name', 'thing'))}"
        return structs.replace(action, verb="improvise", target=mark, other=thing, text=deed) if thing else None


class Bury(Verb):
    names = ("bury",)
    modes = PEACE

    def _remains(self, game: Game, action: Action) -> Thing | Detail | None:
        """The dead who are only scenery."""
        in_view: list[Target] = (
            [action.target] if action.target else [*scope.things_here(game), *scope.details_here(game)]
        )
        in_view += filter(None, (scope.mentioned(game, name) for name in (action.text, "skeleton", "corpse")))
        dead = (each for each in in_view if words.mentions(each.name, listed("remains")))
        return next((each for each in dead if isinstance(each, Thing | Detail)), None)

    def _bodies(self, game: Game, action: Action) -> list[Actor]:
        bodies = scope.bodies_here(game)
        return bodies if action.target in (None, *bodies) else []

    def check(self, game: Game, action: Action) -> None:
        if not (self._bodies(game, action) or self._remains(game, action)):
            raise Refusal("no_body")

    def resolve(self, game: Game, action: Action) -> None:
        if not (bodies := self._bodies(game, action)):
            game.emit("last_rites", what=self._remains(game, action))
            return
        tasks.spend_move(game, action)
        game.emit("buried", who=bodies)
        for body in bodies:
            creatures.move(game, body, NOWHERE)

    def offers(self, game: Game) -> Iterator[Action]:
        if any(body.sheet for body in scope.bodies_here(game)):
            yield Action("bury")
