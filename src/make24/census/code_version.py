"""Which make24 a machine runs. Two commits can share a version, so the source counts too."""

from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from make24.messages import Message
from make24.model.errors import BadInput

# Where any machine keeps the two, as names that the standard library alone can look up.
VERSION = "make24:__version__"
SOURCE = "make24.census.code_version:DIGEST"


def _digest() -> str:
    """The same on every platform, compiled or not."""
    package = Path(__file__).parents[1]
    texts = sorted(path.read_text(encoding="utf-8") for path in package.rglob("[!.]*.py"))
    return sha256("\0".join(texts).encode()).hexdigest()[:12]


DIGEST = _digest()  # taken once: a worker keeps the code it has loaded, whatever is installed later


class CodeVersion(NamedTuple):
    version: str
    source: str | None  # the first release had no digest

    @property
    def title(self) -> Message:
        if self.source is None:
            return Message("census.version", version=self.version)
        return Message("census.version_and_source", version=self.version, source=self.source)


def own_version() -> CodeVersion:
    return CodeVersion(resolve_name(VERSION), DIGEST)


def require_version(wanted: CodeVersion, found: CodeVersion, worker: Message) -> None:
    if found != wanted:
        raise BadInput(
            "census.other_version", worker=worker, found=found.title, wanted=wanted.title
        )


def worker_title(name: object, address: str) -> Message:
    """Dask names a worker by its address, unless it is told another name."""
    if name == address:
        return Message("census.worker", address=address)
    return Message("census.named_worker", name=name, address=address)
