"""The `solo` command. It imports only the subcommand that is run, and turns every failure into a message."""

import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from solo.cli.output import printable
from solo.errors import InputError
from solo.version import VERSION

_FOLDER = Path(__file__).parent / "commands"
INTERRUPTED = 130  # what shells report for Ctrl-C


class Solo(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (module := _modules().get(cmd_name)) is None:
            return None
        command: click.Command = import_module(f"solo.cli.commands.{module}").command
        command.name = cmd_name
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help":
            click.echo(ctx.get_help())
            ctx.exit()
        if args[0] not in _modules() and not args[0].startswith("-"):
            from difflib import get_close_matches

            meant = next(iter(get_close_matches(args[0], _modules())), f"play {args[0]}")
            ctx.fail(printable(f"No such command {args[0]!r}. Did you mean: solo {meant}"))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each summary in full, where click would cut it to one line."""
        commands = ((name, self.get_command(ctx, name)) for name in self.list_commands(ctx))
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.get_short_help_str(sys.maxsize)) for name, each in commands if each])

    def invoke(self, ctx: click.Context) -> Any:
        _use_utf8()
        collect_rarely()
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # so that a closed pipe is met here, where click ends quietly, and not at exit
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(INTERRUPTED)
        except InputError as error:
            cause = str(error)
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else f"{error.strerror or error}."
        except MemoryError:
            cause = "There is not enough memory for that."
        except Exception as error:
            if os.environ.get("SOLO_DEBUG"):
                raise
            cause = f"Solo has a bug ({type(error).__name__}: {error}). Set SOLO_DEBUG=1 to see where."
        click.echo(printable(cause), err=True)  # only now, since a MemoryError holds the memory that this takes
        raise click.exceptions.Exit(1)


def _modules() -> dict[str, str]:
    """Each subcommand's module. A trailing underscore keeps `import_` and `list_` clear of Python's own names."""
    return {path.stem.rstrip("_"): path.stem for path in _FOLDER.glob("[!_]*.py")}


def collect_rarely() -> None:
    """Start-up makes many objects that last, as does an undo. Collecting among them would only delay the prompt."""
    gc.set_threshold(20_000)


def _use_utf8() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # it was closed before the program began
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            piped_in = name == "stdin" and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if piped_in else "utf-8", errors="replace", newline=None)


@click.group(cls=Solo, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="solo")
@click.option("--plain", is_flag=True, help="Play in plain text, for a screen reader.")
@click.pass_context
def main(ctx: click.Context, plain: bool) -> None:
    """Play a tabletop dungeon alone. With no command, continue your last game or pick an adventure."""
    ctx.default_map = {name: {"plain": plain} for name in ("play", "resume")}
    if ctx.invoked_subcommand is None:
        from solo.cli.start import start

        start(plain)
