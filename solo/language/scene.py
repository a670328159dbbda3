"""What can be named at one moment."""

from collections.abc import Sequence
from operator import attrgetter

from solo.gm import scope, triggers
from solo.language.declarations import Words
from solo.language.lexicon import word_class
from solo.language.naming import Fits, Labelled, label
from solo.model.actions import Target
from solo.rules.game import Game


class Scene:
    """Get one from `Scene.of`. Little changes in a turn, so it takes what labels it can from the one before."""

    def __init__(self, game: Game, earlier: "Scene | None" = None) -> None:
        self.game, self.changes = game, game.changes
        self._kept: dict[str, tuple[object, Labelled]] = earlier._kept if earlier else {}
        self._among: dict[tuple[bool, ...], tuple[Labelled, dict[Words, Fits]]] = {}
        near, carried, rest, details = scope.in_parts(game)
        self.targets: list[Target] = [*near, *carried, *rest, *details]
        self.labelled = [
            *self.label_all(near),
            *self._relabel("carried", carried, *game.state.burning),
            *self.label_all(rest),
            *self._relabel("details", details),
        ]
        self.fled = self.label_all([runner] if game.state.quarry and (runner := scope.quarry(game)) else [])
        self.room: Labelled = [(game.room, label(game, game.room))]
        self.rooms = self._relabel("rooms", scope.known_rooms(game))
        self.powers = self._relabel("powers", scope.known_powers(game))
        written = triggers.at_hand(game)
        self.verbs = triggers.verbs_of(game, written)
        self.has_passwords = any(map(attrgetter("words"), written))

    @classmethod
    def of(cls, game: Game) -> "Scene":
        scene: Scene | None = game.scene
        if scene is None or scene.changes != game.changes:
            scene = game.scene = cls(game, scene)
        return scene

    def label_all(self, targets: Sequence[Target]) -> Labelled:
        return [(target, label(self.game, target)) for target in targets]

    def _relabel(self, part: str, targets: Sequence[Target], *circumstances: str) -> Labelled:
        basis, labelled = self._kept.get(part) or (None, [])
        if basis != (targets, circumstances):
            self._kept[part] = (targets, circumstances), (labelled := self.label_all(targets))
        return labelled

    def among(self, verb: str) -> tuple[Labelled, dict[Words, Fits]]:
        """What a verb's object may be, and the fits found there so far.

        Places are named only to go there or ask about them, powers to use or learn about them, and whoever has fled
        to go after them.
        """
        pursuing = bool(self.fled) and verb in word_class("pursuing")
        placed, empowered, _ = reach = verb in word_class("placed"), verb in word_class("empowered"), pursuing
        if reach not in self._among:
            places = self.rooms if placed else self.room
            self._among[reach] = [*self.fled * pursuing, *self.labelled, *self.powers * empowered, *places], {}
        return self._among[reach]
