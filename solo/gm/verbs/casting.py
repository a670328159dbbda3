"""Casting spells and using exploits."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import features, powers, scope, tasks
from solo.gm.verb import Verb
from solo.gm.verbs import closures
from solo.model.actions import Action, Target
from solo.model.caching import per_record
from solo.model.effects import Effect, Power
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.game import Game

Aim = tuple[Actor, Power, Target | None]
_UNLOCKING, _OPENING = Effect(unlock=("target",)), Effect(open=("target",))


def check_power(game: Game, actor: Actor, power: Power, target: Target | None) -> None:
    """The rules' own check, and a GM's courtesy: a power is not wasted where it can do nothing."""
    powers.check(game, actor, power, target)
    if not power.effects:
        return
    if all(map(_only_mends, power.effects)):
        patients = powers.targets_of(game, actor, power, target)
        if not any(_would_mend(effect, each) for effect in power.effects for each in patients):
            raise Refusal("unhurt" if powers.heals(power) else "no_effect", who=target, power=power)
    elif power.target == "object" and all(effect in (_UNLOCKING, _OPENING) for effect in power.effects):
        if not (isinstance(target, (Thing, Way)) and features.can_close(target) and _would_open(game, power, target)):
            raise Refusal("no_effect", power=power)


def _would_open(game: Game, power: Power, closure: Thing | Way) -> bool:
    return not features.is_open(game, closure) if _OPENING in power.effects else features.is_locked(game, closure)


@per_record
def _only_mends(effect: Effect) -> bool:
    return effect == Effect(heal=effect.heal, cure=effect.cure, restore=effect.restore)


def _would_mend(effect: Effect, patient: Actor) -> bool:
    hurt, ailing = patient.hp < patient.stats.max_hp, not patient.conditions.keys().isdisjoint(effect.cure)
    return bool(effect.heal and hurt or ailing or effect.restore and patient.points_spent)


class Cast(Verb):
    """Its target is the spell or exploit, and `other` is what that is aimed at."""

    names = ("cast",)
    takes = (Power,)

    def instead(self, game: Game, action: Action) -> Action | None:
        return structs.replace(action, verb="use") if isinstance(action.target, Thing) else None

    def aim(self, game: Game, action: Action) -> Aim:
        power = action.target
        assert isinstance(power, Power)
        first = action.actor or tasks.doer(game, action)
        aims: list[Aim] = []
        for caster in [first] if action.actor else game.party:
            own = caster.stats.powers.get(power.id) or caster.stats.spells.get(power.id)
            if own and (caster is first or caster.life == "up"):
                aim = caster, own, action.other or powers.usual_target(game, caster, own)
                aims.insert(0 if caster is first else len(aims), aim)
        if not aims:
            raise Refusal("unknown_power", who=first, power=power)
        if len(aims) > 1:
            for aim in aims:
                if powers.is_ready(game, *aim):
                    return aim
        return aims[0]

    def check(self, game: Game, action: Action) -> Actor:
        if action.target is None:
            names = [power.name for power in scope.known_powers(game)]
            raise Refusal("which_power" if names else "no_powers", powers=names)
        caster, power, target = self.aim(game, action)
        check_power(game, caster, power, target)
        return caster

    def provokes(self, game: Game, action: Action) -> Actor | None:
        aimed_at_foe = getattr(action.target, "target", "") in ("foe", "foes") and action.other not in game.foes
        return powers.provoked(game, *self.aim(game, action)[1:]) if aimed_at_foe else None

    def costs_action(self, game: Game, action: Action) -> bool:
        return not getattr(action.target, "quick", False)

    def resolve(self, game: Game, action: Action) -> None:
        actor, power, target = self.aim(game, action)
        if not power.quick:
            tasks.spend_move(game, action)
        if power.noisy and not game.state.fight:
            tasks.make_noise(game, action, actor)
        powers.use(game, actor, power, target)

    def offers(self, game: Game) -> Iterator[Action]:
        for actor in [tasks.doer(game, None)] if game.state.fight else game.standing():
            for power in (*actor.stats.powers.values(), *actor.stats.spells.values()):
                if power.target == "object":
                    yield from (Action("cast", power, each) for each in _objects_for(game, power))
                elif powers.is_timely(game, actor, power):
                    yield Action("cast", power)


def _objects_for(game: Game, power: Power) -> Iterator[Target]:
    if any(effect.unlock or effect.open for effect in power.effects):
        yield from (each for each in closures.closures_here(game) if features.is_locked(game, each))
    if any(effect.disarm for effect in power.effects):
        yield from (trap for trap in scope.traps_here(game) if features.trap_state(game, trap) == "armed")
    if any(effect.clear for effect in power.effects):
        yield from (way for way in scope.ways_here(game) if features.rubble(game, way))
