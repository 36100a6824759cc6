import subprocess
import sys

import pytest

from make24 import Undecided, study
from make24.census import processes, runner

POWERS = {"cards": "1-5", "size": 3, "targets": "0-30", "rules": "advanced"}


@pytest.fixture
def started(monkeypatch):
    """The processes that a study starts, which it now does at once."""
    monkeypatch.setattr(runner, "SECONDS_BEFORE_PROCESSES", 1e-9)
    found, start = [], subprocess.Popen

    def popen(*args, **options):
        found.append(start(*args, **options))
        return found[-1]

    monkeypatch.setattr(processes.subprocess, "Popen", popen)
    return found


def test_processes_do_the_work_and_then_end(started, monkeypatch):
    alone = study(**POWERS, workers=1)
    assert started == []
    monkeypatch.setattr(runner, "run_chunk", None)
    assert (study(**POWERS, workers=2).matrix == alone.matrix).all()
    assert [process.returncode is not None for process in started] == [True, True]


def test_a_process_that_dies_loses_nothing(started):
    result = study(**POWERS, workers=2, progress=lambda *_: started and started[0].kill())
    assert result.counts == study(**POWERS, workers=1).counts


@pytest.mark.parametrize("python", ["", "no-such-python"])
def test_where_none_can_start_threads_do_it(started, monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    assert study(**POWERS, workers=2).counts == study(**POWERS, workers=1).counts
    assert started == []


def test_a_timeout_ends_them(started):
    with pytest.raises(Undecided, match="stopped after"):
        study("1-13", 6, "0-1000", rules="advanced", workers=2, timeout=1)
    assert [process.returncode is not None for process in started] == [True, True]


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import make24, make24.census.runner as runner\n"
        "runner.SECONDS_BEFORE_PROCESSES = 1e-9\n"
        "print('started')\n"
        f"print(make24.study(**{POWERS}, workers=2).hands)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("started\n35\n", "")
