"""The last deed again, with a difference: "let Jory try", "try again with the crowbar"."""

import re

from solo.language.scene import Scene
from solo.language.vocabulary import parse_in
from solo.rules.game import Game

_RETRY = re.compile(
    r"(?i)((ok|okay|now|then|fine),? )?(let'?s |let me |i'?ll |we'?ll |(let |have )?(?P<who>\w+),? (you )?)??"
    r"(((try|tries)( it| that)?|(have|has) a go)( again| once more)?|((do|does) (it|that) )?again)"
    r"(,? (but )?((?P<manner>carefully|quietly|quickly)|(?P<tool>(with|using) [^,.]+)|(all )?together|harder))*"
    r"(,? this time)?[.!]?"
)
_ONCE_MORE = re.compile(r"(?i)\b(again|once more|this time)\b")


def retried(game: Game, line: str, last: str) -> str:
    """The line that says it in full, or "" if nothing is to be done differently."""
    if not (said := _RETRY.fullmatch(line)):
        return ""
    if (said["tool"] or "").lower().startswith("using") and not _ONCE_MORE.search(line):
        return ""  # "try using the wand"
    who = (said["who"] or "").lower()
    if who not in ("", "i", "we") and all(who != each.name.lower() for each in game.party):
        return ""
    who = game.hero.name if who == "i" or line.lower().startswith("let me") else "" if who == "we" else who
    together = "together" in line.lower()
    if not (who or together or said["manner"] or said["tool"]) or not (deeds := parse_in(Scene.of(game), last)):
        return ""
    before = deeds[-1]
    deed = re.split(r"(?i) (?:with|using) ", before.deed)[0] if said["tool"] else before.deed
    actor = who or ("" if together else before.actor)
    parts = (actor and f"{actor},", said["manner"] or before.manner, deed, said["tool"])
    return " ".join(filter(None, parts)) if deed else ""
