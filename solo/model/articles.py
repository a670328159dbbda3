"""The definite article, for the few words that are put together before narration."""

import re
from functools import lru_cache

_DETERMINED = re.compile(r"(the|an?|some|your|his|her|their) |[A-Z]|\w+'s [A-Z]")
_LOCATED = re.compile(r"(?i)(the|under|over|above|below|beneath|behind|inside|between|\w+'s) ")


@lru_cache(maxsize=4096)
def needs_no_article(name: str) -> bool:
    """Whether a name is a proper one, or brings its own."""
    return bool(_DETERMINED.match(name))


@lru_cache(maxsize=4096)
def the(name: str) -> str:
    return name if needs_no_article(name) else f"the {name}"


@lru_cache(maxsize=4096)
def the_place(name: str) -> str:
    """A room's name as it stands inside a sentence."""
    if name.startswith("The "):
        return f"the {name[4:]}"
    return name if _LOCATED.match(name) else f"the {name}"
