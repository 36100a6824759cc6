import json
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import pytest
from click.testing import CliRunner

from make24.cli.commands import cli

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


class Folder:
    """Runs the command in this process, which is quick enough for hundreds of files."""

    def __init__(self, path):
        self.path = path

    def run(self, *args):
        return CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)

    def write(self, content, name="file"):
        text = content if isinstance(content, str) else json.dumps(content)
        (self.path / name).write_bytes(text.encode())
        return name

    def puzzles(self, name, *options):
        """What solve reads, as text such as "3 3 8 8 = 24"."""
        done = self.run("solve", "--file", name, "--json", *options)
        assert done.exit_code == 0, done.stderr
        rows = map(json.loads, done.stdout.splitlines())
        return [f"{' '.join(map(str, row['numbers']))} = {row['target']}" for row in rows]

    def refusal(self, *args):
        done = self.run(*args)
        assert (done.exit_code, done.stdout) == (2, ""), done.stderr
        return done.stderr

    def workbook(self, sheets, name="book.xlsx"):
        """An xlsx file, from the rows of each sheet."""
        places = list(enumerate(sheets, 1))
        listed = "".join(f'<sheet name="{s}" sheetId="{n}" r:id="s{n}"/>' for n, s in places)
        links = [(f"s{n}", "worksheet", f"worksheets/{n}.xml") for n, _ in places]
        with zipfile.ZipFile(self.path / name, "w") as book:
            book.writestr("_rels/.rels", _links([("b", "officeDocument", "xl/workbook.xml")]))
            book.writestr("xl/_rels/workbook.xml.rels", _links(links))
            book.writestr(
                "xl/workbook.xml",
                f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">'
                f"<sheets>{listed}</sheets></workbook>",
            )
            book.writestr(
                "xl/styles.xml",
                '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
            )
            for number, sheet in places:
                rows = "".join(_row(*pair) for pair in enumerate(sheets[sheet], 1))
                book.writestr(
                    f"xl/worksheets/{number}.xml",
                    f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>',
                )
        return name


def _links(links):
    parts = (f'<Relationship Id="{i}" Type="{RELATIONS}/{t}" Target="{p}"/>' for i, t, p in links)
    return f"<Relationships>{''.join(parts)}</Relationships>"


def _row(number, cells):
    parts = []
    for letter, cell in zip("ABCDEFGHIJ", cells, strict=False):
        place = f'r="{letter}{number}"'
        if isinstance(cell, str):
            parts.append(f'<c {place} t="inlineStr"><is><t>{escape(cell)}</t></is></c>')
        elif isinstance(cell, date):
            parts.append(f'<c {place} s="1"><v>{(cell - date(1899, 12, 30)).days}</v></c>')
        elif cell is not None:
            parts.append(f"<c {place}><v>{cell}</v></c>")
    return f'<row r="{number}">{"".join(parts)}</row>'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path)
