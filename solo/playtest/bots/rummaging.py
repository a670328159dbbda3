"""What a bot does in one place before it moves on."""

from collections.abc import Iterable

from solo.gm import choices, creatures, describing, features, flames, routes, scope, step, topics, triggers
from solo.gm.scope import View
from solo.gm.verbs import giving, perceiving
from solo.model.actions import Action
from solo.model.state import Actor
from solo.model.things import Thing
from solo.playtest.bots import spellwork
from solo.playtest.bots.mind import DEED_TRIES, Mind, Plan
from solo.rules import gear, senses
from solo.rules.game import Game

MOST_ROUNDS = 12  # of looking again because the last look changed something
TORCHES_KEPT = 3


def work_over(mind: Mind) -> Plan:
    game = mind.game
    state = game.state
    if mind.style.searches or (mind.style.careful and describing.has_clue(game)):
        yield from _search(mind)
    here, changes = scope.view(game), game.changes
    idle = 0  # chores in a row that have turned up nothing new
    for chore in _ROTA:
        idle += 1
        if here.creatures or chore not in _SOCIAL:
            for action in chore(mind, here):
                idle = 1 if chore is _look else 0  # a look leaves nothing more to look at
                yield action
            if game.changes != changes:
                here, changes = scope.view(game), game.changes
        if idle == _CHORES_A_ROUND:
            break
    if not here.sight and is_pitch_dark(game):
        mind.unlit.add(state.room)
    mind.seen_at[state.room] = mind.stamp()
    mind.dungeon_of.setdefault(state.room, mind.dungeon if game.room.mode == "dark" else "")


def _search(mind: Mind) -> Plan:
    """For a trap that the description hints at, and then as often as its style searches any room."""
    game = mind.game
    state = game.state
    for _ in range(2 * mind.style.careful):
        if not (describing.has_clue(game) and mind.may_try(search := Action("search"), 2)):
            break
        yield spellwork.detector(mind, "traps") or search
    while state.searched.get(state.room, 0) < mind.style.searches and senses.party_sight(game) and game.mode == "dark":
        if not mind.may_try(search := Action("search"), mind.style.searches):
            break
        yield search


def is_pitch_dark(game: Game) -> bool:
    """Whether it is for want of a light that the party can see nothing."""
    return game.room.light == "dark" and not (
        game.room.obscured or game.room.water == "submerged" or senses.party_sight(game)
    )


def _look(mind: Mind, here: View) -> Iterable[Action]:
    if mind.style.curious:
        return mind.offers("examine")
    fresh = perceiving.unexamined(mind.game, here)
    return [Action("examine", target) for target in fresh] if fresh else ()


def _try_deeds(mind: Mind, here: View) -> Plan:
    game = mind.game
    for action in choices.authored(game, here):
        if mind.may_try(action, DEED_TRIES):
            yield action
            break  # it may have changed what else makes sense
    if mind.patience and mind.passwords:
        yield from _say_passwords(mind)


def is_waiting_in(mind: Mind, room: str) -> bool:
    """Whether something already looked at in a room could now be acted on.

    A player works this out from the prose. A bot cannot read, so it asks what would be offered there.
    """
    game = mind.game
    examined = game.state.examined
    for actor in creatures.at(game, room):
        if actor.life == "up" and actor.id in examined and _is_any_worth_trying(mind, _business_with(game, actor)):
            return True
    for thing in scope.visible_in(game, room) if game.things_in(room) else ():
        if thing.id in examined:
            if thing.key and features.is_locked(game, thing) and routes.has_keys(game, thing):
                return True
            if thing.on and _is_any_worth_trying(mind, triggers.offers(game, thing)):
                return True
    for way in scope.known_ways(game, room):
        if way.exit.on and way.id in examined and _is_any_worth_trying(mind, triggers.offers(game, way)):
            return True
    return False


def _is_any_worth_trying(mind: Mind, actions: list[Action]) -> bool:
    for action in actions:
        if mind.is_worth_trying(action):
            return True
    return False


def _business_with(game: Game, actor: Actor) -> list[Action]:
    nature = actor.stats.nature
    deeds = triggers.offers(game, actor) if nature.on else []
    if actor.attitude != "hostile" and "greeted" in actor.memory:
        for topic in topics.fresh_topics(game, actor) if nature.topics else ():
            deeds.append(Action("talk", actor, text=topic))
        if nature.accepts:
            deeds += giving.welcome_gifts(game, actor)
    return deeds


def _converse(mind: Mind, here: View) -> Plan:
    for talk in mind.offers("talk"):
        if mind.may_try(talk):
            yield talk
    for gift in mind.offers("give"):
        last_light = getattr(gift.target, "light", 0) and len(flames.spares(mind.game)) < TORCHES_KEPT
        if (mind.patience or not last_light) and mind.may_try(gift):
            yield gift


def _say_passwords(mind: Mind) -> Plan:
    game = mind.game
    for each in list(triggers.armed(game, game.room, None, *scope.in_scope(game))):
        for word in each.trigger.words:
            if word in mind.passwords and mind.may_try(action := Action("talk", text=word, word="say")):
                yield action
                break


def _deal_with(mind: Mind, here: View) -> Plan:
    """Get past a guard, win over whoever has more to tell, and fight whoever a goal names."""
    guard = creatures.guard(mind.game)
    if guard and not any(gear.is_treasure(thing) and not thing.fixed for thing in here.things):
        guard = None
    if mind.style.careful or not guard:
        for action in mind.offers("persuade"):
            target = action.target
            worth_it = target is guard or mind.patience or getattr(target, "attitude", "") != "wary"
            if worth_it and action.verb in ("persuade", "deceive", "recruit") and mind.may_try(action):
                yield action
                return
        if guard and mind.may_try(hide := Action("hide"), 2):
            yield hide
            return
    for actor in here.creatures:
        if actor.attitude in ("hostile", "wary") and (actor is guard or _must_fall(mind, actor)):
            if mind.may_try(attack := Action("attack", actor), 2):
                yield attack
                return


def _must_fall(mind: Mind, actor: Actor) -> bool:
    """Whether a goal names a creature or, once all else has failed, needs something that it holds."""
    wanted = {test.words[0]: test.words[1] for test in mind.wishes() if test.op == "is"}
    if wanted.get(actor.source) in ("dead", "defeated", "gone"):
        return True
    if mind.patience < 2:
        return False
    needed = {test.words[0] for test in mind.wishes() if test.op == "carrying"} | mind.game.world.keys
    return any(thing.id in needed for thing in scope.things_held_by(mind.game, actor))


def _loot(mind: Mind, here: View) -> Plan:
    game = mind.game
    for thing in here.things:
        if thing.container and not features.is_open(game, thing):
            yield from get_into(mind, thing)
        elif not thing.fixed and _is_wanted(mind, thing) and not (gear.is_treasure(thing) and creatures.guard(game)):
            if not (bearer := gear.with_room(game, thing)) and _is_vital(mind, thing):
                yield from make_room(mind, thing)
                bearer = gear.with_room(game, thing)
            if bearer and mind.may_try(take := Action("take", thing), 3):
                yield take
                if not thing.kind and not thing.value:
                    mind.finds += 1
                if gear.slot_of(thing):
                    yield from (action for action in mind.offers("equip") if mind.may_try(action))
    if (senses.party_sight(game) if here.things else here.sight) != senses.CLEAR:
        yield from (action for action in mind.offers("light") if mind.may_try(action, 20))


_CHORES = (_look, _converse, _try_deeds, _deal_with, _loot)
_SOCIAL = {_converse, _deal_with}
_CHORES_A_ROUND = len(_CHORES)
_ROTA = _CHORES * MOST_ROUNDS


def _is_wanted(mind: Mind, thing: Thing) -> bool:
    if thing.id in mind.discarded or (thing.container and not thing.value and not _is_vital(mind, thing)):
        return False
    return (
        not thing.kind
        or bool(thing.value or thing.power or thing.light or thing.on)
        or _is_vital(mind, thing)
        or gear.first_to_gain(mind.game, thing) is not None
        or not set(thing.tags) <= {"common"}
    )


def _is_vital(mind: Mind, thing: Thing) -> bool:
    if thing.id in mind.game.world.keys or not (thing.kind or thing.value):
        return True
    return any(gear.is_a(thing, test.words[0]) for test in mind.wishes())


def make_room(mind: Mind, thing: Thing | None = None) -> Plan:
    """Put down what matters least, until there is room for a thing or, with none, until everyone can move."""
    game = mind.game
    for _ in range(20):
        if gear.with_room(game, thing) if thing else not any(map(gear.is_full, game.party)):
            return
        bearers = game.party if thing else filter(gear.is_full, game.party)
        spare = [
            each
            for member in bearers
            for each in game.contents(member)
            if each.slots and each.id not in member.equipped and each.id not in game.state.burning and not each.light
        ]
        if not (spare := [each for each in spare if not _is_vital(mind, each)] or ([] if thing else spare)):
            return
        least = min(spare, key=lambda each: (10 * each.value + each.price) / (each.slots or 1))
        mind.discarded.add(least.id)
        yield Action("drop", least)


def get_into(mind: Mind, closure: features.Closure) -> Plan:
    """One attempt on a shut door or container: the quiet way for a careful bot, and the loud way otherwise."""
    game = mind.game
    if not features.is_stuck(game, closure) and (
        not features.is_locked(game, closure) or routes.has_keys(game, closure)
    ):
        if isinstance(closure, Thing) and mind.may_try(action := Action("open", closure), 2):
            yield action
        return
    careful = mind.style.careful
    for verb in ("pick", "cast", "break") if careful else ("break", "pick", "cast"):
        attempt = spellwork.opener(mind, closure) if verb == "cast" else Action(verb, closure)
        times = 1 if verb == "cast" or (verb == "break" and careful and not mind.patience) else 3
        if attempt and step.is_possible(game, attempt) and mind.may_try(attempt, times):
            yield attempt
            return
