"""`solo parse`: how lines are read, with no scene."""

import sys
from typing import Any

import click
import msgspec

from solo.cli.output import print_json, printable
from solo.errors import InputError
from solo.language.declarations import UNCLEAR, Declaration
from solo.language.lexicon import reported
from solo.language.parsing import parse


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each line.")
def command(as_json: bool) -> None:
    """Show how each line of standard input is read, with no scene."""
    for typed in sys.stdin:
        line = typed.rstrip("\r\n")
        try:
            declarations, problem = parse(line), ""
        except InputError as error:
            declarations, problem = [], str(error)
        if as_json:
            print_json(_reading(line, declarations) | ({"error": problem} if problem else {}))
        else:
            click.echo(printable("; ".join(map(_shown, declarations)) or problem or "unclear"))


def _reading(line: str, declarations: list[Declaration]) -> dict[str, Any]:
    understood = [each for each in declarations if each.verb != UNCLEAR]
    reading: dict[str, Any] = {"input": line, "actions": [_action(each) for each in understood if not each.negated]}
    if declined := [_action(each) for each in understood if each.negated]:
        reading["declined"] = declined
    return reading


def _action(declaration: Declaration) -> dict[str, Any]:
    fields = msgspec.to_builtins(declaration)
    for phrase in fields.get("phrases", ()):
        phrase.update({key: [" ".join(name) for name in phrase[key]] for key in ("names", "excepted") if key in phrase})
    return {"action": reported(declaration.verb), **fields}


def _shown(declaration: Declaration) -> str:
    if declaration.verb == UNCLEAR:
        return f"unclear ({declaration.text})"
    words = [f"{declaration.actor}:" * bool(declaration.actor), "not" * declaration.negated, reported(declaration.verb)]
    for phrase in declaration.phrases:
        words += [phrase.link, *(f"[{' '.join(name)}]" for name in phrase.names)]
        words += [f"except [{' '.join(name)}]" for name in phrase.excepted]
    raw = declaration.speech or ("" if declaration.phrases else declaration.rest)
    words += [declaration.manner, f'"{raw}"' * bool(raw)]
    return " ".join(filter(None, words))
