"""The dead and the dying."""

from solo.gm import creatures, effects, triggers
from solo.model.state import Actor
from solo.rules import conditions, gear, harm
from solo.rules.game import Game
from solo.rules.world import NOWHERE


def settle(game: Game) -> None:
    """Deal with everyone who has just died."""
    while game.fallen:
        actor = game.fallen.pop(0)
        if actor.summoned:
            creatures.drop_everything(game, actor)
            creatures.move(game, actor, NOWHERE)
        elif not actor.ally:
            _slain(game, actor)
        elif any(member.life != "dead" and not member.summoned for member in game.party):
            was_hero = actor is game.party[0]
            creatures.drop_everything(game, actor)
            creatures.move(game, actor, game.state.room)
            if was_hero:
                game.emit("new_hero", who=game.hero)
        else:
            effects.end(game, "death")


def _slain(game: Game, actor: Actor) -> None:
    state, nature = game.state, actor.stats.nature
    state.tally.slain += 1
    for id in [*actor.conditions]:
        conditions.lift(game, actor, id)
    if actor.place == state.room:
        creatures.drop_everything(game, actor)
    if "humanoid" in nature.tags and actor.wandering:
        copper = state.chance.die(6) * max(1, nature.hit_dice) * gear.COPPER_PER_SILVER
        state.copper += copper
        game.emit("coins", how="looted", who=actor, copper=copper)
    if nature.on and not any(each.life == "up" for each in creatures.named(game, actor.source)):
        triggers.at_moment(game, "defeat", actor)


def wipe_out(game: Game) -> None:
    """Nobody is left standing against the foes."""
    for member in game.party:
        if member.life in ("dying", "stable"):
            harm.kill(game, member)
    game.fallen.clear()
    effects.end(game, "death")


def tend(game: Game) -> None:
    """Outside a fight, friends see to the dying at once. With nobody to help, it is up to the dice."""
    helper = hero if (hero := game.hero).life == "up" else None
    for member in game.party:
        if member.life == "dying" and helper:
            game.emit("aided", how="dying", who=helper, target=member)
            harm.stabilise(game, member)
        while member.life == "dying":
            harm.cling_to_life(game, member)
        if member.life == "stable" and game.room.mode != "dark":
            harm.heal(game, member, 1)
        elif member.life == "stable":
            game.owed_moves = game.owed_moves or 1  # they come round as the move ends
        elif is_beset(member):
            _get_clear(game, member)


def is_beset(member: Actor) -> bool:
    """Whether it may have a condition to get clear of."""
    perks = member.stats.perks
    return "prone" in member.conditions or bool(perks.ongoing or perks.rooted or perks.helpless)


def _get_clear(game: Game, member: Actor) -> None:
    """With no fight on, people get up and beat out the flames. What holds them helpless is waited out."""
    for id, status in list(member.conditions.items()):
        condition = game.world.conditions[id]
        perks = condition.perks
        if id == "prone" or perks.ongoing or (perks.rooted and condition.shake_off):
            conditions.lift(game, member, id, quietly=id == "prone")
        elif perks.helpless:
            conditions.lift(game, member, id)
            game.owed_moves += status.until > game.state.seconds + 60
