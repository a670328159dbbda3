"""Small turns of English that building prose needs."""

import re

_ARTICLE = re.compile(r"^(an?|the|some|several|numerous|many)\s+", re.IGNORECASE)
_TAIL = re.compile(r" (?:of|with|in|on|set|made|covered|\w+ed (?:with|in|by))\b.*| ?\(.*")
_SINGULARS = (
    ("ves", "f"), ("ombies", "ombie"), ("ixies", "ixie"), ("ies", "y"), ("xes", "x"), ("ches", "ch"),
    ("shes", "sh"), ("sses", "ss"), ("humans", "human"), ("men", "man"), ("mice", "mouse"), ("ss", "ss"), ("us", "us"),
    ("s", ""),
)  # fmt: skip


def bare(phrase: str) -> str:
    return _ARTICLE.sub("", phrase.strip())


def head(phrase: str) -> str:
    """The noun that a phrase is about: "comb" in "an ivory comb set with pearls"."""
    return "".join(re.findall(r"[\w'-]+", _TAIL.sub("", bare(phrase)).lower())[-1:])


def singular(noun: str) -> str:
    return next((noun.removesuffix(end) + root for end, root in _SINGULARS if noun.endswith(end)), noun)


def sentence(words: str) -> str:
    words = " ".join(words.split())
    return words[:1].upper() + words[1:] + ("" if not words or words[-1] in ".!?" else ".")


def indefinite(name: str) -> str:
    return f"{'an' if name.lower().startswith(tuple('aeiou')) else 'a'} {name}"
