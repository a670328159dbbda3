"""The powers of items, and what "use" comes down to for a thing that has none."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from solo.gm import features, flames, powers, scope, tasks, triggers
from solo.gm.verb import Verb
from solo.gm.verbs import carrying, casting, closures
from solo.model.actions import Action, Target
from solo.model.caching import per_record
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


@per_record
def power_of(thing: Thing) -> Power:
    assert thing.power
    return structs.replace(thing.power, id=f"{powers.OF_AN_ITEM}{thing.id}", name=thing.name)


class Use(Verb):
    names = ("use",)
    needs_target = True

    def in_hand(self, action: Action) -> Target | None:
        return action.target if action.other else None

    def instead(self, game: Game, action: Action) -> Action | None:
        thing, other = action.target, action.other
        if not isinstance(thing, Thing):
            verb = {Power: "cast", Way: "go", Trap: "disarm"}.get(type(thing))  # type: ignore[arg-type]
            return structs.replace(action, verb=verb) if verb else None
        if thing.id in game.state.examined and other is None:
            if deed := next((each for each in triggers.offers(game, thing) if each.verb != "use"), None):
                return structs.replace(deed, actor=action.actor, manner=action.manner)
        if other and flames.is_a_refuelling(thing, other):
            return Action("question", word="refuelling")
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
        casting.check_power(game, *self._aim(game, action))

    def _aim(self, game: Game, action: Action) -> casting.Aim:
        thing = carrying.thing_of(action)
        power = power_of(thing)
        bearer = gear.bearer(game, thing.id) if power.uses and not (action.actor or game.state.fight) else None
        user = bearer if bearer and bearer.life == "up" else tasks.doer(game, action)
        drinker = action.actor if power.target == "ally" and action.word in ("drink", "eat") else None
        return user, power, action.other or drinker or powers.usual_target(game, user, power)

    def provokes(self, game: Game, action: Action) -> Actor | None:
        aimed_at_foe = power_of(carrying.thing_of(action)).target in ("foe", "foes")
        return powers.provoked(game, *self._aim(game, action)[1:]) if aimed_at_foe else None

    def costs_action(self, game: Game, action: Action) -> bool:
        return not power_of(carrying.thing_of(action)).quick

    def resolve(self, game: Game, action: Action) -> None:
        thing = carrying.thing_of(action)
        user, power, target = self._aim(game, action)
        if not thing.fixed and not carrying.pick_up(game, thing, user, implied=True):
            return
        how = _how_taken(thing, action.word) if isinstance(target, Actor) else "used"
        game.emit("consumed", how=how, who=user if how == "used" else target, thing=thing)
        if thing.consumed:
            gear.hand(game, thing.id, NOWHERE)
        elif not power.quick:
            tasks.spend_move(game, action)
        if power.noisy:
            tasks.make_noise(game, action, user)
        powers.use(game, user, power, target, announce=False)

    def offers(self, game: Game) -> Iterator[Action]:
        return timely_uses(game, scope.things_carried(game))


def _how_taken(thing: Thing, word: str) -> str:
    """One drinks a potion, but drinks from a fountain or from a flask that goes round."""
    taken = {word, *thing.tags}
    if "drink" in taken:
        return "drained" if thing.consumed and power_of(thing).target != "allies" else "drank"
    return "ate" if taken & {"eat", "food"} else "used"


def timely_uses(game: Game, things: Iterable[Thing]) -> Iterator[Action]:
    for thing in things:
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
