"""Which make24 a machine runs. Two commits can share a version, so the source counts too."""

from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from make24.model.errors import BadInput

# Where any machine keeps the two, as names that the standard library alone can look up.
VERSION = "make24:__version__"
SOURCE = "make24.census.edition:DIGEST"


def _digest() -> str:
    """The same on every platform, compiled or not."""
    package = Path(__file__).parents[1]
    texts = sorted(path.read_text(encoding="utf-8") for path in package.rglob("[!.]*.py"))
    return sha256("\0".join(texts).encode()).hexdigest()[:12]


DIGEST = _digest()  # taken once: a worker keeps the code it has loaded, whatever is installed later


class Edition(NamedTuple):
    version: str
    source: str | None  # the first release had no digest

    def __str__(self) -> str:
        return f"make24 {self.version}" + (f" (source {self.source})" if self.source else "")


def own_edition() -> Edition:
    return Edition(resolve_name(VERSION), DIGEST)


def require_edition(wanted: Edition, found: Edition, worker: str) -> None:
    if found != wanted:
        raise BadInput(
            f"{worker} runs {found}, and this study runs {wanted}; "
            "install the same make24 on every worker, and restart them"
        )


def worker_title(name: object, address: str) -> str:
    """Dask names a worker by its address, unless it is told another name."""
    return f"worker {address}" if name == address else f"worker {name} at {address}"
