"""The plain shapes that a page is made of. Lengths are millimetres from its top left corner."""

import re
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

POINT = 25.4 / 72
THIN, THICK = 0.18, 0.3
BLACK, GREY = 0.0, 0.55  # the share of white
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # the share of a text that lies before its place
DASH = 1.5
LEADING = 0.35  # between lines of text, in ems

# In ems, plain and bold, after DejaVu Sans. Any other character counts as the widest.
_WIDTHS = {
    character: (plain, bold)
    for characters, plain, bold in (
        (" .,'·ijl", 0.32, 0.35),
        ("()/:;!-frtI", 0.4, 0.46),
        ("0123456789abcdeghknopqsuvxyz", 0.64, 0.7),
        ("ABCDEFGHJKLNOPQRSTUVXYZ", 0.78, 0.85),
        ("+−×÷=→", 0.84, 0.84),
    )
    for character in characters
}
_WIDEST = (1.0, 1.1)

# Chinese is written in squares of one em, with no spaces. A line may end at any of them, but
# punctuation stays with its words.
_SQUARE = "[\u3000-\u9fff\uff01-\uff60]"
_OPENING, _CLOSING = "(（《“‘", ").,，。、；：！？）》”’…"
_BREAK = f"(?= )|(?<![ {_OPENING}])(?![{_CLOSING}])(?:(?<={_SQUARE})|(?={_SQUARE}))"


class Text(NamedTuple):
    """`y` is its baseline. It is drawn smaller than `size` if it would be wider than its room."""

    x: float
    y: float
    words: str
    size: float
    bold: bool = False
    align: float = LEFT
    room: float = inf

    def placed(self, x: float, y: float, scale: float) -> "Text":
        x, y = x + scale * self.x, y + scale * self.y
        return Text(x, y, self.words, scale * self.size, self.bold, self.align, scale * self.room)

    def fitted_size(self, ems: float) -> float:
        """Its size in a font that makes it so many ems wide."""
        return self.room / ems if ems * self.size > self.room else self.size


class Line(NamedTuple):
    """Straight strokes from each point to the next."""

    points: tuple[tuple[float, float], ...]
    grey: float = BLACK
    thickness: float = THIN
    dashed: bool = False

    def placed(self, x: float, y: float, scale: float) -> "Line":
        points = tuple((x + scale * across, y + scale * down) for across, down in self.points)
        return self._replace(points=points)


class Box(NamedTuple):
    """An outline with round corners."""

    x: float
    y: float
    width: float
    height: float
    radius: float

    def placed(self, x: float, y: float, scale: float) -> "Box":
        x, y = x + scale * self.x, y + scale * self.y
        return Box(x, y, scale * self.width, scale * self.height, scale * self.radius)


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    filled: bool

    def placed(self, x: float, y: float, scale: float) -> "Circle":
        return Circle(x + scale * self.x, y + scale * self.y, scale * self.radius, self.filled)


Shape = Text | Line | Box | Circle


class Page(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]


class Figure(NamedTuple):
    """Shapes that are placed and sized as one. They reach so far above and below a baseline."""

    width: float
    above: float
    below: float
    shapes: list[Shape]

    @property
    def height(self) -> float:
        return self.above + self.below

    def at(self, x: float, y: float, scale: float = 1) -> list[Shape]:
        return [shape.placed(x, y, scale) for shape in self.shapes]

    def scaled(self, scale: float, room: float = inf) -> "Figure":
        """So many times as large, or as large as fits a width."""
        if scale * self.width > room:
            scale = room / self.width
        width, above, below = scale * self.width, scale * self.above, scale * self.below
        return Figure(width, above, below, self.at(0, 0, scale))

    def raised(self, rise: float) -> "Figure":
        return Figure(self.width, self.above + rise, self.below - rise, self.at(0, -rise))


def ems(words: str, *, bold: bool = False) -> float:
    """About how wide a text is, with no font to measure it by. Digits and signs are close."""
    widths = (_WIDTHS.get(character) or _other_widths(character) for character in words)
    return sum(heavy if bold else plain for plain, heavy in widths)


def _other_widths(character: str) -> tuple[float, float]:
    return (1, 1) if re.match(_SQUARE, character) else _WIDEST


def lettering(words: str, align: float = LEFT, *, bold: bool = False) -> Figure:
    """A text of size 1. `align` places it in its width, where the font proves narrower."""
    width = ems(words, bold=bold)
    return Figure(width, 0.8, 0.2, [Text(align * width, 0, words, 1, bold, align, width)])


def rule(left: float, right: float, y: float, grey: float = BLACK) -> Line:
    return Line(((left, y), (right, y)), grey)


def beside(figures: Iterable[Figure], gap: float = 0) -> Figure:
    """From left to right on one baseline."""
    shapes: list[Shape] = []
    x = above = below = 0.0
    for figure in figures:
        shapes += figure.at(x, 0)
        x += figure.width + gap
        above, below = max(above, figure.above), max(below, figure.below)
    return Figure(x - gap, above, below, shapes)


def stacked(figures: list[Figure], gap: float = 0, align: float = LEFT) -> Figure:
    """From top to bottom, on the baseline of the first."""
    width, above = max(figure.width for figure in figures), figures[0].above
    shapes: list[Shape] = []
    y = -above
    for figure in figures:
        shapes += figure.at(align * (width - figure.width), y + figure.above)
        y += figure.height + gap
    return Figure(width, above, y - gap, shapes)


def wrapped(figures: Iterable[Figure], room: float, gap: float) -> list[Figure]:
    """Lines of figures, each no wider than the room."""
    lines: list[list[Figure]] = []
    free = -inf
    for figure in figures:
        if figure.width > free:
            lines.append([])
            free = room
        lines[-1].append(figure.scaled(1, room))
        free -= figure.width + gap
    return [beside(line, gap) for line in lines]


def paragraph(words: str, size: float, room: float) -> Figure:
    lines: list[str] = []
    for piece in filter(None, re.split(_BREAK, words)):
        if lines and size * ems(lines[-1] + piece) <= room:
            lines[-1] += piece
        else:
            lines.append(piece.removeprefix(" "))
    return stacked([lettering(line).scaled(size, room) for line in lines], LEADING * size)
