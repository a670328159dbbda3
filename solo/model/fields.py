"""The building blocks of the scenario format.

A field's annotation says how it is read and checked, and the docstring under it is its help text.
"""

from collections.abc import Callable
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Struct

from solo.dice.expression import dice
from solo.errors import InputError
from solo.model.terms import direction, parse_check, parse_damage, parse_duration, slug
from solo.model.when import parse_when


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A table in a TOML file. A plain value in its place stands for its `short` key."""

    short: ClassVar[str] = ""


class Form(NamedTuple):
    """What a string must be. `tidy` gives its standard spelling, or raises InputError."""

    name: str
    tidy: Callable[[str], str] = slug


class Within(NamedTuple):
    least: int
    most: int


def _readable_by(parse: Callable[[str], object]) -> Callable[[str], str]:
    def tidy(text: str) -> str:
        if text:
            parse(text)
        return text

    return tidy


def _plain_dice(text: str) -> None:
    if dice(text).label:
        raise InputError(f"'{text}' should be dice or a number alone, such as 2d6 + 1")


Id = Annotated[str, Form("id")]
PlaceId = Annotated[str, Form("place")]  # a room, town or site
HolderId = Annotated[str, Form("holder")]  # a place, thing or creature, or "party" or "nowhere"
ThingId = Annotated[str, Form("thing")]  # one of the scenario's things, or a kind of item
CreatureId = Annotated[str, Form("creature")]  # a creature or a faction, or "target"
FeatureId = Annotated[str, Form("feature")]  # a thing, creature, trap, site or door, or "target"
ItemId = Annotated[str, Form("item")]
KindId = Annotated[str, Form("kind")]
SpellId = Annotated[str, Form("spell")]
ClassId = Annotated[str, Form("class")]
ConditionId = Annotated[str, Form("condition")]
TableId = Annotated[str, Form("table")]
FactionId = Annotated[str, Form("faction")]
TerrainId = Annotated[str, Form("terrain")]
Flag = Annotated[str, Form("flag")]
Direction = Annotated[str, Form("direction", direction)]
VerbWord = Annotated[str, Form("verb", lambda text: " ".join(text.lower().split()))]
Amount = Annotated[str, Form("dice", _readable_by(_plain_dice))]
Headcount = Annotated[str, Form("dice", lambda text: _readable_by(_plain_dice)(text or "1"))]
Damage = Annotated[str, Form("damage", _readable_by(parse_damage))]
Roll = Annotated[str, Form("roll", _readable_by(parse_check))]
When = Annotated[str, Form("when", _readable_by(parse_when))]
Duration = Annotated[str, Form("duration", _readable_by(parse_duration))]

Difficulty = Annotated[int, Within(0, 99)]
Score = Annotated[int, Within(-5, 10)]
Feet = Annotated[int, Within(0, 100_000)]
Few = Annotated[int, Within(0, 100)]
Level = Annotated[int, Within(1, 10)]
Worth = Annotated[float, Within(0, 1_000_000_000)]


class Variant(Record, frozen=True, kw_only=True):
    """One wording of a text."""

    short = "text"
    text: str
    """The words."""
    when: When = ""
    """Used only while this is true."""


Text = str | tuple[Variant, ...]
"""Plain words, or a list: the first wording whose `when` holds, or else one at random of those without."""


def plain(text: Text) -> str:
    """The wording to use where there is no game to judge a `when`."""
    if isinstance(text, str):
        return text
    return next((variant.text for variant in text if not variant.when), text[0].text if text else "")
