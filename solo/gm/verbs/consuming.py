"""Using things up: eating, drinking, lighting, and the powers of items."""

from collections.abc import Iterator

from msgspec import structs

from solo import content
from solo.gm import describing, features, flames, powers, scope, tasks, triggers, words
from solo.gm.verb import Verb
from solo.gm.verbs import carrying, closures, fighting
from solo.model.actions import Action, Detail, Target
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import conditions, gear, harm, senses
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def power_of(thing: Thing) -> Power:
    assert thing.power
    return structs.replace(thing.power, id=f"item:{thing.kind or thing.id}", name=thing.name)


def has_water(game: Game, source: Target | None = None) -> bool:
    named = isinstance(source, (Thing, Detail)) and words.mentions(source.name, content.data("gm")["water"])
    return named or game.room.water != "none" or game.room.mode != "dark"


class Use(Verb):
    names = ("use",)
    needs_target = True

    def instead(self, game: Game, action: Action) -> Action | None:
        thing, other = action.target, action.other
        if not isinstance(thing, Thing):
            verb = {Power: "cast", Way: "go", Trap: "disarm"}.get(type(thing))  # type: ignore[arg-type]
            return structs.replace(action, verb=verb) if verb else None
        if thing.id in game.state.examined and other is None:
            if deed := next((each for each in triggers.offers(game, thing) if each.verb != "use"), None):
                return structs.replace(deed, actor=action.actor, manner=action.manner)
        if thing.power:
            return None
        fitting = (each for each in closures.closures_here(game) if features.is_locked(game, each))
        if thing.id in game.world.keys or "picks" in thing.tags or "lever" in thing.tags:
            other = other or next(fitting, None)
        if other is not None and (verb := _as_tool(thing, other, game)):
            return structs.replace(action, verb=verb, target=other, other=thing)
        if other is None and (verb := _usual_use(thing)):
            return structs.replace(action, verb=verb)
        return None

    def check(self, game: Game, action: Action) -> None:
        thing = action.target
        if not isinstance(thing, Thing) or not thing.power:
            raise Refusal("no_use" if action.other is None else "no_use_on", target=thing, other=action.other)
        if thing.ruined:
            raise Refusal("ruined", thing=thing)
        if not thing.fixed:
            carrying.check_at_hand(game, thing)
        fighting.check_power(game, *self._aim(game, action))

    def _aim(self, game: Game, action: Action) -> tuple[Actor, Power, Target | None]:
        thing = carrying.thing_of(action)
        power, bearer = power_of(thing), gear.bearer(game, thing.id)
        limited = power.uses and bearer and bearer.life == "up" and not (action.actor or game.state.fight)
        user = bearer if bearer and limited else tasks.doer(game, action)
        drinker = action.actor if power.target == "ally" and action.word in ("drink", "eat") else None
        return user, power, action.other or drinker or powers.usual_target(game, user, power)

    def provokes(self, game: Game, action: Action) -> Actor | None:
        return powers.provoked(game, *self._aim(game, action)[1:])

    def costs_action(self, game: Game, action: Action) -> bool:
        return not power_of(carrying.thing_of(action)).quick

    def resolve(self, game: Game, action: Action) -> None:
        thing = carrying.thing_of(action)
        user, power, target = self._aim(game, action)
        if not thing.fixed and not carrying.pick_up(game, thing, user, implied=True):
            return
        taken = {action.word, *thing.tags} if isinstance(target, Actor) else set()
        how = "drank" if "drink" in taken else "ate" if taken & {"eat", "food"} else "used"
        drunk = how != "used"
        game.emit("consumed", how=how, who=target if drunk else user, thing=thing)
        if thing.consumed:
            gear.hand(game, thing.id, NOWHERE)
        elif not power.quick:
            tasks.spend_move(game, action)
        if power.noisy:
            tasks.make_noise(game, action, user)
        powers.use(game, user, power, target, announce=False)

    def offers(self, game: Game) -> Iterator[Action]:
        for thing in scope.things_carried(game):
            if thing.power and powers.is_timely(game, game.hero, thing.power):
                yield Action("use", thing)


def _as_tool(thing: Thing, other: Target, game: Game) -> str:
    if isinstance(other, Actor):
        return "give" if other.ally or not thing.weapon else "attack"
    if isinstance(other, Trap):
        return "disarm"
    if not isinstance(other, (Way, Thing)):
        return ""
    prise = "break" if features.can_close(other) or not triggers.written_on(game, other) else "push"
    by_tag = {"picks": "pick", "lever": prise, "spike": "bar", "digging": "dig", "rope": "tie"}
    if verb := next((by_tag[tag] for tag in thing.tags if tag in by_tag), ""):
        return verb
    if features.can_close(other):
        return "unlock" if thing.id in game.world.keys else "break" if thing.weapon else ""
    return ""


def _usual_use(thing: Thing) -> str:
    uses = {
        "light": thing.light,
        "equip": gear.slot_of(thing),
        "read": thing.writing,
        "eat": "food" in thing.tags,
        "drink": "drink" in thing.tags,
        "tie": "rope" in thing.tags,
        "open": thing.container,
    }
    return next((verb for verb, applies in uses.items() if applies), "")


def _is_for_swallowing(thing: Thing) -> bool:
    """A writer need not tag a potion: it is whatever does its bearer good and is not for reading or wearing."""
    kindly = thing.power is not None and thing.power.target in ("self", "ally", "allies")
    return kindly and "common" not in thing.tags and not ("book" in thing.tags or gear.slot_of(thing))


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
        return None

    def check(self, game: Game, action: Action) -> None:
        tag, thing = "food" if action.verb == "eat" else "drink", action.target
        if isinstance(thing, Thing) and tag in thing.tags:
            if thing.id in game.state.empty:
                raise Refusal("empty", thing=thing)
            if not thing.fixed:
                carrying.check_at_hand(game, thing)
        elif not (tag == "drink" and not getattr(thing, "slots", 0) and has_water(game, thing)):
            raise Refusal(f"no_{tag}" if thing is None else "cannot", verb=action.verb, target=thing)

    def resolve(self, game: Game, action: Action) -> None:
        thing, actor = action.target, tasks.doer(game, action)
        if not isinstance(thing, Thing) or not {"food", "drink"} & set(thing.tags):
            game.emit("consumed", how="water", who=actor)
            return
        game.emit("consumed", how="ate" if action.verb == "eat" else "drank", who=actor, thing=thing)
        if "vessel" not in thing.tags and not thing.fixed:
            gear.hand(game, thing.id, NOWHERE)
            if actor.hp < actor.stats.max_hp:
                harm.heal(game, actor, 1)


class Fill(Verb):
    names = ("fill", "pour")
    takes = (Thing,)
    needs_target = True

    def instead(self, game: Game, action: Action) -> Action | None:
        thing = action.target
        if isinstance(thing, Thing) and "vessel" not in thing.tags:
            if action.verb == "fill" and isinstance(action.other, Thing):
                return structs.replace(action, verb="put", target=action.other, other=thing)
            if action.verb == "pour" and thing.power and isinstance(action.other, Actor):
                return structs.replace(action, verb="use")
            if action.verb == "pour" and thing.consumed:
                return structs.replace(
                    action, verb="improvise", target=action.other, other=thing, text=f"pour the {thing.name}"
                )
        return None

    def check(self, game: Game, action: Action) -> None:
        thing = carrying.thing_of(action)
        if "vessel" not in thing.tags:
            raise Refusal("cannot", verb=action.verb, target=thing)
        if action.verb == "fill" and not has_water(game, action.other):
            raise Refusal("no_water")
        if action.verb == "pour" and thing.id in game.state.empty:
            raise Refusal("empty", thing=thing)

    def resolve(self, game: Game, action: Action) -> None:
        thing, other = carrying.thing_of(action), action.other
        (game.state.empty.discard if action.verb == "fill" else game.state.empty.add)(thing.id)
        game.emit("vessel", how=action.verb, who=tasks.doer(game, action), thing=thing)
        if action.verb == "pour" and isinstance(other, Actor):
            conditions.lift(game, other, "burning")
        elif action.verb == "pour" and isinstance(other, Thing) and other.id in game.state.burning:
            flames.put_out(game, other)
            game.emit("doused", things=[other])


class Light(Verb):
    names = ("light",)
    brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if target is None:
            return structs.replace(action, target=spare) if (spare := next(iter(flames.spares(game)), None)) else None
        if isinstance(target, Thing) and target.light:
            return None
        return structs.replace(action, verb="improvise", text=f"set fire to the {target.name}")

    def check(self, game: Game, action: Action) -> None:
        if not isinstance(thing := action.target, Thing):
            raise Refusal("no_light")
        if thing.id in game.state.burning:
            raise Refusal("already_lit", thing=thing)
        if thing.ruined or game.room.water == "submerged" or not flames.is_fuelled(game, thing):
            raise Refusal("will_not_light", thing=thing)

    def resolve(self, game: Game, action: Action) -> None:
        was_dark = not senses.party_sight(game)
        flames.kindle(game, carrying.thing_of(action))
        if was_dark and game.narrated:
            describing.room(game)

    def offers(self, game: Game) -> Iterator[Action]:
        if senses.light_here(game) != senses.CLEAR:
            yield from (Action("light", thing) for thing in flames.spares(game)[:1])


class Extinguish(Verb):
    names = ("extinguish",)
    brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        lit = [thing for thing in scope.things_carried(game) if thing.id in game.state.burning]
        return structs.replace(action, target=lit[0]) if lit and action.target is None else None

    def check(self, game: Game, action: Action) -> None:
        target = action.target
        if not (
            "burning" in target.conditions
            if isinstance(target, Actor)
            else getattr(target, "id", "") in game.state.burning
        ):
            raise Refusal("not_lit" if target else "nothing_lit", thing=target)

    def costs_action(self, game: Game, action: Action) -> bool:
        return isinstance(action.target, Actor)

    def resolve(self, game: Game, action: Action) -> None:
        if isinstance(action.target, Actor):
            conditions.lift(game, action.target, "burning")
            return
        flames.put_out(game, thing := carrying.thing_of(action))
        game.state.doused = True
        game.emit("put_out", who=tasks.doer(game, action), thing=thing)
        if not senses.party_sight(game):
            game.emit("gloom", how="unlit")
