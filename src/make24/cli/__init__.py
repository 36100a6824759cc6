"""The `make24` command: it finds the subcommand, and turns errors into messages and exit codes."""

import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

import make24
from make24.cli.console import BAD_INPUT, UNDECIDED, say

# Each is loaded only when it is used, to keep the start quick.
COMMANDS = ("solve", "check", "play", "serve", "deal", "worksheet", "study", "grade")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"make24.cli.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Anything that is not a command, nor a misspelt one, is a hand to solve."""
        first = args[0] if args else "--help"
        is_word = first.isalpha() and set(first.lower()) - set("atjqk") and len(first) > 2
        if not is_word and first not in ("-h", "--help", "--version"):
            args = ["solve", *args]
        return super().parse_args(ctx, args or ["--help"] * (not ctx.resilient_parsing))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except make24.BadInput as error:
            _fail(str(error), BAD_INPUT)
        except make24.Undecided as error:
            _fail(f"undecided: {error}", UNDECIDED)
        except KeyboardInterrupt:
            _fail("interrupted", 130)
        except MemoryError:
            _fail("undecided: this machine ran out of memory", UNDECIDED)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries to flush it again
            if isinstance(error, BrokenPipeError):
                _fail("the output was closed before the end", 141)
            _fail(error.strerror or str(error), BAD_INPUT)


def _fail(message: str, status: int) -> NoReturn:
    say(f"make24: {message}")
    sys.exit(status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    make24.__version__,
    message=f"make24 %(version)s ({'compiled' if make24.COMPILED else 'uncompiled'})",
)
def cli() -> None:
    """Use each number once, with + - * / and brackets, to make 24.

    \b
    Examples:
      make24 3 3 8 8                 short for: make24 solve 3 3 8 8
      make24 a j q k --all           every distinct solution
      make24 check 1 2 3 4 --answer "4(1+2+3)"
      make24 play                    play here, or in a browser with: make24 serve
      make24 worksheet -o sheet.pdf  puzzles to print
      make24 study                   is 24 the best target?

    \b
    Exit status: 0 solved, correct or done; 1 no solution or wrong answer;
    2 bad input; 3 undecided.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    gc.freeze()  # what is loaded by now lives to the end, and need not be searched for cycles
    cli(prog_name="make24")
