"""Writes a site into a folder that may hold an earlier one, and other people's files."""

import json
from contextlib import suppress
from pathlib import Path

from make24.model.errors import BadInput
from make24.web.site.archives import Files, save

RECORD = "make24-site.json"  # which of the folder's files are the site's


def write_site(folder: Path, files: Files) -> None:
    """All of it, or nothing. The last version's files stay, for a tab that is still open on it."""
    current, previous = _recorded(folder)
    own = current | previous
    for path, content in files.items():
        is_anothers = path not in own and (folder / path).exists()
        if is_anothers and _content(folder / path) != content:
            raise BadInput("site.in_the_way", path=folder / path)
    kept = previous if current == files.keys() else current - files.keys()
    record = json.dumps({"current": sorted(files), "previous": sorted(kept)}, indent=1).encode()
    _replace(folder, {RECORD: record, **files})
    for path in own - kept - files.keys():
        _remove(folder / path, folder)


def _recorded(folder: Path) -> tuple[set[str], set[str]]:
    if folder.exists() and not folder.is_dir():
        raise BadInput("site.not_a_folder", path=folder)
    if not (folder / RECORD).exists():
        return set(), set()
    try:
        record = json.loads((folder / RECORD).read_bytes())
        current, previous = set(record["current"]), set(record["previous"])
        for path in current | previous:
            (folder / path).resolve().relative_to(folder.resolve())  # or it is no file of ours
    except (ValueError, LookupError, TypeError):
        raise BadInput("site.in_the_way", path=folder / RECORD) from None
    return current, previous


def _replace(folder: Path, files: Files) -> None:
    """After an error or Ctrl-C, what was there is put back."""
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    before: dict[Path, bytes | None] = {}
    try:
        for name, content in files.items():
            if (old := _content(folder / name)) != content:
                before[folder / name] = old
                save(folder / name, content)
    except BaseException:
        for path, old in reversed(before.items()):
            with suppress(OSError):  # as it will be for the file that could not be written
                if old is None:
                    _remove(path, existing)
                else:
                    save(path, old)
        raise


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _remove(path: Path, top: Path) -> None:
    """With the folders under `top` that this leaves empty."""
    path.unlink(missing_ok=True)
    with suppress(OSError):
        while (path := path.parent) != top:
            path.rmdir()
