"""Goals, and the triggers that wait only on a `when`. The GM looks at them after every deed."""

from collections.abc import Iterable
from typing import Any

from solo.gm import creatures, effects, triggers
from solo.gm.effects.cause import Cause
from solo.gm.when import Judge, judge
from solo.model.beings import Creature
from solo.model.effects import Trigger
from solo.model.places import Room
from solo.model.scenario import Goal
from solo.rules import party
from solo.rules.game import Game
from solo.rules.world import Waiting

Watched = tuple[Judge, Any, triggers.Armed | Goal]
"""A condition, whatever "target" means in it, and what is waiting on it."""


def at_start(game: Game) -> None:
    triggers.at_moment(game, "start", None, *(room for room in game.world.places.values() if room.on))
    _follow_up(game, _armed(game, game.world.timed_triggers.get("start", ())), set())


def watch(game: Game, done: set[str]) -> None:
    """Fire the triggers and meet the goals whose `when` holds. The triggers in `done` have had their turn."""
    while _follow_up(game, _watchlist(game), done):
        game.watchlist = None


def _watchlist(game: Game) -> list[Watched]:
    """All that is still waiting: this place's triggers, the scenario's, those of things and creatures, then goals."""
    if game.watchlist is None:
        scenario = game.world.scenario
        waiting = [*_standing("on", scenario.on, None), *game.world.timed_triggers.get(None, ())]
        goals = [(judge(goal.when), None, goal) for goal in scenario.goals.values() if goal.id not in game.state.goals]
        game.watchlist = [*_armed(game, waiting), *goals]
    room = game.room
    if room.on and (own := _standing(f"rooms.{room.id}", room.on, room)):
        return _armed(game, own) + game.watchlist
    return game.watchlist


def _standing(address: str, written: tuple[Trigger, ...], owner: Room | None) -> list[Waiting]:
    return [(f"{address}/{index}", each, owner) for index, each in enumerate(written) if not (each.at or each.is_deed)]


def _armed(game: Game, waiting: Iterable[Waiting]) -> list[Watched]:
    watched: list[Watched] = []
    for key, trigger, written in waiting:
        if trigger.repeat or key not in game.state.fired:
            owner: Any = creatures.named(game, written.id)[0] if type(written) is Creature else written
            watched.append((judge(trigger.when), owner, triggers.Armed(trigger, owner, key)))
    return watched


def _follow_up(game: Game, watched: list[Watched], done: set[str]) -> bool:
    """Whether anything happened."""
    state, happened = game.state, False
    if state.ending or not game.party:
        return False
    for holds, owner, each in watched:
        if not holds(game, None, owner):
            continue
        if isinstance(each, Goal):
            if each.id not in state.goals:
                _meet(game, each)
        elif each.key in done:
            continue
        elif each.trigger.repeat or each.key not in state.fired:
            done.add(each.key)
            triggers.fire(game, each)
        happened = True
        if state.ending or not game.party:
            break
    return happened


def _meet(game: Game, goal: Goal) -> None:
    game.state.goals.append(goal.id)
    game.emit("goal", how="told" if goal.text else "untold", id=goal.id, text=goal.text)
    effects.say(game, goal.say)
    if goal.xp:
        party.award(game, goal.xp)
    effects.apply(game, goal.then, Cause(game.hero))
    if goal.ending:
        effects.end(game, goal.ending)
