"""Bringing the player's words and a writer's triggers together."""

from functools import lru_cache

from msgspec import structs

from solo.gm import step, triggers
from solo.gm.verb import VERB_NAMES
from solo.language.declarations import Declaration, Phrase
from solo.language.frames import verbs
from solo.language.kinds import NO_SCENE
from solo.language.lexicon import word_class
from solo.language.scene import Scene
from solo.model.actions import Action
from solo.model.things import Thing
from solo.rules import gear

_IT = (Phrase("", (("it",),)),)


def writers_word(scene: Scene, declaration: Declaration) -> str:
    """The player's verb as a writer would have listed it: "knock on", "knock", or "wish" for "make a wish"."""
    said, first = declaration.word, next(iter(declaration.phrases), Phrase())
    stem = said.partition(" ")[0]
    forms = [f"{said} {first.link}".strip(), said, *([] if stem in VERB_NAMES else [stem])]
    if stem in word_class("light_verb") and first.names and declaration.verb == "improvise":
        forms.append(first.names[0][-1])
    return next(filter(scene.verbs.__contains__, forms), stem if declaration.verb == "attack" else said)


def as_written(scene: Scene, action: Action) -> Action:
    """The action, turned toward the trigger that it was plainly meant for."""
    game = scene.game
    if action.target is None:
        # A bare "pray" is for the one thing here that can be prayed at.
        armed = triggers.armed(game, *scene.targets) if action.verb == "improvise" else ()
        owners = [each.owner for each in armed if action.word in each.trigger.do]
        alone = owners and all(owner is owners[0] for owner in owners) and not triggers.answering(game, action)
        return structs.replace(action, target=owners[0]) if alone else action
    if not triggers.written_on(game, action.target):
        return action
    if not (authored := [verb for each in triggers.armed(game, action.target) for verb in each.trigger.do]):
        return action
    donned = action.verb == "equip" and isinstance(action.target, Thing) and gear.slot_of(action.target)
    if action.word in authored and action.word not in VERB_NAMES and not (action.other or donned):
        # A rug that can be lifted is not carried off by it.
        own = structs.replace(action, verb="improvise", text=action.word)
        return own if triggers.answering(game, own) else action
    stem = action.word.partition(" ")[0]
    if stem in authored and stem in ("push", "pull") and not step.is_possible(game, action):
        return structs.replace(action, verb=stem, word=stem)  # a hose that can be pulled can be pulled out
    moves = [verb for verb in ("push", "pull") if verb in authored]
    if moves and action.verb not in authored and stem in word_class("shifting"):
        return structs.replace(action, verb=moves[0])  # an altar that can be pushed can be levered
    if "wear" in authored and action.word in ("put on", "don", "try on", "slip on", "pull on"):
        return structs.replace(action, word="wear")
    if action.word not in authored and action.verb in word_class("loosely_meant"):
        # A gong that can be struck can be hit.
        for verb in authored:
            if _action_for(verb) == action.verb:
                return structs.replace(action, word=verb)
    return action


@lru_cache(maxsize=256)
def _action_for(verb: str) -> str:
    sense = verbs().sense(verb, _IT, NO_SCENE)
    return sense.action if sense else ""
