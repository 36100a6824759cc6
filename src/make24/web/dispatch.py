"""Which workers take which request, so that nothing quick waits behind anything slow."""

from contextlib import suppress

from make24.game.board import Board
from make24.game.challenge.challenge import read_challenge
from make24.game.recap import is_ordinary
from make24.model.errors import Undecided
from make24.model.operators import ARITHMETIC
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.web import shapes
from make24.web.routes import Route, Work
from make24.web.work import challenges, player, playing, reaching, studying
from make24.web.work.encoding import json_of
from make24.web.work.limits import MAX_SECONDS, puzzle_of, rules_of
from make24.web.workers import Busy, Workers

OVERDUE_SECONDS = MAX_SECONDS + 5  # a search stops by itself first, and keeps what it found
MAX_SHORT_CARDS, MAX_SHORT_CARDS_WITH_POWERS = 6, 4  # in a search that is likely to be short
USUAL_SIZE = 4


class Dispatcher:
    """Each route names one of the methods after `answer`, which gives the body of its reply."""

    def __init__(self) -> None:
        self.slow_checks = Workers(2, seconds=OVERDUE_SECONDS, queue=100, low_priority=True)
        self.long_searches = Workers(2, seconds=OVERDUE_SECONDS, queue=100, low_priority=True)
        self.jobs = Workers(1, seconds=60, queue=40, low_priority=True)
        # Moves and checks that are known to be quick, and those that only trying will tell about.
        self.moves = Workers(2, seconds=1, slower=self.slow_checks)
        self.checks = Workers(8, seconds=0.1, slower=self.slow_checks)
        self.short_searches = Workers(4, seconds=0.25, slower=self.long_searches)
        self.games = Workers(4, seconds=OVERDUE_SECONDS, low_priority=True)
        self.recaps = Workers(4, seconds=1.5, wait=0.5)

    async def start(self) -> None:
        """Start the workers that ordinary play needs."""
        for workers in (self.moves, self.moves, self.short_searches):
            await workers.warm_up()

    def close(self) -> None:
        for workers in vars(self).values():
            workers.close()

    async def answer(self, route: Route, request: object) -> bytes:
        body: bytes = await getattr(self, route.dispatch)(route.work, request)
        return body

    async def short(self, work: Work, request: object) -> bytes:
        return await self.short_searches.run(json_of, work, request)

    async def game(self, work: Work, request: object) -> bytes:
        return await self.games.run(json_of, work, request)

    async def job(self, work: Work, request: object) -> bytes:
        return await self.jobs.run(json_of, work, request)

    async def file(self, work: Work, request: object) -> bytes:
        body: bytes = await self.jobs.run(work, request)
        return body

    async def judge(self, work: Work, request: shapes.PuzzleIn) -> bytes:
        workers = self.moves if is_ordinary(puzzle_of(request)) else self.checks
        return await workers.run(json_of, work, request)

    async def solve(self, work: Work, request: shapes.PuzzleIn) -> bytes:
        puzzle = puzzle_of(request)
        workers = self._searchers(len(puzzle.numbers), puzzle.rules)
        return await workers.run(json_of, work, request)

    async def reach(self, work: Work, request: shapes.ReachIn) -> bytes:
        puzzle = reaching.hand_of(request)
        workers = self._searchers(len(puzzle.numbers), puzzle.rules)
        return await workers.run(json_of, work, request)

    async def deal(self, work: Work, request: shapes.DealIn) -> bytes:
        workers = self._searchers(request.size or USUAL_SIZE, rules_of(request))
        return await workers.run(json_of, work, request)

    async def round(self, work: Work, request: shapes.RoundIn) -> bytes:
        puzzle = puzzle_of(request.puzzle)
        if request.action == "hint" and request.progress.outcome == "playing":
            workers = self._searchers(len(puzzle.numbers), puzzle.rules)
            return await workers.run(json_of, work, request)
        if _is_light(request, puzzle):  # less work than handing it over
            return json_of(work, request)
        if is_ordinary(puzzle):
            return await self.moves.run(json_of, work, request)
        reply, wants_search = await self.checks.run(playing.play_without_search, request)
        if wants_search:
            with suppress(Busy, Undecided):  # the reply stands without it
                return await self.recaps.run(json_of, work, request)
        return reply

    async def play(self, work: Work, request: player.PlayIn) -> bytes:
        reply = await self.moves.run(player.play_if_quick, request)
        return reply or await self.games.run(json_of, work, request)

    async def attempt(self, work: Work, request: challenges.AttemptIn) -> bytes:
        return await self.for_challenge(request.challenge).run(json_of, work, request)

    def for_challenge(self, token: str) -> Workers:
        """All its puzzles are of one kind."""
        return self.moves if is_ordinary(read_challenge(token).puzzles[0]) else self.games

    async def study(self, work: Work, request: shapes.StudyIn) -> bytes:
        await self.short_searches.run(studying.plan, request)  # a refusal need not queue
        return await self.job(work, request)

    def _searchers(self, size: int, rules: Rules) -> Workers:
        most = MAX_SHORT_CARDS_WITH_POWERS if rules.powers or rules.extended else MAX_SHORT_CARDS
        return self.short_searches if size <= most else self.long_searches


def _is_light(request: shapes.RoundIn, puzzle: Puzzle) -> bool:
    """Whether all there is to work out is + - * / on slots.

    Typed text could hold anything, and the end of a round needs searches and canonical forms.
    """
    if request.action not in ("look", "move", "undo") or request.progress.outcome != "playing":
        return False
    made = request.progress.moves
    moves = [*made, request.move] if request.action == "move" else made
    if any(isinstance(move, str) or move[1] not in ARITHMETIC for move in moves):
        return False
    return request.action != "move" or not Board(puzzle, made).would_win(request.move)
