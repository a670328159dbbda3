"""Carries out the shared vocabulary of effects."""

from collections.abc import Sequence
from itertools import compress
from operator import attrgetter

from msgspec import structs

from solo.gm.effects import bodily, worldly
from solo.gm.effects.cause import Cause as Cause
from solo.gm.when import holds, wording
from solo.growth.tables import usual_table, weight_of
from solo.model.actions import Target
from solo.model.caching import per_record
from solo.model.effects import Effect, Row
from solo.model.fields import Text
from solo.model.state import Actor
from solo.model.terms import Ending
from solo.rules.game import Game

_bodily_values = attrgetter(
    "damage", "fall", "push", "strikes", "heal", "shield", "condition", "cure", "inspire", "actions", "restore", "scare"
)
_worldly_values = attrgetter(*(key for key, _ in worldly.HANDLERS))
_worldly_handlers = [handler for _, handler in worldly.HANDLERS]
DEEPEST_CHAIN = 50
MOST_EFFECTS = 2000  # in one deed, since a chain that forks could run for ever within its depth


def apply(game: Game, effects: Sequence[Effect], cause: Cause) -> None:
    game.effects_done += len(effects)
    if game.depth >= DEEPEST_CHAIN or game.effects_done > MOST_EFFECTS:
        game.emit("chain_cut")
        return
    game.depth += 1
    for effect in effects:
        if game.state.ending or not game.party:
            break
        if narrowed := _where_it_holds(game, effect, cause) if effect.when else cause:
            for handler in _handlers(effect):
                handler(game, effect, narrowed)
    game.depth -= 1


def _where_it_holds(game: Game, effect: Effect, cause: Cause) -> Cause | None:
    """A condition about the target is asked of each of a power's targets."""
    when = effect.when
    if cause.power and cause.targets[1:] and effect.to == "target" and "target" in when.lower().split():
        targets = [each for each in cause.targets if holds(game, when, cause.actor, each)]
        return structs.replace(cause, targets=targets) if targets else None
    return cause if holds(game, when, cause.actor, cause.subject) else None


@per_record
def _handlers(effect: Effect) -> list[worldly.Handler]:
    handlers: list[worldly.Handler] = []
    if effect.set or effect.unset or effect.add:
        handlers.append(worldly.set_flags)  # first, so that what is said shows the new counts
    if effect.say:
        handlers.append(_say)
    if any(_bodily_values(effect)):
        handlers.append(bodily.touch)
    # Lifting Stress is an effect too, though its value is false.
    if any(values := _worldly_values(structs.replace(effect, stress=True) if effect.stress is False else effect)):
        handlers += dict.fromkeys(compress(_worldly_handlers, values))
    if effect.table:
        handlers.append(lambda game, effect, cause: roll_table(game, effect.table, cause))
    if ending := effect.ending:
        handlers.append(lambda game, *_: end(game, ending))
    return handlers


def _say(game: Game, effect: Effect, cause: Cause) -> None:
    say(game, effect.say, cause.actor, cause.subject)


def say(game: Game, text: Text, who: Actor | None = None, target: Target | None = None) -> None:
    if game.narrated and (words := wording(game, text)):
        game.emit("say", text=words, who=who or game.hero, target=target)


def end(game: Game, ending: Ending) -> None:
    if not game.state.ending:
        game.state.ending, game.state.fight, game.state.danger = ending, None, None
        game.emit("ended", how=ending, room=game.state.room)


def rows_of(game: Game, table: str) -> tuple[Row, ...]:
    """A table of the scenario's or, for the few that the GM cannot do without, its own."""
    if (rows := game.world.scenario.tables.get(table)) is not None:
        return rows
    return usual_table(table, game.world.scenario.level)


def draw(game: Game, table: str) -> Row | None:
    rows, weights = [], []
    for when, row, weight in _weighed(rows_of(game, table)):
        if not when or holds(game, when):
            rows.append(row)
            weights.append(weight)
    return game.state.chance.weighted(rows, weights) if rows else None


@per_record
def _weighed(rows: tuple[Row, ...]) -> list[tuple[str, Row, int]]:
    """The rows that can come up. Each condition is taken out of its row, so that it is not asked again."""
    return [
        (row.when, structs.replace(row, when="") if row.when else row, weight_of(row)) for row in rows if weight_of(row)
    ]


def roll_table(game: Game, table: str, cause: Cause) -> None:
    if row := draw(game, table):
        apply(game, (row,), cause)
