"""Playing cards, drawn with text."""

import click

from make24.game.round import Round
from make24.model.notation import pretty_value

SUITS, RED_SUITS = "♠♥♣♦", "♥♦"
LEAST_CARD_WIDTH = 7
MAX_CORNER_LABEL = 2  # characters


def card_lines(game: Round) -> list[str]:
    """The cards on the table, side by side."""
    cards = []
    for at, value in enumerate(game.board.position.slots):
        if value is not None:
            label, suit = (
                ("", " ") if value.op else (game.puzzle.labels[at], SUITS[at % len(SUITS)])
            )
            cards.append(_card(label, suit, pretty_value(value)))
    return [" ".join(line) for line in zip(*cards, strict=True)]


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
