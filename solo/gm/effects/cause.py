"""Who is behind an effect."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.actions import Target
from solo.model.state import Actor


class Cause(Struct):
    """Who or what is behind some effects, and what they are aimed at."""

    actor: Actor
    targets: Sequence[Actor] = ()  # whoever acted, if empty
    object: Target | None = None
    name: str = ""  # what is blamed for a death
    power: bool = False  # the actor is doing it, rather than having it done to them
    spell: bool = False
    sustained: bool = False

    @property
    def subject(self) -> Target | None:
        """What "target" means in the effects' conditions and text."""
        return self.object or (self.targets[0] if self.targets else None)
