import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from make24.search.kernel import avx2

STUDY = """
import make24, sys
print(sum(make24.study("1-13", 5, "0-1000").counts.values()))
print(sys.modules["make24.search.kernel.target_hits"].__file__)
"""


@pytest.mark.heavy
@pytest.mark.parametrize("folder", ["avx2", "kernel"])
def test_each_build_of_the_inner_loop_is_chosen_and_counts_the_same(folder):
    found = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    if {"AVX2", "X86_V3"}.isdisjoint(found) or not any(Path(avx2.__path__[0]).glob("target_hits*")):
        pytest.skip("this machine has only one build to choose from")
    plainer = {"NPY_DISABLE_CPU_FEATURES": " ".join(found)} if folder == "kernel" else {}
    command = [sys.executable, "-c", STUDY]
    pairs, path = subprocess.check_output(command, env=os.environ | plainer, text=True).splitlines()
    assert (pairs, Path(path).parent.name) == ("2217055", folder)
