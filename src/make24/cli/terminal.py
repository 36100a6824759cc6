"""The game in a terminal: it draws the cards, and turns what is typed into actions."""

import sys
from collections.abc import Iterable
from math import ceil, inf
from time import monotonic

import click

from make24.cli.timed_input import read_line
from make24.game.round import Action, Reply, Round
from make24.messages import text
from make24.model.errors import BadInput
from make24.model.notation import pretty, pretty_value, sign_of
from make24.model.operators import RAISE, ROOT
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.deadline import Deadline

# Any other text is a move.
ACTIONS: dict[str, Action] = {"hint": "hint", "undo": "undo", "skip": "skip", "none": "claim"}
QUEEN = "Q"  # typed alone it quits, unless it may be meant as the card
SIGNS = {RAISE: "xⁿ", ROOT: "ⁿ√"}  # of the operations that are written with no sign on the line
COLOURS = {"won": "green", "wrong": "red", "note": "cyan", "moved": None}
SUITS, RED_SUITS = "♠♥♣♦", "♥♦"
HINT_SECONDS, LEAST_HINT_SECONDS = 10, 0.1
MAX_ECHOED = 200  # characters of a line that was piped in
LEAST_CARD_WIDTH = 7
MAX_CORNER_LABEL = 2  # characters


class Game:
    def __init__(self, seconds: float) -> None:
        self.rounds: list[Round] = []
        self.started = monotonic()
        self.seconds = seconds

    @property
    def seconds_left(self) -> float:
        return self.seconds - (monotonic() - self.started)

    def play(self, puzzles: Iterable[Puzzle]) -> None:
        try:
            for puzzle in puzzles:
                if not self.rounds:
                    _help(puzzle.rules)
                self.rounds.append(Round(puzzle))
                self.turns(self.rounds[-1])
            if not self.rounds:
                raise BadInput("terminal.no_puzzle")
            while sys.stdin.isatty() and (word := self.ask(text("terminal.afterwards"))):
                self.look_back(word.lower())
        except (EOFError, KeyboardInterrupt):
            click.echo()
        self.sum_up()

    def turns(self, current: Round) -> None:
        self.draw(current)
        while not current.over:
            typed = self.ask("", has_queen=_has_queen(current))
            word = typed.lower()
            if word in ("help", "?"):
                _help(current.puzzle.rules)
            elif typed.upper() == QUEEN:
                click.echo(text("terminal.queen"))
            elif word in ("again", "show"):
                self.look_back(word)
                self.draw(current)
            elif typed:
                moves = len(current.progress.moves)
                deadline = Deadline(max(min(HINT_SECONDS, self.seconds_left), LEAST_HINT_SECONDS))
                _tell(current.act(ACTIONS.get(word, "move"), typed, deadline))
                if not current.over and len(current.progress.moves) != moves:
                    self.draw(current)
        if current.progress.found and (left := current.recap.ways_left):
            code = "terminal.least_ways_left" if current.recap.more else "terminal.ways_left"
            click.echo(text(code, count=left))

    def look_back(self, word: str) -> None:
        last = next((past for past in reversed(self.rounds) if past.over), None)
        if last is None:
            click.echo(text("terminal.finish_first"))
        elif word == "again":
            _tell(last.again())
            if not last.over:
                self.turns(last)
        elif word == "show":
            _show_solutions(last)
        else:
            click.echo(text("terminal.commands_afterwards"))

    def ask(self, prompt: str, *, has_queen: bool = False) -> str:
        """A line from the player. Raises EOFError when the game is to end."""
        left = self.seconds_left
        if left < inf:
            prompt = text("terminal.timed_prompt", seconds=max(ceil(left), 0), prompt=prompt)
        try:
            typed = read_line(f"{prompt}> ", left).strip()
        except TimeoutError:
            click.echo()
            click.secho(text("terminal.time_up"), bold=True, nl=False)
            raise EOFError from None
        if not sys.stdin.isatty():
            click.echo(typed[:MAX_ECHOED])
        if typed.lower() in ("quit", "exit") or (typed.upper() == QUEEN and not has_queen):
            raise EOFError
        return typed

    def draw(self, current: Round) -> None:
        puzzle, cards = current.puzzle, []
        if not current.progress.moves:
            number = self.rounds.index(current) + 1
            heading = text("terminal.heading", number=number, target=puzzle.target)
            click.echo(f"\n{click.style(heading, bold=True)}  ({_summary(puzzle.rules)})")
        for at, value in enumerate(current.board.position.slots):
            if value is not None:
                label, suit = ("", " ") if value.op else (puzzle.labels[at], SUITS[at % len(SUITS)])
                cards.append(_card(label, suit, pretty_value(value)))
        for line in zip(*cards, strict=True):
            click.echo(" ".join(line))

    def sum_up(self) -> None:
        minutes, seconds = divmod(round(min(monotonic() - self.started, self.seconds)), 60)
        summary = text(
            "terminal.summary",
            solved=sum(past.won for past in self.rounds),
            skipped=sum(past.progress.outcome == "skipped" for past in self.rounds),
            time=f"{minutes}:{seconds:02}",
            score=sum(past.points for past in self.rounds),
        )
        click.secho(summary, bold=True)


def _tell(reply: Reply | None) -> None:
    if reply:
        click.secho(str(reply.message), fg=COLOURS[reply.kind])
        if reply.unreadable:
            click.echo(text("terminal.commands"))


def _help(rules: Rules) -> None:
    click.echo(text("terminal.help"))
    if RAISE in rules.ops:
        click.echo(text("terminal.typing_powers"))
    if ROOT in rules.ops:
        click.echo(text("terminal.typing_roots"))


def _summary(rules: Rules) -> str:
    """The rules' own summary, with the operations as a person writes them."""
    _, *others = rules.summary.params["terms"]
    signs = " ".join(SIGNS.get(op) or sign_of(op) for op in rules.ops)
    return text("rules.summary", terms=[signs, *others])


def _has_queen(current: Round) -> bool:
    cards = zip(current.board.position.slots, current.puzzle.labels, strict=True)
    return any(value and not value.op and label == QUEEN for value, label in cards)


def _show_solutions(game: Round) -> None:
    solutions = game.recap.solutions
    for way in solutions:
        click.echo(f"  {pretty(way)}  ✓" if way in game.found else f"  {pretty(way)}")
    if game.recap.more:
        click.echo(text("terminal.may_be_others" if solutions else "terminal.none_found"))
    elif not solutions:
        click.echo(text("game.had_none"))


def _card(label: str, suit: str, value: str) -> list[str]:
    """Five lines. The value is in the middle, whatever the corners show."""
    width = max(len(f" {value} "), LEAST_CARD_WIDTH)
    corner = label + suit if len(label) <= MAX_CORNER_LABEL else suit
    ink = "red" if suit in RED_SUITS else None
    inside = [
        click.style(corner.ljust(width), fg=ink),
        click.style(value.center(width), bold=True),
        click.style(corner.rjust(width), fg=ink),
    ]
    return [f"╭{'─' * width}╮", *(f"│{line}│" for line in inside), f"╰{'─' * width}╯"]
