"""Parses TOML, and explains its faults to someone who has never heard of it."""

import re
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

import tomli

from solo.scenario.limits import DEEPEST_NESTING
from solo.scenario.outline import Outline
from solo.scenario.problems import Problem, excerpt

_MOST_MENDS = 30
_MOST_REREAD = 3_000_000  # characters, since each mend means parsing the file again
_STRAIGHT = str.maketrans("“”„«»‘’", '"""""\'\'')
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_PAIR = re.compile(r"(\s*([\w.\"' -]+?)\s*=\s*)(\S.*?)\s*$")
_ENDLESS_NUMBER = re.compile(r"[=,\[]\s*+[-+]?[0-9][\w.]{5000}")  # tomli needs 100 bytes for each digit
_TOO_DEEP = f"lists and tables can be nested at most {DEEPEST_NESTING} deep"
_TOO_LARGE = "this file holds a number that is far too large"

# How each of tomli's messages begins, and what it means.
_CAUSES = {
    "Cannot declare": "this [heading] is given twice; rename one, or put their keys together",
    "Cannot mutate": "this adds to something that was already written in { braces }; put it all in one place",
    "Cannot redefine": "this adds to a [heading] from outside it; move the line under that heading",
    "Cannot overwrite": "this repeats a key that is already given; remove or rename one of them",
    "Duplicate inline": "a key is repeated inside these { braces }; remove one of them",
    "Illegal character '\\n'": 'the closing quote is missing; text that runs over several lines goes in """',
    "Found invalid character '\\n'": "the closing quote is missing",
    "Illegal character": "there is an invisible control character here; retype the line",
    "Found invalid character": "there is an invisible control character here; retype the line",
    "Unescaped": "a backslash in text must be doubled, as \\\\",
    "Invalid hex": "a backslash in text must be doubled, as \\\\",
    "Unterminated string": "a quote is opened and never closed",
    "Unclosed array": "a list needs a comma between its items and a ] at its end",
    "Unclosed inline": "{ braces } need a comma between their keys and a } at the end",
    "Expected '='": "expected key = value; a key with spaces or accents goes in quotes",
    "Expected ']": 'a heading looks like [rooms.hall]; an id with spaces or accents goes in quotes: [rooms."café"]',
    "Expected newline": 'there is more after the value; text goes in quotes, and a quote inside it is written \\"',
    "Invalid value": "a value is missing or cannot be read; text goes in quotes, and true and false are in lower case",
    "Invalid initial": "a key is missing here, or needs quotes round it",
    "Invalid statement": "this line is not a [heading], a key = value or a # comment",
}


class Parsed(NamedTuple):
    table: dict[str, Any] | None  # None if a fault stopped the reading
    text: str  # with its faults mended
    problems: list[Problem]


def parse_large(text: str, file: str, outline: Outline) -> Parsed:
    """toml-rs is four times as quick as tomli, but slower to import, and its messages are harder to explain."""
    if outline.is_too_deep():
        return Parsed(None, text, [_placed(_TOO_DEEP, text, file)])
    if outline.is_tame():
        import toml_rs

        with suppress(ValueError):
            table = toml_rs.loads(text, toml_version="1.1.0")
            excess = _excess(table)
            return Parsed(None, text, [_placed(excess, text, file)]) if excess else Parsed(table, text, [])
    return parse(text, file)


def parse(text: str, file: str) -> Parsed:
    """Where a faulty line's meaning is plain, it is mended in memory so that the faults after it are found too."""
    if number_found := _ENDLESS_NUMBER.search(text):
        return Parsed(None, text, [Problem("error", file, text.count("\n", 0, number_found.end()) + 1, _TOO_LARGE)])
    problems: list[Problem] = []
    while True:
        try:
            table = tomli.loads(text)
        except tomli.TOMLDecodeError as error:
            lines = text.split("\n")
            number = _line_at_fault(error, text)
            cause, mended = _diagnosis(error, lines[number - 1])
            problems.append(Problem("error", file, number, cause, excerpt(lines[number - 1])))
            if mended in (None, lines[number - 1]) or len(problems) > min(_MOST_MENDS, _MOST_REREAD / len(text)):
                return Parsed(None, text, problems)
            text = "\n".join([*lines[: number - 1], mended or "", *lines[number:]])
            continue
        except RecursionError:
            excess = _TOO_DEEP
        except ValueError:
            excess = _TOO_LARGE
        else:
            if not (excess := _excess(table)):
                return Parsed(table, text, problems)
        return Parsed(None, text, [*problems, _placed(excess, text, file)])


def _placed(excess: str, text: str, file: str) -> Problem:
    """On the line that has the most brackets or digits."""
    unwanted = bytes(set(range(256)).difference(b"\n[{." if excess == _TOO_DEEP else b"\n0123456789"))
    lengths = list(map(len, text.encode(errors="replace").translate(None, unwanted).split(b"\n")))
    index = lengths.index(max(lengths))
    return Problem("error", file, index + 1, excess, excerpt(text.split("\n")[index]))


def _line_at_fault(error: tomli.TOMLDecodeError, text: str) -> int:
    """A quote that is never closed is noticed at the end of the file, far from where it was opened."""
    if error.pos < len(text):
        return error.lineno
    opened = [text.rfind(quotes) for quotes in ('"""', "'''") if text.count(quotes) % 2]
    return text.count("\n", 0, max(opened, default=len(text.rstrip()))) + 1


def _diagnosis(error: tomli.TOMLDecodeError, line: str) -> tuple[str, str | None]:
    """The cause, and the line as it was meant if that can be told."""
    before, after = line[: error.colno - 1], line[error.colno - 1 :]
    if after[:1] != after[:1].translate(_STRAIGHT) or ("'\\n'" in error.msg and "”" in line):
        return 'curly quotes cannot mark text; use straight ones (") and a plain text editor', line.translate(_STRAIGHT)
    if _ODD_SPACES.match(after):
        return "there is a no-break or invisible space here; retype it as a plain one", _ODD_SPACES.sub(" ", line)
    if line.startswith(("{\\rtf", "PK\x03")):
        return "this is a word processor's file; save it as plain text", None
    if line.startswith("```"):
        return "this is Markdown's fence round a block of code; remove the line", ""
    if error.msg.startswith("Cannot declare") and (triggers := re.fullmatch(r"\s*(\[([^\[]*\.)?on\])\s*", line)):
        return f"to give several triggers, double the brackets of each heading: [{triggers[1]}]", None
    if pair := _PAIR.match(line[:1000]):
        start, key, value = pair.groups()
        if error.msg.startswith("Cannot overwrite"):
            return f"the key '{key}' is repeated; remove one, or add the [heading] that is missing above it", ""
        if error.msg.startswith("Invalid value") and (truth := re.match(r"(?i)(true|false)\b", after)):
            return f"write {truth[0].lower()} in lower case", before + truth[0].lower() + after[truth.end() :]
        if error.msg.startswith(("Invalid value", "Expected newline")) and re.fullmatch(r'\w[^"\\=\[\]{}]*', value):
            words = value.partition("#")[0].strip()
            return f'text needs quotes round it: {key} = "{excerpt(words)}"', f'{start}"{words}"'
    causes = (cause for opening, cause in _CAUSES.items() if error.msg.startswith(opening))
    return next(causes, f"this is not valid TOML ({error.msg})"), None


def _excess(table: dict[str, Any]) -> str:
    level: list[Any] = [table]
    for _ in range(DEEPEST_NESTING):
        inside = chain.from_iterable(each.values() if type(each) is dict else each for each in level)
        values = [value for value in inside if type(value) is not str]
        if max((value.bit_length() for value in values if type(value) is int), default=0) > 1000:
            return _TOO_LARGE
        level = [value for value in values if type(value) is dict or type(value) is list]
    return _TOO_DEEP if level else ""
