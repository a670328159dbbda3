"""Options that several subcommands share."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from solo.model.scenario import Scenario

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(path_type=Path)
PLAIN = click.option("--plain", is_flag=True, help="No colour, status bar or drawings, for a screen reader.")
FORCE = click.option("--force", is_flag=True, help="Replace a file that already exists.")
TURNS_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Answer each line with one JSON object.")


def json_of(what: str) -> Callable[[F], F]:
    return click.option("--json", "as_json", is_flag=True, help=f"Print {what} as JSON.")


def any_seed(help: str) -> Callable[[F], F]:
    """A seed that is picked at random unless it is given."""
    return click.option("--seed", type=int, default=fresh_seed, help=help)


def fresh_seed() -> int:
    """Short enough to pass on to a friend."""
    return random.randrange(1_000_000)


def note_if_already_aged(scenario: "Scenario", age: int | None) -> None:
    if age is not None and scenario.growth.aged:
        click.echo("This scenario is already aged, so --age is ignored. `solo age --more` ages it further.", err=True)
