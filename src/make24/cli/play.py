"""make24 play"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from time import time
from typing import Any

import click

from make24.cli import options
from make24.cli.terminal import Game
from make24.game.daily import daily, day_at, with_letters
from make24.game.dealing import Dealer
from make24.game.player.actions import Enter, StartRun
from make24.game.scoring import RUN_SECONDS
from make24.messages import text
from make24.model.cards import USUAL_TARGET
from make24.model.puzzle import Puzzle, typed_puzzle

# What each kind of game can honour. Every other option says what to deal.
DAILY_OPTIONS = {"--daily", "--timed"}
HAND_OPTIONS = {
    "--timed",
    "--target",
    "--rules",
    "--ops",
    "--whole",
    "--ordered",
    "--subset",
    "--faces",
}


@click.command(context_settings=options.TAKES_NEGATIVES)
@options.numbers
@click.option("-n", "--count", type=click.IntRange(1, 10**9), metavar="N", help="Stop after N.")
@click.option(
    "--timed",
    "seconds",
    type=click.IntRange(1, 10**6),
    is_flag=False,
    flag_value=RUN_SECONDS,
    metavar="[SECONDS]",
    help=f"Score all you can against the clock ({RUN_SECONDS} s).",
)
@click.option("--daily", "is_daily", is_flag=True, help="Today's three puzzles, the same for all.")
@options.level_and_skill
@options.dealing
@options.language()
def play(
    *,
    numbers: tuple[str, ...],
    count: int | None,
    seconds: int | None,
    is_daily: bool,
    deal_from: dict[str, Any],
    level: str | None,
    skill: str | None,
    unsolvable: float,
) -> None:
    """Play in the terminal.

    \b
    Examples:
      make24 play
      make24 play --timed --level easy --faces rank
      make24 play --daily
      make24 play 3 3 8 8
    """
    puzzles: Iterator[Puzzle]
    cards = options.cards_of(numbers) if numbers else None
    if is_daily:
        own_hand = [] if cards is None else [text("terminal.own_hand")]
        options.refuse_others(DAILY_OPTIONS, "terminal.not_with_daily", also=own_hand)
        puzzles = map(with_letters, daily(day_at(time())))
    elif cards is not None:
        options.refuse_others(HAND_OPTIONS, "terminal.not_with_hand")
        target = USUAL_TARGET if deal_from["target"] is None else deal_from["target"]
        faces = deal_from["faces"] or "rank"
        puzzles = iter([typed_puzzle(cards, target, deal_from["rules"], faces)])
    else:
        puzzles = islice(Dealer(**deal_from).stream(level, unsolvable, skill), count)
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has line editing without it
            import readline  # noqa: F401
    opening = StartRun(seconds) if seconds else Enter("daily" if is_daily else "practice")
    Game(lambda: next(puzzles, None)).play(opening)
