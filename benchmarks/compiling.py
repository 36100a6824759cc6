"""What compiling gains: `python benchmarks/compiling.py`, from a clone with the compiled build.

Each job is timed again on a copy of the package in which some modules are plain Python. A module
that calls one of those directly, through a .pxd file, has to be left plain as well.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from run import heading, in_python, measure, row

import make24

SOURCE = Path(__file__).parents[1] / "src" / "make24"
REPEATS = 3
COMMANDS = {
    "deal": "deal --count 20000 --cards 1-99 --target 10-100 --seed 1 --json",
    "reach": "reach 4 5 6 7 --ops +-*/!sqrt,join,point",
}
# Modules, by how their paths begin, and a job of `races.py` or of COMMANDS.
ROWS = [
    ("search/engines search/hands search/tidying search/solve", "first-4"),
    ("search/listing search/seen", "all-4"),
    ("model/cards model/puzzle", "first-4"),
    ("search/exact/ model/reals/spans", "advanced-4"),
    ("search/extended/", "reach"),
    ("answers/", "tagged"),
    ("messages/", "tagged"),
    ("game/difficulty", "deal"),
    ("game/effort game/skills", "deal"),
    ("game/chance game/dealing", "deal"),
    ("model/pool", "deal"),
]


def with_callers(starts):
    modules = {str(path.relative_to(SOURCE).with_suffix("")) for path in SOURCE.rglob("*.py")}
    plain = [module for module in modules if module.startswith(starts)]
    for module in plain:  # which grows
        for path in SOURCE.rglob("*.pxd"):
            caller = str(path.relative_to(SOURCE).with_suffix(""))
            called = re.findall(r"from make24\.(\S+) cimport", path.read_text())
            if module.replace("/", ".") in called and caller not in plain:
                plain.append(caller)
    return plain


def seconds_of(job, plain, folder):
    copy = Path(folder, "package", "make24")
    shutil.copytree(Path(make24.__file__).parent, copy, dirs_exist_ok=True)
    for module in plain:
        for compiled in copy.glob(f"{module}.*.so"):
            compiled.unlink()
    os.environ["PYTHONPATH"] = str(copy.parent)
    if job in COMMANDS:
        command = [sys.executable, "-m", "make24", *COMMANDS[job].split()]
        return min(measure(command, "", folder)[0] for _ in range(REPEATS))
    return min(in_python(job)[0] for _ in range(REPEATS))


def main():
    heading("Modules", "Job", "Times as long")
    with tempfile.TemporaryDirectory() as folder:
        for starts, job in ROWS:
            plain = seconds_of(job, with_callers(tuple(starts.split())), folder)
            names = ", ".join(f"`{start}`" for start in starts.split())
            row(names, f"`{job}`", f"{plain / seconds_of(job, [], folder):.3g}")


if __name__ == "__main__":
    main()
