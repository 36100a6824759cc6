"""What there is to say of a hand's reach."""

from collections.abc import Sequence

from make24.messages import Message
from make24.model.cards import Number, number_text
from make24.search.reach import Reach, first_missing

MAX_NAMED = 30  # undecided targets; each also has a line of its own


def reach_findings(reach: Reach) -> list[Message]:
    said = [Message("reach.reached", reached=len(reach), count=len(reach.targets))]
    gap, undecided = reach.first_gap, reach.undecided
    if gap is not None:
        is_first = not undecided or gap < undecided[0]
        said.append(Message("reach.first_gap" if is_first else "reach.first_proved_gap", gap=gap))
    elif not undecided:
        said.append(Message("reach.no_gap"))
    if undecided:
        said.append(Message("reach.undecided", targets=_named(undecided)))
    return said


def count_findings(whole_numbers: list[int]) -> list[Message]:
    """For a list of every whole number that a hand makes."""
    if not whole_numbers:
        return [Message("reach.no_whole_number")]
    largest = number_text(whole_numbers[-1])
    return [
        Message("reach.whole_numbers", count=len(whole_numbers), largest=largest),
        Message("reach.first_positive_gap", gap=first_missing(whole_numbers)),
    ]


def _named(targets: Sequence[Number]) -> list[Number | Message]:
    if len(targets) <= MAX_NAMED:
        return [*targets]
    return [*targets[:MAX_NAMED], Message("census.more", number=len(targets) - MAX_NAMED)]
