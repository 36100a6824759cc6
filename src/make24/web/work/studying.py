"""/api/study"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from make24 import api
from make24.model.cards import USUAL_TARGET, Hand, Number, hand_text, json_number, read_number
from make24.model.pool import read_pool
from make24.model.row_pool import pool_under
from make24.model.targets import is_all, usual_targets
from make24.web import shapes
from make24.web.work.limits import (
    IN_BROWSER,
    MAX_JOB_SECONDS,
    TooLarge,
    check_pool,
    few_numbers,
    rules_of,
    short_number,
)

if TYPE_CHECKING:  # NumPy is slow to import
    from make24.census.results import Study

MAX_TARGETS = 5000
MAX_HANDS = 10_000 if IN_BROWSER else 200_000
MAX_PAIRS = 20_000_000  # of a hand and a target
MAX_PAIRS_WITH_POWERS = 20_000 if IN_BROWSER else 60_000  # or other extras, or an order
MAX_FAILING = 500  # hands that are listed for a target
MAX_LISTED = 100_000  # for all the targets together
USUAL_CARDS = range(1, 10)


def plan(request: shapes.StudyIn) -> tuple[list[Number], Number]:
    """The targets and the focus, if the study is within the limits."""
    rules = rules_of(request)
    given = usual_targets(rules) if request.targets is None else request.targets
    if is_all(given):
        raise TooLarge("web.all_targets")
    check_pool(request.cards)
    pool = read_pool(
        request.cards,
        request.size,
        rules,
        faces=None,
        unique=request.unique,
        deck=False,
        usual=USUAL_CARDS,
    )
    targets = few_numbers(given, "web.targets", MAX_TARGETS)
    usual_focus = USUAL_TARGET if USUAL_TARGET in targets else targets[0]
    focus = usual_focus if request.focus is None else read_number(request.focus)
    targets = sorted({*targets, focus})
    most_pairs = MAX_PAIRS if rules.arithmetic else MAX_PAIRS_WITH_POWERS
    hands = pool_under(rules, pool).count
    if hands > min(MAX_HANDS, most_pairs // len(targets)):
        raise TooLarge(
            "web.large_study",
            hands=hands,
            targets=len(targets),
            most_hands=MAX_HANDS,
            most_pairs=most_pairs,
        )
    return list(map(short_number, targets)), focus


def study(request: shapes.StudyIn) -> shapes.StudyOut:
    targets, focus = plan(request)
    pool = request.model_dump(include={"cards", "size", "unique"})
    result = api.study(
        targets=targets, rules=rules_of(request), workers=1, timeout=MAX_JOB_SECONDS, **pool
    )
    return shapes.StudyOut(
        pool=str(result.pool),
        rules=str(result.rules),
        hands=result.hands,
        targets=list(map(json_number, targets)),
        counts=list(result.counts.values()),
        findings=list(map(str, result.findings(focus))),
        focus=json_number(focus),
        failing=list(map(hand_text, islice(result.failures(focus), MAX_FAILING))),
        failing_count=_failing_count(result, focus),
        each_target=_each_target(result) if request.each_target else None,
    )


def _each_target(result: Study) -> shapes.EachTarget:
    """A hand fails many targets, so its name is sent only once."""
    most = min(MAX_FAILING, MAX_LISTED // len(result.targets))
    places: dict[Hand, int] = {}
    failing = [
        [places.setdefault(hand, len(places)) for hand in islice(result.failures(target), most)]
        for target in result.targets
    ]
    no_target = max(result.targets) + 1
    return shapes.EachTarget(
        names=list(map(hand_text, places)),
        failing=failing,
        failing_counts=[_failing_count(result, target) for target in result.targets],
        findings=list(map(str, result.findings(no_target))),
    )


def _failing_count(result: Study, target: Number) -> int:
    return result.hands - result.counts[target] - result.undecided[target]
