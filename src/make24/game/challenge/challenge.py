"""A challenge, and its token in a link.

The token carries the puzzles themselves, with their levels. So they are the same on every machine
and in every release, and opening one takes no search.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from make24.game.challenge.names import MAX_NAME, read_title, tidied
from make24.game.challenge.tokens import Reader, Writer, damaged, fingerprint
from make24.game.chance import Chance
from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import rating
from make24.game.levels import Level
from make24.game.links import link_of, read_link, rule_fields
from make24.game.player.settings import MAX_DEALT_CARDS, PATIENCE, Settings, scale_of
from make24.game.scoring import DECOY_LEVEL
from make24.game.skills import Skill, skill
from make24.model.cards import number_text
from make24.model.errors import BadInput, Undecided
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.solve import is_solvable

MAX_PUZZLES = 50
MAX_MINUTES = 180

# A token holds places in these, so they may only grow at the end.
_LEVELS: tuple[Level | None, ...] = (None, "easy", "medium", "hard", "expert")
_SKILLS: tuple[Skill | None, ...] = (
    *(None, "add", "subtract", "multiply"),
    *("brackets", "divide", "fractions", "advanced"),
)
_WORDS = ("", "A", "J", "Q", "K")  # the first says that text follows; numbers come after the last
_MAX_WORD, _MAX_RULES = 30, 200  # characters
_SERIALS = 10**6


class Task(NamedTuple):
    puzzle: Puzzle
    level: Level | None  # None if it is proved to have no solution
    skill: Skill | None  # None with no solution, or if it was slow to find


@dataclass(frozen=True)
class Challenge:
    tasks: tuple[Task, ...]  # all have the same rules, and as many cards
    seconds: int = 0  # for them all; 0 is no limit
    title: str = ""
    has_decoys: bool = False  # it may have, so levels stay hidden while it is played
    serial: int = 0  # tells apart two that were set alike

    @property
    def puzzles(self) -> list[Puzzle]:
        return [task.puzzle for task in self.tasks]

    @property
    def id(self) -> str:
        return fingerprint(self.token)

    @cached_property
    def token(self) -> str:
        writer, first = Writer(), self.tasks[0].puzzle
        writer.number(self.serial, self.seconds, self.has_decoys, len(first.numbers))
        writer.text(self.title)
        writer.text(urlencode(rule_fields(first)))
        for puzzle, level, needed in self.tasks:
            writer.number(_SKILLS.index(needed) * len(_LEVELS) + _LEVELS.index(level))
            for word in (number_text(puzzle.target), *puzzle.labels):
                _write_word(writer, word)
        return writer.token()

    def only(self, places: Iterable[int], title: str, seed: str) -> "Challenge":
        """A new challenge of some of these puzzles, with no time limit."""
        tasks = tuple(self.tasks[place] for place in places)
        title = tidied(tidied(title)[:MAX_NAME])
        return replace(self, tasks=tasks, seconds=0, title=title, serial=_serial(seed))


def set_challenge(
    settings: Settings, seed: str, count: int, *, seconds: int = 0, title: str = ""
) -> Challenge:
    if not 1 <= count <= MAX_PUZZLES:
        raise BadInput("challenge.bad_count", most=MAX_PUZZLES)
    if not 0 <= seconds <= MAX_MINUTES * 60:
        raise BadInput("challenge.bad_limit", most=MAX_MINUTES)
    title, dealer = read_title(title), settings.dealer(seed)
    dealer.scale = scale_of(settings)
    dealt = dealer.deal(count, settings.level, settings.decoy_share, settings.skill)
    return Challenge(tuple(map(_task, dealt)), seconds, title, settings.decoys, _serial(seed))


@lru_cache
def read_challenge(token: str) -> Challenge:
    """Raises BadInput, which says whether the token is cut off, damaged or of a later version."""
    reader = Reader(token)
    serial, seconds = reader.number(_SERIALS), reader.number(MAX_MINUTES * 60)
    has_decoys, size = bool(reader.number(1)), reader.number(MAX_DEALT_CARDS)
    title, rules = reader.text(MAX_NAME), reader.text(_MAX_RULES)
    tasks: list[Task] = []
    while not reader.is_done and len(tasks) < MAX_PUZZLES and size >= 2:
        needed, level = divmod(reader.number(len(_SKILLS) * len(_LEVELS) - 1), len(_LEVELS))
        target, *cards = (_read_word(reader) for _ in range(size + 1))
        puzzle = read_link(f"{rules}&{urlencode({'cards': ' '.join(cards), 'target': target})}")
        tasks.append(Task(puzzle, _LEVELS[level], _SKILLS[needed]))
    challenge = Challenge(tuple(tasks), seconds, tidied(title), has_decoys, serial)
    if not tasks or challenge.token != token:
        raise damaged()
    return challenge


def _task(puzzle: DealtPuzzle) -> Task:
    level, needed = _level(puzzle), None
    with suppress(Undecided):
        needed = skill(puzzle, Deadline(PATIENCE)) if level else None
    return Task(read_link(link_of(puzzle)), level, needed)


def _level(puzzle: DealtPuzzle) -> Level | None:
    try:
        return rating(puzzle, Deadline(PATIENCE)).level
    except Undecided:  # the dealer has shown that this search ends, and marking relies on it
        return DECOY_LEVEL if is_solvable(puzzle) else None


def _serial(seed: str) -> int:
    return Chance(f"{seed} serial").below(_SERIALS)


def _write_word(writer: Writer, word: str) -> None:
    if word.isdecimal():
        writer.number(len(_WORDS) + int(word))
    elif word in _WORDS:
        writer.number(_WORDS.index(word))
    else:
        writer.number(0)
        writer.text(word)


def _read_word(reader: Reader) -> str:
    number = reader.number()
    if number >= len(_WORDS):
        return str(number - len(_WORDS))
    return _WORDS[number] or reader.text(_MAX_WORD)
