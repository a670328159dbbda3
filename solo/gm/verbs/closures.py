"""Doors, containers and locks: opening, closing, picking, forcing and barring."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import age, features, routes, scope, step, tasks, traps, triggers, wanderers
from solo.gm.features import Closure
from solo.gm.verb import PEACE, Verb
from solo.model.actions import Action
from solo.model.articles import the
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import USUAL_DIFFICULTY, Check
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def closures_here(game: Game) -> list[Closure]:
    things = (*scope.things_here(game), *scope.things_carried(game))
    return [*(way for way in scope.ways_here(game) if way.door), *(thing for thing in things if thing.container)]


def closure_of(action: Action) -> Closure:
    if not isinstance(action.target, (Way, Thing)) or not features.can_close(action.target):
        raise Refusal("cannot", verb=action.word or action.verb, target=action.target)
    return action.target


def check_opens(game: Game, closure: Closure) -> None:
    if features.is_locked(game, closure) and not routes.has_keys(game, closure):
        pickable = features.lock_difficulty(game, closure) is not None
        raise Refusal("seized" if closure.id in game.state.seized else "locked" if pickable else "sealed", what=closure)
    if features.is_stuck(game, closure):
        raise Refusal("stuck", what=closure)
    if features.is_locked(game, closure):
        triggers.check_step(game, "unlock", closure)


def check_opens_in_passing(game: Game, closure: Closure) -> None:
    triggers.check_step(game, "open", closure)
    check_opens(game, closure)


def lock_holds(game: Game, closure: Closure) -> bool:
    """Test a lock at its first use. One that has failed either falls open or seizes, and can then be forced."""
    state = game.state
    if closure.id in state.seized or not age.mechanism_fails(game, closure.id):
        return True
    if features.lock_difficulty(game, closure) is not None and state.chance.chance(1, 2):
        state.seized.add(closure.id)
        game.emit("lock", how="seized", what=closure)
        game.failed = True
    elif routes.has_keys(game, closure) or features.lock_difficulty(game, closure) is not None:
        state.locked[closure.id] = False
        game.emit("lock", how="fell_open", what=closure)
    return False


def turn_key(game: Game, closure: Closure, how: str) -> None:
    if lock_holds(game, closure):
        game.state.locked[closure.id] = False
        game.emit("lock", how=how, what=closure, keys=[gear.find(game, key) for key in features.keys_for(closure)])


def open_up(game: Game, closure: Closure, actor: Actor, implied: bool = False) -> bool:
    """Open something that `check_opens` allows, unlocking it first. False if that goes wrong."""
    traps.disturb(game, actor, closure.id)
    if features.is_locked(game, closure):
        room = game.state.room
        if not step.in_passing(game, Action("unlock", closure)):
            turn_key(game, closure, "implied")
        if features.is_locked(game, closure) or game.state.room != room:
            return False
    if actor.life != "up":
        return False
    game.state.opened[closure.id] = True
    game.state.barred.discard(closure.id)
    game.emit("opened", how="implied" if implied else "asked", who=actor, what=closure)
    _show_inside(game, closure)
    return True


def opening(game: Game, closure: object) -> Action | None:
    """The step that opens something which is shut, if no more than a key in hand is needed."""
    if not isinstance(closure, (Way, Thing)) or not features.can_close(closure) or features.is_open(game, closure):
        return None
    locked_out = features.is_locked(game, closure) and not routes.has_keys(game, closure)
    return None if locked_out or features.is_stuck(game, closure) else Action("open", closure)


def open_in_passing(game: Game, closure: Closure, actor: Actor, implied: bool = True) -> bool:
    """Open something for the sake of another deed, and say whether that can go on."""
    room = game.state.room
    if not step.in_passing(game, Action("open", closure)):
        return open_up(game, closure, actor, implied)
    return features.is_open(game, closure) and actor.life == "up" and game.state.room == room


def _show_inside(game: Game, closure: Closure) -> None:
    if isinstance(closure, Thing):
        things = scope.showing(game, closure)
        game.emit("holds", how="in" if things else "nothing", thing=closure, things=things)


class Open(Verb):
    names = ("open",)
    with_tool = True
    needs_target = brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        tool = action.other
        if (
            isinstance(tool, Thing)
            and isinstance(action.target, (Way, Thing))
            and not features.is_open(game, action.target)
        ):
            if "picks" in tool.tags or "lever" in tool.tags or tool.weapon:
                verb = "pick" if "picks" in tool.tags else "break"
                return Action(verb, action.target, tool, action.actor, action.manner)
        return None

    def implied(self, game: Game, action: Action) -> Action | None:
        locked = opening(game, action.target) and features.is_locked(game, closure_of(action))
        return Action("unlock", action.target) if locked else None

    def check(self, game: Game, action: Action) -> None:
        if features.is_open(game, closure := closure_of(action)):
            raise Refusal("already_open", what=closure)
        check_opens(game, closure)

    def resolve(self, game: Game, action: Action) -> None:
        game.failed |= not open_up(game, closure_of(action), tasks.doer(game, action))

    def offers(self, game: Game) -> Iterator[Action]:
        if not game.state.fight:
            yield from (Action("open", each) for each in closures_here(game) if isinstance(each, Thing))


class Close(Verb):
    names = ("close",)
    needs_target = brief = carries_on = True

    def check(self, game: Game, action: Action) -> None:
        if features.is_broken(game, closure := closure_of(action)):
            raise Refusal("broken", what=closure)
        if not features.is_open(game, closure):
            raise Refusal("already_closed", what=closure)

    def resolve(self, game: Game, action: Action) -> None:
        closure = closure_of(action)
        game.state.opened[closure.id] = game.state.locked[closure.id] = False
        game.emit("closed", who=tasks.doer(game, action), what=closure)


class Lock(Verb):
    names = ("lock",)
    with_tool = True
    needs_target = carries_on = True

    def check(self, game: Game, action: Action) -> None:
        if features.is_broken(game, closure := closure_of(action)):
            raise Refusal("broken", what=closure)
        if features.is_locked(game, closure):
            raise Refusal("already_locked", what=closure)
        if not routes.has_keys(game, closure):
            raise Refusal("no_key", what=closure)

    def resolve(self, game: Game, action: Action) -> None:
        closure = closure_of(action)
        game.state.opened[closure.id], game.state.locked[closure.id] = False, True
        game.emit("lock", how="locked", what=closure)


def _check_locked(game: Game, closure: Closure) -> None:
    if not features.is_locked(game, closure):
        raise Refusal("stuck" if features.is_stuck(game, closure) else "not_locked", what=closure)


class Unlock(Verb):
    names = ("unlock",)
    with_tool = True
    needs_target = brief = carries_on = True

    def instead(self, game: Game, action: Action) -> Action | None:
        tool, closure = action.other, action.target
        if "lever" in getattr(tool, "tags", ()):
            return structs.replace(action, verb="break")
        if isinstance(closure, (Way, Thing)) and features.lock_difficulty(game, closure) is not None:
            if "picks" in getattr(tool, "tags", ()) or (tool is None and not routes.has_keys(game, closure)):
                return Action("pick", closure, tool, action.actor, action.manner, skill=action.skill)
        return None

    def check(self, game: Game, action: Action) -> None:
        _check_locked(game, closure := closure_of(action))
        tool = action.other
        if isinstance(tool, Thing) and not any(gear.is_a(tool, key) for key in features.keys_for(closure)):
            raise Refusal("wrong_key", what=closure, key=tool)
        if not routes.has_keys(game, closure):
            check_opens(game, closure)

    def resolve(self, game: Game, action: Action) -> None:
        closure = closure_of(action)
        traps.disturb(game, tasks.doer(game, action), closure.id)
        turn_key(game, closure, "turned")


class Pick(Verb):
    names = ("pick",)
    with_tool = True
    needs_target = carries_on = True

    def check(self, game: Game, action: Action) -> None:
        _check_locked(game, closure := closure_of(action))
        tasks.need_air(game)
        if closure.id in game.state.seized:
            raise Refusal("seized", what=closure)
        if features.lock_difficulty(game, closure) is None:
            raise Refusal("unpickable", what=closure)

    def resolve(self, game: Game, action: Action) -> None:
        closure = closure_of(action)
        check = Check(("dexterity",), features.lock_difficulty(game, closure), ("locks",))
        tasks.spend_move(game, action)
        if traps.disturb(game, tasks.doer(game, action, check), closure.id) or not lock_holds(game, closure):
            return
        weak = () if gear.tagged(game, "picks") else ("no lockpicks",)
        actor, picked = tasks.attempt(game, action, check, "pick the lock", weak=weak)
        if picked:
            game.state.locked[closure.id] = False
        game.emit("lock", how="picked" if picked else "held", who=actor, what=closure)

    def offers(self, game: Game) -> Iterator[Action]:
        if not game.state.fight:
            yield from (Action("pick", each) for each in closures_here(game) if not routes.has_keys(game, each))


def force_difficulty(game: Game, closure: Closure) -> int | None:
    """None if it cannot be forced."""
    if features.is_locked(game, closure):
        return features.lock_difficulty(game, closure)
    return (closure.exit.stuck if isinstance(closure, Way) else 0) or USUAL_DIFFICULTY


class Break(Verb):
    names = ("break",)
    with_tool = True
    needs_target = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if target is None or (isinstance(target, (Way, Thing)) and features.can_close(target)):
            return None
        if isinstance(target, Way) and features.rubble(game, target):
            verb = "dig"
        else:
            verb = "attack" if isinstance(target, Actor) else "disarm" if isinstance(target, Trap) else "improvise"
        return structs.replace(action, verb=verb, text=action.text or f"break {the(target.name)}")

    def check(self, game: Game, action: Action) -> None:
        tasks.need_air(game)
        if features.is_broken(game, closure := closure_of(action)):
            raise Refusal("broken", what=closure)
        if force_difficulty(game, closure) is None:
            raise Refusal("unbreakable", what=closure)

    def resolve(self, game: Game, action: Action) -> None:
        closure = closure_of(action)
        check = Check(("strength",), force_difficulty(game, closure), ("force", "athletics"))
        lever = gear.tagged(game, "lever")
        rotten = isinstance(closure, Way) and closure.exit.decay == "weak"
        mighty = [reason for reason in (lever and lever.name, rotten and "rotten wood") if reason]
        actor, forced = tasks.attempt(game, action, check, f"force {the(closure.name)}", mighty=mighty)
        tasks.make_noise(game, action, actor)
        game.emit("forced", how="yes" if forced else "no", who=actor, what=closure)
        if forced:
            game.state.broken.add(closure.id)
            game.state.barred.discard(closure.id)
            _show_inside(game, closure)
        traps.disturb(game, actor, closure.id)

    def offers(self, game: Game) -> Iterator[Action]:
        for each in () if game.state.fight else closures_here(game):
            if features.is_stuck(game, each) or (features.is_locked(game, each) and not routes.has_keys(game, each)):
                yield Action("break", each)


class Bar(Verb):
    names = ("bar",)
    modes = PEACE
    answers_danger = True

    def instead(self, game: Game, action: Action) -> Action | None:
        if isinstance(action.target, Way):
            return None
        danger, doors = game.state.danger, [way for way in scope.ways_here(game) if way.door]
        meant = [way for way in doors if danger and way.direction == danger.way] or doors
        return structs.replace(action, target=meant[0], other=action.other or action.target) if meant else None

    def check(self, game: Game, action: Action) -> None:
        if not isinstance(action.target, Way) or not action.target.door:
            raise Refusal("no_door")
        if features.is_broken(game, action.target):
            raise Refusal("broken", what=action.target)
        if action.target.id in game.state.barred:
            raise Refusal("already_barred", what=action.target)

    def resolve(self, game: Game, action: Action) -> None:
        state, way = game.state, action.target
        assert isinstance(way, Way)
        wedge = action.other if isinstance(action.other, Thing) else gear.tagged(game, "spike")
        check = Check(("strength",), USUAL_DIFFICULTY, ("force", "craft"))
        danger = state.danger
        if danger:
            actor, held = tasks.attempt(
                game, action, check, f"hold {the(way.name)}", mighty=[wedge.name] if wedge else ()
            )
        else:
            tasks.spend_move(game, action)
            actor, held = tasks.doer(game, action), True
        if held:
            state.locked[way.id] = features.is_locked(game, way)
            features.shut(game, way)
            state.barred.add(way.id)
            if wedge and "spike" in wedge.tags:
                gear.hand(game, wedge.id, NOWHERE)
        game.emit("barred", how="no" if not held else "wedged" if wedge else "yes", who=actor, way=way, wedge=wedge)
        if danger and held and danger.way == way.direction:
            game.emit("averted", how="barred", who=wanderers.coming(game), way=way)
            wanderers.avert(game)
        elif danger:
            wanderers.arrive(game)

    def offers(self, game: Game) -> Iterator[Action]:
        if (danger := game.state.danger) and (way := game.ways(game.state.room).get(danger.way)) and way.door:
            yield Action("bar", way)
