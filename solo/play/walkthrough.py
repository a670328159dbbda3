"""Walkthroughs: plain-text files of commands, each with what should come of it."""

import re
import textwrap
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple, get_args

from solo.gm.when import would_hold
from solo.model import convert
from solo.model.beings import Character
from solo.model.convert import Notes, suggestion
from solo.model.fields import Record, Within
from solo.model.scenario import OLDEST_AGE, Scenario
from solo.model.terms import Ending, Mode, slug
from solo.model.when import CIRCUMSTANCES, COUNTERS, parse_when
from solo.play import tracing
from solo.play.session import Session
from solo.play.turns import Status, Turn
from solo.play.writer import Writer
from solo.rules.game import Game
from solo.scenario import syntax
from solo.scenario.checking.causes import causes
from solo.scenario.limits import MOST_WALKTHROUGH_LINES
from solo.scenario.locating import Locator
from solo.scenario.problems import FaultyScenario, Problem
from solo.scenario.references import condition_faults
from solo.scenario.sources import Sources

SUFFIX = ".walk"
OUTCOMES: tuple[str, ...] = (*get_args(Status), *get_args(Ending), *get_args(Mode))
_PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")


class Settings(Record, frozen=True, kw_only=True):
    """The lines above a walkthrough's first command."""

    seed: str = ""
    """The dice fall as they would with `solo play --seed`. With no seed, the party is lucky."""
    age: Annotated[int, Within(0, OLDEST_AGE)] | None = None
    """The growth dice, in place of the scenario's own age."""
    party: tuple[Character, ...] = ()
    """Who plays, in place of the ready-made party."""
    own_dice: bool = False
    """The walkthrough types in the party's dice."""


class Expectation(NamedTuple):
    line: int
    sign: str  # "" for words that are said, ! for words that are not, ? for a condition and = for an outcome
    text: str


class Step(NamedTuple):
    line: int
    command: str | None  # None for the opening
    expected: list[Expectation]


class Walkthrough(NamedTuple):
    name: str
    settings: Settings
    steps: list[Step]


class Failure(NamedTuple):
    file: str
    line: int
    command: str | None
    expected: str
    found: str

    def __str__(self) -> str:
        after = "at the opening" if self.command is None else f"after > {self.command}"
        found = textwrap.indent(self.found, " " * 12).lstrip()
        return f"{self.file}:{self.line}: {after}\n  expected: {self.expected}\n  but got:  {found}"


def beside(scenario: Path, its_files: list[Path]) -> list[Path]:
    """The walkthroughs in a scenario's folder, apart from those named after another scenario there."""
    others = {path.stem for path in scenario.parent.glob("*.toml")} - {path.stem for path in (scenario, *its_files)}
    walks = (path for path in sorted(scenario.parent.glob(f"*{SUFFIX}")) if path.is_file())
    return [path for path in walks if others.isdisjoint((path.stem, path.stem.rpartition(".")[0]))]


def load(path: Path) -> Walkthrough:
    sources = Sources()
    if (text := sources.text_of(path)) is None:
        raise FaultyScenario(sources.problems)
    return parse(text, str(path))


def parse(text: str, name: str = "walkthrough") -> Walkthrough:
    if text.count("\n") > MOST_WALKTHROUGH_LINES:
        cause = f"a walkthrough can have at most {MOST_WALKTHROUGH_LINES:,} lines"
        raise FaultyScenario([Problem("error", name, 1, cause)])
    steps = [Step(1, None, [])]
    heading: list[str] = []  # the settings, on their own line numbers
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        is_setting = len(steps) == 1 and bool(re.match(r"[\w-]+\s*=", line))
        heading.append(line if is_setting else "")
        if line.startswith(">"):
            steps.append(Step(number, line[1:].strip(), []))
        elif line and not is_setting and not line.startswith("#"):
            sign = line[0] if line[0] in "!?=" else ""
            steps[-1].expected.append(Expectation(number, sign, line.removeprefix(sign).strip()))
    table, mended, problems = syntax.parse("\n".join(heading), name)
    notes = Notes([], [])
    settings = convert.read(Settings, table or {}, notes) or Settings()
    problems += (Locator({name: mended}).problem("error", *fault) for fault in notes.faults)
    for number, sign, word in (each for step in steps for each in step.expected):
        if sign == "=" and slug(word) not in OUTCOMES:
            advice = suggestion(slug(word), OUTCOMES) or f"; choose from {', '.join(OUTCOMES)}"
            problems.append(Problem("error", name, number, f"'{word}' is not an outcome{advice}", f"= {word}"))
    if len(steps) == 1 and not steps[0].expected:
        problems.append(Problem("error", name, 1, "this walkthrough is empty; add a command, such as '> look'"))
    if problems:
        raise FaultyScenario(problems)
    return Walkthrough(name, settings, steps)


def play(scenario: Scenario, walkthrough: Walkthrough) -> Iterator[tuple[Turn, Failure | None]]:
    """Each turn. It stops at the first failure, since all that follows would fail for the same reason."""
    settings = walkthrough.settings
    seed = int(settings.seed) if re.fullmatch(r"-?[0-9]{1,1000}", settings.seed) else zlib.crc32(settings.seed.encode())
    session = Session.begin(scenario, seed, settings.age, settings.party, own_dice=settings.own_dice, strict=True)
    writer = Writer(session)
    session.game.state.lucky = not settings.seed
    session.checkpoint()
    for step in walkthrough.steps:
        turn = session.opening if step.command is None else writer.submit(step.command)
        unmet = next(_unmet(step, turn, session), None)
        yield turn, Failure(walkthrough.name, unmet[0], step.command, *unmet[1:]) if unmet else None
        if unmet:
            return


def run(scenario: Scenario, walkthrough: Walkthrough) -> Failure | None:
    return next((failure for _, failure in play(scenario, walkthrough) if failure), None)


def _unmet(step: Step, turn: Turn, session: Session) -> Iterator[tuple[int, str, str]]:
    """Each expectation that is not met: its line, what was expected and what was found."""
    game = session.game
    foreseen = any(sign == "" or (sign == "=" and slug(text) == turn.hitch) for _, sign, text in step.expected)
    if any(event.get("faulty") for event in turn.events) or (turn.hitch and not foreseen):
        advice = f" (write '= {turn.hitch}' below it if it should not)" * bool(turn.hitch)
        yield step.line, f"the command to work{advice}", turn.text
    for line, sign, text in step.expected:
        if sign == "?":
            if faults := condition_faults(game.world, text) or _unknown_flags(game, text):
                yield line, "a condition", faults[0]
            elif not would_hold(game, text):
                yield line, text, f"{tracing.verdict(game, text)}\n{turn.text}"
        elif sign == "=":
            if slug(text) not in (
                turn.hitch,
                *(outcomes := (turn.status, game.mode, game.state.ending or "no ending")),
            ):
                yield line, text, f"{', '.join(outcomes)}\n{turn.text}"
        elif says(turn.text, text) == (sign == "!"):
            yield line, f'{"no mention of" if sign else "the words"} "{text}"', turn.text


def _unknown_flags(game: Game, condition: str) -> list[str]:
    """A misspelt flag is never set, so a test that it is unset could not fail."""
    names = {test.words[0] for test in parse_when(condition).leaves() if test.op in ("flag", "compare")}
    names -= {*game.state.flags, *game.world.scenario.goals, *CIRCUMSTANCES, *COUNTERS}
    for cause in causes(game.world) if names else ():
        names.difference_update(*((*each.set, *each.add) for each in cause.effects + cause.failure))
    return [f"nothing sets '{name}'" for name in sorted(names)]


def says(text: str, expected: str) -> bool:
    """Letter case, spacing and the shape of quotes do not matter, and "..." stands for any words."""
    rest, pattern = (" ".join(each.translate(_PLAIN_QUOTES).casefold().split()) for each in (text, expected))
    for piece in filter(None, map(str.strip, re.split(r"\.{3,}|…", pattern))):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return True
