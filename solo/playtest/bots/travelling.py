"""A bot in the Wild and in Recuperation."""

from solo.model.actions import Action
from solo.playtest.bots.mind import Mind, Plan


def has_business_elsewhere(mind: Mind) -> bool:
    return False


def journey(mind: Mind) -> Plan:
    yield Action("retire")
