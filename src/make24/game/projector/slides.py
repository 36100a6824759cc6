"""What there is to show of a puzzle, and in what order. Nothing is searched for until it is due."""

from functools import lru_cache
from math import ceil

from make24.game import hints
from make24.game.board import Board
from make24.game.links import read_link
from make24.game.ordering import easiest_solution
from make24.game.projector.state import Show, Slide
from make24.game.recap import MAX_ORDINARY_CARDS, MAX_SOLUTIONS, quick_solutions
from make24.game.ways import FoundWays
from make24.messages import Message
from make24.model.expression import Expr, card
from make24.search.deadline import Deadline

SEARCH_SECONDS = 10
WAYS_A_PAGE, LONG_WAYS_A_PAGE = 6, 3
MAX_PAGES = 3  # of other ways, since a clicker cannot skip them


def following(show: Show) -> Slide:
    stage, puzzle, part = slide = show.slide
    if stage == "ready":
        return Slide("puzzle")
    if stage == "end":
        return slide
    if stage == "puzzle":
        return Slide("hint", puzzle)
    if part < _parts(show):
        return Slide(stage, puzzle, part + 1)
    if stage == "hint":
        return Slide("step", puzzle)
    if stage == "step" and other_ways(show):
        return Slide("ways", puzzle)
    return next_puzzle(show)


def next_puzzle(show: Show) -> Slide:
    puzzle = show.slide.puzzle
    return Slide("puzzle", puzzle + 1) if puzzle + 1 < len(show.links) else Slide("end", puzzle)


def solution(show: Show) -> Expr | None:
    """The one that won the duel, or else the one that the hints lead to."""
    if show.bout.winner is None or not show.bout.moves:
        return _easiest(show.link)
    return Board(read_link(show.link), show.bout.moves).solution


def step_count(way: Expr | None) -> int:
    """Where there is no step to show, saying so takes a slide."""
    return max(len(list(way.steps())), 1) if way else 1


def other_ways(show: Show) -> list[Expr]:
    shown = solution(show)
    if shown is None:
        return []
    found = FoundWays(read_link(show.link), [])
    found.add(shown)
    ways, _ = listed_ways(show.link)
    return [way for way in ways if way not in found]


def ways_a_page(show: Show) -> int:
    is_long = len(read_link(show.link).numbers) > MAX_ORDINARY_CARDS
    return LONG_WAYS_A_PAGE if is_long else WAYS_A_PAGE


def page_count(show: Show) -> int:
    return min(ceil(len(other_ways(show)) / ways_a_page(show)), MAX_PAGES)


@lru_cache
def hint(link: str, stage: int) -> Message:
    if _easiest(link) is None:
        return Message("projector.hint_none")
    puzzle = read_link(link)
    table = list(map(card, puzzle.numbers))
    return hints.hint(stage, [table], puzzle, FoundWays(puzzle, []), Deadline(SEARCH_SECONDS))


@lru_cache
def listed_ways(link: str) -> tuple[list[Expr], bool]:
    """With whether there may be more."""
    return quick_solutions(read_link(link))


def most_parts(slide: Slide) -> int:
    """That its stage can have, whatever the puzzle."""
    return hints.NEXT_MOVE if slide.stage == "hint" else MAX_SOLUTIONS


def _parts(show: Show) -> int:
    """Of the stage that is showing. A short solution has fewer hints, or they would tell it all."""
    if show.slide.stage == "hint":
        return min(step_count(_easiest(show.link)), hints.NEXT_MOVE)
    return step_count(solution(show)) if show.slide.stage == "step" else page_count(show)


@lru_cache
def _easiest(link: str) -> Expr | None:
    return easiest_solution(read_link(link), Deadline(SEARCH_SECONDS))
