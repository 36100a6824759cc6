"""make24 site"""

import json
import re
import shutil
from io import BytesIO

import pytest
from PIL import Image

from make24.web.site.archives import files_in
from make24.web.site.pins import PYODIDE, WHEELS


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """With no npm, no Node.js and nothing cached."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_it_says_that_it_needs_npm(run, tmp_path, bare_machine):
    done = run("site", "public")
    assert (done.returncode, "needs npm" in done.stderr, "--from" in done.stderr) == (2, True, True)
    assert not (tmp_path / "public").exists()


def test_it_passes_on_why_npm_failed(run, tmp_path, bare_machine):
    npm = tmp_path / "bin" / "npm"
    npm.parent.mkdir()
    npm.write_text("#!/bin/sh\necho 'no network' >&2; exit 1")
    npm.chmod(0o755)
    assert re.search("npm could not fetch.*\nno network", run("site", "public").stderr)
    npm.write_text(f"#!/bin/sh\necho forged > {PYODIDE.file_name}")
    assert "not the pinned file" in run("site", "public").stderr
    assert not (tmp_path / "cache").exists()


def test_it_says_how_to_fill_an_empty_folder(run):
    said = run("site", "public", "--from", ".").stderr
    assert f"npm pack pyodide@{PYODIDE.version}" in said
    assert all(f"{pin.name}=={pin.version}" in said for pin in WHEELS)


@pytest.mark.site
def test_it_builds_from_a_folder_whose_files_are_the_pinned_ones(
    run, tmp_path, downloads, bare_machine
):
    shutil.copytree(downloads, tmp_path / "kept")
    done = run("site", "public", "--from", "kept")
    assert (done.returncode, "longer to start" in done.stderr) == (0, True)
    written = files_in(tmp_path / "public")
    (tmp_path / "kept" / WHEELS[0].file_name).write_bytes(b"other")
    assert WHEELS[0].sha256 in run("site", "public", "--from", "kept").stderr
    assert files_in(tmp_path / "public") == written


@pytest.mark.site
def test_the_folder_holds_all_that_it_names(site):
    files = files_in(site)
    index = files["index.html"].decode()
    assert set(re.findall(r'(?:href|src)="([^#"][^"]*)', index)) <= files.keys()
    assert index.index("default-src 'none'") < index.index("<link")
    for icon in json.loads(files["manifest.json"])["icons"]:
        assert "{}x{}".format(*Image.open(BytesIO(files[icon["src"]])).size) == icon["sizes"]
    terms = files["LICENSES.txt"].decode()
    for name in ("Pyodide", "DejaVu", *(f"{pin.name}-{pin.version}" for pin in WHEELS)):
        assert f"==== {name}" in terms
