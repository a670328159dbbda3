"""Tells a writer why a condition holds or not, and why a trigger did or did not fire."""

from collections.abc import Iterator

from msgspec import json

from solo.errors import InputError
from solo.gm import scope, step, triggers, words
from solo.gm.when import counter, meant, would_hold
from solo.language.binding import bind
from solo.language.reading import read
from solo.model.actions import Action, Target
from solo.model.convert import suggestion
from solo.model.effects import Trigger
from solo.model.events import Absent, Refusal, Unclear
from solo.model.state import Actor, State
from solo.model.terms import slug
from solo.model.things import Thing
from solo.model.ways import Way
from solo.model.when import Test, parse_when
from solo.narration.nouns import name_of
from solo.rules import gear
from solo.rules.game import Game

_WORDINGS = {
    "at": "in {}", "visited": "visited {}", "carrying": "carrying {}", "wearing": "wearing {}", "flag": "{}",
    "chance": "chance {} in {}", "inside": "{} is in {}", "is": "{} is {}", "compare": "{} {} {}",
}  # fmt: skip


def verdict(game: Game, when: str, owner: Target | None = None) -> str:
    """Whether a condition holds, and how each of its parts stands."""

    def part(test: Test) -> str:
        text = _WORDINGS[test.op].format(*test.words)
        if test.op == "compare":
            return f"{test.words[0]} is {counter(game, test.words[0]):g}"
        truth = would_hold(game, text, None, owner)
        return f"{text}: {'yes' if truth else 'no'}" + (f", in {game.state.room}" * (test.op == "at" and not truth))

    parts = "; ".join(dict.fromkeys(map(part, parse_when(when).leaves())))
    return f"'{when}' is {'true' if would_hold(game, when, None, owner) else 'false'} ({parts})"


def standing(game: Game, written: str) -> str:
    """How the triggers of one id stand or, with none, those of everything at hand."""
    id, scenario = slug(written), game.world.scenario
    if goal := scenario.goals.get(id):
        return f"goals.{id}: {'met' if id in game.state.goals else verdict(game, goal.when)}"
    owners: list[Target | None] = [*meant(game, id)[:1]] if id else [*scope.in_scope(game), game.room, None]
    if not owners:
        ids = (*scenario.things, *scenario.rooms, *scenario.creatures, *scenario.goals)
        raise InputError(f"no thing, room, creature or goal '{written}'{suggestion(id, ids)}")
    lines = [
        f"{_heading(key, trigger)}: {'; '.join(_obstacles(game, key, trigger, owner)) or 'ready'}"
        for key, trigger, owner in _triggers(game, owners)
    ]
    return "\n".join(lines) or f"There are no triggers {f'on {id}' if id else 'here'}."


def of_line(now: Game, line: str, before: State) -> str:
    """Plays a line again on a copy of the game as it was, and reports on each trigger that could have answered it."""
    game = step.restore(now.world, json.decode(json.encode(before), type=State), Absent())
    lines = []
    try:
        for declaration in read(game, line):
            for action in bind(game, declaration):
                lines += _of_action(game, action)
    except (Refusal, Unclear) as error:
        cause = error.event["how"].replace("_", " ")
        stopped = f"'{line}' was stopped before it reached any trigger ({cause})."
        excused = f"'{line}' was answered by a trigger's `otherwise`.\n{standing(game, '')}"
        lines.append(excused if cause == "authored" else stopped)
    return "\n".join(lines or [standing(now, "")])


def _of_action(game: Game, action: Action) -> list[str]:
    named = [each for each in (action.target, action.other) if each is not None]
    listeners = scope.in_scope(game) if action.verb == "talk" else []
    candidates = {
        key: (trigger, list(_obstacles(game, key, trigger, owner, action)))
        for key, trigger, owner in _triggers(game, [*named, *listeners, game.room, None])
    }
    game.events = []
    try:
        step.step(game, action)
    except Refusal as refusal:
        game.events.append(refusal.event)
    fired = {event["key"]: event["success"] for event in game.events if event["type"] == "trigger"}
    refused = next((event["how"] for event in game.events if event["type"] == "refused"), "")
    reading = " and ".join(map(name_of, named)) or "nothing"
    lines = [f"Read as the verb '{action.word or action.verb}' ({action.verb}), aimed at {reading}."]
    for key, (trigger, obstacles) in candidates.items():
        cues = triggers.verbs_of(game, [trigger])
        is_cued = not cues or trigger.tool or trigger.words or triggers.is_one_of(action, cues)
        if key in fired:
            outcome = "fired" if fired.pop(key) else "fired, and its roll failed"
        elif not is_cued or not obstacles and {action.verb, action.word}.isdisjoint(trigger.do):
            outcome = "did not fire: this deed is not its cue"
        elif obstacles:
            outcome = f"did not fire: {'; '.join(obstacles)}"
        elif not key.startswith(("things", "creatures", "exits")) and isinstance(action.target, Thing | Way | Actor):
            sort = {Thing: "thing", Way: "way out", Actor: "creature"}[type(action.target)]
            outcome = f"did not fire: a deed aimed at a {sort} is answered only by that {sort}'s triggers"
        else:
            outcome = f"did not fire: {f'the deed was refused ({refused})' if refused else 'another came first'}"
        lines.append(f"{_heading(key, trigger)}: {outcome}")
    lines += (f"{_label(key)}: fired" for key in fired)
    return lines if lines[1:] else [*lines, "No trigger is at hand."]


def _triggers(game: Game, owners: list[Target | None]) -> list[tuple[str, Trigger, Target | None]]:
    """Those that are spent as well, which the engine passes over."""
    spent, game.state.fired = game.state.fired, set()
    every = triggers.armed(game, *owners)
    game.state.fired = spent
    return [(each.key, each.trigger, each.owner) for each in every]


def _label(key: str) -> str:
    name, _, index = key.rpartition("/")
    return f"{'the scenario' if name == 'on' else name}, trigger {int(index) + 1}"


def _heading(key: str, trigger: Trigger) -> str:
    cue = f"at {trigger.at}" if trigger.at else ", ".join(trigger.do) or ("say" if trigger.words else "")
    return f"{_label(key)} ({cue})" if cue else _label(key)


def _obstacles(
    game: Game, key: str, trigger: Trigger, owner: Target | None, action: Action | None = None
) -> Iterator[str]:
    if key in game.state.fired and not trigger.repeat:
        yield "it has succeeded once, and has no repeat = true"
    if not would_hold(game, trigger.when, None, owner):
        yield verdict(game, trigger.when, owner)
    used = [each for each in (action.target, action.other) if each is not owner and each] if action else []
    at_hand = [each for each in used or game.carried() if isinstance(each, Thing)]
    if trigger.tool and not any(gear.is_a(thing, id) for thing in at_hand for id in trigger.tool):
        yield f"it needs {' or '.join(trigger.tool)}"
    if action and trigger.words and not words.includes(action.text, trigger.words):
        yield f"it needs the words {' or '.join(map(repr, trigger.words))}"
