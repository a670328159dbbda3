"""Questions to the GM, and dice rolled for their own sake.

The scenario's truth comes first, then what is already established, and only then the oracle's dice.
"""

import re
from collections.abc import Callable

from solo.dice.expression import dice
from solo.errors import InputError
from solo.gm import describing, features, lore, oracle, routes, scope, tasks, words
from solo.gm.verb import Verb
from solo.gm.when import has_quality
from solo.gm.wild import land
from solo.model.actions import Action, Detail
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import ABILITIES
from solo.model.things import Thing
from solo.model.ways import Way
from solo.model.when import STATES
from solo.rules import characters, gear
from solo.rules.game import Game


class Ask(Verb):
    """`word` is the kind of question, `text` the question, `target` what in view it is about, and `count` any odds.

    For "exists", `skill` holds the words for the thing that is asked after. For "state", it holds the quality.
    """

    names = ("question",)
    passive = True

    def instead(self, game: Game, action: Action) -> Action | None:
        target = action.target
        measured = isinstance(target, Room) or isinstance(target, Way) and routes.obstacle(target)
        seen = target and not measured and action.word in ("state", "distance")
        if seen and words.mentions(action.skill, oracle.tables()["plain_to_see"]):
            return Action("examine", target)
        return None

    def resolve(self, game: Game, action: Action) -> None:
        located = action.word in ("distance", "where") and _on_the_map(game, action)
        if not located and not _from_facts(game, action):
            _ANSWERERS.get(action.word, _whether)(game, action)


def _from_facts(game: Game, action: Action) -> bool:
    asked = words.keywords(action.text)
    for fact, true in game.world.scenario.facts.items():
        stated = words.keywords(fact)
        if (
            action.word in ("whether", "exists", "state")
            and stated
            and 3 * len(stated & asked) >= 2 * len(stated | asked)
        ):
            game.emit("answered", how="yes" if true else "no", question=action.text)
            return True
    return False


def _odds(action: Action) -> str:
    return min(oracle.ODDS, key=lambda name: abs(oracle.ODDS[name] - action.count)) if action.count else ""


def _pries(game: Game, action: Action, subject: str) -> bool:
    """Turn aside a question that only searching or exploring can answer, whatever the truth is."""
    lists = oracle.tables()
    for how, triggers in (("search", lists["hidden"]), ("explore", lists["unexplored"])):
        if words.mentions(subject, triggers):
            game.emit("answered", how=how, question=action.text)
            return True
    return False


def _whether(game: Game, action: Action) -> None:
    if not _pries(game, action, action.text):
        # Whatever is remarkable about something that a writer has described is usually in the description.
        described = getattr(action.target, "text", "") and not getattr(action.target, "passing", False)
        oracle.yes_or_no(game, action.text, _odds(action) or ("very unlikely" if described else ""))


def _is_amenity(subject: str) -> bool:
    return words.mentions(subject, oracle.tables()["in_any_town"])


def _exists(game: Game, action: Action) -> None:
    wish, lists, scenario = action.skill or action.text, oracle.tables(), game.world.scenario
    subject = oracle.thing_in(wish)
    if action.target and not words.mentions(subject, lists["hidden"]):
        game.emit("answered", how="in_view", question=action.text, what=action.target)
    elif words.mentions(subject, lists["people"]):
        others = scope.creatures_here(game) or scope.approaching(game)
        game.emit("answered", how="company" if others else "no_company", question=action.text, who=others)
    elif words.mentions(subject, lists["forbidden"]["exits"]) and not words.mentions(subject, lists["hidden"]):
        describing.exits(game)
    elif game.mode == "recuperation" and game.room.id in scenario.towns and _is_amenity(subject):
        game.emit("answered", how="amenity", question=action.text)
    elif _pries(game, action, subject):
        return
    elif oracle.is_forbidden(wish) or (lore.kind_named(game, subject) is not None):
        game.emit("answered", how="none_in_sight", question=action.text)
    elif words.mentions(subject, *(thing.name or id for id, thing in scenario.things.items() if not thing.fixed)):
        # The scenario has such a thing somewhere, so the dice must not make another or deny it.
        game.emit("answered", how="none_in_sight", question=action.text)
    else:
        oracle.yes_or_no(game, action.text, _odds(action), thing=wish)


def _covered(game: Game, action: Action) -> None:
    game.emit("answered", how="explore" if isinstance(action.target, Way) else "search", question=action.text)


def _for_the_player(game: Game, action: Action) -> None:
    """The dice must not choose for the player, nor guess at how a writer's puzzle works."""
    game.emit("answered", how=action.word, question=action.text)


def _have(game: Game, action: Action) -> None:
    thing = action.target
    if isinstance(thing, Thing) and (bearer := gear.bearer(game, thing.id)):
        game.emit("answered", how="borne", what=thing, who=bearer)
    else:
        game.emit("answered", how="not_carried", question=action.text)


def _state(game: Game, action: Action) -> None:
    target, quality = action.target, action.skill
    known = {each for states in STATES.values() for each in states} - {"hidden", "found", "examined", "done"}
    quality = oracle.tables()["qualities"].get(quality, quality)
    if isinstance(target, Way) and quality == "stuck":
        true = features.is_stuck(game, target)
    elif isinstance(target, Thing) and quality == "empty" and features.is_open(game, target):
        true = not scope.showing(game, target)
    elif isinstance(target, Thing) and quality in ("valuable", "magic", "fixed"):
        true = {"valuable": gear.is_treasure(target), "magic": "magic" in target.tags, "fixed": target.fixed}[quality]
    elif (
        isinstance(target, Actor)
        and (quality in game.world.conditions or quality in ("undead", "beast"))
        or target
        and not isinstance(target, Detail)
        and quality in known
    ):
        true = has_quality(game, target, quality)
    else:
        _whether(game, action)
        return
    game.emit("answered", how="yes" if true else "no", question=action.text)


def _on_the_map(game: Game, action: Action) -> bool:
    """Tell how far off a known town or site is, if the question is about one."""
    places = land.known_places(game) if land.here(game) else []
    named = [place for place in places if place is action.target or words.mentions(action.text, place.name)]
    if far := next((place for place in named if land.miles_to(game, place)), None):
        game.emit("answered", how="miles", name=far.name, miles=land.miles_to(game, far))
    return far is not None


def _distance(game: Game, action: Action) -> None:
    crossings = (way for way in scope.ways_here(game) if routes.obstacle(way))
    target = action.target or next(iter(game.foes), None)
    if not isinstance(target, Thing | Actor | Way) and words.mentions(action.text, oracle.tables()["across"]):
        target = next(crossings, target)
    if isinstance(target, Actor) and game.state.fight:
        game.emit("answered", how="feet", what=target, feet=abs(target.at - tasks.doer(game, action).at))
    elif isinstance(target, Room) and target.id != game.state.room:
        _route(game, target.id.__eq__, target.name)
    elif isinstance(target, Way) and (feet := target.exit.gap or target.exit.climb or target.exit.swim):
        game.emit("answered", how="span", what=target, feet=feet)
    elif isinstance(target, Thing) and (bearer := gear.bearer(game, target.id)):
        game.emit("answered", how="borne", what=target, who=bearer)
    elif target and not isinstance(target, Room):
        game.emit("answered", how="near", what=target, feet=game.room.across)
    else:
        game.emit("answered", how="across", room=game.room.name, feet=game.room.across)


def _where(game: Game, action: Action) -> None:
    if action.target:
        _distance(game, action)
    else:
        game.emit("answered", how="explore", question=action.text)


def _route(game: Game, arrived: Callable[[str], bool], name: str) -> None:
    steps = routes.route(game, arrived)
    how = "unknown_route" if steps is None else "route" if steps else "right_here"
    game.emit("answered", how=how, name=name, ways=[way.bearing for way in steps or ()])


def _open(game: Game, action: Action) -> None:
    if not _pries(game, action, action.text):
        oracle.meaning(game, action.text)


_ANSWERERS: dict[str, Callable[[Game, Action], None]] = {
    "whether": _whether,
    "exists": _exists,
    "have": _have,
    "covered": _covered,
    "state": _state,
    "advice": _for_the_player,
    "trial": _for_the_player,
    "distance": _distance,
    "where": _where,
    "way-out": lambda game, _: _route(game, game.world.entrances.__contains__, "the way out"),
    "open": _open,
}


class Roll(Verb):
    """Dice or an ability rolled for fun. Nothing hangs on it, so it draws on the prose stream and inspires nobody."""

    names = ("roll",)
    passive = True

    def check(self, game: Game, action: Action) -> None:
        try:
            dice(self._expression(game, action))
        except InputError as error:
            raise Refusal("bad_dice", reason=str(error)) from None

    def _expression(self, game: Game, action: Action) -> str:
        text = re.sub(r"^(an?|the|some)\s+", "", action.text.strip().lower())
        if re.search(r"\dd|d[\d%]", text):
            return text
        actor = tasks.doer(game, action)
        named = [ability for ability in ABILITIES if words.mentions(text, ability, ability[:3])]
        skilled = any(tag in actor.stats.skills for tag in characters.skill_tags(text))
        return " + ".join(["d20", *named[:1], *["renown"] * skilled])

    def resolve(self, game: Game, action: Action) -> None:
        expression, faces = dice(self._expression(game, action)), list[int]()
        total = expression.roll(game.state.prose.die, tasks.doer(game, action).stats.scores, faces)
        game.emit("free_roll", text=expression.text, dice=faces, total=total)
