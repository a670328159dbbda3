"""A line as a list of words, in the one spelling that the lexicon and the names of things are compared in."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from solo import content

STOP = "."
COMMA = ","
QUOTED = '"'

_PLAIN_MARKS = str.maketrans("‘’‛ʼ`´“”„«»‐‑…", "''''''\"\"\"\"\"--.")
_PIECE = re.compile(
    r"""(?P<quote>"[^"]*"?|(?<![\w'])'(?!(?:em|cause|til)\b)\w(?:[^']|'(?=\w))*'(?!\w))
      | (?P<number>\d{1,3}(?:,\d{3})+(?!\d))
      | (?P<word>\w[\w\u0300-\u036f]*(?:['-]\w[\w\u0300-\u036f]*)*|&)
      | (?P<stop>[.;!?\n]+)
      | (?P<comma>[,:()—–]|-{2,}|\s-\s)""",
    re.VERBOSE,
)
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "þ": "th", "ł": "l", "đ": "d"})


class Word(NamedTuple):
    """A word, a mark or a whole quotation, and where it lies in the line."""

    text: str
    start: int
    end: int


def split(line: str) -> list[Word]:
    words = []
    for found in _PIECE.finditer(line.translate(_PLAIN_MARKS)):
        match found.lastgroup:
            case "word":
                texts = _expanded(fold(found[0]))
            case "number":
                texts = (found[0].replace(",", ""),)
            case kind:
                texts = (QUOTED if kind == "quote" else STOP if kind == "stop" else COMMA,)
        words += [Word(text, *found.span()) for text in texts]
    return words


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """A name as a player's typing of it would be split, with any quotation marks in it ignored."""
    unquoted = re.sub(r"\"|(?<!\w)'|'(?!\w)", " ", name.translate(_PLAIN_MARKS))
    return tuple(word.text for word in split(unquoted))


def fold(word: str) -> str:
    """Without capitals or accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=8192)
def singulars(word: str) -> tuple[str, ...]:
    """The word, and whatever it might be the plural of."""
    if word.endswith("men"):
        return word, word[:-3] + "man"
    if len(word) < 3 or not word.endswith("s") or word.endswith("ss"):
        return (word,)
    if word.endswith("ies"):
        return word, word[:-1], word[:-3] + "y"
    if word.endswith("ves"):
        return word, word[:-1], word[:-3] + "f", word[:-3] + "fe"
    return (word, word[:-1], word[:-2]) if word.endswith(("ses", "xes", "hes", "oes")) else (word, word[:-1])


def _expanded(word: str) -> tuple[str, ...]:
    forms = content.data("lexicon/forms")
    if word in forms["contractions"]:
        return tuple(forms["contractions"][word].split())
    if "'" in word:
        for ending, meaning in forms["endings"].items():
            if word.endswith(ending) and word != ending:
                return word.removesuffix(ending), meaning
    return (word,)
