"""Rulings on deeds that no rule or trigger covers. The kinds of deed are data, in solo/content/deeds.toml."""

import re
from functools import cache
from typing import Any, Literal

from msgspec import structs

from solo import content
from solo.gm import (
    creatures,
    effects,
    features,
    lore,
    oracle,
    routes,
    scope,
    small_talk,
    tasks,
    triggers,
    wanderers,
    words,
)
from solo.gm.effects.cause import Cause
from solo.gm.verb import Verb
from solo.gm.verbs import talking
from solo.model.actions import Action, Detail
from solo.model.convert import read_strictly
from solo.model.effects import Effects
from solo.model.events import Refusal
from solo.model.fields import Record, Roll
from solo.model.state import Actor
from solo.model.terms import Check, parse_check
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear, rolls
from solo.rules.game import Game
from solo.rules.world import NOWHERE

# What follows is what the deed is meant to prevent, as in "wrap the bell so that it won't ring".
_AVOIDING = re.compile(r"\b(?:without|lest|in case|to stop|to keep|so(?= .*\b(?:not|t|no|nobody|nothing)\b))\b")


class Deed(Record, frozen=True, kw_only=True):
    """A kind of risky deed."""

    words: str  # the verbs and nouns that suggest it, separated by commas
    needs: Literal["", "foe", "watcher", "crossing", "flame"] = ""
    roll: Roll
    noisy: bool = False
    gain: str  # what the ruling promises
    risk: str = ""
    outcome: Literal["", "distraction", "crossing", "trait"] = ""
    success: Effects = ()  # on the creature that it is aimed at, if it needs one
    failure: Effects = ()  # on whoever tried
    mark: str = ""  # what the room shows afterwards


@cache
def deeds() -> dict[str, Deed]:
    return {name: read_strictly(Deed, raw, (name,)) for name, raw in content.data("deeds")["deeds"].items()}


def listed(name: str) -> Any:
    return content.data("deeds")[name]


def _mark_of(game: Game, action: Action) -> Actor | None:
    """The creature that a deed is aimed at."""
    for aim in (action.target, action.other):
        if isinstance(aim, Actor) and not aim.ally and aim.life == "up":
            return aim
    threats = [each for each in scope.creatures_here(game) if each.attitude in ("hostile", "wary")]
    return next(iter(game.foes or scope.approaching(game) or threats), None)


def classify(game: Game, action: Action) -> tuple[str, Deed] | None:
    """The first kind of deed that the words suggest and the scene allows. None if it is harmless."""
    mark = _mark_of(game, action)
    aimed = mark and (game.state.fight or mark in (action.target, action.other))
    scene = {
        "": True,
        "watcher": mark,
        "foe": aimed,
        "crossing": _crossing(game),
        "flame": game.mode in ("dark", "combat") and _can_kindle(game),
    }
    # A scarred goblin is not being scared, nor an ash wraith blinded.
    names = words.tokens(" ".join(each.name for each in (action.target, action.other) if isinstance(each, Actor)))
    said = " ".join(word for word in words.tokens(f"{action.word} {action.text}") if word not in names)
    said = _AVOIDING.split(said)[0]
    for name, deed in deeds().items():
        if scene[deed.needs] and words.includes(said, deed.words.split(",")):
            return name, deed
    return None


def _can_kindle(game: Game) -> bool:
    return bool(game.state.burning or gear.tagged(game, "campfire")) or any(each.burns for each in game.carried())


def _crossing(game: Game) -> Way | None:
    ways = (way for way in scope.ways_here(game) if routes.obstacle(way) in ("climb", "jump"))
    return next((way for way in ways if way.id not in game.state.roped), None)


def _as_written(game: Game, action: Action) -> Action | None:
    """However two things are brought together, a trigger for using one on the other answers it."""
    if not (isinstance(action.target, Thing) and isinstance(action.other, Thing | Way)):
        return None
    using = structs.replace(action, verb="use", word="use")
    return using if triggers.answering(game, using) else None


def _as_a_rule(game: Game, action: Action) -> Action | None:
    """Rolling up a rug is a search, and no stunt gets over a way that its writer has closed."""
    if game.mode != "dark":
        return None
    if isinstance(action.target, Thing | Detail) and words.includes(action.text, listed("uncovering")):
        return Action("search", action.target, actor=action.actor, manner=action.manner)
    leaping = words.includes(action.text, deeds()["stunt"].words.split(",")) and not _crossing(game)
    if leaping and (words.includes(action.text, listed("traversing")) or words.mentions(action.text, listed("holes"))):
        closed = (way for way in scope.ways_here(game) if way.exit.otherwise and not routes.is_walkable(game, way))
        return next((Action("go", way, actor=action.actor) for way in closed), None)
    return None


def _is_real_gear(deed: str) -> bool:
    """Whether what is made, in "make a torch out of a stool", is of the kinds that must be found or bought."""
    return oracle.is_forbidden(" ".join(words.tokens(deed)[1:3]))


def _is_into_a_hole(deed: str) -> bool:
    return words.mentions(deed, listed("holes")) and not words.includes(deed, listed("traversing"))


class Improvise(Verb):
    """`text` is the deed, as words that can follow "you". Its target and `other` are whatever in view it names."""

    names = ("improvise",)
    answers_danger = True

    def instead(self, game: Game, action: Action) -> Action | None:
        return self._as_wished(game, action) or _as_written(game, action) or _as_a_rule(game, action)

    def _as_wished(self, game: Game, action: Action) -> Action | None:
        """Doing what a creature wishes for is a way to win it over."""
        for actor in scope.creatures_here(game):
            shared = words.keywords(action.text) & words.keywords(talking.wish_of(game, actor))
            aimed = actor in (action.target, action.other)
            pleasing = len(shared) + aimed > 1 or aimed and words.includes(action.text, listed("charms"))
            if pleasing and actor.attitude in ("wary", "neutral") and creatures.speaks(actor):
                return Action("persuade", actor, actor=action.actor, text=action.text)
        return None

    def _key(self, game: Game, action: Action, name: str, deed: Deed) -> str:
        mark = _mark_of(game, action) if deed.needs in ("foe", "watcher") else None
        return f"deed:{name}:{mark.id if mark else game.state.room}"

    def check(self, game: Game, action: Action) -> None:
        if words.includes(action.text, listed("decrees").split(",")):
            raise Refusal("decree")
        if (kind := classify(game, action)) and self._key(game, action, *kind) in game.state.deeds:
            raise Refusal("done_that")
        if not kind and action.word.partition(" ")[0] in listed("making") and _is_real_gear(action.text):
            raise Refusal("makeshift")

    def provokes(self, game: Game, action: Action) -> Actor | None:
        kind = classify(game, action)
        mark = _mark_of(game, action) if kind and kind[1].needs == "foe" else None
        return mark if mark not in game.foes else None

    def costs_action(self, game: Game, action: Action) -> bool:
        return classify(game, action) is not None

    def resolve(self, game: Game, action: Action) -> None:
        if not (kind := classify(game, action)):
            self._harmless(game, action)
            return
        name, deed = kind
        mark, check = _mark_of(game, action), self._roll(game, action, deed)
        if "your" in words.tokens(action.text):  # nobody else sharpens my sword
            action = structs.replace(action, actor=tasks.doer(game, action))
        actor = tasks.doer(game, action, check)
        ruling = {
            "who": actor,
            "ability": max(check.abilities, key=actor.stats.scores.__getitem__),
            "difficulty": check.difficulty,
            "noisy": deed.noisy,
        }
        time = "an action" if game.state.fight else "a move"
        if not game.confirm("ruling", time=time, gain=deed.gain, risk=deed.risk, **ruling):
            return
        prop = next((each for each in (action.other, action.target) if isinstance(each, Thing | Detail)), None)
        mighty = [prop.name] if prop and not getattr(prop, "passing", False) else []
        actor, succeeded = tasks.attempt(game, action, check, action.text, mighty=mighty, stakes=bool(deed.risk))
        if deed.noisy and not game.state.fight:
            tasks.make_noise(game, action, actor)
        self._release(game, action)
        if succeeded:
            game.state.deeds[self._key(game, action, name, deed)] = 1
            self._succeed(game, action, deed, actor, mark)
        else:
            effects.apply(game, deed.failure, Cause(actor, object=mark, name="a rash deed"))

    def _harmless(self, game: Game, action: Action) -> None:
        if self._let_fall(game, action):
            return
        self._release(game, action)
        watched, aim = scope.creatures_here(game), action.target
        attempt = aim and action.word.partition(" ")[0] not in listed("postures")
        how = "watched" if watched else "alone" if attempt else "idle"
        if isinstance(aim, Actor) and aim.life == "up" and aim is not tasks.doer(game, action):
            how, watched = self._reception(action, aim), [aim]
        elif action.word in listed("marking"):
            game.alter_room(mark="You have left your mark here.")
            how = "marked"
        elif game.mode == "wild" and words.mentions(action.text, "fire campfire bonfire"):
            how = "campfire" if words.includes(action.text, deeds()["burn"].words.split(",")) else how
        game.emit("harmless", how=how, deed=action.text or action.word, who=watched[:1])
        if how == "affront":
            small_talk.offend(game, watched[0])

    def _reception(self, action: Action, other: Actor) -> str:
        if words.includes(action.text, listed("affronts")) and other.attitude != "hostile":
            return "affront"
        civil = other.attitude in ("neutral", "friendly") and creatures.speaks(other)
        if civil and words.includes(action.text, listed("courtesies")):
            return "courtesy"
        return "friendly" if other.ally else other.attitude

    def _let_fall(self, game: Game, action: Action) -> bool:
        """Common gear that is sent down an opening lands in the room below, or is lost. Nothing else is risked."""
        hole, thing = (action.target, action.other) if action.target else (action.other, None)
        if action.word not in ("drop", "throw", "toss") or not isinstance(hole, Way | Thing | Detail):
            return False
        if not (_is_into_a_hole(action.text) or "down" in words.tokens(action.text) and thing):
            return False
        if isinstance(hole, Way) and hole.door and not features.is_open(game, hole):
            game.emit("let_fall", how="shut", thing=thing, hole=hole)
        elif not isinstance(thing, Thing):
            game.emit("let_fall", how="sounded", hole=hole)
        elif isinstance(hole, Way) and not hole.exit.gap:
            gear.hand(game, thing.id, hole.to)
            game.emit("let_fall", how="measured" if hole.exit.climb else "landed", thing=thing, feet=hole.exit.climb)
        elif thing.kind and not thing.protected:
            gear.hand(game, thing.id, NOWHERE)
            game.emit("let_fall", how="lost", thing=thing, hole=hole)
        else:
            game.emit("let_fall", how="kept", thing=thing)
        return True

    def _roll(self, game: Game, action: Action, deed: Deed) -> Check:
        check = parse_check(deed.roll)
        mark = _mark_of(game, action) if deed.needs in ("foe", "watcher") else None
        tougher = mark.stats.nature.hit_dice // 3 if mark else 0
        return Check(check.abilities, rolls.difficulty_of(check) + tougher, check.tags)

    def _release(self, game: Game, action: Action) -> None:
        """What is thrown or poured leaves the party's hands."""
        thing = action.other
        if action.word in ("throw", "pour") or words.includes(action.text, ("throw", "toss", "hurl", "pour")):
            if isinstance(thing, Thing) and gear.bearer(game, thing.id):
                gear.hand(game, thing.id, NOWHERE if thing.consumed and thing.kind else game.state.room)

    def _succeed(self, game: Game, action: Action, deed: Deed, actor: Actor, mark: Actor | None) -> None:
        aimed = [mark] if mark and deed.needs in ("foe", "watcher") and mark.place == game.state.room else []
        if aimed or deed.needs not in ("foe", "watcher"):
            effects.apply(game, deed.success, Cause(actor, aimed, mark if aimed else action.target, power=bool(aimed)))
        if deed.mark:
            game.alter_room(mark=deed.mark)
        if deed.outcome == "distraction" and game.state.danger:
            game.emit("averted", how="distracted", who=wanderers.coming(game))
            wanderers.avert(game)
        elif deed.outcome == "distraction" and mark and not game.state.fight:
            game.state.sneaking = True
            game.emit("noticed", how="lost", who=creatures.band(game, mark))
        elif deed.outcome == "crossing" and (way := _crossing(game)):
            game.state.roped.add(way.id)
            game.emit("rigged", who=actor, way=way)
        elif deed.outcome == "trait":
            lore.tell_rumour(game)
