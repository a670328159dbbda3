"""A line as a list of words, in the one spelling that the lexicon and the names of things are compared in."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solo import content

STOP = "."
COMMA = ","
QUOTED = '"'

_PLAIN_MARKS = str.maketrans("‘’‛ʼ`´“”„«»‐‑…", "''''''\"\"\"\"\"--.")
_UNITS = "(?:one|two|three|four|five|six|seven|eight|nine)"
_TENS = "(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)"
_FIGURE = rf"""(?i:half\ a\ dozen | {_TENS}[- ]{_UNITS} | {_UNITS}\ dozen
    | (?:a|{_UNITS})\ hundred(?:\ and)?\ {_TENS}(?:[- ]{_UNITS})? | {_UNITS}\ (?:hundred|thousand))\b"""
_PIECE = re.compile(
    rf"""(?P<quote>"[^"]*"?|(?<![\w'])'(?!(?:em|cause|til)\b)\w(?:[^']|'(?=\w))*'(?!\w))
      | (?P<number>\d{{1,3}}(?:,\d{{3}})+(?!\d))
      | (?P<figure>{_FIGURE})
      | (?P<word>\w[\w\u0300-\u036f]*(?:['-]\w[\w\u0300-\u036f]*)*|&)
      | (?P<stop>[.;!?\n]+)
      | (?P<comma>[,:()—–]|-{{2,}}|\s-\s)""",
    re.VERBOSE,
)
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "þ": "th", "ł": "l", "đ": "d"})


class Word(NamedTuple):
    """A word, a mark or a whole quotation, and where it lies in the line."""

    text: str
    start: int
    end: int


class Line:
    """A line's words, and the way back from them to what was typed. Every position counts words."""

    def __init__(self, text: str) -> None:
        self._text = text
        words, self._spans = [], []
        for found in _PIECE.finditer(text if text.isascii() and "`" not in text else text.translate(_PLAIN_MARKS)):
            for word in _words_of(found[0], found.lastgroup):
                words.append(word)
                self._spans.append(found.span())
        self.words = tuple(words)
        self._spans.append((len(text), len(text)))

    def __iter__(self) -> Iterator[Word]:
        return (Word(word, *span) for word, span in zip(self.words, self._spans, strict=False))

    def typed(self, start: int, end: int) -> str:
        """From one word up to another, with any signs between them that are not words."""
        if start >= end:
            return ""
        spans = self._spans
        return self._text[spans[start][0] : max(spans[end][0], spans[end - 1][1])].strip(" ,:\t")

    def following(self, start: int, end: int) -> str:
        """The same, but from where the word before ends, so that no leading sign is lost."""
        return self._text[self._spans[start - 1][1] : self._spans[end][0]].strip(" ,:\t")

    def quotation(self, at: int) -> str:
        return self._text[slice(*self._spans[at])][1:].rstrip("\"'”’»“").strip()

    def asks(self, at: int) -> bool:
        """Whether a question mark is here."""
        return "?" in self._text[slice(*self._spans[at])]


def split(line: str) -> list[Word]:
    return list(Line(line))


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """A name as a player's typing of it would be split, with any quotation marks in it ignored."""
    unquoted = re.sub(r"\"|(?<!\w)'|'(?!\w)", " ", name.translate(_PLAIN_MARKS))
    return Line(unquoted).words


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


def _in_digits(figure: str) -> str:
    """A number of several words is one word, so that no part of it is taken for the whole."""
    if figure == "half a dozen":
        return "6"
    total, values = 0, content.data("lexicon/function-words")["numbers"]
    for word in re.findall(r"\w+", figure):
        value = values.get(word, 0)
        total = (total or 1) * value if word in ("dozen", "hundred", "thousand") else total + value
    return str(total)


@lru_cache(maxsize=8192)
def _words_of(piece: str, kind: str) -> tuple[str, ...]:
    if kind == "figure":
        return (_in_digits(piece.lower()),)
    if kind != "word":
        return ({"quote": QUOTED, "stop": STOP, "comma": COMMA}.get(kind) or piece.replace(",", ""),)
    word, forms = fold(piece), content.data("lexicon/forms")
    if word in forms["contractions"]:
        return tuple(forms["contractions"][word].split())
    if "'" in word:
        for ending, meaning in forms["endings"].items():
            if word.endswith(ending) and word != ending:
                return word.removesuffix(ending), meaning
    return (word,)
