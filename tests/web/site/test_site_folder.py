"""A site is written whole or not at all, and touches no file but its own."""

import json

import pytest

from make24 import BadInput
from make24.web.site import folder as writing
from make24.web.site.archives import files_in, save
from make24.web.site.folder import RECORD, write_site


def version(number):
    return {f"files/{number}/main.js": b"main", "files/engine": b"e", "index.html": b"%d" % number}


def held(folder):
    return {path: content for path, content in files_in(folder).items() if path != RECORD}


def test_it_keeps_one_earlier_version_and_everyone_elses_files(tmp_path):
    others = {"CNAME": b"school", "files/notes.txt": b"mine", "files/1/mine.txt": b"too"}
    for path, content in others.items():
        save(tmp_path / path, content)
    for number in (1, 2, 3, 4, 4):
        write_site(tmp_path, version(number))
    assert held(tmp_path) == others | version(3) | version(4)
    assert not (tmp_path / "files/2").exists()


def test_anothers_page_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("the school's")
    with pytest.raises(BadInput, match=r"index\.html was not written by make24 site"):
        write_site(tmp_path, version(1))
    assert files_in(tmp_path) == {"index.html": b"the school's"}


@pytest.mark.parametrize(
    "record", ["{", "[]", json.dumps({"current": [], "previous": ["../outside"]})]
)
def test_a_damaged_record_deletes_nothing(tmp_path, record):
    save(tmp_path / "outside", b"kept")
    save(tmp_path / "site" / RECORD, record.encode())
    with pytest.raises(BadInput, match=RECORD):
        write_site(tmp_path / "site", version(1))
    assert files_in(tmp_path).keys() == {"outside", f"site/{RECORD}"}


@pytest.mark.parametrize("has_site", [False, True])
@pytest.mark.parametrize("good_writes", range(3))
def test_an_interrupted_write_changes_nothing(tmp_path, monkeypatch, has_site, good_writes):
    folder, turns = tmp_path / "new" / "site", iter(range(100))
    if has_site:
        write_site(folder, version(1))
    before = files_in(tmp_path), sorted(tmp_path.rglob("*"))

    def interrupted(path, content):
        if next(turns) == good_writes:
            raise KeyboardInterrupt
        save(path, content)

    monkeypatch.setattr(writing, "save", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_site(folder, version(2))
    assert (files_in(tmp_path), sorted(tmp_path.rglob("*"))) == before
