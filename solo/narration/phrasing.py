"""Fills in the phrases of solo/content/phrases.

{x} is "the key", or a list of such. After a colon: `a` is "a key"; `bare` is "key"; `kinds` is "rats and
bats"; `they`, `them` and `their` are pronouns; `is/are` agrees with it; `or`, `then`, `spaced` and `semicolons` join a
list; `bearing` is a way's direction; `place` is a room's name in a sentence; `money` is a sum of copper; `dice` shows
an effect roll; `lasting` is whole days of supplies; and any other words are a plural unit, as in {amount:hit points}.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from string import Formatter
from typing import Any

from solo import content
from solo.model.articles import the_place
from solo.narration import nouns

_SENTENCE_ENDS = {". ", "! ", "? "}


@cache
def phrases() -> dict[str, Any]:
    """Every file's phrases. Several files may add to one event, as each mode adds its refusals."""
    table: dict[str, Any] = {}
    for path in sorted((content.FOLDER / "phrases").glob("*.toml")):
        for type, entry in content.data(f"phrases/{path.stem}").items():
            table[type] = table[type] | entry if type in table else entry
    return table


def signed(number: int) -> str:
    return f" - {-number}" if number < 0 else f" + {number}"


def dice_shown(rolled: Any) -> str:
    """An effect roll's expression, its faces and any bonus: " (1d8 + 2: rolled 5)"."""
    if not rolled or not rolled[1]:
        return ""
    text, faces, extra = rolled[0], rolled[1], sum(rolled[2:])
    thrown = " ".join(map(str, faces)) if len(faces) <= 12 else f"{sum(faces)} in all"
    return f" ({text}{signed(extra) if extra else ''}: rolled {thrown})"


def _each(value: Any) -> Sequence[Any]:
    return value if isinstance(value, (list, tuple)) else [value]


def _phrases_for(value: Any, definitely: bool) -> list[str]:
    return nouns.grouped(_each(value), definitely)


def _listed(values: Sequence[object]) -> str:
    return nouns.joined(nouns.grouped(values, True))


_BY_TYPE: dict[type, Callable[[Any], str]] = {list: _listed, tuple: _listed, str: str, int: str, float: str, bool: str}
"""For a slot with no form. Anything else is a thing with a name."""

_FORMS: dict[str, Callable[[Any], str]] = {
    "a": lambda value: nouns.joined(_phrases_for(value, False)),
    "or": lambda value: nouns.joined(_phrases_for(value, True), "or"),
    "kinds": lambda kinds: nouns.joined([kind.plural or nouns.plural(kind.name) for kind in kinds]),
    "bare": lambda value: nouns.joined([*map(nouns.name_of, _each(value))]),
    "then": ", then ".join,
    "semicolons": "; ".join,
    "spaced": lambda value: " ".join(map(str, value)),
    "bearing": lambda way: way.bearing.replace("-", " "),
    "place": the_place,
    "money": nouns.money,
    "dice": dice_shown,
    "lasting": lambda days: fill("{days:days}", {"days": days}) if days else "less than a day",
}


def _formatter(form: str) -> Callable[[Any], str]:
    if form in _FORMS:
        return _FORMS[form]
    if form in ("they", "them", "their"):
        return partial(nouns.pronoun, case=form)
    if "/" in form:
        numbers = form.split("/")
        return lambda value: numbers[nouns.is_plural(value)]
    return lambda value: f"{value} {form.removesuffix('s') if value == 1 else form}"


@cache
def _parsed(template: str) -> tuple[str, list[tuple[str, Callable[[Any], str] | None, str]]]:
    """The words before the first slot, and then each slot's name and form with the words that follow it."""
    literals, slots = [""], []
    for literal, name, form, _ in Formatter().parse(template):
        literals[-1] += literal
        if name is not None:
            slots.append((name, _formatter(form) if form else None))
            literals.append("")
    return literals[0], [(*slot, then) for slot, then in zip(slots, literals[1:], strict=True)]


def fill(template: str, values: Mapping[str, Any]) -> str:
    """Only the game's own phrases are templates. A writer's or player's text arrives as a value, and stays text."""
    text, slots = _parsed(template)
    for name, formatted, then in slots:
        value = values[name]
        words = "that" if value is None else (formatted or _BY_TYPE.get(type(value), nouns.definite))(value)
        if not text or text[-2:] in _SENTENCE_ENDS:
            words = nouns.capitalised(words)
        text = f"{text}{words}{then}"
    return text.strip()
