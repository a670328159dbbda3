"""Commands in the game's own wording, which are taken at their word.

"Take bronze key" needs no grammar and no guessing, if a bronze key is in view and the rules would let it be taken.
At any doubt the line is left to be read closely, which comes to the same deed more slowly.
"""

from contextlib import suppress

from msgspec.structs import replace

from solo.gm import fetching, scope, step, topics, triggers
from solo.gm.verb import VERB_NAMES
from solo.gm.wild import land
from solo.language.authored import as_written
from solo.language.declarations import Declaration
from solo.language.journeys import OUTDOORS
from solo.language.lexicon import ORDINALS, word_class
from solo.language.naming import is_dead
from solo.language.objects import text_for
from solo.language.parsing import parse
from solo.language.recasting import Said, recast
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.wordings import Worded, as_worded, sense_of
from solo.model.actions import Action, Target
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import SHORT_DIRECTIONS
from solo.rules.game import Game


class Plain(Declaration, frozen=True, kw_only=True):
    """A declaration that is bound already, with its plan if the GM has been asked for that."""

    action: Action
    plan: step.Plan | None = None


def read(game: Game, line: str) -> list[Declaration]:
    """The line's one declaration, or none. Changes nothing."""
    if line in word_class("stock_commands"):
        return _stock(Scene.of(game), line)
    if (said := as_worded(line)) is None:
        return []
    if said.verb not in word_class("plain") and said.word not in game.world.deed_verbs:
        return []
    try:
        if not (action := _BY_VERB.get(said.verb, _deed)(Scene.of(game), said)):
            return []
        # Binding has yet to find what a topic names.
        return [Plain(action.verb, said.text, action=action, plan=None if said.topic else step.plan(game, action))]
    except Refusal:
        return []


def _stock(scene: Scene, line: str) -> list[Declaration]:
    """A verb alone is the whole of its action."""
    if scene.has_passwords:
        return []
    [said] = parse(line)
    if said.verb in VERB_NAMES and not said.rest:
        with suppress(Refusal):
            action = Action(said.verb, word=said.word)
            return [Plain(said.verb, line, action=action, plan=step.plan(scene.game, action))]
    return [said]


def _look(scene: Scene, said: Worded) -> Action | None:
    action = Action("examine", word=said.word)
    return None if said.other or not _aim(scene, action, _called(scene, said.target)) else action


def _walk(scene: Scene, said: Worded) -> Action | None:
    ways, name = scope.ways_here(scene.game), SHORT_DIRECTIONS.get(said.target, said.target)
    found = [way for way in ways if way.direction == name] or [way for way in ways if way.name.lower() == name]
    return Action(said.verb, found[0], word=said.word) if len(found) == 1 else None


def _journey(scene: Scene, said: Worded) -> Action | None:
    for place in land.known_places(scene.game) if scene.game.mode in OUTDOORS else ():
        if said.target == f"to {place.name.lower()}" and not _called(scene, place.name.lower()):
            return Action("travel", place, word="travel")
    return None


def _speech(scene: Scene, said: Worded) -> Action | None:
    found = _called(scene, said.target)
    if len(found) != 1 or said.other or not isinstance(who := found[0], Actor) or is_dead(who):
        return None
    known = not said.topic or said.topic in map(topics.as_offered, who.stats.nature.topics)
    return Action(said.verb, who, text=said.topic, word=said.word) if known else None


def _deed(scene: Scene, said: Worded) -> Action | None:
    """It is plain only if neither the verb's frames nor what it is done to make it another deed."""
    game = scene.game
    if said.word in game.world.spells:
        return None
    others = _called(scene, said.other) if said.other else []
    powers = scope.powers_called(game, said.target) if said.verb in ("use", "cast") else []
    found = powers or _called(scene, said.target)
    if not found or len(others) != bool(said.other) or others == found[:1] or any(map(is_dead, found + others)):
        return None
    if said.verb == "put" and not others:
        return None  # "Where?"
    living = tuple([each.name for each in found[:1] + others if type(each) is Actor])
    verb, authored = "cast" if powers else sense_of(said, living), said.verb not in word_class("plain")
    if not (verb in word_class("plainly_authored") if authored else powers or verb == said.verb):
        return None
    text = text_for(verb, said, said.phrases[0].names[0])
    action = Action(verb, other=others[0] if others else None, text=text, word=said.word)
    if not _aim(scene, action, found):
        return None
    action = as_written(scene, action)
    if authored and not ((trigger := triggers.answering(game, action)) and said.word in trigger.trigger.do):
        return None
    how = Said(game, Resolver(scene, verb), said, said.phrases[1] if others else None)
    return None if recast(action, how) is not action or any(fetching.first_steps(game, action)) else action


_BY_VERB = {"examine": _look, "travel": _journey}
_BY_VERB |= dict.fromkeys(("go", "sneak", "flee"), _walk)
_BY_VERB |= dict.fromkeys(("talk", "persuade", "intimidate", "deceive"), _speech)


def _called(scene: Scene, name: str) -> list[Target]:
    """Whatever has the name, which may come after "the" or "second"."""
    if found := scene.called(name):
        return found
    first, _, name = name.partition(" ")
    if first in ORDINALS:
        return scene.called(name)[ORDINALS.index(first) :][:1]
    return scene.called(name) if first == "the" else []


def _aim(scene: Scene, action: Action, found: list[Target]) -> bool:
    """Give the action its target, unless the player would have to be asked which."""
    if len(found) > 1:
        resolver = Resolver(scene, action.verb)
        found = resolver.distinct([each for each in found if resolver.is_sensible(replace(action, target=each))])
    if len(found) == 1:
        action.target = found[0]
    return len(found) == 1
