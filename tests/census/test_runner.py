import threading

import pytest

from make24 import BadInput, Undecided, study
from make24.census import job
from make24.census.best_target import BestTarget
from make24.census.request import StudyRequest
from make24.search.deadline import Deadline


@pytest.fixture
def clock(monkeypatch):
    """The seconds that every Deadline reads. They pass only when a test says so."""
    now = [0]
    monkeypatch.setattr("make24.search.deadline.monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize("targets", [range(101), [24, 10**9]])
def test_one_worker_starts_no_thread_and_reports_progress(monkeypatch, targets):
    monkeypatch.setattr(threading.Thread, "start", lambda self: pytest.fail("a thread started"))
    reports = []
    result = study(targets=targets, workers=1, progress=lambda *report: reports.append(report))
    assert result.counts[24] == 404
    assert len(set(reports)) > 10
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]
    assert job._worker.search is None  # its sets can take hundreds of megabytes


def test_the_timeout_stops_one_worker_inside_a_chunk():
    with pytest.raises(Undecided, match=r"after 0\.2 s"):
        study("1-24", 7, "0-200", workers=1, timeout=0.2)


def test_the_timeout_covers_finding_the_largest_value(clock, monkeypatch):
    def slow_search(*args):
        clock[0] += 1

    monkeypatch.setattr("make24.census.extent.nearest", slow_search)
    with pytest.raises(Undecided, match="after 5 s"):
        study(targets="all", timeout=5)
    assert clock == [6]


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(("question", "studies"), [("comparison", 2), ("report", 3)])
def test_the_studies_of_a_question_share_one_timeout(clock, workers, question, studies):
    def one_second_each(done, total):
        clock[0] += done == total

    def ask(timeout):
        request = StudyRequest(size=3, targets=range(30), workers=workers, progress=one_second_each)
        return getattr(BestTarget(24, request, Deadline(timeout)), question)()

    assert ask(studies + 0.5)
    with pytest.raises(Undecided, match=f"after {studies - 0.5} s"):
        ask(studies - 0.5)


def test_the_largest_value_is_within_a_questions_timeout_but_outlasts_a_studys(clock):
    question = BestTarget(24, StudyRequest(targets=[24]), Deadline(5))
    result = question.repeats
    assert question.largest(result) == 6561
    clock[0] = 6
    with pytest.raises(Undecided):
        question.largest(result)
    assert result.largest == 6561


def test_the_report_does_not_pass_over_a_refusal(monkeypatch):
    def refuse(*args):
        raise BadInput("census.not_connected")

    monkeypatch.setattr("make24.census.request.all_targets", refuse)
    with pytest.raises(BadInput, match="not connected"):
        BestTarget(24, StudyRequest(targets=range(30)), Deadline()).report()
