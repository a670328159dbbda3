"""A no to one of the GM's questions, and what is said after it."""

import re

from solo.language.declarations import UNCLEAR, Declaration
from solo.language.reading import read, read_closely
from solo.rules.game import Game


def after_no(game: Game, line: str) -> tuple[bool, str | None]:
    """Whether a line begins with a no, and what it says to do. "No, wait" and "no, leave it" only refuse."""
    first, *rest = re.split(r"[,.!;]", line, maxsplit=1)
    if [each.verb for each in read(game, first)][:1] != ["no"]:
        return False, line
    deeds = [each for each in read_closely(game, "".join(rest)) if each.verb != UNCLEAR and not each.negated]
    names = {name for each in deeds for phrase in each.phrases for name in phrase.names}
    is_a_plan = names - {("it",), ("that",), ("them",)} or any(map(_stands_alone, deeds))
    return True, rest[0].strip() if is_a_plan else None


def _stands_alone(deed: Declaration) -> bool:
    """Whether it is something else to do, though it names nothing new."""
    return bool(deed.phrases) if deed.word == "go" else deed.word in ("talk", "attack", "hide", "flee")
