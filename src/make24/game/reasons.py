"""Why a puzzle has its level. A reason is given only if it is true of every solution."""

from make24.messages import Message
from make24.model.canonical.form import canonical
from make24.model.expression import Expr
from make24.model.operators import OPERATORS
from make24.model.puzzle import Puzzle
from make24.search.solve import is_solvable

MANY_WAYS = 3  # distinct solutions; most standard hands have one or two


def reason(puzzle: Puzzle, paths: list[Expr], *, is_easier: bool, are_all: bool) -> Message:
    """`is_easier` is for the two lower levels. Unless `are_all`, there may be other paths."""
    if all(path.extras() for path in paths) and not _has_plain_solution(puzzle):
        needs_power = not puzzle.rules.extended and all(map(_has_a_power, paths))
        return Message("game.why_power" if needs_power else "game.why_extra")
    if are_all and all(map(_passes_a_fraction, paths)):
        return Message("game.why_fraction")
    ways = _ways(paths, puzzle)
    if is_easier and ways == MANY_WAYS:
        return Message("game.why_many_ways")
    if is_easier and any(map(_is_plain, paths)):
        return Message("game.why_plain")
    if are_all and all(map(_passes_a_large_number, paths)):
        return Message("game.why_large")
    if are_all and ways == 1:
        return Message("game.why_one_way")
    return Message("game.why_quick") if is_easier else Message("game.why_hidden", count=ways)


def _ways(paths: list[Expr], puzzle: Puzzle) -> int:
    """How many distinct solutions they are, up to MANY_WAYS."""
    forms: set[str] = set()
    for path in paths:
        forms.add(canonical(path, puzzle.rules.use_all).infix())
        if len(forms) == MANY_WAYS:
            break
    return len(forms)


def _has_plain_solution(puzzle: Puzzle) -> bool:
    plain = puzzle.rules.only_arithmetic()
    return plain is not None and is_solvable(puzzle._replace(rules=plain))


def _has_a_power(path: Expr) -> bool:
    return any(OPERATORS[step.op].makes_reals for step in path.steps())


def _passes_a_fraction(path: Expr) -> bool:
    return any(step.den != 1 and step is not path for step in path.steps())


def _passes_a_large_number(path: Expr) -> bool:
    large = 2 * (abs(path.near) + 1)
    return any(abs(step.near) > large for step in path.steps())


def _is_plain(path: Expr) -> bool:
    return not path.extras() and path.whole_steps and not _passes_a_large_number(path)
