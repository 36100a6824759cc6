"""One round of the game, with no I/O. The terminal and the page both drive it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from make24.answers.checker import CLAIM, judge, play_rounds, rejection
from make24.answers.rounds import weigh
from make24.answers.steps import take_step
from make24.answers.table import Table
from make24.answers.verdict import Fault, Verdict
from make24.game import hints
from make24.game.difficulty import Rating, rating_by
from make24.game.recap import MAX_SOLUTIONS, quick_rating, quick_solutions
from make24.model.canonical.form import canonical
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr, card
from make24.model.notation import round_text
from make24.model.operators import read_operator
from make24.model.puzzle import Puzzle
from make24.referee import settle_claim
from make24.search.deadline import NO_DEADLINE, Deadline

POINTS = {"easy": 10, "medium": 20, "hard": 30, "expert": 50, None: 30}  # None: a decoy
RUN_SECONDS = 120  # a timed run
# These keep a Progress small enough to be sent back with every action.
MAX_WAYS = 50  # found in one round
MAX_KEPT_TEXT = 100  # characters; a longer move is kept as its joins
MAX_HELPS = 10**6

Join = tuple[int, str, int]  # two slots and the operation between them
Move = Join | str  # or typed rounds


@dataclass
class Progress:
    """All that a player has done. With the puzzle, it is enough to take the round up again."""

    moves: list[Move] = field(default_factory=list)
    outcome: Literal["playing", "won", "skipped"] = "playing"
    found: list[str] = field(default_factory=list)  # the canonical form of each win
    stage: int = 0  # of the hints for this position
    helps: int = 0  # hints, and wrong claims that there is no solution
    level: str | None = None  # as rated at the first win, so that the points never change


class Reply(NamedTuple):
    kind: Literal["moved", "won", "wrong", "note"]
    message: str


class Position(NamedTuple):
    slots: list[Expr | None]  # one for each card dealt; a result takes the place of its cards
    steps: list[Expr]

    @property
    def table(self) -> list[Expr]:
        return [value for value in self.slots if value]


class Round:
    def __init__(
        self,
        puzzle: Puzzle,
        progress: Progress | None = None,
        deadline: Deadline = NO_DEADLINE,
        *,
        review: bool = True,
    ) -> None:
        """`deadline` limits hints. With no `review`, only the wins give solutions and a rating."""
        self.puzzle, self.progress, self.deadline = puzzle, progress or Progress(), deadline
        self.review = review
        self.positions = [Position([card(number) for number in puzzle.numbers], [])]
        try:
            for move in self.progress.moves:
                self.positions.append(self._replayed(move))
        except (Fault, Undecided) as error:
            raise BadInput(
                f"those moves cannot be played: {rejection(error, '').message}"
            ) from None

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def over(self) -> bool:
        return self.progress.outcome != "playing"

    @property
    def won(self) -> bool:
        """A win stands while the player looks for another way."""
        return self.progress.outcome == "won" or bool(self.progress.found)

    def move(self, move: Move) -> Reply:
        """Join two slots. Or take typed text: some rounds, a whole answer or "no solution"."""
        if self.over:
            return Reply("note", "This round is over.")
        whole = None
        if isinstance(move, str):
            whole = self._judge(move)
            if whole.reason == CLAIM:
                return self.claim()
            if whole:
                reply = self._enter(whole.expr)
                return reply._replace(message=f"{reply.message} {whole.advice or ''}".strip())
        else:
            move = move[0], read_operator(move[1]), move[2]
        try:
            position = self._after(move)
            verdict = self._verdict(position)
        except (Fault, Undecided) as error:
            if whole is None or whole.reason in ("wrong_numbers", "wrong_round"):
                whole = rejection(error, "")
            return Reply("wrong", whole.message)
        if isinstance(move, str) and verdict is not None and not verdict:
            return Reply("wrong", verdict.message)  # a typed answer that misses changes nothing
        new_steps = position.steps[len(self.position.steps) :]
        self._advance(move, position)
        if verdict is None:
            return Reply("moved", ", ".join(map(round_text, new_steps)))
        return (
            self._win(verdict.expr)
            if verdict
            else Reply("wrong", f"{verdict.message} Undo and try again.")
        )

    def undo(self) -> Reply:
        if self.over or not self.progress.moves:
            return Reply("note", "There is nothing to undo.")
        self.progress.moves.pop()
        self.positions.pop()
        self.progress.stage = 0
        return Reply("moved", "Move taken back.")

    def claim(self) -> Reply:
        """Say that the cards as dealt have no solution."""
        if self.over:
            return Reply("note", "This round is over.")
        verdict = settle_claim("", self.puzzle)
        if verdict:
            self.progress.outcome = "won"
            return Reply("won", verdict.message)
        if verdict.reason == "solvable":
            self._count_help()
        return Reply("wrong", verdict.message)

    def hint(self) -> Reply:
        if self.over:
            return Reply("note", "This round is over.")
        stage = min(self.progress.stage + 1, hints.STAGES)
        tables = [position.table for position in self.positions]
        try:
            text = hints.hint(stage, tables, self.puzzle, self.deadline)
        except (Undecided, BadInput):  # the search is too long, or the hand too large for it
            return Reply("note", "I cannot work out a hint from here.")
        if stage > self.progress.stage:
            self._count_help()
        self.progress.stage = stage
        return Reply("note", text)

    def skip(self) -> Reply:
        if not self.over:
            self.progress.outcome = "won" if self.progress.found else "skipped"
        if self.solutions:
            return Reply("note", f"One way is {self.solutions[0]}.")
        if self.more_solutions:
            return Reply("note", "I found no way in a quick search, but there may be one.")
        return Reply("note", "That one had no solution.")

    def again(self) -> Reply:
        """After a win, deal the same cards to find another way."""
        if not self.progress.found:
            return Reply("note", "Find one way first.")
        left = self.ways_left()
        if not left and not self.more_solutions:
            return Reply("note", "You have found every way.")
        if len(self.progress.found) >= MAX_WAYS:
            return Reply("note", f"You have found {MAX_WAYS} ways, the most that a round keeps.")
        self._clear()
        self.progress.outcome = "playing"
        return Reply("moved", "Find another way." if left else "Find another way, if there is one.")

    @property
    def solutions(self) -> list[Expr]:
        """Some distinct solutions, simplest first. See `more_solutions`, even if there are none."""
        listed, more = self._listed
        if more and not any(map(self.is_found, listed)) and (own := self._own_solution()):
            return [*listed[: MAX_SOLUTIONS - 1], own]
        return listed

    @property
    def more_solutions(self) -> bool:
        """Whether there may be solutions that are not listed."""
        return self._listed[1]

    def is_found(self, solution: Expr) -> bool:
        return self._form(solution) in self.progress.found

    def ways_left(self) -> int:
        return sum(not self.is_found(solution) for solution in self.solutions)

    @property
    def rating(self) -> Rating | None:
        """If the puzzle takes long to rate, its rating by one solution, or else None."""
        if self._rated:
            return self._rated
        known = self._own_solution() or next(iter(self.solutions), None)
        return rating_by(known, self.puzzle) if known else None

    @property
    def points(self) -> int:
        """By level, less a quarter for each help."""
        if not self.won:
            return 0
        return POINTS[self._level()] * max(hints.STAGES - self.progress.helps, 0) // hints.STAGES

    @property
    def _proved_unsolvable(self) -> bool:
        return self.won and not self.progress.found

    @cached_property
    def _listed(self) -> tuple[list[Expr], bool]:
        if self._proved_unsolvable:
            return [], False
        return quick_solutions(self.puzzle) if self.review else ([], True)

    @cached_property
    def _rated(self) -> Rating | None:
        return quick_rating(self.puzzle) if self.review and not self._proved_unsolvable else None

    def _level(self) -> str | None:
        if self.progress.level:
            return self.progress.level
        rated = self.rating
        return rated.level if rated else None

    def _own_solution(self) -> Expr | None:
        """The win that is on the table, or else the first that was found."""
        if not self.progress.found:
            return None
        with suppress(Undecided):
            if self.position.steps and self._verdict(self.position):
                return self.position.steps[-1]
        verdict = self._judge(self.progress.found[0])
        return verdict.expr if verdict else None

    def _judge(self, text: str) -> Verdict:
        return judge(text, self.puzzle)

    def _count_help(self) -> None:
        if not self.progress.found:
            self.progress.helps = min(self.progress.helps + 1, MAX_HELPS)

    def _advance(self, move: Move, position: Position) -> None:
        if isinstance(move, str) and len(move) > MAX_KEPT_TEXT:
            self._take(position.steps[len(self.position.steps) :])
        else:
            self.positions.append(position)
            self.progress.moves.append(move)
            self.progress.stage = 0

    def _take(self, steps: Iterable[Expr]) -> None:
        """Make these steps, which are known to be legal, one join at a time."""
        for step in steps:
            slots = list(self.position.slots)
            first = slots.index(step.left)
            slots[first] = None
            join = first, step.op, slots.index(step.right)
            self._advance(join, self._after(join))

    def _replayed(self, move: Move) -> Position:
        """Version 0.1 read 8/1/3 and -3^2 by the table, and browsers have kept such moves."""
        try:
            return self._after(move)
        except Fault:
            if not isinstance(move, str):
                raise
        for value in self.position.table:
            if value.den and (value.den > 1 or value.sign < 0):
                number = rf"{value.num}\s*/\s*{value.den}" if value.den > 1 else value.num
                move = re.sub(rf"(^|[-+*/^×÷:x])\s*({number})(?!\d)", r"\1(\2)", move)
        return self._after(move)

    def _after(self, move: Move) -> Position:
        slots, steps = list(self.position.slots), list(self.position.steps)
        if not isinstance(move, str):
            first, op, second = move
            left, right = (slots[at] if 0 <= at < len(slots) else None for at in (first, second))
            if left is None or right is None or first == second:
                raise Fault("wrong_numbers", "Pick two different cards.")
            step = take_step(left, read_operator(op), right, self.puzzle.rules)
            slots[first], slots[second] = None, step
            return Position(slots, [*steps, step])
        table = Table(self.position.table, self.puzzle)
        for result in play_rounds(move, table):
            taken = set(map(id, steps))
            steps += [step for step in result.steps() if id(step) not in taken]
        if len(steps) == len(self.position.steps):
            raise Fault("wrong_numbers", "Join at least two numbers.")
        return Position(_seated(table.values, slots), steps)

    def _verdict(self, position: Position) -> Verdict | None:
        """None while the round can go on."""
        verdict = weigh(position.steps[-1], card(self.puzzle.target), "")
        finished = len(position.table) == 1 or (verdict and not self.puzzle.rules.use_all)
        return verdict if finished else None

    def _enter(self, solution: Expr) -> Reply:
        """A right answer from the cards as dealt, wherever the player had got to."""
        self._clear()
        self._take(solution.steps())
        return self._win(solution)

    def _win(self, solution: Expr) -> Reply:
        if self.is_found(solution):
            self._clear()
            return Reply("wrong", "That is right, but it is a way you have found already.")
        self.progress.found.append(self._form(solution))
        self.progress.outcome = "won"
        self.progress.level = self._level()
        praise = "Correct" if len(self.progress.found) == 1 else "A new way"
        return Reply("won", f"{praise}! That makes {self.puzzle.target}.")

    def _form(self, solution: Expr) -> str:
        return str(canonical(solution, self.puzzle.rules.use_all))

    def _clear(self) -> None:
        del self.positions[1:]
        self.progress.moves, self.progress.stage = [], 0


def _seated(table: list[Expr], slots: list[Expr | None]) -> list[Expr | None]:
    """Values that were already there keep their slots, and new ones take slots set free."""
    waiting = list(table)
    seated: list[Expr | None] = []
    for value in slots:
        seated.append(waiting.pop(waiting.index(value)) if value and value in waiting else None)
    for at, value in enumerate(slots):
        if waiting and value and seated[at] is None:
            seated[at] = waiting.pop(0)
    return seated
