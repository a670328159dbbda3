"""Plays the declarations of one typed line, in order."""

from collections.abc import Callable, Sequence

from solo.gm.step import Plan, plan, step
from solo.gm.verb import VERBS
from solo.language.binding import bind
from solo.language.declarations import Declaration
from solo.language.plain import Plain
from solo.model.actions import Action
from solo.model.events import Refusal, Unclear
from solo.play.table import Dropped, Table, Unanswered
from solo.play.turns import SO_ALREADY, Status
from solo.rules.game import Game


class _Allowed(Exception):
    """The deed would be done, which is all that a trial of it has to learn."""


def play(
    game: Game,
    declarations: Sequence[Declaration],
    program: Callable[[Declaration], bool],
    resolve: Callable[[Game, Action, Plan | None, bool], None] = step,
) -> Status:
    """A chain stops at a failure, a new danger or a "no", and says what was left undone.

    `program` is offered each declaration first, and says whether it was a command to the program.
    """
    status: Status = "refused"
    state = game.state
    for index, declaration in enumerate(declarations):
        stopped = game.declined = False
        try:
            planned = declaration.plan if isinstance(declaration, Plain) else None
            if not planned and program(declaration):
                status = "done"
                continue
            for action in bind(game, declaration):
                fight, danger = state.fight, state.danger
                leader = fight and game.hero  # nobody else finishes the line of one who falls
                resolve(game, action, planned, bool(danger) and _answers_danger(game, declarations[index + 1 :]))
                status = "done"
                alarmed = (state.fight and state.fight is not fight) or (state.danger and state.danger is not danger)
                won = fight and not state.fight and any(each.verb == "attack" for each in declarations[index + 1 :])
                if stopped := bool(game.failed or alarmed or won or state.ending or leader and leader.life != "up"):
                    break
            else:
                status, stopped = "done", game.declined
        except (Refusal, Unclear) as error:
            game.events.append(error.event)
            status = "unclear" if isinstance(error, Unclear) and status != "done" else status
            stopped = error.event["how"] not in SO_ALREADY
        except Dropped:
            break
        if stopped:
            if (rest := declarations[index + 1 :]) and not state.ending:
                game.emit("undone", clauses=[each.text for each in rest])
            break
    return status


def goes_ahead(game: Game, declarations: Sequence[Declaration], table: Table) -> bool:
    """Whether a line escapes refusal with the table's answers. It is played only as far as the last of them."""

    def trial(game: Game, action: Action, planned: Plan | None, leading: bool) -> None:
        planned = planned or plan(game, action)
        if len(table.asked) >= max(table.answers):
            raise _Allowed
        game.changes += 1  # even a look can leave its mark
        step(game, action, planned, leading)

    try:
        return play(game, declarations, lambda _: False, trial) == "done"
    except (_Allowed, Unanswered):
        return True


def _answers_danger(game: Game, declarations: Sequence[Declaration]) -> bool:
    rules = (VERBS[game.mode].get(each.verb) for each in declarations if each.verb != "improvise")
    return any(rule and rule.answers_danger for rule in rules)
