"""Sorts all the Python of a site into packs, so that a browser loads only what it comes to need."""

from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path

import make24
from make24.web.site.archives import Files, files_in, unzipped

PYTHON, GAME = "python", "make24"  # the packs that a worker starts with
LIBRARY = "library"  # the rest of the standard library, which comes along with any other pack

# Of the standard library: what Pyodide imports as it starts, and what a game does.
_FIRST_MODULES = """
    __future__ _collections_abc _colorize _opcode_metadata _py_warnings _pyodide _sitebuiltins _ssl
    _weakrefset abc annotationlib ast asyncio base64 bisect bz2 codecs codeop collections
    compression concurrent contextlib contextvars copy copyreg dataclasses datetime decimal dis
    encodings enum fnmatch fractions functools genericpath glob hashlib heapq importlib inspect io
    ipaddress json keyword linecache locale logging lzma ntpath numbers opcode operator os pathlib
    pkgutil posixpath pyodide random re reprlib selectors shlex shutil signal site socket ssl stat
    string struct subprocess tempfile textwrap threading token tokenize traceback types typing
    urllib warnings weakref zipfile zipimport
"""
_TEACHING = ("make24.census", "make24.files", "make24.worksheet")
# Each pack of wheels goes by the module that is imported first.
_WHEELS = {
    "mpmath": ["mpmath"],
    "numpy": ["numpy"],
    "pydantic": [
        "pydantic",
        "pydantic_core",
        "annotated_types",
        "typing_extensions",
        "typing_inspection",
    ],
    "python_calamine": ["python_calamine"],
    "reportlab": ["reportlab"],
    "segno": ["segno"],
}
_NEVER_USED = """
    *.dist-info/* *.pyi *.pxd *.h *.a */tests/* *_tests.*.so site-packages/*
    _pyrepl/* cProfile.py doctest.py ftplib.py http/* imaplib.py mailbox.py multiprocessing/*
    optparse.py pdb.py pickletools.py poplib.py pydoc.py smtplib.py sqlite3/* unittest/* wsgiref/*
    xmlrpc/*
    make24/cli/* make24/web/app.py make24/web/dispatch.py make24/web/guard.py make24/web/workers.py
    make24/web/addresses.py make24/web/rooms/* make24/web/work/races.py segno-*.data/*
    numpy/f2py/* numpy/fft/* numpy/polynomial/* numpy/random/* numpy/testing/* pydantic/v1/*
    reportlab/fonts/* reportlab/graphics/* reportlab/platypus/*
"""
_FONTS = "matplotlib/mpl-data/fonts/ttf"
# The rest of this package only builds a site.
_OF_THIS_PACKAGE = ("__init__.py", "in_browser.py", "replies.py")


def sorted_into_packs(packages: dict[str, Files]) -> tuple[dict[str, Files], dict[str, str]]:
    """The packs by name. Then, for each module that loads late, the name of its pack."""
    standard = _used(unzipped(packages["pyodide"]["python_stdlib.zip"]))
    first, library = _split(standard, _FIRST_MODULES.split())
    teaching, game = _split(_used(_own_files()), list(_TEACHING))
    packs = {PYTHON: first, GAME: game, LIBRARY: library, "teaching": teaching}
    for name, wheels in _WHEELS.items():
        packs[name] = _used({path: data for w in wheels for path, data in packages[w].items()})
    # ReportLab imports Pillow, which has no wheel for a browser, but uses it only for pictures.
    packs["reportlab"] |= {"PIL.py": b"Image = None\n", **_fonts()}
    # Segno's writers import an HTTP client, by way of XML. Only its matrix is used.
    packs["segno"]["segno/writers.py"] = b""
    late = {Path(path).parts[0].removesuffix(".py"): LIBRARY for path in library}
    late |= dict.fromkeys(_TEACHING, "teaching") | {name: name for name in _WHEELS}
    return packs, late | {"matplotlib": "reportlab"}


def _own_files() -> Files:
    files = files_in(Path(make24.__file__).parent, ".py", ".json")
    return {
        f"make24/{path}": content
        for path, content in files.items()
        if not path.startswith("web/site/") or Path(path).name in _OF_THIS_PACKAGE
    }


def font_file(name: str) -> bytes:
    """The fonts come with Matplotlib."""
    return Path(str(distribution("matplotlib").locate_file(f"{_FONTS}/{name}"))).read_bytes()


def _fonts() -> Files:
    """As much of Matplotlib as a worksheet uses."""
    names = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
    fonts = {f"{_FONTS}/{name}": font_file(name) for name in names}
    return {"matplotlib/__init__.py": b"", **fonts}


def _used(files: Files) -> Files:
    patterns = _NEVER_USED.split()
    return {
        path: content
        for path, content in files.items()
        if not any(fnmatch(path, pattern) for pattern in patterns)
    }


def _split(files: Files, modules: list[str]) -> tuple[Files, Files]:
    """The files of these modules, and the others."""
    starts = tuple(name.replace(".", "/") + end for name in modules for end in ("/", ".py"))
    inside = {path: content for path, content in files.items() if path.startswith(starts)}
    return inside, {path: content for path, content in files.items() if path not in inside}
