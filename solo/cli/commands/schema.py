"""`solo schema`: describe the scenario format, for editors or for people."""

import json

import click

from solo.scenario.key_tables import key_tables
from solo.scenario.schema import schema


@click.command()
@click.option("--markdown", is_flag=True, help="Print every key as Markdown tables instead.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, which is the default.")
def command(markdown: bool, as_json: bool) -> None:
    """Print the scenario format's JSON Schema, with which an editor can complete and check keys."""
    click.echo(key_tables() if markdown and not as_json else json.dumps(schema(), indent=2))
