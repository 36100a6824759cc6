"""Hints: in stages from the position that a player is in, or towards looser rules."""

from contextlib import suppress

from make24.game.difficulty import rating
from make24.model.errors import Undecided
from make24.model.expression import Expr, card
from make24.model.notation import round_text, sum_text, value_text
from make24.model.operators import ARITHMETIC
from make24.model.puzzle import Puzzle
from make24.model.rules import PRESETS
from make24.search.deadline import Deadline
from make24.search.exact.search import ExactSearch
from make24.search.solve import choices, first_solution

STAGES = 4


def way_on(table: list[Expr], puzzle: Puzzle, deadline: Deadline) -> list[Expr] | None:
    """The steps that win from here, by the easiest path. None at a dead end."""
    if all(value.den for value in table):
        values = tuple(value.rational for value in table)
        path = rating(puzzle._replace(numbers=values), deadline).easiest
        return list(path.steps()) if path else None
    for cards in choices(table, puzzle.rules):  # an irrational value is no card for the solver
        if path := next(
            ExactSearch(cards, puzzle.rules, deadline).trees(card(puzzle.target)), None
        ):
            taken = {id(step) for value in table for step in value.steps()}
            return [step for step in path.steps() if id(step) not in taken]
    return None


def hint(stage: int, tables: list[list[Expr]], puzzle: Puzzle, deadline: Deadline) -> str:
    """Stage 1 says whether it can be won, 2 gives the last step, 3 the next move, 4 the rest.

    `tables` is every position so far, and the last is the present one.
    """
    steps = way_on(tables[-1], puzzle, deadline)
    if steps is None:
        for back, table in enumerate(reversed(tables[:-1]), 1):
            if way_on(table, puzzle, deadline) is not None:
                moves = "your last move" if back == 1 else f"{back} moves"
                return f"This is a dead end. Undo {moves}."
        return f"These cards cannot make {puzzle.target}. Say that there is no solution."
    if stage == 1:
        return f"Yes, {puzzle.target} can {'still ' * (len(tables) > 1)}be made from here."
    if not steps:
        return f"One of the cards is {puzzle.target} already."
    if stage == 2:
        last = steps[-1]
        if len(steps) == 1:
            return "One step will do it."
        return f"Aim to finish with {sum_text(last.left, last.op, last.right)}."
    if stage == 3:
        first = steps[0]
        made = f" to make {value_text(first)}" if first.den else ""
        return f"Try {sum_text(first.left, first.op, first.right)}{made}."
    return f"The rest: {', then '.join(map(round_text, steps))}."


def looser_rules(puzzle: Puzzle) -> str | None:
    """For a hand with no solution: which looser rules give one, if that is quick to find out."""
    hand, rules = puzzle.numbers, puzzle.rules
    unbound = rules.but(whole=False)
    all_ops = rules.but(ops={*rules.ops, *ARITHMETIC})
    looser = [
        (unbound, "needs a step that is not positive"),
        (all_ops, f'solvable with --ops "{" ".join(all_ops.ops)}"'),
        *((PRESETS[name], f"solvable with --rules {name}") for name in ("standard", "advanced")),
    ]
    for other, advice in looser:
        if other != rules and len(hand) <= (5 if other.powers else 7):
            with suppress(Undecided):
                if solution := first_solution(puzzle._replace(rules=other), Deadline(0.3)):
                    fractions = other is unbound and any(step.den != 1 for step in solution.steps())
                    return "needs fractions" if fractions else advice
    return None
