"""Files in memory, and how they are read, packed and saved."""

import gzip
import io
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from make24.files.writing import whole_file
from make24.model.errors import BadInput

Files = dict[str, bytes]  # by their paths, with "/" between folders

_NAME_DIGITS = 12


def files_in(folder: Path, *suffixes: str) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if not suffixes or path.suffix in suffixes
    }


def zipped(files: Files) -> bytes:
    """Not compressed, since one stream of them all is smaller. It holds no dates."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path])
    return content.getvalue()


def unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=7, mtime=0)


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:_NAME_DIGITS]


def save(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput("files.cannot_write", path=path.parent, cause=error.strerror) from None
    with whole_file(path) as file:
        file.write(content)
