"""Works out what a writer meant by a key or value that the format does not have."""

import re
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from typing import Any, Literal, get_args, get_origin

from solo import content
from solo.model.convert import Advisor, Fault, suggestion
from solo.model.fields import Record
from solo.model.places import Room
from solo.model.scenario import Scenario
from solo.model.terms import ABILITIES, DAMAGE_TYPES, OPPOSITE, direction, slug
from solo.scenario.limits import MOST_ERRORS
from solo.scenario.problems import MOST_SHOWN
from solo.scenario.schema import descriptions, keys

_LONGEST_GUESS = 200


class TooManyFaults(Exception):
    """Stops the reading of a file that is nothing but faults."""


class Guesser(Advisor):
    def __init__(self, faults: list[Fault]) -> None:
        self._faults = faults

    def _is_worth_a_guess(self) -> bool:
        if len(self._faults) >= MOST_ERRORS:
            raise TooManyFaults
        return len(self._faults) < MOST_SHOWN

    def on_key(self, kind: type[Record], written: str, value: object) -> str:
        if not self._is_worth_a_guess():
            return ""
        key = slug(written)
        for entry in content.data("guesses")["advice"]:
            if key in entry["keys"] and entry["table"] in _names(kind):
                return f"; {entry['say']}"
        if meant := next(_keys_meant(kind, key), ""):
            return f"; did you mean '{meant}'?"
        if value is True and (owner := next((name for name, type in _keys(kind).items() if key in _words(type)), "")):
            return f'; write {owner} = "{key}"'
        if key in _keys(Scenario):
            return "; it belongs to the whole scenario, so move it above the first [heading]"
        return super().on_key(kind, written, value) or "; `solo schema --markdown` lists every key"

    def on_value(self, cause: str, value: object, accepts: Callable[[str], bool]) -> str:
        if not self._is_worth_a_guess():
            return cause
        # Any word would do for text, so a guess there would prove nothing.
        if isinstance(value, str | int) and not accepts("?") and len(written := str(value)) <= _LONGEST_GUESS:
            for guess in _values_meant(written.lower()):
                if guess != written.lower() and accepts(guess):
                    return f"{cause.partition('; ')[0]}; did you mean '{guess}'?"
        return cause

    def on_field(self, cause: str, kind: type[Record], name: str) -> str:
        is_bare_mismatch = cause.startswith("expected") and "; " not in cause
        return f"{cause}; this key means: {descriptions(kind)[name]}" if is_bare_mismatch else cause


def word_meant(word: str, options: Collection[str]) -> str:
    """As `suggestion`, but it knows other words for the same thing too."""
    meant = next((each for each in _meanings("words", word) if each in options), "")
    return f"; did you mean '{meant}'?" if meant else suggestion(word, options)


def _meanings(section: str, guess: str) -> list[str]:
    return [meant for meant, guesses in content.data("guesses")[section].items() if guess in guesses]


def _keys_meant(kind: type[Record], key: str) -> Iterator[str]:
    """The likeliest first. A key that belongs one table down is given dotted, as TOML allows."""
    if issubclass(kind, Room) and direction(key) in OPPOSITE and key != "in":
        yield f"exits.{key}"
    synonyms = _meanings("keys", key)
    yield from (each for each in synonyms if each in _keys(kind))
    nests = [nest for name in _names(kind) for nest in content.data("guesses")["nests"].get(name, ())]
    for each in (key.replace("-", "_"), *synonyms, *_meanings("words", key)):
        for nest in nests:
            inner: Any = kind
            for step in nest.split("."):
                inner = _keys(inner)[step]
            if each in _keys(inner):
                yield f"{nest}.{each}"


def _values_meant(written: str) -> Iterator[str]:
    for word in re.findall(r"[\w-]+", written):
        for meant in (*_meanings("words", word), *get_close_matches(word, (*ABILITIES, *DAMAGE_TYPES), 1, 0.8)):
            yield re.sub(rf"\b{word}\b", meant, written)
    for pattern, replacement in content.data("guesses")["rewordings"]:
        written = re.sub(pattern, replacement, written)
        yield written


def _names(kind: type[Record]) -> list[str]:
    return [each.__name__ for each in kind.__mro__]


def _keys(type: Any) -> dict[str, Any]:
    """The keys, with their types, of the table that a value of this type is or lists."""
    if get_origin(type) is dict:
        return dict.fromkeys(_words(get_args(type)[0]))
    if get_origin(type) is None and hasattr(type, "__struct_fields__"):
        return {field.encode_name: field.type for field in keys(type)}
    return next(filter(None, map(_keys, get_args(type))), {})


def _words(type: Any) -> list[str]:
    if get_origin(type) is Literal:
        return list(get_args(type))
    return [] if get_origin(type) in (dict, tuple) else [word for each in get_args(type) for word in _words(each)]
