"""Eating, drinking, filling and pouring."""

from msgspec import structs

from solo import content
from solo.gm import fetching, flames, scope, small_talk, tasks, words
from solo.gm.batching import with_those_just_told
from solo.gm.deeds import listed
from solo.gm.verb import Verb
from solo.gm.verbs import carrying
from solo.gm.wild import land, supplies
from solo.model.actions import Action, Detail, Target
from solo.model.articles import the
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import conditions, gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def has_water(game: Game, source: Target | None = None) -> bool:
    """Whether there is water at the source that is named or, with none, anywhere here."""
    if game.room.water != "none" or game.room.mode == "recuperation":
        return True
    if game.room.mode == "wild" and (not (hex := land.here(game)) or supplies.has_water(game, hex)):
        return True
    if source:
        return isinstance(source, Thing | Detail) and words.mentions(source.name, content.data("gm")["water"])
    sentences = (each for passage in scope.room_prose(game) for each in passage.split(". "))
    return any(words.mentions(each, listed("wet")) and not words.includes(each, listed("dry")) for each in sentences)


def _is_for_swallowing(thing: Thing) -> bool:
    """A writer need not tag a potion: it is whatever does its bearer good and is not for reading or wearing."""
    kindly = thing.power is not None and thing.power.target in ("self", "ally", "allies")
    return kindly and "common" not in thing.tags and not ("book" in thing.tags or gear.slot_of(thing))


def _is_used_up(thing: Thing) -> bool:
    return "vessel" not in thing.tags and not thing.fixed


class Eat(Verb):
    names = ("eat", "drink")
    carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        tag, thing = "food" if action.verb == "eat" else "drink", action.target
        if thing is None:
            plain = (each for each in scope.things_carried(game) if tag in each.tags and not each.power)
            found = next((each for each in plain if each.id not in game.state.empty), None)
            return structs.replace(action, target=found) if found else None
        if isinstance(thing, Thing) and thing.power and (tag in thing.tags or _is_for_swallowing(thing)):
            return structs.replace(action, verb="use", word=action.verb)
        if self._is_a_taste(game, action):
            return structs.replace(action, verb="improvise", word="taste", text=f"taste {the(thing.name)}")
        return None

    def implied(self, game: Game, action: Action) -> Action | None:
        if not isinstance(thing := action.target, Thing):
            return None
        edible = _is_used_up(thing) and ({"food", "drink"} & set(thing.tags) or thing.power)
        return fetching.taking(game, thing, action.actor) if edible else None

    def _is_a_taste(self, game: Game, action: Action) -> bool:
        """Scenery makes no meal, but the curious can try it."""
        thing = action.target
        if not isinstance(thing, Thing | Detail) or {"food", "drink"} & set(getattr(thing, "tags", ())):
            return False
        if action.verb == "drink" and has_water(game, thing):
            return False
        return action.word in ("taste", "lick", "nibble") or words.mentions(thing.name, listed("tastable"))

    def check(self, game: Game, action: Action) -> None:
        tag, thing = "food" if action.verb == "eat" else "drink", action.target
        if isinstance(thing, Thing) and tag in thing.tags:
            if thing.id in game.state.empty:
                raise Refusal("empty", thing=thing)
            if _is_used_up(thing):
                carrying.check_at_hand(game, thing)
            elif not (thing.fixed or gear.bearer(game, thing.id)):
                carrying.check_takeable(game, thing)
        elif not (tag == "drink" and not getattr(thing, "slots", 0) and has_water(game, thing)):
            raise Refusal(f"no_{tag}" if thing is None else "not_fit", verb=action.verb, target=thing)

    def resolve(self, game: Game, action: Action) -> None:
        thing, actor = action.target, tasks.doer(game, action)
        if not isinstance(thing, Thing) or not {"food", "drink"} & set(thing.tags):
            game.emit("consumed", how="water", who=actor)
            return
        finished = _is_used_up(thing)
        if (finished and carrying.is_withheld(game, thing, actor)) or not carrying.lay_hands_on(game, thing, actor):
            return
        how = "ate" if action.verb == "eat" else "drained" if finished else "drank"
        game.emit("consumed", how=how, who=actor, thing=thing)
        if finished:
            gear.hand(game, thing.id, NOWHERE)
        if action.verb == "eat":
            supplies.nourish(game, actor)


class Fill(Verb):
    names = ("fill", "pour")
    takes = (Thing,)
    needs_target = True

    def instead(self, game: Game, action: Action) -> Action | None:
        thing = action.target
        if flames.is_a_refuelling(thing, action.other):
            return Action("question", word="refuelling")
        if isinstance(thing, Thing) and "vessel" not in thing.tags:
            if action.verb == "fill" and isinstance(action.other, Thing):
                return structs.replace(action, verb="put", target=action.other, other=thing)
            if action.verb == "pour" and thing.power and isinstance(action.other, Actor):
                return structs.replace(action, verb="use")
            if action.verb == "pour" and thing.consumed:
                return structs.replace(
                    action, verb="improvise", target=action.other, other=thing, text=f"pour {the(thing.name)}"
                )
        return None

    def _is_tipping(self, game: Game, action: Action) -> bool:
        thing = carrying.thing_of(action)
        return action.verb == "pour" and thing.container and not thing.fixed and bool(scope.showing(game, thing))

    def check(self, game: Game, action: Action) -> None:
        thing = carrying.thing_of(action)
        if self._is_tipping(game, action):
            carrying.check_at_hand(game, thing)
            return
        if "vessel" not in thing.tags:
            raise Refusal("cannot", verb=action.word or action.verb, target=thing)
        if action.verb == "fill" and not has_water(game, action.other):
            raise Refusal("no_water")
        if action.verb == "pour" and thing.id in game.state.empty:
            raise Refusal("empty", thing=thing)

    def resolve(self, game: Game, action: Action) -> None:
        thing, other = carrying.thing_of(action), action.other
        if not carrying.lay_hands_on(game, thing, tasks.doer(game, action)):
            return
        if self._is_tipping(game, action):
            game.emit("tipped_out", thing=thing, things=(things := list(scope.showing(game, thing))))
            for each in things:
                gear.hand(game, each.id, game.state.room)
            return
        (game.state.empty.discard if action.verb == "fill" else game.state.empty.add)(thing.id)
        if action.verb == "fill":
            if "drink" in thing.tags and gear.bearer(game, thing.id):
                game.state.journey.drunk = max(0, game.state.journey.drunk - land.figures()["days_in_a_skin"])
            things = with_those_just_told(game, "filled", [thing])
            game.emit("filled", things=things)
            return
        game.emit("poured", how="over" if other else "out", who=tasks.doer(game, action), thing=thing, other=other)
        if isinstance(other, Actor) and other.life != "dead":
            _drench(game, other)
        elif isinstance(other, Thing) and other.id in game.state.burning:
            flames.put_out(game, other)
            game.emit("doused", things=[other])


def _drench(game: Game, actor: Actor) -> None:
    """It puts out flames and wakes sleepers. Anybody else resents it."""
    if helped := [id for id in ("burning", "asleep") if id in actor.conditions]:
        for id in helped:
            conditions.lift(game, actor, id)
    elif actor.life == "up":
        game.emit("drenched", who=actor)
        small_talk.offend(game, actor)
