"""When foes lose heart."""

from solo.gm import chase, creatures, triggers
from solo.model.state import Actor
from solo.rules.game import Game
from solo.rules.world import NOWHERE

UNBREAKABLE = 12


def test(game: Game, leader_fell: bool) -> bool:
    """Foes check once when their leader falls, and once when half of them have. One alone checks when half dead.

    True if any of them broke.
    """
    fight, foes = game.state.fight, game.foes
    assert fight
    halved = 2 * foes[0].hp <= foes[0].stats.max_hp if fight.strength == 1 else 2 * len(foes) <= fight.strength
    reason = "leader" if leader_fell else "half" if halved else ""
    if not reason or reason in fight.checks:
        return False
    fight.checks.append(reason)
    return _roll(game, foes)


def _roll(game: Game, foes: list[Actor]) -> bool:
    for foe in foes:
        creatures.things_have_changed(foe)
    if not (mortal := [foe for foe in foes if foe.stats.nature.morale < UNBREAKABLE and not foe.stats.perks.helpless]):
        return False
    dice = [game.state.rolls.die(6), game.state.rolls.die(6)]
    broken = [foe for foe in mortal if sum(dice) > _nerve(foe)]
    morale = _nerve((broken or mortal)[0])
    game.emit("morale", how="broke" if broken else "held", who=broken or mortal, dice=dice, morale=morale)
    for foe in broken:
        give_up(game, foe)
    return bool(broken)


def _nerve(foe: Actor) -> int:
    return foe.stats.nature.morale - 2 * (foe.stats.nature.tactics == "coward")


def frighten(game: Game, creature: Actor) -> None:
    if creature.stats.nature.morale < UNBREAKABLE or "undead" in creature.stats.nature.tags:
        give_up(game, creature)
    else:
        game.emit("unafraid", who=creature)


def give_up(game: Game, foe: Actor) -> None:
    """Someone with more to say yields, as does anything that cannot run. The rest flee, dropping what they hold."""
    creatures.remember(foe, "defeated")
    if foe.source:
        game.shift(foe.source)
    nature = foe.stats.nature
    yields = nature.topics or foe.stats.perks.rooted or not foe.stats.speed or (nature.leader and creatures.speaks(foe))
    way = None if yields else chase.leave_trail(game, foe)
    game.emit("gave_up", how="yielded" if yields else "fled", who=foe, way=f" {way.bearing}" if way else "")
    creatures.drop_everything(game, foe)
    if yields:
        foe.attitude = "neutral"
    else:
        creatures.move(game, foe, NOWHERE)
    triggers.at_moment(game, "defeat", foe)
