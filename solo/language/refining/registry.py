"""The rules, and the order in which they are tried."""

from collections.abc import Callable

from msgspec.structs import replace

from solo.language.declarations import Declaration
from solo.language.rulebook import Rulebook
from solo.language.scene import Scene

REFRAIN = "refrain"  # the verb of a deed that is to be left undone


Rule = Callable[[Scene, Declaration], Declaration | str | None]
"""It gives the declaration that was meant, or just its verb, or None if it has nothing to say."""
_RULES = Rulebook[Rule]("powers", "routes", "handling", "fighting", "dealing", "looking")
rule = _RULES.rule
"""Its keys are the verbs that it is for."""


def refined(scene: Scene, declaration: Declaration) -> Declaration:
    """The first rule that has something to say decides."""
    for each in _RULES.under(declaration.verb):
        if meant := each(scene, declaration):
            return replace(declaration, verb=meant) if isinstance(meant, str) else meant
    return declaration
