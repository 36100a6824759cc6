"""Reads what version 0.1 kept under make24.v1. It wrote each part only once that had changed."""

from dataclasses import dataclass, field
from typing import Any, Literal

from make24.game.daily import day_at
from make24.game.levels import Level
from make24.game.links import link_of
from make24.game.player.settings import Settings
from make24.game.player.state import Player, Run, Score, Tally
from make24.game.player.turns import identity, lay, note_hand
from make24.game.progress import Progress
from make24.game.scoring import stars_for
from make24.model.cards import read_hand, split_hand
from make24.model.from_json import from_json
from make24.model.puzzle import Puzzle, typed_puzzle
from make24.model.rules import read_rules

Given = int | float | str
MILLISECONDS = 1000


@dataclass
class _Settings:
    level: Level | Literal[""] = ""
    faces: Literal["", "ten", "rank"] = ""
    target: str = "24"
    whole: bool = False
    power: bool = False
    root: bool = False
    decoys: bool = False


@dataclass
class _Records:
    streak: int = 0
    bestStreak: int = 0
    bestScore: int = 0
    bestSeconds: dict[str, float] = field(default_factory=dict)
    lastDaily: str = ""


@dataclass
class _Puzzle:
    numbers: list[Given] | str
    target: Given = 24
    rules: str = "standard"
    ops: str | None = None
    whole: bool = False
    faces: str = "rank"


@dataclass
class _Round:
    puzzle: _Puzzle
    progress: Progress
    began: float
    day: str | None = None
    link: str | None = None
    counted: bool = False


@dataclass
class _Run:
    ends: float  # 0 once it is over
    score: int
    solved: int


@dataclass
class _Game:
    mode: Literal["practice", "timed", "daily"] = "practice"
    round: _Round | None = None
    run: _Run | None = None
    recent: list[list[Given]] = field(default_factory=list)  # the latest first


@dataclass
class _Stored:
    settings: _Settings = field(default_factory=_Settings)
    records: _Records = field(default_factory=_Records)
    game: _Game = field(default_factory=_Game)


def from_first_version(data: dict[str, Any], now: float) -> Player:
    old = from_json(_Stored, data)
    player = Player(str(now), now, old.game.mode, _settings(old.settings))
    faces = old.settings.faces or "rank"
    for hand in reversed(old.game.recent):
        note_hand(player, read_hand(hand, faces))
    records = player.records
    records.tallies["practice"] = Tally(0, old.records.streak, old.records.bestStreak)
    records.best_run, records.best_seconds = old.records.bestScore, old.records.bestSeconds
    if old.records.lastDaily:  # it is known to have been played, and no more
        records.days[old.records.lastDaily] = []
    if run := old.game.run:  # one whose time is up is ended by the next action
        left = max(run.ends / MILLISECONDS - now, 0)
        player.run = Run(player.settings, left, run.score, run.solved, is_over=not run.ends)
    if old.game.round:
        _lay_round(player, old.game.round)
    return player


def _settings(old: _Settings) -> Settings:
    extras = [op for op, is_on in (("^", old.power), ("^^", old.root)) if is_on]
    return Settings(
        ops=" ".join(["+ - * /", *extras]),
        whole=old.whole,
        faces=old.faces or None,
        target=old.target,
        level=old.level or None,
        decoys=old.decoys,
    )


def _lay_round(player: Player, old: _Round) -> None:
    """A round of the Daily, which had one puzzle then, stands as the first of its day."""
    puzzle = _puzzle(old.puzzle)
    if old.day:
        player.day, player.day_opened = old.day, day_at(player.seen).isoformat()
    elif old.link:
        player.mode, player.met = "shared", [identity(link_of(puzzle))]
    turn = lay(player, puzzle)
    old.progress.level = old.progress.level or turn.progress.level
    turn.progress = old.progress
    turn.is_counted, turn.has_waited = old.counted or turn.is_over, True
    if player.settings.decoys and not old.day and not old.link:
        turn.level = player.settings.level
    game = turn.round()  # which also proves that its moves can be played
    if old.day and turn.is_counted:
        stars = stars_for(old.progress.helps, is_exact=True) if game.won else 0
        player.records.days[old.day] = [Score(stars, game.points, 0)]


def _puzzle(old: _Puzzle) -> Puzzle:
    cards = split_hand(old.numbers) if isinstance(old.numbers, str) else old.numbers
    rules = read_rules(old.rules).but(old.ops or None, whole=old.whole or None)
    return typed_puzzle(cards, old.target, rules, old.faces)
