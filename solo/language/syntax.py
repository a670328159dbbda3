"""What grammar/commands.lark makes of a run of terminals.

Lark sees terminals and never words, and few runs of them are common, so its answers are remembered.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Token, Tree
from lark.parsers.lalr_parser_state import ParseConf, ParserState

from solo.shipped_files import grammar

Stack = tuple[int, ...]  # the parser's states
Node = Any  # a Lark tree, whose children may be trees, tokens or None


class Position(NamedTuple):
    """How far the parser has come in a clause."""

    stack: Stack
    expected: frozenset[str]


class Objects(NamedTuple):
    named: tuple[slice, ...]
    excepted: tuple[slice, ...]


class Clause(NamedTuple):
    """A clause's shape. Its numbers and slices count its tokens."""

    leads: tuple[int, ...]
    kind: str = ""  # the grammar's rule, or "" if there are only leads
    head: int = 0  # the verb, or whatever stands in its place
    parts: tuple[int | Objects, ...] = ()  # links and objects
    extras: tuple[int, ...] = ()  # manners, quotations, an aside and whoever is called to
    purpose: "Clause | None" = None


@cache
def start() -> Position:
    return _position([_table().start_state])


@lru_cache(maxsize=4096)
def after(stack: Stack, terminal: str) -> Position:
    """Raises lark.UnexpectedInput."""
    state = ParserState(_table(), None, list(stack), [None] * len(stack))  # type: ignore[arg-type]
    state.feed_token(Token(terminal, ""))
    return _position(state.state_stack)


@lru_cache(maxsize=1024)
def clause(terminals: tuple[str, ...]) -> Clause:
    """Raises lark.UnexpectedInput."""
    parser: Any = grammar("commands").parse_interactive("")
    for at, terminal in enumerate(terminals):
        parser.feed_token(Token(terminal, "", start_pos=at))
    return _shape(parser.feed_eof().children[0])


@cache
def _table() -> ParseConf[int]:
    """The grammar's parse table, with nothing to build trees."""
    return ParseConf(grammar("commands").parse_interactive("").parser_state.parse_conf.parse_table, {}, "start")


def _position(stack: list[int]) -> Position:
    return Position(tuple(stack), frozenset(_table().states[stack[-1]]))


def _shape(node: Node) -> Clause:
    *leads, core = node.children
    led = tuple(lead.start_pos for lead in leads)
    if core is None:
        return Clause(led)
    parts: list[int | Objects] = []
    extras, purpose = [], None
    for child in core.children:
        match child:
            case Tree(data="purpose"):
                purpose = _shape(child)
            case Tree(children=[named, excepted]):
                parts.append(Objects(_spans(named), _spans(excepted) if excepted else ()))
            case Token(type="LINK", start_pos=int(at)):
                parts.append(at)
            case Token(type="MANNER" | "QUOTE" | "ASIDE" | "ACTOR", start_pos=int(at)):
                extras.append(at)
    return Clause(led, str(core.data), _edge(core, 0), tuple(parts), tuple(extras), purpose)


def _spans(group: Node) -> tuple[slice, ...]:
    return tuple(slice(_edge(phrase, 0), _edge(phrase, -1) + 1) for phrase in group.children)


def _edge(node: Node, side: int) -> int:
    """Where the first or last token under a node is."""
    while isinstance(node, Tree):
        node = node.children[side]
    return int(node.start_pos)
