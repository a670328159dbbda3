"""What the party has, and what it has done."""

from solo.gm import flames, lore, scope, words
from solo.gm.answers.registry import Answer, answers, say
from solo.gm.verbs import lighting
from solo.model.actions import Action
from solo.model.terms import MOVE
from solo.model.things import Thing
from solo.rules import characters, gear, senses
from solo.rules.game import Game


def borne(game: Game, question: Action) -> Answer:
    bearer = isinstance(thing := question.target, Thing) and gear.bearer(game, thing.id)
    return say("borne", what=thing, who=bearer) if bearer else []


@answers("have")
def _have(game: Game, question: Action) -> Answer:
    kind = getattr(question.target, "kind", "")
    alike = [thing for thing in scope.things_carried(game) if kind and thing.kind == kind]
    return say("stocked", things=alike) if alike[1:] else borne(game, question) or say("not_carried")


@answers("light")
def _light(game: Game, _: Action) -> Answer:
    light, spares = lighting.longest_lasting(game), len(flames.spares(game))
    if not light:
        return say("unlit", spares=spares)
    moves = game.state.burning[light.id]
    return say(
        "endless" if moves == flames.ENDLESS else "burning", what=light, minutes=moves * MOVE // 60, spares=spares
    )


@answers("sight")
def _sight(game: Game, _: Action) -> Answer:
    return say({senses.CLEAR: "clear", senses.DIM: "dim"}.get(senses.party_sight(game), "blind"))


@answers("time")
def _time(game: Game, _: Action) -> Answer:
    hours, minutes = divmod(game.state.seconds // 60, 60)
    short = "both" if hours and minutes else "hours" if hours else "minutes" if minutes else "no_time"
    how = "days" if hours >= 48 else short
    return say(how, days=hours // 24, hours=hours, minutes=minutes)


@answers("searched")
def _searched(game: Game, _: Action) -> Answer:
    return say("searched" if game.state.room in game.state.searched else "unsearched")


@answers("been")
def _been(game: Game, _: Action) -> Answer:
    return say("been" if game.state.visited.get(game.state.room, 0) > 1 else "not_been")


@answers("resting")
def _resting(game: Game, _: Action) -> Answer:
    if game.room.safe or game.room.mode == "recuperation" or game.room.mode == "dark" and not game.world.scenario.pool:
        return say("rest_safe")
    return say("rest_dark", dice=game.state.pool) if game.room.mode == "dark" else say("rest_wild")


@answers("heard")
def _heard(game: Game, _: Action) -> Answer:
    rumours = lore.rumours_heard(game)
    return say("told", text=" ".join(rumours)) if rumours else say("no_rumours")


@answers("best")
def _best(game: Game, question: Action) -> Answer:
    tags = (*characters.skill_tags(question.skill), *words.tokens(question.skill))
    skilled = [each for each in game.party if any(tag in each.stats.skills for tag in tags)]
    return say("skilled", who=skilled) if skilled else say("best_suited")
