"""The `when` conditions of a scenario, parsed. `solo.gm.when` judges them."""

from collections.abc import Iterator
from functools import lru_cache

from lark import Token, Tree, UnexpectedInput
from msgspec import Struct

from solo.errors import InputError
from solo.model.terms import slug
from solo.shipped_files import grammar

LONGEST = 1000
DEEPEST = 30

CIRCUMSTANCES = ("stressed", "dark", "fighting", "alone")
"""Words that are true or false without anything setting them."""

COUNTERS = (
    *("minutes", "hours", "days", "moves", "pool", "gold", "treasure", "level", "party", "weather", "age"),
    *("flora", "fauna", "structure", "inhabitants", "delves", "weird"),
)
"""Numbers that the game keeps. Any other name is one of the scenario's own counters."""

STATES = {
    "door": ("open", "closed", "locked", "unlocked", "broken", "found", "hidden", "blocked", "examined"),
    "thing": ("open", "closed", "locked", "unlocked", "broken", "found", "hidden", "examined", "here", "lit", "gone"),
    "trap": ("found", "hidden", "armed", "disarmed"),
    "creature": (
        *("hostile", "wary", "neutral", "friendly", "recruited", "met", "examined", "found", "hidden"),
        *("here", "alive", "dead", "defeated", "gone", "wounded", "bloodied"),
    ),
    "room": ("visited", "searched", "cleared"),
    "goal": ("done",),
    "faction": ("hostile", "wary", "neutral", "friendly"),
}
"""What can follow "is". In a spell or exploit, "self" and "target" can also be a tag or a condition."""

_SIGNS = {"=": "==", "at least": ">=", "at most": "<=", "more than": ">", "over": ">", "less than": "<", "under": "<"}


class Test(Struct, frozen=True):
    """`op` is any, all or not (over `parts`), or else one of these (over `words`):

    at, visited (room); carrying, wearing (thing); inside (thing or creature, place); is (id, state);
    compare (counter, sign, number); chance (number, number); flag (name).
    """

    op: str
    words: tuple[str, ...] = ()
    parts: tuple["Test", ...] = ()

    def leaves(self) -> Iterator["Test"]:
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.leaves()


@lru_cache(maxsize=8192)
def parse_when(text: str) -> Test:
    if len(text) > LONGEST:
        raise InputError(f"a condition can be at most {LONGEST} characters long")
    try:
        return _test(grammar("conditions").parse(text.lower()), 0)
    except UnexpectedInput as error:
        rest = text[error.pos_in_stream or 0 :].strip()
        raise InputError(
            f"cannot read the condition '{text}'{f' at {rest!r}' if rest else ''}; "
            "write something like 'carrying bronze-key and in crypt', with ids and not names"
        ) from None


def required(when: str) -> list[Test]:
    """The tests that must each hold for a condition to."""
    tests = [parse_when(when)] if when else []
    while any(test.op == "all" for test in tests):
        tests = [part for test in tests for part in (test.parts if test.op == "all" else [test])]
    return tests


def may_be_too_large(text: str) -> bool:
    """It is true of all that `parse_when` would refuse as past a limit, and is far quicker to ask."""
    # Each "not" adds a level at most, and the whole and each bracket two: an "or" of "and"s.
    return len(text) > LONGEST or text.lower().count("not") + 2 * (text.count("(") + 1) > DEEPEST


def _test(tree: Tree[Token], depth: int) -> Test:
    if depth > DEEPEST:
        raise InputError(f"a condition can be nested at most {DEEPEST} deep")
    parts = tuple(_test(child, depth + 1) for child in tree.children if isinstance(child, Tree))
    words = tuple(
        slug(child) if child.type == "ID" else str(child) for child in tree.children if isinstance(child, Token)
    )
    match str(tree.data):
        case "is_not":
            return Test("not", parts=(Test("is", words),))
        case "outside":
            return Test("not", parts=(Test("inside", words),))
        case "equals":
            return Test("compare", (words[0], "==", words[1]))
        case "compare":
            sign = " ".join(words[1].split())
            return Test("compare", (words[0], _SIGNS.get(sign, sign), words[2]))
        case op:
            return Test(op, words, parts)
