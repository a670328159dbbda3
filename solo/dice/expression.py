"""Dice expressions, such as "2d6 + 3" or "1d6 per renown fire"."""

import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from lark import Token, Tree, UnexpectedInput
from msgspec import Struct, structs

from solo.errors import InputError
from solo.shipped_files import grammar

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST = 100
_ADDEND = re.compile(r"([-+]?) *(\d{1,9})(?:d(\d{1,9}))? *")
_PLAIN_SUM = re.compile(rf"(?:{_ADDEND.pattern}(?=[-+]|$))++")
_THROWN = re.compile(r"(\d*)[dD](\d+|%)")


class Term(Struct, frozen=True):
    """`count` dice, or with no sides the plain number `count`; either multiplied by the score `per`."""

    count: int
    sides: int = 0
    keep: int = 0  # the highest few, or if negative the lowest
    sign: int = 1
    per: str = ""


class Dice(Struct, frozen=True):
    text: str
    terms: tuple[Term, ...]
    times: int = 1
    label: str = ""  # the trailing word: a damage type

    def roll(
        self, die: Callable[[int], int], scores: Mapping[str, int] | None = None, faces: list[int] | None = None
    ) -> int:
        """The total. Each face thrown is added to `faces`, for showing the roll."""
        total = 0
        for term in self.terms:
            count = term.count
            if term.per:
                count *= scores.get(term.per, 0) if scores else 0
            if term.sides and count == 1 and not term.keep:
                count = die(term.sides)
                if faces is not None:
                    faces.append(count)
            elif term.sides:
                thrown: list[int] = []
                while len(thrown) < count:
                    thrown.append(die(term.sides))
                if faces is not None:
                    faces += thrown
                count = sum(sorted(thrown, reverse=term.keep > 0)[: abs(term.keep)] if term.keep else thrown)
            total += term.sign * count
        return total * self.times

    def average(self, scores: Mapping[str, int] | None = None) -> float:
        total: float = 0
        for term in self.terms:
            count = (abs(term.keep) or term.count) * ((scores or {}).get(term.per, 0) if term.per else 1)
            total += term.sign * count * ((term.sides + 1) / 2 if term.sides else 1)
        return self.times * total


@lru_cache(maxsize=4096)
def dice(text: str) -> Dice:
    if len(text) > LONGEST:
        raise InputError(f"a dice expression can be at most {LONGEST} characters long")
    try:
        children: list[Any] = grammar("dice").parse(text.lower()).children
    except UnexpectedInput:
        raise InputError(f"'{text}' is not a dice expression; write something like 2d6 + 1") from None
    *parts, _, times, label = children
    terms = tuple(
        structs.replace(_term(tree), sign=1 if sign in (None, "+") else -1)
        for sign, tree in zip(parts[::2], parts[1::2], strict=True)
    )
    if sum(term.count for term in terms if term.sides) > MOST_DICE:
        raise InputError(f"'{text}' is too many dice; the most is {MOST_DICE}")
    shown = text.strip()[: -len(label)].strip() if label else text.strip()
    return Dice(shown, terms, int(str(times or 1)), str(label or ""))


def may_be_too_large(text: str) -> bool:
    """It is true of all that `dice` would refuse as past a limit, and is far quicker to ask."""
    if len(text) > LONGEST:
        return True
    thrown = [(int(count or 1), int(sides.replace("%", "100"))) for count, sides in _THROWN.findall(text)]
    return sum(count for count, _ in thrown) > MOST_DICE or any(sides > MOST_SIDES for _, sides in thrown)


def ceiling(text: str) -> float:
    """No roll is higher, and it is far quicker to ask than `dice`. It is infinite for any but a plain sum."""
    if not _PLAIN_SUM.fullmatch(text):
        return math.inf
    return sum(int(count) * int(sides or 1) for sign, count, sides in _ADDEND.findall(text) if sign != "-")


def _term(tree: Tree[Token]) -> Term:
    first = tree.children[0]
    if isinstance(first, Tree):
        return structs.replace(_term(first), per=str(tree.children[1]))
    if tree.data == "number":
        return Term(int(first))
    if tree.data == "stat":
        return Term(1, per=str(first))
    count, sides = first.replace("%", "100").split("d")
    if not 1 <= int(sides) <= MOST_SIDES:
        raise InputError(f"a die has from 1 to {MOST_SIDES} sides, not {sides}")
    keep = str(tree.children[1] or "kh0")
    return Term(int(count or 1), int(sides), int(keep[2:]) * (1 if keep[1] == "h" else -1))
