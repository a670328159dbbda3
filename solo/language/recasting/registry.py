"""The rules, and what they are told of a deed."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from solo.language.declarations import Declaration, Phrase
from solo.language.resolving import Resolver
from solo.language.retelling import as_deed
from solo.language.rulebook import Rulebook
from solo.model.actions import Action
from solo.rules.game import Game

PEERING = ("look", "peer", "peek", "glance")


class Said(Struct, frozen=True):
    """How a deed was put. `second` is the phrase for its tool, container or recipient."""

    game: Game
    resolver: Resolver
    declaration: Declaration
    second: Phrase | None

    @property
    def link(self) -> str:
        return self.second.link if self.second else ""


Rule = Callable[[Action, Said], Action | None]
_RULES = Rulebook[Rule]("foes", "helping", "giving", "things", "scenery")
rule = _RULES.rule
"""A key is one of the engine's verbs or, in quotation marks, the player's word."""


def recast(action: Action, said: Said) -> Action:
    """The rules for the action's verb are tried first, and then those for the player's own word."""
    for each in _RULES.under(action.verb) + _RULES.under(f"'{action.word}'"):
        if meant := each(action, said):
            return meant
    return action


def improvised(action: Action, said: Said) -> Action:
    return replace(action, verb="improvise", text=as_deed(said.declaration))
