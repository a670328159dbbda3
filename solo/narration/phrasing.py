"""Fills in the phrases of solo/content/phrases.

{x} is "the key", or a list of such. After a colon: `a` is "a key"; `bare` is "key"; `kinds` is "rats and
bats"; `they`, `them` and `their` are pronouns; `is/are` agrees with it; `or`, `then`, `spaced` and `semicolons` join a
list; `bearing` is a way's direction; `place` is a room's name in a sentence; `money` is a sum of copper; `dice` shows
an effect roll; and any other words are a plural unit, as in {amount:hit points}.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from string import Formatter
from typing import Any

from solo import content
from solo.narration import nouns


@cache
def phrases() -> dict[str, Any]:
    """Every file's phrases. Several files may add to one event, as each mode adds its refusals."""
    table: dict[str, Any] = {}
    for path in sorted((content.FOLDER / "phrases").glob("*.toml")):
        for type, entry in content.data(f"phrases/{path.stem}").items():
            table[type] = table[type] | entry if type in table else entry
    return table


def signed(number: int) -> str:
    return f" {'-' if number < 0 else '+'} {abs(number)}"


def dice_shown(rolled: Any) -> str:
    """An effect roll's expression, its faces and any bonus: " (1d8 + 2: rolled 5)"."""
    if not rolled or not rolled[1]:
        return ""
    text, faces, extra = rolled[0], rolled[1], sum(rolled[2:])
    thrown = " ".join(map(str, faces)) if len(faces) <= 12 else f"{sum(faces)} in all"
    return f" ({text}{signed(extra) if extra else ''}: rolled {thrown})"


def _phrases_for(value: Any, definitely: bool) -> list[str]:
    return nouns.grouped(value if isinstance(value, (list, tuple)) else [value], definitely)


def _plainly(value: Any) -> str:
    if isinstance(value, (str, int, float)):
        return str(value)
    return nouns.joined(nouns.grouped(value, True)) if isinstance(value, (list, tuple)) else nouns.definite(value)


_FORMS: dict[str, Callable[[Any], str]] = {
    "": _plainly,
    "a": lambda value: nouns.joined(_phrases_for(value, False)),
    "or": lambda value: nouns.joined(_phrases_for(value, True), "or"),
    "kinds": lambda kinds: nouns.joined([kind.plural or nouns.plural(kind.name) for kind in kinds]),
    "bare": nouns.name_of,
    "then": ", then ".join,
    "semicolons": "; ".join,
    "spaced": lambda value: " ".join(map(str, value)),
    "bearing": lambda way: way.bearing.replace("-", " "),
    "place": nouns.place,
    "money": nouns.money,
    "dice": dice_shown,
}


def _formatter(form: str) -> Callable[[Any], str]:
    if form in _FORMS:
        return _FORMS[form]
    if form in ("they", "them", "their"):
        return partial(nouns.pronoun, case=form)
    if "/" in form:
        return lambda value: form.split("/")[nouns.is_plural(value)]
    return lambda value: f"{value} {form.removesuffix('s') if value == 1 else form}"


@cache
def _parsed(template: str) -> list[tuple[str, str | None, Callable[[Any], str]]]:
    return [(literal, name, _formatter(form or "")) for literal, name, form, _ in Formatter().parse(template)]


def fill(template: str, values: Mapping[str, Any]) -> str:
    """Only the game's own phrases are templates. A writer's or player's text arrives as a value, and stays text."""
    text = ""
    for literal, name, formatted in _parsed(template):
        text += literal
        if name is not None:
            words = "that" if (value := values[name]) is None else formatted(value)
            starts_sentence = not text or text.endswith((". ", "! ", "? "))
            text += words[:1].upper() + words[1:] if starts_sentence else words
    return text.strip()
