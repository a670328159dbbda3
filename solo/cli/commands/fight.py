"""`solo fight`: one encounter, many times."""

import time
from collections.abc import Iterator

import click

from solo.cli.beginning import party_from, scenario_from
from solo.cli.options import json_of
from solo.cli.output import print_json, tell
from solo.errors import InputError
from solo.model.places import Room
from solo.model.scenario import Scenario
from solo.narration import nouns
from solo.playtest.fights import fight_out, foes_from, in_words
from solo.playtest.figures import percent, share, so_many, spread_of
from solo.playtest.trials import party_for, party_in_words
from solo.rules.characters import LARGEST_PARTY, TOP_LEVEL

LONGEST_NAME = 8  # words
_FILLERS = {"a", "an", "the", "and", "+"}


@click.command()
@click.argument("foes", nargs=-1, required=True)
@click.option("--scenario", "source", help="Take creatures, rooms, rules and the party from this adventure.")
@click.option("--party", multiple=True, help="Classes or character files, separated by commas.")
@click.option("--level", type=click.IntRange(1, TOP_LEVEL), help="The party's level.")
@click.option("--size", type=click.IntRange(1, LARGEST_PARTY), help="How many are in the party.")
@click.option("--distance", type=click.IntRange(5, 60), default=30, show_default=True, help="Feet apart at the start.")
@click.option("--runs", type=click.IntRange(1, 10_000_000), default=2000, show_default=True, help="Fights to run.")
@click.option("--seed", type=int, default=1, show_default=True, help="The first fight's seed. The rest count up.")
@json_of("the results")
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
    """Run one encounter many times, such as: solo fight 3 goblins and an ogre --level 3"""
    scenario = scenario_from(source) if source else Scenario(rooms={"nowhere": Room(id="nowhere")})
    members = party_for(scenario, party_from(party, False, scenario, seed), level, size)
    named = [name for part in " ".join(foes).split(",") for name in _names(scenario, part.split())]
    if not named:
        raise click.UsageError("name at least one foe")
    started = time.perf_counter()
    opponents = foes_from(scenario, named)
    bouts = fight_out(scenario, opponents, members, seed, runs, distance)
    seconds = round(time.perf_counter() - started, 3)
    wins, deaths = share(bouts.wins, runs), share(bouts.deaths, runs)
    rounds, health = (spread_of(sorted(counts.items())) for counts in (bouts.rounds, bouts.health_left))
    if as_json:
        outcomes = {"victory": bouts.wins, "death": runs - bouts.wins}
        figures = {"wins": wins, "someone_dies": deaths, "rounds": rounds, "health_left": health}
        print_json({"runs": runs, "seconds": seconds, "outcomes": outcomes, **figures})
        return
    against = nouns.joined(in_words(scenario, opponents))
    tell(f"{so_many(runs, 'fight')} to the finish: {party_in_words(scenario, members)}, against {against}.")
    tell(f"  The party wins {percent(bouts.wins, runs)} (95% interval: {wins.low} to {wins.high}).")
    tell(f"  Someone dies in {percent(bouts.deaths, runs)} ({deaths.low} to {deaths.high}).")
    tell(f"  A typical fight lasts {so_many(rounds.median, 'round')} (four in five: {rounds.low} to {rounds.high}).")
    if bouts.wins:
        tell(f"  Winners typically keep {health.median}% of their hit points ({health.low} to {health.high}).")


def _names(scenario: Scenario, words: list[str]) -> Iterator[str]:
    """Split "3 giant rats and an ogre" by taking, each time, the longest run of words that names a foe."""
    while words:
        runs = (" ".join(words[:length]) for length in range(min(len(words), LONGEST_NAME), 0, -1))
        if name := next((run for run in runs if _is_foe(scenario, run)), None):
            yield name
            words = words[len(name.split()) :]
        elif words[0].lower() in _FILLERS:
            words = words[1:]
        else:  # passed on to be refused, with its cause
            ends = (at for at, word in enumerate(words) if at and (word.isdigit() or word.lower() in _FILLERS))
            yield " ".join(words[: next(ends, None)])
            return


def _is_foe(scenario: Scenario, name: str) -> bool:
    try:
        return bool(foes_from(scenario, [name]))
    except InputError:
        return False
