"""What the party does without leaving its hex: camping, exploring and eating."""

import math
from collections.abc import Iterator

from msgspec import structs

from solo.gm import conjured, powers, tasks, wanderers, words
from solo.gm.matching import closest
from solo.gm.verb import Verb
from solo.gm.verbs import consuming, perceiving
from solo.gm.wild import land, rounds
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import DAY, HOUR, MOVE, UNTIL_REST, WATCH, Check
from solo.model.things import Thing
from solo.rules import conditions, gear, harm, party, rolls
from solo.rules.game import Game

EXPLORE = Check(("wisdom", "intelligence"), None, ("survival", "search"))
LONGEST_STAY = 7 * DAY
PAUSE = "pause"  # the word of a wait or rest that is shorter than a round; its count is in minutes


def make_camp(game: Game, how: str = "asked") -> None:
    """A round of sleep. It is no full rest: it spends hit dice, and gives back neither them nor daily powers."""
    state = game.state
    if not rounds.see_out_the_march(game, resting=True):
        return
    sheltered = not land.weather_is(game, "slow") or gear.tagged(game, "shelter")
    game.emit("camped", how=how if sheltered else "soaked")
    state.journey.awake = 0
    party.set_stress(game, False)
    conjured.outlast(game, UNTIL_REST)
    beds = len([thing for thing in game.carried() if "bedding" in thing.tags])
    for member in game.standing() if sheltered else ():
        powers.recover(game, member)
        conditions.expire(game, member, UNTIL_REST)
        if member.id in state.journey.wanting:
            continue
        conditions.lift(game, member, "exhausted")
        harm.spend_hit_die(game, member)
        if beds and member.hp < member.stats.max_hp:
            beds -= 1
            harm.heal(game, member, member.stats.scores["renown"])
    rounds.close(game, camped=True)


class Camp(Verb):
    """Its count is the minutes to stay for, or its text what to stay until. With neither, it is one round."""

    names = ("camp", "rest", "wait")
    modes = ("wild",)
    answers_danger = carries_on = True

    def check(self, game: Game, action: Action) -> None:
        if game.state.danger and action.verb != "wait":
            raise Refusal("no_time")

    def resolve(self, game: Game, action: Action) -> None:
        if game.state.danger:
            wanderers.arrive(game)
        elif action.word == PAUSE:
            moves = math.ceil(min(action.count * 60, HOUR) / MOVE)
            game.emit("camped", how="paused", minutes=moves * MOVE // 60)
            game.owed_moves += moves
        else:
            self._stay(game, action)

    def _stay(self, game: Game, action: Action) -> None:
        """Trouble or hunger cuts a long stay short."""
        began, journey = game.state.seconds, game.state.journey
        make_camp(game)
        while self._is_too_soon(game, action, game.state.seconds - began):
            hungry = journey.wanting and rounds.is_mealtime(game)
            if hungry or rounds.is_interrupted(game) or game.state.seconds - began >= LONGEST_STAY:
                game.failed = True
                if not game.state.ending:
                    game.emit("camped", how="cut_short", hours=(game.state.seconds - began) // HOUR)
                return
            make_camp(game, "stayed")

    def _is_too_soon(self, game: Game, action: Action, stayed: int) -> bool:
        awaited = {name for name, signs in land.figures()["awaited"].items() if words.mentions(action.text, signs)}
        mending = (each.hp < each.stats.max_hp and harm.hit_dice_left(each) for each in game.party)
        return (
            stayed + WATCH // 2 < action.count * 60
            or ("fair" in awaited and land.weather_is(game, "difficult"))
            or ("dawn" in awaited and game.state.seconds % DAY >= max(WATCH, stayed))
            or ("health" in awaited and any(mending))
        )

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action("camp")


class Explore(Verb):
    """A round spent combing the hex for hidden sites. It also shows any in plain sight in the next hexes."""

    names = ("explore",)
    modes = ("wild",)
    carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        for place in closest(action.text, land.known_places(game), lambda place: (place.name, *place.aka)):
            if place.id != game.state.room or land.entrance_at(game, place):
                return Action("go", text=place.name)
        return None if land.here(game) else Action("search", actor=action.actor)

    def check(self, game: Game, action: Action) -> None:
        rounds.check_weather(game)

    def resolve(self, game: Game, action: Action) -> None:
        hex = land.here(game)
        assert hex
        if not rounds.see_out_the_march(game) or land.weather_is(game, "impossible"):
            game.failed = True
            return
        game.emit("explored", how="begun")
        total = rolls.roll(game, tasks.doer(game, action, EXPLORE), EXPLORE, "explore", open_ended=True)
        if not land.spot(game, hex, 1, total):
            game.emit("explored", how="nothing")
        rounds.close(game)

    def offers(self, game: Game) -> Iterator[Action]:
        if land.here(game):
            yield Action("explore")


class SearchCountry(perceiving.Search):
    """Open country is too big for anything less than exploring."""

    names = ("search",)
    modes = ("wild",)

    def instead(self, game: Game, action: Action) -> Action | None:
        if words.mentions(action.text, "water"):
            return Action("forage", actor=action.actor)
        if words.mentions(action.text, "shelter camp campsite"):
            return Action("camp")
        if land.is_open_country(game, game.room) and not isinstance(action.target, Thing | Actor):
            return Action("explore", actor=action.actor)
        return super().instead(game, action)


class EatEarly(consuming.Eat):
    """A ration goes to somebody who has not had the day's meal."""

    names = consuming.Eat.names
    modes = ("wild",)

    def resolve(self, game: Game, action: Action) -> None:
        unfed = (member for member in game.standing() if member.id not in game.state.journey.fed)
        eater = action.actor or next(unfed, game.hero)
        super().resolve(game, structs.replace(action, actor=eater) if action.verb == "eat" else action)
