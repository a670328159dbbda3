"""Torches, lanterns and candles."""

from solo.gm import age
from solo.model.actions import Target
from solo.model.things import Thing
from solo.rules import gear, senses
from solo.rules.game import Game
from solo.rules.world import NOWHERE

ENDLESS = -1


def is_fuelled(game: Game, thing: Thing) -> bool:
    """A lamp that has burned dry needs oil."""
    return game.state.fuel.get(thing.id) != 0 or gear.tagged(game, "fuel") is not None


def is_a_refuelling(*handled: Target | None) -> bool:
    """Whether the things in a deed are a lamp, and nothing else or its oil."""
    if any(getattr(each, "on", ()) for each in handled):
        return False  # a writer has a say
    tags = [getattr(each, "tags", ()) for each in handled if each]
    return any("lamp" in each for each in tags) and all("lamp" in each or "fuel" in each for each in tags)


def spares(game: Game) -> list[Thing]:
    """The unlit lights that the party could light: the brightest first, and of those the part-burnt."""
    state, lights = game.state, []
    for thing in game.carried():
        if thing.light and thing.id not in state.burning and not thing.ruined:
            if thing.id not in state.fuel or is_fuelled(game, thing):
                lights.append(thing)
    lights.sort(key=lambda thing: (thing.light < senses.BRIGHT_ENOUGH, bool(thing.burns), thing.id not in state.fuel))
    return lights


def kindle(game: Game, thing: Thing, how: str = "asked") -> None:
    state = game.state
    left = state.fuel.pop(thing.id, None)
    if left == 0 and (oil := gear.tagged(game, "fuel")):
        gear.hand(game, oil.id, NOWHERE)
    if not left:
        state.tally.torches += 1
        age.slow_lighting(game)
    state.burning[thing.id] = left or (age.light_life(game, thing.burns) if thing.burns else ENDLESS)
    state.doused = False
    bearer = gear.bearer(game, thing.id)
    if bearer and game.holder_of(thing.id) != bearer.id:
        gear.hand(game, thing.id, bearer.id)
    game.emit("lit", how=how, who=bearer or game.hero, thing=thing, spare=len(spares(game)) if game.narrated else 0)


def put_out(game: Game, thing: Thing) -> None:
    game.state.fuel[thing.id] = game.state.burning.pop(thing.id)


def douse(game: Game) -> None:
    if lit := [game.thing(id) for id in game.state.burning if gear.bearer(game, id)]:
        for thing in lit:
            put_out(game, thing)
        game.emit("doused", things=lit)


def save_for_later(game: Game) -> None:
    """Nobody wastes a torch under the sky. One of the scenario's own lights may be a puzzle, and stays lit."""
    for thing in [*map(game.thing, game.state.burning)]:
        if thing.burns and thing.kind and not thing.on and gear.bearer(game, thing.id):
            put_out(game, thing)


def keep_alight(game: Game) -> None:
    """Light the next torch without being asked, wherever one is needed."""
    if game.torch in game.state.burning:
        return
    room = game.room
    if room.light == "bright" or game.state.doused or room.mode != "dark" or room.water == "submerged":
        return
    if (level := senses.light_here(game)) != senses.CLEAR:
        # Lighting one of the scenario's own things may be a puzzle, so that is left to the player.
        light = next((thing for thing in spares(game) if thing.kind and not thing.on), None)
        if light and (not level or light.light >= senses.BRIGHT_ENOUGH):
            kindle(game, light, "needed")


def burn(game: Game) -> None:
    """One move's worth."""
    burning = game.state.burning
    for id in list(burning):
        if burning[id] > 0:
            burning[id] -= 1
        if not burning[id]:
            thing, seen = game.thing(id), gear.bearer(game, id)
            if thing.kind and "lamp" not in thing.tags:
                gear.hand(game, id, NOWHERE)
            else:
                put_out(game, thing)
            if seen:
                game.emit("burnt_out", how="next" if game.narrated and spares(game) else "last", thing=thing)
                keep_alight(game)
