"""Which build of the census's inner loop runs: the one for any processor, or the one for AVX2."""

import numpy as np

from make24.search import kernel
from make24.search.kernel import avx2
from make24.search.solve import COMPILED


def use_widest_vectors() -> None:
    """Call it before `target_hits` is imported. Where there is no second build, the first runs."""
    if COMPILED and _has_avx2():
        kernel.__path__.insert(0, avx2.__path__[0])


def _has_avx2() -> bool:
    """NumPy has asked the processor and the system. Newer versions name AVX2 by its level."""
    features = np.show_config(mode="dicts").get("SIMD Extensions", {})
    usable = {*features.get("baseline", ()), *features.get("found", ())}
    return not usable.isdisjoint({"AVX2", "X86_V3"})
