"""All that is known of a show: a challenge's puzzles, put before a class one slide at a time."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from make24.game.board import Move
from make24.game.player.said import Said, read_said
from make24.model.errors import BadInput

LEAST_SECONDS, MOST_SECONDS = 5, 3600

Side = Literal[0, 1]
SIDES: tuple[Side, Side] = (0, 1)
Stage = Literal["ready", "puzzle", "hint", "step", "ways", "end"]


class Slide(NamedTuple):
    stage: Stage
    puzzle: int = 0  # its place in the challenge
    part: int = 1  # which hint, step or page of other ways

    @property
    def is_thinking(self) -> bool:
        return self.stage in ("puzzle", "hint")


@dataclass(frozen=True)
class Options:
    thinking_seconds: int = 60  # 0 for no timer
    is_duel: bool = False
    names: tuple[str, str] = ("", "")
    answer_seconds: int = 20

    def __post_init__(self) -> None:
        for seconds in (self.thinking_seconds or LEAST_SECONDS, self.answer_seconds):
            if not LEAST_SECONDS <= seconds <= MOST_SECONDS:
                raise BadInput("projector.bad_seconds", least=LEAST_SECONDS, most=MOST_SECONDS)


@dataclass
class Bout:
    """The duel over one puzzle. The scores are counted from these, so none can score twice."""

    answering: Side | None = None
    seconds_left: float = 0  # to answer
    moves: list[Move] = field(default_factory=list)  # of the side that answers, or that won
    missed: list[Side] = field(default_factory=list)
    winner: Side | None = None
    is_revealed: bool = False  # the solution has been on the screen
    said: Annotated[Said | None, read_said] = None  # of the last answer

    def can_buzz(self, side: Side) -> bool:
        return self.answering is None and side not in self.missed and not self.is_revealed


@dataclass
class Show:
    links: list[str]  # the puzzles
    seen: float = 0  # when the last action came, in seconds
    options: Options = field(default_factory=Options)
    trail: list[Slide] = field(default_factory=list)  # the slides so far, which Back retraces
    seconds_left: float = 0  # to think
    is_paused: bool = False
    is_blank: bool = False
    settles_at: float = 0  # a press before then was meant for the slide before
    bouts: dict[str, Bout] = field(default_factory=dict)  # by the place of the puzzle

    @property
    def slide(self) -> Slide:
        return self.trail[-1] if self.trail else Slide("ready")

    @property
    def link(self) -> str:
        return self.links[self.slide.puzzle]

    @property
    def bout(self) -> Bout:
        return self.bouts.setdefault(str(self.slide.puzzle), Bout())

    @property
    def is_ticking(self) -> bool:
        return self.slide.is_thinking and not (self.is_paused or self.is_blank)

    @property
    def scores(self) -> list[int]:
        return [sum(bout.winner == side for bout in self.bouts.values()) for side in SIDES]

    @property
    def position(self) -> str:
        """It changes with the slide, and with whose chance it is."""
        stage, puzzle, part = self.slide
        return f"{stage} {puzzle} {part} {self.bout.answering} {len(self.bout.missed)}"

    def can_buzz(self, side: Side) -> bool:
        is_open = self.options.is_duel and self.slide.is_thinking and not self.is_blank
        return is_open and self.bout.can_buzz(side)
