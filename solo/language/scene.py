"""What can be named at one moment."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress
from operator import attrgetter

from solo.gm import scope, triggers
from solo.language.declarations import Words
from solo.language.lexicon import ORDINALS, word_class
from solo.language.naming import Fits, Labelled, key, label
from solo.model.actions import Target
from solo.model.effects import Trigger
from solo.rules.game import Game

_name = attrgetter("name")


def _in_lower_case(targets: Sequence[Target]) -> list[str]:
    return [*map(str.lower, map(_name, targets))]


class Scene:
    """Get one from `Scene.of`. It labels things only when asked, and takes what labels it can from the one before."""

    def __init__(self, game: Game, earlier: "Scene | None" = None) -> None:
        self.game, self.changes = game, game.changes
        self._kept: dict[str, tuple[Sequence[Target], set[str], Labelled]] = earlier._kept if earlier else {}
        self._among: dict[tuple[bool, ...], tuple[Labelled, dict[Words, Fits]]] = {}
        near, carried, rest, details = self._parts = scope.in_parts(game)
        self.targets: list[Target] = [*near, *carried, *rest, *details]
        self._names: list[str] = []
        self._packed: list[str] = earlier._packed if earlier and earlier._parts[1] == carried else []

    @staticmethod
    def of(game: Game) -> "Scene":
        scene: Scene | None = game.scene
        if scene is None or scene.changes != game.changes:
            scene = game.scene = Scene(game, scene)
        return scene

    def called(self, name: str) -> list[Target]:
        """Whatever has just this name, which is in lower case and may come after "the" or "second"."""
        if not (names := self._names):
            near, carried, rest, details = self._parts
            self._packed = self._packed or _in_lower_case(carried)  # which seldom changes
            names = self._names = _in_lower_case(near) + self._packed + _in_lower_case([*rest, *details])
        if (count := names.count(name)) == 1:
            return [self.targets[names.index(name)]]
        if count:
            return [*compress(self.targets, map(name.__eq__, names))]
        first, _, name = name.partition(" ")
        if first in ORDINALS:
            return self.called(name)[ORDINALS.index(first) :][:1]
        return self.called(name) if first == "the" else []

    def ending_in(self, noun: str) -> list[Target]:
        ending = f" {noun}"
        return [each for each in self.targets if each.name.endswith(ending)] if noun.isalpha() else []

    def new_since(self, earlier: "Scene") -> list[Target]:
        """What has come into view. Few parts have changed, so only those are looked through."""
        if earlier._parts == self._parts:
            return []
        seen: list[Target] = []
        shown: list[Target] = []
        for before, now in zip(earlier._parts, self._parts, strict=True):
            if before != now:
                seen += before
                shown += now
        if not shown or set(map(id, seen)).issuperset(map(id, shown)):
            return []
        keys = set(map(key, seen))
        return [each for each in shown if key(each) not in keys]

    @cached_property
    def labelled(self) -> Labelled:
        near, carried, rest, details = self._parts
        return [
            *self.label_all(near),
            *self._relabel("carried", carried, self.game.state.burning),
            *self.label_all(rest),
            *self._relabel("details", details),
        ]

    @property
    def fled(self) -> Labelled:
        return self.label_all([runner]) if (runner := scope.quarry(self.game)) else []

    @property
    def room(self) -> Labelled:
        return [(self.game.room, label(self.game, self.game.room))]

    @cached_property
    def rooms(self) -> Labelled:
        return self._relabel("rooms", scope.known_rooms(self.game))

    @cached_property
    def powers(self) -> Labelled:
        return self._relabel("powers", scope.known_powers(self.game))

    @cached_property
    def _written(self) -> tuple[Trigger, ...]:
        return triggers.at_hand(self.game)

    @cached_property
    def verbs(self) -> set[str]:
        return triggers.verbs_of(self.game, self._written)

    @property
    def has_passwords(self) -> bool:
        return self.game.world.has_passwords and any(map(attrgetter("words"), self._written))

    def label_all(self, targets: Sequence[Target]) -> Labelled:
        return [(target, label(self.game, target)) for target in targets]

    def _relabel(self, part: str, targets: Sequence[Target], burning: Collection[str] = ()) -> Labelled:
        """For those whose labels change only with what is alight."""
        before, burnt, labelled = self._kept.get(part) or ((), set(), [])
        if (relit := burnt.symmetric_difference(burning)) or before != targets:
            known = dict(zip(map(id, before), labelled, strict=True))
            for each in map(self.game.thing, relit):
                known.pop(id(each), None)
            labelled = [known.get(id(each)) or (each, label(self.game, each)) for each in targets]
            self._kept[part] = targets, set(burning), labelled
        return labelled

    def among(self, verb: str) -> tuple[Labelled, dict[Words, Fits]]:
        """What a verb's object may be, and the fits found there so far.

        Places are named only to go there or ask about them, powers to use or learn about them, and whoever has fled
        to go after them.
        """
        fled = self.fled if verb in word_class("pursuing") else []
        placed, empowered, _ = reach = verb in word_class("placed"), verb in word_class("empowered"), bool(fled)
        if reach not in self._among:
            places = self.rooms if placed else self.room
            self._among[reach] = [*fled, *self.labelled, *(self.powers if empowered else ()), *places], {}
        return self._among[reach]
