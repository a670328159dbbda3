"""Where a declaration of movement leads."""

import re
from itertools import pairwise

from msgspec import structs

from solo import content
from solo.gm import routes, scope, triggers
from solo.gm import words as gist
from solo.gm.deeds import listed
from solo.gm.matching import closest
from solo.gm.verbs.moving import nearest_entrance
from solo.gm.wild import land
from solo.language.clarifying import ask_which
from solo.language.declarations import Phrase, Words
from solo.language.grouping import TOOL
from solo.language.kinds import is_any
from solo.language.lexicon import DIRECTIONS, word_class
from solo.language.naming import BY_NOUN, fitting, key, telling
from solo.language.pronouns import stands_for
from solo.language.resolving import Resolver
from solo.language.whereabouts import last_seen
from solo.language.words import name_words
from solo.model.actions import Action, Detail, Target
from solo.model.events import Refusal
from solo.model.places import Room, Town
from solo.model.state import Actor
from solo.model.terms import OPPOSITE, direction
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules.game import Game

COMPASS = frozenset(OPPOSITE) - {"in", "out"}
_OUTSIDE = ("exit", "entrance", "surface", "daylight")
_HOME = ("home", "town", "camp")
_ONWARD = (("next", "room"), ("another", "room"), ("next", "chamber"))
_SLOPES = ("up", "down")
OUTDOORS = ("wild", "recuperation")
_PASSING = ("past", "around", "round")
_AIMING = ("for", "to", "toward", "towards")


def journey(resolver: Resolver, action: Action, phrases: list[Phrase]) -> Action:
    """The action with its way, room or creature, or else with a heading as its text."""
    game, headings = resolver.game, content.data("lexicon/headings")
    if action.verb == "go" and phrases == [Phrase("here")] and game.mode == "dark":
        return structs.replace(action, target=game.room)  # and not onward, as a bare "go" would be
    said = [
        word for phrase in phrases for word in (phrase.link, *("".join(telling(name) or name) for name in phrase.names))
    ]
    said = [word for word, then in pairwise([*said, ""]) if not _is_idle(game, word, then)]
    said += [word for word in action.word.split()[1:] if word in COMPASS and word not in _SLOPES]  # "take east"
    compass = [direction(word) for word in said if word in DIRECTIONS and word not in ("in", "out")]
    vague = [headings[word] for word in (*said, *action.word.split()) if word in headings]
    vague += ["on" for phrase in phrases for name in phrase.names if name[-2:] in _ONWARD]
    action.text = "back" if action.word == "back" else next(iter(compass or vague), "")
    passed = None
    # Out of doors the GM finds the route, so in "up the valley to the bridge" only the bridge matters.
    for phrase in sorted(phrases, key=lambda each: game.mode in OUTDOORS and each.link not in _AIMING):
        for name in () if phrase.link in TOOL else phrase.names:
            spelled = "".join(telling(name) or name)
            homeward = spelled in _HOME and action.verb == "go" and action.word != "enter"
            if homeward and any(each.link in _AIMING and each.names for each in phrases if each is not phrase):
                continue  # "home to Staithe"
            if homeward and game.mode == "dark" and not resolver.matches(name):
                towns = (each for each in land.known_places(game) if isinstance(each, Town))
                home = next(towns, None) if spelled == "home" else None
                return structs.replace(action, verb="leave", word="leave", target=home, text="")
            if phrase.link in _AIMING and spelled in _OUTSIDE and game.mode == "dark":
                return structs.replace(action, target=nearest_entrance(game), text="out")
            if name[1:] and name[-1] in COMPASS and not resolver.matches(name):
                action.text = name[-1]  # "the river north"
                continue
            is_heading = spelled in DIRECTIONS or spelled in headings or spelled == "way" and action.text
            by_compass = bool(compass) and not (
                game.mode in OUTDOORS and phrase.link in _AIMING and compass[0] in _SLOPES
            )
            if not (is_heading or name[-2:] in _ONWARD) and (
                bound := _toward(resolver, action, phrase.link, name, by_compass)
            ):
                walking = bound.verb == "go" or bound.verb == "sneak" and by_compass
                if not (phrase.link in _PASSING and walking and _is_in_the_way(game, bound)):
                    return bound
                passed = bound.target
    if passed and not action.text:
        return Action("question", passed, word="passage")
    ways = scope.ways_here(game)
    way: Target | None = next((way for way in ways if way.direction == action.text), None)
    if not way and resolver.refusal(action) == "which_way":
        pressing_on = action.text in ("in", "on") or "through" in said
        onward = [each for each in ways if pressing_on and each.to != game.state.came_from]
        doors = [each for each in onward if each.door and action.text == "in"]
        doors = [each for each in onward if action.word[3:] and action.word in each.name] or doors  # a crawlway
        just_named = [each for each in ways if key(each) in stands_for(game, "it")[:1]]
        way = ask_which(resolver.scene, list(just_named or doors or onward or ways))[0]
    return structs.replace(action, target=way, text="") if way else action


def _is_idle(game: Game, word: str, then: str) -> bool:
    """Nobody climbs in "walk up to the door"."""
    sloping = word in _SLOPES and then in _AIMING and game.mode == "dark"
    return sloping and all(way.direction != word for way in scope.ways_here(game))


def _is_in_the_way(game: Game, going: Action) -> bool:
    """Whether it is a stranger that is to be passed, and no writer has said what comes of trying."""
    return isinstance(going.target, Actor) and not going.target.ally and not triggers.answering(game, going)


def _is_the_dungeon(game: Game, link: str, found: Target | None) -> bool:
    """Whether scenery that is seen from an entrance is the very place that the party has come to."""
    if not (isinstance(found, Detail) and game.state.room in game.world.entrances):
        return False
    titled = gist.mentions(found.name, game.world.scenario.title)
    return found.passing and titled or link in ("in", "into", "inside") and (titled or found.passing)


def pointed_out(game: Game, detail: Target | None) -> str:
    """The heading that the prose gives to a piece of scenery, as in "footprints go east", or "" if there is none."""
    if not isinstance(detail, Detail):
        return ""
    names = [gist.keywords(name) for name in (detail.name, *detail.aka)]
    ways = COMPASS if game.mode in OUTDOORS else {way.direction for way in scope.ways_here(game)}
    clauses = [
        clause
        for passage in scope.room_prose(game)
        for clause in re.split(r"[.!?;]|, and ", passage)
        if any(name and name <= gist.keywords(clause) for name in names)
    ]
    if not detail.passing and gist.mentions(detail.name, listed("trails")):
        clauses.append(detail.text)
    said = (word for clause in clauses for word in gist.tokens(clause))
    headings = {word for word in said if word in COMPASS and word in ways and word not in _SLOPES}
    return headings.pop() if len(headings) == 1 else ""


def is_a_destination(game: Game, name: Words) -> bool:
    """Whether words are just the name of somewhere on the map: "the ferry", but not "the Company" for its canal."""
    places = closest(" ".join(name), land.known_places(game), lambda place: (place.name, *place.aka))
    return any(name[-1] == gist.tokens(place.name)[-1] and place.id != game.state.room for place in places)


def destination_in(game: Game, text: str) -> str:
    """The place that is named in passing, as in "let's hit the road, bridge first", or ""."""
    return next((word for word in name_words(text) if is_a_destination(game, (word,))), "")


def names_the_room(resolver: Resolver, name: Words) -> bool:
    return any(fit >= BY_NOUN for _, fit in fitting(name, resolver.scene.room))


def _slid_in_by(resolver: Resolver, name: Words) -> Way | None:
    """The one-way route by which the party came here, if the words name it."""
    game = resolver.game
    ways = game.ways(game.state.came_from).values() if game.state.came_from else ()
    inward = resolver.scene.label_all([way for way in ways if way.to == game.state.room and way.exit.one_way])
    return next((way for way, fit in fitting(name, inward) if fit >= BY_NOUN and isinstance(way, Way)), None)


def _is_in_view(resolver: Resolver, name: Words) -> bool:
    return any(not resolver.is_carried(each) for each, _ in resolver.matches(name)) or bool(resolver.scenery(name))


def _toward(resolver: Resolver, action: Action, link: str, name: Words, by_compass: bool) -> Action | None:
    """The journey to something named, or None if the heading alone is to decide."""
    game = resolver.game
    if is_any(name, "rope") and (roped := [way for way in scope.ways_here(game) if way.id in game.state.roped]):
        return structs.replace(action, target=roped[0], text="")
    if game.mode in OUTDOORS and link in ("through", "until", "till") and is_any(name, "time", "circumstance"):
        return None  # "push on through the night"
    on_the_map = game.mode in OUTDOORS and not (resolver.matches(name) or name in (("him",), ("her",), ("them",)))
    if game.mode in OUTDOORS and action.verb == "travel" and not on_the_map:  # a thing may have a place's name
        for place in land.other_places(game):
            if name_words(place.name) == name:
                return structs.replace(action, target=place, text="")
    unmatched = link in _AIMING and game.mode == "dark" and not _is_in_view(resolver, name)
    if unmatched and (room := last_seen(resolver.scene, name)):
        return structs.replace(action, target=room, text="")
    found = None if on_the_map else next(iter(resolver.resolve(name, resolver.as_target(action))), None)
    if isinstance(found, Detail | None) and link in _SLOPES and (chute := _slid_in_by(resolver, name)):
        if not triggers.answering(game, structs.replace(action, target=found)):
            raise Refusal("no_way_back", way=chute)
    quitting = action.word in ("leave", "exit") or action.verb == "flee" and name[-1] == "dungeon"
    if link in ("from", "out of", "off") or not link and quitting:
        if resolver.is_carried(found):
            return structs.replace(action, verb="drop", target=found)
        action.text = action.text or "out"
        return None
    if isinstance(found, Way) and link in _AIMING and names_the_room(resolver, name) and name[-1] not in found.name:
        found = game.room  # in the vault, "go to the vault" does not leave by the vault door
    if link == "through" and name == ("it",) and isinstance(found, Detail) and action.verb == "go":
        return None
    mapped = game.mode in OUTDOORS and (link in _AIMING or action.word != "follow")
    on_foot = action.verb != "climb"  # nobody climbs a tower by the door that the prose puts beside it
    if on_foot and not (by_compass or mapped) and (heading := pointed_out(game, found or resolver.scenery(name))):
        action.text = heading
        return None
    entering = link in ("in", "into", "inside", "through") or action.word == "enter"
    inward = entering and game.mode == "wild" and land.entrance_at(game, game.room)
    if inward and scope.mentioned(game, " ".join(name)) and not isinstance(found, Thing | Actor | Way):
        return structs.replace(action, verb="go", text="in")  # "dive into the cleft"
    if _is_the_dungeon(game, link, found) and not by_compass:
        action.text = "in"
        return None
    visiting = link in _AIMING or not link and action.word.rpartition(" ")[2] in ("see", "visit", "find")
    astray = by_compass and game.mode == "dark" and all(way.bearing != action.text for way in scope.ways_here(game))
    sought = visiting and not found or astray and not isinstance(found, Way | Thing)  # "up the tunnel", from next door
    if sought and (room := last_seen(resolver.scene, name)):
        return structs.replace(action, target=room, text="")
    if isinstance(found, Detail) and game.mode == "wild":  # the tunnel in the hill is no reason to set out for hills
        found = structs.replace(found, name=" ".join(telling(name)) or found.name)
    if found:
        scenery = by_compass and isinstance(found, Detail) or action.text and found is game.room
        ahead = isinstance(found, Room | Actor) or action.text == "back" and isinstance(found, Thing)
        return None if scenery else structs.replace(action, target=found, text="" if ahead else action.text)
    delving = link in ("in", "into") and name[-1] in word_class("delved")
    delving &= game.state.room not in game.world.scenario.towns  # which has a temple of its own
    if on_the_map and delving and land.entrance_at(game, game.room) and not is_a_destination(game, name):
        return structs.replace(action, text="in")  # "back into the mine"
    if on_the_map and not by_compass and link != "inside":
        return structs.replace(action, text=" ".join(word for word in name if word not in ("the", "a")))
    if action.text or is_any(name, "stairs"):
        return None
    ways = scope.ways_here(game)
    crossable = any(routes.obstacle(way) == action.verb for way in ways)
    if crossable or action.verb == "flee" or action.word in resolver.scene.verbs:
        return action
    if len(ways) == 1 and link in ("through", "into", "in") and is_any(name, "portal"):
        return structs.replace(action, target=ways[0])  # the prose may give a door to a way that has none
    if action.verb in ("climb", "jump", "swim"):
        raise resolver.not_seen(name)
    how = "unknown_place" if ways else "not_in_combat" if game.state.fight else "no_way_there"
    raise Refusal(how, words=" ".join(name), ways=[way.bearing for way in ways])
