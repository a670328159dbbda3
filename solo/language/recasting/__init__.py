"""A few verbs change with what they turn out to be about. Each rule gives the deed that was meant, or None."""

from solo.language.recasting import foes, giving, helping, scenery, things  # noqa: F401  (they register)
from solo.language.recasting.registry import PEERING, Said, recast

__all__ = ["PEERING", "Said", "recast"]
