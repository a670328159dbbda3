"""Springing traps."""

from solo.gm import age, effects, features
from solo.gm.effects.cause import Cause
from solo.model.state import Actor
from solo.model.terms import Check, parse_check
from solo.model.things import Trap
from solo.rules import rolls
from solo.rules.game import Game


def disturb(game: Game, actor: Actor, on: str = "") -> bool:
    """Spring the unfound traps that guard the room or, given `on`, that door or thing. True if any went off."""
    sprung = False
    for trap in features.traps_in(game, game.state.room):
        if trap.on == on and features.trap_state(game, trap) == "armed" and features.concealment(game, trap):
            sprung |= spring(game, trap, actor)
    return sprung


def spring(game: Game, trap: Trap, actor: Actor) -> bool:
    game.state.traps[trap.id] = "sprung"
    game.state.found[features.found_key(trap)] = True
    if not trap.magical and age.mechanism_fails(game, features.found_key(trap)):
        game.state.traps[trap.id] = "disarmed"
        game.emit("trap", how="rusted", trap=trap, who=actor)
        return False
    game.emit("trap", how="sprung", trap=trap, who=actor)
    check = parse_check(trap.avoid) if trap.avoid else None
    save = check and Check(check.abilities, check.difficulty, (*check.tags, "save"), check.group)
    escaped = save and rolls.passes(game, actor, save, "avoid it", stakes=True)
    if escaped and not trap.success:
        game.emit("trap", how="dodged", trap=trap, who=actor)
    effects.apply(game, trap.success if escaped else trap.harm, Cause(actor, name=trap.name))
    game.noisy |= trap.noisy
    game.failed = True
    return True
