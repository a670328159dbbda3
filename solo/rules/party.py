"""Who is in the party, and their characters as they now stand."""

from collections.abc import Sequence

from msgspec import structs

from solo.content import ITEMS
from solo.dice.stream import stream
from solo.model.beings import Character
from solo.model.state import Actor
from solo.model.terms import slug
from solo.rules import characters, gear
from solo.rules.game import Game
from solo.rules.stats import refresh
from solo.rules.world import PARTY, World


def founders(world: World, seed: str, chosen: Sequence[Character] = ()) -> tuple[Character, ...]:
    """The party that sets out: the player's choice, or the scenario's, or the ready-made one."""
    if not (sheets := chosen or world.scenario.party):
        shared = world.shared
        shared.ready_made = shared.ready_made or characters.ready_made(world, level=world.scenario.level)
        return shared.ready_made
    if tuple(sheets) == world.shared.outset[0]:
        return world.shared.outset[0]  # they are complete already
    return characters.complete_party(sheets, world, stream(seed, "party"))


def enlist(game: Game, sheet: Character) -> Actor:
    """Add a completed character to the party, with their gear. Their money goes into the shared purse."""
    names = {actor.name for actor in game.state.actors.values() if actor.sheet}
    endings = ("", " the Younger", *(f" {number}" for number in range(3, len(names) + 3)))
    name = next(sheet.name + ending for ending in endings if sheet.name + ending not in names)
    actor = Actor(f"@{slug(name)}", name, sheet=structs.replace(sheet, name=name, gear=(), silver=0))
    game.state.actors[actor.id] = actor
    game.state.copper += round((sheet.silver or 0) * gear.COPPER_PER_SILVER)
    for kind in sheet.gear or ():
        game.put(game.new_id(kind), actor.id)
    join(game, actor)
    gear.outfit(game, actor)
    actor.hp = actor.stats.max_hp
    return actor


def join(game: Game, actor: Actor) -> None:
    actor.ally, actor.place, actor.attitude, actor.wandering = True, PARTY, "friendly", False
    game.state.party.append(actor.id)
    game.party.append(actor)
    game.party_changed()
    refresh(game, actor)
    if actor.sheet:
        for member in game.party:
            if member.lone:
                member.lone = False
                refresh(game, member)


def depart(game: Game, actor: Actor) -> None:
    """Take a member off the roll. The caller decides where they and their things go."""
    game.state.party.remove(actor.id)
    game.party.remove(actor)
    game.party_changed()
    actor.ally = False


def award(game: Game, xp: int) -> None:
    for member in game.party:
        if member.sheet:
            member.sheet = structs.replace(member.sheet, xp=min(100, member.sheet.xp + xp))
    game.state.tally.xp += xp
    game.emit("xp", amount=xp)


def set_stress(game: Game, stressed: bool) -> None:
    if game.state.stressed != stressed:
        game.state.stressed = stressed
        game.emit("stress", how="gained" if stressed else "cleared")


def as_character(game: Game, actor: Actor) -> Character:
    """A member's character, with their common gear and share of the purse, to carry into another adventure."""
    assert actor.sheet
    kinds = tuple(thing.kind for thing in game.within(actor) if thing.kind in ITEMS)
    share = game.state.copper // max(1, sum(bool(member.sheet) for member in game.party))
    return structs.replace(actor.sheet, gear=kinds, silver=share / gear.COPPER_PER_SILVER)
