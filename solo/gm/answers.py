"""What the world itself says to a question. Nothing here changes the game, and nothing hidden is given away.

An answer is a list of events. It is empty if the matter is undecided, and so is one for the oracle.
"""

from collections.abc import Callable
from typing import Any

from solo.gm import creatures, features, flames, lore, oracle, routes, scope, tasks, words
from solo.gm.when import has_quality
from solo.gm.wild import land
from solo.model.actions import Action, Detail
from solo.model.events import Event
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import MOVE
from solo.model.things import Thing
from solo.model.ways import Way
from solo.model.when import STATES
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.stats import weight

Answer = list[Event]
HEAVY = 2  # slots
_PLAIN_STATES = {each for states in STATES.values() for each in states} - {"hidden", "found", "examined", "done"}


def to(game: Game, question: Action) -> Answer:
    answer = _from_facts(game, question) or _BY_KIND.get(question.word, _whether)(game, question)
    return [event | {"question": question.text} for event in answer]


def is_shrug(answer: Answer) -> bool:
    """Whether somebody who lives here might do better."""
    return not answer or answer[0]["how"] in ("explore", "told", "puzzle")


def _say(how: str, **values: Any) -> Answer:
    return [{"type": "answered", "how": how, **values}]


def _verdict(true: object) -> Answer:
    return _say("yes" if true else "no")


def _is(text: str, listed: str) -> bool:
    """Whether the text has a word from one of the oracle's lists."""
    return words.mentions(text, oracle.tables()[listed])


def _from_facts(game: Game, question: Action) -> Answer:
    asked = words.keywords(question.text)
    for fact, true in game.world.scenario.facts.items() if question.word in ("whether", "exists", "state") else ():
        if (stated := words.keywords(fact)) and 3 * len(stated & asked) >= 2 * len(stated | asked):
            return _verdict(true)
    return []


def _pries(subject: str) -> Answer:
    """Turn aside a question that only searching or exploring can answer, whatever the truth is."""
    return _say("search") if _is(subject, "hidden") else _say("explore") if _is(subject, "unexplored") else []


def _whether(game: Game, question: Action) -> Answer:
    offstage = not question.target and lore.is_written_of(game, question.text)
    return _pries(question.text) or (_say("explore") if offstage else [])


def _open(game: Game, question: Action) -> Answer:
    if oracle.is_outright(question.text):
        return _pries(question.text)
    if isinstance(target := question.target, Thing | Actor | Way | Detail) and not getattr(target, "passing", False):
        return _say("seen_enough")
    return _whether(game, question)


def _exists(game: Game, question: Action) -> Answer:
    wish, scenario = question.skill or question.text, game.world.scenario
    subject = oracle.thing_in(wish)
    plain = not _is(subject, "hidden")
    if plain and not question.target and words.mentions(subject, oracle.tables()["forbidden"]["exits"]):
        return _ways_on(game, question)
    if plain and question.target:
        return _say("in_view", what=question.target)
    if _is(subject, "people"):
        others = scope.creatures_here(game) or scope.approaching(game)
        return _say("company" if others else "no_company", who=others)
    if game.mode == "recuperation" and game.room.id in scenario.towns and _is(subject, "in_any_town"):
        return _say("amenity")
    if prying := _pries(subject):
        return prying
    # If the scenario has such a thing somewhere, the dice must not make another or deny it.
    written = words.mentions(subject, *(thing.name or id for id, thing in scenario.things.items() if not thing.fixed))
    return _say("none_in_sight") if written or oracle.is_forbidden(wish) or lore.kind_named(game, subject) else []


def _ways_on(game: Game, _: Action) -> Answer:
    ways = [way.bearing for way in scope.ways_here(game)]
    how = "open_air" if game.room.mode != "dark" else "ways" if ways[1:] else "one_way" if ways else "none_in_sight"
    return _say(how, ways=ways)


def _beyond(game: Game, question: Action) -> Answer:
    way = question.target
    if isinstance(way, Way) and way.to in game.state.visited:
        return _say("leads", what=way, name=game.world.places[way.to].name)
    return _say("beyond" if game.mode == "dark" else "explore")


def _covered(game: Game, question: Action) -> Answer:
    return _beyond(game, question) if isinstance(question.target, Way) else _say("search")


def _for_the_player(_: Game, question: Action) -> Answer:
    """The dice must not choose for the player, nor guess at how a writer's puzzle works."""
    return _say(question.word)


def _borne(game: Game, question: Action) -> Answer:
    bearer = isinstance(thing := question.target, Thing) and gear.bearer(game, thing.id)
    return _say("borne", what=thing, who=bearer) if bearer else []


def _state(game: Game, question: Action) -> Answer:
    target, quality = question.target, oracle.tables()["qualities"].get(question.skill, question.skill)
    if isinstance(target, Way) and quality == "stuck":
        return _verdict(features.is_stuck(game, target))
    if isinstance(target, Way) and quality not in _PLAIN_STATES and _is(quality, "perilous"):
        return _beyond(game, question)
    if isinstance(target, Actor) and not target.ally and target.life == "up" and _is(quality, "perilous"):
        return _threat(game, target)
    if isinstance(target, Actor) and (quality in game.world.conditions or quality in ("undead", "beast")):
        return _verdict(has_quality(game, target, quality))
    if isinstance(target, Thing) and (seen := _of_a_thing(game, target, quality)):
        return seen
    if quality == "heavy" and isinstance(target, Way | Detail) and (weighed := _weight(game, question)):
        return _verdict(True) + weighed
    if quality == "edible" and not isinstance(target, Actor):
        return _say("trial")
    if target and not isinstance(target, Detail) and quality in _PLAIN_STATES:
        return _verdict(has_quality(game, target, quality))
    return _whether(game, question)


def _of_a_thing(game: Game, thing: Thing, quality: str) -> Answer:
    if quality == "heavy":
        return _verdict(thing.fixed or weight(game, thing) >= HEAVY) + _weight(game, Action("question", thing))
    if quality == "empty" and features.is_open(game, thing):
        return _verdict(thing.id in game.state.empty if "drink" in thing.tags else not scope.showing(game, thing))
    if quality == "edible" and thing.kind and not thing.on:
        return _verdict(not {"food", "drink"}.isdisjoint(thing.tags))
    plain = {"valuable": gear.is_treasure(thing), "magic": "magic" in thing.tags, "fixed": thing.fixed}
    return _verdict(plain[quality]) if quality in plain else []


def _weight(game: Game, question: Action) -> Answer:
    if not isinstance(thing := question.target, Thing):
        massive = isinstance(thing, Way) or isinstance(thing, Detail) and _is(thing.name, "massive")
        return _say("immovable", what=thing) if massive else []
    slots = weight(game, thing)
    return _say("immovable" if thing.fixed else "slots" if slots >= 1 else "slight", what=thing, slots=f"{slots:g}")


def _threat(game: Game, stranger: Actor) -> Answer:
    """How a creature and its band measure up to the party."""
    band = creatures.band(game, stranger) or scope.approaching(game) or [stranger]
    theirs = sum(each.stats.nature.hit_dice or 0.5 for each in band)
    ours = sum(member.stats.scores["level"] for member in game.standing())
    return _say("stronger" if theirs > ours else "matched" if 2 * theirs > ours else "weaker", who=band)


def _odds_of_a_fight(game: Game, question: Action) -> Answer:
    others = [*game.foes, *scope.approaching(game), *scope.creatures_here(game)]
    named = [each for each in others if each is question.target]
    return _threat(game, (named or others)[0]) if others else _say("no_company")


def _weakest(game: Game, _: Action) -> Answer:
    if not (others := game.foes or scope.creatures_here(game)):
        return _say("puzzle")
    hurt = [each for each in others if each.hp < each.stats.max_hp]
    return _say("weakest", who=min(hurt, key=lambda each: each.hp / each.stats.max_hp)) if hurt else _say("unhurt")


def _on_the_map(game: Game, question: Action) -> Answer:
    """How far off a known town or site is, if the question is about one."""
    places = land.known_places(game) if land.here(game) else []
    named = (place for place in places if place is question.target or words.mentions(question.text, place.name))
    far = next((place for place in named if land.miles_to(game, place)), None)
    return _say("miles", name=far.name, miles=land.miles_to(game, far)) if far else []


def _distance(game: Game, question: Action) -> Answer:
    if placed := _on_the_map(game, question) or _borne(game, question):
        return placed
    target = question.target or next(iter(game.foes), None)
    if not isinstance(target, Thing | Actor | Way) and _is(question.text, "across"):
        target = next((way for way in scope.ways_here(game) if routes.obstacle(way)), target)
    if isinstance(target, Actor) and game.state.fight:
        return _say("feet", what=target, feet=abs(target.at - tasks.doer(game, question).at))
    if isinstance(target, Room) and target.id != game.state.room:
        return _route(game, target.id.__eq__, target.name)
    if isinstance(target, Way) and (feet := target.exit.gap or target.exit.climb or target.exit.swim):
        return _say("span", what=target, feet=feet)
    if isinstance(target, Detail) and not target.text and _is(question.skill, "plain_to_see"):
        return []  # nobody has said how high the ceiling is
    if target and not isinstance(target, Room):
        return _say("near", what=target, feet=game.room.across)
    return _say("across", room=game.room.name, feet=game.room.across)


def _where(game: Game, question: Action) -> Answer:
    return _distance(game, question) if question.target else _on_the_map(game, question) or _say("explore")


def _route(game: Game, arrived: Callable[[str], bool], name: str) -> Answer:
    steps = routes.route(game, arrived)
    how = "unknown_route" if steps is None else "route" if steps else "right_here"
    return _say(how, name=name, ways=[way.bearing for way in steps or ()])


def _told(game: Game, question: Action) -> Answer:
    return _say("told", text=text) if (text := lore.told_of(game, question.skill)) else []


def _light(game: Game, _: Action) -> Answer:
    lit = {id: moves for id, moves in game.state.burning.items() if gear.bearer(game, id)}
    spares = len(flames.spares(game))
    if not lit:
        return _say("unlit", spares=spares)
    id = max(lit, key=lambda id: (lit[id] == flames.ENDLESS, lit[id]))
    how = "endless" if lit[id] == flames.ENDLESS else "burning"
    return _say(how, what=game.thing(id), minutes=lit[id] * MOVE // 60, spares=spares)


def _time(game: Game, _: Action) -> Answer:
    hours, minutes = divmod(game.state.seconds // 60, 60)
    how = "days" if hours >= 48 else "hours" if hours else "minutes" if minutes else "no_time"
    return _say(how, days=hours // 24, hours=hours, minutes=minutes)


_BY_KIND: dict[str, Callable[[Game, Action], Answer]] = {
    "open": _open,
    "exists": _exists,
    "ways": _ways_on,
    "beyond": _beyond,
    "covered": _covered,
    "have": lambda game, question: _borne(game, question) or _say("not_carried"),
    "state": _state,
    "weight": _weight,
    "threat": _odds_of_a_fight,
    "weakest": _weakest,
    "advice": _for_the_player,
    "trial": _for_the_player,
    "puzzle": _for_the_player,
    "distance": _distance,
    "where": _where,
    "way-out": lambda game, _: _route(game, game.world.entrances.__contains__, "the way out"),
    "light": _light,
    "time": _time,
    "told": _told,
}
