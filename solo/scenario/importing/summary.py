"""What an import gives back: the scenario, and an account of how it was made."""

from collections import Counter
from dataclasses import dataclass, field

from solo.model.scenario import Scenario


@dataclass
class Summary:
    """Each account counts how often each of its lines applied."""

    converted: Counter[str] = field(default_factory=Counter)
    guessed: Counter[str] = field(default_factory=Counter)
    kept_as_text: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Imported:
    """A bestiary or tables come as a scenario with no rooms, for another to include."""

    format: str
    scenario: Scenario
    summary: Summary
