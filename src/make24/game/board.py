"""The cards of a round, and the positions that moves lead to."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from make24.answers.checker import play_rounds, rejection
from make24.answers.rounds import weigh
from make24.answers.steps import take_step
from make24.answers.table import Table
from make24.answers.verdict import Fault, Verdict
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr, card
from make24.model.operators import JOIN, POINT, SPELLINGS, UNARY, read_operator
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.extended.parts import approaches

MAX_KEPT_TEXT = 100  # characters; a longer move is kept as its joins
MAX_MOVES = 100  # only a minus that is put on and off could go on for ever

Join = tuple[int, str, int]  # two slots and the operation between them; one slot twice for ! or √
Move = Join | str  # or typed rounds


class Position(NamedTuple):
    slots: list[Expr | None]  # one for each card dealt; a result takes the place of its cards
    steps: list[Expr]

    @property
    def table(self) -> list[Expr]:
        return [value for value in self.slots if value]


def unplayable(rules: Rules) -> list[str]:
    """The names of the rules that a board has no moves for."""
    return [op for op in rules.ops if op in (JOIN, POINT)] + (["ordered"] if rules.ordered else [])


def check_playable(rules: Rules) -> None:
    if names := unplayable(rules):
        raise BadInput("game.unplayable", names=names)


class Board:
    def __init__(self, puzzle: Puzzle, moves: list[Move]) -> None:
        """Replay the moves. From here on the board keeps that list up to date."""
        check_playable(puzzle.rules)
        self.puzzle, self.moves = puzzle, moves
        self.positions = [Position([card(number) for number in puzzle.numbers], [])]
        try:
            for move in moves:
                self.positions.append(self._replayed(move))
        except (Fault, Undecided) as error:
            raise BadInput("game.bad_moves", cause=rejection(error, "").note) from None

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def solution(self) -> Expr | None:
        """The win that is on the table, if there is one."""
        with suppress(Undecided):
            if self.position.steps and self.verdict(self.position):
                return self.position.steps[-1]
        return None

    def after(self, move: Move) -> Position:
        """Where a move would lead. Raises a Fault if it cannot be made."""
        if len(self.positions) > MAX_MOVES:
            raise Fault("too_long", "game.too_many_moves", most=MAX_MOVES)
        if isinstance(move, str):
            return self._after_text(move, self.position.table)
        return self._after_join(move)

    def readings(self, text: str) -> Iterator[Position]:
        """Where text may lead. A number stands for the first value on the table that equals it."""
        for table in permutations(self.position.table):
            with suppress(Fault):
                yield self._after_text(text, list(table))

    def verdict(self, position: Position) -> Verdict | None:
        """None while the round can go on."""
        verdict = weigh(position.steps[-1], card(self.puzzle.target), "")
        if verdict:
            return verdict if len(position.table) == 1 or not self.puzzle.rules.use_all else None
        return verdict if len(position.table) == 1 and not self._leads_on(verdict.expr) else None

    def would_win(self, move: Move) -> bool:
        try:
            return bool(self.verdict(self.after(move)))
        except Fault:
            return False

    def new_steps(self, position: Position) -> list[Expr]:
        return position.steps[len(self.position.steps) :]

    def advance(self, move: Move, position: Position) -> None:
        """Make a move, given the position after it."""
        if isinstance(move, str) and len(move) > MAX_KEPT_TEXT:
            self.take(self.new_steps(position))
        else:
            self.positions.append(position)
            self.moves.append(move)

    def take(self, steps: Iterable[Expr]) -> None:
        """Make these steps, which are known to be legal, one join at a time."""
        for step in steps:
            slots = list(self.position.slots)
            first = slots.index(step.left)
            slots[first] = None
            join = first, step.op, first if step.right is None else slots.index(step.right)
            self.advance(join, self.after(join))

    def undo(self) -> None:
        self.positions.pop()
        self.moves.pop()

    def clear(self) -> None:
        del self.positions[1:]
        self.moves.clear()

    def _leads_on(self, last: Expr) -> bool:
        """Whether steps on the last value alone could still make the target."""
        unary = tuple(op for op in self.puzzle.rules.ops if op in UNARY)
        starts = approaches(self.puzzle.target, unary) if unary else []
        return any(last.same_value(start) for start, _ in starts)

    def _after_join(self, join: Join) -> Position:
        slots = list(self.position.slots)
        first, op, second = join
        left, right = (slots[at] if 0 <= at < len(slots) else None for at in (first, second))
        op = read_operator(op)
        is_unary = op in UNARY
        if left is None or right is None or (first == second) != is_unary:
            raise Fault(
                "wrong_numbers", "game.pick_one_card" if is_unary else "game.pick_two_cards"
            )
        step = take_step(left, op, None if is_unary else right, self.puzzle.rules)
        slots[first], slots[second] = None, step
        return Position(slots, [*self.position.steps, step])

    def _after_text(self, text: str, values: list[Expr]) -> Position:
        table, steps = Table(values, self.puzzle), list(self.position.steps)
        for result in play_rounds(text, table):
            taken = set(map(id, steps))
            steps += [step for step in result.steps() if id(step) not in taken]
        if len(steps) == len(self.position.steps):
            raise Fault("wrong_numbers", "game.join_two_numbers")
        return Position(_seated(table.values, self.position.slots), steps)

    def _replayed(self, move: Move) -> Position:
        """Version 0.1 read 8/1/3 and -3^2 by the table, and browsers have kept such moves."""
        try:
            return self.after(move)
        except Fault:
            if not isinstance(move, str):
                raise
        signs = "|".join(map(re.escape, SPELLINGS))
        for value in self.position.table:
            if value.den and (value.den > 1 or value.sign < 0):
                number = rf"{value.num}\s*/\s*{value.den}" if value.den > 1 else value.num
                move = re.sub(rf"(^|{signs})\s*({number})(?!\d)", r"\1(\2)", move)
        return self.after(move)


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
