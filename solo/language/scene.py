"""What can be named at one moment."""

from collections.abc import Sequence
from operator import attrgetter

from solo.gm import scope, triggers
from solo.language.lexicon import word_class
from solo.language.naming import Labelled, label
from solo.model.actions import Target
from solo.rules.game import Game


class Scene:
    """Get one from `Scene.of`. Little changes in a turn, so it takes what labels it can from the one before."""

    def __init__(self, game: Game, earlier: "Scene | None" = None) -> None:
        self.game, self.changes = game, game.changes
        self._kept: dict[str, tuple[object, Labelled]] = earlier._kept if earlier else {}
        near, carried, rest, details = scope.in_parts(game)
        self.targets: list[Target] = [*near, *carried, *rest, *details]
        self.labelled = [
            *self.label_all(near),
            *self._relabel("carried", carried, *game.state.burning),
            *self.label_all(rest),
            *self._relabel("details", details),
        ]
        self.room = self._relabel("room", [game.room])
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

    @property
    def rooms(self) -> Labelled:
        return self._relabel("rooms", scope.known_rooms(self.game))

    def label_all(self, targets: Sequence[Target]) -> Labelled:
        return [(target, label(self.game, target)) for target in targets]

    def _relabel(self, part: str, targets: Sequence[Target], *circumstances: str) -> Labelled:
        basis, labelled = self._kept.get(part) or (None, [])
        if basis != (targets, circumstances):
            self._kept[part] = (targets, circumstances), (labelled := self.label_all(targets))
        return labelled

    def among(self, verb: str) -> Labelled:
        """Places are named only to go there or ask about them, and powers to use or learn about them."""
        rooms = self.rooms if verb in word_class("placed") else self.room
        powers = self.powers if verb in word_class("empowered") else []
        return [*self.labelled, *powers, *rooms]
