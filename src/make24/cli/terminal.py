"""The game in a terminal: it draws the cards, and turns what is typed into actions."""

import sys
from contextlib import suppress
from math import ceil, inf
from time import monotonic, time
from typing import Literal

import click

from make24.cli.terminal_cards import card_lines
from make24.cli.timed_input import read_line
from make24.game.daily import PUZZLES_A_DAY
from make24.game.player.actions import Action, InRound, Look
from make24.game.player.play import Source, View, play
from make24.game.player.screen import clock, daily_summary
from make24.game.player.state import Player, Turn
from make24.game.round import Reply, Round
from make24.messages import text
from make24.model.errors import BadInput
from make24.model.notation import label_of, pretty, pretty_value
from make24.model.operators import FACTORIAL, NEGATE, RAISE, ROOT, SQUARE_ROOT
from make24.model.rules import Rules

Command = Literal["hint", "undo", "skip", "claim", "again", "show", "help", "quit"]

# In any language, whichever is spoken. Any other text is a move.
WORDS: dict[Command, tuple[str, ...]] = {
    "hint": ("hint", "提示"),
    "undo": ("undo", "撤销"),
    "skip": ("skip", "keep", "跳过", "保留"),
    "claim": ("none", "无解"),
    "again": ("again", "再来"),
    "show": ("show", "答案"),
    "help": ("help", "?", "？", "帮助"),
    "quit": ("quit", "exit", "退出"),
}
COMMANDS = {word: command for command, words in WORDS.items() for word in words}
QUEEN = "Q"  # typed alone it quits, unless it may be meant as the card
SIGNS = {RAISE: "xⁿ", ROOT: "ⁿ√"}  # of the operations that are written with no sign on the line
TYPING = {
    RAISE: "terminal.typing_powers",
    ROOT: "terminal.typing_roots",
    FACTORIAL: "terminal.typing_factorials",
    SQUARE_ROOT: "terminal.typing_square_roots",
    NEGATE: "terminal.typing_minus",
}
COLOURS = {"won": "green", "wrong": "red", "note": "cyan", "moved": None}
MAX_ECHOED = 200  # characters of a line that was piped in


class Game:
    """One sitting, of which nothing is stored."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.began, self.began_steadily = time(), monotonic()
        self.player = Player(seed="", seen=self.began)

    @property
    def now(self) -> float:
        """The time, which does not jump when the computer's clock is set."""
        return self.began + monotonic() - self.began_steadily

    def play(self, opening: Action) -> None:
        view = self.act(opening)
        if view.round is None:
            raise BadInput("terminal.no_puzzle")
        _help(view.round.puzzle.rules)
        self.draw(view.round)
        try:
            while view.round or sys.stdin.isatty():
                view = self.prompt(view)
        except (EOFError, KeyboardInterrupt):
            click.echo()
        self.sum_up()

    def act(self, action: Action) -> View:
        self.player, view = play(self.player, action, self.now, self.source)
        _tell(view.reply)
        if view.ended:
            _tell_ways_left(view.ended)
        if view.trouble:
            raise view.trouble
        return self.act(InRound("next")) if view.round and view.round.over else view

    def prompt(self, view: View) -> View:
        """Take one line from the player. Raises EOFError when the game is to end."""
        game, before = view.round, _place(self.player.turn)
        typed = self.ask("" if game else text("terminal.afterwards"))
        command = COMMANDS.get(typed.lower())
        is_queen = typed.upper() == QUEEN
        if command == "quit" or (is_queen and not (game and _has_queen(game))):
            raise EOFError
        if command in ("again", "show") and not self.player.last:
            click.echo(text("terminal.finish_first"))
        elif command == "again":
            view = self.act(InRound("again"))
        elif command == "show" and self.player.last:
            _show_solutions(self.player.last.round())
        elif not game:
            if not typed:
                raise EOFError
            click.echo(text("terminal.commands_afterwards"))
        elif command == "help":
            _help(game.puzzle.rules)
        elif is_queen:
            click.echo(text("terminal.queen"))
        elif typed and command != "show":
            view = self.act(InRound(command or "move", typed))
        if view.round and (command in ("again", "show") or _place(self.player.turn) != before):
            self.draw(view.round)
        return view

    def ask(self, prompt: str) -> str:
        run = self.player.live_run
        left = run.seconds_left - (self.now - self.player.seen) if run else inf
        if run:
            prompt = text("terminal.timed_prompt", seconds=max(ceil(left), 0), prompt=prompt)
        try:
            typed = read_line(f"{prompt}> ", left).strip()
        except TimeoutError:
            click.echo()
            click.secho(text("terminal.time_up"), bold=True, nl=False)
            with suppress(BadInput):
                self.act(Look())
            raise EOFError from None
        if not sys.stdin.isatty():
            click.echo(typed[:MAX_ECHOED])
        return typed

    def draw(self, game: Round) -> None:
        puzzle, turn = game.puzzle, self.player.turn
        if turn and not game.progress.moves:
            heading = text("terminal.heading", number=turn.number, target=puzzle.target)
            click.echo(f"\n{click.style(heading, bold=True)}  ({_summary(puzzle.rules)})")
        for line in card_lines(game):
            click.echo(line)
        if near := game.near_miss:
            click.echo(text("terminal.near_miss", value=pretty_value(near)))

    def sum_up(self) -> None:
        player, records = self.player, self.player.records
        summary = text(
            "terminal.summary",
            solved=records.solved,
            skipped=records.skipped,
            time=clock(self.now - self.began),
            score=records.tallies[player.mode].points,
        )
        click.secho(summary, bold=True)
        if records.near_misses:
            click.echo(text("terminal.near_misses", count=records.near_misses))
        if len(scores := records.days.get(player.day, [])) == PUZZLES_A_DAY:
            click.echo(f"\n{daily_summary(player.day, scores)}")


def _place(turn: Turn | None) -> tuple[int, int] | None:
    return (turn.number, len(turn.progress.moves)) if turn else None


def _tell(reply: Reply | None) -> None:
    if reply:
        click.secho(str(reply.message), fg=COLOURS[reply.kind])
        if reply.unreadable:
            click.echo(text("terminal.commands"))


def _tell_ways_left(game: Round) -> None:
    if game.progress.found and (left := game.recap.ways_left):
        code = "terminal.least_ways_left" if game.recap.more else "terminal.ways_left"
        click.echo(text(code, count=left))


def _help(rules: Rules) -> None:
    click.echo(text("terminal.help"))
    for op in rules.ops:
        if op in TYPING:
            click.echo(text(TYPING[op]))


def _summary(rules: Rules) -> str:
    """The rules' own summary, with the operations as a person writes them."""
    _, *others = rules.summary.params["terms"]
    signs = " ".join(SIGNS.get(op) or label_of(op) for op in rules.ops)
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
