"""Telling things apart by a relative clause: "the key that I dropped", "the goblin that is hurt"."""

from collections.abc import Sequence

from solo.language import naming
from solo.language.declarations import Words
from solo.language.lexicon import base_forms, word_class
from solo.language.scene import Scene
from solo.model.actions import Target
from solo.model.things import Thing
from solo.rules import gear


def narrowed(scene: Scene, candidates: Sequence[Target], clause: Words) -> list[Target]:
    """Those that the clause describes best, which is all of them if it describes none."""
    scores = [_agreement(scene, each, clause) for each in candidates]
    return [each for each, score in zip(candidates, scores, strict=True) if score == max(scores)]


def _agreement(scene: Scene, target: Target, clause: Words) -> int:
    game, said = scene.game, {form for word in clause for form in base_forms(word)}
    score = len(said & naming.label(game, target).words)
    if isinstance(target, Thing):
        bearer = gear.bearer(game, target.id)
        if not said.isdisjoint(word_class("letting_go")):
            score += (bearer is None) + (bearer is None and target.id in game.state.where)
        elif not said.isdisjoint(word_class("having")):
            score += bearer is not None
        holders = [each for each, label in scene.labelled if each is not target and not said.isdisjoint(label.nouns)]
        score += any(game.holder_of(target.id) == getattr(each, "id", None) for each in holders)
    return -score if "not" in said else score
