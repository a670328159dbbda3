"""The writer's commands: lines that start with @, for trying out a scenario from the inside."""

import re
from collections.abc import Callable, Collection, Iterator

from solo.errors import InputError
from solo.gm import arrival, creatures, effects, features, pool, step
from solo.gm.effects.cause import Cause
from solo.language.parsing import LONGEST_LINE
from solo.language.reading import read
from solo.language.retrying import retried
from solo.model.actions import Target
from solo.model.convert import suggestion
from solo.model.effects import Effect
from solo.model.events import Absent, Event
from solo.model.state import State
from solo.model.terms import slug
from solo.narration.prose import renders
from solo.play import tracing
from solo.play.session import Session
from solo.play.turns import Turn
from solo.rules import gear
from solo.rules.game import Game
from solo.scenario.references import condition_faults


@renders("writer")
def _for_the_writer(event: Event) -> tuple[str, str]:
    return "refusal" if event.get("faulty") else "aside", event["text"]


class Writer:
    """Its `submit` stands in for the session's."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last: tuple[str, State] | None = None  # the last line played, and the state before it
        session.on_command = self._on_command

    def submit(self, line: str) -> Turn:
        session = self._session
        if not (command := _command(line)):
            if len(line) <= LONGEST_LINE and not self._answers(line):
                earlier, game = session.history[-1][0].again, session.game
                repeats = earlier if [each.verb for each in read(game, line)] == ["again"] else ""
                meant = earlier and retried(game, line, earlier) or repeats or line
                self._last = meant, session.state_at(-2 if session.question else -1)
        elif command[0] in _CHANGES:
            self._decline()
        return session.submit(line)

    def _answers(self, line: str) -> bool:
        if not (question := self._session.question):
            return False
        if question.read and question.read(line) is not None:
            return True
        return any(each.verb in ("yes", "no", "reroll") for each in read(self._session.game, line)[:1])

    def _decline(self) -> None:
        """An answer replays its deed from the state before it, and so would wipe out any change made meanwhile."""
        if self._session.question and self._session.question.kind != "die":
            self._session.submit("no")

    def _on_command(self, session: Session, line: str) -> bool:
        if not (command := _command(line)):
            return False
        (name, rest), game = command, session.game
        try:
            if name == "why":
                told = tracing.standing(game, rest) if rest or not self._last else tracing.of_line(game, *self._last)
            elif name in _LOOKUPS:
                told = _LOOKUPS[name](game, rest)
            elif name not in _CHANGES:
                advice = suggestion(name, ["why", *_CHANGES, *_LOOKUPS]) or "; @help lists them"
                raise InputError(f"there is no writer's command '{name}'{advice}")
            elif session.question:
                raise InputError("answer the question first")
            else:
                told = _change(session, name, rest)
        except InputError as error:
            session.game.emit("writer", text=f"@{name}: {error}", faulty=True)
        else:
            game.emit("writer", text=told)
        return True


def _command(line: str) -> tuple[str, str] | None:
    if not line.lstrip().startswith("@"):
        return None
    name, _, rest = " ".join(line.strip()[1:].split()).partition(" ")
    return name.lower(), rest


def _change(session: Session, name: str, rest: str) -> str:
    game = session.game
    game.player, game.effects_done = Absent(), 0  # a writer's command cannot be replayed, so it asks nothing
    try:
        told = _CHANGES[name](game, rest)
        step.settle(game)
    finally:
        game.player = session.table
    return told


def _one_of(written: str, ids: Collection[str], sort: str) -> str:
    if (id := slug(written)) in ids:
        return id
    if not id:
        raise InputError(f"name a {sort}, by its id")
    raise InputError(f"no {sort} '{written}'{suggestion(id, ids)}")


def _go(game: Game, rest: str) -> str:
    arrival.enter(game, _one_of(rest, game.world.places, "room"))
    return ""


def _get(game: Game, rest: str) -> str:
    id = _one_of(rest, [*game.world.scenario.things, *game.world.items], "thing")
    if id in game.world.scenario.things and gear.find(game, id):
        return f"The party has {id} already."
    effects.apply(game, [Effect(give=(id,))], Cause(game.hero))
    return ""


def _contents(game: Game, holder: str) -> Iterator[Target]:
    for thing in game.things_in(holder):
        yield thing
        yield from game.within(thing)


def _reveal(game: Game, _: str) -> str:
    room = game.state.room
    here = [*game.ways(room).values(), *features.traps_in(game, room), *creatures.here(game), *_contents(game, room)]
    secrets = [each for each in here if features.concealment(game, each) or getattr(each, "invisible", False)]
    for secret in secrets:
        features.discover(game, secret)  # type: ignore[arg-type]  # nothing else can be concealed
    return "" if secrets else "Nothing is hidden here."


def _set(game: Game, rest: str) -> str:
    found = re.fullmatch(r"(\w[\w' -]*?)(?:(?: ?= ?| to | )(-?[0-9]{1,9}))?", rest)
    if not found:
        raise InputError("write '@set FLAG', or '@set COUNTER 3'")
    game.state.flags[slug(found[1])] = value = int(found[2] or 1)
    return f"{slug(found[1])} is now {value}."


def _unset(game: Game, rest: str) -> str:
    name = _one_of(rest, game.state.flags, "flag")
    game.state.flags[name] = 0
    return f"{name} is now 0."


def _roll(game: Game, rest: str) -> str:
    if rest not in map(str, range(1, 21)):
        raise InputError("give a number from 1 to 20")
    game.state.forced_roll = int(rest)
    return f"The next d20 will show {rest}."


def _pool(game: Game, rest: str) -> str:
    if (result := slug(rest)) not in pool.RESULTS:
        raise InputError(f"choose from {', '.join(dict.fromkeys(pool.RESULTS))}")
    game.state.forced_pool = result
    return f"The next roll of the pool will give: {result}."


def _lucky(game: Game, rest: str) -> str:
    game.state.lucky = slug(rest) != "off"
    return "The party rolls 20s, and the pool gives nothing." if game.state.lucky else "The dice fall as they will."


def _flags(game: Game, _: str) -> str:
    state = game.state
    lines = [f"{name} = {value}" for name, value in state.flags.items()] + [f"{id} is done" for id in state.goals]
    return "\n".join([f"in {state.room}", *lines])


def _when(game: Game, rest: str) -> str:
    if faults := condition_faults(game.world, rest):
        raise InputError(faults[0])
    return tracing.verdict(game, rest)


def _help(*_: object) -> str:
    return """\
@go ROOM         jump to a room
@get THING       fetch a thing, or make an item
@reveal          reveal this room's secrets
@set FLAG [N]    set a flag or counter; @unset clears one
@roll N          fix the next d20
@pool RESULT     fix the pool's next result
@lucky [off]     the party rolls 20s, and the pool gives nothing
@why [ID]        why triggers did or did not answer the last line, or how those of one id stand
@when CONDITION  judge a condition now
@flags           list the flags, and the goals that are met"""


_CHANGES: dict[str, Callable[[Game, str], str]] = {
    "go": _go, "get": _get, "reveal": _reveal, "set": _set, "unset": _unset, "roll": _roll, "pool": _pool,
    "lucky": _lucky,
}  # fmt: skip
_LOOKUPS: dict[str, Callable[[Game, str], str]] = {"when": _when, "flags": _flags, "help": _help, "": _help}
