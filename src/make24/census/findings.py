"""What a study has to say about its targets."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from make24.census.tables import percent
from make24.messages import Message
from make24.model.cards import USUAL_TARGET, Number, hand_text

if TYPE_CHECKING:
    from make24.census.results import Study

MAX_NAMED_HANDS = 3
MAX_NAMED_TARGETS = 12
NAMED_OF_MANY_TARGETS = 10


def usual_focus(targets: Sequence[Number]) -> Number:
    """The target that is asked about where none is named."""
    return targets[0] if len(targets) == 1 else USUAL_TARGET


def findings(study: Study, target: Number) -> list[Message]:
    said = []
    if target in study.counts:
        said += _standing(study, target)
        if len(study.targets) > 1:
            said.append(Message("census.rank", rank=study.rank(target), targets=len(study.targets)))
    if len(study.targets) > 1:
        said += [_perfect(study.perfect)] if study.perfect else _closest(study, target)
    if study.undecided:
        said.append(Message("census.undecided", count=study.undecided.total()))
    return said


def _standing(study: Study, target: Number) -> list[Message]:
    solvable, total = study.counts[target], study.hands
    code = "census.made_by_deals" if study.pool.deck else "census.made_by_hands"
    share = percent(solvable, total)
    made = Message(code, target=target, solvable=solvable, total=total, share=share)
    failed = list(map(hand_text, islice(study.failures(target), MAX_NAMED_HANDS + 1)))
    if 0 < len(failed) <= MAX_NAMED_HANDS and not study.undecided[target]:
        return [made, Message("census.fails_only", hands=failed)]
    return [made]


def _perfect(targets: list[Number]) -> Message:
    named: list[Number | Message] = [*targets]
    if len(targets) > MAX_NAMED_TARGETS:
        more = Message("census.more", number=len(targets) - NAMED_OF_MANY_TARGETS)
        named[NAMED_OF_MANY_TARGETS:] = [more]
    return Message("census.perfect", targets=named, count=len(targets))


def _closest(study: Study, already_said: Number) -> list[Message]:
    best = max(study.counts, key=study.counts.__getitem__)
    code = "census.none_known_perfect" if study.undecided else "census.none_perfect"
    closest = Message(code, best=best)
    return [closest] if best == already_said else [closest, *_standing(study, best)]
