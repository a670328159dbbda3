"""Deeds that are done to gear, containers, doors and traps."""

from msgspec.structs import replace

from solo.gm import features, scope, triggers
from solo.gm import words as gist
from solo.gm.answers.unknowns import prying
from solo.gm.deeds import listed
from solo.gm.verbs import carrying
from solo.gm.when import wording
from solo.language.lexicon import word_class
from solo.language.recasting.registry import PEERING, Said, improvised, rule
from solo.language.retelling import as_deed
from solo.language.words import name_words
from solo.model.actions import Action
from solo.model.state import Actor
from solo.model.things import Thing, Trap
from solo.model.ways import Way
from solo.rules import gear


@rule("drop")
def _dropped_down_a_hole(action: Action, said: Said) -> Action | None:
    downward = action.other and gist.includes(said.declaration.rest, ["down"]) and said.link in ("", "down")
    if downward and not triggers.answering(said.game, action):
        return replace(action, verb="throw", text=as_deed(said.declaration))
    return None


@rule("search")
def _looked_into(action: Action, said: Said) -> Action | None:
    game, thing = said.game, action.target
    if not (isinstance(thing, Thing) and action.text.lower().startswith("in")):
        return None
    if features.is_locked(game, thing):
        return replace(action, verb="examine")
    if action.word in PEERING and thing.container and not triggers.answering(game, action):
        verb = "examine" if features.is_open(game, thing) else "open"
        return replace(action, verb=verb, word=verb)
    return None


@rule("search")
def _leafed_through(action: Action, said: Said) -> Action | None:
    written = isinstance(action.target, Thing) and action.target.writing and not action.target.container
    leafing = action.text.lower().startswith("through ") and not triggers.answering(said.game, action)
    return replace(action, verb="read", word="read") if written and leafing else None


@rule("'check'", "'inspect'", "'examine'")
def _checked_for_what_shows(action: Action, said: Said) -> Action | None:
    """ "Check the ram for rust" takes no search, if a look at it tells of rust."""
    thing, sought = action.target, action.text.partition(" for ")[2]
    if action.verb != "search" or not isinstance(thing, Thing) or triggers.answering(said.game, action):
        return None
    mark = gist.mentions(sought, listed("blemishes")) and not prying(sought)
    shows = mark and gist.mentions(wording(said.game, thing.text, vary=False), sought)
    return replace(action, verb="examine", word="examine") if shows else None


@rule("take")
def _let_out(action: Action, said: Said) -> Action | None:
    """In "get the boy out of the cage", a writer has made the boy and the cage one thing."""
    cage = said.resolver.known(said.second.names[0]) if said.second and said.link == "out of" else None
    if not isinstance(cage, Thing) or triggers.answering(said.game, action):
        return None
    opening = replace(action, verb="open", word="open", target=cage)
    stuck = isinstance(action.target, Actor) or cage is action.target and said.resolver.refusal(action) == "fixed"
    return opening if stuck and not said.resolver.refusal(opening) else None


@rule("take")
def _stolen(action: Action, said: Said) -> Action | None:
    """A writer who has put triggers on the thing, or who answers stealing here, has said how it may be had."""
    game, thing = said.game, action.target
    if not (isinstance(thing, Thing) and action.word in word_class("thieving")) or thing.on or thing.fixed:
        return None
    if not (mark := carrying.keeper(game, thing)) or game.state.fight:
        return None
    written = (each for owner in (mark, game.room, None) for each in triggers.written_on(game, owner))
    scripted = (verb for each in written for verb in each.do)
    return replace(action, verb="theft") if word_class("thieving").isdisjoint(scripted) else None


@rule("open")
def _got_open(action: Action, said: Said) -> Action | None:
    """To be told to get it open is to be told to do what that takes."""
    told = action.actor and name_words(said.declaration.deed)[:1] in (("get",), ("gets",))
    if not told or said.resolver.refusal(action) != "locked":
        return None
    picking = replace(action, verb="pick", word="pick")
    return None if said.resolver.refusal(picking) else picking


@rule("'break out'")
def _broken_out(action: Action, _: Said) -> Action | None:
    """One breaks out a rope, but a seam of rock is really broken."""
    return replace(action, verb="break", word="break") if getattr(action.target, "fixed", False) else None


@rule("'put shoulder'")
def _shouldered(action: Action, said: Said) -> Action | None:
    """A door is forced so, and anything else is pushed."""
    game, thing, pushing = said.game, action.target, replace(action, verb="push", word="push")
    pushed = isinstance(thing, Thing) and not features.can_close(thing) or triggers.answering(game, pushing)
    return pushing if pushed and not triggers.answering(game, action) else None


@rule("'pick'")
def _lock_picked(action: Action, said: Said) -> Action | None:
    locked = isinstance(action.target, Thing | Way) and features.is_locked(said.game, action.target)
    return replace(action, verb="pick") if locked else None


@rule("unlock")
def _key_lying_here(action: Action, said: Said) -> Action | None:
    """Nobody picks a lock with its key in plain view."""
    game, closure = said.game, action.target
    if action.other or not isinstance(closure, Thing | Way) or not features.is_locked(game, closure):
        return None
    lacking = [key for key in features.keys_for(closure) if not gear.find(game, key)]
    keys = (each for each in scope.things_here(game) if len(lacking) == 1 and gear.is_a(each, lacking[0]))
    return next((replace(action, other=key) for key in keys if not said.resolver.refusal(Action("take", key))), None)


@rule("push", "open")
def _pushed_through(action: Action, said: Said) -> Action | None:
    if not isinstance(way := action.target, Way):
        return None
    through = said.declaration.rest.lower().startswith("through ") or action.word == "try" and not way.door
    return replace(action, verb="go", word="go") if through else None


@rule("'down'")
def _gone_down(action: Action, _: Said) -> Action | None:
    return replace(action, verb="go") if isinstance(action.target, Way) else None  # "down the chute!" is no toast


@rule("equip")
def _swapped_for_another(action: Action, said: Said) -> Action | None:
    return (
        replace(action, target=action.other, other=None)
        if said.link == "for" and isinstance(action.other, Thing)
        else None
    )


@rule("put", "close", "fill", "tie", "'jam'", "'wedge'")
def _trap_jammed(action: Action, _: Said) -> Action | None:
    return replace(action, verb="disarm") if isinstance(action.target, Trap) else None


@rule("'knock'")
def _knock_at_the_only_door(action: Action, said: Said) -> Action | None:
    doors = [way for way in scope.ways_here(said.game) if way.door and not features.is_open(said.game, way)]
    bare = action.verb == "improvise" and not (said.declaration.phrases or triggers.answering(said.game, action))
    return replace(action, target=doors[0]) if bare and len(doors) == 1 else None


@rule("tie")
def _knot_tied(action: Action, said: Said) -> Action | None:
    return improvised(action, said) if said.second and not said.resolver.is_sensible(action) else None


@rule("improvise")
def _gear_as_a_prop(action: Action, said: Said) -> Action | None:
    """What the party carries is the means of a deed, unless a writer has made it the object of one."""
    thing = action.target
    prop = isinstance(thing, Thing) and said.resolver.is_carried(thing) and not (thing.on or action.other)
    return replace(action, target=None, other=thing) if prop else None
