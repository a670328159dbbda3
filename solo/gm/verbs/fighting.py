"""Attacking, grappling, shoving, defending, aiding, and moving in a fight."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import creatures, powers, scope, tasks, wanderers
from solo.gm.combat import field, strikes, tactics
from solo.gm.verb import Verb
from solo.gm.verbs import carrying
from solo.model import hexes
from solo.model.actions import Action
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.stats import Strike
from solo.model.terms import OPPOSITE, Check
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import conditions, gear, harm, rolls
from solo.rules.game import Game

SHOOTING = ("shoot", "fire", "loose", "snipe", "throw", "hurl", "sling")
_HEALING = ("heal", "cure", "mend")


class Violence(Verb):
    """A deed done to a creature, which starts a fight if none is on."""

    answers_danger = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.target is not None:
            return None
        others = scope.creatures_here(game)
        threats = (
            game.foes or scope.approaching(game) or [each for each in others if each.attitude == "hostile"] or others
        )
        return structs.replace(action, target=field.nearest(tasks.doer(game, action), threats)) if threats else None

    def check(self, game: Game, action: Action) -> None:
        target = action.target
        if not isinstance(target, Actor):
            raise Refusal("nobody_to_fight" if target is None else "cannot", verb=action.verb, target=target)
        if target.ally:
            raise Refusal("not_a_friend", who=target)
        if target.life != "up":
            raise Refusal("already_dead", who=target)
        if target.place != game.state.room and target not in scope.approaching(game):
            raise Refusal("not_here", target=target)

    def provokes(self, game: Game, action: Action) -> Actor | None:
        return victim_of(action) if action.target not in game.foes else None


def victim_of(action: Action) -> Actor:
    assert isinstance(action.target, Actor)
    return action.target


class Attack(Violence):
    names = ("attack", "ambush")

    def instead(self, game: Game, action: Action) -> Action | None:
        if action.other is None and action.word in ("", "attack") and action.target in game.foes:
            spell = tactics.free_spell(game, tasks.doer(game, action), victim_of(action))
            return structs.replace(action, verb="cast", target=spell, other=action.target) if spell else None
        if isinstance(action.other, Power):
            return structs.replace(action, verb="cast", target=action.other, other=action.target)
        if isinstance(action.other, Thing) and action.other.power and not action.other.weapon:
            return structs.replace(action, verb="use", target=action.other, other=action.target)
        if action.target is not None and not isinstance(action.target, Actor):
            return structs.replace(action, verb="break")
        return super().instead(game, action)

    def check(self, game: Game, action: Action) -> None:
        super().check(game, action)
        if isinstance(action.other, Thing):
            carrying.check_at_hand(game, action.other)

    def resolve(self, game: Game, action: Action) -> None:
        actor, target, weapon = tasks.doer(game, action), victim_of(action), action.other
        set_aside: list[Thing] = []  # only for a throw
        if isinstance(weapon, Thing) and weapon.weapon and actor.sheet and weapon.id not in actor.equipped:
            if not carrying.pick_up(game, weapon, actor, implied=True) or actor.life != "up":
                return
            if action.word in SHOOTING and not weapon.weapon.range:
                set_aside = gear.displaced(game, actor, weapon)
            gear.equip(game, actor, weapon)
            game.emit("equipped", how="weapon", who=actor, thing=weapon)
        if action.actor:
            actor.order = "shoot" if action.word in SHOOTING else target.id
        strikes.assault(game, actor, target, self._chosen(actor, action) if weapon or action.word else None)
        for thing in set_aside:
            if game.holder_of(thing.id) == actor.id:
                gear.equip(game, actor, thing)

    def _chosen(self, actor: Actor, action: Action) -> Strike | None:
        named = getattr(action.other, "id", None)
        fitting = [strike for strike in actor.stats.strikes if named in (None, strike.thing)]
        if action.word in SHOOTING:
            return next((strike for strike in fitting if strike.range), None)
        return fitting[0] if named and fitting else None

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.danger:
            yield Action("ambush")
        else:
            yield from (Action("attack", foe) for foe in creatures.threats(game))


class Wrestle(Violence):
    names = ("grapple", "shove")

    def check(self, game: Game, action: Action) -> None:
        super().check(game, action)
        if victim_of(action).stats.size > tasks.doer(game, action).stats.size + 1:
            raise Refusal("too_big_to_wrestle", who=action.target)

    def resolve(self, game: Game, action: Action) -> None:
        actor, target = tasks.doer(game, action), victim_of(action)
        if not field.close_in(game, actor, target, 5):
            game.emit("out_of_reach", who=actor, target=target)
            return
        scores = target.stats.scores
        check = Check(("strength",), 10 + max(scores["strength"], scores["dexterity"]), ("grapple", "athletics"))
        won = rolls.passes(game, actor, check, action.verb)
        conditions.use_up(game, actor, "attack")
        game.emit("wrestled", how=action.verb if won else "failed", who=actor, target=target)
        if won and action.verb == "grapple":
            conditions.impose(game, target, "restrained", grip=True, by=actor.id)
        elif won:
            field.drive(game, target, actor, 5)
            conditions.impose(game, target, "prone")


class Defend(Verb):
    names = ("defend",)
    answers_danger = True

    def resolve(self, game: Game, action: Action) -> None:
        if game.state.fight:
            actor = tasks.doer(game, action)
            tasks.order_to_hold(game, action)
            conditions.impose(game, actor, "defending")
            return
        game.emit("braced")
        if game.state.danger:
            for member in game.standing():
                conditions.impose(game, member, "defending")
            wanderers.arrive(game)

    def offers(self, game: Game) -> Iterator[Action]:
        if game.state.fight or game.state.danger:
            yield Action("defend")


class Aid(Verb):
    names = ("aid",)
    takes = (Actor,)

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.other, (Power, Thing)):
            return structs.replace(action, verb="use", target=action.other, other=action.target)
        if action.word in _HEALING and self._is_needed(game, action) and (remedy := self._remedy(game, action)):
            return remedy
        if action.target is None:
            others = [
                member for member in game.party if action.word in _HEALING or member is not tasks.doer(game, action)
            ]
            return structs.replace(action, target=powers.neediest(others)) if others else None
        return None

    def _is_needed(self, game: Game, action: Action) -> bool:
        patients = [action.target] if isinstance(action.target, Actor) else game.party
        return any(each.hp < each.stats.max_hp for each in patients)

    def _remedy(self, game: Game, action: Action) -> Action | None:
        for healer in [action.actor] if action.actor else game.standing():
            for power in (option.power for option in healer.stats.options if option.purpose == "heal"):
                if power.target != "self" and powers.is_ready(game, healer, power, action.target):
                    return Action("cast", power, action.target, action.actor)
        potions = filter(powers.is_a_cure, scope.things_carried(game))
        return next((Action("use", potion, action.target, action.actor) for potion in potions), None)

    def check(self, game: Game, action: Action) -> None:
        if action.target is None or action.target is action.actor:
            raise Refusal("nobody_to_aid")
        if victim_of(action).life == "dead":
            raise Refusal("already_dead", who=action.target)
        if not victim_of(action).ally:
            raise Refusal("aid_stranger", who=action.target)
        if action.word in _HEALING and victim_of(action).life == "up":
            raise Refusal("no_remedy" if self._is_needed(game, action) else "unhurt")

    def resolve(self, game: Game, action: Action) -> None:
        target = victim_of(action)
        helpers = [member for member in (tasks.doer(game, action), *game.standing()) if member is not target]
        if not helpers:
            game.emit("declined")
        elif target.life == "up":
            tasks.spend_move(game, action)
            game.emit("aided", how="helped", who=helpers[0], target=target)
            conditions.impose(game, target, "aided")
        elif game.state.fight and not field.close_in(game, helpers[0], target, 5):
            game.emit("out_of_reach", who=helpers[0], target=target)
        else:
            game.emit("aided", how="dying", who=helpers[0], target=target)
            harm.stabilise(game, target)

    def offers(self, game: Game) -> Iterator[Action]:
        return (Action("aid", member) for member in game.party if member.life == "dying")


class Stand(Verb):
    names = ("stand",)
    brief = True

    def resolve(self, game: Game, action: Action) -> None:
        conditions.lift(game, actor := tasks.doer(game, action), "prone", quietly=True)
        game.emit("stood", who=actor)


class Manoeuvre(Verb):
    """Going somewhere in a fight: toward a creature or back, by `count` feet if that is given. An exit means flight."""

    names = ("go",)
    modes = ("combat",)
    brief = True

    def instead(self, game: Game, action: Action) -> Action | None:
        exits = isinstance(action.target, (Way, Room)) or any(
            action.text == way.bearing for way in scope.ways_here(game)
        )
        exits |= game.room.mode != "dark" and not action.target and action.text in hexes.HEADINGS
        return structs.replace(action, verb="flee") if exits or action.text == "out" else None

    def check(self, game: Game, action: Action) -> None:
        if action.target is None and action.text in OPPOSITE and action.text not in ("in", "out", "back"):
            bearings = [way.bearing for way in scope.ways_here(game)]
            raise Refusal("no_way" if bearings else "cornered", direction=action.text, ways=bearings)
        fight, actor = game.state.fight, tasks.doer(game, action)
        if fight and actor.id == fight.acting and not field.feet_left(game, actor):
            raise Refusal("no_movement", who=actor)

    def resolve(self, game: Game, action: Action) -> None:
        actor, target, told = tasks.doer(game, action), action.target, len(game.events)
        if action.text == "back":
            field.fall_back(game, actor, action.count or actor.stats.speed)
        else:
            target = target if isinstance(target, Actor) else field.nearest(actor, game.foes)
            gap = abs(target.at - actor.at)
            field.close_in(game, actor, target, max(actor.stats.strikes[0].reach, gap - (action.count or gap)))
        if len(game.events) == told:
            game.emit("moved", how="nowhere", who=actor)
