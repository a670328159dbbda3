"""Two factions fighting each other in the party's room. The party can take a side, wait it out or walk on."""

from solo.gm import creatures
from solo.gm.combat import fight
from solo.growth import settlers
from solo.model.state import Actor, Status
from solo.model.terms import UNTIL_SCENE_ENDS
from solo.rules import gear
from solo.rules.game import Game
from solo.rules.world import PARTY


def can_begin(game: Game) -> bool:
    return not game.state.fight and not sides(game) and len(settlers.tribes(game.world.factions)) > 1


def begin(game: Game) -> None:
    state = game.state
    first, *others = state.chance.shuffled(settlers.tribes(game.world.factions))
    second = next((each for each in others if each.id in first.enemies), others[0])
    bands = []
    for faction in (first, second):
        kind = faction.kinds[0]
        band = creatures.spawn(game, kind, settlers.band_size(game.world, kind, 2), faction=faction.id)
        for actor in band:
            actor.attitude, actor.wandering = "neutral", True  # they have eyes only for each other
            actor.hp = state.chance.between((actor.hp + 1) // 2, actor.hp)
            creatures.move(game, actor, state.room)
            creatures.remember(actor, "met")
        bands.append(band)
    state.age.clash = [[actor.id for actor in band] for band in bands]
    game.failed = True
    game.emit("clash", how="begun", who=bands[0], others=bands[1], name=first.name, enemy=second.name)


def sides(game: Game) -> list[list[Actor]]:
    """The two sides, for as long as both are here and neither has turned to the party."""
    state = game.state
    bands = [
        [each for id in ids if (each := state.actors.get(id)) and each.life == "up" and each.place == state.room]
        for ids in state.age.clash
    ]
    return bands if all(band and band[0].attitude == "neutral" for band in bands) else []


def take_side(game: Game, friends: list[Actor], foes: list[Actor]) -> None:
    """One faction is won over and fights beside the party. The other is caught in the back, and remembers."""
    game.state.age.clash = []
    game.emit("clash", how="joined", who=friends, name=game.world.factions[friends[0].faction].name)
    creatures.sway(game, friends[0].faction, "friendly")
    creatures.sway(game, foes[0].faction, "hostile")
    for actor in friends:
        actor.summoned = Status(UNTIL_SCENE_ENDS)
        creatures.move(game, actor, PARTY)
    fight.begin(game, surprised="foes", distance=10)


def play_out(game: Game, bands: list[list[Actor]]) -> None:
    """The winners are left barely standing, and the losers' purses are there for the taking."""
    state = game.state
    state.age.clash = []
    winners = state.chance.weighted(bands, [sum(actor.hp for actor in band) for band in bands])
    losers = bands[winners is bands[0]]
    for actor in losers:
        actor.hp, actor.life, game.company = 0, "dead", None
    faction = game.world.factions[winners[0].faction]
    for actor in winners:
        actor.hp, actor.attitude = max(1, actor.hp // 3), state.factions.get(faction.id, faction.attitude)
    copper = sum(state.chance.die(6) for _ in losers) * gear.COPPER_PER_SILVER
    state.copper += copper
    game.emit("clash", how="over", who=winners, copper=copper)
