"""make24 study"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from make24.cli import options
from make24.cli.console import DONE, UNDECIDED, print_lines, say, working
from make24.files.writing import puzzle_line, suffix_of, whole_file
from make24.messages import text
from make24.model.cards import USUAL_TARGET, Number, read_number
from make24.model.errors import BadInput
from make24.model.pool import OWN_TARGETS
from make24.search.deadline import Deadline

if TYPE_CHECKING:
    from make24.census.best_target import BestTarget
    from make24.census.results import Study


@click.command()
@click.option("--cards", metavar="1-9", help="Ranges or lists, such as 1-13 or 2,3,5,7.")
@click.option("--size", type=int, metavar="4", help="Cards in a hand.")
@click.option("--unique", is_flag=True, help="The cards of a hand are all different.")
@click.option("--deck", is_flag=True, help="Count deals from a deck with four suits.")
@options.faces(None)
@click.option("--targets", "--target", metavar="0-100", help="Ranges, lists, or all.")
@options.rules
@click.option("--unsolvable", metavar="TARGET", help="List the hands that fail this target.")
@click.option("--better-than", metavar="TARGET", help="The targets that beat this one.")
@click.option("--format", "style", type=click.Choice(["table", "csv", "json", "markdown"]))
@options.as_json
@click.option("--plot", metavar="FILE", help="Save the chart as .png, .svg or .pdf.")
@click.option("--report", metavar="FILE.html", help="Save a page of findings and charts.")
@click.option("--workers", type=int, metavar="N", help="Threads to use; all cores by default.")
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
      make24 study --unique --targets all --plot reach.png
      make24 study --rules countdown --format csv
    """
    from make24.census.best_target import BestTarget
    from make24.census.request import USUAL_TARGETS, StudyRequest

    if unsolvable is not None and better_than is not None:
        raise click.UsageError(text("study.two_questions"))
    if asked["workers"] is not None and asked["client"] is not None:
        raise BadInput("study.workers_and_scheduler")
    if plot:
        from make24.census.charts import chart_format

        chart_format(plot)
    if report:
        suffix_of(report, (".html", ".htm"))
    if asked["client"]:
        import logging

        logging.disable(logging.ERROR)  # Dask logs tracebacks of failures that we report ourselves
    style = options.style_of(style, as_json=as_json) or "table"
    named = unsolvable if better_than is None else better_than
    focus = read_number(USUAL_TARGET if named is None else named)
    if asked["targets"] is None:
        usual = OWN_TARGETS.get(asked["rules"].name, USUAL_TARGETS)
        only_one = unsolvable is not None and not plot and not report
        asked["targets"] = [focus] if only_one else usual
    with working(text("study.counting"), bar=True) as progress:
        request = StudyRequest(progress=progress, **asked)
        if named is not None or report:
            request = request.with_target(focus)
        question = BestTarget(focus, request, Deadline(timeout))
        if report:
            page = question.report()
            with whole_file(report) as file:
                file.write(page.encode())
        if plot:
            question.asked.plot(plot)
        lines: Any = []
        notes: list[str] = []
        if unsolvable is not None:
            lines = _failures(question.asked, focus, style)
            say(str(question.asked.findings(focus)[0]))
        elif better_than is not None:
            lines = getattr(question.comparison(), style)()
        elif not options.was_given(
            *click.get_current_context().params.keys() - {"workers", "client", "timeout"}
        ):
            lines = _summary(question)
        elif options.was_given("style", "as_json") or not (plot or report):
            lines = getattr(question.asked.table(), style)()
            notes = _notes(question.asked, focus) if style == "table" else []
    print_lines(lines)
    print_lines(notes)
    for path in filter(None, (plot, report)):
        say(text("study.wrote", path=path))
    if question.undecided:
        say(text("study.undecided", pairs=question.undecided))
    sys.exit(UNDECIDED if question.undecided else DONE)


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
