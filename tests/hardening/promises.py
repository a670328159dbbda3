"""What must hold after any line at all, checked from outside the engine."""

import re
from collections import Counter

from msgspec import json, structs, to_builtins

from solo.cli.completion import completions
from solo.cli.status_bar import status_items
from solo.gm import step
from solo.gm.goals import Watchlist
from solo.gm.pool import FULL
from solo.language.naming import key
from solo.language.scene import Scene
from solo.model.events import Absent
from solo.model.places import Exit, Room
from solo.model.state import State
from solo.model.terms import MOVE
from solo.model.things import Thing
from solo.play.turns import as_json
from solo.rules.senses import light_here
from solo.rules.world import NOWHERE

SECRET = "quorble"
BAIT = "vexillum"  # the other word in every secret's name: typing it must not draw the secret out
_STATE = json.Decoder(State)
_PYTHON = re.compile(r"\w\(\w+=|\['|<\w+ object|[a-z,] None\b")
_COSTS = ("seconds", "moves", "pool", "rolls", "rerolls", "tension", "chance", "copper", "where", "room")


class Broken(AssertionError):
    """Its first argument names the promise."""


def expect(held, promise, *details):
    if not held:
        raise Broken(promise, *details)


def with_secrets(scenario):
    """Every room gains GM's notes, a hidden thing and a secret way, none of which any search can find."""
    name, vault = f"{BAIT} {SECRET}", f"{SECRET}-vault"
    way = Exit(to=vault, door=f"{name} hatch", secret=True, one_way=True, protected=True)
    rooms = {
        id: structs.replace(room, notes=name, exits=room.exits | {SECRET: way}) for id, room in scenario.rooms.items()
    }
    rooms[vault] = Room(id=vault, name=name, text=name, protected=True)
    things = {
        f"{SECRET}-{id}": Thing(id=f"{SECRET}-{id}", place=id, name=name, text=name, hidden=True, protected=True)
        for id in scenario.rooms
    }
    return structs.replace(scenario, rooms=rooms, things=scenario.things | things)


def submit(session, line):
    """Play a line, and check every promise."""
    history, question, offered = session.history[:], session.question, line in session.choices()
    turn = session.submit(line)
    state = session.state_at(-1)
    if offered:
        expect(
            turn.status in ("done", "asks") or question and question.kind != "open",
            "an offered choice is accepted",
            turn.text,
        )
    expect(state.ending or session.choices(), "there is always a choice")
    if undone := sum(event["type"] == "took_back" for event in turn.events):
        expect(comparable(state) == comparable(_STATE.decode(history[-1 - undone][1])), "undo restores exactly")
    elif turn.status in ("refused", "unclear") and not question and not _rerolls(turn):
        before = _STATE.decode(history[-1][1])
        paid = [name for name in _COSTS if getattr(before, name) != getattr(state, name)]
        expect(not paid, "a mistake costs nothing", paid, turn.text)
    if not session.question:  # a deed stopped at a question is only half done
        expect(comparable(state) == comparable(session.game.state), "what is kept gives back the state")
        _things_are_in_one_place(session.game)
        _snapshot_is_the_game(session.game, state)
        if len(session.history) > 1 and session.history[-1][0].number > history[-1][0].number:
            _clock_and_pool_agree(session.game, session.state_at(-2))
    _nothing_leaks(session, turn)
    expect(not _PYTHON.search(turn.text) or _PYTHON.search(line), "no record is printed raw", turn.text[:300])
    return turn


def _rerolls(turn):
    return any(event["type"] == "inspiration_spent" for event in turn.events)


def comparable(state):
    """A default is left out of a snapshot only if it is the very same object, so the state is read back first."""
    return to_builtins(_STATE.decode(json.encode(state)), order="sorted")


def _things_are_in_one_place(game):
    state, world = game.state, game.world
    holders = {*state.inside, *world.things_in} - {"party"}
    listed = Counter(id for holder in holders for id in game.ids_in(holder))
    expect(max(listed.values(), default=0) < 2, "no thing is duplicated", listed.most_common(1))
    for id, holder in state.where.items():
        expect(id in game.ids_in(holder) if holder != NOWHERE else id not in listed, "no thing is lost", id, holder)
        chain = [id]
        while holder in listed and holder not in world.places:
            expect(holder not in chain, "no thing is inside itself", chain)
            chain.append(holder)
            holder = game.holder_of(holder)
        exists = holder in world.places or holder in state.actors or holder in world.scenario.creatures
        unborn = holder.partition("#")[0] in world.scenario.things and holder not in state.where
        expect(
            exists or unborn or holder == NOWHERE or holder.startswith("#stored:"),
            "no thing is held by what has gone",
            id,
            holder,
        )
    for member in game.party:
        expect(set(member.equipped) <= set(game.ids_in(member.id)), "what is equipped is carried", member.equipped)
        expect(0 <= member.hp <= member.stats.max_hp, "hit points are in range", member.name, member.hp)
    expect(state.copper >= 0, "the purse is never overdrawn")


def _snapshot_is_the_game(game, state):
    """What the engine keeps to hand must be what it would work out afresh from a save."""
    fresh = step.restore(game.world, state, Absent())
    for id, mine in game.state.actors.items():
        theirs = state.actors[id]
        expect(abs(mine.load - theirs.load) < 0.01, "a snapshot gives the same load", mine.name, mine.load, theirs.load)
        expect(mine.stats.perks == theirs.stats.perks, "a snapshot gives the same perks", mine.name)
    expect(game.carried() == fresh.carried() and game.room == fresh.room, "a snapshot gives the same things and room")
    expect(
        state.ending or [foe.id for foe in game.foes] == [foe.id for foe in fresh.foes],
        "a snapshot gives the same foes",
    )
    expect(_view(game) == _view(fresh), "a snapshot gives the same view", _view(game), _view(fresh))
    if game.watchlist and game.party:
        due = game.watchlist.may_be_due(game)
        expect(due == Watchlist(fresh).may_be_due(fresh), "no goal oversleeps", due)


def _view(game):
    scene = Scene.of(game)
    named = [(key(target), label) for target, label in scene.labelled + scene.rooms + scene.powers]
    return named, scene.verbs, light_here(game), [game.outermost(id) for id in sorted(game.state.where)]


def _clock_and_pool_agree(game, before):
    state = game.state
    moves, seconds = state.moves - before.moves, state.seconds - before.seconds
    expect(0 <= state.pool < FULL and moves >= 0, "the pool is in range", state.pool)
    expect(seconds >= 0, "the clock never runs back", seconds)
    if before.room in game.world.scenario.rooms and game.mode == "dark" and not state.ending:
        expect(seconds + before.fight_seconds >= moves * MOVE, "a move takes ten minutes", moves, seconds)
        recuperated = any(
            visits > before.visited.get(place, 0) and game.world.places[place].mode != "dark"
            for place, visits in state.visited.items()
        )
        if game.world.scenario.pool and not recuperated:
            expect(state.pool == (before.pool + moves) % FULL, "a move adds a die", moves, before.pool, state.pool)


def _nothing_leaks(session, turn):
    game = session.game
    shown = [as_json(turn, game, session.choices()), status_items(game)]
    shown += [list(completions(session, typed)) for typed in (f"take {BAIT[:3]}", "go ")]
    text = repr(shown).lower()
    if SECRET in text and not any(SECRET in id and found for id, found in game.state.found.items()):
        at = text.index(SECRET)
        raise Broken("nothing hidden leaks", text[max(at - 150, 0) : at + 50])
