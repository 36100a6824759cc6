"""Compile the hot modules. Without a C compiler the same files run as plain Python."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

BUILD = os.environ.get("MAKE24_BUILD", "fast")  # fast, checked (bounds checks on) or plain

# A module asks to be compiled in its first line.
sources = [
    path
    for path in sorted(Path("src").rglob("*.py"))
    if BUILD != "plain" and path.read_text(encoding="utf-8").startswith("# cython:")
]
# Each rounding must be the one that Python would make, so no two steps may be fused.
flags = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off", "-fno-trapping-math"]
if sys.platform == "linux":
    flags += ["-fno-plt", "-fno-semantic-interposition"]
extensions = cythonize(
    [
        Extension(".".join(path.with_suffix("").parts[1:]), [str(path)], extra_compile_args=flags)
        for path in sources
    ],
    build_dir=f"build/{BUILD}",
    include_path=["src"],
    compiler_directives={
        "boundscheck": BUILD == "checked",
        "initializedcheck": False,
        "show_performance_hints": False,
    },
)
for extension in extensions:
    extension.optional = True

setup(
    ext_modules=extensions,
    options={"build": {"build_base": f"build/{BUILD}"}, "build_ext": {"parallel": os.cpu_count()}},
)
