"""Hints, in stages, from the position that a player is in."""

from functools import reduce

from make24.game.difficulty import rating
from make24.messages import Message
from make24.model.expression import Expr
from make24.model.notation import round_text, sum_text, value_text
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.solve import solution_from

# What each stage gives away.
CAN_BE_WON, FINAL_STEP, NEXT_MOVE, THE_REST = 1, 2, 3, 4
LAST_STAGE = THE_REST


def hint(stage: int, tables: list[list[Expr]], puzzle: Puzzle, deadline: Deadline) -> Message:
    """`tables` is every position so far, and the last is the present one."""
    *earlier, present = tables
    steps = way_on(present, puzzle, deadline)
    if steps is None:
        return _way_back(earlier, puzzle, deadline)
    if stage == CAN_BE_WON:
        return Message("game.still_open" if earlier else "game.open", target=puzzle.target)
    if not steps:
        return Message("game.card_is_target", target=puzzle.target)
    first, last = steps[0], steps[-1]
    if stage == FINAL_STEP:
        if len(steps) == 1:
            return Message("game.one_step")
        return Message("game.finish_with", step=sum_text(last.left, last.op, last.right))
    if stage == NEXT_MOVE:
        step = sum_text(first.left, first.op, first.right)
        if first.den:
            return Message("game.try_to_make", step=step, value=value_text(first))
        return Message("game.try", step=step)
    rounds: list[str | Message] = list(map(round_text, steps))
    in_turn = reduce(lambda before, after: Message("game.then", before=before, after=after), rounds)
    return Message("game.the_rest", rounds=in_turn)


def way_on(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> list[Expr] | None:
    """The steps that win from here, by the easiest path. None at a dead end."""
    if all(value.den for value in table):
        values = tuple(value.rational for value in table)
        path = rating(puzzle._replace(numbers=values), deadline).easiest
        return list(path.steps()) if path else None
    path = solution_from(table, puzzle, deadline)  # an irrational value is no card for the solver
    taken = {id(step) for value in table for step in value.steps()}
    return [step for step in path.steps() if id(step) not in taken] if path else None


def _way_back(earlier: list[list[Expr]], puzzle: Puzzle, deadline: Deadline) -> Message:
    for count, table in enumerate(reversed(earlier), 1):
        if way_on(table, puzzle, deadline) is not None:
            return Message("game.dead_end", count=count)
    return Message("game.claim_it", target=puzzle.target)
