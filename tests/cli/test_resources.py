import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and limits")
MAIN = "import runpy; runpy.run_module('make24', run_name='__main__')"
NO_THREADS = "import threading; threading.stack_size(2**46); "
KILLED_WHILE_WRITING = """
import os, pathlib, signal, time
signal.signal({number}, signal.SIG_DFL)  # the tests may run under nohup
pathlib.Path.replace = lambda *_: (os.kill(os.getpid(), {number}), time.sleep(60))
"""


def command(start, *words, cwd=None):
    line = [sys.executable, "-c", start + MAIN, *map(str, words)]
    done = subprocess.run(line, capture_output=True, text=True, cwd=cwd)
    assert "Traceback" not in done.stderr, done.stderr
    return done


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_terminated_command_leaves_no_draft(tmp_path, number):
    (tmp_path / "out.txt").write_text("as it was")
    start = KILLED_WHILE_WRITING.format(number=int(number))
    assert command(start, "deal", "-o", "out.txt", cwd=tmp_path).returncode == 128 + number
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"out.txt": "as it was"}


def test_with_no_threads_a_hand_is_still_solved():
    assert command(NO_THREADS, 3, 3, 8, 8).stdout == "8/(3-8/3)\n"


def test_with_no_threads_a_study_says_so():
    done = command(NO_THREADS, "study", "--cards", "1-13", "--size", 5, "--workers", 2)
    assert (done.returncode, "another thread" in done.stderr) == (2, True)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("words", "megabytes"),
    [
        ("11 23 37 41 59 67 73 89 97 43 --target 99999999999971", 12),
        ("deal --seed 1", 2),
        ("study --cards 1-13", 12),
        ("study --cards 1-13", 60),
    ],
)
def test_too_little_memory_is_no_answer(words, megabytes):
    start = f"""
import resource, hashlib, make24.cli.commands, make24.cli.deal, make24.cli.solve, make24.cli.study
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + {megabytes} * 2**20, -1))
"""
    done = command(start, *words.split())
    assert (done.returncode, "ran out of memory" in done.stderr) == (2, True), done.stderr
