"""Taking, dropping, putting, wearing and wielding."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import creatures, features, fetching, oracle, scope, step, tasks, traps, triggers, words
from solo.gm.deeds import listed
from solo.gm.verb import Verb
from solo.gm.verbs import closures
from solo.gm.when import wording
from solo.model.actions import Action, Detail, Target
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.stats import refresh


def thing_of(action: Action) -> Thing:
    assert isinstance(action.target, Thing)
    return action.target


def keeper(game: Game, thing: Thing) -> Actor | None:
    """The stranger who has a thing, and is awake to hold on to it."""
    owner = game.state.actors.get(game.outermost(thing.id))
    if not owner or owner.place != game.state.room or owner.id in game.world.places:
        return None
    return owner if owner.life == "up" and not owner.stats.perks.helpless else None


def check_takeable(game: Game, thing: Thing) -> None:
    if thing.fixed:
        raise Refusal("fixed", thing=thing)
    if owner := keeper(game, thing):
        raise Refusal("held_by", thing=thing, who=owner)
    if (guard := creatures.guard(game)) and any(map(gear.is_treasure, (thing, *game.within(thing)))):
        raise Refusal("guarded", thing=thing, who=guard)


def check_at_hand(game: Game, thing: Thing) -> None:
    """A thing that a deed needs in hand can be picked up on the way."""
    if not gear.bearer(game, thing.id):
        check_takeable(game, thing)
        triggers.check_step(game, "take", thing)


def is_withheld(game: Game, thing: Thing, actor: Actor) -> bool:
    """Let a writer answer the taking that a deed implies, and say whether that has left the party without it."""
    answered = not gear.bearer(game, thing.id) and step.in_passing(game, Action("take", thing, actor=actor))
    withheld = answered and not (gear.bearer(game, thing.id) and actor.life == "up" and not game.state.ending)
    game.failed |= withheld
    return withheld


def pick_up(game: Game, thing: Thing, actor: Actor, implied: bool = False) -> bool:
    if implied and is_withheld(game, thing, actor):
        return False
    if implied and gear.bearer(game, thing.id):
        return True
    bearer = gear.with_room(game, thing, actor)
    if bearer is None and not game.confirm("warning", how="load", who=actor, thing=thing):
        return False
    gear.hand(game, thing.id, (bearer or actor).id)
    how = "implied" if implied else "handed" if bearer not in (actor, None) else "treasure" if thing.value else "taken"
    game.emit("took", how=how, who=bearer or actor, thing=thing, gold=f"{thing.value:g}")
    if bearer and not implied and _fills_a_want(game, bearer, thing):
        gear.equip(game, bearer, thing)
    if features.traps_in(game, game.state.room):
        traps.disturb(game, actor, thing.id)
        traps.disturb(game, actor)
    return True


def lay_hands_on(game: Game, thing: Thing, actor: Actor) -> bool:
    """Handle a thing where it lies, which springs any trap on it. False if the deed cannot go on."""
    room = game.state.room
    if not gear.bearer(game, thing.id) and traps.disturb(game, actor, thing.id):
        return actor.life == "up" and game.state.room == room and not game.state.ending
    return True


def _fills_a_want(game: Game, bearer: Actor, thing: Thing) -> bool:
    """Someone who has no weapon, shield or armor takes up a plain one without being told."""
    if not (bearer.sheet and "common" in thing.tags and gear.slot_of(thing)) or (thing.armor and game.state.fight):
        return False
    return not gear.displaced(game, bearer, thing) and gear.is_better(game, bearer, thing)


def _sample_of(game: Game, detail: Detail) -> str:
    """The mundane thing that can be had of some scenery, such as one of a drift of hats, or ""."""
    if oracle.is_picked_over(game) or oracle.is_forbidden(detail.name):
        return ""
    natures = [who.stats.nature for who in scope.creatures_here(game)]
    if words.mentions(
        detail.name, *(wording(game, text, vary=False) for each in natures for text in (each.text, each.doing))
    ):
        return ""  # somebody is wearing it
    head = "".join(words.tokens(detail.name)[-1:])
    name = next((each for each in listed("portable").split() if words.stem(each) == words.stem(head)), "")
    return "" if f"taken:{game.state.room}/{name}" in game.state.deeds else name


class Take(Verb):
    names = ("take",)
    needs_target = brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.target, Way):
            return structs.replace(action, verb="go")
        if isinstance(action.target, Actor) and not action.target.ally and action.target.life == "up":
            return structs.replace(action, verb="grapple")
        return None

    def check(self, game: Game, action: Action) -> None:
        if isinstance(action.target, Detail) and _sample_of(game, action.target):
            return
        if not isinstance(action.target, Thing):
            raise Refusal(
                "scenery" if isinstance(action.target, Detail) else "cannot", verb="take", target=action.target
            )
        bearer = gear.bearer(game, action.target.id)
        if bearer is None:
            check_takeable(game, action.target)
        elif game.holder_of(action.target.id) == bearer.id and action.actor in (None, bearer):
            raise Refusal("already_carried", thing=action.target, who=bearer)

    def costs_action(self, game: Game, action: Action) -> bool:
        return isinstance(action.target, Thing) and gear.is_treasure(action.target)

    def resolve(self, game: Game, action: Action) -> None:
        if isinstance(action.target, Detail):
            name = _sample_of(game, action.target)
            aka = (action.target.name,) * action.target.name.endswith(f" {name}")  # the paving stone, not the hats
            game.state.deeds[f"taken:{game.state.room}/{name}"] = 1
            action = structs.replace(action, target=oracle.supply(game, name, aka))
        pick_up(game, thing_of(action), tasks.doer(game, action))

    def offers(self, game: Game) -> Iterator[Action]:
        return (Action("take", thing) for thing in scope.things_here(game) if not game.state.fight)


def check_carried(game: Game, thing: Thing) -> None:
    if not gear.bearer(game, thing.id):
        raise Refusal("not_carried", thing=thing)


class Drop(Verb):
    names = ("drop",)
    takes = (Thing,)
    needs_target = brief = carries_on = True

    def check(self, game: Game, action: Action) -> None:
        check_carried(game, thing_of(action))

    def resolve(self, game: Game, action: Action) -> None:
        thing = thing_of(action)
        game.emit("dropped", who=gear.bearer(game, thing.id), thing=thing)
        gear.hand(game, thing.id, game.state.room)

    def offers(self, game: Game) -> Iterator[Action]:
        for member in game.party:
            if gear.is_full(member):
                yield from (Action("drop", thing) for thing in game.contents(member) if thing.slots)


class Put(Verb):
    names = ("put",)
    takes = (Thing,)
    needs_target = brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.other, Actor):
            return structs.replace(action, verb="give")
        if isinstance(action.other, Thing) and (action.other.container or action.other.surface):
            return None
        stowing = isinstance(action.other, Thing) and gear.bearer(game, action.other.id)
        if stowing and isinstance(action.target, Thing):
            return Action(
                "unequip" if gear.bearer(game, action.target.id) else "take", action.target, actor=action.actor
            )
        if action.other and isinstance(action.target, Thing) and not gear.bearer(game, action.target.id):
            return structs.replace(action, verb="take", other=None)  # which has to come first
        return structs.replace(action, verb="drop") if action.target else None

    def in_hand(self, action: Action) -> Target | None:
        """Where no writer has a say, `resolve` takes it in passing."""
        thing, place = action.target, action.other
        plain = isinstance(place, Thing) and (place.container or place.surface) and not place.on
        return thing if place and not (plain and isinstance(thing, Thing) and not thing.on) else None

    def check(self, game: Game, action: Action) -> None:
        thing, holder = thing_of(action), action.other
        assert isinstance(holder, Thing)
        check_at_hand(game, thing)
        if holder.id in (thing.id, *(inner.id for inner in game.within(thing))) or holder.id in game.world.places:
            raise Refusal("inside_itself", thing=thing)
        if holder.container and not features.is_open(game, holder):
            closures.check_opens_in_passing(game, holder)

    def resolve(self, game: Game, action: Action) -> None:
        thing, holder, actor = thing_of(action), action.other, tasks.doer(game, action)
        assert isinstance(holder, Thing)
        if not features.is_open(game, holder) and not closures.open_in_passing(game, holder, actor):
            return
        if pick_up(game, thing, actor, implied=True):
            gear.hand(game, thing.id, holder.id)
            game.emit("put", how="on" if holder.surface else "in", who=actor, thing=thing, holder=holder)


class Equip(Verb):
    names = ("equip",)
    takes = (Thing,)
    needs_target = brief = carries_on = True

    def check(self, game: Game, action: Action) -> None:
        thing = thing_of(action)
        check_at_hand(game, thing)
        wearer = self._wearer(game, action)
        if action.word in ("wear", "don") and thing.kind and not gear.slot_of(thing):
            raise Refusal("cannot", verb=action.word, target=thing)
        if thing.id in wearer.equipped:
            raise Refusal("already_equipped", thing=thing, who=wearer)
        if thing.armor and game.state.fight:
            raise Refusal("not_in_combat", verb="put on armor")
        if not wearer.sheet:
            raise Refusal("cannot_equip", who=wearer)

    def implied(self, game: Game, action: Action) -> Action | None:
        return fetching.taking(game, action.target, action.actor)

    def _wearer(self, game: Game, action: Action) -> Actor:
        if action.actor or game.state.fight:
            return tasks.doer(game, action)
        thing = thing_of(action)
        first = gear.bearer(game, thing.id) or game.hero
        gainers = (member for member in (first, *game.party) if member.sheet and gear.is_better(game, member, thing))
        return first if thing.id in first.equipped else next(gainers, first)

    def resolve(self, game: Game, action: Action) -> None:
        thing, wearer = thing_of(action), self._wearer(game, action)
        if pick_up(game, thing, wearer, implied=True):
            gear.equip(game, wearer, thing)
            how = "weapon" if thing.weapon else "armor" if thing.armor else "worn" if thing.worn else "held"
            game.emit("equipped", how=how, who=wearer, thing=thing, defense=wearer.stats.defense)

    def offers(self, game: Game) -> Iterator[Action]:
        in_use = {id for member in game.party for id in member.equipped}
        for thing in () if game.state.fight else scope.things_carried(game):
            if thing.id not in in_use and gear.first_to_gain(game, thing):
                yield Action("equip", thing)


class Unequip(Verb):
    names = ("unequip",)
    takes = (Thing,)
    needs_target = brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        lying = isinstance(action.target, Thing) and not gear.bearer(game, action.target.id)
        return structs.replace(action, verb="take") if lying else None

    def resolve(self, game: Game, action: Action) -> None:
        thing = thing_of(action)
        bearer = gear.bearer(game, thing.id)
        assert bearer
        if thing.id in bearer.equipped:
            bearer.equipped.remove(thing.id)
            refresh(game, bearer)
        game.emit("unequipped", who=bearer, thing=thing)
