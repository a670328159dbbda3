"""What the GM tells the player, and asks of them."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from msgspec import Struct

Event = dict[str, Any]
"""Something that happened. Its "type", and its "how" if it has one, pick its phrase in solo/content/phrases."""


class Refusal(Exception):
    """The deed is understood but impossible. Raised before anything has changed."""

    def __init__(self, how: str, **details: object) -> None:
        self.event: Event = {"type": "refused", "how": how, **details}


class Unclear(Exception):
    """The words were not understood."""

    def __init__(self, how: str, **details: object) -> None:
        self.event: Event = {"type": "unclear", "how": how, **details}


class Question(Struct):
    """Something that only the player can decide, in the middle of a deed.

    If they say something else instead, a confirm or reroll is declined, a die is asked for again, and an
    open question drops the deed. An aside never stops play: it can only be taken up afterwards, by `reroll`.
    """

    kind: Literal["confirm", "reroll", "aside", "die", "open"]
    event: Event
    options: tuple[str, ...] = ()
    read: Callable[[str], str | None] | None = None  # the answer that a line gives, if it is one


class Player(Protocol):
    own_dice: bool

    def answer(self, question: Question) -> str: ...


class Absent:
    """A player who is not there to be asked, and so declines everything."""

    own_dice = False

    def answer(self, question: Question) -> str:
        return "no"
