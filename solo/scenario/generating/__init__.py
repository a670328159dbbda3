"""A complete adventure from a seed."""

from solo.scenario.generating.adventure import FEWEST_ROOMS, MOST_ROOMS, generate

__all__ = ["FEWEST_ROOMS", "MOST_ROOMS", "generate"]
