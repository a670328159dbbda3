"""How growth alters who is met."""

from collections.abc import Callable

from solo.gm import creatures
from solo.gm.age import clashes, here
from solo.growth import settlers
from solo.growth.changing import changed
from solo.growth.figures import Chance, in_force
from solo.model import hexes
from solo.model.state import Actor
from solo.rules.game import Game
from solo.rules.stats import refresh

RIVALS_ABROAD = 2  # the rest of their party is minding the camp


def forces_encounter(game: Game) -> bool:
    """Whether this empty result of the pool is the first, and so becomes Danger."""
    state = game.state
    if state.age.refugee_met or game.room.safe or not here.figures(game).refugee:
        return False
    state.age.refugee_met = True
    game.emit("refugee")
    return True


def wanderers(game: Game, draw: Callable[[], list[Actor]]) -> list[Actor]:
    """Who comes. Replacements apply in this order: the risen dead, absent, rivals, a clash, the boss."""
    figures = here.figures(game)
    if figures.dead_rise and (risen := _risen(game)):
        return risen
    if here.happens(game, figures.wanderers_absent):
        game.emit("wanderer_absent")
        return []
    if here.happens(game, figures.wanderers_rivals) and (rivals := _rivals(game)):
        return rivals
    # One die settles both chances of a clash, since the higher applies only once the encounter is known to be lone.
    roll = game.state.chance.die(figures.clash.of) if figures.clash.times and clashes.can_begin(game) else 0
    if not 0 < roll <= figures.clash.times:
        actors = _boss(game, figures.rising_boss) or draw()
        if not (0 < roll <= figures.lone_clash.times and len(actors) == 1 and not actors[0].source):
            return actors
        creatures.forget(game, actors[0])
    clashes.begin(game)
    return []


def _risen(game: Game) -> list[Actor]:
    """The risen dead seek out the party that left them, once."""
    state = game.state
    ids, state.age.risen = state.age.risen, []
    return [actor for id in ids if (actor := state.actors.get(id)) and actor.life == "up" and actor.place != state.room]


def _rivals(game: Game) -> list[Actor]:
    if not (parties := settlers.rivals(game.world.factions)):
        return []
    party = game.state.chance.pick(parties)
    game.emit("rivals", name=party.name)
    kinds = game.state.chance.shuffled(party.kinds)[:RIVALS_ABROAD]
    return [actor for kind in kinds for actor in creatures.spawn(game, kind, faction=party.id)]


def _boss(game: Game, step: Chance) -> list[Actor]:
    """A boss that has no room of its own grows likelier with each encounter."""
    state, scenario = game.state, game.world.scenario
    if not step.times or not (written := scenario.creatures.get(scenario.growth.boss)) or written.place:
        return []
    state.age.encounters += 1
    if not here.happens(game, Chance(step.times * state.age.encounters, step.of)):
        return []
    state.age.encounters = 0
    return [each for each in creatures.named(game, written.id) if each.life == "up" and each.place != state.room]


def change_creatures(game: Game, actors: list[Actor]) -> None:
    """Roll once for a group of newcomers. The scenario's own creatures had their roll when it was aged."""
    growth = game.world.scenario.growth
    if not growth.aged or not actors or (nature := actors[0].stats.nature).changed:
        return
    beast = "mundane" in nature.tags and _is_near_dungeon(game) and here.happens(game, in_force(growth).beasts_changed)
    if beast or here.happens(game, here.figures(game).creatures_changed):
        mutant = changed(nature, nature, growth.nature, game.state.chance)
        for actor in actors:
            actor.made, actor.name = mutant, actor.name.replace(nature.name, mutant.name)
            refresh(game, actor)
            actor.hp = actor.stats.max_hp


def _is_near_dungeon(game: Game) -> bool:
    """In an entrance room, or within a hex of one."""
    region, at = game.world.scenario.region, getattr(game.room, "hex", ())
    if not (region and at):
        return game.state.room in game.world.entrances
    doorsteps = (site.hex for site in region.sites.values() if site.leads_to and site.hex)
    return any(hexes.distance((at[0], at[1]), (each[0], each[1])) <= 1 for each in doorsteps)
