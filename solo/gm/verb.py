"""What a verb is. Subclass `Verb` anywhere under solo.gm and it is in play."""

from collections.abc import Iterable
from typing import ClassVar

from solo.model.actions import Action, Target
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules.game import Game

MODES = ("dark", "combat", "wild", "recuperation")
PEACE = ("dark", "wild", "recuperation")

VERBS: dict[str, dict[str, "Verb"]] = {mode: {} for mode in MODES}
VERB_NAMES: set[str] = set()


class Verb:
    names: ClassVar[tuple[str, ...]] = ()
    modes: ClassVar[tuple[str, ...]] = MODES
    """Where it applies. Of two verbs with one name, the one with fewer modes wins in those modes."""
    takes: ClassVar[tuple[type, ...]] = ()
    """The kinds of target that it accepts."""
    needs_target: ClassVar[bool] = False
    passive: ClassVar[bool] = False
    """It is only looking or asking, so it costs no action and is not dithering."""
    only_looks: ClassVar[bool] = False
    """It is passive, and brings nothing into view or out of it."""
    brief: ClassVar[bool] = False
    """It costs no action in Combat, and can be done before Danger arrives."""
    answers_danger: ClassVar[bool] = False
    carries_on: ClassVar[bool] = False
    """It still happens after an authored trigger succeeds, unless that says `instead`."""
    springs_traps: ClassVar[bool] = True
    """As a task, it sets off the room's traps."""
    with_tool: ClassVar[bool] = False
    """Its `other` is a tool."""
    hands_over: ClassVar[bool] = False
    """Its target leaves the party's hands, so a writer's answer to the taking of it has to come first."""
    has_preliminaries: ClassVar[bool] = False
    """It may have terms to agree, or start a fight."""

    def __init_subclass__(cls) -> None:
        cls.has_preliminaries = cls.as_agreed is not Verb.as_agreed or cls.provokes is not Verb.provokes
        verb = cls()
        for name in vars(cls).get("names", ()):
            VERB_NAMES.add(name)
            for mode in cls.modes:
                if (rival := VERBS[mode].get(name)) is None or len(cls.modes) < len(rival.modes):
                    VERBS[mode][name] = verb

    def instead(self, game: Game, action: Action) -> Action | None:
        """The action that this one comes down to, if it is really another. Changes nothing."""
        return None

    def check(self, game: Game, action: Action) -> Actor | None:
        """Raise a Refusal if the action cannot be done. Changes nothing.

        It returns who must do it, if that is not for the GM to choose.
        """
        return None

    def in_hand(self, action: Action) -> Target | None:
        """What must be picked up first, if it is lying here."""
        if self.hands_over and isinstance(action.target, Thing) and action.target.on:
            return action.target
        return action.other if self.with_tool else None

    def implied(self, game: Game, action: Action) -> Action | None:
        """The taking, opening or unlocking that has to be done first. Changes nothing."""
        return None

    def as_agreed(self, game: Game, action: Action) -> Action | None:
        """Put any terms to the player before the deed begins. None if they think better of it."""
        return action

    def provokes(self, game: Game, action: Action) -> Actor | None:
        """The creature with which doing this starts a fight."""
        return None

    def costs_action(self, game: Game, action: Action) -> bool:
        return not self.brief

    def resolve(self, game: Game, action: Action) -> None:
        raise NotImplementedError

    def offers(self, game: Game) -> Iterable[Action]:
        """The uses of this verb that make sense now. Any that the GM would refuse are weeded out afterwards."""
        return ()
