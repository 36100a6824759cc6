"""Gets the pinned files with npm and pip, whose own settings say where from, or from a folder."""

import os
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.model.errors import BadInput
from make24.web.site.archives import Files, save, unzipped
from make24.web.site.pins import PINS, PLATFORM, PYODIDE, PYTHON, WHEELS, Pin

_SHOWN_LINES = 4  # the last of what a client printed when it failed


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "make24"


def downloaded() -> Path:
    """A folder that holds every pinned file. Only what it lacks is fetched."""
    folder = cache_folder() / "downloads"
    lacking = [pin for pin in PINS if not _is_intact(pin, folder)]
    if PYODIDE in lacking:
        _fetch([PYODIDE], _program("npm"), _npm_arguments(), folder)
    if wheels := [pin for pin in lacking if pin != PYODIDE]:
        pip = [sys.executable, "-m", "pip"] if find_spec("pip") else _program("pip")
        _fetch(wheels, pip, _pip_arguments(wheels), folder)
    return folder


def unpacked(folder: Path) -> dict[str, Files]:
    """What each pinned file in the folder holds, by the name of its package."""
    _check(PINS, folder)
    with tarfile.open(folder / PYODIDE.file_name) as archive:
        members = {member.name: archive.extractfile(member) for member in archive}
        pyodide = {Path(path).name: file.read() for path, file in members.items() if file}
    wheels = {pin.name: unzipped((folder / pin.file_name).read_bytes()) for pin in WHEELS}
    return {PYODIDE.name: pyodide, **wheels}


def _check(pins: list[Pin], folder: Path) -> None:
    if missing := [pin.file_name for pin in pins if not (folder / pin.file_name).is_file()]:
        npm, pip = " ".join(_npm_arguments()), " ".join(_pip_arguments(WHEELS))
        raise BadInput("site.missing_files", folder=folder, names=missing, npm=npm, pip=pip)
    for pin in pins:
        if not _is_intact(pin, folder):
            raise BadInput("site.wrong_checksum", name=pin.file_name, sha256=pin.sha256)


def _is_intact(pin: Pin, folder: Path) -> bool:
    path = folder / pin.file_name
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == pin.sha256


def _program(name: str) -> list[str]:
    if path := shutil.which(name):
        return [path]
    raise BadInput("site.no_npm" if name == "npm" else "site.no_pip")


def _npm_arguments() -> list[str]:
    return ["pack", f"{PYODIDE.name}@{PYODIDE.version}"]


def _pip_arguments(wheels: list[Pin]) -> list[str]:
    target = [f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    return ["download", "--no-deps", *target, *(f"{pin.name}=={pin.version}" for pin in wheels)]


def _fetch(pins: list[Pin], client: list[str], arguments: list[str], folder: Path) -> None:
    """Both clients save into the folder that they are run in."""
    with TemporaryDirectory() as scratch:
        done = subprocess.run(
            [*client, *arguments], cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            said = "\n".join(done.stderr.strip().splitlines()[-_SHOWN_LINES:])
            raise BadInput("site.fetch_failed", client=Path(client[-1]).stem, said=said)
        _check(pins, Path(scratch))
        for pin in pins:
            save(folder / pin.file_name, Path(scratch, pin.file_name).read_bytes())
