"""The rules, and the order in which they are tried."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from solo.language.declarations import Declaration
from solo.language.scene import Scene

REFRAIN = "refrain"  # the verb of a deed that is to be left undone
_ORDER = ("powers", "routes", "handling", "fighting", "dealing", "looking")  # within a module, from the top down

Rule = Callable[[Scene, Declaration], Declaration | str | None]
"""It gives the declaration that was meant, or just its verb, or None if it has nothing to say."""
_RULES: dict[str, list[tuple[tuple[str, ...], Rule]]] = {module: [] for module in _ORDER}


def refined(scene: Scene, declaration: Declaration) -> Declaration:
    """The first rule that has something to say decides."""
    for each in _rules_for(declaration.verb):
        if meant := each(scene, declaration):
            return replace(declaration, verb=meant) if isinstance(meant, str) else meant
    return declaration


def rule(*verbs: str) -> Callable[[Rule], Rule]:
    """With no verbs, it is for any."""

    def register(function: Rule) -> Rule:
        _RULES[function.__module__.rpartition(".")[2]].append((verbs, function))
        return function

    return register


@cache
def _rules_for(verb: str) -> list[Rule]:
    return [each for rules in _RULES.values() for verbs, each in rules if not verbs or verb in verbs]
