"""Making a trap safe."""

from collections.abc import Iterator

from msgspec import structs

from solo.gm import features, scope, tasks, traps
from solo.gm.verb import Verb
from solo.model.actions import Action
from solo.model.articles import the
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import Check
from solo.model.things import Trap
from solo.rules import rolls
from solo.rules.game import Game

FUMBLE = 5  # missing a trap's difficulty by this much sets it off


class Disarm(Verb):
    names = ("disarm",)
    springs_traps = False

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        if isinstance(target, Actor):
            return structs.replace(action, verb="improvise", text=f"disarm {the(target.name)}")
        if isinstance(target, Trap):
            return None
        armed = [trap for trap in scope.traps_here(game) if features.trap_state(game, trap) == "armed"]
        meant = [trap for trap in armed if trap.on == getattr(target, "id", None)] or armed
        return structs.replace(action, target=meant[0]) if meant else None

    def check(self, game: Game, action: Action) -> None:
        if not isinstance(action.target, Trap):
            raise Refusal("no_trap")
        if features.trap_state(game, action.target) != "armed":
            raise Refusal("trap_safe", trap=action.target)
        tasks.need_sight(game)

    def resolve(self, game: Game, action: Action) -> None:
        trap = action.target
        assert isinstance(trap, Trap)
        check = Check(
            ("intelligence",) if trap.magical else ("dexterity", "intelligence"), trap.disarm, ("traps", "sight")
        )
        actor, edges = tasks.prepare(game, action, check)
        total = rolls.roll(game, actor, check, f"disarm {the(trap.name)}", stakes=True, **edges)
        game.failed = total < trap.disarm
        if not game.failed:
            game.state.traps[trap.id] = "disarmed"
        if total <= trap.disarm - FUMBLE:
            traps.spring(game, trap, actor)
        else:
            game.emit("trap", how="defiant" if game.failed else "disarmed", who=actor, trap=trap)

    def offers(self, game: Game) -> Iterator[Action]:
        return (Action("disarm", trap) for trap in (() if game.state.fight else scope.traps_here(game)))
