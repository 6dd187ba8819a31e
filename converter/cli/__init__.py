"""Each command of the command line is the function of its name in the module of its name."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from converter.common.imports import postpone

COMMANDS = (
    "convert", "check", "explain", "list", "new", "data", "odds", "roll", "reference",
    "game", "balance", "fidelity", "serve", "site", "completion",
)  # fmt: skip
_INTERRUPTED = 130


class _Commands(click.Group):
    """This imports a command only when it is used, and answers every failure in plain words."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        # Once that command is imported, `list` here is its module.
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"converter.cli.{cmd_name}")
        commands = (each for each in vars(module).values() if isinstance(each, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from converter.common.names import closest

            meant = closest(args[0], COMMANDS) or f"convert {args[0]}"
            ctx.fail(f"No such command {args[0]!r}. Did you mean {f'sg40k {meant}'!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(_INTERRUPTED)
        except click.ClickException as failure:
            from converter.common.terminal import printable

            # It may quote what the user typed, and click prints it as it is.
            vars(failure).update(message=printable(failure.message))
            raise
        except (click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as failure:
            from converter.cli.report import diagnose, report

            report(diagnose(failure))
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="stargrunt40k", prog_name="sg40k")
def sg40k() -> None:
    """Turn Warhammer 40,000 datasheets, codexes and army lists into Stargrunt II cards.

    \b
    To start:
      sg40k convert marine-strike-force -o cards.pdf
      sg40k convert "My Army.rosz" -o cards.pdf
      sg40k serve
    """


def main() -> None:
    # A run builds many small objects and frees few, so frequent collections only cost time.
    gc.set_threshold(1_000_000, 20, 20)
    # Else pydantic reads every installed package's metadata, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    postpone("importlib.metadata", "entry_points")
    signal.signal(signal.SIGTERM, _stop)
    # The window was closed. Under nohup that is to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, _stop)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sg40k(prog_name="sg40k")
    except OSError as failure:  # Help is written before any command starts.
        from converter.cli.report import diagnose, report

        report(diagnose(failure))
        sys.exit(1)
    finally:
        _flush()
        # Else Python takes every object apart as it exits, which is a fifth of a short run.
        gc.freeze()


def _stop(*_: object) -> NoReturn:
    raise KeyboardInterrupt


def _flush() -> None:
    """Python would otherwise complain at exit about output that a closed pipe never took."""
    try:
        sys.stdout.flush()
    except (OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
