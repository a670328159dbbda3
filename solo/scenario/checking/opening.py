"""What goes wrong before the first prompt."""

from collections.abc import Iterator

from solo.gm import step
from solo.model.events import Absent
from solo.rules.world import World
from solo.scenario.problems import Finding


def opening_faults(world: World) -> Iterator[Finding]:
    """The world must have no errors, since a game is begun in it."""
    for id in step.begin(world, 0, Absent(), narrated=False).state.goals:
        if (goal := world.scenario.goals[id]).ending:
            advice = "; what is offstage counts as gone" * ("gone" in goal.when.split())
            message = f"the goal '{id}' is met as play begins, which ends the game{advice}"
            yield Finding("warning", ("goals", id, "when"), message)
