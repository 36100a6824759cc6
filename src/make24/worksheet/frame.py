"""What the pages of a booklet have in common: the paper, its margins, the title and the foot."""

from make24.game.levels import LEVELS
from make24.messages import text
from make24.worksheet import hands, wording
from make24.worksheet.booklet import Booklet, Style
from make24.worksheet.shapes import CENTRE, POINT, RIGHT, Page, Shape, Text, beside, ems

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
MARGIN = 14
TITLE_LINE = MARGIN + 6  # the baseline

_TITLE_SIZE, _CORNER_SIZE, _FOOT_SIZE = 22 * POINT, 11 * POINT, 7.5 * POINT
_MAX_CORNER, _SEED_ROOM, _GAP = 70, 66, 6


class Frame:
    def __init__(self, booklet: Booklet, style: Style) -> None:
        self.booklet, self.style = booklet, style
        self.title = wording.title(booklet, style)
        self.width, self.height = PAPERS[style.paper]
        self.left, self.right = MARGIN, self.width - MARGIN
        self.room = self.right - self.left
        self.bottom = self.height - MARGIN - 2  # of what stands above the foot

    def page(self, shapes: list[Shape]) -> Page:
        return Page(self.width, self.height, shapes)

    def heading(self, corner: str) -> list[Shape]:
        taken = min(_CORNER_SIZE * ems(corner, bold=True), _MAX_CORNER)
        room = self.room - taken - _GAP
        return [
            Text(self.left, TITLE_LINE, self.title, _TITLE_SIZE, bold=True, room=room),
            Text(self.right, TITLE_LINE, corner, _CORNER_SIZE, bold=True, align=RIGHT, room=taken),
        ]

    def foot(self, number: int, total: int, *, legend: bool) -> list[Shape]:
        """The seed, the page's number if there are several, and what the dots mean."""
        y = self.height - MARGIN + 3
        shapes: list[Shape] = [
            Text(self.left, y, wording.foot(self.booklet), _FOOT_SIZE, room=_SEED_ROOM)
        ]
        if total > 1:
            words = text("worksheet.page", number=number, total=total)
            shapes.append(Text(self.left + _SEED_ROOM + 14, y, words, _FOOT_SIZE, align=CENTRE))
        if legend:
            levels = beside(map(hands.named_dots, LEVELS), gap=1.3).scaled(_FOOT_SIZE)
            shapes += levels.at(self.right - levels.width, y)
        return shapes
