"""Anyone's words, made safe to place in Markdown."""

import re

_JOINERS = "\u200c\u200d"  # unprintable, and yet part of a word or an emoji
_SIGNS = re.compile(r"[\\`*_\[\]<>|#&~$]|^[-+=](?!\w)")


def literal(text: str) -> str:
    """One line that Markdown shows as it stands."""
    line = " ".join("".join(letter if letter.isprintable() or letter in _JOINERS else " " for letter in text).split())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _SIGNS.sub(r"\\\g<0>", line))
