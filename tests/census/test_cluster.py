"""Each scheduler and worker is a process of its own on 127.0.0.1, with its own make24 or none."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import make24
from make24 import BadInput, Undecided, study

distributed = pytest.importorskip("distributed")

WITHOUT_MAKE24 = "sys.modules['make24'] = None"
SCHEDULER = "Scheduler(host='127.0.0.1', port=0, dashboard=False, dashboard_address='127.0.0.1:0')"
WORKER = "Worker({!r}, name={!r}, nthreads=1, host='127.0.0.1', dashboard_address='127.0.0.1:0')"
SERVE = """
import asyncio, sys
{prelude}
from distributed import Scheduler, Worker

async def serve():
    async with {server} as server:
        print(server.address, flush=True)
        await server.finished()

asyncio.run(serve())
"""
SMALL = {"cards": range(1, 8), "size": 5 if make24.COMPILED else 4, "targets": range(200)}
# One chunk of either takes many minutes: the first finds all targets at once, the second each.
ALL_AT_ONCE = {"cards": "1-24", "size": 7, "targets": "0-200"}
SEARCHING = {"cards": "1-13", "size": 5, "targets": "0-5000", "rules": "advanced"}


class Machines:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        self.scheduler, self.address = self.serve(SCHEDULER, WITHOUT_MAKE24)
        self.client = stack.enter_context(distributed.Client(self.address, set_as_default=False))

    def start(self, *args, **options):
        process = self.stack.enter_context(
            subprocess.Popen([sys.executable, *args], cwd=self.folder, text=True, **options)
        )
        self.stack.callback(process.kill)
        return process

    def serve(self, server, prelude):
        script = SERVE.format(prelude=prelude, server=server)
        process = self.start("-c", script, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        return process, process.stdout.readline().strip()

    def worker(self, name, prelude=""):
        return self.serve(WORKER.format(self.address, name), prelude)[0]

    def command(self, options, address=None):
        words = [f"--{name}={value}" for name, value in options.items()]
        words += ["--scheduler", address or self.address]
        return self.start("-m", "make24", "study", *words, stderr=subprocess.PIPE)

    def running(self):
        """How many threads are at work, on cancelled tasks too."""
        return sum(self.client.run(lambda dask_worker: len(dask_worker.active_threads)).values())

    def tasks(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.tasks))


@pytest.fixture
def machines(tmp_path):
    with ExitStack() as stack:
        yield Machines(stack, tmp_path)


def until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def midway(action):
    """A `progress` that acts once, while there is work left."""
    waiting = [action]

    def progress(done, total):
        if waiting and 0 < done < total:
            waiting.pop()()

    return progress


def other_make24(kind, folder):
    """What a worker runs first to have this kind of make24, and the words that refuse it."""
    if kind == "none":
        return WITHOUT_MAKE24, "cannot import make24"
    package = shutil.copytree(Path(make24.__file__).parent, folder / "other" / "make24")
    version = {"newer": "99.0", "first release": "0.1.0"}.get(kind, make24.__version__)
    with (package / "__init__.py").open("a") as file:
        file.write(f"__version__ = {version!r}\n")
    if kind == "first release":
        (package / "census" / "code_version.py").unlink()
        (package / "census" / "cluster_task.py").unlink()
    words = rf"runs make24 {version}\b.*, and this study runs make24 {make24.__version__}"
    return f"sys.path.insert(0, {str(package.parent)!r})", words


OTHERS = ["newer", "another commit", "first release", "none"]


def test_a_cluster_survives_losing_a_worker(machines):
    machines.worker("stays")
    victim = machines.worker("dies")
    result = study(**SMALL, client=machines.client, progress=midway(victim.kill))
    assert victim.wait(30)
    assert (result.matrix == study(**SMALL).matrix).all()
    assert study(targets=24, client=machines.address).counts == {24: 404}


def test_the_same_source_elsewhere_is_accepted_with_any_line_ends(machines, tmp_path):
    package = shutil.copytree(Path(make24.__file__).parent, tmp_path / "same" / "make24")
    for path in package.rglob("*.py"):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    machines.worker("windows", f"sys.path.insert(0, {str(package.parent)!r})")
    assert study(targets=24, client=machines.client).counts == {24: 404}


@pytest.mark.parametrize("kind", OTHERS)
def test_another_make24_is_refused_by_name(machines, tmp_path, kind):
    prelude, words = other_make24(kind, tmp_path)
    machines.worker("good")
    machines.worker("odd", prelude)
    with pytest.raises(BadInput, match=rf"worker odd at tcp://127\.0\.0\.1:\d+ {words}"):
        study(client=machines.client)


@pytest.mark.parametrize("kind", OTHERS)
def test_no_chunk_is_taken_from_another_make24_that_joins_later(
    machines, tmp_path, monkeypatch, kind
):
    monkeypatch.setattr("make24.census.cluster.CHECK_SECONDS", 1000)  # chunks must notice
    prelude, words = other_make24(kind, tmp_path)
    good = machines.worker("good")

    def replace():
        machines.worker("odd", prelude)
        good.kill()

    with pytest.raises(BadInput, match=f"worker odd at .* {words}"):
        study(**SMALL, client=machines.client, progress=midway(replace))
    assert machines.client.submit(abs, -3).result(30) == 3  # the odd worker is still alive


def test_no_worker(machines, monkeypatch):
    with pytest.raises(Undecided, match=r"has no worker, and the search was stopped after 2 s"):
        study(client=machines.client, timeout=2)
    monkeypatch.setattr("make24.census.cluster.GRACE_SECONDS", 1)
    with pytest.raises(Undecided, match=f"{machines.address} has no worker, and none joined"):
        study(client=machines.client)
    until(lambda: not machines.tasks())


def test_a_worker_may_start_once_there_is_work_for_it(machines, monkeypatch):
    monkeypatch.setattr("make24.census.cluster.GRACE_SECONDS", 100)
    started = []

    def adapt(done, total):
        if not started and machines.tasks():
            started.append(machines.worker("late"))

    assert study(targets=24, client=machines.client, progress=adapt).counts == {24: 404}


def test_every_worker_leaves(machines, monkeypatch):
    monkeypatch.setattr("make24.census.cluster.GRACE_SECONDS", 1)
    worker = machines.worker("only")
    with pytest.raises(Undecided, match="has no worker"):
        study(**SMALL, client=machines.client, progress=midway(worker.kill))


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_the_scheduler_dies(machines, ending):
    machines.worker("only")
    command = machines.command(SEARCHING)
    until(machines.running)
    machines.scheduler.send_signal(getattr(signal, ending))
    message = command.communicate(timeout=60)[1]
    assert command.returncode == 3
    assert message.endswith(f"the scheduler at {machines.address} has stopped answering\n")
    assert "Traceback" not in message


@pytest.mark.parametrize("options", [ALL_AT_ONCE, SEARCHING])
def test_a_timeout_stops_the_workers_and_leaves_the_client_as_it_was(machines, options):
    machines.worker("only")
    kept = machines.client.submit(abs, -3)
    kept.result()
    with pytest.raises(Undecided, match="stopped after 3 s"):
        study(**options, client=machines.client, timeout=3, progress=once_running(machines))
    until(lambda: not machines.running())
    until(lambda: machines.tasks() == [kept.key])
    assert (kept.result(), list(machines.client.futures)) == (3, [kept.key])
    assert study(targets=24, client=machines.client).counts == {24: 404}


def once_running(machines):
    return lambda done, total: until(machines.running)


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_the_workers_stop_when_the_command_does(machines, ending, status):
    machines.worker("only")
    command = machines.command(ALL_AT_ONCE)
    until(machines.running)
    command.send_signal(getattr(signal, ending))
    assert "Traceback" not in command.communicate(timeout=60)[1]
    assert command.returncode == status
    until(lambda: not machines.running())
    assert study(targets=24, client=machines.address).counts == {24: 404}


@pytest.fixture
def silent():
    """A port that takes a connection and never answers, and its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        yield listener, f"tcp://127.0.0.1:{listener.getsockname()[1]}"


def test_the_timeout_covers_connecting(run, silent):
    done = run("study", "--scheduler", silent[1], "--timeout", 4)
    assert done.returncode == 3
    assert f"no Dask scheduler had answered at {silent[1]}" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_while_connecting(machines, silent):
    listener, address = silent
    command = machines.command({}, address)
    with listener.accept()[0]:
        command.send_signal(signal.SIGINT)
        assert command.communicate(timeout=60)[1].endswith("make24: interrupted\n")


def test_a_bad_scheduler_address(run):
    assert "cannot reach a Dask scheduler" in run("study", "--scheduler", "nonsense://x").stderr


def test_a_client_that_cannot_be_used(machines):
    with pytest.raises(BadInput, match="Dask Client or an address"):
        study(client=8786)
    machines.client.close()
    with pytest.raises(BadInput, match="not connected"):
        study(client=machines.client)


def test_workers_and_a_scheduler_are_refused_together(run, silent):
    done = run("study", "--scheduler", silent[1], "--workers", 2)
    assert done.returncode == 2
    assert "--workers or --scheduler" in done.stderr
