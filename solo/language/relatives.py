"""Telling things apart without a name: "the key that I dropped", "the one that hit me", "the weakest"."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from solo.gm import tasks
from solo.language import naming
from solo.language.declarations import Words
from solo.language.lexicon import base_forms, word_class
from solo.language.scene import Scene
from solo.model.actions import Target
from solo.model.state import Actor
from solo.model.things import Thing
from solo.rules import gear

if TYPE_CHECKING:
    from solo.language.resolving import Resolver

_STRIKING = ("hit", "strike", "struck", "attack", "bite", "bit", "stab", "shoot", "shot", "wound", "hurt")


def picked_out(resolver: "Resolver", words: Words) -> list[Target]:
    """The foes that a phrase could mean, if it is one that means a foe and names none."""
    foes, wanted = resolver.game.foes, resolver.wanted(words)
    words = words[:-1] if words[1:] and words[-1] in word_class("resulting") else words
    grabbing = resolver.verb == "take" and words[-2:] == ("last", "one")
    if resolver.matches(words) or resolver.verb in word_class("plural") and not (grabbing or resolver.aside):
        return []
    told = set(wanted.words)
    if told and told <= word_class("feeblest"):
        return [min(foes, key=attrgetter("hp"))]
    if told and told <= word_class("mightiest"):
        return [max(foes, key=attrgetter("hp"))]
    if told and told <= word_class("whichever") and resolver.verb in ("attack", "shove", "grapple", "cast"):
        return list(foes)
    if "one" not in words:
        return []
    if clause := words[words.index("one") + 1 :] or resolver.aside:
        return narrowed(resolver.scene, foes, clause) if clause[0] != "of" else []
    if wanted.nth:
        return list(foes[-1:] if wanted.nth < 0 else foes[wanted.nth - 1 : wanted.nth])
    return list(foes) if words == ("one",) else []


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
    elif isinstance(target, Actor) and not said.isdisjoint(word_class("afflicted")):
        score += bool(target.conditions)
    elif isinstance(target, Actor) and not said.isdisjoint(_STRIKING):
        score += 2 * any(each.struck_by == target.id for each in _victims(scene, said))
    return -score if "not" in said else score


def _victims(scene: Scene, said: set[str]) -> list[Actor]:
    """The members whom a clause names."""
    game = scene.game
    if "me" in said:
        return [tasks.doer(game, None)]
    return [each for each in game.party if "us" in said or not said.isdisjoint(naming.label(game, each).name)]
