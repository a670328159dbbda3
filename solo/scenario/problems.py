"""Something wrong with a scenario, placed in its file."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from solo.errors import InputError
from solo.model.convert import KeyPath

Severity = Literal["error", "warning"]
MOST_SHOWN = 200
_WIDEST_EXCERPT = 110


class Finding(NamedTuple):
    """A problem that has not yet been placed in its file."""

    severity: Severity
    path: KeyPath
    message: str


class Problem(Struct, frozen=True):
    severity: Severity
    file: str
    line: int  # 0 for a scenario that is in no file
    message: str
    excerpt: str = ""
    key: str = ""  # such as rooms.nave.exits.down

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.key or self.file
        heading = f"{place}: {self.severity}: {self.message}"
        return f"{heading}\n{self.line:>6} | {self.excerpt}" if self.excerpt else heading


class FaultyScenario(InputError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(listing(problems))
        self.problems = problems


def listing(problems: Sequence[Problem]) -> str:
    lines = [str(problem) for problem in problems[:MOST_SHOWN]]
    if len(problems) > MOST_SHOWN:
        lines.append(f"...and {len(problems) - MOST_SHOWN:,} more.")
    return "\n".join(lines)


def excerpt(line: str) -> str:
    line = line.strip()
    return line if len(line) <= _WIDEST_EXCERPT else line[: _WIDEST_EXCERPT - 3] + "..."
