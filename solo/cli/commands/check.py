"""`solo check`: find a scenario's faults."""

import click

from solo.cli.options import json_of
from solo.cli.output import print_json, say
from solo.errors import InputError
from solo.scenario.checking import Problem, Report, check
from solo.scenario.problems import listing


@click.command()
@click.argument("scenario")
@click.option("--strict", is_flag=True, help="Give exit status 1 for warnings too.")
@json_of("the problems")
@click.pass_context
def command(context: click.Context, scenario: str, strict: bool, as_json: bool) -> None:
    """Find every fault in a scenario, with its line and a likely fix."""
    try:
        report = check(scenario)
    except InputError as error:
        if not as_json:
            raise
        report = Report(0, [Problem("error", scenario, 0, str(error))])
    if as_json:
        print_json(report)
    else:
        say(f"{listing(report.problems)}\n\n{_summary(report)}".strip())
    context.exit(1 if report.errors or (strict and report.problems) else 0)


def _summary(report: Report) -> str:
    counts = {"room": report.rooms, "error": len(report.errors), "warning": len(report.problems) - len(report.errors)}
    parts = [f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    if not parts:
        return "No problems. It has no rooms, so it is for a scenario to include."
    return ", ".join(parts if report.problems else [*parts, "no problems"]) + "."
