"""Character actions. Each member has one a round, beside whatever the party is doing."""

from collections.abc import Iterator

from solo.gm import words
from solo.gm.verb import Verb
from solo.gm.wild import encounters, land, supplies
from solo.model import hexes
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.hexes import Hex
from solo.model.state import Actor
from solo.model.terms import Check
from solo.rules import gear, rolls
from solo.rules.game import Game

SCOUTING_REACH = 2


def navigation(game: Game, hex: Hex | None) -> Check:
    return Check(("wisdom", "intelligence"), land.terrain(game, hex).navigate, ("survival",))


def foul_weather(game: Game) -> list[str]:
    return ["the weather"] if land.weather_is(game, "slow") else []


class Duty(Verb):
    modes = ("wild",)
    carries_on = True

    def roll_for(self, game: Game) -> Check:
        raise NotImplementedError

    def perform(self, game: Game, member: Actor) -> None:
        raise NotImplementedError

    def _free(self, game: Game) -> list[Actor]:
        idle = [member for member in game.standing() if member.id not in game.state.journey.acted]
        return idle or (game.standing() if game.state.free_tasks else [])

    def check(self, game: Game, action: Action) -> None:
        if not self._free(game):
            raise Refusal("all_busy")
        if action.actor and action.actor not in self._free(game) and not game.state.free_tasks:
            raise Refusal("busy", who=action.actor)

    def resolve(self, game: Game, action: Action) -> None:
        state, journey, check = game.state, game.state.journey, self.roll_for(game)
        # Whoever is on watch is the last to be called away.
        free = [member for member in self._free(game) if member.id != journey.watcher] or self._free(game)
        best = rolls.best_suited(game, check)
        next_best = max(free, key=lambda member: max(member.stats.scores[ability] for ability in check.abilities))
        member = action.actor or (best if best in free else next_best)
        if member.id in journey.acted:
            state.free_tasks -= 1
            game.emit("second_action")
        elif member.id == journey.watcher:
            journey.watcher = ""
        journey.acted.append(member.id)
        self.perform(game, member)

    def succeeds(self, game: Game, member: Actor, purpose: str, mighty: tuple[str, ...] = ()) -> bool:
        passed = rolls.passes(game, member, self.roll_for(game), purpose, mighty=mighty, weak=foul_weather(game))
        if not passed:
            game.emit("duty_failed", how=self.names[0], who=member)
        return passed

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action(self.names[0])


def scarcity(game: Game) -> int:
    """The difficulty of finding food here. It rises each time that some is found."""
    taken = game.state.journey.picked.get(game.state.room, 0)
    return int(land.terrain(game, land.here(game)).forage + taken * land.figures()["picked_over"])


def _bring_in(game: Game, member: Actor, how: str, rations: int) -> None:
    picked = game.state.journey.picked
    picked[game.state.room] = picked.get(game.state.room, 0) + 1
    carried = supplies.gather(game, member, "rations", rations)
    game.emit("duty", how=how if carried else "laden", who=member, count=carried)


class Forage(Duty):
    names = ("forage",)

    def instead(self, game: Game, action: Action) -> Action | None:
        fuel = words.mentions(f"{action.word} {action.text}", land.figures()["fuel"])
        return Action("improvise", actor=action.actor, word="gather", text="gather firewood") if fuel else None

    def roll_for(self, game: Game) -> Check:
        return Check(("wisdom",), scarcity(game), ("survival", "nature"))

    def perform(self, game: Game, member: Actor) -> None:
        if self.succeeds(game, member, "forage"):
            supplies.refill(game)
            _bring_in(game, member, "forage", game.state.rolls.die(3))


class Hunt(Duty):
    names = ("hunt",)

    def roll_for(self, game: Game) -> Check:
        return Check(("dexterity", "wisdom"), scarcity(game) + land.figures()["hunt"], ("survival", "animals"))

    def perform(self, game: Game, member: Actor) -> None:
        snares = gear.tagged(game, "hunting")
        if self.succeeds(game, member, "hunt", (snares.name,) if snares else ()):
            _bring_in(game, member, "hunt", game.state.rolls.die(4) + 2)


class Scout(Duty):
    names = ("scout",)

    def roll_for(self, game: Game) -> Check:
        return Check(("wisdom", "dexterity"), land.figures()["scout"], ("survival", "stealth"))

    def perform(self, game: Game, member: Actor) -> None:
        if not self.succeeds(game, member, "scout"):
            return
        game.state.journey.scouted = True
        game.emit("duty", how="scout", who=member)
        if here := land.here(game):
            game.state.journey.seen.update(
                hex for hex in game.world.hexes if hexes.distance(here, hex) <= SCOUTING_REACH
            )
            land.spot(game, here, SCOUTING_REACH)


class Navigate(Duty):
    """Taking bearings beforehand. Unlike the roll made on the march, failing it leads nobody astray."""

    names = ("navigate",)

    def roll_for(self, game: Game) -> Check:
        here = land.here(game)
        around = [hex for hex in hexes.neighbours(here).values() if land.hours_to_enter(game, hex)] if here else []
        return navigation(game, max(around, key=lambda hex: land.terrain(game, hex).navigate, default=here))

    def check(self, game: Game, action: Action) -> None:
        if game.state.journey.on_course:
            raise Refusal("on_course")
        super().check(game, action)

    def perform(self, game: Game, member: Actor) -> None:
        if self.succeeds(game, member, "navigate"):
            game.state.journey.on_course = True
            game.emit("duty", how="navigate", who=member)


class KeepWatch(Duty):
    """It lasts from round to round, until that member does something else."""

    names = ("watch",)

    def roll_for(self, game: Game) -> Check:
        return Check(("wisdom",), None, ("hearing",))

    def check(self, game: Game, action: Action) -> None:
        if (sentry := encounters.watcher(game)) and action.actor in (None, sentry):
            raise Refusal("on_watch", who=sentry)
        super().check(game, action)

    def perform(self, game: Game, member: Actor) -> None:
        game.state.journey.watcher = member.id
        game.emit("duty", how="watch", who=member)
