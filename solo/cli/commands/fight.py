"""`solo fight`: one encounter, many times."""

import re
import time

import click

from solo.cli.beginning import party_from, scenario_from
from solo.cli.output import print_json, tell
from solo.model.places import Room
from solo.model.scenario import Scenario
from solo.playtest.fights import fight_out, foes_from
from solo.playtest.report import share, spread_of
from solo.playtest.trials import party_for


@click.command()
@click.argument("foes", nargs=-1, required=True)
@click.option("--scenario", "source", help="Take creatures, rooms, rules and the party from this adventure.")
@click.option("--party", multiple=True, help="Classes or character files, separated by commas.")
@click.option("--level", type=click.IntRange(1, 10), help="The party's level.")
@click.option("--size", type=click.IntRange(1, 6), help="How many are in the party.")
@click.option("--distance", type=click.IntRange(5, 60), default=30, show_default=True, help="Feet apart at the start.")
@click.option("--runs", type=click.IntRange(1, 10_000_000), default=2000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def command(
    foes: tuple[str, ...],
    source: str | None,
    party: tuple[str, ...],
    level: int | None,
    size: int | None,
    distance: int,
    runs: int,
    seed: int,
    as_json: bool,
) -> None:
    """Run one encounter many times, such as: solo fight "3 goblins" ogre --level 3"""
    scenario = scenario_from(source) if source else Scenario(rooms={"nowhere": Room(id="nowhere")})
    members = party_for(scenario, party_from(party, False, scenario, seed), level, size)
    named = [each for each in re.sub(r"(^|,)(\d+),", r"\1\2 ", ",".join(foes)).split(",") if each.strip()]
    if not named:
        raise click.UsageError("name at least one foe")
    started = time.perf_counter()
    bouts = fight_out(scenario, foes_from(scenario, named), members, seed, runs, distance)
    seconds = round(time.perf_counter() - started, 3)
    wins, deaths = share(bouts.wins, runs), share(bouts.deaths, runs)
    rounds, health = (spread_of(sorted(counts.items())) for counts in (bouts.rounds, bouts.health_left))
    if as_json:
        outcomes = {"victory": bouts.wins, "death": runs - bouts.wins}
        figures = {"wins": wins, "someone_dies": deaths, "rounds": rounds, "health_left": health}
        print_json({"runs": runs, "seconds": seconds, "outcomes": outcomes, **figures})
        return
    tell(f"In {runs} fights to the finish, the party wins {wins}, and someone dies in {deaths}.")
    tell(f"A fight typically lasts {rounds.median} rounds (most, {rounds.low} to {rounds.high}).")
    if bouts.wins:
        tell(f"The winners keep {health.median}% of their hit points (most, {health.low} to {health.high}%).")
