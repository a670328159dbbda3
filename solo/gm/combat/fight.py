"""A fight, from initiative to its end."""

from operator import attrgetter
from typing import Literal

from solo.dice.expression import Dice, Term
from solo.gm import arrival, casualties, conjured, creatures, describing, powers, scope, triggers
from solo.gm.combat import field, morale, tactics
from solo.model.events import Event
from solo.model.state import Actor, Fight
from solo.model.terms import MOVE, ROUND, parse_check
from solo.rules import conditions, harm, rolls
from solo.rules.game import Game

FURTHEST_START = 60
LONGEST = 60  # rounds, after which a deadlock breaks up
_INITIATIVE = {
    0: Dice("1d6", (Term(1, 6),)),
    1: Dice("2d6kh1", (Term(2, 6, 1),)),
    -1: Dice("2d6kl1", (Term(2, 6, -1),)),
}
_quickness = attrgetter("stats.initiative")


def hostiles(game: Game) -> list[Actor]:
    foes = []
    for actor in scope.creatures_here(game):
        if actor.attitude == "hostile":
            foes.append(actor)
    return foes


def begin(
    game: Game,
    surprised: Literal["", "party", "foes"] = "",
    foes_first: bool = False,
    opener: Actor | None = None,
    distance: int = 0,
) -> None:
    """Start a fight with everything hostile here. An opener is a member whose blow starts it, and so goes first."""
    state = game.state
    game.foes = foes = hostiles(game)
    apart = distance or (min(game.room.across, FURTHEST_START) if game.room.mode == "dark" else FURTHEST_START)
    for member in game.party:
        member.at = 0
    for foe in foes:
        foe.at = apart + 10 * (foe.stats.nature.tactics == "archer")
        creatures.remember(foe, "met")
        if foe.conditions:
            conditions.expire(game, foe)
    # The foes roll once, and come last in the list so that the party wins ties.
    turns = []
    for index, member in enumerate(game.party):
        turns.append((member is not opener, True, -_initiative(game, member), index, member.id))
    turns.append((True, not foes_first, -_initiative(game, max(foes, key=_quickness)), len(turns), ""))
    turns.sort()
    state.fight = Fight([foe.id for foe in foes], [turn[-1] for turn in turns], len(foes), surprised=surprised)
    state.sneaking, game.failed = False, not opener
    state.tally.fights += 1
    order: list[Event] = []
    for _, _, lateness, _, id in turns if game.narrated else ():
        by_rule = not order and (opener or foes_first)  # whatever the die says
        order.append({"who": state.actors[id] if id else None, "total": "first" if by_rule else -lateness})
    game.emit("fight", how=surprised or ("foes_first" if foes_first else "even"), who=foes, feet=apart)
    game.emit("initiative", order=order)
    if opener:
        state.fight.turn = 0
        start_turn(game, opener)
        state.fight.acting = opener.id


def _initiative(game: Game, actor: Actor) -> int:
    stats = actor.stats
    die = _INITIATIVE[("initiative" in stats.mighty) - ("initiative" in stats.weak)]
    return rolls.effect_roll(game, actor if game.player.own_dice else None, die, "initiative", []) + stats.initiative


def carry_on(game: Game) -> None:
    """Play the fight until it is the player's turn, or over."""
    state, reckoned = game.state, -1
    while True:
        if (told := len(game.events)) != reckoned and not reckon(game):  # with no news, nothing has changed
            return
        fight, reckoned = state.fight, told
        assert fight
        if fight.acting:
            actor = state.actors.get(fight.acting)
            if actor and actor.ally and fight.actions > 0 and actor.life == "up" and not actor.stats.perks.helpless:
                if game.narrated:
                    describing.battlefield(game)
                return
            fight.acting = ""
        fight.turn += 1
        if fight.turn == len(fight.order):
            _next_round(game, fight)
        elif id := fight.order[fight.turn]:
            if id in fight.early:
                fight.early.remove(id)
            elif id in state.party and fight.surprised != "party":
                _members_turn(game, fight, state.actors[id])
        elif fight.surprised != "foes":
            for foe in game.foes[:]:
                if foe.life == "up" and foe.place == state.room and state.fight and start_turn(game, foe):
                    use_actions(game, fight, foe)


def _members_turn(game: Game, fight: Fight, member: Actor) -> None:
    if member.life == "dying":
        harm.cling_to_life(game, member)
    elif member.life == "up" and start_turn(game, member):
        if member.steered or member is game.hero:
            fight.acting = member.id
        else:
            use_actions(game, fight, member)


def use_actions(game: Game, fight: Fight, actor: Actor) -> None:
    while fight.actions > 0 and actor.life == "up" and game.state.fight:
        fight.actions -= 1
        tactics.take_action(game, actor)


def start_turn(game: Game, actor: Actor) -> bool:
    """Begin an actor's turn, and say whether it can act."""
    fight = game.state.fight
    assert fight
    fight.moved, fight.actions = 0, 2 if actor.lone else 1
    if actor.stats.perks.regenerate and actor.hp < actor.stats.max_hp:
        harm.heal(game, actor, actor.stats.perks.regenerate)
    if not actor.conditions:
        return True
    conditions.expire(game, actor)
    field.slip_slack_grips(game, actor)
    if "prone" in actor.conditions and not actor.stats.perks.helpless:
        fight.moved = actor.stats.speed // 2
        game.emit("stood", who=actor)
    if "turn" in actor.stats.ends:
        conditions.use_up(game, actor, "turn")
    for wound in actor.stats.ongoing:
        harm.hurt(game, actor, wound.roll(game.state.rolls.die), wound.label, "wounds")
    helpless = actor.stats.perks.helpless
    if helpless and actor.life == "up":
        game.emit("helpless", who=actor, conditions=describing.conditions_of(game, actor))
    for id in [*actor.conditions]:
        condition = game.world.conditions[id]
        if condition.shake_off and actor.life == "up":
            if rolls.passes(game, actor, parse_check(condition.shake_off), f"stop being {condition.name}"):
                conditions.lift(game, actor, id)
    return actor.life == "up" and not helpless


def _next_round(game: Game, fight: Fight) -> None:
    fight.round, fight.turn, fight.surprised, fight.quick = fight.round + 1, -1, "", []
    game.state.seconds += ROUND
    game.state.fight_seconds += ROUND * (game.room.mode == "dark")
    if game.room.water == "submerged":
        for member in game.party:
            harm.hold_breath(game, member, ROUND)
    conjured.dismiss_summoned(game)
    if fight.round > LONGEST:
        for foe in game.foes:
            morale.give_up(game, foe)


def reckon(game: Game) -> bool:
    """Take stock after a turn: the fallen, newcomers, morale. False once the fight is over."""
    state = game.state
    leader_fell = False
    if game.fallen:
        for actor in game.fallen:
            leader_fell |= actor.stats.nature.leader and not actor.ally
        casualties.settle(game)
    if not (fight := state.fight):
        return False
    if (hero := game.hero).life != "up" or hero.summoned:
        casualties.wipe_out(game)
        return False
    if (foes := hostiles(game)) != game.foes:
        _muster(game, fight, foes)
    if foes and morale.test(game, leader_fell):
        _muster(game, fight, hostiles(game))
    if not game.foes and state.fight:
        finish(game, "won")
    return state.fight is not None


def _muster(game: Game, fight: Fight, foes: list[Actor]) -> None:
    known, game.foes, fight.foes = fight.foes, foes, []
    for foe in foes:
        fight.foes.append(foe.id)
        if foe.id not in known:
            fight.strength += 1
            foe.at = foe.at if foe.summoned else game.hero.at + min(game.room.across, FURTHEST_START)


def finish(game: Game, how: str) -> None:
    """End the fight. The clock runs on to the end of a move, which adds one die."""
    state = game.state
    game.noisy |= bool(state.fight and state.fight.noisy)
    for foe in game.foes if how == "escaped" else ():
        creatures.remember(foe, f"fled:{state.room}")
    state.fight, game.foes = None, []
    game.emit("fight_over", how=how)
    if how == "escaped" and (fallen := [member for member in game.party if member.life in ("dying", "stable")]):
        game.emit("dragged", who=game.hero, fallen=fallen)
    for member in game.party:
        member.at, member.order = 0, member.order if member.order in ("hold", "shoot") else ""
        for id in [*member.used]:
            if powers.returns(game, member, id) == "fight":
                del member.used[id]
    long_fight, state.fight_seconds = divmod(state.fight_seconds, MOVE)
    state.seconds -= long_fight * MOVE
    game.owed_moves += 1 + long_fight
    state.free_step = True
    arrival.end_scene(game)
    if how == "won":
        triggers.at_moment(game, "defeat", game.room, None)
