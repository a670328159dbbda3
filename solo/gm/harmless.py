"""Improvised deeds that risk nothing, and so just happen."""

from solo.gm import creatures, features, scope, small_talk, tasks, words
from solo.gm.deeds import is_a_knock, kinds, listed
from solo.model.actions import Action, Detail
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def play_out(game: Game, action: Action) -> None:
    if not (_let_fall(game, action) or _knock(game, action)):
        _tell(game, action)
        release(game, action)
    pay(game, action)


def outlay(action: Action) -> int:
    """The copper that a deed such as "drop two silver in the box" parts with."""
    parting = _verb(action) in listed("parting")
    return action.count * gear.COPPER_PER_SILVER if parting and words.mentions(action.text, listed("coins")) else 0


def pay(game: Game, action: Action) -> None:
    if copper := outlay(action):
        game.state.copper -= copper
        game.emit("coins", how="lost", copper=copper)


def _tell(game: Game, action: Action) -> None:
    how, others = _outcome(game, action)
    deed = action.text or action.word
    if how == "marked":
        game.alter_room(mark="You have left your mark here.")
    elif how not in ("campfire", "courtesy", "affront", "friendly") and _claims_a_change(action):
        deed = f"try to {deed}"
    game.emit("harmless", how=how, deed=deed, who=others[:1])
    if how == "affront":
        small_talk.offend(game, others[0])


def _outcome(game: Game, action: Action) -> tuple[str, list[Actor]]:
    """Its phrase, and whoever that speaks of."""
    aim, watchers = action.target, scope.creatures_here(game)
    if isinstance(aim, Actor) and aim.life == "up" and aim is not tasks.doer(game, action):
        return _reception(action, aim), [aim]
    if action.word in listed("marking") and not words.mentions(action.text, "letter journal diary"):
        return "marked", []
    if game.mode == "wild" and words.mentions(action.text, "fire campfire bonfire"):
        if words.includes(action.text, kinds()["burn"].words.split(",")):
            return "campfire", []
    if action.actor and action.actor is not game.hero:
        return "unbidden" if game.state.fight else "bidden", [action.actor]
    if game.state.fight and watchers:
        return "embattled", watchers
    if _claims_a_change(action):
        return "fruitless", []
    if watchers:
        return "watched", watchers
    attempt = aim and _verb(action) not in listed("postures") or " to see " in action.text
    return "fruitless" if attempt else "idle", []


def _verb(action: Action) -> str:
    return action.word.partition(" ")[0]


def _claims_a_change(action: Action) -> bool:
    """Whether to say that it was done might be to say that its object has changed, which nothing here does."""
    has_object = action.target or action.other and " with " not in action.text  # what is in hand may be only a tool
    beside = not set(words.tokens(action.text)[1:2]).isdisjoint(listed("beside").split())
    gesture = _verb(action) in (*listed("postures"), *listed("courtesies"), *listed("gestures").split())
    return bool(has_object) and not (beside or gesture or _is_let_go(action) or outlay(action))


def _reception(action: Action, other: Actor) -> str:
    if words.includes(action.text, listed("affronts")) and other.attitude != "hostile":
        return "affront"
    civil = other.attitude in ("neutral", "friendly") and creatures.speaks(other)
    if civil and words.includes(f"{action.word}: {action.text}", listed("courtesies")):
        return "courtesy"
    return "friendly" if other.ally else other.attitude


def _knock(game: Game, action: Action) -> bool:
    """Whoever means harm keeps quiet, so silence proves nothing."""
    if not (is_a_knock(action) and isinstance(way := action.target, Way)):
        return False
    inside = (each for each in creatures.living_in(game, way.to) if not features.concealment(game, each))
    answered = any(creatures.speaks(each) and each.attitude != "hostile" for each in inside)
    game.emit("knocked", how="answered" if answered else "unanswered", way=way)
    return True


def _let_fall(game: Game, action: Action) -> bool:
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


def release(game: Game, action: Action) -> None:
    """What is thrown or poured leaves the party's hands."""
    if _is_let_go(action) and isinstance(thing := action.other, Thing) and gear.bearer(game, thing.id):
        used_up = thing.consumed and thing.kind
        gear.hand(game, thing.id, NOWHERE if used_up else game.state.room)
        if not used_up:
            game.emit("let_fall", how="lying", thing=thing)


def _is_let_go(action: Action) -> bool:
    return action.word in ("throw", "pour") or words.includes(action.text, ("throw", "toss", "hurl", "pour"))


def _is_into_a_hole(deed: str) -> bool:
    return words.mentions(deed, listed("holes")) and words.includes(deed, ("in", "into", "down"))
