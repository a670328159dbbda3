"""Commands to the program. They take no time, and leave a waiting question waiting."""

from solo.play.program import advice, controls, journal, people, progress  # noqa: F401  (importing them registers them)
from solo.play.program.registry import COMMANDS, command

__all__ = ["COMMANDS", "command"]
