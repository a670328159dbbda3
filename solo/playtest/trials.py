"""Setting up what is to be tested."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from solo.dice.stream import stream
from solo.gm import words
from solo.model.beings import Character
from solo.model.scenario import Scenario
from solo.narration import nouns
from solo.playtest.runs import Trial
from solo.rules import characters, party
from solo.rules.world import World


def passwords(scenario: Scenario, commands: Iterable[str]) -> frozenset[str]:
    """The answers to the scenario's riddles that its walkthroughs type."""
    typed = set(commands)
    asked = (word for trigger in World(scenario).triggers for word in trigger.words)
    return frozenset(word for word in asked if any(words.includes(line, [word]) for line in typed))


def party_for(
    scenario: Scenario, chosen: Sequence[Character] = (), level: int | None = None, size: int | None = None
) -> tuple[Character, ...]:
    """The chosen party or the scenario's own, at another level or size. Empty leaves it to the scenario."""
    if not (chosen or level or size):
        return ()
    world, members = World(scenario), list(chosen or scenario.party)
    spares = characters.ready_made(world, characters.LARGEST_PARTY, level or scenario.level)
    members = [*members, *spares[len(members) :]][: size or len(members) or 3]
    if level:
        fresh = {"other_classes": {}, "abilities": {}, "hp": 0, "gear": None, "silver": None}
        members = [each if each.level == level else structs.replace(each, level=level, **fresh) for each in members]
    return characters.complete_party(members, world, stream(0, "party"))


def in_words(trial: Trial) -> str:
    age = trial.scenario.age if trial.age is None or trial.scenario.growth.aged else trial.age
    return f"{trial.style} bots; {party_in_words(trial.scenario, trial.party)}; age {age}"


def party_in_words(scenario: Scenario, chosen: Sequence[Character]) -> str:
    members = party.founders(World(scenario), "0", chosen)
    levels = sorted({member.level for member in members})
    classes = nouns.joined([member.first_class.replace("-", " ") for member in members])
    return f"{classes} at level {levels[0]}" + f" to {levels[-1]}" * (len(levels) > 1)
