"""What a player or bot asks the GM to resolve."""

from typing import Literal

from msgspec import Struct

from solo.model.effects import Power
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way


class Detail(Struct, frozen=True):
    """Something that the prose names, which can be perceived and used in a deed but has no rules of its own."""

    name: str
    text: str = ""
    aka: tuple[str, ...] = ()
    passing: bool = False  # the prose only mentions it in passing


Target = Thing | Actor | Way | Trap | Room | Power | Detail
Manner = Literal["", "carefully", "quietly", "quickly"]


class Action(Struct):
    verb: str
    target: Target | None = None
    other: Target | None = None  # the tool, container, recipient, or a power's target
    actor: Actor | None = None  # whom the player named; otherwise the GM picks the best suited
    manner: Manner = ""
    text: str = ""  # what is said, asked, rolled or attempted, or a direction in the Wild
    word: str = ""  # the player's own verb, in its base form, which authored triggers also match
    count: int = 0  # coins, days, feet or the like
    skill: str = ""  # a skill or trait that the player named
