"""Anyone's words, made safe to place in Markdown."""

import re

_SIGNS = re.compile(r"[\\`*_\[\]<>|#&~$]|^[-+=](?!\w)")


def literal(text: str) -> str:
    """One line that Markdown shows as it stands."""
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _SIGNS.sub(r"\\\g<0>", line))
