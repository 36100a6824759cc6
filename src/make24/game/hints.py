"""Hints, in stages, from the position that a player is in."""

from collections.abc import Iterator
from functools import reduce
from heapq import nsmallest
from itertools import chain

from make24.game.effort import arranged, easiest_key, easiest_of
from make24.game.ordering import easiest_first, easiest_solution, easy_paths, plainest_paths
from make24.game.regrouping import grafts
from make24.game.ways import FoundWays
from make24.messages import Message
from make24.model.expression import Expr, card
from make24.model.notation import pretty, pretty_round, pretty_sum, pretty_value
from make24.model.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline
from make24.search.listing import every_tree, trees_from

# What each stage gives away.
STRATEGY, FINAL_STEP, NEXT_MOVE, THE_REST = 1, 2, 3, 4
LAST_STAGE = THE_REST

# By the operation of the step before the last.
_FINISHES = {
    ADD: "game.finish_by_adding",
    SUBTRACT: "game.finish_by_subtracting",
    MULTIPLY: "game.finish_by_multiplying",
    DIVIDE: "game.finish_by_dividing",
}


def hint(
    stage: int, tables: list[list[Expr]], puzzle: Puzzle, found: FoundWays, deadline: Deadline
) -> Message:
    """`tables` is every position so far, and the last is the present one."""
    *earlier, present = tables
    steps = way_on(present, puzzle, found, deadline)
    if steps is None:
        return _way_back(earlier, puzzle, found, deadline)
    if not steps:
        return Message("game.card_is_target", target=pretty_value(card(puzzle.target)))
    if stage == STRATEGY:
        return _strategy(steps, len(present))
    if len(steps) == 1 or stage == NEXT_MOVE:  # one step is all told at once, and so costs once
        return _next_move(steps[0], as_made=bool(found.texts) and _has_twin(steps[0], present))
    if stage == FINAL_STEP:
        *_, before, last = steps
        code = _FINISHES.get(before.op, "game.finish_with")
        return Message(code, step=pretty_sum(last), value=pretty_value(before))
    rounds: list[str | Message] = list(map(pretty_round, steps))
    in_turn = reduce(lambda before, after: Message("game.then", before=before, after=after), rounds)
    if found.texts:  # rounds alone may not tell a new way from an old one
        return Message(
            "game.the_rest_in_all",
            rounds=in_turn,
            solution=pretty(arranged(steps[-1], puzzle.rules)),
        )
    return Message("game.the_rest", rounds=in_turn)


def way_on(
    table: list[Expr], puzzle: Puzzle, found: FoundWays, deadline: Deadline
) -> list[Expr] | None:
    """The steps of the easiest win from here that has not been found. None if there is none."""
    if puzzle.rules.extended:
        ways = _extended_ways(table, puzzle, deadline)
    elif not all(value.den for value in table):  # an irrational value is no card for the solver
        ways = trees_from(table, puzzle, deadline)
    elif found.texts:
        ways = _every_way(table, puzzle, deadline)
    else:
        ways = _easiest_way(table, puzzle, deadline)
    way = next((way for way in ways if way not in found), None)
    taken = {id(step) for value in table for step in value.steps()}
    return [step for step in way.steps() if id(step) not in taken] if way else None


def _extended_ways(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """They are built on the table itself, since what a value allows depends on how it was made."""
    if not any(value.op for value in table):
        yield from filter(None, [easiest_solution(puzzle, deadline)])
    paths = plainest_paths(table, puzzle, deadline)
    yield from sorted(paths, key=lambda way: easiest_key(arranged(way, puzzle.rules)))
    if paths:
        yield from trees_from(table, puzzle, deadline)


def _easiest_way(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """Each is weighed with the moves so far, so that a player who follows a hint is led on."""
    paths, rules = easy_paths(_from_here(table, puzzle), deadline), puzzle.rules
    if not any(value.op for value in table):
        return filter(None, [easiest_of(paths, rules)])
    ways = (way for path in paths for way in grafts(arranged(path, rules), table))
    return iter(nsmallest(1, ways, key=lambda way: easiest_key(arranged(way, rules))))


def _every_way(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> Iterator[Expr]:
    """Paths that are one solution from here may be two from the cards as dealt, so all follow."""
    here = _from_here(table, puzzle)
    every_path = (arranged(path, puzzle.rules) for path in every_tree(here, deadline))
    for path in chain(easiest_first(here, deadline), every_path):
        yield from grafts(path, table)


def _from_here(table: list[Expr], puzzle: Puzzle) -> Puzzle:
    return puzzle._replace(numbers=tuple(value.rational for value in table))


def _strategy(steps: list[Expr], on_table: int) -> Message:
    """What the last step needs, with no word on how to get it."""
    *earlier, last = steps
    if not earlier:
        return Message("game.one_step", target=pretty_value(last))
    made = earlier[-1]
    if last.right is None:
        return Message("game.make_then_one_step", value=pretty_value(made))
    uses_all = sum(len(step.operands) - 1 for step in steps) == on_table - 1
    other = last.left if made is last.right else last.right
    if any(other is step for step in earlier):
        code = "game.make_both" if uses_all else "game.make_both_of_any"
        return Message(code, first=pretty_value(last.left), second=pretty_value(last.right))
    code = "game.keep_card" if uses_all else "game.keep_card_of_any"
    return Message(code, kept=pretty_value(other), value=pretty_value(made))


def _has_twin(step: Expr, table: list[Expr]) -> bool:
    """Whether a value that it uses could be taken for another, which may lead to an old way."""
    sides = step.operands
    others = [value for value in table if value not in sides]
    return any(side.op and side.same_value(other) for side in sides for other in others)


def _next_move(step: Expr, *, as_made: bool) -> Message:
    written = pretty(step) if as_made else pretty_sum(step)
    if step.den:
        return Message("game.try_to_make", step=written, value=pretty_value(step))
    return Message("game.try", step=written)


def _way_back(
    earlier: list[list[Expr]], puzzle: Puzzle, found: FoundWays, deadline: Deadline
) -> Message:
    for count, table in enumerate(reversed(earlier), 1):
        if way_on(table, puzzle, found, deadline) is not None:
            return Message("game.no_new_way_here" if found.texts else "game.dead_end", count=count)
    if found.texts:
        return Message("game.found_all")
    return Message("game.claim_it", target=pretty_value(card(puzzle.target)))
