"""Authored triggers: those that a deed sets off, and those that wait for a moment."""

from collections.abc import Container, Iterable
from itertools import chain
from operator import attrgetter

from msgspec import Struct, structs

from solo.gm import creatures, effects, scope, tasks, words
from solo.gm.effects.cause import Cause
from solo.gm.verb import VERB_NAMES
from solo.gm.when import draws_dice, holds, wording, would_hold
from solo.model.actions import Action, Detail, Target
from solo.model.caching import per_record
from solo.model.effects import Trigger
from solo.model.events import Refusal
from solo.model.fields import Text
from solo.model.places import Room
from solo.model.state import Actor
from solo.model.terms import parse_check
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear, rolls
from solo.rules.game import Game

BROADER = {"pick": "unlock", "sneak": "go", "bribe": "persuade", "pour": "put"}
"""A trigger for the broader verb answers the narrower one too."""
_TANGIBLE = frozenset((Thing, Way, Actor))


class Armed(Struct):
    """A trigger, with what it is on and the key by which the state remembers it."""

    trigger: Trigger
    owner: Target | None
    key: str


def written_on(game: Game, owner: Target | None) -> tuple[Trigger, ...]:
    if type(owner) is Thing:  # quicker than isinstance, on a path that every action takes
        return owner.on
    if type(owner) is Way:
        return owner.exit.on
    if type(owner) is Actor:
        return owner.stats.nature.on
    return game.world.scenario.on if owner is None else owner.on if isinstance(owner, Room) else ()


def _key(owner: Target | None, index: int) -> str:
    if type(owner) is Thing:
        return f"things.{owner.id}/{index}"
    if type(owner) is Actor:
        return f"creatures.{owner.source or owner.id}/{index}"
    if type(owner) is Way:
        return f"exits.{owner.id}/{index}"
    return f"rooms.{owner.id}/{index}" if isinstance(owner, Room) else f"on/{index}"


def _is_live(game: Game, owner: Target | None, index: int, trigger: Trigger) -> bool:
    return trigger.repeat or _key(owner, index) not in game.state.fired


def armed(game: Game, *owners: Target | None) -> list[Armed]:
    """The triggers on these that can still succeed. None stands for the scenario itself."""
    return [
        Armed(trigger, owner, _key(owner, index))
        for owner in owners
        for index, trigger in enumerate(written_on(game, owner))
        if _is_live(game, owner, index, trigger)
    ]


def answering(game: Game, action: Action) -> Armed | None:
    """The trigger that a deed sets off. Raises the refusal of one whose conditions are not met."""
    verbs, other = game.world.deed_verbs, action.other
    if other is None and not (action.verb in verbs or action.word in verbs or action.verb in BROADER):
        return None
    target = action.target
    tangible, spoken = type(target) in _TANGIBLE, action.text and action.verb == "talk" and game.world.has_passwords
    scripted = tangible and written_on(game, target)
    if tangible and other is None and not (spoken or scripted):
        return None
    pairs: list[tuple[Target | None, Target | None]] = []  # each owner, with the other thing in the deed
    if not tangible and (target is None or isinstance(target, (Detail, Room))):
        pairs += [(game.room, other), (None, other)] if game.room.on or game.world.scenario.on else []
    elif scripted:
        pairs.append((target, other))
    if other is not None:
        pairs += [(game.room, target), (None, target)] if isinstance(other, Detail) else [(other, target)]
    if spoken:
        pairs += [(each, None) for each in (*scope.scripted(game), game.room, None) if each is not target]

    excuses: dict[bool, Text] = {}  # one that had the right tool and words is the more to the point
    for owner, partner in pairs:
        for index, trigger in enumerate(written_on(game, owner)):
            if not (_is_the_deed(game, trigger, action, owner) and _is_live(game, owner, index, trigger)):
                continue
            said = not trigger.words or words.includes(action.text, trigger.words)
            equipped = said and _has_tool(game, trigger, action, partner)
            if equipped and would_hold(game, trigger.when, action.actor, owner):
                return Armed(trigger, owner, _key(owner, index))
            if trigger.otherwise:
                excuses.setdefault(equipped, trigger.otherwise)
    if excuse := excuses.get(True) or excuses.get(False):
        raise Refusal("authored", text=wording(game, excuse, vary=False))
    return None


def as_handing_over(game: Game, action: Action, answer: Armed) -> Action | None:
    """The giving or putting that a trigger is for, if it has answered "feed him" or "use the cheese on him"."""
    trigger, owner = answer.trigger, answer.owner
    verb = "give" if type(owner) is Actor else "put" if type(owner) is Thing else ""
    meant = action.verb == "give" == verb or action.verb == "use" and VERB_NAMES.intersection(trigger.do) == {verb}
    if not (meant and trigger.tool and verb in trigger.do):
        return None
    gift = (action.other if action.target is owner else action.target) or _tool_carried(game, trigger)
    return structs.replace(action, verb=verb, target=gift, other=owner) if isinstance(gift, Thing) else None


def check_step(game: Game, verb: str, target: Thing | Way) -> None:
    """A step that a deed implies is refused just as it would be if asked for."""
    if written_on(game, target):
        answering(game, Action(verb, target))


def lets_by(game: Game, going: Action) -> bool:
    """Fire an exit's `go` trigger for a party that flees or follows by it, and say whether it goes on."""
    try:
        room, each = game.state.room, answering(game, going)
    except Refusal as refusal:  # things have changed since it was checked
        game.events.append(refusal.event)
        return False
    if each is None or each.key == game.answered:
        return True
    return fire(game, each, going) and not each.trigger.instead and game.state.room == room and not game.state.ending


def _is_the_deed(game: Game, trigger: Trigger, action: Action, owner: Target | None) -> bool:
    aimed_at_it = owner is action.target or owner is None or isinstance(owner, Room)
    if trigger.words and action.verb == "talk" and action.text:
        # Asking someone about something is not an attempt at a password across the room.
        return aimed_at_it or action.target is None or words.includes(action.text, trigger.words)
    if trigger.at or not (aimed_at_it or (trigger.tool and owner is action.other)):
        return False
    if trigger.tool and (action.verb == "use" or not trigger.do) and action.other is not None:
        return True
    verbs, synonyms = trigger.do, game.world.scenario.verbs
    for verb in filter(synonyms.__contains__, trigger.do) if synonyms else ():
        verbs += synonyms[verb]
    return is_one_of(action, verbs)


def is_one_of(action: Action, verbs: Container[str | None]) -> bool:
    return action.verb in verbs or action.word in verbs or BROADER.get(action.verb) in verbs


def _has_tool(game: Game, trigger: Trigger, action: Action, partner: Target | None) -> bool:
    if not trigger.tool:
        return True
    if isinstance(partner, Thing):
        return any(gear.is_a(partner, id) for id in trigger.tool)
    paying = action.count and action.verb in ("give", "bribe")  # coins are not the gift that is wanted
    # What is handed over must be named, and a thing that is poured away is not having anything put in it.
    handing = not {"give", "show"}.isdisjoint((action.verb, action.word)) and action.word not in ("pay", "feed")
    parting = handing or action.verb == "pour" and "pour" not in trigger.do
    return partner is None and not (paying or parting) and _tool_carried(game, trigger) is not None


def is_password(game: Game, text: str) -> bool:
    """Whether saying this here would answer a riddle or a door."""
    triggers = armed(game, game.room, None, *scope.scripted(game))
    return any(words.includes(text, each.trigger.words) for each in triggers if each.trigger.words)


def at_hand(game: Game) -> tuple[Trigger, ...]:
    """All those of this place, the scenario and whatever is in scope, spent or not."""
    written = game.room.on + game.world.scenario.on
    for owner in scope.scripted(game):
        written += written_on(game, owner)
    return written


def verbs_of(game: Game, written: Iterable[Trigger]) -> set[str]:
    """The verbs that triggers answer to, with their synonyms."""
    verbs, synonyms = set(chain.from_iterable(map(attrgetter("do"), written))), game.world.scenario.verbs
    return verbs.union(*map(synonyms.__getitem__, verbs & synonyms.keys()))


def fire(game: Game, each: Armed, action: Action | None = None) -> bool:
    """Run a trigger whose conditions are met, and say whether it succeeded."""
    trigger = each.trigger
    if action and draws_dice(trigger.when):
        game.state.chance.die(2)  # it was judged without drawing, and must not come out the same way again
    actor, succeeded = tasks.doer(game, action), True
    if trigger.roll:
        check = parse_check(trigger.roll)
        if action:
            actor, succeeded = tasks.attempt(game, action, check, stakes=bool(trigger.failure))
        else:
            actor = rolls.best_suited(game, check)
            succeeded = rolls.passes(game, actor, check, stakes=bool(trigger.failure))
    if trigger.noisy:
        tasks.make_noise(game, action, actor)
    (game.state.fired if succeeded else game.misfired).add(each.key)
    game.emit("trigger", key=each.key, success=succeeded)
    outcome = trigger.success if succeeded else trigger.failure
    if action and not succeeded and not any(effect.say for effect in outcome):
        game.emit("deed", how="failed")
    owner = None if isinstance(each.owner, Room) else each.owner
    name = getattr(each.owner, "name", "") or game.room.name
    effects.apply(game, outcome, Cause(actor, object=owner, name=name))
    return succeeded


def at_moment(game: Game, moment: str, *owners: Target | None) -> None:
    """Fire the triggers for a moment: those on `owners` or, with none given, all that are near the party."""
    if not owners:
        if moment not in game.world.moments:
            return
        owners = (game.room, None) if game.room.on or game.world.scenario.on else ()
        if moment in game.world.timed_triggers:
            things = [thing for thing in game.things_in(game.state.room) if thing.on]
            actors = [actor for actor in creatures.here(game) + game.party if actor.stats.nature.on]
            owners = (*owners, *things, *game.scripted(), *actors)
    for owner in owners:
        if written := written_on(game, owner):
            for index, trigger in _by_moment(written).get(moment, ()):
                if _is_live(game, owner, index, trigger):
                    _fire_if_due(game, Armed(trigger, owner, _key(owner, index)))


@per_record
def _by_moment(written: tuple[Trigger, ...]) -> dict[str | None, list[tuple[int, Trigger]]]:
    found: dict[str | None, list[tuple[int, Trigger]]] = {}
    for index, trigger in enumerate(written):
        found.setdefault(trigger.at, []).append((index, trigger))
    return found


def _fire_if_due(game: Game, each: Armed) -> None:
    if game.party and not game.state.ending and holds(game, each.trigger.when, None, each.owner):
        fire(game, each)


@per_record
def _open_deeds(written: tuple[Trigger, ...]) -> list[tuple[int, Trigger]]:
    """Those that may be offered."""
    return [
        (index, each)
        for index, each in enumerate(written)
        if (each.do or each.tool) and not (each.at or each.words or draws_dice(each.when))
    ]


def _keyed_deeds(owner: Target | None, written: tuple[Trigger, ...]) -> list[tuple[str, Trigger]]:
    deeds = []
    for index, trigger in _open_deeds(written):
        # One of the scenario's with no conditions works anywhere, so is no more to the point here than elsewhere.
        if trigger.when or owner is not None:
            deeds.append((_key(owner, index), trigger))
    return deeds


@per_record
def _deeds_on(thing: Thing) -> list[tuple[str, Trigger]]:
    """A thing that is carried is asked about in every room."""
    return _keyed_deeds(thing, thing.on)


def offers(game: Game, owner: Target | None) -> list[Action]:
    """The authored deeds on something that would work now. Passwords are never offered."""
    offered = []
    deeds = _deeds_on(owner) if type(owner) is Thing else _keyed_deeds(owner, written_on(game, owner))
    for key, trigger in deeds:
        if trigger.repeat or key not in game.state.fired:
            tool = _tool_carried(game, trigger) if trigger.tool else None
            if (tool or not trigger.tool) and would_hold(game, trigger.when, None, owner):
                offered.append(_as_action(trigger, None if isinstance(owner, Room) else owner, tool))
    return offered


def _tool_carried(game: Game, trigger: Trigger) -> Thing | None:
    for id in trigger.tool:
        if tool := gear.find(game, id):
            return tool
    return None


def _as_action(trigger: Trigger, target: Target | None, tool: Thing | None) -> Action:
    word = trigger.do[0] if trigger.do else "use"
    verb = word if word in VERB_NAMES else "improvise"
    if tool and word in ("give", "show", "put", "use", "throw", "pour", "drop"):
        return Action(verb, tool, target, word=word)
    return Action(verb, target, tool, word=word, text=word if verb == "improvise" else "")
