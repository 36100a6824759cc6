"""The public functions. Each reads its input as people give it, and hands the work down.

`numbers` is a sequence of numbers or card names, one string as a person types it, or a Puzzle.
`faces` says whether J, Q and K are worth their "rank" or "ten". Bad numbers, targets or rules raise
BadInput, a ValueError. A search that cannot finish, or passes its `timeout` in seconds, raises
Undecided.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from make24.answers.replies import text_of
from make24.answers.verdict import Verdict
from make24.model.canonical import form
from make24.model.cards import HandLike, NumberLike
from make24.model.errors import BadInput
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle, read_puzzle
from make24.model.rules import Rules, read_rules
from make24.referee import check_answer, grade_reply
from make24.search.deadline import NO_DEADLINE, Deadline
from make24.search.listing import distinct_solutions
from make24.search.solve import first_solution

if TYPE_CHECKING:
    from make24.census.results import Study
    from make24.game.dealt import DealtPuzzle
    from make24.grading.walk import Step
    from make24.model.pool import Numbers
    from make24.search.reach import Reach


def solve(
    numbers: Puzzle | HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
    easiest: bool = False,
) -> Expr | None:
    """One solution, with whole steps if the hand allows. None means that there is provably none.

    It is the quickest to find, or with `easiest` the one that hints and keys teach.
    """
    deadline = NO_DEADLINE if timeout is None else Deadline(timeout)
    if easiest:
        from make24.game.ordering import easiest_solution

        return easiest_solution(read_puzzle(numbers, target, rules, faces), deadline)
    return first_solution(read_puzzle(numbers, target, rules, faces), deadline)


def solutions(
    numbers: Puzzle | HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
) -> Iterator[Expr]:
    """Each distinct solution in its tidiest form, found as it is asked for."""
    deadline = NO_DEADLINE if timeout is None else Deadline(timeout)
    return distinct_solutions(read_puzzle(numbers, target, rules, faces), deadline)


def closest(
    numbers: Puzzle | HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
) -> Expr | None:
    """The expression whose `.value` is nearest the target, the lower of two as near.

    None only if the rules allow no expression of these numbers at all.
    """
    from make24.search.closest import nearest

    return nearest(read_puzzle(numbers, target, rules, faces), Deadline(timeout))


def reach(
    numbers: HandLike,
    targets: Numbers = range(101),
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
) -> Reach:
    """A dict with a solution for each target that is reached, from one search.

    Its `.unreachable` and `.undecided` list the other targets, and `.first_gap` is the first of
    the unreachable. With "all" as the targets, it holds every whole number that the hand makes.
    """
    from make24.model.targets import read_targets
    from make24.search import reach as search

    puzzle, deadline = read_puzzle(numbers, 24, rules, faces), Deadline(timeout)
    hand, rules = puzzle.numbers, puzzle.rules
    wanted = read_targets(targets)
    if wanted is None:
        made = search.whole_numbers(hand, rules, deadline)
        wanted = sorted([*made, search.first_missing(made)])
    found = search.reach(hand, wanted, rules, deadline)
    if found.undecided:
        deadline.tick()
    return found


def canonical(expr: Expr, rules: str | Rules = "standard") -> Expr:
    """The one form of a solution. Two are the same solution if their forms are equal."""
    if not isinstance(expr, Expr):
        raise BadInput("puzzle.not_an_expression")
    return form.canonical(expr, read_rules(rules).use_all)


def check(
    answer: str | Expr,
    numbers: Puzzle | HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
) -> Verdict:
    """Judge an expression, a list of rounds or the claim "no solution". Truthy if it is right."""
    text = "" if answer is None else str(answer)
    return check_answer(text, read_puzzle(numbers, target, rules, faces))


def grade(
    response: str,
    numbers: Puzzle | HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    strict: bool = False,
) -> Verdict:
    """Find the one final answer in free text, and check it. `strict` takes <answer> tags alone."""
    text = response if type(response) is str else text_of(response)
    return grade_reply(text, read_puzzle(numbers, target, rules, faces), strict=strict)


def review(
    text: str,
    numbers: Puzzle | HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
) -> list[Step]:
    """Label each step of a worked answer, up to the first that is not true and legal.

    A step is "good" if the target can still be made after it, and a "dead_end" if it cannot.
    """
    from make24.grading.reviewing import review_reply

    return review_reply(text_of(text), read_puzzle(numbers, target, rules, faces))


def difficulty(
    numbers: Puzzle | HandLike,
    target: NumberLike = 24,
    rules: str | Rules = "standard",
    *,
    faces: str = "rank",
    timeout: float | None = None,
) -> float:
    """About how many seconds a practised player takes. Infinity if there is no solution."""
    from make24.game.difficulty import rating

    return rating(read_puzzle(numbers, target, rules, faces), Deadline(timeout)).seconds


def deal(
    count: int = 1,
    *,
    seed: int | str | None = None,
    cards: Numbers | None = None,
    faces: str | None = None,
    size: int | Iterable[int] | str | None = None,
    unique: bool = False,
    target: Numbers | None = None,
    rules: str | Rules = "standard",
    level: str | None = None,
    skill: str | None = None,
    unsolvable: float = 0,
    exclude: Iterable[Puzzle | tuple[HandLike, NumberLike]] = (),
) -> list[DealtPuzzle]:
    """Different puzzles, by default four solvable cards from 1 to 10 with the target 24.

    `cards`, `size` and `target` each take a number, a collection or text such as "10-100".
    `faces` adds J, Q and K. `unique` makes the cards of a hand all different. `unsolvable` is the
    share of decoys. `exclude` holds puzzles, or (numbers, target) pairs, to keep out.
    `level` is "easy" to "expert", and `skill` the lowest that solves a puzzle, such as "multiply".
    """
    from make24.game.dealing import Dealer

    dealer = Dealer(
        seed,
        cards=cards,
        faces=faces,
        size=size,
        unique=unique,
        target=target,
        rules=read_rules(rules),
        exclude=exclude,
    )
    return dealer.deal(count, level, unsolvable, skill)


def study(
    cards: Numbers | None = None,
    size: int | None = None,
    targets: Numbers = range(101),
    unique: bool = False,
    rules: str | Rules = "standard",
    *,
    deck: bool = False,
    faces: str | None = None,
    workers: int | None = None,
    client: Any = None,
    progress: Callable[[int, int], None] | None = None,
    timeout: float | None = None,
) -> Study:
    """For every hand and every target, whether the one reaches the other.

    `cards` and `size` default to 1 to 9 and four, or to the pool of Countdown or Krypto.
    `targets` may be "all": from 0 to the largest value. `deck` counts deals from four suits.
    `workers` counts cores here; or else `client` is a Dask client or the address of a scheduler.
    `progress(done, total)` is called as the work goes.
    """
    from make24.census.request import StudyRequest

    request = StudyRequest(
        cards, size, targets, unique, rules, deck, faces, workers, client, progress
    )
    return request.run(Deadline(timeout))
