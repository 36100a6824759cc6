"""Finds the subcommand, and turns errors into messages and exit codes."""

import os
import sys
from importlib import import_module
from typing import Any

import click

import make24
from make24.cli.console import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, UNDECIDED, fail
from make24.cli.resources import Terminated
from make24.messages import Message
from make24.model.cards import FACES

# Each is loaded only when it is used, to keep the start quick.
COMMANDS = (
    "solve",
    "reach",
    "check",
    "play",
    "serve",
    "site",
    "deal",
    "worksheet",
    "study",
    "grade",
)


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
        if not args:
            args = [] if ctx.resilient_parsing else ["--help"]
        elif not _is_word(args[0]) and args[0] not in ("-h", "--help", "--version"):
            args = ["solve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except make24.BadInput as error:
            fail(error.message, BAD_INPUT)
        except make24.Undecided as error:
            fail(Message("cli.undecided", cause=error.message), UNDECIDED)
        except Terminated as stop:
            fail(Message("cli.interrupted"), stop.status)
        except KeyboardInterrupt:
            fail(Message("cli.interrupted"), INTERRUPTED)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries to flush it again
            if isinstance(error, BrokenPipeError):
                fail(Message("cli.output_closed"), CLOSED_PIPE)
            fail(error.strerror or str(error), BAD_INPUT)


def _is_word(text: str) -> bool:
    """Whether it is too long for one card, and is not a run of cards such as "aakk"."""
    return text.isalpha() and len(text) > len("as") and not set(text.upper()) <= set(FACES["rank"])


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
      make24 reach 4 4 4 4           every target from 0 to 100
      make24 check 1 2 3 4 --answer "4(1+2+3)"
      make24 play                    play here, or in a browser with: make24 serve
      make24 worksheet -o sheet.pdf  puzzles to print
      make24 study                   is 24 the best target?

    \b
    Exit status: 0 solved, correct or done; 1 no solution or wrong answer;
    2 bad input, or too little memory; 3 undecided.
    """
