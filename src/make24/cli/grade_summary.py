"""The summary of a graded file."""

from collections.abc import Iterator, Sequence

from make24.grading.intervals import Estimate
from make24.grading.tally import ALL_GOOD, NO_STEPS, Results, Tally
from make24.messages import LONG_QUOTED, quoted, text

_PLACES = {NO_STEPS: "grading.no_steps", ALL_GOOD: "grading.after_steps"}


def summary(tally: Tally, grouped_by: Sequence[str]) -> Iterator[str]:
    """pass@k is left out of the total of several groups, where it would mix their samples."""
    overall = tally.overall()
    total = overall.reasons.total()
    if not total:
        yield text("grading.nothing")
        return
    by_row = total == tally.rows
    if grouped_by:
        for group, results in tally.by_group():
            names = zip(grouped_by, group, strict=True)
            parts = [text("grading.group", name=name, value=_shown(value)) for name, value in names]
            yield text("grading.heading", parts=parts)
            yield from _figures(results, by_row=by_row, with_pass_at_k=True)
            yield ""
        yield text("grading.all_groups")
    yield from _figures(overall, by_row=by_row, with_pass_at_k=not grouped_by)
    if tally.compared:
        yield ""
        code = "grading.disagreeing_rows" if by_row else "grading.disagreeing_responses"
        yield text(code, count=tally.disagreeing, total=tally.compared)


def _figures(results: Results, *, by_row: bool, with_pass_at_k: bool) -> Iterator[str]:
    code = "grading.accuracy_rows" if by_row else "grading.accuracy_responses"
    counts = {"right": results.reasons["correct"], "count": results.reasons.total()}
    yield text(code, **counts, **_shares(results.accuracy))
    for k, chance, puzzles in results.pass_at_k() if with_pass_at_k else ():
        name = f"pass@{k}".ljust(9)
        yield text("grading.pass_at_k", name=name, k=k, count=puzzles, **_shares(chance))
    yield ""
    for reason, count in results.reasons.most_common():
        yield f"{reason:18}{count:9,}"
    if results.slips:
        yield ""
        yield text("grading.first_slips")
    for slip in sorted(results.slips, key=lambda slip: (slip in _PLACES, slip)):
        number, label = slip
        place = text(_PLACES.get(slip, "grading.at_step"), number=number, label=label)
        yield f"{place:27}{results.slips[slip]:9,}"


def _shares(estimate: Estimate) -> dict[str, str]:
    share, low, high = estimate
    return {"share": f"{share:6.1%}", "low": f"{low:.1%}", "high": f"{high:.1%}"}


def _shown(value: str | None) -> str:
    if value is None:
        return text("grading.missing")
    return value if value.isprintable() else quoted(value, LONG_QUOTED)
