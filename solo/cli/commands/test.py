"""`solo test`: play a scenario's walkthroughs."""

from pathlib import Path

import click

from solo.cli.options import FILE, json_of
from solo.cli.output import as_typed, print_json, say
from solo.errors import InputError
from solo.model.scenario import Scenario
from solo.play import walkthrough
from solo.scenario import reading


@click.command()
@click.argument("scenario")
@click.argument("walkthroughs", nargs=-1, type=FILE)
@click.option("--show", is_flag=True, help="Print each game as it is played.")
@json_of("the results")
@click.pass_context
def command(context: click.Context, scenario: str, walkthroughs: tuple[Path, ...], show: bool, as_json: bool) -> None:
    """Play the walkthroughs (.walk files) beside a scenario, or those that are named."""
    main = reading.find(scenario)
    read = reading.read(main)
    adventure = read.playable()
    if not (paths := list(walkthroughs) or walkthrough.beside(main, read.sources.paths)):
        recording = as_typed("solo", "play", main, "--record", main.with_suffix(walkthrough.SUFFIX))
        raise InputError(f"{main} has no walkthrough; record one with: {recording}")
    results = []
    for path in paths:
        failure = _failure(adventure, path, show and not as_json)
        results.append({"file": path, "passed": not failure, "failure": failure or None})
        if not as_json:
            say(f"FAIL {failure}" if failure else f"ok   {path}")
    failed = sum(not result["passed"] for result in results)
    if as_json:
        print_json({"passed": len(results) - failed, "failed": failed, "walkthroughs": results})
    else:
        click.echo(f"\n{len(results) - failed} passed, {failed} failed.")
    context.exit(1 if failed else 0)


def _failure(scenario: Scenario, path: Path, show: bool) -> str:
    try:
        for turn, failure in walkthrough.play(scenario, walkthrough.load(path)):
            if show:
                say(f"{turn.text}\n" if turn.input is None else f"> {turn.input}\n{turn.text}\n")
            if failure:
                return str(failure)
    except InputError as error:
        return str(error) if str(error).startswith(str(path)) else f"{path}: {error}"
    return ""
