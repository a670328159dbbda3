"""What every subcommand writes with: files, JSON and the terminal."""

import json
import os
import re
import shutil
import sys
import textwrap
from functools import partial
from pathlib import Path

import click
import msgspec

from solo.errors import InputError

# Control codes and text-direction overrides, with which a file could take over the screen.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_JSON = json.JSONEncoder(default=partial(msgspec.to_builtins, enc_hook=str), check_circular=False)


def printable(text: str) -> str:
    return text if text.replace("\n", " ").isprintable() else _UNPRINTABLE.sub("", text)  # the test is far quicker


def write_file(path: str | Path, text: str, force: bool = False) -> None:
    """Write the whole file or none of it. An existing one is replaced only with `force`."""
    path = Path(path)
    refuse_to_overwrite(path, force)
    if path.exists() and not path.is_file():  # a device or a pipe can be written to, but must not be replaced
        path.write_text(text, encoding="utf-8", newline="\n")
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".solo-{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(text, encoding="utf-8", errors="replace", newline="\n")
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = f"{error.filename} is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write {path}: {cause}") from None


def refuse_to_overwrite(path: str | Path, force: bool) -> None:
    """Call this before slow work, so that the user hears of the clash at once."""
    if Path(path).is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} already exists; choose another name, or add --force to replace it")
    if os.path.isfile(path):
        from solo.play.saves import refuse_if_in_use  # most runs replace nothing, and need no SQLite

        refuse_if_in_use(Path(path))


def print_json(value: object) -> None:
    """One line, flushed at once. Structs, dataclasses and paths are converted."""
    sys.stdout.write(_JSON.encode(value) + "\n")
    sys.stdout.flush()


def say(text: str, aside: bool = False) -> None:
    """Print lines as they are. An `aside` goes to standard error."""
    click.echo(printable(text), err=aside)


def as_typed(*words: object) -> str:
    """A command line, quoted so that it can be pasted."""
    import shlex
    import subprocess  # slow to import, and never needed in play

    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([str(word) for word in words])


def tell(text: str) -> None:
    """Print paragraphs, wrapped to the window."""
    print(printable("\n".join(map(_wrapped, text.split("\n")))), flush=True)


def ask(prompt: str) -> str:
    """One line, for the questions that come before a game."""
    try:
        return input(printable(f"{_wrapped(prompt)}: "))
    except EOFError:
        raise InputError("the input ended before the question was answered") from None


def _wrapped(line: str) -> str:
    hanging = "    " if line[:1] == " " or line[:1].isdigit() else ""
    return textwrap.fill(line, min(100, shutil.get_terminal_size().columns - 2), subsequent_indent=hanging)
