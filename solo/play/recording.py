"""Writes a game down as a walkthrough. It expects state and the writer's own words, never the engine's wording."""

import re
from collections.abc import Iterator, Sequence

from solo.model.beings import Character
from solo.model.convert import to_toml
from solo.play.session import Session
from solo.play.turns import Turn
from solo.scenario.references import condition_faults
from solo.scenario.writing import inline

_MOST_WORDS = 8
_NAMEABLE = re.compile(r"[^\W\d][\w'-]*")


class Recorder:
    """Give it what the session was begun with, and then each turn."""

    def __init__(
        self,
        session: Session,
        seed: int,
        age: int | None = None,
        party: Sequence[Character] = (),
        own_dice: bool = False,
    ) -> None:
        self._session = session
        settings = {
            "seed": seed if abs(seed) < 2**63 else str(seed),
            "age": age,
            "party": to_toml(tuple(party)) or None,
        }
        self._lines = [f"{key} = {inline(value)}" for key, value in settings.items() if value is not None]
        self._lines += ["own_dice = true"] * own_dice
        self._facts = self._true_now()
        self._was_asked = False

    @property
    def text(self) -> str:
        return "\n".join(self._lines) + "\n"

    def note(self, turn: Turn) -> None:
        """A line that was not understood changes nothing and is left out, unless it set a question aside."""
        happened = turn.happened - {"tip", "undone"}
        if happened and happened <= {"quit", "saved", "file"} or any(event.get("faulty") for event in turn.events):
            return
        if re.match(r"(?i)\s*@(why|when|flags|help)", turn.input or ""):
            return
        if happened == {"unclear"} and not self._was_asked:
            return
        self._was_asked = turn.status == "asks"
        before, self._facts = self._facts, self._true_now()
        self._lines += ["", f"> {turn.input}", *_authored(turn)]
        self._lines += (f"? {fact}" for fact in self._facts if fact not in before)
        if turn.hitch:
            self._lines.append(f"= {turn.hitch}")
        self._lines += (f"= {event['how']}" for event in turn.events if event["type"] == "ended")

    def _true_now(self) -> list[str]:
        game = self._session.game
        state = game.state
        facts = [
            ("in {}", state.room),
            *(("carrying {}", thing.id) for thing in game.carried() if thing.id in game.world.scenario.things),
            *(("{}" if value == 1 else f"{{}} is {value}", name) for name, value in state.flags.items() if value),
            *(("{} is done", id) for id in state.goals),
        ]
        conditions = (form.format(id) for form, id in facts if _NAMEABLE.fullmatch(id))
        return [condition for condition in conditions if not condition_faults(game.world, condition)]


def _authored(turn: Turn) -> Iterator[str]:
    """The opening words of what a trigger said, if one answered."""
    if any(event["type"] == "trigger" for event in turn.events):
        for line in (line for line in turn.lines if line.event["type"] == "say"):
            if words := " ".join(line.text.split()[:_MOST_WORDS]).lstrip("!?=#> "):
                yield words
