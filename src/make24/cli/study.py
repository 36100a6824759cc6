"""make24 study"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from make24.cli import options
from make24.cli.console import DONE, UNDECIDED, print_lines, say, working
from make24.cli.resources import check_room
from make24.cli.study_hands import HandsQuestion, hand_options
from make24.files.writing import puzzle_line, suffix_of, whole_file
from make24.messages import text
from make24.model.cards import USUAL_TARGET, Number, read_number
from make24.model.errors import BadInput
from make24.model.targets import usual_targets
from make24.search.deadline import Deadline

if TYPE_CHECKING:
    from make24.census.best_target import BestTarget
    from make24.census.results import Study

_NUMPY_MEGABYTES, _CHART_MEGABYTES = 128, 208  # of address space, to load and start them


@click.command()
@click.option("--cards", metavar="1-9", help="Such as 1-13 or 2,3,5,7. Repeats make a deck.")
@click.option("--size", type=int, metavar="4", help="Cards in a hand.")
@click.option("--unique", is_flag=True, help="The cards of a hand are all different.")
@click.option("--deck", is_flag=True, help="Count deals from a deck, by default of four suits.")
@options.faces(None)
@click.option("--targets", "--target", metavar="0-100", help="Ranges, lists, or all.")
@options.rules
@click.option("--unsolvable", metavar="TARGET", help="List the hands that fail this target.")
@click.option("--better-than", metavar="TARGET", help="The targets that beat this one.")
@hand_options
@click.option("--format", "style", type=click.Choice(["table", "csv", "json", "markdown"]))
@options.as_json
@click.option("--plot", metavar="FILE", help="Save the chart as .png, .svg or .pdf.")
@click.option("--report", metavar="FILE.html", help="Save a page of findings and charts.")
@click.option("--mark", metavar="TARGET", help="The target that a chart or report is about.")
@click.option("--axis", type=click.Choice(["linear", "log"]), help="For the targets of a chart.")
@click.option("--workers", type=int, metavar="N", help="Cores to use; all by default.")
@click.option("--scheduler", "client", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--timeout", type=float, metavar="SECONDS", help="Give up as undecided.")
def study(
    *,
    unsolvable: str | None,
    better_than: str | None,
    style: str | None,
    as_json: bool,
    plot: str | None,
    report: str | None,
    mark: str | None,
    axis: str | None,
    timeout: float | None,
    **asked: Any,
) -> None:
    """Count the hands that reach each target. Alone: is 24 the best target?

    \b
    Examples:
      make24 study
      make24 study --cards 1-13 --targets 1-30
      make24 study --unique --unsolvable 24
      make24 study --better-than 24 --format markdown
      make24 study --unique --targets all --plot reach.png --axis log
      make24 study --cards 1-13 --solutions 1
      make24 study --unique --targets 1-100 --sort first-gap
      make24 study --rules countdown --format csv
    """
    check_room(_CHART_MEGABYTES if plot or report else _NUMPY_MEGABYTES)
    from make24.census.best_target import BestTarget
    from make24.census.request import StudyRequest

    by_hand = HandsQuestion(
        **{field.name: asked.pop(field.name) for field in fields(HandsQuestion)}
    )
    if (unsolvable is not None) + (better_than is not None) + by_hand.is_asked > 1:
        raise click.UsageError(text("study.two_questions"))
    named = unsolvable if better_than is None else better_than
    if mark is not None and named is not None:
        raise click.UsageError(text("study.two_focuses"))
    _check_workers(asked["workers"], asked["client"])
    _check_charts(plot, report)
    style = options.style_of(style, as_json=as_json) or "table"
    named = mark if named is None else named
    focus = read_number(USUAL_TARGET if named is None else named)
    if asked["targets"] is None:
        only_one = by_hand.needs_one_target or (unsolvable is not None and not plot and not report)
        asked["targets"] = [focus] if only_one else usual_targets(asked["rules"])
    with working(text("study.counting"), bar=True) as progress:
        request, deadline = StudyRequest(progress=progress, **asked), Deadline(timeout)
        if named is None and request.only_target is not None:
            focus = request.only_target
        by_hand.check(has_one_target=request.only_target is not None)
        if named is not None or report:
            request = request._replace(also=focus)
        question = BestTarget(focus, request, deadline)
        if report:
            page = question.report(log=None if axis is None else axis == "log")
            with whole_file(report) as file:
                file.write(page.encode())
        if plot:
            question.asked.chart(focus, log=axis == "log").save(plot)
        lines: Any = []
        notes: list[str] = []
        if unsolvable is not None:
            lines = _failures(question.asked, focus, style)
            say(str(question.asked.findings(focus)[0]))
        elif better_than is not None:
            lines = getattr(question.comparison(), style)()
        elif by_hand.is_asked:
            table = by_hand.table(question.asked, request.only_target, deadline, progress)
            lines = getattr(table, style)()
        elif not options.was_given(
            *click.get_current_context().params.keys() - {"workers", "client", "timeout"}
        ):
            lines = _summary(question)
        elif options.was_given("style", "as_json") or not (plot or report):
            lines = getattr(question.asked.table(), style)()
            notes = _notes(question.asked, focus) if style == "table" else []
    print_lines(lines)
    print_lines(notes)
    sys.stdout.flush()  # so that what is said comes last, where both streams go to one file
    for note in by_hand.notes:
        say(note)
    for path in filter(None, (plot, report)):
        say(text("study.wrote", path=path))
    if question.undecided:
        say(text("study.undecided", count=question.undecided))
    sys.exit(UNDECIDED if question.undecided or by_hand.undecided else DONE)


def _check_workers(workers: int | None, client: str | None) -> None:
    if workers is not None and client is not None:
        raise BadInput("study.workers_and_scheduler")
    if client:
        import logging

        logging.disable(logging.ERROR)  # Dask logs tracebacks of failures that we report ourselves


def _check_charts(plot: str | None, report: str | None) -> None:
    if plot:
        from make24.census.charts import chart_format

        chart_format(plot)
    if report:
        suffix_of(report, (".html", ".htm"))
    if options.was_given("mark", "axis") and not (plot or report):
        raise click.UsageError(text("study.needs_chart"))


def _failures(result: Study, target: Number, style: str) -> Iterable[str]:
    """The hands that fail. They carry any target but the usual one, so as to be read back right."""
    from make24.census.tables import Table

    hands = result.failures(target)
    shown = None if target == USUAL_TARGET else target
    if style == "table":
        return (puzzle_line(hand, shown) for hand in hands)
    if shown is None:
        table = Table(["numbers"], ((hand,) for hand in hands))
    else:
        table = Table(["numbers", "target"], ((hand, target) for hand in hands))
    lines: Iterable[str] = getattr(table, style)()
    return lines


def _notes(result: Study, focus: Number) -> list[str]:
    heading = text("study.pool_and_rules", pool=result.pool.summary, rules=result.rules.summary)
    return ["", heading, *map(str, result.findings(focus))]


def _summary(question: BestTarget) -> list[str]:
    lines = [text("study.answer", question=question.question, answer=question.answer())]
    for result in (question.different, question.repeats):
        sentences = [*result.findings(), text("study.largest", value=question.largest(result))]
        heading = text("study.pool", pool=result.pool.summary)
        lines += ["", heading, *(f"  {sentence}" for sentence in sentences)]
    return [*lines, "", text("study.more")]
