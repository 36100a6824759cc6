"""One round of the game, with no I/O. The terminal and the page both drive it."""

from typing import Literal, NamedTuple
from zlib import crc32

from make24.answers.checker import CLAIM, judge, rejection
from make24.answers.verdict import Fault, Verdict
from make24.game import hints
from make24.game.board import Board, Move, Position
from make24.game.levels import Level
from make24.game.progress import MAX_HEARD, MAX_HELPS, MAX_WAYS, Progress
from make24.game.recap import Recap, is_ordinary
from make24.game.scoring import NEAR, points_for
from make24.game.ways import FoundWays
from make24.messages import Message
from make24.model.cards import Number
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.notation import pretty, pretty_round, pretty_value
from make24.model.operators import read_operator
from make24.model.puzzle import Puzzle
from make24.referee import settle_claim
from make24.search.deadline import NO_DEADLINE, Deadline

Action = Literal["look", "move", "undo", "hint", "claim", "skip", "again"]
ReplyKind = Literal["moved", "won", "wrong", "note"]


class Reply(NamedTuple):
    kind: ReplyKind
    message: Message
    unreadable: bool = False  # the text was no move, so it may have been meant as a command


_OVER = Reply("note", Message("game.over"))
# Text that is refused for these as an answer from the dealt cards was meant as a move from here.
_MEANT_AS_MOVE = ("wrong_numbers", "wrong_round")
_NOT_READ = ("unreadable", "no_answer")


class Round:
    def __init__(
        self, puzzle: Puzzle, progress: Progress | None = None, *, full_recap: bool = True
    ) -> None:
        """Without `full_recap`, only the player's wins give solutions and a rating."""
        self.puzzle, self.progress = puzzle, progress or Progress()
        self.board = Board(puzzle, self.progress.moves)
        self.found = FoundWays(puzzle, self.progress.found)
        self.recap = Recap(self.board, self.progress, self.found, search=full_recap)

    @property
    def over(self) -> bool:
        return self.progress.outcome != "playing"

    @property
    def won(self) -> bool:
        """A win stands while the player looks for another way."""
        return self.progress.outcome == "won" or bool(self.progress.found)

    @property
    def points(self) -> int:
        if self.won:
            return points_for(self._level(), self.progress.helps)
        near = self.near_miss if self.over else None
        return points_for(self._level(), self.progress.helps, self._off_by(near)) if near else 0

    @property
    def near_miss(self) -> Expr | None:
        """In Countdown, the best value made that is near enough to score. Skipping keeps it."""
        return None if self.won else self._nearest(self.board.position)

    @property
    def has_ways_left(self) -> bool:
        """After a win, whether there may be another way to find."""
        return bool(self.progress.found) and (self.recap.more or self.recap.ways_left > 0)

    def act(
        self, action: Action, move: Move = "", deadline: Deadline = NO_DEADLINE
    ) -> Reply | None:
        """Take an action by its name. To "look" is to do nothing, and has no reply."""
        if action == "look":
            return None
        if action == "move":
            return self.move(move)
        if action == "hint":
            return self.hint(deadline)
        plain = {"undo": self.undo, "claim": self.claim, "skip": self.skip, "again": self.again}
        return plain[action]()

    def move(self, move: Move) -> Reply:
        """Join two slots. Or take typed text: some rounds, a full answer or "no solution"."""
        if self.over:
            return _OVER
        if not isinstance(move, str):
            first, op, second = move
            return self._step((first, read_operator(op), second), None)
        as_answer = judge(move, self.puzzle)
        if as_answer.reason == CLAIM:
            return self.claim()
        return self._enter(as_answer) if as_answer else self._step(move, as_answer)

    def undo(self) -> Reply:
        if self.over or not self.progress.moves:
            return Reply("note", Message("game.nothing_to_undo"))
        self.board.undo()
        self.progress.stage = 0
        return Reply("moved", Message("game.undone"))

    def claim(self) -> Reply:
        """Say that the cards as dealt have no solution."""
        if self.over:
            return _OVER
        verdict = settle_claim("", self.puzzle)
        if verdict:
            self.progress.outcome = "won"
            return Reply("won", verdict.note)
        if verdict.reason == "solvable":
            self._charge(verdict.note)
            if self.progress.moves:
                return Reply("wrong", Message("game.claim_is_as_dealt", target=self.puzzle.target))
        return Reply("wrong", verdict.note)

    def hint(self, deadline: Deadline = NO_DEADLINE) -> Reply:
        if self.over:
            return _OVER
        stage = min(self.progress.stage + 1, hints.LAST_STAGE)
        tables = [position.table for position in self.board.positions]
        try:
            hint = hints.hint(stage, tables, self.puzzle, self.found, deadline)
        except (Undecided, BadInput):  # the search is too long, or the hand too large for it
            return Reply("note", Message("game.no_hint"))
        if stage > self.progress.stage:
            self._charge(hint)
        self.progress.stage = stage
        return Reply("note", hint)

    def skip(self) -> Reply:
        if not self.over:
            self.progress.outcome = "won" if self.progress.found else "skipped"
        if solutions := self.recap.solutions:
            new = next((way for way in solutions if way not in self.found), solutions[0])
            told = Message("game.one_way", solution=pretty(new))
        else:
            told = Message("game.none_found" if self.recap.more else "game.had_none")
        if near := self.near_miss:
            value, off_by = pretty_value(near), self._off_by(near)
            told = Message("game.kept_near", value=value, off_by=off_by, solution=told)
        return Reply("note", told)

    def again(self) -> Reply:
        """After a win, deal the same cards to find another way."""
        if not self.progress.found:
            return Reply("note", Message("game.find_one_first"))
        if not self.has_ways_left:
            return Reply("note", Message("game.found_all"))
        if len(self.progress.found) >= MAX_WAYS:
            return Reply("note", Message("game.found_most", most=MAX_WAYS))
        self._clear()
        self.progress.outcome = "playing"
        code = "game.find_another" if self.recap.ways_left else "game.find_another_if_any"
        return Reply("moved", Message(code))

    def _step(self, move: Move, as_answer: Verdict | None) -> Reply:
        """A move from where the player is. Typed text comes with its verdict as a full answer."""
        try:
            as_written = self.board.after(move)
            position = self._towards_a_new_way(move) or as_written
            verdict = self.board.verdict(position)
        except (Fault, Undecided) as error:
            if as_answer is None or as_answer.reason in _MEANT_AS_MOVE:
                as_answer = rejection(error, "")
            return Reply("wrong", as_answer.note, unreadable=as_answer.reason in _NOT_READ)
        is_near = not self.won and self._nearest(position)
        if isinstance(move, str) and verdict is not None and not verdict and not is_near:
            return Reply("wrong", verdict.note)  # a typed answer that misses changes nothing
        rounds = list(map(pretty_round, self.board.new_steps(position)))
        if position.table == as_written.table:
            self.board.advance(move, as_written)
        else:
            self.board.take(self.board.new_steps(position))
        self.progress.stage = 0
        if verdict:
            return self._win(verdict.expr)
        if verdict is not None and not is_near:
            return Reply("wrong", Message("game.missed", verdict=verdict.note))
        made = position.steps[-1]
        if made.den and made.rational == self.puzzle.target:
            left = [pretty_value(value) for value in position.table if value is not made]
            return Reply("moved", Message("game.use_every_card", rounds=rounds, left=left))
        return Reply("moved", Message("game.moved", rounds=rounds))

    def _nearest(self, position: Position) -> Expr | None:
        if self.puzzle.rules.name != "countdown":
            return None
        made = [value for value in position.table if value.op and value.den]
        return min((v for v in made if self._off_by(v) <= NEAR), key=self._off_by, default=None)

    def _off_by(self, value: Expr) -> Number:
        difference: Number = value.rational - self.puzzle.target
        return max(difference, -difference)

    def _towards_a_new_way(self, move: Move) -> Position | None:
        """Text cannot tell equal values apart, so it is read in the player's favour."""
        if not (isinstance(move, str) and self.progress.found and is_ordinary(self.puzzle)):
            return None
        for position in self.board.readings(move):
            if hints.way_on(position.table, self.puzzle, self.found, NO_DEADLINE) is not None:
                return position
        return None

    def _enter(self, answer: Verdict) -> Reply:
        """A right answer from the cards as dealt, wherever the player had got to."""
        self._clear()
        self.board.take(answer.expr.steps())
        kind, message, _ = self._win(answer.expr)
        if answer.advice:
            message = Message("verdict.with_advice", verdict=message, advice=answer.advice)
        return Reply(kind, message)

    def _win(self, solution: Expr) -> Reply:
        if solution in self.found:
            self._clear()
            return Reply("wrong", Message("game.found_already"))
        code = "game.won_again" if self.progress.found else "game.won"
        self.found.add(solution)
        self.progress.outcome = "won"
        self.progress.level = self._level()
        return Reply("won", Message(code, target=self.puzzle.target))

    def _level(self) -> Level | None:
        if self.progress.level:
            return self.progress.level
        rated = self.recap.rating
        return rated.level if rated else None

    def _charge(self, told: Message) -> None:
        """Each sentence costs once in a round, and nothing does after a win."""
        progress, checksum = self.progress, crc32(repr(told).encode())
        if not progress.found and checksum not in progress.heard:
            progress.helps = min(progress.helps + 1, MAX_HELPS)
            progress.heard = [*progress.heard, checksum][-MAX_HEARD:]

    def _clear(self) -> None:
        self.board.clear()
        self.progress.stage = 0
