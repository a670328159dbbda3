"""The meanings that only a scene can give to a declaration's words."""

from solo.language.refining import dealing, fighting, handling, looking, powers, routes  # noqa: F401  (they register)
from solo.language.refining.registry import REFRAIN, refined

__all__ = ["REFRAIN", "refined"]
