"""The exact copies of Pyodide and of the wheels that a site is made from.

To move one, change its version and checksum and run the site's tests. A new Pyodide may bring a new
PYTHON and PLATFORM, which its `pyodide-lock.json` gives.
"""

from typing import NamedTuple

PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"

_PURE = "-py3-none-any.whl"
_BUILT = f"-cp314-cp314-{PLATFORM}.whl"


class Pin(NamedTuple):
    name: str
    version: str
    ending: str
    sha256: str

    @property
    def file_name(self) -> str:
        return f"{self.name}-{self.version}{self.ending}"


PYODIDE = Pin(
    "pyodide", "314.0.8", ".tgz", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WHEELS = [
    Pin(
        "annotated_types",
        "0.9.0",
        _PURE,
        "aaec44242fa1ca64010f6ee8b9f5c19108ad9d0ffed1bdf51a6676c639261ed0",
    ),
    Pin(
        "mpmath", "1.4.1", _PURE, "dc4f0ea2304480d4a9a48a94c1020571558ade522b44a6912efac63a586e140f"
    ),
    Pin(
        "numpy", "2.6.0", _BUILT, "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
    ),
    Pin(
        "pydantic",
        "2.14.4",
        _PURE,
        "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    ),
    Pin(
        "pydantic_core",
        "2.50.5",
        _BUILT,
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    ),
    Pin(
        "python_calamine",
        "0.12.0",
        _BUILT,
        "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    ),
    Pin(
        "reportlab",
        "5.2.0",
        _PURE,
        "f4a845887546f3df3fe67b5efc48742daa3bf5540a756921e1e3253f0cd70629",
    ),
    Pin(
        "segno", "1.6.6", _PURE, "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"
    ),
    Pin(
        "typing_extensions",
        "4.16.0",
        _PURE,
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
    Pin(
        "typing_inspection",
        "0.4.5",
        _PURE,
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
    ),
]
PINS = [PYODIDE, *WHEELS]
