"""How long a wait, a rest or a camp is to last."""

import math

from msgspec.structs import replace

from solo.gm.wild.activities import PAUSE
from solo.language.declarations import Words
from solo.language.lexicon import number
from solo.language.words import name_words
from solo.model.actions import Action
from solo.model.terms import DAY, HOUR, MOVE, WATCH
from solo.rules.game import Game

_UNITS = {"min": 60, "minute": 60, "hour": HOUR, "day": DAY, "night": DAY, "week": 7 * DAY, "fortnight": 14 * DAY}
_ROUGHLY = {"couple": 2, "few": 3, "several": 3, "half": 0.5}
_BRIEFLY = ("moment", "bit", "break", "breather", "breath", "briefly")


def timed(game: Game, halt: Action, said: str) -> Action | None:
    """The halt with its length, which is in days for lodgings and otherwise in minutes. None if none is given."""
    words = name_words(said)
    seconds = _seconds_in(words)
    if game.mode not in ("wild", "recuperation"):
        return replace(halt, count=seconds // 60) if seconds and halt.verb == "wait" else None
    if not seconds and words and words[-1] in _BRIEFLY and "to" not in words:  # "wait for the storm to break"
        seconds = MOVE
    if not seconds:
        return replace(halt, text=said) if game.mode == "wild" and words[:1] in (("until",), ("till",)) else None
    if seconds < WATCH if halt.verb == "wait" else seconds <= HOUR and halt.verb == "rest":
        return replace(halt, word=PAUSE, count=seconds // 60)
    if game.mode == "wild":
        return replace(halt, count=seconds // 60)
    return replace(halt, count=math.ceil(seconds / DAY), text=said)


def _seconds_in(words: Words) -> int:
    """The length of "30 minutes", "an hour and a half" or "a couple of days"; 0 if none is given."""
    if words[:1] in (("until",), ("till",)):
        return 0
    seconds, count, unit = 0.0, 0.0, ""
    for word in words:
        if (name := word.removesuffix("s")) in _UNITS:
            seconds, count, unit = seconds + (count or 1) * _UNITS[name], 0, name
        else:
            count += _ROUGHLY.get(word) or number(word) or 0
    seconds += count * _UNITS.get(unit, 0) * (words[-1:] == ("half",))
    return max(0, int(seconds) - (DAY - WATCH) * (unit == "night"))  # the last night needs no day after it
