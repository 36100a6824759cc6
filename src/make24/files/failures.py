"""Why a file could not be read or written. The system says it only in English."""

import errno

from make24.messages import Message

_CAUSES: dict[int | None, str] = {
    errno.ENOENT: "files.missing",
    errno.EACCES: "files.forbidden",
    errno.EISDIR: "files.folder",
    errno.ENOSPC: "files.disk_full",
}


def cause_of(error: OSError) -> Message | str:
    code = _CAUSES.get(error.errno)
    return Message(code) if code else error.strerror or str(error)
