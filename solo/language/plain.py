"""Commands in the game's own wording, which are taken at their word.

"Take bronze key" needs no grammar and no guessing, if a bronze key is in view and the rules would let it be taken.
At any doubt the line is left to be read closely, which comes to the same deed more slowly.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from solo import content
from solo.gm import fetching, scope, step, topics, triggers
from solo.gm.wild import land
from solo.language.authored import as_written
from solo.language.declarations import Declaration
from solo.language.journeys import COMPASS, OUTDOORS
from solo.language.lexicon import is_personal, word_class
from solo.language.matching import Matcher
from solo.language.naming import is_dead
from solo.language.objects import text_for
from solo.language.parsing import check_length, parse
from solo.language.recasting import Said, recast
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.wordings import Worded, as_worded, sense_of
from solo.model.actions import Action, Target
from solo.model.effects import Power
from solo.model.events import Refusal
from solo.model.state import Actor
from solo.model.terms import SHORT_DIRECTIONS
from solo.rules.game import Game

LONGEST_VERB = 5  # words
_SENTENCE = re.compile(r"(?i)(?:ok(?:ay)?, )?(?:(?P<alone>I|I'll) |(?:we|we'll|let's) )?(?P<deed>.*?)\.?", re.DOTALL)
Binder = Callable[[Scene, Worded], Action | None]


class Plain(Declaration, frozen=True, kw_only=True):
    """A declaration that is bound already, with its plan if the GM has been asked for that."""

    action: Action
    plan: step.Plan | None = None


def read(game: Game, line: str) -> list[Declaration]:
    """The line's one declaration, or none. Changes nothing."""
    said, binder, openings = _sorted_out(line)
    writers = game.world.deed_verbs
    if said is None or not writers.isdisjoint(openings) or binder is _authored and said.word not in writers:
        return []
    scene = Scene.of(game)
    if not said.target and scene.has_passwords:
        return []
    if binder is None:
        return parse(line)
    action = None
    try:
        if action := binder(scene, said):
            plan = None if said.topic else step.plan(game, action)  # binding has yet to find what a topic names
            return [Plain(action.verb, said.text, action=action, plan=plan)]
    except Refusal:
        if action and binder is _walk and action.text in COMPASS:  # any other may have meant something else
            return [Plain(action.verb, said.text, action=action)]
    return []


@lru_cache(maxsize=2048)
def _sorted_out(line: str) -> tuple[Worded | None, Binder | None, list[str]]:
    """All that can be told of a line without a scene. Last come any of its openings that could be a verb."""
    check_length(line)
    sentence = _SENTENCE.fullmatch(line)
    assert sentence
    words = sentence["deed"].lower().split()[:LONGEST_VERB]
    openings = [" ".join(words[:end]) for end in range(2, len(words) + 1)]
    if line in word_class("plain_commands"):
        return Worded(line, line), None, words
    stock = content.data("lexicon/stock").get(deed := sentence["deed"])
    said = Worded(stock["verb"], deed, words[0]) if stock else as_worded(deed)
    if not said or sentence["alone"] and is_personal(said.verb):
        return None, None, []
    if stock:
        return said, _stock, openings
    return said, _BY_VERB.get(said.verb, _deed) if said.verb in word_class("plain") else _authored, openings


def _stock(scene: Scene, said: Worded) -> Action | None:
    fields = {"word": said.word} | content.data("lexicon/stock")[said.text]
    return None if said.word in scene.game.world.spells else Action(**fields)


def _look(scene: Scene, said: Worded) -> Action | None:
    found = scene.called(said.target) or _by_noun(scene, said.target.removeprefix("the "))
    return None if said.other else _aimed(scene, Action("examine", word=said.word), found)


def _by_noun(scene: Scene, noun: str) -> list[Target]:
    """The stone altar for "altar", if nothing else could answer to that."""
    found = scene.ending_in(noun)
    return found if found and [each for each, _ in Matcher(scene, "examine").fitting((noun,))] == found else []


def _walk(scene: Scene, said: Worded) -> Action | None:
    ways, heading = scope.ways_here(scene.game), SHORT_DIRECTIONS.get(said.target, said.target)
    for way in ways:
        if way.direction == heading:
            return Action(said.verb, way, word=said.word)
    if said.verb == "go" and (heading in COMPASS or heading == "in" and scene.game.mode in OUTDOORS):
        return Action("go", text=heading, word=said.word)
    named = [way for way in ways if way.name.lower() == said.target]
    return Action(said.verb, named[0], word=said.word) if len(named) == 1 else None


def _journey(scene: Scene, said: Worded) -> Action | None:
    for place in land.known_places(scene.game) if scene.game.mode in OUTDOORS else ():
        if said.target == f"to {place.name.lower()}" and not scene.called(place.name.lower()):
            return Action("travel", place, word="travel")
    return None


def _speech(scene: Scene, said: Worded) -> Action | None:
    found = scene.called(said.target)
    if len(found) != 1 or said.other or not isinstance(who := found[0], Actor) or is_dead(who):
        return None
    known = not said.topic or said.topic in map(topics.as_offered, who.stats.nature.topics)
    return Action(said.verb, who, text=said.topic, word=said.word) if known else None


def _deed(scene: Scene, said: Worded) -> Action | None:
    """It is plain only if neither the verb's frames nor what it is done to make it another deed."""
    if said.verb in ("use", "cast") and (power := scope.power_called(scene.game, said.target)):
        action = _with_objects(scene, said, [power])
    else:
        action = _with_objects(scene, said, scene.called(said.target))
    unchanged = action and (action.verb == said.verb or type(action.target) is Power)
    return _left_alone(scene, said, action) if action and unchanged and (action.other or said.verb != "put") else None


def _authored(scene: Scene, said: Worded) -> Action | None:
    """A writer's own verb is plain if a trigger answers to that very word."""
    action = _with_objects(scene, said, scene.called(said.target))
    if not action or action.verb not in word_class("plainly_authored"):
        return None
    trigger = triggers.answering(scene.game, action)
    return _left_alone(scene, said, action) if trigger and said.word in trigger.trigger.do else None


_BY_VERB: dict[str, Binder] = {"examine": _look, "travel": _journey}
_BY_VERB |= dict.fromkeys(("go", "sneak", "flee"), _walk)
_BY_VERB |= dict.fromkeys(("talk", "persuade", "intimidate", "deceive"), _speech)


def _with_objects(scene: Scene, said: Worded, found: list[Target]) -> Action | None:
    others = scene.called(said.other) if said.other else []
    if not found or len(others) != bool(said.other) or others == found[:1] or said.word in scene.game.world.spells:
        return None
    living: tuple[str, ...] = ()
    for each in (found[0], *others):
        if type(each) is Actor:
            if each.life == "dead":
                return None
            living += (each.name,)
    verb = "cast" if type(found[0]) is Power else sense_of(said, living)
    text = text_for(verb, said, said.phrases[0].names[0])
    action = _aimed(scene, Action(verb, None, others[0] if others else None, text=text, word=said.word), found)
    return action and as_written(scene, action)


def _aimed(scene: Scene, action: Action, found: list[Target]) -> Action | None:
    """The action with its target, unless the player would have to be asked which."""
    if len(found) > 1:
        resolver = Resolver(scene, action.verb)
        found = resolver.distinct([each for each in found if resolver.is_sensible(replace(action, target=each))])
    if len(found) != 1:
        return None
    action.target = found[0]
    return action


def _left_alone(scene: Scene, said: Worded, action: Action) -> Action | None:
    """The action, unless a closer reading would recast it or fetch something first."""
    game = scene.game
    how = Said(game, Resolver(scene, action.verb), said, said.phrases[1] if said.other else None)
    return None if recast(action, how) != action or fetching.first_steps(game, action) else action
