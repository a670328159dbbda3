"""What a bot does in one place before it moves on."""

from solo.gm import choices, creatures, describing, features, routes, scope, step, triggers
from solo.gm.verbs import perceiving, talking
from solo.model.actions import Action
from solo.model.state import Actor
from solo.model.things import Thing
from solo.model.ways import Way
from solo.playtest.bots.mind import DEED_TRIES, Mind, Plan
from solo.rules import gear, senses

MOST_ROUNDS = 12  # of looking again because the last look changed something


def work_over(mind: Mind) -> Plan:
    game = mind.game
    state = game.state
    if mind.style.careful:
        for _ in range(2):
            if describing.has_clue(game) and mind.may_try(search := Action("search"), 2):
                yield search
    while state.searched.get(state.room, 0) < mind.style.searches and senses.party_sight(game) and game.mode == "dark":
        if not mind.may_try(search := Action("search"), mind.style.searches):
            break
        yield search
    for _ in range(MOST_ROUNDS):
        acted = False
        for action in _things_to_do(mind):
            acted = True
            yield action
        if not acted:
            break
    mind.seen_at[state.room] = mind.stamp()
    mind.dungeon_of.setdefault(state.room, mind.dungeon if game.room.mode == "dark" else "")


def _things_to_do(mind: Mind) -> Plan:
    game = mind.game
    others = scope.creatures_here(game)
    if mind.style.curious:
        yield from mind.offers("examine")
    else:
        for target in perceiving.unexamined(game):
            yield Action("examine", target)
    if others:
        yield from _converse(mind)
    for action in choices.authored(game):
        if mind.may_try(action, DEED_TRIES):
            yield action
            break  # it may have changed what else makes sense
    if mind.patience and mind.passwords:
        yield from _say_passwords(mind)
    if others:
        yield from _deal_with(mind, others)
    if game.ids_in(game.state.room):
        yield from _loot(mind)
    if senses.party_sight(game) != senses.CLEAR:
        yield from (action for action in mind.offers("light") if mind.may_try(action, 20))


def is_waiting_in(mind: Mind, room: str) -> bool:
    """Whether something already looked at in a room could now be acted on.

    A player works this out from the prose. A bot cannot read, so it asks what would be offered there.
    """
    game = mind.game
    examined = game.state.examined
    people = [actor for actor in creatures.at(game, room) if actor.life == "up" and actor.id in examined]
    things = [thing for thing in scope.visible_in(game, room) if thing.id in examined]
    owners: tuple[Thing | Actor | Way, ...] = (*people, *things, *scope.known_ways(game, room))
    deeds = [deed for owner in owners if owner.id in examined for deed in triggers.offers(game, owner)]
    for actor in people:
        if actor.attitude != "hostile" and "greeted" in actor.memory:
            deeds += [Action("talk", actor, text=topic) for topic in talking.fresh_topics(game, actor)]
            deeds += talking.welcome_gifts(game, actor)
    unlockable = any(features.is_locked(game, thing) and routes.has_keys(game, thing) for thing in things)
    return unlockable or any(map(mind.is_worth_trying, deeds))


def _converse(mind: Mind) -> Plan:
    for verb in ("talk", "give"):
        for action in mind.offers(verb):
            if mind.may_try(action):
                yield action


def _say_passwords(mind: Mind) -> Plan:
    game = mind.game
    for each in list(triggers.armed(game, game.room, None, *scope.in_scope(game))):
        for word in each.trigger.words:
            if word in mind.passwords and mind.may_try(action := Action("talk", text=word, word="say")):
                yield action
                break


def _deal_with(mind: Mind, others: list[Actor]) -> Plan:
    """Get past a guard, win over whoever has more to tell, and fight whoever a goal names."""
    game = mind.game
    wanted = {test.words[0]: test.words[1] for test in mind.wishes() if test.op == "is"}
    needed = {test.words[0] for test in mind.wishes() if test.op == "carrying"} | game.world.keys
    hoard = any(gear.is_treasure(thing) and not thing.fixed for thing in scope.things_here(game))
    guard = creatures.guard(game) if hoard else None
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
    for actor in others:
        quarry = wanted.get(actor.source) in ("dead", "defeated", "gone")
        keeps_it = mind.patience > 1 and any(thing.id in needed for thing in scope.things_held_by(game, actor))
        if (actor is guard or quarry or keeps_it) and actor.attitude in ("hostile", "wary"):
            if mind.may_try(attack := Action("attack", actor), 2):
                yield attack
                return


def _loot(mind: Mind) -> Plan:
    game = mind.game
    for thing in scope.things_here(game):
        if thing.container and not features.is_open(game, thing):
            yield from get_into(mind, thing)
        elif not thing.fixed and _is_wanted(mind, thing) and not (gear.is_treasure(thing) and creatures.guard(game)):
            if not gear.with_room(game, thing) and _is_vital(mind, thing):
                yield from make_room(mind, thing)
            if gear.with_room(game, thing) and mind.may_try(take := Action("take", thing), 3):
                yield take
                if not thing.kind and not thing.value:
                    mind.finds += 1
                if gear.slot_of(thing):
                    yield from (action for action in mind.offers("equip") if mind.may_try(action))


def _is_wanted(mind: Mind, thing: Thing) -> bool:
    if thing.id in mind.discarded or (thing.container and not thing.value and not _is_vital(mind, thing)):
        return False
    return (
        not thing.kind
        or bool(thing.value or thing.power or thing.light or thing.on)
        or _is_vital(mind, thing)
        or (
            bool(gear.slot_of(thing))
            and any(gear.is_better(mind.game, member, thing) for member in mind.game.party if member.sheet)
        )
        or not set(thing.tags) <= {"common"}
    )


def _is_vital(mind: Mind, thing: Thing) -> bool:
    named = any(gear.is_a(thing, test.words[0]) for test in mind.wishes())
    return named or thing.id in mind.game.world.keys or not (thing.kind or thing.value)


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
    for verb in ("pick", "break") if mind.style.careful else ("break", "pick"):
        action = Action(verb, closure)
        if step.is_possible(game, action) and mind.may_try(
            action, 3 if mind.patience or verb == "pick" or not mind.style.careful else 1
        ):
            yield action
            return
