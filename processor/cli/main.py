"""The `chancery` command. Each module beside this one adds its own, in a list named COMMANDS."""

import gc
import importlib
import io
import logging
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import processor.cli
from processor.cli.shell import Shell
from processor.engine.messages import Message, Refusal, say


def _commands() -> Iterator[click.Command]:
    for module in pkgutil.iter_modules(processor.cli.__path__):
        yield from getattr(importlib.import_module(f"processor.cli.{module.name}"), "COMMANDS", [])


class Chancery(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(command.name or "" for command in _commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return next((command for command in _commands() if command.name == cmd_name), None)

    def invoke(self, ctx: click.Context) -> Any:
        shell = ctx.ensure_object(Shell)
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if (cause := _cause(error)) is None:
                raise
            _complain(shell, cause)
            ctx.exit(1)
        finally:
            shell.close()


def _cause(error: Exception) -> Message | None:
    """What the user can mend. Anything else is a fault of ours, and keeps its traceback."""
    from jinja2 import TemplateError

    if isinstance(error, Refusal):
        return error.message
    if isinstance(error, OSError):
        return say("cli.system", file=str(error.filename or ""), why=error.strerror or str(error))
    # Jinja puts a template's own lines in the traceback.
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames if frame.filename.endswith(".j2")]
    if isinstance(error, TemplateError) or frames[-1].filename.endswith(".j2"):
        file, line = places[-1] if places else (None, None)
        return say("cli.template", file=file, line=line, why=str(error).partition("\n")[0])
    return None


def _complain(shell: Shell, cause: Message) -> None:
    """In the packaged words, since the game's own may be what is broken."""
    if "game" in vars(shell):
        shell.ruleset = shell.game.ruleset_name
        shell.close()
    shell.say(cause, err=True)


@click.group(cls=Chancery, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "folder",
    type=click.Path(path_type=Path),
    default=".",
    metavar="DIR",
    help="The game's folder. By default, the current one.",
)
@click.option(
    "--by", "who", envvar="CHANCERY_DM", default="", metavar="NAME", help="Which DM you are."
)
@click.version_option(package_name="chancery")
@click.pass_obj
def chancery(shell: Shell, folder: Path, who: str) -> None:
    """Run a play-by-email game: take in turns, draft, rule, approve and publish."""
    shell.folder, shell.who = folder, who


def collect_seldom() -> None:
    """Imports and drafts keep nearly all that they allocate, so looking for cycles among it is
    waste: a tenth of start-up, and a third of a draft. When it does look, it looks deep.
    """
    gc.set_threshold(500_000, 1, 1)


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(format="%(message)s")
    try:
        chancery(prog_name="chancery")
    finally:
        # Nor need the collector go through everything once more at exit.
        gc.freeze()
