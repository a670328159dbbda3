"""Options that several subcommands share."""

import click

PLAIN = click.option("--plain", is_flag=True, help="No colour, status bar or drawings, for a screen reader.")
TURNS_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Answer each line with one JSON object.")
FORCE = click.option("--force", is_flag=True, help="Replace a file that already exists.")
