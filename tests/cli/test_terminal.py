import os
import subprocess
import sys

import pytest

UTF8 = os.environ | {"PYTHONUTF8": "1"}
MAIN = "import runpy; runpy.run_module('make24', run_name='__main__')"
NO_ALARM = "import signal; vars(signal).pop('setitimer', None); "


@pytest.mark.parametrize("start", ["", NO_ALARM], ids=["as it is", "with no alarm"])
def test_a_timed_run_ends_though_no_line_comes(start):
    command = [sys.executable, "-c", start + MAIN, "play", "3", "3", "8", "8", "--timed", "2"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes, encoding="utf-8", env=UTF8) as game:
        game.stdin.write("8/3\n3-")
        game.stdin.flush()
        assert (game.wait(60), game.stderr.read()) == (0, "")
        shown = game.stdout.read()
    assert "8 ÷ 3 = 8/3" in shown
    assert "Time is up.\nSolved 0" in shown


def test_q_quits_unless_a_queen_is_on_the_table(run):
    assert "One way" not in run("play", 12, 2, stdin="q\nskip\n").stdout
    shown = run("play", "Q", 1, 1, stdin="q\nQx1\nq\nskip\n").stdout
    assert shown.count("Q is the queen") == 1
    assert "12 × 1 = 12" in shown
    assert "skipped 0" in shown


def test_only_text_that_cannot_be_read_points_to_the_commands(run):
    assert "Type a step such as" in run("play", 4, 6, stdin="hnit\n").stdout
    assert "Type a step such as" not in run("play", 4, 6, stdin="4+7\n").stdout


@pytest.mark.parametrize(
    ("options", "shown"),
    [([], "6 × 4"), (["--notation", "infix"], "6*4"), (["--json"], '["6*4"]')],
)
def test_a_terminal_gets_the_signs_that_people_write(options, shown):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "make24", "4", "6", *options]
    subprocess.run(command, stdout=theirs, env=UTF8, check=True)
    written = os.read(ours, 1000).decode()
    os.close(ours)
    os.close(theirs)
    assert shown in written
