"""/api/reach"""

from make24.game import drawing
from make24.game.gaps import count_findings, reach_findings
from make24.model.cards import json_number
from make24.model.puzzle import Puzzle
from make24.model.targets import is_all
from make24.search import reach as search
from make24.search.deadline import Deadline
from make24.web import shapes
from make24.web.work.limits import MAX_SECONDS, few_numbers, short_number
from make24.web.work.solving import loosened

MAX_TARGETS = 1001


def reach(request: shapes.ReachIn) -> shapes.ReachOut:
    puzzle, deadline = hand_of(request), Deadline(MAX_SECONDS)
    hand, rules = puzzle.numbers, puzzle.rules
    if is_all(request.targets):
        made = search.whole_numbers(hand, rules, deadline)
        findings = list(map(str, count_findings(made)))
        gap = search.first_missing(made)
        return shapes.ReachOut(targets=[], reached=len(made), first_gap=gap, findings=findings)
    targets = few_numbers(request.targets, "web.targets", MAX_TARGETS)
    found = search.reach(hand, list(map(short_number, targets)), rules, deadline)
    undecided = set(found.undecided)
    return shapes.ReachOut(
        targets=[
            shapes.Reached(
                target=json_number(target),
                solution=drawing.solution(found[target]) if target in found else None,
                undecided=target in undecided,
            )
            for target in targets
        ],
        reached=len(found),
        first_gap=None if found.first_gap is None else json_number(found.first_gap),
        findings=list(map(str, reach_findings(found))),
    )


def hand_of(request: shapes.ReachIn) -> Puzzle:
    """The cards and rules, as Solve would read them."""
    return loosened(shapes.LoosenedIn(**request.model_dump(exclude={"targets"})))
