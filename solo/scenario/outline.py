"""What can be told of some TOML without parsing it, in a small part of the time."""

import re
from functools import cached_property

from solo.scenario.limits import DEEPEST_NESTING

# Every part may end with the text, so that no search is ever repeated.
_TEXT_OR_COMMENT = re.compile(
    r"""
      " (?: "" (?: [^"\\]++ | \\.? | "(?!"") )*+ "{0,5}  |  (?: [^"\\\n]++ | \\.? )*+ "? )
    | ' (?: '' (?: [^']++ | '(?!'') )*+ '{0,5}           |  [^'\n]*+ '? )
    | \# [^\r\n]*+
    """,
    re.VERBOSE,
)
_QUOTE_IN_A_WORD = re.compile(rb'"(?<=[^=,.\[\]{}"\r\n\t ]")')
_MARK_SPACE_OR_WORD = bytes(ord("." if c in b'=,.[]{}"\r\n' else " " if c in b" \t" else "w") for c in range(256))
_ALL_BUT_BRACKETS = bytes(c for c in range(256) if c not in b"[]{}")
_MOST_TOKENS = 4_000_000  # toml-rs takes 50 bytes for each; 10,000 generated rooms have 2,200,000
_ENDLESS_WORD = b"w" * 5000


class Outline:
    def __init__(self, text: str) -> None:
        self._bare = _TEXT_OR_COMMENT.sub('"', text).encode(errors="replace")  # a lone quote stands for each

    def values(self) -> int:
        """A full stop counts, since each one in a key can make a table."""
        return sum(map(self._bare.count, b"=,]."))

    def rooms(self) -> int:
        """Those that have a heading of their own."""
        return len(re.findall(rb"\[rooms\.[^.\]]++\]", self._bare))

    def is_too_deep(self) -> bool:
        return b"[]" in self._outer_brackets or b"{}" in self._outer_brackets

    def is_tame(self) -> bool:
        """Whether toml-rs can be trusted with it. Out of stack or memory, that would end the process without a word."""
        shape = self._bare.translate(_MARK_SPACE_OR_WORD)
        if self._outer_brackets or _ENDLESS_WORD in shape or _QUOTE_IN_A_WORD.search(self._bare):
            return False
        return sum(map(shape.count, (b".", b"w ", b"w.", b" w", b" ."))) <= _MOST_TOKENS

    @cached_property
    def _outer_brackets(self) -> bytes:
        """Those that have no partner, or too many others inside them."""
        brackets = self._bare.translate(None, _ALL_BUT_BRACKETS)
        for _ in range(DEEPEST_NESTING):
            outer = brackets.replace(b"[]", b"").replace(b"{}", b"")
            if outer == brackets:
                break
            brackets = outer
        return brackets
