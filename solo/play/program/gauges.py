"""The readings that the status bar and several commands share."""

from solo.gm import describing, flames, pool
from solo.gm.verbs import lighting
from solo.gm.wild import land, supplies
from solo.model.state import Actor
from solo.model.terms import MOVE
from solo.narration import nouns
from solo.rules.game import Game

SUPPLIES = "Days of supplies"
MODE_NAMES = {"dark": "The Dark", "combat": "Combat", "wild": "The Wild", "recuperation": "Recuperation"}


def noise_risk(game: Game) -> float:
    """The chance that a loud task would bring Danger or worse, once its own die is in the pool."""
    ways = pool.odds(game.state.pool + 1)
    return (ways["danger"] + ways["encounter"] + ways["setback"]) / sum(ways.values())


def light_left(game: Game) -> str:
    """ "torch 30m (+3)": the party's longest-lasting light, and its spares."""
    spares = len(flames.spares(game))
    if not (light := lighting.longest_lasting(game)):
        if any(member.stats.perks.light for member in game.party):
            return f"magic light (+{spares})"
        return f"unlit (+{spares})" if spares else "no light"
    moves = game.state.burning[light.id]
    time = "" if moves == flames.ENDLESS else f" {moves * MOVE // 60}m"
    return f"{light.name}{time} (+{spares})"


def provisions(game: Game) -> dict[str, str]:
    """What matters outside the Dark: the sky and supplies in the Wild, and money in a town."""
    if game.room.mode == "recuperation":
        return {"Purse": nouns.money(game.state.copper)}
    if game.room.mode == "dark":
        return {}
    food, water = supplies.days_left(game)
    return {"Weather": land.weather_name(game), SUPPLIES: f"food {food}, water {water}"}


def states_of(game: Game, member: Actor) -> list[str]:
    return [
        *[member.life] * (member.life != "up"),
        *["inspired"] * member.inspired,
        *describing.conditions_of(game, member),
    ]


def vitals(game: Game, member: Actor) -> str:
    stats = member.stats
    shield = f" (+{member.shield})" if member.shield else ""
    points = [f"spell points {stats.max_points - member.points_spent}/{stats.max_points}"] * bool(stats.max_points)
    figures = [f"{member.hp}/{stats.max_hp}{shield} hit points", f"Defense {stats.defense}", *points]
    return ", ".join([*figures, *states_of(game, member)])
