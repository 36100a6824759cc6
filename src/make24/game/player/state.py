"""All that is known of a player. Every field is stored, so a change here needs a migration."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from make24.game.levels import Level
from make24.game.links import read_link
from make24.game.player.said import Said, read_said
from make24.game.player.settings import Settings
from make24.game.progress import Progress
from make24.game.round import Round
from make24.game.skills import Skill
from make24.model.errors import BadInput
from make24.model.from_json import from_json

# "shared" is for puzzles that came by a link, and for more of their kind.
Mode = Literal["practice", "timed", "daily", "shared"]
MODES: tuple[Mode, ...] = ("practice", "timed", "daily", "shared")
Ending = Literal["won", "near", "skipped"]


class Score(NamedTuple):
    stars: int
    points: int
    seconds: float


class Result(NamedTuple):
    """How a round ended. It is a row, since the whole history travels with each action."""

    link: str
    at: int  # seconds since 1970
    mode: Mode
    ending: Ending
    stars: int
    points: int
    seconds: float
    helps: int
    level: Level | None
    skill: Skill | None  # None with no solution, or if it is slow to find


@dataclass
class Turn:
    """A round as one player has it."""

    number: int  # no two of a player's turns have the same
    link: str  # the puzzle
    progress: Progress = field(default_factory=Progress)
    level: Level | None = None  # as it is shown, which never gives a decoy away
    seconds: float = 0  # on the table
    has_waited: bool = False  # it was seen and put aside, so its time can be no record
    is_replay: bool = False  # the player has had this puzzle before, so it scores nothing
    is_counted: bool = False  # finding another way counts for nothing more
    result: Result | None = None
    is_best_time: bool = False
    said: Annotated[Said | None, read_said] = None  # the last reply

    @property
    def is_over(self) -> bool:
        return self.progress.outcome != "playing"

    @property
    def is_touched(self) -> bool:
        return bool(self.progress.moves or self.progress.helps or self.is_counted)

    def round(self) -> Round:
        """Acting in it changes this turn's progress."""
        return Round(read_link(self.link), self.progress)


@dataclass
class Run:
    """A timed run. It stays, as its own result, until the next one starts."""

    settings: Settings
    seconds_left: float
    points: int = 0
    solved: int = 0
    is_over: bool = False
    is_best: bool = False


@dataclass
class Tally:
    """Of one mode."""

    points: int = 0
    streak: int = 0
    best_streak: int = 0


@dataclass
class Attempts:
    """At one skill."""

    played: int = 0
    solved: int = 0
    unaided: int = 0
    seconds: float = 0  # over those that were solved


def _unchecked_results(rows: Any) -> list[Result]:
    try:
        return list(map(Result._make, rows))
    except TypeError:
        raise BadInput("json.odd_field", name="history") from None


@dataclass
class Records:
    tallies: dict[str, Tally] = field(default_factory=lambda: {mode: Tally() for mode in MODES})
    solved: int = 0
    near_misses: int = 0
    skipped: int = 0
    best_run: int = 0
    best_seconds: dict[str, float] = field(default_factory=dict)  # by level
    skills: dict[str, Attempts] = field(default_factory=dict)
    days: dict[str, list[Score]] = field(default_factory=dict)  # of the Daily
    # The latest is last, as in each list here. Read it through `results`.
    history: Annotated[list[Result], _unchecked_results] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)  # links

    def results(self) -> list[Result]:
        """The history, checked. A move only carries it along, and checking would take longest."""
        return from_json(list[Result], self.history)


@dataclass(frozen=True)
class Looks:
    tiles: bool = False
    sound: bool = False


@dataclass
class Player:
    seed: str
    seen: float  # when the last action came, in seconds since 1970
    mode: Mode = "practice"
    settings: Settings = field(default_factory=Settings)
    looks: Looks = field(default_factory=Looks)
    # The turns of each mode, and of each day of the Daily. The last is on top, and the rest wait.
    tables: dict[str, list[Turn]] = field(default_factory=dict)
    last: Turn | None = None  # the one that was last cleared away
    turns: int = 0  # so far
    run: Run | None = None
    day: str = ""  # the Daily that is open
    day_opened: str = ""  # on which day it was chosen
    recent: list[str] = field(default_factory=list)  # hands, which are not dealt again soon
    met: list[int] = field(default_factory=list)  # a checksum of each puzzle from a link
    records: Records = field(default_factory=Records)

    @property
    def table(self) -> list[Turn]:
        return self.tables.setdefault(self.day if self.mode == "daily" else self.mode, [])

    @property
    def turn(self) -> Turn | None:
        return self.table[-1] if self.table else None

    @property
    def live_run(self) -> Run | None:
        """The run, if its clock is going. It stops while another mode is open."""
        return self.run if self.mode == "timed" and self.run and not self.run.is_over else None
