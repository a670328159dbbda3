"""How the expedition stands: its clock, goals and map, and the reckoning at its end."""

from typing import TYPE_CHECKING

from solo.gm import describing, pool
from solo.model.events import Event
from solo.model.state import Actor
from solo.narration import nouns
from solo.narration.prose import renders
from solo.play.program.gauges import MODE_NAMES, light_left, noise_risk, provisions, vitals
from solo.play.program.registry import command, page
from solo.rules import gear
from solo.rules.game import Game

if TYPE_CHECKING:
    from solo.play.session import Session

_KEEPSAKES = "'journal export' writes the story to a file, and 'sheet export' keeps your hero for another adventure."


@command("exits")
def exits(session: "Session", _: str) -> None:
    """Under the sky, the ways to go are part of the view."""
    game = session.game
    if game.room.mode == "dark":
        describing.exits(game)
    else:
        describing.room(game)


def goal_rows(game: Game) -> list[tuple[str, str]]:
    """A secret goal shows only once it is met."""
    goals = ((id in game.state.goals, goal) for id, goal in game.world.scenario.goals.items())
    return [("Done" if met else "To do", goal.text) for met, goal in goals if goal.text and (met or not goal.secret)]


@command("goals")
def show_goals(session: "Session", _: str) -> None:
    rows = goal_rows(session.game) or [("", "Nobody has set you a task. Explore, and get out alive.")]
    session.game.events.append(page("goals", "Goals", rows))


@command("status")
def show_status(session: "Session", _: str) -> None:
    game, state = session.game, session.game.state
    rows = [("Time", nouns.clock(state.seconds))]
    if game.room.mode == "dark" and game.world.scenario.pool:
        risk = f"The chance that a loud task now brings Danger or worse is {noise_risk(game):.0%}."
        rows += [("Pool", f"{state.pool} of {pool.FULL} dice. {risk}"), ("Light", light_left(game))]
    rows += provisions(game).items()
    rows += [("Stress", "Every roll is weak until you rest." * state.stressed)]
    rows += [(member.name, vitals(game, member)) for member in game.party]
    game.events.append(page("status", f"{MODE_NAMES[game.mode]}: {game.room.name}", rows))


@command("map")
def show_map(session: "Session", _: str) -> None:
    from solo.narration.maps.canvas import as_text
    from solo.narration.maps.explored import drawn_map

    rows = drawn_map(session.game, *session.table.window)
    session.game.emit("map", text=as_text(rows), rows=rows)


@renders("map")
def _map(event: Event) -> tuple[str, str]:
    return "table", event["text"]


def _set_out_or_joined(actor: Actor) -> bool:
    return actor.ally and not actor.summoned or bool(actor.sheet) and actor.life == "dead"


def expedition(game: Game) -> Event:
    """The whole game in a few figures."""
    state, tally, scenario = game.state, game.state.tally, game.world.scenario
    members = [actor for actor in state.actors.values() if _set_out_or_joined(actor)]
    rooms = sum(id in scenario.rooms for id in state.visited)
    results = ", ".join(
        f"{result} {tally.pool[result]}" for result in dict.fromkeys(pool.RESULTS) if result in tally.pool
    )
    treasure = gear.treasure_carried(game)
    endings = sum(bool(goal.ending) for goal in scenario.goals.values())
    reached_one = any(goal.ending for goal in scenario.goals.values() if goal.id in state.goals)
    rows = [
        ("Time", nouns.clock(state.seconds)),
        ("Explored", f"{rooms} of {len(scenario.rooms)} rooms"),
        ("Secrets", f"{tally.secrets} found" * bool(tally.secrets)),
        ("Fights", f"{tally.fights or 'none'}" + f", with {tally.slain} slain" * bool(tally.slain)),
        ("Pool rolls", results),
        ("Wealth", nouns.money(state.copper) + f", and treasure worth {treasure:,.10g} gold" * bool(treasure)),
        ("Experience", f"{tally.xp} XP" * bool(tally.xp)),
        *((label.replace("To do", "Not done"), text) for label, text in goal_rows(game)),
        ("Survivors", ", ".join(each.name for each in members if each.life != "dead")),
        ("The fallen", ", ".join(each.name for each in members if each.life == "dead")),
        ("Endings", f"This is one of {endings}." * (reached_one and endings > 1)),
        ("Seed", state.seed),
        ("", _KEEPSAKES if game.party and state.ending != "death" else "'undo' takes back a turn at a time."),
    ]
    return page("expedition", "The expedition", rows)
