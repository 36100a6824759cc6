"""What holds for the package as a whole."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import make24

PACKAGE = Path(make24.__file__).parent
GLOBALS = """
import csv, decimal, gc, importlib, locale, logging, mimetypes, os, pkgutil, random, signal, sys
import threading, warnings
import click, fastapi, matplotlib.figure, mpmath, numpy, reportlab.pdfgen.canvas, uvicorn
from reportlab.pdfbase import pdfmetrics
import arro3.io, distributed, python_calamine

def state():
    return {
        "csv": (csv.field_size_limit(), csv.list_dialects()),
        "decimal": repr(decimal.getcontext()),
        "environment": dict(os.environ),
        "fonts": pdfmetrics.getRegisteredFontNames(),
        "gc": (gc.isenabled(), gc.get_freeze_count()),
        "limits": (sys.getrecursionlimit(), sys.get_int_max_str_digits()),
        "locale": locale.setlocale(locale.LC_ALL),
        "logging": (logging.root.manager.disable, list(logging.root.handlers)),
        "matplotlib": repr(matplotlib.rcParams),
        "mimetypes": (mimetypes.inited, dict(mimetypes.types_map)),
        "mpmath": (mpmath.mp.prec, mpmath.iv.prec),
        "random": random.getstate(),
        "signals": signal.getsignal(signal.SIGINT),
        "threads": threading.active_count(),
    }

before = state()
import make24
for module in pkgutil.walk_packages(make24.__path__, "make24."):
    if module.name != "make24.__main__":
        importlib.import_module(module.name)
print([name for name, value in state().items() if value != before[name]])
"""


@pytest.mark.parametrize("left_out", [(), ("*.so", "*.pyd")], ids=["as installed", "uncompiled"])
def test_the_core_needs_no_other_package(tmp_path, left_out):
    shutil.copytree(PACKAGE, tmp_path / "make24", ignore=shutil.ignore_patterns(*left_out))
    shutil.copy(Path(__file__).with_name("light_core.py"), tmp_path)
    command = [sys.executable, "-S", "-E", "light_core.py"]  # with no site-packages
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "the core works by itself\n"


def test_importing_changes_nothing_global():
    pytest.importorskip("distributed")
    assert subprocess.check_output([sys.executable, "-c", GLOBALS], text=True) == "[]\n"


def test_the_public_names():
    assert {"Puzzle", "Study"} <= set(make24.__all__)
    assert isinstance(make24.study(cards=[1], size=1), make24.Study)
    modules = {path.stem for path in PACKAGE.iterdir()}
    assert modules.isdisjoint(make24.__all__)


def test_each_compiled_module_says_why():
    texts = {path.name: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    compiled = {name: text for name, text in texts.items() if text.startswith("# cython:")}
    assert len(compiled) > 5
    assert [name for name, text in compiled.items() if text.splitlines()[1][:2] != "# "] == []


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which Debian 12 has, matches those wrongly. An atomic group is safe."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]*\}+)\+")
    sources = PACKAGE.rglob("*.py")
    assert [path.name for path in sources if possessive.search(path.read_text("utf-8"))] == []
