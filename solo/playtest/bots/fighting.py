"""A bot in Combat, and with Danger approaching."""

from solo.gm import powers, scope, wanderers
from solo.gm.combat import tactics
from solo.gm.verbs import using
from solo.model.actions import Action
from solo.playtest.bots.mind import Mind, Plan

FLIGHTS_FROM_A_ROOM = 2
HOPELESS_ROUND = 15


def take_turn(mind: Mind) -> Plan:
    """The actions to try, best first. The first that the GM accepts is the turn."""
    game = mind.game
    fight = game.state.fight
    assert fight
    actor, room = game.state.actors[fight.acting], game.state.room
    health = mind.health()
    losing = health < mind.style.flees_below and sum([foe.hp / foe.stats.max_hp for foe in game.foes]) > 0.5
    if (losing and mind.flights.get(room, 0) < FLIGHTS_FROM_A_ROOM) or fight.round > HOPELESS_ROUND:
        mind.flights[room] = mind.flights.get(room, 0) + 1
        yield Action("flee")
    if mind.style.careful and health < 0.6:
        if 3 * (worst := powers.neediest(game.party)).hp <= worst.stats.max_hp:
            yield from remedies(mind)
        if tactics.sinking(game):
            yield from mind.offers("aid")
    if actor.inspired and health < 0.8:
        yield from mind.offers("invoke")
    target = tactics.pick_target(game, actor, game.foes)
    if actor.stats.options and (choice := tactics.pick_power(game, actor, target)):
        yield Action("cast", choice[0], choice[1] if choice[0].target in ("foe", "foes", "ally") else None)
    yield Action("attack", target)
    yield Action("defend")


def remedies(mind: Mind) -> Plan:
    game = mind.game
    cures = [thing for thing in game.carried() if powers.is_a_cure(thing)]
    return using.timely_uses(game, scope.unpacked(game, cures))


def face_danger(mind: Mind) -> Plan:
    coming = wanderers.coming(mind.game)
    if not any(actor.attitude == "hostile" for actor in coming):
        yield Action("defend")
    elif not mind.style.careful:
        yield Action("ambush")
    else:
        danger = mind.game.state.danger
        if danger and not danger.here and mind.game.state.came_from:
            yield Action("flee")
        yield Action("hide")
    yield Action("defend")
