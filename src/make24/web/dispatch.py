"""Which workers take which request, so that nothing quick waits behind anything slow."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from make24.game.recap import is_ordinary
from make24.model.errors import Undecided
from make24.model.operators import ARITHMETIC
from make24.model.rules import Rules
from make24.web import shapes, work
from make24.web.workers import Busy, Workers


class Dispatcher:
    """Each method gives the body of a reply."""

    def __init__(self) -> None:
        overdue = work.MAX_SECONDS + 5  # a search stops by itself first, and keeps what it found
        self.slow_checks = Workers(2, seconds=overdue, queue=100, low_priority=True)
        self.long_searches = Workers(2, seconds=overdue, queue=100, low_priority=True)
        self.jobs = Workers(1, seconds=60, queue=40, low_priority=True)
        # Moves and checks that are known to be quick, and those that only trying will tell about.
        self.moves = Workers(2, seconds=1, slower=self.slow_checks)
        self.checks = Workers(8, seconds=0.1, slower=self.slow_checks)
        self.short_searches = Workers(4, seconds=0.25, slower=self.long_searches)
        self.reviews = Workers(4, seconds=1.5, wait=0.5)

    async def start(self) -> None:
        """Start the workers that ordinary play needs."""
        for workers in (self.moves, self.moves, self.short_searches):
            await workers.warm_up()

    def close(self) -> None:
        for workers in vars(self).values():
            workers.close()

    async def judge(self, task: Callable[[Any], Any], request: shapes.PuzzleIn) -> bytes:
        workers = self.moves if is_ordinary(work.puzzle_of(request)) else self.checks
        return await workers.run(work.json_of, task, request)

    async def solve(self, request: shapes.SolveIn) -> bytes:
        puzzle = work.puzzle_of(request)
        workers = self._searchers(len(puzzle.numbers), puzzle.rules)
        return await workers.run(work.json_of, work.solve, request)

    async def deal(self, request: shapes.DealIn) -> bytes:
        workers = self._searchers(request.size or 4, work.rules_of(request))
        return await workers.run(work.json_of, work.deal, request)

    async def daily(self, request: shapes.DailyIn) -> bytes:
        return await self.short_searches.run(work.json_of, work.deal_daily, request)

    async def play(self, request: shapes.RoundIn) -> bytes:
        puzzle = work.puzzle_of(request.puzzle)
        if request.action == "hint" and request.progress.outcome == "playing":
            workers = self._searchers(len(puzzle.numbers), puzzle.rules)
            return await workers.run(work.json_of, work.play, request)
        ordinary = is_ordinary(puzzle)
        if _is_arithmetic(request):  # less work than handing it over
            reply, wants_review = work.play_unreviewed(request)
        elif ordinary:
            return await self.moves.run(work.json_of, work.play, request)
        else:
            reply, wants_review = await self.checks.run(work.play_unreviewed, request)
        if wants_review:
            workers = self.moves if ordinary else self.reviews
            with suppress(Busy, Undecided):  # the reply stands without it
                return await workers.run(work.json_of, work.play, request)
        return reply

    async def study(self, request: shapes.StudyIn) -> bytes:
        await self.short_searches.run(work.plan_study, request)  # a refusal need not queue
        return await self.jobs.run(work.json_of, work.study, request)

    async def worksheet(self, request: shapes.WorksheetIn) -> bytes:
        return await self.jobs.run(work.worksheet, request)

    def _searchers(self, size: int, rules: Rules) -> Workers:
        likely_short = size <= (4 if rules.powers else 6)
        return self.short_searches if likely_short else self.long_searches


def _is_arithmetic(request: shapes.RoundIn) -> bool:
    """Whether all there is to work out is + - * / on slots. Typed text could hold anything."""
    moves = [*request.progress.moves, request.move]
    return (
        request.action in ("look", "move", "undo")
        and not request.progress.found
        and all(not isinstance(move, str) and move[1] in ARITHMETIC for move in moves if move)
    )
