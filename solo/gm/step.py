"""The GM's two jobs: to begin a game, and to resolve one action."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import msgpack, structs

from solo.dice.stream import Stream, stream
from solo.gm import (
    arrival,
    casualties,
    conjured,
    creatures,
    effects,
    features,
    flames,
    goals,
    pool,
    scope,
    tasks,
    traps,
    triggers,
    wanderers,
)
from solo.gm.combat import fight
from solo.gm.verb import VERBS, Verb
from solo.model.actions import Action
from solo.model.beings import Character
from solo.model.effects import Trigger
from solo.model.events import Absent, Event, Player, Refusal
from solo.model.state import Actor, State
from solo.model.terms import ROUND
from solo.model.things import Thing
from solo.model.ways import Way
from solo.rules import gear, harm, party, stats
from solo.rules.game import Game
from solo.rules.world import PARTY, World

STREAMS = ("rolls", "rerolls", "tension", "chance", "prose")
MOST_HANDOVERS = 5
_UPHEAVALS = range(200)  # in one deed; only a scenario whose triggers feed one another uses them up
_basis = attrgetter("ally", "source", "kind", "made", "sheet", "lone", "conditions", "equipped")

Plan = tuple[Verb, Action, triggers.Armed | None]


def begin(
    world: World, seed: int | str, player: Player, chosen: Sequence[Character] = (), narrated: bool = True
) -> Game:
    """A new game in a world that has already been aged, with the opening in its events."""
    sheets = party.founders(world, str(seed), chosen)
    if world.shared.outset[0] != sheets:
        world.shared.outset = sheets, msgpack.encode(_outset(world, sheets))
    flags = {name: int(value) for name, value in world.scenario.flags.items()}
    streams = {name: stream(seed, name) for name in STREAMS}
    state = structs.replace(thaw(world.shared.outset[1]), seed=str(seed), room=world.start, flags=flags, **streams)
    game = restore(world, state, player, narrated)
    for thing in game.things_in(PARTY):
        gear.receive(game, thing)
    game.emit("began", title=world.scenario.title)
    effects.say(game, world.scenario.intro)
    game.emit("party_set_out", who=list(game.party))
    goals.at_start(game)
    for goal in world.scenario.goals.values():
        if goal.text and not goal.secret:
            game.emit("quest", text=goal.text)
    if not state.visited:
        arrival.enter(game, world.start)
    settle(game)
    return game


def _outset(world: World, sheets: Sequence[Character]) -> State:
    """The state with the party enlisted and equipped, which takes no dice."""
    state = State(seed="", room=world.start, **{name: Stream(0) for name in STREAMS})  # type: ignore[arg-type]
    game = Game(world, state, Absent(), narrated=False)
    for sheet in sheets:
        party.enlist(game, sheet)
    if len(game.party) == 1:
        game.hero.lone = True
        stats.refresh(game, game.hero)
        game.hero.hp = game.hero.stats.max_hp
    return state


def thaw(packed: bytes) -> State:
    return msgpack.decode(packed, type=State)


def restore(world: World, state: State, player: Player, narrated: bool = True, like: Game | None = None) -> Game:
    """A game from a snapshot of its state. What still holds of the game `like` is not worked out again."""
    game = Game(world, state, player, narrated)
    twins, same_gear = {}, False
    if like and like.world is world:
        twins, game.scene, game.changes = like.state.actors, like.scene, like.changes + 1
        same_gear = game.learn_from(like)
        like.scene = None  # which holds that game in turn; now it is freed without the garbage collector
    for id, actor in state.actors.items():
        twin = twins.get(id)
        if twin and _basis(twin) == _basis(actor) and (same_gear or not actor.ally):
            actor.stats, actor.load = twin.stats, twin.load
        else:
            stats.refresh(game, actor)
    return game


def plan(game: Game, action: Action, handovers: int = 0) -> Plan:
    """The rule and the trigger that would answer an action. Raises a Refusal if none would. Changes nothing."""
    verb, ending = VERBS[game.mode].get(action.verb), game.state.ending
    if ending and not (verb and verb.passive):
        raise Refusal("game_over")
    if action.actor:
        _check_actor(game, action.actor, verb)
    if not ending and (trigger := triggers.answering(game, action)):
        if handing := triggers.as_handing_over(game, action, trigger):
            verb, action = VERBS[game.mode][handing.verb], handing
        return _beside_trigger(game, verb or VERBS[game.mode]["improvise"], action, trigger), action, trigger
    if verb is None:
        raise Refusal(f"not_in_{game.mode}", verb=action.word or action.verb)
    if other := verb.instead(game, action):
        if handovers + 1 == MOST_HANDOVERS:
            raise Refusal("cannot", verb=other.word or other.verb, target=other.target)
        return plan(game, other, handovers + 1)
    if verb.takes or verb.needs_target:
        _check_target(verb, action)
    if (performer := verb.check(game, action)) and performer is not action.actor:
        _check_actor(game, performer, verb)
        action = structs.replace(action, actor=performer)
    return verb, action, None


def _beside_trigger(game: Game, verb: Verb, action: Action, trigger: triggers.Armed) -> Verb:
    """A trigger answers whatever its verb would say, but for a few refusals."""
    if verb.carries_on and not trigger.trigger.instead and verb.instead(game, action) is None:
        try:
            _check_target(verb, action)
            verb.check(game, action)
        except Refusal as refusal:
            how = refusal.event["how"]
            if how in _STOP_TRIGGERS_TOO or (how in _LOCKED and _waits_for_the_lock(game, action, trigger.trigger)):
                raise
        if first := verb.implied(game, action):
            triggers.answering(game, first)  # for its refusal
    return verb


_STOP_TRIGGERS_TOO = ("guarded", "held_by", "not_carried", "overloaded")
_LOCKED = ("locked", "sealed", "seized")


def _waits_for_the_lock(game: Game, action: Action, trigger: Trigger) -> bool:
    """Whether a trigger only tells what opening brings, and is not itself the way past the lock."""
    closure = action.target
    if action.verb != "open" or not isinstance(closure, (Thing, Way)) or trigger.roll or trigger.tool or trigger.words:
        return False
    has_own_means = features.keys_for(closure) or features.lock_difficulty(game, closure)
    return bool(has_own_means) and not any(effect.open or effect.unlock for effect in trigger.success)


def is_possible(game: Game, action: Action) -> bool:
    try:
        plan(game, action)
    except Refusal:
        return False
    return True


def _check_actor(game: Game, actor: Actor, verb: Verb | None) -> None:
    if not actor.ally:
        raise Refusal("not_yours", who=actor)
    if verb and not verb.passive:
        if actor.life != "up" or actor.stats.perks.helpless:
            raise Refusal("cannot_act", who=actor)
        if game.state.fight and actor.id in game.state.fight.early:
            raise Refusal("has_acted", who=actor)


def _check_target(verb: Verb, action: Action) -> None:
    if action.target is None:
        if verb.needs_target:
            raise Refusal("needs_target", verb=action.word or action.verb)
    elif verb.takes and not isinstance(action.target, verb.takes):
        raise Refusal("cannot", verb=action.word or action.verb, target=action.target)


def step(game: Game, action: Action, planned: Plan | None = None, leading: bool = False) -> None:
    """Resolve an action and all that follows from it. `game.failed` then says whether a chain should stop.

    `planned` is its `plan`, for a caller who has just made that. A quick deed that is `leading` up to another, as in
    "we draw our swords and hide", is part of the same answer to Danger.
    """
    verb, action, trigger = planned or plan(game, action)
    state = game.state
    game.answered = trigger.key if trigger else ""
    game.changes += trigger is not None or not verb.only_looks or game.world.minds_looks
    game.failed = game.tasked = game.declined = False
    game.effects_done, game.roller = 0, None
    if verb.passive and not trigger:
        verb.resolve(game, action)
        if not state.ending and (game.noisy or (action.verb == "examine" and game.world.minds_looks)):
            settle(game)  # a goal may be waiting on the look, and a twist may have been overheard
        return

    danger, room = state.danger, state.room
    straightway = not verb.has_preliminaries and game.room.water != "submerged"
    if danger and not _is_in_time(verb, action, trigger):
        game.emit("dithered")
        game.failed = True
    elif not (agreed := action if straightway else _begun(game, verb, action, trigger)):
        return
    elif state.fight and not verb.passive:
        _take_turn(game, verb, agreed, trigger)
    else:
        _resolve(game, verb, agreed, trigger)
    if danger and state.danger is danger and not (verb.passive or game.declined or action.verb == "invoke"):
        if not leading or trigger or game.failed or verb.costs_action(game, action):
            wanderers.arrive(game)
    if game.tasked:
        state.free_step = True
        if verb.springs_traps and state.room == room and not state.ending:
            traps.disturb(game, game.roller or tasks.doer(game, action))
    settle(game)


def _is_in_time(verb: Verb, action: Action, trigger: triggers.Armed | None) -> bool:
    """Whether a deed can be done before Danger arrives."""
    brief = verb.brief and not (trigger and trigger.trigger.roll)
    return verb.answers_danger or brief or verb.passive or action.manner == "quickly" or action.verb in ("cast", "use")


def _resolve(game: Game, verb: Verb, action: Action, trigger: triggers.Armed | None) -> None:
    target = action.target
    if type(target) is Thing and target.illusion and not verb.passive:
        arrival.dispel(game, target)
        return
    if trigger is None:
        verb.resolve(game, action)
        return
    if isinstance(target, (Thing, Way)) and not verb.passive:
        traps.disturb(game, tasks.doer(game, action), target.id)
    room, carries_on = game.state.room, verb.carries_on and not trigger.trigger.instead
    if carries_on and (first := verb.implied(game, action)) and in_passing(game, first):
        if verb.implied(game, action) or game.state.room != room or game.state.ending:
            game.failed = True
            return
    if carries_on and verb.passive:
        verb.resolve(game, action)
    began = len(game.events)
    if not triggers.fire(game, trigger, action) or (carries_on and verb.passive):
        return
    answered = len(game.events)
    if carries_on and game.state.room == room and not game.state.ending and _still_applies(game, verb, action):
        verb.resolve(game, action)
        if game.state.room == room:
            _tell_deed_first(game.events, began, answered)
    if len(game.events) == answered and game.events[-1]["type"] == "trigger":
        game.emit("deed", how="worked")


def in_passing(game: Game, action: Action) -> bool:
    """Whether a writer answers a step that another deed implies. If so, it has now been tried as a deed of its own."""
    if not triggers.written_on(game, action.target):
        return False
    try:
        trigger = triggers.answering(game, action)
    except Refusal as refusal:
        game.events.append(refusal.event)
        game.failed = True
        return True
    if trigger is None or trigger.key == game.answered:
        return False
    _resolve(game, VERBS[game.mode][action.verb], action, trigger)
    return True


def _tell_deed_first(events: list[Event], began: int, answered: int) -> None:
    """The taking of an idol reads best before what that sets off. Rolls stay in the order that they were made."""
    answer, deed = events[began:answered], events[answered:]
    if not any(event["type"] == "roll" for event in answer + deed):
        events[began:] = deed + answer


def _still_applies(game: Game, verb: Verb, action: Action) -> bool:
    """A trigger may have done the deed itself, or made it impossible."""
    for each in (action.target, action.other):
        if isinstance(each, (Thing, Actor)) and not scope.is_at_hand(game, each):
            return False
    if verb.instead(game, action) is not None:
        return False
    try:
        _check_target(verb, action)
        verb.check(game, action)
    except Refusal:
        return False
    return True


def _begun(game: Game, verb: Verb, action: Action, trigger: triggers.Armed | None) -> Action | None:
    """The deed, once its terms are agreed and any fight that it provokes is on. None if it is not to be done."""
    if not (agreed := action if trigger else verb.as_agreed(game, action)):
        return None
    if game.room.water == "submerged" and not _holds_breath(game, agreed):
        return None
    victim = None if trigger else verb.provokes(game, agreed)
    return agreed if victim is None or _picks_fight(game, victim, agreed) else None


def _holds_breath(game: Game, action: Action) -> bool:
    """Under water, anything but leaving uses a round of breath. Nobody drowns without having chosen the risk."""
    if action.verb in ("go", "swim", "flee"):
        return True
    short = [each for each in game.party if (limit := harm.breath_limit(each)) and each.breath + ROUND > limit]
    if short and not game.confirm("warning", how="drown", who=short):
        return False
    for member in () if game.state.fight else game.party:  # a fight counts its own rounds
        harm.hold_breath(game, member, ROUND)
    return True


def _picks_fight(game: Game, victim: Actor, action: Action) -> bool:
    """Start the fight that a deed provokes. False if the deed is not to be done after all."""
    state = game.state
    if victim.attitude in ("neutral", "friendly") and not game.confirm("warning", how="attack", who=victim):
        return False
    unaware = state.sneaking
    if state.danger:
        unaware = arrival.creep(game, wanderers.arrive(game, announce=False), "lie in wait")
    creatures.set_attitude(game, creatures.band(game, victim), "hostile")
    if victim.faction:
        creatures.sway(game, victim.faction, "hostile")
    if not state.fight:
        fight.begin(game, "foes" if unaware else "", opener=tasks.doer(game, action), distance=10)
    if fight.reckon(game) and victim.place == state.room:
        return True
    settle(game)  # it has lost heart before the blow could fall
    return False


def _take_turn(game: Game, verb: Verb, action: Action, trigger: triggers.Armed | None) -> None:
    """A companion who is given an order carries it out now, in place of their next turn."""
    turn, actor = game.state.fight, action.actor
    assert turn
    costs = trigger is not None or verb.costs_action(game, action)
    if actor is None or actor.id == turn.acting:
        _resolve(game, verb, action, trigger)
        turn.actions -= costs and not game.declined
        return
    paused = turn.acting, turn.moved, turn.actions
    turn.acting, turn.moved = actor.id, 0
    before = {*actor.conditions}
    if not costs or fight.start_turn(game, actor):
        turn.actions = 0
        _resolve(game, verb, action, trigger)
        fight.use_actions(game, turn, actor)  # any that the deed itself has granted
    for id in () if costs or actor.id in turn.early else actor.conditions.keys() - before:
        actor.conditions[id].ahead = True
    if (costs and not game.declined) or (turn.moved and action.verb != "cast"):  # a quick power's step is its own
        turn.early.append(actor.id)
    turn.acting, turn.moved, turn.actions = paused


def settle(game: Game) -> None:
    """Follow everything through, until it is the player's turn again."""
    state = game.state
    watched: set[str] = set()
    for _ in _UPHEAVALS:
        if game.fallen and not state.fight:
            casualties.settle(game)
        goals.watch(game, watched)
        if state.ending:
            break
        if state.fight:
            fight.carry_on(game)
            if state.fight:
                goals.watch(game, watched)
                break
            continue
        for member in game.party:
            if member.life != "up" or member.summoned or member.conditions and casualties.is_beset(member):
                conjured.dismiss_summoned(game)
                casualties.tend(game)
                break
        if state.gifts:
            conjured.recall_gifts(game)
        if game.owed_moves or game.noisy:
            pool.settle(game)
        elif game.fallen:
            continue
        elif not (state.danger or state.sneaking) and creatures.watchful(game, "hostile"):
            fight.begin(game)
        else:
            flames.keep_alight(game)
            break
    if state.fight and game.noisy:
        state.fight.noisy = True
    game.owed_moves, game.noisy = 0, False
