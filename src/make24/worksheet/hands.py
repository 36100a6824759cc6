"""A puzzle's cards, its target and its level, as figures. A card is 1 high."""

from make24.game.levels import LEVELS, Level
from make24.model.puzzle import Puzzle
from make24.worksheet import maths
from make24.worksheet.groups import word_for
from make24.worksheet.shapes import (
    CENTRE,
    RIGHT,
    Box,
    Circle,
    Figure,
    Shape,
    Text,
    beside,
    lettering,
    stacked,
)

_SUITS = "♠♡♣♢"
_CARD_WIDTH, _GAP, _PADDING = 0.74, 0.1, 0.14
_LABEL_SIZE, _LEAST_LABEL_SIZE, _SUIT_SIZE, _TARGET_SIZE = 0.42, 0.32, 0.17, 0.34
_DOT_PITCH, _DOT_RADIUS = 0.75, 0.26


def labels(puzzle: Puzzle, *, bold: bool = False) -> list[Figure]:
    """What each card shows, at size 1."""
    return [
        lettering(label, CENTRE, bold=bold) if label.isalpha() else maths.number(number, bold=bold)
        for label, number in zip(puzzle.labels, puzzle.numbers, strict=True)
    ]


def arrangements(puzzle: Puzzle) -> list[Figure]:
    """Its cards in one row, in two, and so on."""
    faces = labels(puzzle, bold=True)
    width = max(_CARD_WIDTH, *(_LEAST_LABEL_SIZE * face.width + _PADDING for face in faces))
    cards = [_card(face, width, _SUITS[place % len(_SUITS)]) for place, face in enumerate(faces)]
    lengths = {-(-len(cards) // rows) for rows in range(1, len(cards) + 1)}
    return [_in_rows(cards, length) for length in sorted(lengths, reverse=True)]


def target(puzzle: Puzzle) -> Figure:
    """To stand beside the cards."""
    return maths.number(puzzle.target, "→ ").scaled(_TARGET_SIZE).raised(-0.36 * _TARGET_SIZE)


def dots(level: Level | None) -> Figure:
    """One filled for the easiest level and all for the hardest, to go with text of size 1."""
    shapes: list[Shape] = []
    if level:
        rank = list(LEVELS).index(level)
        shapes += [
            Circle(_DOT_RADIUS + step * _DOT_PITCH, -0.35, _DOT_RADIUS, filled=step <= rank)
            for step in range(len(LEVELS))
        ]
    return Figure((len(LEVELS) - 1) * _DOT_PITCH + 2 * _DOT_RADIUS, 0.8, 0.2, shapes)


def named_dots(level: Level) -> Figure:
    return beside([dots(level), lettering(word_for(level))], gap=0.5)


def _in_rows(cards: list[Figure], length: int) -> Figure:
    rows = [beside(cards[start : start + length], _GAP) for start in range(0, len(cards), length)]
    return stacked(rows, _GAP, CENTRE)


def _card(face: Figure, width: float, suit: str) -> Figure:
    """Its baseline runs through its middle."""
    face = face.scaled(_LABEL_SIZE, width - _PADDING)
    shapes: list[Shape] = [
        Box(0, -0.5, width, 1, radius=0.09),
        *face.at((width - face.width) / 2, (face.above - face.below) / 2 + 0.02),
    ]
    if face.height <= _LABEL_SIZE * 1.01:  # a fraction needs the corners too
        shapes.append(Text(0.05, -0.31, suit, _SUIT_SIZE))
        shapes.append(Text(width - 0.05, 0.43, suit, _SUIT_SIZE, align=RIGHT))
    return Figure(width, 0.5, 0.5, shapes)
