import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

import make24

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    max_examples=int(os.environ.get("MAKE24_EXAMPLES", 150 if make24.COMPILED else 50)),
)
settings.load_profile("seeded")


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ["LANGUAGE"] = "en"  # for the commands, whatever this machine's locale is


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """No server under test keeps its rooms in the user's own folder."""
    os.environ["MAKE24_DATA"] = str(tmp_path_factory.mktemp("data"))


def pytest_report_header():
    return f"make24: {'compiled' if make24.COMPILED else 'uncompiled'}, from {make24.__file__}"


def pytest_runtest_setup(item):
    if item.get_closest_marker("heavy") and not make24.COMPILED:
        pytest.skip("takes minutes without the compiled kernel")


@pytest.fixture
def run(tmp_path):
    """Run the command as a user would, in an empty folder."""

    def run(*args, stdin="", **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [sys.executable, "-m", "make24", *map(str, args)],
            input=stdin,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1", "COLUMNS": "100"},
            timeout=300,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def server():
    """The address of a real `make24 serve` on loopback."""
    command = [sys.executable, "-m", "make24", "serve", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process,
        ThreadPoolExecutor(1) as reader,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            log = reader.submit(process.stderr.read)  # or a full pipe would stall the server
            yield address
        finally:
            process.terminate()
        assert "Traceback" not in log.result()
