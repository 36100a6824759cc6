"""make24 play"""

import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from math import ceil, inf
from time import monotonic
from typing import Any

import click
from click.core import ParameterSource

from make24.cli import options
from make24.game.dealing import Dealer, daily, today
from make24.game.round import RUN_SECONDS, Reply, Round
from make24.model.errors import BadInput, listed
from make24.model.notation import value_text
from make24.model.puzzle import Puzzle, typed_puzzle
from make24.search.deadline import Deadline

WORDS = """\
Type a whole answer, such as (7+5)*(3-1), or one step at a time, such as 7+5.
  hint   a nudge, and more each time     undo   take back a step
  none   "this has no solution"          skip   go on to the next
  again  find another way, after a win   show   the last puzzle's solutions
  quit   stop"""
COLOURS = {"won": "green", "wrong": "red", "note": "cyan", "moved": None}
THINKING_SECONDS = 10
# What each kind of game can honour. Every other option says what to deal.
DAILY_OPTIONS = {"--daily", "--timed"}
HAND_OPTIONS = {"--timed", "--target", "--rules", "--ops", "--whole", "--faces"}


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
@click.option("--daily", "is_daily", is_flag=True, help="Today's puzzle, the same for everyone.")
@options.dealing
def play(
    numbers: tuple[str, ...],
    count: int | None,
    seconds: int | None,
    is_daily: bool,
    deal_from: dict[str, Any],
    level: str | None,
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
    puzzles: Iterable[Puzzle]
    cards = options.cards_of(numbers) if numbers else None
    if is_daily:
        unused = _given_besides(DAILY_OPTIONS)
        if cards is not None:
            unused.append("a hand of your own")
        _refuse(unused, "--daily is the same puzzle for everyone")
        puzzles = [daily(today())]
    elif cards is not None:
        _refuse(_given_besides(HAND_OPTIONS), "A hand of your own is one puzzle, and is not dealt")
        target = 24 if deal_from["target"] is None else deal_from["target"]
        puzzles = [typed_puzzle(cards, target, deal_from["rules"], deal_from["faces"] or "rank")]
    else:
        puzzles = islice(Dealer(**deal_from).stream(level, unsolvable), count)
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has line editing without it
            import readline  # noqa: F401
    Game(seconds or inf).play(puzzles)


def _given_besides(honoured: set[str]) -> list[str]:
    """The other options on the command line, by their long names."""
    context = click.get_current_context()
    given = [
        max(option.opts, key=len)
        for option in context.command.params
        if isinstance(option, click.Option)
        and context.get_parameter_source(str(option.name)) is ParameterSource.COMMANDLINE
    ]
    return [name for name in given if name not in honoured]


def _refuse(unused: list[str], reason: str) -> None:
    if unused:
        raise click.UsageError(f"{reason}, so {listed(unused)} cannot be used with it.")


class Game:
    def __init__(self, seconds: float) -> None:
        self.rounds: list[Round] = []
        self.started = monotonic()
        self.seconds = seconds

    def play(self, puzzles: Iterable[Puzzle]) -> None:
        try:
            for puzzle in puzzles:
                if not self.rounds:
                    click.echo(WORDS)
                self.rounds.append(Round(puzzle))
                self.turns(self.rounds[-1])
            if not self.rounds:
                raise BadInput("there is no such puzzle with these cards, targets and rules")
            while sys.stdin.isatty() and (word := self.ask("again, show or quit")):
                self.look_back(word.lower())
        except (EOFError, KeyboardInterrupt):
            click.echo()
        self.sum_up()

    def turns(self, current: Round) -> None:
        self.draw(current)
        words = {"hint": Round.hint, "undo": Round.undo, "skip": Round.skip, "none": Round.claim}
        while not current.over:
            text = self.ask("")
            word = text.lower()
            current.deadline = Deadline(THINKING_SECONDS)
            if word in ("help", "?"):
                click.echo(WORDS)
            elif word in ("again", "show"):
                self.look_back(word)
                self.draw(current)
            elif text:
                moves = len(current.positions)
                self.tell(words[word](current) if word in words else current.move(text))
                if not current.over and len(current.positions) != moves:
                    self.draw(current)
        if current.progress.found and (left := current.ways_left()):
            count = f"At least {left}" if current.more_solutions else left
            click.echo(f"{count} more {'ways' if left > 1 else 'way'}: type again to look for one.")

    def look_back(self, word: str) -> None:
        last = next((past for past in reversed(self.rounds) if past.over), None)
        if last is None:
            click.echo("Finish a puzzle first, or skip it.")
            return
        last.deadline = Deadline(THINKING_SECONDS)
        if word == "again":
            self.tell(last.again())
            if not last.over:
                self.turns(last)
        elif word == "show":
            lines = [f"  {way}{'  ✓' * last.is_found(way)}" for way in last.solutions]
            if last.more_solutions:
                lines.append(
                    "There may be others." if lines else "I found no way in a quick search."
                )
            click.echo("\n".join(lines) or "That one had no solution.")

    def ask(self, prompt: str) -> str:
        """A line from the player. Raises EOFError when the game is to end."""
        left = self.seconds - (monotonic() - self.started)
        text = input(f"{ceil(left)} s {prompt}> " if left < inf else f"{prompt}> ").strip()
        if not sys.stdin.isatty():
            click.echo(text[:200])
        if monotonic() - self.started > self.seconds:
            click.secho("Time is up.", bold=True, nl=False)
            raise EOFError
        if text.lower() in ("quit", "exit"):
            raise EOFError
        return text

    def tell(self, reply: Reply) -> None:
        click.secho(reply.message, fg=COLOURS[reply.kind])

    def draw(self, current: Round) -> None:
        puzzle, cards = current.puzzle, []
        if len(current.positions) == 1:
            heading = f"Puzzle {self.rounds.index(current) + 1}: make {puzzle.target}"
            click.echo(f"\n{click.style(heading, bold=True)}  ({puzzle.rules})")
        for at, value in enumerate(current.position.slots):
            if value is not None:
                face, suit = ("", " ") if value.op else (puzzle.labels[at], "♠♥♣♦"[at % 4])
                cards.append(_card(face, suit, value_text(value)))
        for line in zip(*cards, strict=True):
            click.echo(" ".join(line))

    def sum_up(self) -> None:
        won = [past for past in self.rounds if past.won]
        skipped = sum(past.progress.outcome == "skipped" for past in self.rounds)
        for past in won:
            past.deadline = Deadline()
        minutes, seconds = divmod(round(min(monotonic() - self.started, self.seconds)), 60)
        click.secho(
            f"Solved {len(won)}, skipped {skipped}, in {minutes}:{seconds:02}. "
            f"Score: {sum(past.points for past in won)}.",
            bold=True,
        )


def _card(face: str, suit: str, value: str) -> list[str]:
    """Five lines. The value is in the middle, whatever the corners show."""
    width = max(len(value) + 2, 7)
    corner = face + suit if len(face) <= 2 else suit
    ink = "red" if suit in "♥♦" else None
    inside = [
        click.style(corner.ljust(width), fg=ink),
        click.style(value.center(width), bold=True),
        click.style(corner.rjust(width), fg=ink),
    ]
    return [f"╭{'─' * width}╮", *(f"│{line}│" for line in inside), f"╰{'─' * width}╯"]
