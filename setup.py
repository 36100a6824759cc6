"""Compile the hot modules. Without a C compiler the same files run as plain Python."""

import os
import platform
import shutil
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
# The census's inner loop is compiled again for wider vectors, and `census/vectors.py` chooses.
if sources and os.name != "nt" and platform.machine() == "x86_64":
    (narrow,) = [each for each in extensions if each.name.endswith(".target_hits")]
    # A copy, or the two builds would share one object file.
    source = shutil.copy2(narrow.sources[0], f"build/{BUILD}/target_hits_avx2.c")
    name = "make24.search.kernel.avx2.target_hits"
    extensions.append(Extension(name, [source], extra_compile_args=[*flags, "-mavx2"]))
for extension in extensions:
    extension.optional = True

setup(
    ext_modules=extensions,
    options={"build": {"build_base": f"build/{BUILD}"}, "build_ext": {"parallel": os.cpu_count()}},
)
