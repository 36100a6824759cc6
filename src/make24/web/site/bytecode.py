"""Compiles Python for the browser ahead of time, so that it starts sooner.

Bytecode belongs to one version of Python, so the pinned Pyodide compiles it, under Node.js.
"""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.model.errors import BadInput
from make24.web.site.archives import Files, fingerprint, save, unzipped, zipped
from make24.web.site.downloads import cache_folder
from make24.web.site.pins import PYODIDE

_NODE = """
const { loadPyodide } = await import("./pyodide.mjs");
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/work", ".");
python.runPython(python.FS.readFile("/work/compile.py", { encoding: "utf8" }));
"""
# A .pyc file has 16 bytes before its code, of which only the version counts if it has no source.
# The standard library is made to do without its docstrings, and is smaller so.
_PYTHON = """
import importlib.util, marshal, pathlib, sys, zipfile
header = importlib.util.MAGIC_NUMBER.ljust(16, b"\\0")
for path in pathlib.Path("/work").glob("*.source"):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_suffix(".done"), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py"):
                is_standard = name.split("/")[0].removesuffix(".py") in sys.stdlib_module_names
                code = compile(content, name, "exec", optimize=2 if is_standard else 0)
                name, content = name + "c", header + marshal.dumps(code)
            new.writestr(name, content)
"""


def precompiled(packs: dict[str, Files], pyodide: Files) -> dict[str, Files] | None:
    """The packs with bytecode in place of source, or None if no Node.js here can run Pyodide."""
    sources = {name: zipped(files) for name, files in packs.items()}
    recipe = (PYODIDE.sha256 + _PYTHON).encode()
    cached = {
        name: cache_folder() / "bytecode" / f"{name}-{fingerprint(recipe + source)}.zip"
        for name, source in sources.items()
    }
    done = {name: path.read_bytes() for name, path in cached.items() if path.is_file()}
    if wanted := {name: source for name, source in sources.items() if name not in done}:
        fresh = _compiled(wanted, pyodide)
        if fresh is None:
            return None
        done |= fresh
        with suppress(OSError, BadInput):  # with no cache, the next run is only slower
            for name, content in fresh.items():
                save(cached[name], content)
    return {name: unzipped(done[name]) for name in packs}


def _compiled(sources: dict[str, bytes], pyodide: Files) -> dict[str, bytes] | None:
    node = shutil.which("node")
    if node is None:
        return None
    inputs = {f"{name}.source": source for name, source in sources.items()}
    scripts = {"compile.mjs": _NODE.encode(), "compile.py": _PYTHON.encode()}
    with TemporaryDirectory() as scratch:
        for path, content in (pyodide | inputs | scripts).items():
            Path(scratch, path).write_bytes(content)
        if subprocess.run([node, "compile.mjs"], cwd=scratch, capture_output=True).returncode:
            return None
        return {name: Path(scratch, f"{name}.done").read_bytes() for name in sources}
