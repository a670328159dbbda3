"""Where a declaration of movement leads."""

from msgspec import structs

from solo import content
from solo.gm import routes, scope, triggers
from solo.gm.verbs.moving import nearest_entrance
from solo.language.clarifying import ask_which
from solo.language.declarations import Phrase, Words
from solo.language.grouping import TOOL
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS
from solo.language.naming import key, telling
from solo.language.resolving import Resolver
from solo.model.actions import Action, Detail, Target
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import OPPOSITE, direction
from solo.model.things import Thing

COMPASS = frozenset(OPPOSITE) - {"in", "out"}
_OUTSIDE = ("exit", "entrance", "surface", "daylight")


def journey(resolver: Resolver, action: Action, phrases: list[Phrase]) -> Action:
    """The action with its way, room or creature, or else with a heading as its text."""
    game, headings = resolver.game, content.data("lexicon/headings")
    said = [word for phrase in phrases for word in (phrase.link, *("".join(telling(name)) for name in phrase.names))]
    compass = [direction(word) for word in said if word in DIRECTIONS and word not in ("in", "out")]
    vague = [headings[word] for word in (*said, *action.word.split()) if word in headings]
    action.text = "back" if action.word == "back" else next(iter(compass or vague), "")
    for phrase in phrases:
        for name in () if phrase.link in TOOL else phrase.names:
            spelled = "".join(telling(name))
            if phrase.link in ("for", "to", "toward", "towards") and spelled in _OUTSIDE and game.mode == "dark":
                return structs.replace(action, target=nearest_entrance(game), text="out")
            if name[1:] and name[-1] in COMPASS and not resolver.matches(name):
                action.text = name[-1]  # "the river north"
                continue
            is_heading = spelled in DIRECTIONS or spelled in headings or spelled == "way" and action.text
            if not is_heading and (bound := _toward(resolver, action, phrase.link, name, bool(compass))):
                return bound
    ways = scope.ways_here(game)
    way: Target | None = next((way for way in ways if way.direction == action.text), None)
    if not way and resolver.refusal(action) == "which_way":
        pressing_on = action.text in ("in", "on") or "through" in said
        onward = [each for each in ways if pressing_on and each.to != game.state.came_from]
        doors = [each for each in onward if each.door and action.text == "in"]
        just_named = [each for each in ways if key(each) in game.state.referents.get("it", ())[:1]]
        way = ask_which(resolver.scene, list(just_named or doors or onward or ways))[0]
    return structs.replace(action, target=way, text="") if way else action


def _toward(resolver: Resolver, action: Action, link: str, name: Words, by_compass: bool) -> Action | None:
    """The journey to something named, or None if the heading alone is to decide."""
    game = resolver.game
    on_the_map = game.mode in ("wild", "recuperation") and not resolver.matches(name)
    found = None if on_the_map else next(iter(resolver.resolve(name, resolver.as_target(action))), None)
    if link in ("from", "out of", "off") or not link and action.word in ("leave", "exit"):
        if resolver.is_carried(found):
            return structs.replace(action, verb="drop", target=found)
        action.text = action.text or "out"
        return None
    if found:
        scenery = by_compass and isinstance(found, Detail) or action.text and found is game.room
        ahead = isinstance(found, Room | Actor) or action.text == "back" and isinstance(found, Thing)
        return None if scenery else structs.replace(action, target=found, text="" if ahead else action.text)
    if on_the_map and not by_compass:
        return structs.replace(action, text=" ".join(word for word in name if word not in ("the", "a")))
    if action.text or is_any(name, "stairs"):
        return None
    ways = scope.ways_here(game)
    crossable = any(routes.obstacle(way) == action.verb for way in ways)
    if crossable or action.verb == "flee" or action.word in triggers.custom_verbs(game):
        return action
    if action.verb in ("climb", "jump", "swim"):
        raise resolver.not_seen(name)
    raise Refusal("unknown_place", words=" ".join(name), ways=[way.bearing for way in ways])
