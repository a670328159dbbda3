"""A complete adventure from a seed."""

from solo.scenario.generating.adventure import FEWEST_ROOMS, generate
from solo.scenario.limits import MOST_ROOMS

__all__ = ["FEWEST_ROOMS", "MOST_ROOMS", "generate"]
