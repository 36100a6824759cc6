"""/api/study"""

from itertools import islice

from make24 import api
from make24.model.cards import USUAL_TARGET, Number, hand_text, json_number, read_number
from make24.model.errors import BadInput, Undecided
from make24.model.pool import OWN_TARGETS, read_numbers, read_pool
from make24.web import shapes
from make24.web.work.limits import MAX_SECONDS, rules_of, short_number

MAX_CARDS, MAX_TARGETS, MAX_HANDS = 100, 5000, 200_000
MAX_PAIRS, MAX_PAIRS_WITH_POWERS = 20_000_000, 60_000  # of a hand and a target
MAX_FAILING = 500  # hands that are listed
USUAL_CARDS, USUAL_TARGETS = range(1, 10), range(101)


def plan(request: shapes.StudyIn) -> tuple[list[Number], Number]:
    """The targets and the focus, if the study is within the limits."""
    rules = rules_of(request)
    usual = OWN_TARGETS.get(rules.name, USUAL_TARGETS)
    given = usual if request.targets is None else request.targets
    if str(given).strip().lower() == "all":
        raise BadInput("web.all_targets")
    if request.cards is not None:
        for number in read_numbers(request.cards, "web.cards", MAX_CARDS):
            short_number(number)
    pool = read_pool(
        request.cards,
        request.size,
        rules,
        faces=None,
        unique=request.unique,
        deck=False,
        usual=USUAL_CARDS,
    )
    targets = read_numbers(given, "web.targets", MAX_TARGETS)
    usual_focus = USUAL_TARGET if USUAL_TARGET in targets else targets[0]
    focus = usual_focus if request.focus is None else read_number(request.focus)
    targets = sorted({*targets, focus})
    most_pairs = MAX_PAIRS_WITH_POWERS if rules.powers else MAX_PAIRS
    if pool.count > min(MAX_HANDS, most_pairs // len(targets)):
        raise BadInput(
            "web.large_study",
            hands=pool.count,
            targets=len(targets),
            most_hands=MAX_HANDS,
            most_pairs=most_pairs,
        )
    return list(map(short_number, targets)), focus


def study(request: shapes.StudyIn) -> shapes.StudyOut:
    targets, focus = plan(request)
    pool = request.model_dump(include={"cards", "size", "unique"})
    try:
        result = api.study(
            targets=targets, rules=rules_of(request), workers=1, timeout=MAX_SECONDS, **pool
        )
    except Undecided as error:
        raise Undecided("web.long_study", cause=error.message) from None
    return shapes.StudyOut(
        hands=result.hands,
        targets=list(map(json_number, targets)),
        counts=list(result.counts.values()),
        findings=list(map(str, result.findings(focus))),
        focus=json_number(focus),
        failing=list(map(hand_text, islice(result.failures(focus), MAX_FAILING))),
        failing_count=result.hands - result.counts[focus] - result.undecided[focus],
    )
