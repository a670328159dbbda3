"""Whether something is here, and what it is like."""

from msgspec.structs import replace

from solo.gm import features, lore, oracle, routes, scope, words, written
from solo.gm.answers import places, strangers, unknowns
from solo.gm.answers.registry import Answer, answers, has_word, say, verdict
from solo.gm.town import market
from solo.gm.verbs import closures
from solo.gm.when import has_quality
from solo.model.actions import Action, Detail, Target
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.model.when import STATES
from solo.rules import gear
from solo.rules.game import Game

HEAVY = 2  # slots
_BOOKKEEPING = ("hidden", "found", "examined", "done")


@answers("exists")
def _exists(game: Game, question: Action) -> Answer:
    wish, scenario = question.skill or question.text, game.world.scenario
    subject = oracle.thing_in(wish)
    plain = not has_word(subject, "hidden")
    if plain and question.target:
        return say("in_view", what=question.target)
    if not unknowns.prying(subject) and words.mentions(subject, oracle.tables()["forbidden"]["exits"]):
        return places.ways_on(game, question)
    if game.mode == "recuperation" and game.room.id in scenario.towns and has_word(subject, "in_any_town"):
        return say("amenity")
    if has_word(subject, "people"):
        others = scope.creatures_here(game) or scope.approaching(game)
        return say("company" if others else "no_company", who=others)
    if words.mentions(subject, "cover") or words.includes(wish, ("to hide", "hiding place")):
        return say("cover" if game.room.cover else "no_cover")
    if prying := unknowns.prying(subject):
        return prying
    # If the scenario has such a thing somewhere, the dice must not make another or deny it.
    placed = written.is_a_loose_thing(game, subject) or lore.kind_named(game, subject)
    return say("none_in_sight") if placed or oracle.is_forbidden(wish) else []


@answers("valuables")
def _valuables(game: Game, _: Action) -> Answer:
    loose = [thing for thing in scope.things_here(game) if not (thing.fixed or thing.scenery)]
    if treasure := [thing for thing in loose if gear.is_treasure(thing)]:
        return say("valuables", things=treasure)
    return say("oddments", things=loose) if loose else say("no_valuables")


@answers("worth")
def _worth(game: Game, question: Action) -> Answer:
    if not isinstance(thing := question.target, Thing | Detail):
        return unknowns.whether(game, question) or say("whom")
    price = market.resale(thing) if isinstance(thing, Thing) else 0
    return say("worth" if price else "worthless", what=thing, price=price)


@answers("state")
def _state(game: Game, question: Action) -> Answer:
    target, quality = question.target, oracle.tables()["qualities"].get(question.skill, question.skill)
    if isinstance(target, Way) and quality == "stuck":
        return verdict(features.is_stuck(game, target))
    if isinstance(target, Way) and quality in ("safe", "dangerous"):
        return places.beyond(game, question)
    if isinstance(target, Actor) and (seen := strangers.quality_of(game, target, quality)):
        return seen
    if isinstance(target, Thing) and (seen := _quality_of(game, target, quality)):
        return seen
    if quality == "heavy" and (weighed := _weight(game, question)):
        return verdict(weighed[0]["how"] == "immovable" or _is_bulky(game, question)) + weighed
    if quality == "edible" and not isinstance(target, Actor):
        return say("trial")
    if target and quality in _states_of(target) and quality not in _BOOKKEEPING:
        return verdict(has_quality(game, target, quality))
    return unknowns.from_the_prose(game, question) or unknowns.whether(game, question)


@answers("either")
def _either(game: Game, question: Action) -> Answer:
    """As in "is it open or shut?"."""
    options = question.skill.split(" or ")
    known = [_state(game, replace(question, skill=option)) for option in options]
    for option, answer in zip(options, known, strict=True):
        if answer[:1] == verdict(True):
            return say("option", word=option)
    return next((each for each in known if each != verdict(False)), say("neither"))


def _states_of(target: Target) -> tuple[str, ...]:
    sort = {Way: "door", Thing: "thing", Actor: "creature", Trap: "trap"}.get(type(target))
    return STATES[sort] if sort else ()


def _quality_of(game: Game, thing: Thing, quality: str) -> Answer:
    if quality == "empty" and features.is_open(game, thing):
        return verdict(thing.id in game.state.empty if "drink" in thing.tags else not scope.showing(game, thing))
    if quality == "edible" and thing.kind and not thing.on:
        return verdict(not {"food", "drink"}.isdisjoint(thing.tags))
    plain = {"valuable": gear.is_treasure(thing), "magic": "magic" in thing.tags, "fixed": thing.fixed}
    return verdict(plain[quality]) if quality in plain else []


def _is_bulky(game: Game, question: Action) -> bool:
    return isinstance(question.target, Thing) and _seeming_weight(game, question.target) >= HEAVY


def _seeming_weight(game: Game, thing: Thing) -> float:
    """What is hidden inside it is not given away."""
    return (thing.slots or 0) + sum(_seeming_weight(game, each) for each in scope.visible_in(game, thing.id))


@answers("weight")
def _weight(game: Game, question: Action) -> Answer:
    if not isinstance(thing := question.target, Thing):
        massive = isinstance(thing, Way) or isinstance(thing, Detail) and has_word(thing.name, "massive")
        return say("immovable", what=thing) if massive else []
    slots = _seeming_weight(game, thing)
    return say("immovable" if thing.fixed else "slots" if slots >= 1 else "slight", what=thing, slots=f"{slots:g}")


@answers("keys")
def _keys(game: Game, _: Action) -> Answer:
    locked = [each for each in closures.closures_here(game) if features.is_locked(game, each)]
    fitted = [each for each in locked if routes.has_keys(game, each)]
    return say("keyed", what=fitted) if fitted else say("keyless" if locked else "nothing_locked")


@answers("difficulty")
def _difficulty(game: Game, question: Action) -> Answer:
    """What it would take to open the thing that is named, or else each thing here that will not open."""
    shut = [
        each for each in closures.closures_here(game) if features.is_locked(game, each) or features.is_stuck(game, each)
    ]
    answer: Answer = []
    for each in [each for each in shut if each == question.target] or shut:
        difficulty = closures.force_difficulty(game, each)
        how = "sealed" if not difficulty else "pick_or_force" if features.is_locked(game, each) else "force"
        answer += say(how, what=each, difficulty=difficulty)
    return answer or say("try_it")
